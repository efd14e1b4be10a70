// A project as the imports of one cook see it. It changes only between stages, so that what an
// import learns from it does not depend on which others have finished.
#pragma once

#include <mutex>
#include <set>

#include "helio/cook/detail/cache.hpp"
#include "helio/cook/importer.hpp"
#include "helio/core/registry.hpp"
#include "helio/jobs/job_pool.hpp"

namespace helio::cooking {

inline constexpr std::string_view assets_prefix = "assets/";

/// With A to Z as a to z, and nothing else changed.
std::string lower_case(std::string_view name);

struct Project {
  Project(Path folder, const Registry& types, JobPool& pool, FileHashes& hashes, Cache& cooked)
      : root(std::move(folder)), registry(types), jobs(pool), files(hashes), cache(cooked) {}

  Path root;
  const Registry& registry;
  JobPool& jobs;
  FileHashes& files;
  Cache& cache;
  /// Every file under `assets/`, sorted.
  std::vector<std::string> listing = files.paths_under(assets_prefix);
  /// Every source file, cooked or not, with no content; and the parts that earlier stages made.
  Catalog known;
  std::map<Guid, std::set<std::string>> requested_parts;
  /// What earlier stages made: whole files and parts.
  std::map<Guid, const Output*> outputs;

  /// An empty one if no earlier stage made the asset.
  [[nodiscard]] const Output& output_of(Guid asset) const;
  [[nodiscard]] bool has_file(std::string_view path) const;
  /// The files that are assets in and below a folder, in order of path.
  [[nodiscard]] std::vector<Guid> assets_in(std::string_view folder) const;
  /// The files whose name is the one that `path` ends in, in any case.
  [[nodiscard]] std::span<const std::string_view> namesakes(std::string_view path) const;
  /// Why `path` names nothing, and what may have been meant.
  [[nodiscard]] std::string explain_missing(std::string_view path) const;
  /// As `Catalog::resolve`, with errors that know about the files too.
  [[nodiscard]] Result<const AssetRecord*> resolve(Guid guid, std::string_view path,
                                                   std::string_view type) const;
  /// A streaming scene is never loaded with what names it. That is settled here, or each import
  /// would have to read the scenes that it names, and be redone when they change.
  void drop_streaming_needs(AssetRecord& record) const;
  /// A hash that changes when the answer does.
  [[nodiscard]] std::uint64_t answer(const Question& question) const;
  /// Says that its answer is another than it was.
  [[nodiscard]] std::string describe_change(const Question& question) const;

 private:
  mutable std::once_flag names_listed_;
  mutable std::map<std::string, std::vector<std::string_view>> by_name_;
};

/// Of the whole or a part of `file`, which is one that the project knows.
AssetRecord record_of(const AssetRecord& file, const Output& output);

/// The warning for a reference by `path` alone that found a file which has moved; or empty.
std::string moved_warning(Guid guid, std::string_view path, const AssetRecord& found);

}  // namespace helio::cooking
