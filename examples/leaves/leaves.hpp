// What the files of this game share.
#pragma once

#include "helio/sim/module.hpp"

namespace leaves {

/// Cooked, it is an array of linear colours, with at least one.
inline constexpr std::string_view palette_type = "palette";

struct Wind {
  helio::Vec3 velocity{0};
};

inline void describe(helio::Description<Wind>& type) {
  type.field("velocity", &Wind::velocity, "Of the air.", {.min = -50, .max = 50, .unit = "m/s"});
}

std::unique_ptr<helio::Module> make_streaks();

}  // namespace leaves
