// Morphing and skinning on the CPU, by glTF's rules. It is the reference for shaders/deform.comp.
#pragma once

#include "helio/scene/model_data.hpp"
#include "helio/scene/skeleton_data.hpp"

namespace helio {

/// Of one vertex of the mesh. None if it has no skin.
std::span<const Influence> influences_of(const ModelData& model, const Mesh& mesh,
                                         std::uint32_t vertex);

/// Appends the skinning matrix of each joint of the part's skin, from its mesh's bind vertices to
/// the space of its `transform`. `nodes` are the skeleton's, in the model's space.
void append_joints(const ModelPart& part, const SkeletonData& skeleton,
                   std::span<const Affine> nodes, std::vector<Affine>& joints);

// These leave the normal and the tangent at any length.
void morph_vertex(Vertex& vertex, const MorphDelta& delta, float weight);
void skin_vertex(Vertex& vertex, std::span<const Influence> influences,
                 std::span<const Affine> joints);

/// Morphs a mesh's bind vertices by a weight for each target, and then skins them, if there are
/// `joints`.
void deform_vertices(const ModelData& model, const Mesh& mesh, std::span<const float> weights,
                     std::span<const Affine> joints, std::span<Vertex> vertices);

/// What it takes to put a box round a mesh in any pose, without its vertices.
class PoseBounds {
 public:
  PoseBounds() = default;
  PoseBounds(const ModelData& model, const Mesh& mesh);

  /// One more than the highest joint that it has.
  [[nodiscard]] std::size_t joint_count() const { return by_joint_.size(); }
  [[nodiscard]] std::size_t target_count() const { return by_target_.size(); }
  /// It holds all that `deform_vertices` gives. O(joints + targets).
  [[nodiscard]] Box around(std::span<const float> weights, std::span<const Affine> joints) const;

 private:
  Box whole_;
  std::vector<Box> by_joint_;   ///< Round the bind vertices that each moves.
  std::vector<Box> by_target_;  ///< Round its changes of position, and zero.
};

}  // namespace helio
