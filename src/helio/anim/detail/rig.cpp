#include "helio/anim/detail/rig.hpp"

#include <ranges>

namespace helio::detail {
namespace {

/// 1 for each number of the pose that the rules let a layer move, and 0 for the rest.
Result<std::vector<PoseGroup>> make_mask(const Skeleton& skeleton,
                                         std::span<const MaskRule> rules) {
  if (rules.empty()) {
    return {};
  }
  const std::span<const SkeletonNode> nodes = skeleton.data().nodes;
  std::vector<std::optional<bool>> moved(nodes.size());
  for (const MaskRule& rule : rules) {
    moved[HELIO_TRY(skeleton.find(rule.joint))] = rule.moved;
  }
  const bool only_takes_out = std::ranges::none_of(rules, &MaskRule::moved);
  std::vector<PoseGroup> mask(skeleton.rest().size());
  for (std::size_t joint = 0; joint < nodes.size(); ++joint) {
    const SkeletonNode& node = nodes[joint];
    if (!moved[joint]) {
      moved[joint] = node.parent != no_index ? moved[node.parent] : only_takes_out;
    }
    const float share = *moved[joint] ? 1 : 0;
    for (std::size_t channel = 0; channel < pose_channels; ++channel) {
      number_at(PoseSpan(mask), Skeleton::place_of(joint, channel)) = share;
    }
    for (std::size_t weight = 0; weight < node.weights.count; ++weight) {
      number_at(PoseSpan(mask), skeleton.place_of_weight(node.weights.first + weight)) = share;
    }
  }
  return mask;
}

}  // namespace

Result<std::shared_ptr<const Rig>> Rig::load(Scene& scene, const RigName& name) {
  AssetStore& assets = scene.assets();
  if (assets.left_out(name.model)) {
    return nullptr;
  }
  auto rig = std::make_shared<Rig>();
  const Status loaded = [&]() -> Status {
    if (const Guid skeleton = part_guid(name.model, skeleton_part);
        assets.catalog().find(skeleton) != nullptr) {
      rig->skeleton = Skeleton(
          HELIO_TRY(rig->hold(assets, skeleton, asset_type::skeleton).and_then(decode_skeleton)));
    }
    HELIO_TRY(rig->load_machine(assets, name));
    return rig->fit_machine(scene);
  }();
  if (!loaded && !rig->incomplete_) {
    return Failure(loaded.error());
  }
  return loaded ? rig : nullptr;
}

Result<ByteSpan> Rig::hold(AssetStore& assets, Guid asset, std::string_view type) {
  incomplete_ |= assets.left_out(asset);
  bytes_.push_back(HELIO_TRY(assets.share(asset, type)));
  holds_.push_back(assets.acquire({asset, Form::Cooked}, "animators"));
  return bytes_.back()->data();
}

Status Rig::load_machine(AssetStore& assets, const RigName& name) {
  if (name.machine) {
    machine = HELIO_TRY(hold(assets, name.machine, asset_type::animator).and_then(decode_machine));
    return {};
  }
  std::vector<MachineState>& states = machine.layers.emplace_back().states;
  if (name.clip) {
    states.push_back({.name = "clip", .clips = {{name.clip}}, .wrap = name.wrap});
    return {};
  }
  const SkeletonData& data = skeleton.data();
  if (data.nodes.empty()) {
    return fail(
        "it has nothing to play: give it a `machine` or a `clip`, or give its node a Model that is "
        "a whole file with a skin, a morph target or a clip");
  }
  for (const Slice clip : data.clips) {
    const std::string part = text("{}{}", animation_part_prefix, clip.of(data.names));
    states.push_back({.name = std::string(clip.of(data.names)),
                      .clips = {{part_guid(name.model, part)}},
                      .wrap = name.wrap});
  }
  if (states.empty()) {
    states.push_back({.name = "rest"});
  }
  return {};
}

Result<const RigClip*> Rig::load_clip(Scene& scene, Guid clip) {
  if (const auto found = clips_.find(clip); found != clips_.end()) {
    return &found->second;
  }
  AssetStore& assets = scene.assets();
  ClipData data = HELIO_TRY(hold(assets, clip, asset_type::animation).and_then(decode_clip));
  RigClip& loaded = clips_.try_emplace(clip, std::move(data), skeleton).first->second;
  if (loaded.fitted.is_misfit()) {
    return fail(
        "{} moves no joint of the node's Model, which must be a whole file with the same "
        "names for its joints",
        assets.path_of(clip));
  }
  for (const PropertyTrack& track : loaded.data.timeline.tracks) {
    loaded.fields.push_back(
        HELIO_TRY(DrivenField::find(scene.simulation().registry(), track.property)));
    drives_fields = true;
  }
  return &loaded;
}

Status Rig::fit_machine(Scene& scene) {
  if (!machine.root.empty()) {
    root = HELIO_TRY(skeleton.find(machine.root));
  }
  for (const MachineLayer& layer : machine.layers) {
    for (std::int32_t index = 0; const MachineState& state : layer.states) {
      RigState& fitted = states_[state.name] = {state, masks.size(), index++};
      for (const BlendedClip& blended : state.clips) {
        fitted.fitted.push_back(HELIO_TRY(load_clip(scene, blended.clip)));
      }
    }
    masks.push_back(HELIO_TRY(make_mask(skeleton, layer.mask)));
  }
  return {};
}

const RigState* Rig::find_state(std::string_view name) const {
  const auto found = states_.find(name);
  return found != states_.end() ? &found->second : nullptr;
}

Result<const RigState*> Rig::state_named(std::string_view name) const {
  if (const RigState* const state = find_state(name)) {
    return state;
  }
  for (const RigState& state : std::views::values(states_)) {
    if (state.layer == 0 && name == std::to_string(state.index)) {
      return &state;
    }
  }
  const std::vector<std::string_view> names(std::from_range, std::views::keys(states_));
  return fail("there is no state or clip \"{}\"{}", name, suggest(name, names));
}

Result<std::size_t> Rig::parameter_named(std::string_view name) const {
  const auto names = std::views::transform(machine.parameters, &MachineParameter::name);
  if (const auto found = std::ranges::find(names, name); found != names.end()) {
    return found - names.begin();
  }
  return fail("there is no parameter \"{}\"{}", name,
              suggest(name, std::vector<std::string_view>(std::from_range, names)));
}

}  // namespace helio::detail
