// The options of `run` that are about what is drawn, and what it then reports.
#pragma once

#include "helio/command/options.hpp"
#include "helio/player/player.hpp"

namespace helio::detail {

std::vector<Option> picture_options(RunOptions& run);
/// In a project's `.helio`; or for a pack, as the next.
Path pipeline_file_for(const Path& content);
/// In the user's folder of caches. Empty if there is none.
Path cached_pipelines(const std::string& name);
Value describe_render(const RenderStats& stats);

}  // namespace helio::detail
