#include "helio/audio/tick_clock.hpp"

#include <cstdlib>

namespace helio {
namespace {

constexpr int margin_frames = 2 * block_frames;

std::int64_t in_whole_blocks(std::int64_t frames) {
  return frames / block_frames * block_frames;
}

}  // namespace

TickClock::TickClock(int buffer_frames)
    : least_lead_(margin_frames + buffer_frames / 3), usual_lead_(margin_frames + buffer_frames) {}

TickClock::Timing TickClock::next_tick(std::int64_t mixed) {
  due_ = due_ < 0 ? in_whole_blocks(mixed + usual_lead_) : due_ + tick_frames;
  leads_[count_++] = due_ - mixed;
  if (count_ == leads_.size()) {
    const std::int64_t shift = review();
    due_ += shift;
    slip_ += shift;
    count_ = 0;
  }
  const bool slipped = std::abs(slip_) > mix_rate / 10;
  slip_ = slipped ? 0 : slip_;
  return {due_, due_ < mixed, slipped};
}

/// By the lower quartile, so that the ticks which catch up after one long frame change nothing.
std::int64_t TickClock::review() {
  std::ranges::sort(leads_);
  const std::int64_t lack = least_lead_ - leads_[leads_.size() / 4];
  const std::int64_t shift =
      lack > block_frames || lack < -3 * block_frames ? in_whole_blocks(lack) : 0;
  usual_lead_ =
      static_cast<int>(std::min<std::int64_t>(leads_[leads_.size() / 2] + shift, mix_rate));
  return shift;
}

}  // namespace helio
