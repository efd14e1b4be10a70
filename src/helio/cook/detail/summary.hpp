// What the last cook saw and said, if nothing in it failed. Where every file is still as it was,
// the next cook says the same, and opens neither the history nor the catalog.
#pragma once

#include "helio/cook/detail/file_hashes.hpp"

namespace helio::cooking {

struct Summary {
  std::uint64_t setup = 0;  ///< A hash of the project file, the importers and the team cache.
  FilesSeen files;
  std::uint64_t sources = 0;
  std::vector<std::string> warnings;
};

Bytes encode_summary(const Summary& summary);
std::optional<Summary> decode_summary(ByteSpan bytes);

/// Whether the project at `root`, which has `files` now, is as the summary has it.
bool still_holds(const Summary& summary, std::uint64_t setup, const Path& root,
                 std::span<const SurveyedFile> files);

}  // namespace helio::cooking
