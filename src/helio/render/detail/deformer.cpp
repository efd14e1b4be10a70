#include "helio/render/detail/deformer.hpp"

#include <bit>
#include <cmath>

#include <glm/gtc/packing.hpp>

namespace helio::detail {
namespace {

constexpr std::uint32_t vertices_in_workgroup = 64;

/// As shaders/scene.glsl reads it, and rounded up.
std::uint32_t pack_half_size(Vec3 half_size) {
  const glm::uvec3 bytes(
      glm::clamp(glm::ceil(glm::log2(half_size) * 6.0F + 128.01F), 0.0F, 255.0F));
  return bytes.x << 8 | bytes.y << 16 | bytes.z << 24;
}

Vec3 unpack_direction(std::uint32_t bits) {
  const Vec2 point = glm::unpackSnorm2x16(bits);
  const float height = 1 - std::abs(point.x) - std::abs(point.y);
  const Vec2 folded =
      (1.0F - glm::abs(Vec2(point.y, point.x))) * Vec2(point.x < 0 ? -1 : 1, point.y < 0 ? -1 : 1);
  return glm::normalize(Vec3(height < 0 ? folded : point, height));
}

}  // namespace

void Deformer::clear() {
  jobs_.clear();
  joints_.clear();
  weights_.clear();
  vertex_count_ = 0;
  workgroups_ = 0;
}

// While a reload is on its way, the model may be of another version than the skeleton. What does
// not fit then stays at rest.
std::span<const Part> Deformer::pose(const Drawable& model, const DrawnPose& pose) {
  if (!model.made) {
    return model.parts;
  }
  const auto& drawn = static_cast<const DrawnModel&>(*model.made);
  const SkeletonData& skeleton = *pose.skeleton;
  parts_.clear();
  std::uint32_t last_skin = no_index;
  Slice joints;
  for (std::size_t index = 0; index < model.parts.size(); ++index) {
    const ModelPart& source = drawn.parts[index];
    if (std::ranges::contains(pose.hidden, source.node)) {
      continue;
    }
    PartForm& form = parts_.emplace_back(model.parts[index]).form;
    const bool skinned = source.skin != no_index;
    if (source.node >= skeleton.nodes.size() || (skinned && source.skin >= skeleton.skins.size())) {
      continue;
    }

    if (!skinned) {
      form.transform = pose.nodes[source.node] * source.in_node;
    } else if (std::exchange(last_skin, source.skin) != source.skin) {
      joints = {gpu::count_of(joints_), skeleton.skins[source.skin].count};
      append_joints(source, skeleton, pose.nodes, joints_);
    }
    add_job(drawn.meshes[source.mesh], skinned ? joints : Slice(),
            skeleton.nodes[source.node].weights.of(pose.weights), form);
  }
  return parts_;
}

void Deformer::add_job(const DrawnModel::Mesh& mesh, Slice joints, std::span<const float> weights,
                       PartForm& form) {
  const PoseBounds& bounds = mesh.pose_bounds;
  const bool skinned = joints.count != 0 && mesh.job.influence_count != 0;
  if ((!skinned && bounds.target_count() == 0) || weights.size() < bounds.target_count() ||
      (skinned && joints.count < bounds.joint_count())) {
    return;
  }
  if (mesh.job.vertex_count > max_deformed_vertices - vertex_count_) {
    assets_.report_once(
        {.message = text("animated models have over {} vertices; the rest are drawn "
                         "at rest, so switch off those that are far away",
                         max_deformed_vertices)});
    return;
  }
  const Box box = bounds.around(weights, joints.of(std::span<const Affine>(joints_)));
  if (!std::isfinite(glm::length(box.size()))) {
    return;
  }
  DeformJob& job = jobs_.emplace_back(mesh.job);
  job.first_workgroup = workgroups_;
  job.first_vertex = vertex_count_;
  job.first_joint = skinned ? joints.first : no_index;
  job.first_weight = append_slice(weights_, weights).first;
  workgroups_ += gpu::divide_up(job.vertex_count, vertices_in_workgroup);
  vertex_count_ += job.vertex_count;
  form.grid = {box.center(), std::bit_cast<float>(job.first_vertex - mesh.place.data.first_vertex)};
  form.flags |= instance_flag::deformed | (mesh.faceted ? instance_flag::faceted : 0) |
                pack_half_size(box.size() / 2.0F);
}

Result<std::optional<gpu::Resource>> Deformer::add_to(gpu::FrameGraph& graph, gpu::FrameRing& frame,
                                                      const Toolkit& kit) const {
  if (jobs_.empty()) {
    return std::nullopt;
  }
  // Rounding up keeps the graph's memory as it is while a few figures come and go.
  const gpu::Resource vertices = graph.add_buffer(
      "deformed vertices",
      sizeof(DeformedVertex) * std::min(std::bit_ceil(vertex_count_), max_deformed_vertices));
  const gpu::Slice jobs = HELIO_TRY(frame.stage_all(jobs_));
  const gpu::Slice joints = HELIO_TRY(frame.stage_all(joints_));
  const gpu::Slice weights = HELIO_TRY(frame.stage_all(weights_));
  add_dispatch(graph, "morph and skin", kit.deform, {jobs, joints, weights, gpu::written(vertices)},
               gpu::workgroups_for(workgroups_), gpu::count_of(jobs_));
  return vertices;
}

Vertex unpack(const DeformedVertex& vertex) {
  return {vertex.position, unpack_direction(vertex.normal),
          Vec4(unpack_direction(vertex.tangent), (vertex.tangent & 1) != 0 ? -1 : 1)};
}

}  // namespace helio::detail
