// What a team cache holds. An import's key depends on the questions that it asks, which are known
// only once it has run. So there are two kinds of entry:
//
//   INPUTS.index   the questions and answers of the latest imports that had these inputs
//   KEY.result     the work of one import, and its cooked files
//
// Each is sealed with its own name, so one that is damaged or misplaced reads as none.
#pragma once

#include "helio/cook/detail/history.hpp"

namespace helio::cooking {

inline constexpr std::uint64_t max_index_size = 16 << 20;
inline constexpr std::size_t max_variants = 8;

struct IndexEntry {
  std::map<Question, std::uint64_t> answers;
  std::uint64_t result_size = 0;
};
using Index = std::vector<IndexEntry>;

Bytes encode_index(const Index& index, const Inputs& inputs);
std::optional<Index> decode_index(ByteSpan bytes, const Inputs& inputs);

struct SharedResult {
  Work work;
  std::vector<ByteSpan> files;  ///< One for each output.
};

Bytes encode_result(const SharedResult& result, std::uint64_t key);
/// The files point into `bytes`, and each has been checked against its output's hash.
std::optional<SharedResult> decode_result(ByteSpan bytes, std::uint64_t key);

}  // namespace helio::cooking
