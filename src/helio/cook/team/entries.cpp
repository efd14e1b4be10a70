#include "helio/cook/team/entries.hpp"

#include "helio/cook/detail/sealed.hpp"

namespace helio::cooking {

Bytes encode_index(const Index& index, const Inputs& inputs) {
  ByteWriter out;
  out.write_count(index.size());
  for (const IndexEntry& entry : index) {
    write_work({.answers = entry.answers}, out);
    out.write(entry.result_size);
  }
  return seal(out, inputs.hash());
}

std::optional<Index> decode_index(ByteSpan bytes, const Inputs& inputs) {
  ByteReader in = unseal(bytes, inputs.hash());
  Index index(std::min(in.read_count(), max_variants));
  for (IndexEntry& entry : index) {
    entry.answers = read_work(in).answers;
    entry.result_size = std::min(in.read<std::uint64_t>(), max_file_size);
  }
  return in.finished() ? std::optional(std::move(index)) : std::nullopt;
}

Bytes encode_result(const SharedResult& result, std::uint64_t key) {
  ByteWriter out;
  write_work(result.work, out);
  for (const ByteSpan file : result.files) {
    out.write_bytes(file);
  }
  return seal(out, key);
}

std::optional<SharedResult> decode_result(ByteSpan bytes, std::uint64_t key) {
  ByteReader in = unseal(bytes, key);
  SharedResult result{read_work(in)};
  for (const Output& output : result.work.outputs) {
    if (hash_bytes(result.files.emplace_back(in.read_bytes())) != output.content) {
      return std::nullopt;
    }
  }
  return in.finished() && !result.files.empty() ? std::optional(std::move(result)) : std::nullopt;
}

}  // namespace helio::cooking
