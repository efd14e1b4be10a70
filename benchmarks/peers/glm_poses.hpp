// Skeletal animation as it is plainly written with glm: a binary search in each track, and slerp.
#pragma once

#include <span>
#include <vector>

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

namespace helio::bench {

template <class T>
struct GlmTrack {
  std::vector<float> times;
  std::vector<T> values;
};

struct GlmJoint {
  GlmTrack<glm::vec3> position;
  GlmTrack<glm::quat> rotation;
  GlmTrack<glm::vec3> scale;
};

/// Samples both clips, goes `share` of the way from the first to the second, and gives each joint's
/// matrix in the model's space. A root's parent is -1.
void pose_with_glm(std::span<const GlmJoint> first, float first_time,
                   std::span<const GlmJoint> second, float second_time, float share,
                   std::span<const int> parents, std::span<glm::mat4> matrices);

}  // namespace helio::bench
