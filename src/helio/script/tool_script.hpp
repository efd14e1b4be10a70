// A script that drives a tool: ordinary Lua, outside any simulation and with no limit on its time.
// It has the engine's vectors, and one table of the tool's functions.
#pragma once

#include <functional>

#include "helio/platform/files.hpp"
#include "helio/scene/scene.hpp"

namespace helio {

/// Values are dynamic data, in which a vector is `{"vec3": [x, y, z]}`. An error is raised in Lua.
struct ToolFunction {
  std::string_view name;
  std::function<Result<Value>(std::span<const Value> arguments)> call;
};

/// `print` writes to `log`. An error has the file, the line and the callers. Nothing of `scene`
/// changes.
Status run_tool_script(const Path& file, std::string_view table,
                       std::span<const ToolFunction> functions, Scene& scene, Log& log);

}  // namespace helio
