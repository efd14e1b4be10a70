#include "helio/audio/device_output.hpp"

namespace helio {

DeviceOutput::DeviceOutput(Log& log, DeviceOptions options)
    : log_(log), options_(std::move(options)) {
  if (const Status opened = open(); !opened) {
    log_.warn(opened.error().message + "; the game is silent until there is one");
  }
}

Status DeviceOutput::open() {
  device_ = HELIO_TRY(options_.open(mix_rate, options_.buffer_frames,
                                    [this](std::span<float> samples) { fill(samples); }));
  ticks_still_ = 0;
  return {};
}

void DeviceOutput::close() {
  log_.warn("the sound device is gone; the game is silent until there is one");
  closed_underruns_ += device_->underruns();
  device_.reset();
  fall_silent();
  std::array<float, 2 * tick_frames> unheard{};
  fill(unheard);  // So that the mixer lets go of its sounds.
}

bool DeviceOutput::has_room_for_tick() const {
  // Each voice may be stopped and started, and `fall_silent` needs one more.
  constexpr std::size_t most_in_tick = Mixer::max_voices + max_buses + 3;
  return written_.load(std::memory_order_relaxed) + most_in_tick <=
         read_.load(std::memory_order_acquire) + ring_.size();
}

void DeviceOutput::fall_silent() {
  if (!std::exchange(silent_, true)) {
    const std::size_t last = written_.load(std::memory_order_relaxed);
    ring_[last % ring_.size()] = {due_, {MixerCommand::Kind::StopAll}};
    written_.store(last + 1, std::memory_order_release);
    urgent_.store(last + 1, std::memory_order_release);
  }
}

AudioOutput::Wish DeviceOutput::begin_tick() {
  take_back_loans(&feeder_);
  const std::int64_t mixed = mixed_.load(std::memory_order_relaxed);
  ticks_still_ = std::exchange(last_mixed_, mixed) == mixed && device_ ? ticks_still_ + 1 : 0;
  if (++ticks_ % ticks_between_looks == 0) {
    if (device_ && (ticks_still_ >= ticks_to_give_up || device_->lost())) {
      close();
    } else if (!device_ && open()) {
      log_.info("there is a sound device now");
    }
  }
  if (!device_ || ticks_still_ >= ticks_to_stall || !has_room_for_tick()) {
    fall_silent();
    return Wish::Nothing;
  }
  const bool resumes = std::exchange(silent_, false);
  if (resumes) {
    clock_ = TickClock(device_->buffer_frames());
  }
  const TickClock::Timing timing = clock_.next_tick(mixed);
  due_ = timing.due;
  late_ticks_ += timing.late ? 1 : 0;
  return resumes || timing.slipped ? Wish::Everything : Wish::Changes;
}

Status DeviceOutput::play_tick(std::span<const OutputCommand> commands) {
  // The reader sees all of a tick or none of it, so that its sounds start together.
  std::size_t end = written_.load(std::memory_order_relaxed);
  for (const OutputCommand& given : commands) {
    const Timed& timed = ring_[end++ % ring_.size()] = {due_, for_mixer(given)};
    if (timed.command.start.stream != nullptr) {
      feeder_.add(*timed.command.start.stream);
    }
  }
  written_.store(end, std::memory_order_release);
  return {};
}

SoundReport DeviceOutput::report() const {
  const int buffer = device_ ? device_->buffer_frames() : 0;
  return {
      .playing = device_ && !silent_,
      .buffer_frames = buffer,
      .latency_frames = device_ ? clock_.usual_lead() + buffer + options_.extra_latency_frames : 0,
      .device_underruns = closed_underruns_ + (device_ ? device_->underruns() : 0),
      .stream_underruns = stream_underruns_.load(std::memory_order_relaxed),
      .late_ticks = late_ticks_};
}

void DeviceOutput::fill(std::span<float> samples) {
  mixer_.mix(samples, [this] {
    const std::int64_t now = mixed_.fetch_add(block_frames, std::memory_order_relaxed);
    const std::size_t urgent = urgent_.load(std::memory_order_acquire);
    const std::size_t end = written_.load(std::memory_order_acquire);
    std::size_t next = read_.load(std::memory_order_relaxed);
    for (; next < end && (next < urgent || ring_[next % ring_.size()].due <= now); ++next) {
      auto& [due, command] = ring_[next % ring_.size()];
      // Beyond what ticks catch up on, it is the clock that must move.
      if (const std::int64_t late = now - due; late > 0 && late < mix_rate / 3) {
        command.start.bring_forward(late, command.levels.pitch);
      }
      mixer_.apply(command);
    }
    read_.store(next, std::memory_order_release);
  });
  stream_underruns_.store(mixer_.underruns(), std::memory_order_relaxed);
}

}  // namespace helio
