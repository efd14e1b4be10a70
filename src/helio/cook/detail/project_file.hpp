// `helio.json`.
#pragma once

#include "helio/asset/catalog.hpp"
#include "helio/platform/files.hpp"

namespace helio::cooking {

inline constexpr std::string_view project_file_name = "helio.json";

struct ProjectFile {
  std::string name = "game";
  // The reference to the first scene, as written. Both are empty if there is none.
  Guid start_scene;
  std::string start_scene_path;
  Place start_scene_place;
  std::int64_t memory_budget_mib = ProjectLimits().memory_budget >> 20;
  std::int64_t load_kib_per_frame = ProjectLimits().bytes_per_frame >> 10;
  std::string program;
  std::uint64_t hash = 0;  ///< Of the file.

  [[nodiscard]] ProjectLimits limits() const {
    return {memory_budget_mib << 20, load_kib_per_frame << 10};
  }
};

Result<ProjectFile> read_project_file(const Path& root);

}  // namespace helio::cooking
