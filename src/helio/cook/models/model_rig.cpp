#include "helio/cook/models/model_rig.hpp"

#include <algorithm>
#include <cmath>

#include "helio/cook/animations/compress_clip.hpp"
#include "helio/cook/scenes/node_access.hpp"
#include "helio/cook/scenes/scene_needs.hpp"
#include "helio/physics/components.hpp"
#include "helio/scene/node.hpp"
#include "helio/scene/scene_data.hpp"

namespace helio::cooking {
namespace {

bool has_triangles(const ModelPlan& plan, const PlannedModel& model) {
  return std::ranges::any_of(model.parts, [&](const PlannedPart& part) {
    return plan.primitive_of(plan.posed[part.posed]).geometry.topology == Topology::Triangles;
  });
}

Collider collider_for(const ModelPlan& plan, const PlannedModel& model, ModelCollider kind) {
  if (kind != ModelCollider::Box) {
    return {.shape = kind == ModelCollider::Convex ? ColliderShape::Convex : ColliderShape::Mesh};
  }
  constexpr float thinnest = 0.001F;
  constexpr float longest = 100'000;
  const Box box = bounds_of(plan, model);
  return {.size = glm::clamp(box.size(), thinnest, longest),
          .offset = glm::clamp(box.center(), -longest, longest)};
}

/// A range of zero is none, and becomes the distance at which the light is too dim to see.
Light scaled_light(Light light, float scale) {
  constexpr float dimmest = 0.01F;
  light.intensity = std::min(light.intensity * scale, 1e30F);
  light.range =
      std::max(light.range > 0 ? light.range : std::sqrt(light.intensity / dimmest), 0.001F);
  return light;
}

Bytes cook_skeleton(const ModelPlan& plan) {
  std::vector<SkeletonNode> nodes;
  nodes.reserve(plan.source.nodes.size());
  std::vector<float> weights;
  std::vector<Slice> weight_names;
  std::string names;
  for (const SourceNode& node : plan.source.nodes) {
    for (std::size_t target = 0; target < node.weights.size(); ++target) {
      const std::string& name = plan.source.meshes[*node.mesh].target_names[target];
      weight_names.push_back(append_slice(names, name.empty() ? std::to_string(target) : name));
    }
    nodes.push_back({node.pose, static_cast<std::uint32_t>(node.parent.value_or(no_index)),
                     append_slice(names, plan.names.nodes[nodes.size()]),
                     append_slice(weights, node.weights)});
  }
  std::vector<Slice> skins;
  skins.reserve(plan.source.skins.size());
  std::vector<SkinJoint> joints;
  for (const std::vector<SkinJoint>& skin : plan.source.skins) {
    skins.push_back(append_slice(joints, skin));
  }
  std::vector<Slice> clips;
  clips.reserve(plan.names.clips.size());
  for (const std::string& name : plan.names.clips) {
    clips.push_back(append_slice(names, name));
  }
  return encode_skeleton({nodes, skins, joints, weights, weight_names, clips, names});
}

}  // namespace

void describe(Description<ModelCollider>& type) {
  type.choices({"none", "box", "convex", "mesh"});
}

Status emit_prefab(Import& import, const ModelPlan& plan, ModelCollider collider,
                   float light_scale) {
  std::vector<SceneNode> nodes(plan.nodes.size());
  std::set<Guid> models;
  std::map<std::size_t, Collider> colliders;
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    const SourceNode& source = plan.source.nodes[index];
    SceneNode& node = nodes[index];
    node.uid = plan.names.nodes[index];
    node.name = source.name.empty() ? node.uid : source.name;
    node.source = import.guid();
    node.parent = source.parent ? cooked_reference(*source.parent) : Entity();
    add_component(node, Transform{plan.nodes[index].pose});
    if (source.camera) {
      add_component(node, *source.camera);
    }
    if (source.light) {
      add_component(node, scaled_light(*source.light, light_scale));
    }
    if (const std::optional<std::size_t> drawn = plan.nodes[index].model) {
      const PlannedModel& model = plan.models[*drawn];
      const Guid asset = Import::guid_of(import.guid(), model.part);
      add_component(node, Model{.asset = asset});
      if (models.insert(asset).second && collider != ModelCollider::None &&
          has_triangles(plan, model)) {
        colliders[*drawn] = collider_for(plan, model, collider);
      }
      if (const auto found = colliders.find(*drawn); found != colliders.end()) {
        add_component(node, found->second);
      }
    }
  }
  const SceneUses uses = UseFinder(import).take_uses(nodes);
  return import.emit(scene_part, asset_type::scene, encode_scene(nodes), uses.all, uses.needs);
}

Status emit_animations(Import& import, const ModelPlan& plan) {
  if (!plan.has_skeleton()) {
    return {};
  }
  const Bytes cooked = cook_skeleton(plan);
  const Skeleton skeleton(HELIO_TRY(decode_skeleton(cooked)));
  std::vector<Result<Bytes>> clips(plan.source.clips.size());
  import.jobs().parallel_for(clips.size(), 1, [&](std::size_t clip, std::size_t /*end*/) {
    clips[clip] = compress_clip(plan.source.clips[clip], skeleton);
  });
  for (std::size_t clip = 0; clip < clips.size(); ++clip) {
    const std::string part = text("{}{}", animation_part_prefix, plan.names.clips[clip]);
    if (!clips[clip]) {
      return Failure(clips[clip].error().within(part));
    }
    HELIO_TRY(import.emit(part, asset_type::animation, *clips[clip]));
  }
  return import.emit(skeleton_part, asset_type::skeleton, cooked);
}

}  // namespace helio::cooking
