// Turns frames of any length into fixed ticks. It reads no clock: the caller says how much time
// passed, so real time and virtual time take the same path.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>

#include "helio/sim/simulation.hpp"

namespace helio {

class Loop {
 public:
  static constexpr std::uint64_t endless = std::numeric_limits<std::uint64_t>::max();

  /// `step` must call `simulation.step()` once. It is the place to time, record or check a tick.
  Loop(Simulation& simulation, std::function<void()> step)
      : simulation_(simulation), step_(std::move(step)) {}
  explicit Loop(Simulation& simulation) : Loop(simulation, [&simulation] { simulation.step(); }) {}

  /// No tick from this number on is run.
  void stop_at(std::uint64_t tick) { end_ = tick; }
  [[nodiscard]] bool finished() const {
    return simulation_.tick() >= end_ || simulation_.quitting();
  }

  /// No frame runs more ticks than this. The time that it still owes is dropped, so after a stall,
  /// or when ticks take longer than they last, the game slows down and does not spiral.
  void limit_catch_up(std::int64_t ticks) { most_ticks_ = ticks; }

  /// The debugger's stop: frames go on, and ticks do not. Unlike the game's pause it leaves no
  /// trace in the simulation or in a recording.
  void hold(bool held) { held_ = held; }
  [[nodiscard]] bool held() const { return held_; }
  /// Holds, and lets the next frame run one tick.
  void single_step() {
    held_ = true;
    ++single_steps_;
  }

  /// Runs the seven phases, with as many ticks as have fallen due. The frame that finishes the run
  /// shows its last tick exactly, whatever the frame rate.
  void frame(std::chrono::nanoseconds elapsed);

 private:
  Simulation& simulation_;
  std::function<void()> step_;
  std::uint64_t end_ = endless;
  std::optional<std::int64_t> most_ticks_;
  bool held_ = false;
  std::int64_t single_steps_ = 0;
  std::int64_t owed_ = 0;  ///< In billionths of a tick, so that no rounding ever adds up.
};

/// The length of a frame of virtual time. Frames differ by a nanosecond, so that any `fps` of them
/// in a row make a second exactly.
std::chrono::nanoseconds virtual_frame_length(std::uint64_t frame, double fps);

}  // namespace helio
