// Each group of the pose is done by itself: its curves are sampled finely enough that straight
// pieces follow them, as few of those samples are kept as will do, and these are rounded.
#include "helio/cook/animations/compress_clip.hpp"

#include <algorithm>
#include <map>
#include <ranges>

#include "helio/cook/models/posing.hpp"

namespace helio::cooking {
namespace {

// Shares of the error that is allowed. What is left is for rounding, and for what lies between
// samples.
constexpr float for_sampling = 0.4F;
constexpr float for_dropping = 0.6F;
constexpr std::size_t max_samples = 10 * max_key_times;

using Numbers = std::array<float, numbers_in_group>;

struct Sample {
  float time = 0;
  Numbers numbers{};
};

/// A position, rotation, scale or single weight, within its group.
struct Curve {
  const SourceTrack* track = nullptr;
  std::size_t first_part = 0;  ///< Of the track's value.
  ClipTarget target;
  float tolerance = 0;

  [[nodiscard]] bool is_rotation() const { return target.target == TrackTarget::Rotation; }
  [[nodiscard]] int width() const {
    return target.target == TrackTarget::Weights ? 1 : static_cast<int>(track->width);
  }
  [[nodiscard]] std::size_t place(int part) const {
    return target.place % numbers_in_group + part * pose_lanes;
  }
  [[nodiscard]] Vec4 read(const Numbers& numbers) const {
    Vec4 value(0);
    for (int part = 0; part < width(); ++part) {
      value[part] = numbers[place(part)];
    }
    return value;
  }
  void write(Vec4 value, Numbers& numbers) const {
    for (int part = 0; part < width(); ++part) {
      numbers[place(part)] = value[part];
    }
  }
  /// In shares of the tolerance.
  [[nodiscard]] float error(Vec4 value, Vec4 truth) const {
    if (is_rotation()) {
      value = glm::normalize(value);
      return 2 * glm::distance(glm::dot(value, truth) < 0 ? -value : value, truth) / tolerance;
    }
    return glm::length((value - truth) / tolerance);
  }
};

struct Arrays {
  std::vector<KeyGroup> groups;
  std::vector<ClipTarget> targets;
  std::vector<float> times;
  std::vector<float> numbers;
  std::vector<std::uint16_t> keys;
};

class GroupCompressor {
 public:
  GroupCompressor(std::vector<Curve> curves, const PoseGroup& rest)
      : curves_(std::move(curves)), rest_(rest.numbers) {}

  Status add_to(Arrays& arrays, std::uint32_t group) && {
    const std::vector<float> times = key_times();
    if (times.size() > max_key_times) {
      return fail("eight of its joints have {} key times, over the limit of {}", times.size(),
                  max_key_times);
    }
    set_tolerances(times);
    for (const float time : times) {
      // What the curves come to just before a key is not its value, where one of them steps.
      if (!samples_.empty()) {
        add_piece({time, numbers_at(std::nextafter(time, -INFINITY))}, 0);
      }
      append({time, numbers_at(time)});
    }
    if (samples_.size() >= max_samples) {
      return fail("its curves bend too much to follow in {} samples", max_samples);
    }
    for (const Curve& curve : curves_) {
      if (settle(curve)) {
        arrays.targets.push_back(curve.target);
      }
    }
    return round_keys(choose_keys(), group, arrays);
  }

 private:
  [[nodiscard]] std::vector<float> key_times() const {
    std::vector<float> times;
    for (const SourceTrack* last = nullptr; const Curve& curve : curves_) {
      if (std::exchange(last, curve.track) != curve.track) {
        times.append_range(curve.track->times);
      }
    }
    std::ranges::sort(times);
    times.erase(std::ranges::unique(times).begin(), times.end());
    return times;
  }

  [[nodiscard]] Numbers numbers_at(float time) const {
    Numbers numbers = rest_;
    std::vector<float> parts;
    for (const SourceTrack* last = nullptr; const Curve& curve : curves_) {
      if (std::exchange(last, curve.track) != curve.track) {
        parts = sample(*curve.track, time);
      }
      Vec4 value(0);
      std::ranges::copy_n(&parts[curve.first_part], curve.width(), &value.x);
      if (curve.is_rotation()) {
        value = glm::length(value) > 0 ? glm::normalize(value) : Vec4(0, 0, 0, 1);
      }
      curve.write(value, numbers);
    }
    return numbers;
  }

