#include "helio/anim/detail/playback.hpp"

#include <ranges>

namespace helio::detail {
namespace {

constexpr std::size_t max_plays = 16;
/// A sum of ticks misses a whole pass by less than this.
constexpr double phase_rounding = 1e-6;

double first_phase(const RigState& state, ClipWrap wrap, const Animator& animator) {
  const bool backwards = animator.speed * value_of(state.speed, animator) < 0;
  return backwards && wrap != ClipWrap::Loop ? 1 : 0;
}

void share_out(std::vector<Play>& plays) {
  float total = 0;
  for (const Play& play : plays) {
    total += play.weight;
  }
  for (Play& play : plays) {
    play.weight = total > 0 ? play.weight / total : 1 / static_cast<float>(plays.size());
  }
}

void enter(const RigState& state, const FadeOptions& options, Animator& animator) {
  auto& [plays, fade_left] = animator.layers[state.layer];
  const ClipWrap wrap = options.wrap.value_or(state.wrap);
  Play next{.state = state.name,
            .phase = options.time ? *options.time : first_phase(state, wrap, animator),
            .weight = 0,
            .wrap = options.wrap};
  const bool resumes = wrap != ClipWrap::Clamp && !options.time && !plays.empty();
  if (const auto fading = std::ranges::find(plays, state.name, &Play::state);
      resumes && fading < plays.end() - 1 && fading->wrap == next.wrap) {
    next.phase = fading->phase;
    next.weight = fading->weight;
    next.passes = phase_rounding;  // So that the events where it stands are not given again.
    plays.erase(fading);
  }
  if (options.fade == 0) {
    plays.clear();
  } else if (plays.size() == max_plays) {
    plays.erase(std::ranges::min_element(plays, {}, &Play::weight));
  }
  plays.push_back(std::move(next));
  share_out(plays);
  fade_left = options.fade;
}

bool holds(const Condition& condition, const Animator& animator) {
  const float value = animator.parameters[condition.parameter].number;
  const float number = condition.number;
  const std::array outcomes = {(value < number),  (value <= number), (value > number),
                               (value >= number), (value == number), (value != number)};
  return outcomes[std::to_underlying(condition.comparison)];
}

void take_transition(const Rig& rig, Animator& animator, std::size_t layer) {
  const MachineLayer& rules = rig.machine.layers[layer];
  const Play& current = animator.layers[layer].plays.back();
  const std::int32_t from = rig.find_state(current.state)->index;
  const auto taken = std::ranges::find_if(rules.transitions, [&](const Transition& transition) {
    return (transition.from.empty() ? transition.to != from
                                    : std::ranges::contains(transition.from, from)) &&
           current.passes + phase_rounding >= transition.exit_time &&
           std::ranges::all_of(transition.when, [&](auto& test) { return holds(test, animator); });
  });
  if (taken == rules.transitions.end()) {
    return;
  }
  for (const Condition& condition : taken->when) {
    if (rig.machine.parameters[condition.parameter].type == ParameterType::Trigger) {
      animator.parameters[condition.parameter].number = 0;
    }
  }
  enter(*rig.find_state(rules.states[taken->to].name), {taken->fade}, animator);
}

/// All that is fading out loses the same share, so that it is gone when the time is up.
void fade(LayerPlays& layer, float seconds) {
  auto& [plays, fade_left] = layer;
  const float kept = fade_left > seconds * 1.001F ? 1 - seconds / fade_left : 0;
  fade_left *= kept;
  if (kept == 0) {
    plays.erase(plays.begin(), plays.end() - 1);
  }
  float rest = 1;
  for (Play& play : std::span(plays).first(plays.size() - 1)) {
    rest -= play.weight *= kept;
  }
  plays.back().weight = std::max(rest, 0.0F);
}

/// A copy that outlasts the rig, which a script may replace before the event reaches it.
std::string_view for_tick(std::string_view words, Simulation& simulation) {
  auto* const copy = static_cast<char*>(simulation.tick_arena().allocate(words.size() + 1, 1));
  return {copy, words.copy(copy, words.size())};
}

void emit_events(const RigClip& clip, const Stretch& stretch, Entity node, Simulation& simulation) {
  const std::vector<ClipEvent>& events = clip.data.timeline.events;
  const bool forwards = stretch.to > stretch.from;
  for (std::size_t index = 0; index < events.size(); ++index) {
    const ClipEvent& event = events[forwards ? index : events.size() - 1 - index];
    const double at = double{event.time} / clip.length();
    const bool passed =
        forwards ? stretch.from < at && at <= stretch.to : stretch.to <= at && at < stretch.from;
    if (passed || (stretch.fresh && at == stretch.from)) {
      simulation.events().emit(AnimationEvent{node, for_tick(event.name, simulation)});
    }
  }
}

/// One play's move in one tick.
struct Move {
  const RigState& state;
  ClipWrap wrap;
  ClipWeights weights;
  double from = 0;
  double to = 0;
  bool first = false;
};

Move move_on(const Rig& rig, const Animator& animator, Play& play, float seconds) {
  const RigState& state = *rig.find_state(play.state);
  Move move{
      state,           play.wrap.value_or(state.wrap), weigh_clips(state, animator), play.phase, 0,
      play.passes == 0};
  double length = state.fitted.empty() ? 1 : 0;
  for (std::size_t index = 0; const RigClip* const clip : state.fitted) {
    length += double{move.weights[index++]} * clip->length();
  }
  const double step = double{seconds} * animator.speed * value_of(state.speed, animator) / length;
  move.to = move.from + step;
  if (const double whole = std::round(move.to); std::abs(move.to - whole) < std::abs(step) * 1e-3) {
    move.to = whole;
  }
  if (move.wrap == ClipWrap::Clamp) {
    move.from = std::clamp(move.from, 0.0, 1.0);
    move.to = std::clamp(move.to, 0.0, 1.0);
  }
  const double period = move.wrap == ClipWrap::Loop ? 1 : 2;
  play.phase = move.to - period * std::floor(move.to / period);
  play.passes += std::abs(step);
  return move;
}

/// The heaviest clip leads for a whole pass, unless it all but fades out. Were the lead to change
/// at any time, an event that two clips have at slightly different times would be doubled or
/// missed.
void tell_of(const Move& move, Play& play, Entity node, Simulation& simulation) {
  const RigState& state = move.state;
  if (!state.fitted.empty()) {
    const auto* const heaviest = std::ranges::max_element(move.weights);
    each_stretch(move.from, move.to, move.wrap, [&, first = move.first](Stretch stretch) mutable {
      stretch.fresh |= std::exchange(first, false);
      if (stretch.fresh || stretch.from == std::round(stretch.from) ||
          static_cast<std::size_t>(play.leader) >= state.fitted.size() ||
          move.weights[play.leader] < *heaviest / 4) {
        play.leader = static_cast<std::int32_t>(heaviest - move.weights.begin());
      }
      emit_events(*state.fitted[play.leader], stretch, node, simulation);
    });
  }
  if (move.wrap == ClipWrap::Clamp && move.to != move.from && (move.to == 0 || move.to == 1)) {
    simulation.events().emit(AnimationEnd{node, for_tick(state.name, simulation)});
  }
}

}  // namespace

Status fit_animator(const Rig& rig, Animator& animator) {
  std::vector<NamedNumber> parameters;
  parameters.reserve(rig.machine.parameters.size());
  for (const auto& [name, type, initial] : rig.machine.parameters) {
    const auto kept = std::ranges::find(animator.parameters, name, &NamedNumber::name);
    parameters.emplace_back(name, kept != animator.parameters.end() ? kept->number : initial);
  }
  animator.parameters = std::move(parameters);
  if (std::exchange(animator.last_clip, animator.clip) != animator.clip && !animator.machine) {
    animator.layers.clear();
  }
  animator.layers.resize(rig.machine.layers.size());
  const bool chooses = !animator.start.empty() && animator.layers.front().plays.empty();
  const Result<const RigState*> chosen = chooses ? rig.state_named(animator.start) : nullptr;
  for (std::size_t layer = 0; layer < animator.layers.size(); ++layer) {
    std::vector<Play>& plays = animator.layers[layer].plays;
    plays.reserve(4);
    if (std::erase_if(plays, [&](const Play& play) {
          const RigState* const state = rig.find_state(play.state);
          return state == nullptr || state->layer != layer;
        }) != 0) {
      share_out(plays);
    }
    if (const MachineLayer& rules = rig.machine.layers[layer]; plays.empty()) {
      const RigState* const start = chosen.value_or(nullptr);
      enter(start != nullptr && start->layer == layer
                ? *start
                : *rig.find_state(rules.states[rules.start].name),
            {.fade = 0}, animator);
    }
  }
  return chosen ? Status() : Failure(chosen.error().within("start"));
}

void play(const RigState& state, const FadeOptions& options, Animator& animator) {
  const Play& current = animator.layers[state.layer].plays.back();
  const bool ended = current.wrap.value_or(state.wrap) == ClipWrap::Clamp &&
                     current.phase == 1 - first_phase(state, ClipWrap::Clamp, animator);
  if (current.state != state.name || options.time || options.wrap != current.wrap || ended) {
    enter(state, options, animator);
  }
}

Travel advance(const Rig& rig, Animator& animator, float seconds, Entity node,
               Simulation& simulation) {
  Travel travel{.turn = quat_xyzw(0, 0, 0, 0)};
  for (std::size_t layer = 0; layer < animator.layers.size(); ++layer) {
    take_transition(rig, animator, layer);
    std::vector<Play>& plays = animator.layers[layer].plays;
    fade(animator.layers[layer], seconds * std::abs(animator.speed));
    for (Play& play : plays) {
      const Move move = move_on(rig, animator, play, seconds);
      if (&play == &plays.back() && weight_of_layer(rig, animator, layer) > 0) {
        tell_of(move, play, node, simulation);
      }
      for (std::size_t index = 0; layer == 0 && index < move.state.fitted.size(); ++index) {
        const float weight = play.weight * move.weights[index];
        const auto [shift, turn] = travel_between(rig, move.state, *move.state.fitted[index],
                                                  move.wrap, move.from, move.to);
        travel.shift += shift * weight;
        travel.turn += turn * (turn.w < 0 ? -weight : weight);
      }
    }
  }
  travel.turn = glm::normalize(travel.turn);
  return travel;
}

}  // namespace helio::detail
