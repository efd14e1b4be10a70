// A simulation's state as paths and values that a person can read, and where two states differ.
#pragma once

#include "helio/player/player.hpp"

namespace helio::detail {

/// As a scene would have it, on one line.
std::string describe_value(Scene& scene, const Type& type, const void* value);

/// Each field of a component or a resource, and each value of a script, that is not the same in
/// both. Those of the `first` components come first.
std::vector<Difference> differences(Simulation& one, Simulation& other,
                                    std::span<const std::string> first);

}  // namespace helio::detail
