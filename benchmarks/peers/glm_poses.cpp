#include "benchmarks/peers/glm_poses.hpp"

#include <algorithm>

namespace helio::bench {
namespace {

glm::vec3 between(glm::vec3 from, glm::vec3 to, float share) {
  return glm::mix(from, to, share);
}

glm::quat between(glm::quat from, glm::quat to, float share) {
  return glm::slerp(from, to, share);
}

template <class T>
T value_at(const GlmTrack<T>& track, float time) {
  const std::size_t next =
      std::upper_bound(track.times.begin() + 1, track.times.end() - 1, time) - track.times.begin();
  return between(track.values[next - 1], track.values[next],
                 (time - track.times[next - 1]) / (track.times[next] - track.times[next - 1]));
}

}  // namespace

void pose_with_glm(std::span<const GlmJoint> first, float first_time,
                   std::span<const GlmJoint> second, float second_time, float share,
                   std::span<const int> parents, std::span<glm::mat4> matrices) {
  for (std::size_t joint = 0; joint < parents.size(); ++joint) {
    const auto blended = [&](auto track) {
      return between(value_at(first[joint].*track, first_time),
                     value_at(second[joint].*track, second_time), share);
    };
    glm::mat4 local = glm::mat4_cast(blended(&GlmJoint::rotation));
    const glm::vec3 scale = blended(&GlmJoint::scale);
    for (int axis = 0; axis < 3; ++axis) {
      local[axis] *= scale[axis];
    }
    local[3] = glm::vec4(blended(&GlmJoint::position), 1);
    matrices[joint] = parents[joint] < 0 ? local : matrices[parents[joint]] * local;
  }
}

}  // namespace helio::bench
