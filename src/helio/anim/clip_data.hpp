// A cooked clip. Its keys are used in place.
//
// The joints of one `PoseGroup` share their key times, so a sample is one search and a few
// instructions for eight joints. Every curve has become straight pieces, and a step two keys at one
// time. A key is 16 bits for each lane of each channel that moves.
#pragma once

#include "helio/anim/pose.hpp"
#include "helio/core/type.hpp"

namespace helio {

enum class TrackTarget : std::uint8_t { Position, Rotation, Scale, Weights };

/// How a value goes from one key to the next, as in glTF. A linear rotation is spherical.
enum class TrackCurve : std::uint8_t { Step, Linear, Cubic };

/// A group of the pose that is not at rest.
struct KeyGroup {
  std::uint32_t group = 0;
  std::uint32_t moving = 0;  ///< A bit for each channel that has keys.
  Slice times;               ///< In seconds. There is at least one, and they never fall.
  /// What a key of zero stands for in each lane of each channel; and then what each step of a key
  /// adds, for those that move.
  Slice numbers;
  Slice keys;  ///< By time, then channel, then lane.
};

/// Something that the clip drives, by which it is fitted to another skeleton.
struct ClipTarget {
  std::uint64_t joint = 0;   ///< `hash_name` of its uid.
  std::uint32_t place = 0;   ///< Of its first number, in a pose of the clip's own skeleton.
  std::uint16_t weight = 0;  ///< Which of the joint's, if it is one.
  TrackTarget target = TrackTarget::Position;
  std::uint8_t unused = 0;
};

struct ClipEvent {
  float time = 0;
  std::string name;
};

struct PropertyKey {
  using Numbers = std::array<float, 4>;

  float time = 0;
  Numbers value{};
  Numbers slope_in{};
  Numbers slope_out{};
  std::string encoded;  ///< By `write_binary`, in place of those, for what cannot be blended.
};

struct PropertyTrack {
  std::string node;
  std::string property;
  TrackCurve curve = TrackCurve::Linear;
  std::vector<PropertyKey> keys;  ///< At least one, in order.
};

/// What a clip file adds.
struct Timeline {
  std::vector<ClipEvent> events;  ///< In order.
  std::vector<PropertyTrack> tracks;
};

struct ClipData {
  std::uint64_t layout = 0;  ///< Of its own skeleton, as the next.
  std::uint32_t joint_groups = 0;
  float duration = 0;                   ///< In seconds.
  std::span<const KeyGroup> groups;     ///< In order.
  std::span<const ClipTarget> targets;  ///< In order of place.
  std::span<const float> times;
  std::span<const float> numbers;
  std::span<const std::uint16_t> keys;
  Timeline timeline;
};

void describe(Description<TrackCurve>& type);
void describe(Description<ClipEvent>& type);
void describe(Description<PropertyKey>& type);
void describe(Description<PropertyTrack>& type);
void describe(Description<Timeline>& type);

Bytes encode_clip(const ClipData& clip);
/// The result points into `cooked`, and every index into its own arrays has been checked.
Result<ClipData> decode_clip(ByteSpan cooked);

}  // namespace helio
