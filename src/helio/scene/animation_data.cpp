#include "helio/scene/animation_data.hpp"

#include <algorithm>

namespace helio {
namespace {

constexpr std::string_view skeleton_magic = "helio.skeleton 1";
constexpr std::string_view clip_magic = "helio.animation 1";

// These are written as their bytes, so they must have no padding.
static_assert(sizeof(SkeletonNode) == 60 && sizeof(SkinJoint) == 52 && sizeof(Track) == 28);

bool is_sound(const SkeletonData& skeleton) {
  for (std::size_t index = 0; index < skeleton.nodes.size(); ++index) {
    const SkeletonNode& node = skeleton.nodes[index];
    if ((node.parent != no_index && node.parent >= index) || !node.uid.fits(skeleton.names) ||
        !node.weights.fits(skeleton.weights)) {
      return false;
    }
  }
  return std::ranges::all_of(skeleton.skins,
                             [&](Slice skin) { return skin.fits(skeleton.joints); }) &&
         std::ranges::all_of(skeleton.joints, [&](const SkinJoint& joint) {
           return joint.node < skeleton.nodes.size();
         });
}

bool is_sound(const ClipData& clip, const Track& track) {
  const std::size_t values_in_key = track.curve == TrackCurve::Cubic ? 3 : 1;
  const std::uint32_t pose_width = track.target == TrackTarget::Rotation ? 4 : 3;
  return track.target <= TrackTarget::Weights && track.curve <= TrackCurve::Cubic &&
         (track.target == TrackTarget::Weights || track.width == pose_width) &&
         track.times.count > 0 && track.times.fits(clip.times) && track.values.fits(clip.values) &&
         track.width <= track.values.count &&
         track.values.count == values_in_key * track.width * track.times.count;
}

}  // namespace

Bytes encode_skeleton(const SkeletonData& skeleton) {
  ByteWriter out;
  out.write_text(skeleton_magic);
  out.write_array(skeleton.nodes);
  out.write_array(skeleton.skins);
  out.write_array(skeleton.joints);
  out.write_array(skeleton.weights);
  out.write_text(skeleton.names);
  return out.take();
}

Result<SkeletonData> decode_skeleton(ByteSpan cooked) {
  ByteReader in(cooked);
  const bool recognised = in.read_text() == skeleton_magic;
  const SkeletonData skeleton{in.read_array<SkeletonNode>(), in.read_array<Slice>(),
                              in.read_array<SkinJoint>(), in.read_array<float>(), in.read_text()};
  if (!recognised || !in.finished() || !is_sound(skeleton)) {
    return fail("this is not a cooked skeleton");
  }
  return skeleton;
}

Bytes encode_clip(const ClipData& clip) {
  ByteWriter out;
  out.write_text(clip_magic);
  out.write(clip.skeleton);
  out.write(clip.duration);
  out.write_array(clip.tracks);
  out.write_array(clip.times);
  out.write_array(clip.values);
  return out.take();
}

Result<ClipData> decode_clip(ByteSpan cooked) {
  ByteReader in(cooked);
  const bool recognised = in.read_text() == clip_magic;
  const ClipData clip{in.read<Guid>(), in.read<float>(), in.read_array<Track>(),
                      in.read_array<float>(), in.read_array<float>()};
  if (!recognised || !in.finished() || !std::ranges::all_of(clip.tracks, [&](const Track& track) {
        return is_sound(clip, track);
      })) {
    return fail("this is not a cooked animation");
  }
  return clip;
}

}  // namespace helio
