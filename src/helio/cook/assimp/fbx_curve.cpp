#include "helio/cook/assimp/fbx_curve.hpp"

#include <algorithm>
#include <cmath>

namespace helio::foreign {
namespace {

namespace key_flag {
constexpr std::uint32_t stepped = 0x2;
constexpr std::uint32_t cubic = 0x8;
constexpr std::uint32_t steps_early = 0x100;
constexpr std::uint32_t has_slopes = 0x400;
constexpr std::uint32_t never_overshoots = 0x4000;
constexpr std::uint32_t has_first_reach = 0x1000000;
}  // namespace key_flag

double bezier(double first, double second, double third, double last, double share) {
  const double rest = 1 - share;
  return rest * rest * (rest * first + 3 * share * second) +
         share * share * (3 * rest * third + share * last);
}

}  // namespace

FbxCurve::FbxCurve(const FbxRecord& record, double seconds_in_tick) {
  const FbxRecord& times = record["KeyTime"];
  const FbxRecord& values = record["KeyValueFloat"];
  const FbxRecord& runs = record["KeyAttrRefCount"];  // How many keys in a row have each shape.
  std::size_t shape = 0;
  std::int64_t in_run = 0;
  for (std::size_t index = 0; index < std::min(times.values.size(), values.values.size());
       ++index) {
    if (in_run++ >= runs.integer(shape) && shape + 1 < runs.values.size()) {
      ++shape;
      in_run = 1;
    }
    Key key{times.number(index) * seconds_in_tick, values.number(index)};
    read_shape(record, shape, key);
    if (std::abs(key.time) < 1e9 && std::abs(key.value) < 1e30 &&
        (keys_.empty() || key.time > keys_.back().time)) {
      keys_.push_back(key);
    }
  }
  for (std::size_t index = 0; index + 1 < keys_.size(); ++index) {
    if ((keys_[index].flags & key_flag::has_slopes) == 0) {
      keys_[index].slopes = {automatic_slope(index), automatic_slope(index + 1)};
    }
  }
}

// A shape has four floats, which are written as their bits: two slopes, and the two reaches in
// ten-thousandths, packed into one.
void FbxCurve::read_shape(const FbxRecord& record, std::size_t shape, Key& key) {
  key.flags = static_cast<std::uint32_t>(record["KeyAttrFlags"].integer(shape));
  const FbxRecord& data = record["KeyAttrDataFloat"];
  for (std::size_t end = 0; end < 2; ++end) {
    const auto bits = static_cast<std::uint32_t>(data.integer(4 * shape + end));
    const double slope = bits != 0 ? std::bit_cast<float>(bits) : data.number(4 * shape + end);
    key.slopes.at(end) = std::abs(slope) < 1e20 ? slope : 0;
    if ((key.flags & key_flag::has_first_reach << end) != 0) {
      const auto reach = static_cast<std::uint16_t>(data.integer(4 * shape + 2) >> 16 * end);
      key.reaches.at(end) = std::min(reach / 10'000.0, 1.0);
    }
  }
}

double FbxCurve::automatic_slope(std::size_t index) const {
  if (index == 0 || index + 1 == keys_.size()) {
    return 0;
  }
  const auto slope_between = [&](std::size_t from, std::size_t to) {
    return (keys_[to].value - keys_[from].value) / (keys_[to].time - keys_[from].time);
  };
  const double slope = slope_between(index - 1, index + 1);
  if ((keys_[index].flags & key_flag::never_overshoots) == 0) {
    return slope;
  }
  const double before = slope_between(index - 1, index);
  const double after = slope_between(index, index + 1);
  const double steepest = before * after > 0 ? 3 * std::min(std::abs(before), std::abs(after)) : 0;
  return std::clamp(slope, -steepest, steepest);
}

double FbxCurve::at(double time) const {
  const auto next = std::ranges::upper_bound(keys_, time, {}, &Key::time);
  if (next == keys_.begin() || next == keys_.end()) {
    return (next == keys_.begin() ? keys_.front() : keys_.back()).value;
  }
  const Key& last = next[-1];
  const double gap = next->time - last.time;
  const double elapsed = (time - last.time) / gap;
  if ((last.flags & key_flag::stepped) != 0) {
    return (last.flags & key_flag::steps_early) != 0 && elapsed > 0 ? next->value : last.value;
  }
  if ((last.flags & key_flag::cubic) == 0 || elapsed == 0) {
    return std::lerp(last.value, next->value, elapsed);
  }
  // Time is a Bézier curve too, which only rises. Halving finds how far along both this is.
  double share = 0.5;
  double step = 0.25;
  for (int round = 0; round < 30; ++round, step /= 2) {
    share += bezier(0, last.reaches[0], 1 - last.reaches[1], 1, share) < elapsed ? step : -step;
  }
  return bezier(last.value, last.value + last.slopes[0] * last.reaches[0] * gap,
                next->value - last.slopes[1] * last.reaches[1] * gap, next->value, share);
}

void FbxCurve::add_corners(std::vector<double>& times) const {
  constexpr double instant = 1e-3;
  for (std::size_t index = 0; index + 1 < keys_.size(); ++index) {
    const Key& key = keys_[index];
    const Key& next = keys_[index + 1];
    if (key.value == next.value && key.slopes == std::array{0.0, 0.0}) {
      continue;
    }
    times.insert(times.end(), {key.time, next.time});
    if ((key.flags & key_flag::stepped) != 0) {
      times.push_back((key.flags & key_flag::steps_early) != 0 ? key.time + instant
                                                               : next.time - instant);
    }
  }
}

}  // namespace helio::foreign
