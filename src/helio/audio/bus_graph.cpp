#include "helio/audio/bus_graph.hpp"

#include <ranges>

namespace helio {

/// A solo closes every way that leads neither to a soloed bus nor on from one.
void BusGraph::work_out_gains(const auto& aim) {
  const bool solo = std::ranges::any_of(buses_, [](const Stage& bus) { return bus.levels.solo; });
  for (Stage& bus : std::views::reverse(buses_)) {
    bus.carries_solo = bus.levels.solo;
    bus.feeds_solo =
        !solo || bus.levels.solo || std::ranges::any_of(bus.outputs, [&](const Output& output) {
          return buses_[output.to].feeds_solo;
        });
  }
  for (Stage& bus : buses_) {
    const float volume = bus.levels.mute ? 0 : bus.levels.volume;
    aim(bus.fader[0], volume * std::min(1 - bus.levels.pan, 1.0F));
    aim(bus.fader[1], volume * std::min(1 + bus.levels.pan, 1.0F));
    aim(bus.voices_level, bus.feeds_solo ? 1.0F : 0.0F);
    for (Output& output : bus.outputs) {
      buses_[output.to].carries_solo |= bus.carries_solo;
      aim(output.level, bus.carries_solo || buses_[output.to].feeds_solo ? output.gain : 0);
    }
  }
}

BusGraph::BusGraph(const BusLayout& layout, std::span<const BusLevels> levels)
    : ceiling_(layout.ceiling) {
  using enum mixing::Filter::Pass;
  buses_.reserve(layout.buses.size());
  for (const BusData& data : layout.buses) {
    const BusLevels& start = levels.empty() ? data.levels : levels[buses_.size()];
    Stage& bus = buses_.emplace_back(Stage{start, {High, start.high_pass}, {Low, start.low_pass}});
    if (data.reverb) {
      bus.reverb.emplace(*data.reverb);
    }
    if (data.ducking) {
      bus.ducker.emplace(*data.ducking);
      bus.ducked_by = data.ducking->by;
    }
    for (const BusSend& send : data.outputs) {
      bus.outputs.push_back({send});
    }
  }
  work_out_gains([](mixing::Ramp& ramp, float gain) { ramp = mixing::Ramp(gain); });
}

void BusGraph::set(std::int32_t bus, const BusLevels& levels) {
  Stage& stage = buses_[bus];
  stage.levels = levels;
  stage.high_pass.tune(levels.high_pass);
  stage.low_pass.tune(levels.low_pass);
  changed_ = true;
}

const mixing::StereoBlock& BusGraph::mix() {
  if (std::exchange(changed_, false)) {
    work_out_gains([](mixing::Ramp& ramp, float gain) { ramp.aim(gain, tick_frames); });
  }
  const auto pour = [](const mixing::StereoBlock& from, mixing::Ramp& level, Stage& to) {
    add_scaled(from[0], level, to.sum[0]);
    add_scaled(from[1], level, to.sum[1]);
    level.pass_block();
  };
  for (Stage& bus : buses_) {
    pour(bus.voices, bus.voices_level, bus);
    bus.high_pass.process(bus.sum);
    bus.low_pass.process(bus.sum);
    if (bus.reverb) {
      bus.reverb->process(bus.sum);
    }
    if (bus.ducker) {
      bus.ducker->process(buses_[bus.ducked_by].sum, bus.sum);
    }
    for (std::size_t side = 0; side < 2; ++side) {
      scale(bus.sum[side], bus.fader[side]);
      bus.fader[side].pass_block();
    }
    for (Output& output : bus.outputs) {
      pour(bus.sum, output.level, buses_[output.to]);
    }
  }
  master_ = buses_.back().sum;
  for (Stage& bus : buses_) {
    bus.voices = bus.sum = {};
  }
  return master_;
}

}  // namespace helio
