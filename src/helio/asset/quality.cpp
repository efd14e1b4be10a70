#include "helio/asset/quality.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <ranges>

namespace helio {
namespace {

constexpr float steps_to_double = 8;
constexpr float least_reach = 1.0F / 8192;
/// Nearer than this, a step or two would double the distance.
constexpr float least_distance = 4;
constexpr float hysteresis = 1.3F;
constexpr double share_to_grow_into = 0.88;

int level_for(const QualityChoice& choice, float reach) {
  const int last = static_cast<int>(choice.level_bytes.size()) - 1;
  int level = std::min(choice.level, last);
  float apparent = std::ldexp(std::max(choice.distance, least_distance), -level);
  for (; level < last && apparent > reach * hysteresis; ++level) {
    apparent /= 2;
  }
  for (; level > 0 && 2 * apparent * hysteresis < reach; --level) {
    apparent *= 2;
  }
  return level;
}

}  // namespace

std::int64_t QualityPlan::plan(std::span<QualityChoice> choices, std::int64_t room, bool may_grow) {
  const auto reach_at = [](int step) {
    return step == widest ? std::numeric_limits<float>::infinity()
                          : least_reach * std::exp2(static_cast<float>(step) / steps_to_double);
  };
  const auto bytes_at = [&](int step) {
    const float reach = reach_at(step);
    std::uint64_t bytes = 0;
    for (const QualityChoice& choice : choices) {
      bytes += choice.level_bytes[level_for(choice, reach)];
    }
    return static_cast<std::int64_t>(bytes);
  };
  // The last step from `first` to `last` that fits; or `first`.
  const auto widest_within = [&](int first, int last, std::int64_t limit) {
    const auto steps = std::views::iota(first + 1, last + 1);
    const auto fits = [&](int step) { return bytes_at(step) <= limit; };
    return first + static_cast<int>(std::ranges::partition_point(steps, fits) - steps.begin());
  };

  const auto easy = static_cast<std::int64_t>(static_cast<double>(room) * share_to_grow_into);
  if (const std::int64_t bytes = bytes_at(step_); bytes > room) {
    step_ = widest_within(0, step_, room);
  } else if (may_grow && bytes < easy) {
    step_ = widest_within(step_, widest, easy);
  }
  const float reach = reach_at(step_);
  std::uint64_t chosen = 0;
  for (QualityChoice& choice : choices) {
    choice.level = level_for(choice, reach);
    chosen += choice.level_bytes[choice.level];
  }
  return static_cast<std::int64_t>(chosen);
}

}  // namespace helio
