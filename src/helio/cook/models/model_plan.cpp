#include "helio/cook/models/model_plan.hpp"

#include <algorithm>

#include "helio/cook/models/optimize.hpp"
#include "helio/cook/models/posing.hpp"

namespace helio::cooking {
namespace {

/// Whether they differ by no more than rounding would explain.
bool nearly_equal(const Affine& one, const Affine& other) {
  constexpr float tolerance = 1e-4F;
  float size = 0;
  for (int column = 0; column < 4; ++column) {
    size = std::max(size, glm::length(one.column(column)));
    if (glm::distance(one.column(column), other.column(column)) > tolerance * size) {
      return false;
    }
  }
  return true;
}

/// `inverse`, at any scale that a float can hold. None if the transform flattens space.
std::optional<Affine> exact_inverse(const Affine& transform) {
  const glm::dmat4 wide(to_mat4(transform));
  if (glm::determinant(wide) == 0) {
    return std::nullopt;
  }
  const Affine undone = to_affine(Mat4(glm::inverse(wide)));
  return is_finite(undone) ? std::optional(undone) : std::nullopt;
}

Result<std::size_t> find_clip(std::span<const std::string> names, std::string name) {
  std::ranges::replace(name, '/', '_');
  if (const auto found = std::ranges::find(names, name); found != names.end()) {
    return found - names.begin();
  }
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (name == std::to_string(index)) {
      return index;
    }
  }
  const std::vector<std::string_view> known(names.begin(), names.end());
  return fail("there is no animation \"{}\"; the file has {}", name,
              known.empty() ? "none" : join(known, ", "));
}

class Planner {
 public:
  Planner(ModelPlan& plan, Allowance& allowance)
      : plan_(plan), source_(plan.source), allowance_(allowance) {}

  /// The models of the meshes follow the whole, in their order.
  Status add_meshes() {
    plan_.models.emplace_back();
    for (std::size_t mesh = 0; mesh < source_.meshes.size(); ++mesh) {
      PlannedModel model{text("{}{}", mesh_part_prefix, plan_.names.meshes[mesh])};
      for (std::size_t index = 0; index < source_.meshes[mesh].primitives.size(); ++index) {
        const std::size_t unposed = plan_.posed.size();
        plan_.posed.push_back({mesh, index, {}, unposed});
        model.parts.push_back({HELIO_TRY(pose(unposed, source_.meshes[mesh].weights, {}))});
      }
      plan_.models.push_back(std::move(model));
    }
    for (std::size_t mesh = 0; mesh < source_.meshes.size(); ++mesh) {
      if (const std::string& alias = plan_.names.mesh_aliases[mesh]; !alias.empty()) {
        plan_.models.push_back({text("{}{}", mesh_part_prefix, alias), model_of(mesh).parts});
      }
    }
    return {};
  }

  Status add_nodes(std::span<const SourceNode> nodes) {
    placed_ = HELIO_TRY(place_nodes(nodes));
    std::vector<Affine> in_prefab;  // A prefab's nodes have no shear.
    for (std::uint32_t index = 0; index < source_.shown_nodes; ++index) {
      const SourceNode& node = nodes[index];
      in_prefab.push_back((node.parent ? in_prefab[*node.parent] : Affine()) *
                          to_affine(node.pose));
      plan_.nodes.push_back({node.pose});
      if (node.mesh && !model_of(*node.mesh).parts.empty()) {
        const Status added = add_mesh_node(node, index, in_prefab.back());
        if (!added) {
          return Failure(added.error().within(text("nodes[{}]", node.index_in_file)));
        }
      }
    }
    return {};
  }

 private:
  [[nodiscard]] const PlannedModel& model_of(std::size_t mesh) const {
    return plan_.models[1 + mesh];
  }

  /// The index of the `PosedMesh`.
  Result<std::size_t> pose(std::size_t unposed, std::span<const float> weights,
                           std::span<const Affine> joints) {
    const Geometry& geometry = plan_.primitive_of(plan_.posed[unposed]).geometry;
    const bool morphs = !geometry.targets.empty() &&
                        std::ranges::any_of(weights, [](float weight) { return weight != 0; });
    if (!morphs && joints.empty()) {
      return unposed;
    }
    HELIO_TRY(allowance_.spend(Counted::Vertices, geometry.vertices.size()));
    HELIO_TRY(allowance_.spend(Counted::Influences, geometry.influences.size()));
    for (const std::vector<MorphDelta>& target : geometry.targets) {
      HELIO_TRY(allowance_.spend(Counted::MorphDeltas, 1 + target.size()));
    }
    PosedMesh posed = plan_.posed[unposed];
    posed.moved = deform(geometry, weights, joints);
    if (!std::ranges::all_of(posed.moved, is_within_reach, &Vertex::position)) {
      return fail("its skin or morph targets move a vertex too far to work with");
    }
    plan_.posed.push_back(std::move(posed));
    return plan_.posed.size() - 1;
  }

  /// The skinning matrices, and what is left for the part to do. That is any mirroring, since only
  /// a part's transform turns its triangles the right way out.
  [[nodiscard]] std::pair<std::vector<Affine>, Affine> skinning_of(std::size_t skin) const {
    std::vector<Affine> joints;
    for (const SkinJoint& joint : source_.skins[skin]) {
      joints.push_back(placed_[joint.node] * joint.inverse_bind);
    }
    const auto mirrors = [](const Affine& joint) { return joint.determinant() < 0; };
    if (2 * std::ranges::count_if(joints, mirrors) <= std::ssize(joints)) {
      return {std::move(joints), Affine()};
    }
    const Affine mirror = to_affine(Pose{.scale = {-1, 1, 1}});
    for (Affine& joint : joints) {
      joint = mirror * joint;
    }
    return {std::move(joints), mirror};
  }

