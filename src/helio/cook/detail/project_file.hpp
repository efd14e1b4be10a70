// `helio.json`.
#pragma once

#include "helio/core/ids.hpp"
#include "helio/platform/files.hpp"

namespace helio::cooking {

inline constexpr std::string_view project_file_name = "helio.json";

struct ProjectFile {
  std::string name = "game";
  // The reference to the first scene, as written. Both are empty if there is none.
  Guid start_scene;
  std::string start_scene_path;
  Place start_scene_place;
  std::uint64_t hash = 0;  ///< Of the file.
};

Result<ProjectFile> read_project_file(const Path& root);

}  // namespace helio::cooking
