#include "helio/asset/quality.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <ranges>
#include <utility>

namespace helio {
namespace {

constexpr float steps_to_double = 8;
constexpr float least_reach = 1.0F / 8192;
/// Nearer than this, a step or two would double the distance.
constexpr float least_distance = 4;
constexpr float most_distance = 1e6F;
constexpr float hysteresis = 1.3F;
constexpr double share_to_grow_into = 0.88;
constexpr int most_patience = 32;

int level_for(const QualityChoice& choice, float reach) {
  const int last = static_cast<int>(choice.level_bytes.size()) - 1;
  int level = std::min(choice.level, last);
  float apparent = std::clamp(choice.distance, least_distance, most_distance) /
                   static_cast<float>(1ULL << std::min(level, 63));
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
  const std::int64_t bytes = bytes_at(step_);
  calm_ = bytes > easy ? 0 : std::min(calm_ + (may_grow ? 1 : 0), 2 * most_patience);
  if (bytes > room) {
    step_ = widest_within(0, step_, room);
    patience_ =
        std::min(std::exchange(has_grown_, false) ? 2 * patience_ : patience_, most_patience);
  } else if (calm_ == 2 * most_patience) {
    patience_ = 1;
  }
  if (may_grow && calm_ >= patience_) {
    const int before = std::exchange(step_, widest_within(step_, widest, easy));
    has_grown_ |= step_ != before;
  }

  const float reach = reach_at(step_);
  std::uint64_t if_none_falls = 0;
  for (const QualityChoice& choice : choices) {
    if_none_falls += choice.level_bytes[std::min(choice.level, level_for(choice, reach))];
  }
  const bool crowded = static_cast<std::int64_t>(if_none_falls) > room;
  std::uint64_t chosen = 0;
  for (QualityChoice& choice : choices) {
    const int level = level_for(choice, reach);
    choice.level = crowded ? level : std::min(choice.level, level);
    chosen += choice.level_bytes[choice.level];
  }
  return static_cast<std::int64_t>(chosen);
}

}  // namespace helio
