// A graph of buses as textbooks have it: in doubles, a whole signal at a time, and recursively from
// the master, so in no order that the engine worked out.
#pragma once

#include <map>

#include "helio/audio/bus_layout.hpp"

namespace helio::testing {

using Signal = std::array<std::vector<double>, 2>;

/// `voices` has what is played into each bus, by name; none is empty. No bus is soloed.
Signal reference_mix(const BusLayout& layout, const std::map<std::string, Signal>& voices);

}  // namespace helio::testing
