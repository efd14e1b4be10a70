#include "helio/scene/skinning.hpp"

#include "helio/scene/volumes.hpp"

namespace helio {

std::span<const Influence> influences_of(const ModelData& model, const Mesh& mesh,
                                         std::uint32_t vertex) {
  const std::size_t each = mesh.influences.count / mesh.vertices.count;
  return mesh.influences.of(model.influences).subspan(vertex * each, each);
}

void append_joints(const ModelPart& part, const SkeletonData& skeleton,
                   std::span<const Affine> nodes, std::vector<Affine>& joints) {
  // The transform of a skinned part is at most a mirror, which undoes itself.
  const bool mirrored = part.transform.determinant() < 0;
  for (const auto& [inverse_bind, node] : skeleton.skins[part.skin].of(skeleton.joints)) {
    joints.emplace_back(nodes[node] * inverse_bind).rows[0] *= mirrored ? -1 : 1;
  }
}

void morph_vertex(Vertex& vertex, const MorphDelta& delta, float weight) {
  vertex.position += delta.position * weight;
  vertex.normal += delta.normal * weight;
  vertex.tangent += Vec4(delta.tangent * weight, 0);
}

void skin_vertex(Vertex& vertex, std::span<const Influence> influences,
                 std::span<const Affine> joints) {
  // Blending the differences from the first joint keeps a vertex exact where the joints agree.
  const Affine& first = joints[influences[0].joint];
  Affine blend = first;
  for (const auto [joint, weight] : influences.subspan(1)) {
    for (std::size_t row = 0; row < 3; ++row) {
      blend.rows[row] +=
          (joints[joint].rows[row] - first.rows[row]) * (static_cast<float>(weight) / 0xffff);
    }
  }
  const Mat3 cofactors(glm::cross(blend.column(1), blend.column(2)),
                       glm::cross(blend.column(2), blend.column(0)),
                       glm::cross(blend.column(0), blend.column(1)));
  const float handedness = blend.determinant() < 0 ? -1.0F : 1.0F;
  vertex.position = blend.transform_point(vertex.position);
  vertex.normal = cofactors * vertex.normal * handedness;
  vertex.tangent = {blend.transform_vector(Vec3(vertex.tangent)), vertex.tangent.w * handedness};
}

void deform_vertices(const ModelData& model, const Mesh& mesh, std::span<const float> weights,
                     std::span<const Affine> joints, std::span<Vertex> vertices) {
  for (std::size_t index = 0; const MorphTarget& target : mesh.targets.of(model.targets)) {
    for (const MorphDelta& delta : target.deltas.of(model.deltas)) {
      morph_vertex(vertices[delta.vertex], delta, weights[index]);
    }
    ++index;
  }
  const bool skinned = !joints.empty() && mesh.influences.count != 0;
  for (std::uint32_t index = 0; skinned && index < vertices.size(); ++index) {
    skin_vertex(vertices[index], influences_of(model, mesh, index), joints);
  }
}

PoseBounds::PoseBounds(const ModelData& model, const Mesh& mesh) {
  for (std::uint32_t index = 0;
       const PackedVertex& vertex : mesh.bind_vertices.of(model.vertices)) {
    const Vec3 position = unpack_position(vertex, mesh.bind_grid);
    whole_.include(position);
    for (const auto [joint, weight] : influences_of(model, mesh, index++)) {
      by_joint_.resize(std::max<std::size_t>(by_joint_.size(), joint + 1));
      if (weight != 0) {
        by_joint_[joint].include(position);
      }
    }
  }
  for (const MorphTarget& target : mesh.targets.of(model.targets)) {
    Box& box = by_target_.emplace_back(Vec3(0), Vec3(0));
    for (const MorphDelta& delta : target.deltas.of(model.deltas)) {
      box.include(delta.position);
    }
  }
}

// A skinned vertex is a weighted mean of where its joints would each put it, and so is inside any
// box that holds those.
Box PoseBounds::around(std::span<const float> weights, std::span<const Affine> joints) const {
  Box slack{Vec3(0), Vec3(0)};
  for (std::size_t index = 0; const auto& [least, most] : by_target_) {
    const float weight = weights[index++];
    slack.min += glm::min(least * weight, most * weight);
    slack.max += glm::max(least * weight, most * weight);
  }
  const auto morphed = [&](const Box& box) {
    return Box{box.min + slack.min, box.max + slack.max};
  };
  if (joints.empty() || by_joint_.empty()) {
    return morphed(whole_);
  }
  Box posed;
  for (std::size_t joint = 0; joint < by_joint_.size(); ++joint) {
    if (!by_joint_[joint].empty()) {
      posed = enclosing(posed, transformed(morphed(by_joint_[joint]), joints[joint]));
    }
  }
  return posed;
}

}  // namespace helio
