// Where in its clips a play is, and how much each of those counts.
#pragma once

#include <cmath>

#include "helio/anim/detail/rig.hpp"

namespace helio::detail {

float value_of(const Amount& amount, const Animator& animator);
/// From 0 to 1.
float weight_of_layer(const Rig& rig, const Animator& animator, std::size_t layer);

/// One for each of a state's clips. They add up to 1.
using ClipWeights = std::array<float, max_blended_clips>;

ClipWeights weigh_clips(const MachineState& state, const Animator& animator);

/// How far through its clips a play is, from 0 to 1.
double share_at(double phase, ClipWrap wrap);

/// A part of a move in time that is within one pass, in shares of the clip's length.
struct Stretch {
  double from = 0;
  double to = 0;
  bool fresh = false;  ///< The move did not get to `from` by way of the clip.
};

/// Calls `visit(Stretch)` for each part of a move from one phase to another, in order.
void each_stretch(double from, double to, ClipWrap wrap, auto&& visit) {
  constexpr int most_passes = 64;
  const bool forwards = to > from;
  for (int count = 0; count < most_passes && from != to; ++count) {
    const double pass = forwards ? std::floor(from) : std::ceil(from) - 1;
    const double end = std::clamp(to, pass, pass + 1);
    const bool mirrored = wrap == ClipWrap::PingPong && std::fmod(pass, 2) != 0;
    const auto share = [&](double phase) { return mirrored ? 1 - (phase - pass) : phase - pass; };
    visit(Stretch{share(from), share(end), wrap == ClipWrap::Loop && from == std::floor(from)});
    from = end;
  }
}

/// One clip of one play, as it stands.
struct PlayingClip {
  const RigState& state;
  const RigClip& clip;
  float time = 0;    ///< In seconds.
  float weight = 0;  ///< In its layer.
};

/// Calls `visit(PlayingClip)` for each that has any weight.
void each_playing_clip(const Rig& rig, const Animator& animator, std::size_t layer,
                       const auto& visit) {
  for (const Play& play : animator.layers[layer].plays) {
    const RigState& state = *rig.find_state(play.state);
    const ClipWeights weights = weigh_clips(state, animator);
    const double share = share_at(play.phase, play.wrap.value_or(state.wrap));
    for (std::size_t index = 0; const RigClip* const clip : state.fitted) {
      if (const float weight = weights[index++] * play.weight; weight > 0) {
        visit(PlayingClip{state, *clip, static_cast<float>(share * clip->length()), weight});
      }
    }
  }
}

}  // namespace helio::detail
