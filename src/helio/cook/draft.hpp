// A scene that is cooked from text which has not been saved, as an editor plays it. The project's
// own catalog does not hear of it.
#pragma once

#include "helio/asset/catalog.hpp"
#include "helio/cook/cook.hpp"

namespace helio {

struct Draft {
  Catalog project;  ///< As it was then, with the saved version of the scene.
  std::string path;
  std::vector<AssetRecord> records;  ///< The scene and its parts, which are in the cooked folder.

  /// `later`, with the draft in place of its file, unless that has been saved anew since.
  [[nodiscard]] Catalog laid_over(const Catalog& later) const;
};

/// Cooks the project first. `path` is the file that `source` stands for, which must exist.
Result<Draft> cook_draft(const Path& project, const std::string& path, std::string_view source,
                         const Registry& registry, JobPool& jobs);

}  // namespace helio
