#include "helio/scene/skeleton_data.hpp"

#include <algorithm>

namespace helio {
namespace {

constexpr std::string_view skeleton_magic = "helio.skeleton 2";

// These are written as their bytes, so they must have no padding.
static_assert(sizeof(SkeletonNode) == 60 && sizeof(SkinJoint) == 52);

bool is_sound(const SkeletonData& skeleton) {
  for (std::size_t index = 0; index < skeleton.nodes.size(); ++index) {
    const SkeletonNode& node = skeleton.nodes[index];
    if ((node.parent != no_index && node.parent >= index) || !node.uid.fits(skeleton.names) ||
        !node.weights.fits(skeleton.weights)) {
      return false;
    }
  }
  const auto is_name = [&](Slice name) { return name.fits(skeleton.names); };
  return skeleton.weight_names.size() == skeleton.weights.size() &&
         std::ranges::all_of(skeleton.weight_names, is_name) &&
         std::ranges::all_of(skeleton.clips, is_name) &&
         std::ranges::all_of(skeleton.skins,
                             [&](Slice skin) { return skin.fits(skeleton.joints); }) &&
         std::ranges::all_of(skeleton.joints, [&](const SkinJoint& joint) {
           return joint.node < skeleton.nodes.size();
         });
}

}  // namespace

Bytes encode_skeleton(const SkeletonData& skeleton) {
  ByteWriter out;
  out.write_text(skeleton_magic);
  out.write_array(skeleton.nodes);
  out.write_array(skeleton.skins);
  out.write_array(skeleton.joints);
  out.write_array(skeleton.weights);
  out.write_array(skeleton.weight_names);
  out.write_array(skeleton.clips);
  out.write_text(skeleton.names);
  return out.take();
}

Result<SkeletonData> decode_skeleton(ByteSpan cooked) {
  ByteReader in(cooked);
  const bool recognised = in.read_text() == skeleton_magic;
  const SkeletonData skeleton{in.read_array<SkeletonNode>(),
                              in.read_array<Slice>(),
                              in.read_array<SkinJoint>(),
                              in.read_array<float>(),
                              in.read_array<Slice>(),
                              in.read_array<Slice>(),
                              in.read_text()};
  if (!recognised || !in.finished() || !is_sound(skeleton)) {
    return fail("this is not a cooked skeleton");
  }
  return skeleton;
}

}  // namespace helio
