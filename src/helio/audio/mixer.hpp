// Adds up voices, through buses and a limiter, into stereo samples. Once it is made it never locks,
// waits, allocates or decodes, so the sound device's thread can run it. Its output does not depend
// on how it is cut into buffers.
#pragma once

#include <atomic>

#include "helio/audio/bus_graph.hpp"
#include "helio/audio/mixed_voice.hpp"

namespace helio {

struct MixerCommand {
  enum class Kind : std::uint8_t { Start, Change, Stop, StopAll, SetBus, SetGraph };

  Kind kind = Kind::Start;
  std::int64_t target = 0;  ///< A voice's number, or a bus's.
  VoiceLevels levels;       ///< For `Start` and `Change`.
  VoiceStart start;
  BusLevels bus;
  /// `SetGraph` stops every voice, and the graph before it fades out.
  BusGraph* graph = nullptr;
  /// The mixer sets it when it has used the sound and the stream, or the graph, for the last time.
  /// Without one, they must outlive the mixer.
  std::atomic<bool>* ended = nullptr;
};

class Mixer {
 public:
  /// With room for those that are fading out. A start beyond this cuts one of those short, or
  /// with none is dropped.
  static constexpr std::size_t max_voices = 512;

  /// It counts from the next block. A command for a voice that has ended does nothing. O(voices),
  /// but O(1) for commands that come in the order in which their voices started.
  void apply(const MixerCommand& command);

  /// Overwrites interleaved stereo samples, with full scale at 1. `before_block()` is called when
  /// commands can be applied, every `block_frames`.
  void mix(std::span<float> samples, const auto& before_block) {
    while (!samples.empty()) {
      if (handed_out_ == block_.size()) {
        before_block();
        mix_block();
      }
      const std::size_t count = std::min(samples.size(), block_.size() - handed_out_);
      std::copy_n(block_.begin() + static_cast<std::ptrdiff_t>(handed_out_), count,
                  samples.begin());
      handed_out_ += count;
      samples = samples.subspan(count);
    }
  }
  void mix(std::span<float> samples) {
    mix(samples, [] {});
  }

  [[nodiscard]] std::size_t voices() const { return count_; }
  /// How often a stream has run dry.
  [[nodiscard]] std::uint64_t underruns() const { return scratch_.underruns; }

 private:
  struct Slot {
    std::int64_t id = 0;
    BusGraph* graph = nullptr;
    std::atomic<bool>* ended = nullptr;
    mixing::MixedVoice voice;
  };

  struct Graph {
    BusGraph* buses = nullptr;
    std::atomic<bool>* ended = nullptr;
    mixing::Ramp level{1};
  };

  mixing::MixedVoice* find(std::int64_t id);
  void stop_all();
  void end_voices_if(const auto& has_ended);
  void end_old_graph();
  void mix_block();

  BusGraph first_graph_{default_bus_layout()};
  Graph graph_{&first_graph_};
  Graph old_graph_;
  std::vector<Slot> slots_ = std::vector<Slot>(max_voices);
  std::size_t count_ = 0;
  std::size_t last_found_ = 0;
  mixing::VoiceScratch scratch_;
  mixing::Limiter limiter_;
  std::array<float, 2 * block_frames> block_{};
  std::size_t handed_out_ = block_.size();
};

}  // namespace helio
