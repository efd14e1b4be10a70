// A file of a project's tests, in a Lua state of its own: ordinary Lua, outside any simulation.
// The folder lua/ has the half of it that is written in Lua.
#pragma once

#include <functional>

#include "helio/core/registry.hpp"

namespace helio {

/// Does what a test asks of the game. The arguments and the result are plain values.
using TestHost =
    std::function<Result<Value>(std::string_view action, std::span<const Value> arguments)>;

/// Runs the file's top level, and then the test of that name, if one is given. Gives the names of
/// all its tests. An error has the file, the line and the callers.
Result<std::vector<std::string>> run_test_file(const std::string& path,
                                               const std::optional<std::string>& name,
                                               const Registry& registry, const TestHost& host);

}  // namespace helio
