// Works out what a model draws, and where. An import and an inspection both rest on this.
#pragma once

#include "helio/cook/models/model_limits.hpp"
#include "helio/cook/models/model_parts.hpp"
#include "helio/jobs/job_pool.hpp"

namespace helio::cooking {

/// One of the file's primitives, in one pose.
struct PosedMesh {
  std::size_t mesh = 0;
  std::size_t primitive = 0;
  std::vector<Vertex> moved;  ///< Empty if its vertices are as the file has them.
  std::size_t unposed = 0;    ///< The `PosedMesh` of which that is so.
};

struct PlannedPart {
  std::size_t posed = 0;
  Affine transform;
  std::uint32_t node = no_index;
  std::uint32_t skin = no_index;
  Affine in_node;
};

struct PlannedModel {
  std::string part;
  std::vector<PlannedPart> parts;
};

struct PlannedNode {
  Pose pose;
  std::optional<std::size_t> model;  ///< In `ModelPlan::models`.
};

struct ModelPlan {
  SourceModel source;  ///< With its geometry prepared.
  PartNames names;
  std::vector<PosedMesh> posed;
  std::vector<PlannedModel> models;  ///< The first is the whole.
  std::vector<PlannedNode> nodes;    ///< The prefab's.

  [[nodiscard]] const SourcePrimitive& primitive_of(const PosedMesh& mesh) const {
    return source.meshes[mesh.mesh].primitives[mesh.primitive];
  }
  [[nodiscard]] std::span<const Vertex> vertices_of(const PosedMesh& mesh) const {
    return mesh.moved.empty() ? primitive_of(mesh).geometry.vertices : mesh.moved;
  }
  [[nodiscard]] bool has_skeleton() const {
    return !source.skins.empty() || !source.clips.empty() ||
           std::ranges::any_of(source.nodes, [](auto& node) { return !node.weights.empty(); });
  }
};

/// With an `animation`, the model is posed as that clip has it at `time`.
Result<ModelPlan> plan_model(SourceModel source, std::string_view animation, float time,
                             Allowance& allowance, JobPool& jobs);

/// The box around what `model` draws.
Box bounds_of(const ModelPlan& plan, const PlannedModel& model);

}  // namespace helio::cooking
