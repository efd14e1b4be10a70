// A project's `.helio` folder. Nothing in it is trusted: each file is checked against a hash before
// it is relied on, and replaced whole, so damage or a killed cook costs only time.
//
//   lock       held while a cook runs
//   summary    see summary.hpp
//   history    see history.hpp
//   log        the imports that ended since the history was written
//   cooked/    what `AssetStore` mounts
#pragma once

#include "helio/asset/catalog.hpp"
#include "helio/cook/detail/history.hpp"
#include "helio/cook/detail/summary.hpp"

namespace helio::cooking {

inline constexpr std::string_view cooked_subfolder = ".helio/cooked";

/// How long cooked data outlives its asset, for a game that is still running on an older catalog.
inline constexpr std::chrono::hours retirement{6};

/// Waits for any other cook of the project to end, and keeps others waiting while the result lives.
Result<FileDescriptor> lock_cache(const Path& root);

/// None if there is none, or the history is not the one that it was saved with.
std::optional<Summary> load_summary(const Path& root);

/// Use it only under `lock_cache`.
class Cache {
 public:
  /// `files` has those of `cooked_subfolder`, and is given the hashes that the last cook knew.
  Cache(Path root, FileHashes& files);

  // Any thread may call these four.
  /// Returns the content hash.
  [[nodiscard]] Result<std::uint64_t> store(ByteSpan cooked) const;
  [[nodiscard]] bool holds(std::uint64_t content) const;
  [[nodiscard]] Result<Bytes> fetch(std::uint64_t content) const;
  /// Keeps a finished import for the next cook, should this one be killed.
  Status log(const Trace& trace);

  /// Makes `catalog` the current one, removes what has been retired for long enough at the time
  /// `now`, and saves the history. Writes nothing if nothing changed.
  Status publish(const Catalog& catalog, Duration now);
  /// Call after `publish`.
  [[nodiscard]] Status save_summary(Summary summary) const;

  History history;

 private:
  [[nodiscard]] Status write_cooked(const std::string& path, ByteSpan bytes) const;
  Status retire_unused(const Catalog& catalog, Duration now);

  Path root_;
  FileHashes& files_;
  std::uint64_t history_hash_ = 0;
  std::mutex log_mutex_;
  Bytes earlier_log_;
  std::optional<OutputFile> log_;
};

}  // namespace helio::cooking
