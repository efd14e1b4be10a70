#include "helio/anim/animation.hpp"

#include <ranges>

#include "helio/anim/detail/figures.hpp"
#include "helio/anim/detail/playback.hpp"
#include "helio/core/convert.hpp"

namespace helio {

using detail::Rig;

Animation::Animation() = default;
Animation::~Animation() = default;

void Animation::declare(Registry& registry) {
  registry.component<Animator>();
  registry.component<Attachment>();
  registry.component<Ik>();
  registry.event<AnimationEvent>("animation_event");
  registry.event<AnimationEnd>("animation_end");
  registry.method("Animator", "play",
                  "Fades to a state, or to one of the model's clips, unless it is playing that. "
                  "One that has ended starts again.",
                  {"state", "options"},
                  [this](Entity self, const std::string& state, const FadeOptions& options) {
                    return play(self, state, options);
                  });
  registry.method("Animator", "set", "Sets a parameter. A trigger needs no value.",
                  {"parameter", "value"},
                  [this](Entity self, const std::string& name, const std::optional<Value>& value) {
                    return set(self, name, value.value_or(Value()));
                  });
  registry.method("Animator", "get", "A parameter's number or boolean.", {"parameter"},
                  [this](Entity self, const std::string& name) { return get(self, name); });
  registry.method("Animator", "weight", "How much of its layer a state has, from 0 to 1.",
                  {"state"},
                  [this](Entity self, const std::string& name) { return weight(self, name); });
  registry.method(
      "Animator", "progress",
      "How far through its clips a state is, from 0 to 1; nil unless it is playing or fading out.",
      {"state"}, [this](Entity self, const std::string& name) { return progress(self, name); });
  registry.method("Animator", "set_morph",
                  "Holds a morph target at a weight; with none, the clips have it again.",
                  {"target", "weight"},
                  [this](Entity self, const std::string& name, std::optional<float> weight) {
                    return set_morph(self, name, weight);
                  });
  registry.method("Animator", "joint", "Where a joint is now.", {"name"},
                  [this](Entity self, const std::string& name) { return joint(self, name); });
  registry.property("Animator", "state", "The one that the first layer is in, or is fading to.",
                    [this](Entity self) { return state(self); });
}

Status Animation::start(Simulation& simulation) {
  Scene& scene = simulation.module<Scene>();
  scene_ = &scene;
  figures_ = std::make_unique<detail::Figures>(scene);
  scene.pose_source() = [this] { return figures_->drawn_poses(); };
  scene.on_reloaded([this](const Reloaded& /*reloaded*/) { figures_->reload(); });
  simulation.schedule().add({.name = "anim.advance",
                             .phase = Phase::PostUpdate,
                             .after = {scene_system::steered},
                             .before = {scene_system::driven},
                             .run = [this] { figures_->advance(); }});
  simulation.schedule().add({.name = "anim.pose",
                             .phase = Phase::PostUpdate,
                             .after = {scene_system::stepped},
                             .before = {scene_system::moved},
                             .run = [this] { figures_->pose(); }});
  return {};
}

void Animation::stop() {
  scene_->pose_source() = {};
  figures_.reset();
}

Status Animation::play(Entity node, std::string_view state, const FadeOptions& options) {
  if (const Rig* const rig = figures_->prepare(node)) {
    detail::play(*HELIO_TRY(rig->state_named(state)), options,
                 *scene_->world().edit<Animator>(node));
  }
  return {};
}

Status Animation::set(Entity node, std::string_view parameter, const Value& value) {
  const Rig* const rig = figures_->prepare(node);
  if (rig == nullptr) {
    return {};
  }
  const std::size_t index = HELIO_TRY(rig->parameter_named(parameter));
  const ParameterType type = rig->machine.parameters[index].type;
  float number = 1;
  if (type == ParameterType::Number) {
    number = HELIO_TRY(from_value<float>(value, parameter));
  } else if (type == ParameterType::Boolean || !value.is_null()) {
    number = HELIO_TRY(from_value<bool>(value, parameter)) ? 1 : 0;
  }
  scene_->world().edit<Animator>(node)->parameters[index].number = number;
  return {};
}

Result<Value> Animation::get(Entity node, std::string_view parameter) {
  const Rig* const rig = figures_->prepare(node);
  if (rig == nullptr) {
    return Value();
  }
  const std::size_t index = HELIO_TRY(rig->parameter_named(parameter));
  const double number = scene_->world().get<Animator>(node)->parameters[index].number;
  return rig->machine.parameters[index].type == ParameterType::Number ? Value(number)
                                                                      : Value(number != 0);
}

Result<float> Animation::weight(Entity node, std::string_view state) {
  float total = 0;
  if (const Rig* const rig = figures_->prepare(node)) {
    const detail::RigState& wanted = *HELIO_TRY(rig->state_named(state));
    for (const Play& play : scene_->world().get<Animator>(node)->layers[wanted.layer].plays) {
      total += play.state == wanted.name ? play.weight : 0;
    }
  }
  return total;
}

Result<std::optional<double>> Animation::progress(Entity node, std::string_view state) {
  std::optional<double> share;
  if (const Rig* const rig = figures_->prepare(node)) {
    const detail::RigState& wanted = *HELIO_TRY(rig->state_named(state));
    for (const Play& play : scene_->world().get<Animator>(node)->layers[wanted.layer].plays) {
      if (play.state == wanted.name) {
        share = detail::share_at(play.phase, play.wrap.value_or(wanted.wrap));
      }
    }
  }
  return share;
}

Status Animation::set_morph(Entity node, std::string_view target, std::optional<float> weight) {
  const Rig* const rig = figures_->prepare(node);
  if (rig == nullptr) {
    return {};
  }
  const SkeletonData& skeleton = rig->skeleton.data();
  const auto names = std::views::transform(skeleton.weight_names,
                                           [&](Slice name) { return name.of(skeleton.names); });
  if (!std::ranges::contains(names, target)) {
    return fail("the model has no morph target \"{}\"{}", target,
                suggest(target, std::vector(std::from_range, names)));
  }
  std::vector<NamedNumber>& morphs = scene_->world().edit<Animator>(node)->morphs;
  if (const auto held = std::ranges::find(morphs, target, &NamedNumber::name);
      held == morphs.end()) {
    if (weight) {
      morphs.emplace_back(std::string(target), *weight);
    }
  } else if (weight) {
    held->number = *weight;
  } else {
    morphs.erase(held);
  }
  return {};
}

Result<JointPlace> Animation::joint(Entity node, std::string_view name) {
  return figures_->joint(node, name);
}

std::string_view Animation::state(Entity node) {
  if (figures_->prepare(node) == nullptr) {
    return {};
  }
  return scene_->world().get<Animator>(node)->layers.front().plays.back().state;
}

}  // namespace helio
