// The monkey's input: what a player who does not look at the screen might do.
#pragma once

#include "helio/core/image.hpp"
#include "helio/input/input.hpp"

namespace helio::detail {

/// The pointer stays within this.
inline constexpr Extent monkey_window{640, 360};

/// A control that is held, or kept moving, for a while.
struct Gesture {
  std::uint64_t tick = 0;
  std::uint64_t length = 1;
  Control control = 0;
  Vec2 value{1, 0};
};

using Gestures = std::vector<Gesture>;

/// Of a cooked game: its own controls, twice as often as those that work any menu.
Result<std::vector<Control>> controls_to_try(const Path& content);
/// In order of tick, and the same for the same seed.
Gestures invent_gestures(std::span<const Control> controls, std::uint64_t seed,
                         std::uint64_t ticks);
/// For a run whose first tick is the gestures' tick `start`. Those before it are left out.
std::vector<TimedEvent> events_of(const Gestures& gestures, std::uint64_t start = 0);

}  // namespace helio::detail
