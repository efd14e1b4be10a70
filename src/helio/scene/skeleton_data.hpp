// A model's cooked skeleton. It is used in place.
#pragma once

#include "helio/core/bytes.hpp"
#include "helio/core/error.hpp"
#include "helio/core/ids.hpp"
#include "helio/core/math.hpp"
#include "helio/scene/slice.hpp"

namespace helio {

struct SkeletonNode {
  Pose rest;                        ///< Relative to its parent.
  std::uint32_t parent = no_index;  ///< An earlier node.
  Slice uid;                        ///< In `names`. The model's prefab has the same.
  Slice weights;                    ///< Those of its mesh's morph targets, at rest.
};

struct SkinJoint {
  Affine inverse_bind;  ///< From the space of a mesh's bind vertices to that of the node.
  std::uint32_t node = 0;
};

/// Every node of a model file, so that rigid parts move by the same means as joints.
struct SkeletonData {
  std::span<const SkeletonNode> nodes;
  std::span<const Slice> skins;  ///< Of `joints`. An `Influence` counts from its skin's first.
  std::span<const SkinJoint> joints;
  std::span<const float> weights;
  std::span<const Slice> weight_names;  ///< In `names`, as the next. One for each of `weights`.
  std::span<const Slice> clips;         ///< The names of the file's clips, as its parts have them.
  std::string_view names;
};

/// The parts of a model file that animation needs. Users' references rest on these.
inline constexpr std::string_view skeleton_part = "skeleton";
inline constexpr std::string_view animation_part_prefix = "animation/";

/// What is decoded points into `cooked`, and every index into its own arrays has been checked.
Bytes encode_skeleton(const SkeletonData& skeleton);
Result<SkeletonData> decode_skeleton(ByteSpan cooked);

}  // namespace helio
