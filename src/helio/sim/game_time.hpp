// The game's own clock, which scripts can stop and stretch. It is simulation state: ticks go on at
// their fixed rate, and this says how much of the game's time each one is.
#pragma once

#include "helio/core/type.hpp"

namespace helio {

inline constexpr int ticks_per_second = 60;
inline constexpr float tick_seconds = 1.0F / ticks_per_second;

/// Counts in ticks at normal speed, so that it is exact at a scale of 1.
struct GameClock {
  double now = 0;   ///< Before this tick.
  double step = 1;  ///< How far this tick goes.

  /// The length of this tick. Zero while the clock stands still.
  [[nodiscard]] float seconds() const { return static_cast<float>(step / ticks_per_second); }
};

/// A resource. A change to `paused` or `scale` counts from the next tick, so that all of one tick
/// goes by the same time.
struct GameTime {
  bool paused = false;
  double scale = 1;
  bool tick_is_paused = false;
  GameClock game;
  GameClock unpaused;  ///< It follows the scale, and goes on through a pause.

  void begin_tick();
  void end_tick();
};

void describe(Description<GameClock>& type);
void describe(Description<GameTime>& type);

}  // namespace helio
