// Gives each tick its time on a sound device's clock. Ticks come in bursts, with the frames, and a
// device takes a buffer at a time; so ticks are laid end to end, a little ahead of the mixer, and
// sounds keep their spacing to the sample. Once a second that lead is corrected, if it has drifted.
#pragma once

#include "helio/audio/block.hpp"

namespace helio {

class TickClock {
 public:
  struct Timing {
    std::int64_t due = 0;  ///< The frame of the mixer at which the tick's commands apply.
    bool late = false;
    /// Corrections have added up to a tenth of a second, so long sounds are out of step with the
    /// ticks.
    bool slipped = false;
  };

  explicit TickClock(int buffer_frames = 0);

  /// `mixed` is how many frames have been mixed so far.
  Timing next_tick(std::int64_t mixed);
  /// From a tick to its mixing, in frames.
  [[nodiscard]] int usual_lead() const { return usual_lead_; }

 private:
  /// Returns by how much the ticks must move.
  std::int64_t review();

  int least_lead_;
  int usual_lead_;
  std::int64_t due_ = -1;
  std::int64_t slip_ = 0;
  std::array<std::int64_t, 60> leads_{};
  std::size_t count_ = 0;
};

}  // namespace helio
