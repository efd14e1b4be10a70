#include "helio/cook/assimp/fbx_rig.hpp"

#include <algorithm>
#include <cmath>

namespace helio::foreign {
namespace {

/// What is not a number, or is too large to be meant, counts as zero.
float tame(double number) {
  return std::abs(number) < 1e30 ? static_cast<float>(number) : 0;
}

Vec3 vector_of(const FbxRecord& object, std::string_view name, float fallback = 0) {
  const FbxRecord& property = property_of(object, name);
  return property.values.empty()
             ? Vec3(fallback)
             : Vec3(tame(property.number(4)), tame(property.number(5)), tame(property.number(6)));
}

Quat from_degrees(Vec3 angles, std::int64_t order = 0) {
  constexpr std::array<std::string_view, 6> orders = {"xyz", "xzy", "yzx", "yxz", "zxy", "zyx"};
  Quat turn = Pose().rotation;
  for (const char axis : orders.at(order > 0 && order < std::ssize(orders) ? order : 0)) {
    turn =
        axis_angle(Mat3(1)[axis - 'x'], glm::radians(std::fmod(angles[axis - 'x'], 720.0F))) * turn;
  }
  return turn;
}

/// The `Transform` of a cluster, from its mesh's node to its bone as they were bound.
std::optional<Affine> bind_of(const FbxRecord& cluster) {
  std::array<float, 16> columns{};
  const FbxRecord& numbers = cluster["Transform"];
  for (std::size_t index = 0; index < columns.size(); ++index) {
    columns.at(index) = tame(numbers.number(index));
  }
  return numbers.values.size() == columns.size()
             ? std::optional(to_affine(std::bit_cast<Mat4>(columns)))
             : std::nullopt;
}

/// Assimp keeps the models' order, but leaves some kinds out, and numbers a name that repeats.
Result<std::vector<FbxNode>> match_nodes(const FbxObjects& objects, cooking::SourceModel& model) {
  std::vector<FbxNode> nodes;
  std::map<std::optional<std::size_t>, std::vector<FbxObjects::Link>> unmatched;  // Last first.
  for (cooking::SourceNode& node : model.nodes) {
    const auto [found, fresh] = unmatched.try_emplace(node.parent);
    std::vector<FbxObjects::Link>& siblings = found->second;
    if (fresh) {
      siblings =
          objects.linked_to(node.parent ? nodes[*node.parent].model->integer(0) : 0, "Model");
      std::ranges::reverse(siblings);
    }
    while (!siblings.empty() && (!siblings.back().property.empty() ||
                                 siblings.back().object->string(2).ends_with("KEffector"))) {
      siblings.pop_back();
    }
    if (siblings.empty()) {
      return fail("the connections of \"{}\" are damaged", node.name);
    }
    FbxNode& matched =
        nodes.emplace_back(siblings.back().object, FbxPlacement(*siblings.back().object));
    siblings.pop_back();
    if (node.parent) {
      matched.placement.from_parent = inverse(nodes[*node.parent].placement.geometric);
    }
    node.transform = matched.placement.transform();
    node.pose = to_pose(node.transform);
    node.name = name_of(*matched.model);
  }
  return nodes;
}

/// Those of that subclass on the model's meshes, each with one of its own deformers.
std::vector<std::pair<const FbxRecord*, const FbxRecord*>> deformers_of(const FbxObjects& objects,
                                                                        const FbxRecord& model,
                                                                        std::string_view subclass) {
  constexpr std::size_t most = 1 << 16;
  std::vector<std::pair<const FbxRecord*, const FbxRecord*>> found;
  for (const auto& geometry : objects.linked_to(model.integer(0), "Geometry")) {
    for (const auto& outer : objects.linked_to(geometry.object->integer(0), "Deformer")) {
      if (found.size() >= most) {
        return found;
      }
      if (outer.object->string(2) == subclass) {
        for (const auto& inner : objects.linked_to(outer.object->integer(0), "Deformer")) {
          found.emplace_back(outer.object, inner.object);
        }
      }
    }
  }
  return found;
}

void set_binds(const FbxObjects& objects, const FbxNode& skinned, std::span<const FbxNode> nodes,
               std::span<SkinJoint> skin) {
  std::map<const FbxRecord*, const FbxRecord*> cluster_by_bone;
  for (const auto& [deformer, cluster] : deformers_of(objects, *skinned.model, "Skin")) {
    for (const auto& bone : objects.linked_to(cluster->integer(0), "Model")) {
      cluster_by_bone.emplace(bone.object, cluster);
    }
  }
  for (SkinJoint& joint : skin) {
    const FbxNode& bone = nodes[joint.node];
    const auto cluster = cluster_by_bone.find(bone.model);
    if (const auto bind =
            cluster != cluster_by_bone.end() ? bind_of(*cluster->second) : std::nullopt) {
      joint.inverse_bind = inverse(bone.placement.geometric) * *bind * skinned.placement.geometric;
    }
  }
}

/// Assimp names a target after its channel, the channel's shape, or both. A channel with shapes
/// in between has the full one last. Gives each target's channel.
std::vector<const FbxRecord*> set_shapes(const FbxObjects& objects, const FbxRecord& model,
                                         cooking::SourceMesh& mesh) {
  std::map<std::string, std::pair<const FbxRecord*, const FbxRecord*>> by_name;
  for (const auto& pair : deformers_of(objects, model, "BlendShape")) {
    const std::string_view channel = name_of(*pair.second);
    by_name[std::string(channel)] = pair;
    if (const auto shapes = objects.linked_to(pair.second->integer(0), "Geometry");
        !shapes.empty()) {
      by_name.emplace(name_of(*shapes.back().object), pair);
      by_name.emplace(text("{}.{}", channel, name_of(*shapes.back().object)), pair);
    }
  }
  std::vector<const FbxRecord*> channels(mesh.weights.size());
  for (std::size_t target = 0; target < channels.size(); ++target) {
    if (const auto found = by_name.find(mesh.target_names[target]); found != by_name.end()) {
      const auto [deformer, channel] = found->second;
      const std::string prefix = text("{}.", name_of(*deformer));
      const std::string_view name = name_of(*channel);
      mesh.target_names[target] = name.substr(name.starts_with(prefix) ? prefix.size() : 0);
      mesh.weights[target] = tame((*channel)["DeformPercent"].number(0) / 100);
      channels[target] = channel;
    }
  }
  return channels;
}

}  // namespace

FbxObjects::FbxObjects(const FbxRecord& file) {
  std::map<std::int64_t, const FbxRecord*> by_id;
  for (const FbxRecord& object : file["Objects"].children) {
    by_id[object.integer(0)] = &object;
  }
  for (const FbxRecord& link : file["Connections"].children) {
    if (const auto source = by_id.find(link.integer(1));
        source != by_id.end() && link.string(0) != "PP") {
      links_.insert({{link.integer(2), source->second->name}, {source->second, link.string(3)}});
    }
  }
}

std::vector<FbxObjects::Link> FbxObjects::linked_to(std::int64_t id, std::string_view kind) const {
  std::vector<Link> found;
  for (auto [link, end] = links_.equal_range({id, kind}); link != end; ++link) {
    found.push_back(link->second);
  }
  return found;
}

FbxPlacement::FbxPlacement(const FbxRecord& model)
    : moving{vector_of(model, "Lcl Translation"), vector_of(model, "Lcl Rotation"),
             vector_of(model, "Lcl Scaling", 1)},
      rotation_order(property_of(model, "RotationOrder").integer(4)),
      geometric(to_affine(Pose{vector_of(model, "GeometricTranslation"),
                               from_degrees(vector_of(model, "GeometricRotation")),
                               vector_of(model, "GeometricScaling", 1)})) {
  const Vec3 rotation_pivot = vector_of(model, "RotationPivot");
  const Vec3 scale_pivot = vector_of(model, "ScalingPivot");
  const Quat undone = glm::conjugate(from_degrees(vector_of(model, "PostRotation")));
  before_rotation = to_affine(Pose{vector_of(model, "RotationOffset") + rotation_pivot,
                                   from_degrees(vector_of(model, "PreRotation"))});
  before_scale = to_affine(
      Pose{undone * (vector_of(model, "ScalingOffset") + scale_pivot - rotation_pivot), undone});
  after_scale = to_affine(Pose{-scale_pivot}) * geometric;
}

Affine FbxPlacement::transform() const {
  return from_parent * to_affine(Pose{moving[0]}) * before_rotation *
         to_affine(Pose{.rotation = from_degrees(moving[1], rotation_order)}) * before_scale *
         to_affine(Pose{.scale = moving[2]}) * after_scale;
}

std::string_view name_of(const FbxRecord& object) {
  const std::string_view name = object.string(1);
  return name.contains("::") ? name.substr(name.find("::") + 2) : name;
}

const FbxRecord& property_of(const FbxRecord& object, std::string_view name) {
  static const FbxRecord none;
  const std::vector<FbxRecord>& properties = object["Properties70"].children;
  const auto found =
      std::ranges::find(properties, name, [](const FbxRecord& one) { return one.string(0); });
  return found != properties.end() ? *found : none;
}

Result<std::vector<FbxNode>> read_rig(const FbxObjects& objects, cooking::Allowance& allowance,
                                      cooking::SourceModel& model) {
  std::vector<FbxNode> nodes = HELIO_TRY(match_nodes(objects, model));
  std::map<std::size_t, std::size_t> first_users;  // By mesh.
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    cooking::SourceNode& node = model.nodes[index];
    if (!node.mesh) {
      continue;
    }
    cooking::SourceMesh& mesh = model.meshes[*node.mesh];
    HELIO_TRY(allowance.spend(cooking::Counted::Keys, mesh.weights.size()));
    const auto [first, fresh] = first_users.emplace(*node.mesh, index);
    if (fresh) {
      mesh.name = node.name;
      if (node.skin) {
        set_binds(objects, nodes[index], nodes, model.skins[*node.skin]);
      }
    }
    nodes[index].channels =
        fresh ? set_shapes(objects, *nodes[index].model, mesh) : nodes[first->second].channels;
    node.weights = mesh.weights;
  }
  return nodes;
}

}  // namespace helio::foreign
