#include "helio/sim/game_time.hpp"

namespace helio {

void GameTime::begin_tick() {
  constexpr double slowest = 0.01;  // Jolt moves no character in a much shorter step.
  tick_is_paused = paused;
  unpaused.step = scale >= slowest ? scale : 0;
  game.step = paused ? 0 : unpaused.step;
}

void GameTime::end_tick() {
  game.now += game.step;
  unpaused.now += unpaused.step;
}

void describe(Description<GameClock>& type) {
  type.field("now", &GameClock::now).field("step", &GameClock::step);
}

void describe(Description<GameTime>& type) {
  constexpr FieldOptions hidden{.hidden = true};
  type.field("paused", &GameTime::paused,
             "From the next tick, stops physics, timers and all scripts but those with `always`.")
      .field("scale", &GameTime::scale,
             "How fast the game's time goes, from the next tick. Under 0.01 it stands still.",
             {.min = 0, .max = 16})
      .field("tick_is_paused", &GameTime::tick_is_paused, {}, hidden)
      .field("game", &GameTime::game, {}, hidden)
      .field("unpaused", &GameTime::unpaused, {}, hidden);
}

}  // namespace helio