  /// In the space of the whole model.
  Result<std::vector<PlannedPart>> parts_of(const SourceNode& node, std::uint32_t index) {
    const std::span<const PlannedPart> plain = model_of(*node.mesh).parts;
    HELIO_TRY(allowance_.spend(Counted::Placements, plain.size(),
                               std::max<std::size_t>(node.instances.size(), 1)));
    HELIO_TRY(
        allowance_.spend(Counted::Influences, node.skin ? source_.skins[*node.skin].size() : 0));
    const auto [joints, mirror] =
        node.skin ? skinning_of(*node.skin) : std::pair<std::vector<Affine>, Affine>();
    std::vector<PlannedPart> parts;
    for (const PlannedPart& original : plain) {
      const std::size_t unposed = plan_.posed[original.posed].unposed;
      PlannedPart part{original.posed, placed_[index], index};
      if (node.skin && !plan_.primitive_of(plan_.posed[unposed]).geometry.influences.empty()) {
        part = {HELIO_TRY(pose(unposed, node.weights, joints)), mirror, index,
                static_cast<std::uint32_t>(*node.skin)};
      } else if (node.weights != source_.meshes[*node.mesh].weights) {
        part.posed = HELIO_TRY(pose(unposed, node.weights, {}));
      }
      for (const Affine& instance : node.instances) {
        parts.emplace_back(part).transform = part.transform * instance;
        parts.back().in_node = instance;
      }
      if (node.instances.empty()) {
        parts.push_back(part);
      }
    }
    return parts;
  }

  Status afford_copy(const SourceMesh& mesh) {
    std::size_t bytes = 0;
    for (const auto& [geometry, material] : mesh.primitives) {
      bytes += geometry.vertices.size() * sizeof(PackedVertex) +
               std::span(geometry.indices).size_bytes() +
               std::span(geometry.influences).size_bytes();
      for (const std::vector<MorphDelta>& target : geometry.targets) {
        bytes += std::span(target).size_bytes();
      }
    }
    return allowance_.spend(Counted::Unpacked, bytes);
  }

  Status add_mesh_node(const SourceNode& node, std::uint32_t index, const Affine& in_prefab) {
    std::vector<PlannedPart> parts = HELIO_TRY(parts_of(node, index));
    plan_.models[0].parts.append_range(parts);
    const bool posed =
        node.skin || !node.instances.empty() || node.weights != source_.meshes[*node.mesh].weights;
    const bool sheared = !nearly_equal(placed_[index], in_prefab);
    // A model of its own has a copy of the mesh. Shear alone is not worth refusing the file for.
    const Status room = posed || sheared ? afford_copy(source_.meshes[*node.mesh]) : Status();
    if (!posed && (!sheared || !room)) {
      plan_.nodes.back().model = 1 + *node.mesh;
      return {};
    }
    HELIO_TRY(Status(room));
    const Affine to_node = exact_inverse(in_prefab).value_or(Affine());
    for (PlannedPart& part : parts) {
      const bool finite = is_finite(part.transform);
      part.transform = to_node * part.transform;
      if (!finite || !is_finite(part.transform)) {
        return fail("it puts its mesh too far away to work with");
      }
    }
    plan_.nodes.back().model = plan_.models.size();
    plan_.models.push_back(
        {text("{}{}", node_part_prefix, plan_.names.nodes[index]), std::move(parts)});
    return {};
  }

  ModelPlan& plan_;
  const SourceModel& source_;
  Allowance& allowance_;
  std::vector<Affine> placed_;
};

}  // namespace

Result<ModelPlan> plan_model(SourceModel source, std::string_view animation, float time,
                             Allowance& allowance, JobPool& jobs) {
  ModelPlan plan{std::move(source)};
  plan.names = name_parts(plan.source);
  std::vector<SourceNode> nodes = plan.source.nodes;
  if (!animation.empty()) {
    freeze(nodes, plan.source.clips[HELIO_TRY(find_clip(plan.names.clips, std::string(animation)))],
           time);
  }
  std::vector<SourcePrimitive*> primitives;
  for (SourceMesh& mesh : plan.source.meshes) {
    for (SourcePrimitive& primitive : mesh.primitives) {
      primitives.push_back(&primitive);
    }
  }

  jobs.parallel_for(primitives.size(), 1, [&](std::size_t index, std::size_t /*end*/) {
    prepare_geometry(primitives[index]->geometry, plan.source.material_of(*primitives[index]));
  });
  Planner planner(plan, allowance);
  HELIO_TRY(planner.add_meshes());
  HELIO_TRY(planner.add_nodes(nodes));
  return plan;
}

Box bounds_of(const ModelPlan& plan, const PlannedModel& model) {
  // Past this many placed vertices, as in a forest of instances, a mesh's own box stands in for it.
  constexpr std::size_t most_vertices = 50'000'000;
  std::size_t vertices = 0;
  std::vector<Box> boxes(plan.posed.size());
  Box bounds;
  for (const PlannedPart& part : model.parts) {
    const std::span<const Vertex> mesh = plan.vertices_of(plan.posed[part.posed]);
    vertices += mesh.size();
    if (vertices <= most_vertices) {
      for (const Vertex& vertex : mesh) {
        bounds.include(part.transform.transform_point(vertex.position));
      }
      continue;
    }
    Box& box = boxes[part.posed];
    box = box.empty() ? bounds_of(mesh) : box;
    for (int corner = 0; corner < 8; ++corner) {
      bounds.include(part.transform.transform_point(
          glm::mix(box.min, box.max, glm::bvec3(corner & 1, corner & 2, corner & 4))));
    }
  }
  return bounds;
}

}  // namespace helio::cooking