  void set_tolerances(std::span<const float> times) {
    for (Curve& curve : curves_) {
      const bool weight = curve.target.target == TrackTarget::Weights;
      curve.tolerance = curve.is_rotation() ? clip_rotation_error
                        : weight            ? clip_relative_error
                                            : 1e-20F;
    }
    // A cubic curve may be at zero on its keys, and half way between them.
    for (float before = times.front(); const float time : times) {
      for (const float at : {time, std::lerp(std::exchange(before, time), time, 0.25F)}) {
        const Numbers numbers = numbers_at(at);
        for (Curve& curve : curves_) {
          const auto length = static_cast<float>(glm::length(glm::dvec4(curve.read(numbers))));
          curve.tolerance = std::max(curve.tolerance, length * clip_relative_error);
        }
      }
    }
  }

  /// Puts each rotation on the side of the one before, so that the straight way is the short one.
  void align(Sample& next) const {
    for (const Curve& curve : curves_) {
      if (const Vec4 value = curve.read(next.numbers);
          curve.is_rotation() && glm::dot(value, curve.read(samples_.back().numbers)) < 0) {
        curve.write(-value, next.numbers);
      }
    }
  }

  void append(Sample next) {
    if (!samples_.empty()) {
      align(next);
    }
    samples_.push_back(next);
  }

  /// Whether the straight piece from one sample to another passes near a third.
  [[nodiscard]] bool passes(const Sample& from, const Sample& to, const Sample& truth,
                            float allowed) const {
    const float gap = to.time - from.time;
    const float share = gap > 0 ? (truth.time - from.time) / gap : 0;
    return std::ranges::all_of(curves_, [&](const Curve& curve) {
      const Vec4 value = glm::mix(curve.read(from.numbers), curve.read(to.numbers), share);
      return curve.error(value, curve.read(truth.numbers)) <= allowed;
    });
  }

  /// Samples the way from the last sample to `end`.
  void add_piece(Sample end, int depth) {
    constexpr int deepest = 12;
    if (samples_.size() >= max_samples) {
      return;
    }
    align(end);
    const Sample start = samples_.back();
    std::array<Sample, 3> within;
    for (float share = 0; Sample& each : within) {
      each.time = std::min(std::lerp(start.time, end.time, share += 0.25F),
                           std::nextafter(end.time, -INFINITY));
      each.numbers = numbers_at(each.time);
    }
    if (depth < deepest && within[1].time > start.time &&
        !std::ranges::all_of(within,
                             [&](auto& each) { return passes(start, end, each, for_sampling); })) {
      add_piece(within[1], depth + 1);
      add_piece(end, depth + 1);
      return;
    }
    for (const Sample& each : within) {
      append(each);
    }
    append(end);
  }

  /// Makes a curve that hardly moves stand still. Says whether another skeleton should take it.
  bool settle(const Curve& curve) {
    const Vec4 first = curve.read(samples_.front().numbers);
    if (std::ranges::any_of(samples_, [&](const Sample& each) {
          return curve.error(first, curve.read(each.numbers)) > for_dropping;
        })) {
      return true;
    }
    for (Sample& each : samples_) {
      curve.write(first, each.numbers);
    }
    const bool is_length = !curve.is_rotation() && curve.target.target != TrackTarget::Weights;
    return !is_length || curve.error(first, curve.read(rest_)) > 1;
  }

  [[nodiscard]] bool spans(std::size_t from, std::size_t to) const {
    return std::ranges::all_of(std::span(samples_).subspan(from + 1, to - from - 1),
                               [&](const Sample& each) {
                                 return passes(samples_[from], samples_[to], each, for_dropping);
                               });
  }

