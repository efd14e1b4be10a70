#include "helio/sim/loop.hpp"

#include <cmath>

namespace helio {

void Loop::frame(std::chrono::nanoseconds elapsed) {
  constexpr std::int64_t whole_tick = 1'000'000'000;
  Frame& frame = simulation_.frame();
  const Schedule& schedule = simulation_.schedule();
  const TraceScope scope(simulation_.jobs().trace(), "frame", ScopeKind::Frame);

  frame.seconds = std::chrono::duration<float>(elapsed).count();
  schedule.run(Phase::BeginFrame);
  schedule.run(Phase::Input);
  for (owed_ += elapsed.count() * ticks_per_second; owed_ >= whole_tick && !finished();
       owed_ -= whole_tick) {
    step_();
  }
  if (finished()) {
    owed_ = 0;
  }
  frame.fraction = finished() ? 1 : static_cast<float>(static_cast<double>(owed_) / whole_tick);
  schedule.run(Phase::Render);
  schedule.run(Phase::EndFrame);
}

std::chrono::nanoseconds virtual_frame_length(std::uint64_t frame, double fps) {
  // Rounding up keeps a tick that is due at the end of a frame in that frame.
  const auto start_of = [&](std::uint64_t number) {
    return static_cast<std::int64_t>(std::ceil(static_cast<long double>(number) * 1e9L / fps));
  };
  return std::chrono::nanoseconds(start_of(frame + 1) - start_of(frame));
}

}  // namespace helio
