// A project as the imports of one cook see it. It changes only between stages, so that what an
// import learns from it does not depend on which others have finished.
#pragma once

#include <set>

#include "helio/cook/detail/cache.hpp"
#include "helio/cook/importer.hpp"
#include "helio/core/registry.hpp"
#include "helio/jobs/job_pool.hpp"

namespace helio::cooking {

inline constexpr std::string_view assets_prefix = "assets/";

/// The GUID of `file#part`, which follows the file's when that moves. Users' references rest on
/// this: it never changes. An empty part is the file itself.
Guid part_guid(Guid source, std::string_view part);

struct Project {
  Path root;
  const Registry& registry;
  JobPool& jobs;
  FileHashes& files;
  Cache& cache;
  /// Every file under `assets/`, sorted. Names are looked up here and never on the disk, so that
  /// the wrong case is wrong on every system, and nothing outside is read.
  std::vector<std::string> listing;
  /// Every source file, cooked or not, with no content; and the parts that earlier stages made.
  Catalog known;
  std::map<Guid, std::set<std::string>> requested_parts;

  [[nodiscard]] bool has_file(std::string_view path) const;
  /// The path of the file that the one at `from` means by `written`. There may be none there.
  [[nodiscard]] std::string find_beside(std::string_view from, std::string_view written,
                                        Naming naming) const;
  /// Why `path` names nothing, and what may have been meant.
  [[nodiscard]] std::string explain_missing(std::string_view path) const;
  /// As `Catalog::resolve`, with errors that know about the files too.
  [[nodiscard]] Result<const AssetRecord*> resolve(Guid guid, std::string_view path,
                                                   std::string_view type) const;
  /// A hash that changes when the answer does.
  [[nodiscard]] std::uint64_t answer(const Question& question) const;
};

/// The warning for a reference by `path` alone that found a file which has moved; or empty.
std::string moved_warning(Guid guid, std::string_view path, const AssetRecord& found);

}  // namespace helio::cooking
