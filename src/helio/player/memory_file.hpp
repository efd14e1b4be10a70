// What was in memory at a moment of a run, as a file; and how two such files differ.
#pragma once

#include "helio/asset/memory_report.hpp"
#include "helio/core/type.hpp"
#include "helio/platform/files.hpp"

namespace helio {

/// One of a file's `assets`.
struct ListedAsset {
  std::string path;
  std::string guid;
  std::string type;
  std::int64_t cpu_bytes = 0;
  std::int64_t gpu_bytes = 0;
  std::int64_t also_cached_bytes = 0;
  std::int32_t level = 0;
  std::vector<std::string> holders;
  std::vector<std::string> chain;
};

void describe(Description<ListedAsset>& type);

/// With the heap and the process's memory as they are now.
Status write_memory_file(const Path& path, const MemoryReport& report, std::uint64_t tick);
Result<std::vector<ListedAsset>> read_memory_file(const Path& path);
/// For `a.json`, the first of `a-1.json`, `a-2.json` and so on that does not exist.
Path next_numbered(const Path& path);

/// Each list is in the order of its file.
struct MemoryDiff {
  struct Change {
    ListedAsset before;
    ListedAsset after;
  };

  std::vector<ListedAsset> added;
  std::vector<ListedAsset> removed;
  std::vector<Change> changed;  ///< In size.
  MemoryUse growth;
};

/// Assets are matched by GUID. One that is only cached counts as absent.
MemoryDiff diff_memory(std::span<const ListedAsset> before, std::span<const ListedAsset> after);

}  // namespace helio
