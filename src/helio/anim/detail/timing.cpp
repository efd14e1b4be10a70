#include "helio/anim/detail/timing.hpp"

namespace helio::detail {

float value_of(const Amount& amount, const Animator& animator) {
  return amount.parameter >= 0 ? animator.parameters[amount.parameter].number : amount.number;
}

float weight_of_layer(const Rig& rig, const Animator& animator, std::size_t layer) {
  return std::clamp(value_of(rig.machine.layers[layer].weight, animator), 0.0F, 1.0F);
}

// Gradient bands (Johansen, 2009): a clip's weight falls to zero along the way to each other clip,
// and the lowest of those counts. Along a line, that is plain interpolation between neighbours.
ClipWeights weigh_clips(const MachineState& state, const Animator& animator) {
  const glm::dvec2 point(value_of(state.blend[0], animator), value_of(state.blend[1], animator));
  ClipWeights weights{};
  float total = 0;
  for (std::size_t index = 0; const BlendedClip& clip : state.clips) {
    double weight = 1;
    for (const BlendedClip& other : state.clips) {
      if (const glm::dvec2 way = glm::dvec2(other.at) - glm::dvec2(clip.at); way != glm::dvec2(0)) {
        weight =
            std::min(weight, 1 - glm::dot(point - glm::dvec2(clip.at), way) / glm::dot(way, way));
      }
    }
    total += weights[index++] = static_cast<float>(std::max(weight, 0.0));
  }
  // The nearest clip has at least a half, so the total is never zero.
  for (float& weight : std::span(weights).first(state.clips.size())) {
    weight /= total;
  }
  return weights;
}

double share_at(double phase, ClipWrap wrap) {
  switch (wrap) {
    case ClipWrap::Loop:
      return phase - std::floor(phase);
    case ClipWrap::PingPong:
      return std::abs(phase - 2 * std::round(phase / 2));
    case ClipWrap::Clamp:
      break;
  }
  return std::clamp(phase, 0.0, 1.0);
}

}  // namespace helio::detail
