#include "helio/audio/mixer.hpp"

namespace helio {
namespace {

void mark_ended(std::atomic<bool>* ended) {
  if (ended != nullptr) {
    ended->store(true, std::memory_order_release);
  }
}

/// An echo that dies away ends in subnormal numbers, which are many times as slow.
class FlushToZero {
 public:
  FlushToZero() { _mm_setcsr(before_ | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON); }
  FlushToZero(const FlushToZero&) = delete;
  FlushToZero& operator=(const FlushToZero&) = delete;
  ~FlushToZero() { _mm_setcsr(before_); }

 private:
  unsigned before_ = _mm_getcsr();
};

}  // namespace

/// The rest stay in order, because a sum of floats depends on it.
void Mixer::end_voices_if(const auto& has_ended) {
  std::size_t kept = 0;
  for (Slot& slot : std::span(slots_).first(count_)) {
    if (has_ended(slot)) {
      mark_ended(slot.ended);
    } else if (Slot& place = slots_[kept++]; &place != &slot) {
      place = slot;
    }
  }
  count_ = kept;
}

void Mixer::apply(const MixerCommand& command) {
  using enum MixerCommand::Kind;
  switch (command.kind) {
    case Start:
      if (count_ == max_voices) {
        bool evicted = false;
        end_voices_if(
            [&](const Slot& slot) { return slot.voice.spent() && !std::exchange(evicted, true); });
      }
      if (count_ == max_voices) {
        return mark_ended(command.ended);
      }
      slots_[count_++] = {
          command.target, graph_.buses, command.ended, {command.start, command.levels}};
      return;
    case Change:
    case Stop:
      if (mixing::MixedVoice* const voice = find(command.target)) {
        command.kind == Stop ? voice->stop() : voice->change(command.levels);
      }
      return;
    case StopAll:
      return stop_all();
    case SetBus:
      return graph_.buses->set(static_cast<std::int32_t>(command.target), command.bus);
    case SetGraph:
      end_old_graph();
      stop_all();
      old_graph_ = std::exchange(graph_, {command.graph, command.ended});
      old_graph_.level.aim(0, stop_frames);
      return;
  }
}

mixing::MixedVoice* Mixer::find(std::int64_t id) {
  for (std::size_t tried = 0; tried < count_; ++tried) {
    last_found_ = last_found_ + 1 < count_ ? last_found_ + 1 : 0;
    if (Slot& slot = slots_[last_found_]; slot.id == id && !slot.voice.stopping()) {
      return &slot.voice;
    }
  }
  return nullptr;
}

void Mixer::stop_all() {
  for (Slot& slot : std::span(slots_).first(count_)) {
    if (!slot.voice.stopping()) {
      slot.voice.stop();
    }
  }
}

void Mixer::end_old_graph() {
  end_voices_if([this](const Slot& slot) { return slot.graph == old_graph_.buses; });
  mark_ended(std::exchange(old_graph_, {}).ended);
}

void Mixer::mix_block() {
  const FlushToZero flush;
  end_voices_if([this](Slot& slot) {
    return !slot.voice.add_to(slot.graph->voices_of(slot.voice.bus()), scratch_);
  });
  mixing::StereoBlock master = graph_.buses->mix();
  if (old_graph_.buses != nullptr) {
    const mixing::StereoBlock& old = old_graph_.buses->mix();
    add_scaled(old[0], old_graph_.level, master[0]);
    add_scaled(old[1], old_graph_.level, master[1]);
    old_graph_.level.pass_block();
    if (old_graph_.level.rests_at_zero()) {
      end_old_graph();
    }
  }
  limiter_.process(graph_.buses->ceiling(), master);
  for (std::size_t frame = 0; frame < block_frames; ++frame) {
    block_[2 * frame] = master[0][frame];
    block_[2 * frame + 1] = master[1][frame];
  }
  handed_out_ = 0;
}

}  // namespace helio
