#include "helio/anim/clip_data.hpp"

#include <algorithm>
#include <bit>

#include "helio/core/serialize.hpp"

namespace helio {

void describe(Description<TrackCurve>& type) {
  type.choices({"step", "linear", "cubic"});
}

void describe(Description<ClipEvent>& type) {
  type.field("time", &ClipEvent::time, {}, {.min = 0}).field("name", &ClipEvent::name);
}

void describe(Description<PropertyKey>& type) {
  type.field("time", &PropertyKey::time)
      .field("value", &PropertyKey::value)
      .field("slope_in", &PropertyKey::slope_in)
      .field("slope_out", &PropertyKey::slope_out)
      .field("encoded", &PropertyKey::encoded);
}

void describe(Description<PropertyTrack>& type) {
  type.field("node", &PropertyTrack::node)
      .field("property", &PropertyTrack::property)
      .field("curve", &PropertyTrack::curve)
      .field("keys", &PropertyTrack::keys);
}

void describe(Description<Timeline>& type) {
  type.field("events", &Timeline::events).field("tracks", &Timeline::tracks);
}

namespace {

constexpr std::string_view clip_magic = "helio.animation 2";

// These are written as their bytes, so they must have no padding.
static_assert(sizeof(KeyGroup) == 32 && sizeof(ClipTarget) == 16);

bool is_sound(const ClipData& clip, const KeyGroup& group) {
  const std::size_t moving = std::popcount(group.moving) * pose_lanes;
  return group.moving < 1U << pose_channels && group.times.count > 0 &&
         group.times.fits(clip.times) && group.numbers.fits(clip.numbers) &&
         group.keys.fits(clip.keys) && group.numbers.count == numbers_in_group + moving &&
         group.keys.count == group.times.count * moving;
}

bool is_sound(const ClipData& clip) {
  return clip.duration >= 0 &&
         std::ranges::all_of(clip.groups, [&](auto& group) { return is_sound(clip, group); }) &&
         std::ranges::all_of(clip.targets,
                             [](auto& driven) { return driven.target <= TrackTarget::Weights; }) &&
         std::ranges::none_of(clip.timeline.tracks, [](auto& track) { return track.keys.empty(); });
}

}  // namespace

Bytes encode_clip(const ClipData& clip) {
  ByteWriter out;
  out.write_text(clip_magic);
  out.write(clip.layout);
  out.write(clip.joint_groups);
  out.write(clip.duration);
  out.write_array(clip.groups);
  out.write_array(clip.targets);
  out.write_array(clip.times);
  out.write_array(clip.numbers);
  out.write_array(clip.keys);
  write_binary(clip.timeline, out);
  return out.take();
}

Result<ClipData> decode_clip(ByteSpan cooked) {
  ByteReader in(cooked);
  const bool recognised = in.read_text() == clip_magic;
  ClipData clip{
      in.read<std::uint64_t>(),  in.read<std::uint32_t>(),       in.read<float>(),
      in.read_array<KeyGroup>(), in.read_array<ClipTarget>(),    in.read_array<float>(),
      in.read_array<float>(),    in.read_array<std::uint16_t>(), read_binary<Timeline>(in)};
  if (!recognised || !in.finished() || !is_sound(clip)) {
    return fail("this is not a cooked animation");
  }
  return clip;
}

}  // namespace helio
