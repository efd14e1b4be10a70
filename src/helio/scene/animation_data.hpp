// A model's cooked skeleton, and the clips that move it. Both are used in place.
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
  std::string_view names;
};

enum class TrackTarget : std::uint8_t { Position, Rotation, Scale, Weights };

/// How a value goes from one key to the next, as in glTF. A linear rotation is spherical.
enum class TrackCurve : std::uint8_t { Step, Linear, Cubic };

struct Track {
  std::uint32_t node = 0;
  std::uint32_t width = 0;  ///< The numbers in one value. A rotation is x, y, z, w.
  Slice times;              ///< In seconds. There is at least one, and they never fall.
  Slice values;             ///< For each key one value; if cubic, the slope in, it, the slope out.
  TrackTarget target = TrackTarget::Position;
  TrackCurve curve = TrackCurve::Linear;
  std::array<std::uint8_t, 2> unused{};
};

struct ClipData {
  Guid skeleton;
  float duration = 0;             ///< In seconds.
  std::span<const Track> tracks;  ///< In order of node.
  std::span<const float> times;   ///< Tracks with the same times share them.
  std::span<const float> values;
};

/// What is decoded points into `cooked`, and every index into its own arrays has been checked.
Bytes encode_skeleton(const SkeletonData& skeleton);
Result<SkeletonData> decode_skeleton(ByteSpan cooked);
Bytes encode_clip(const ClipData& clip);
Result<ClipData> decode_clip(ByteSpan cooked);

}  // namespace helio
