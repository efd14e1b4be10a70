// The buses of a layout, ready to run. It is made on any thread; after that it allocates nothing.
#pragma once

#include <span>

#include "helio/audio/effects.hpp"

namespace helio {

class BusGraph {
 public:
  /// `levels` has those that each bus starts with; without it, they are the layout's.
  explicit BusGraph(const BusLayout& layout, std::span<const BusLevels> levels = {});

  /// Takes a tick to get there.
  void set(std::int32_t bus, const BusLevels& levels);
  /// What a bus's own voices are added to.
  mixing::StereoBlock& voices_of(std::int32_t bus) { return buses_[bus].voices; }
  /// Runs each bus once, and gives the master's block, which is not yet limited.
  const mixing::StereoBlock& mix();

  [[nodiscard]] float ceiling() const { return ceiling_; }

 private:
  struct Output : BusSend {
    mixing::Ramp level;
  };

  struct Stage {
    BusLevels levels;
    mixing::Filter high_pass;
    mixing::Filter low_pass;
    std::optional<mixing::Reverb> reverb;
    std::optional<mixing::Ducker> ducker;
    std::int32_t ducked_by = 0;
    mixing::Ramp voices_level;
    std::array<mixing::Ramp, 2> fader;
    std::vector<Output> outputs;
    bool feeds_solo = false;    ///< It is soloed, or its sound reaches one that is.
    bool carries_solo = false;  ///< It is soloed, or the sound of one that is reaches it.
    mixing::StereoBlock voices{};
    mixing::StereoBlock sum{};
  };

  /// Calls `aim(ramp, target)` for each gain, by the levels of all the buses.
  void work_out_gains(const auto& aim);

  std::vector<Stage> buses_;
  float ceiling_;
  bool changed_ = false;
  mixing::StereoBlock master_{};
};

}  // namespace helio
