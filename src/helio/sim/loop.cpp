#include "helio/sim/loop.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace helio {

void Loop::frame(std::chrono::nanoseconds elapsed) {
  constexpr std::int64_t whole_tick = 1'000'000'000;
  Frame& frame = simulation_.frame();
  const Schedule& schedule = simulation_.schedule();
  const TraceScope scope(simulation_.jobs().trace(), "frame", ScopeKind::Frame);

  frame.seconds = std::chrono::duration<float>(elapsed).count();
  schedule.run(Phase::BeginFrame);
  schedule.run(Phase::Input);
  // Held, it shows the last tick whole, and goes on from there.
  owed_ = held_ ? whole_tick - 1 : owed_ + elapsed.count() * ticks_per_second;
  std::int64_t due = owed_ / whole_tick + std::exchange(single_steps_, 0);
  owed_ %= whole_tick;
  for (due = std::min(due, most_ticks_.value_or(due)); due > 0 && !finished(); --due) {
    step_();
  }
  if (finished()) {
    owed_ = 0;
  }
  frame.fraction =
      finished() || held_ ? 1 : static_cast<float>(static_cast<double>(owed_) / whole_tick);
  schedule.run(Phase::Render);
  schedule.run(Phase::EndFrame);
  simulation_.frame_arena().reset();
}

std::chrono::nanoseconds virtual_frame_length(std::uint64_t frame, double fps) {
  // Rounding up keeps a tick that is due at the end of a frame in that frame.
  const auto start_of = [&](std::uint64_t number) {
    return static_cast<std::int64_t>(std::ceil(static_cast<long double>(number) * 1e9L / fps));
  };
  return std::chrono::nanoseconds(start_of(frame + 1) - start_of(frame));
}

}  // namespace helio
