// Where shadows are drawn from, and into which part of their maps.
#pragma once

#include "helio/render/detail/view_setup.hpp"

namespace helio::detail {

/// A light other than the sun.
struct Lamp {
  LightData data;
  const Light* light = nullptr;
};

/// The camera and the sun's direction must be set.
void add_cascades(ViewSetup& setup, float distance, const Quality& quality);
/// Gives a shadow to each that asks for one, in their order, while there are vantages left. If they
/// would not fit in the map, all are made coarser.
void add_lamp_shadows(ViewSetup& setup, std::span<Lamp> lamps, const Quality& quality,
                      std::uint32_t most_vantages);

}  // namespace helio::detail