  /// From each key, the next is the furthest sample that a search by doubling and halving finds.
  [[nodiscard]] std::vector<Sample> choose_keys() const {
    std::vector<Sample> keys = {samples_.front()};
    for (std::size_t from = 0; from + 1 < samples_.size();) {
      const auto reaches = [&](std::size_t to) { return to < samples_.size() && spans(from, to); };
      std::size_t length = 1;
      while (reaches(from + 2 * length)) {
        length *= 2;
      }
      for (std::size_t more = length / 2; more > 0; more /= 2) {
        length += reaches(from + length + more) ? more : 0;
      }
      from += length;
      keys.push_back(samples_[from]);
    }
    return keys;
  }

  static Status round_keys(std::vector<Sample> keys, std::uint32_t group, Arrays& arrays) {
    Numbers least = keys.front().numbers;
    Numbers steps{};
    std::uint32_t moving = 0;
    for (std::size_t place = 0; place < numbers_in_group; ++place) {
      const auto [low, high] = std::ranges::minmax(
          std::views::transform(keys, [&](const Sample& key) { return key.numbers[place]; }));
      least[place] = low;
      steps[place] = (high - low) / UINT16_MAX;
      moving |= steps[place] != 0 ? 1U << place / pose_lanes : 0;
    }
    if (!is_finite(steps) ||
        !std::ranges::all_of(keys, [](auto& key) { return is_finite(key.numbers); })) {
      return fail("it moves something too far to work with");
    }
    keys.resize(moving != 0 ? keys.size() : 1);
    const std::vector<std::size_t> places(
        std::from_range,
        std::views::iota(0UZ, numbers_in_group) | std::views::filter([&](std::size_t place) {
          return (moving >> place / pose_lanes & 1) != 0;
        }));
    std::vector<float> numbers(std::from_range, least);
    numbers.append_range(
        std::views::transform(places, [&](std::size_t place) { return steps[place]; }));
    std::vector<std::uint16_t> counts;
    for (const Sample& key : keys) {
      for (const std::size_t place : places) {
        const float count =
            steps[place] != 0 ? (key.numbers[place] - least[place]) / steps[place] : 0;
        counts.push_back(static_cast<std::uint16_t>(std::min(std::round(count), 65535.0F)));
      }
    }
    arrays.groups.emplace_back(
        group, moving, append_slice(arrays.times, std::views::transform(keys, &Sample::time)),
        append_slice(arrays.numbers, numbers), append_slice(arrays.keys, counts));
    return {};
  }

  std::vector<Curve> curves_;
  Numbers rest_;
  std::vector<Sample> samples_;
};

/// By place. Of two tracks for one thing, the later counts.
std::map<std::size_t, Curve> list_curves(const SourceClip& clip, const Skeleton& skeleton) {
  std::map<std::size_t, Curve> curves;
  for (const SourceTrack& track : clip.tracks) {
    const auto add = [&](std::size_t place, std::size_t part) {
      curves[place] = {&track,
                       part,
                       {hash_name(skeleton.name_of(track.node)), static_cast<std::uint32_t>(place),
                        static_cast<std::uint16_t>(part), track.target}};
    };
    if (track.target != TrackTarget::Weights) {
      constexpr std::array channels = {0UZ, rotation_channel, scale_channel};
      add(Skeleton::place_of(track.node, channels[std::to_underlying(track.target)]), 0);
      continue;
    }
    const Slice weights = skeleton.data().nodes[track.node].weights;
    for (std::size_t part = 0; part < std::min<std::size_t>(track.width, weights.count); ++part) {
      add(skeleton.place_of_weight(weights.first + part), part);
    }
  }
  return curves;
}

}  // namespace

Result<Bytes> compress_clip(const SourceClip& clip, const Skeleton& skeleton) {
  std::map<std::uint32_t, std::vector<Curve>> groups;
  for (const auto& [place, curve] : list_curves(clip, skeleton)) {
    groups[static_cast<std::uint32_t>(place / numbers_in_group)].push_back(curve);
  }
  Arrays arrays;
  for (auto& [group, curves] : groups) {
    HELIO_TRY(GroupCompressor(std::move(curves), skeleton.rest()[group]).add_to(arrays, group));
  }
  return encode_clip({skeleton.layout(), static_cast<std::uint32_t>(skeleton.joint_groups()),
                      clip.duration, arrays.groups, arrays.targets, arrays.times, arrays.numbers,
                      arrays.keys});
}

}  // namespace helio::cooking
