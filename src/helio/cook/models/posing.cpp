#include "helio/cook/models/posing.hpp"

#include <algorithm>

#include "helio/scene/skinning.hpp"

namespace helio::cooking {
namespace {

Quat unit_quat(std::span<const float> xyzw) {
  return glm::normalize(quat_xyzw(xyzw[0], xyzw[1], xyzw[2], xyzw[3]));
}

}  // namespace

std::vector<float> sample(const SourceTrack& track, float time) {
  const bool cubic = track.curve == TrackCurve::Cubic;
  // For a cubic track, `part` is -1 for the slope into the key and 1 for the slope out.
  const auto key = [&](std::size_t index, int part = 0) {
    return std::span(track.values)
        .subspan((cubic ? 3 * index + 1 + part : index) * track.width, track.width);
  };
  const std::size_t next = std::ranges::upper_bound(track.times, time) - track.times.begin();
  const std::size_t last = std::max<std::size_t>(next, 1) - 1;
  std::vector<float> value(key(last).begin(), key(last).end());
  if (next == 0 || next == track.times.size() || track.curve == TrackCurve::Step) {
    return value;
  }
  const double gap = double{track.times[next]} - track.times[last];
  const double after = (double{time} - track.times[last]) / gap;
  const double before = 1 - after;
  if (!cubic && track.target == TrackTarget::Rotation) {
    const Quat turn = slerp(unit_quat(key(last)), unit_quat(key(next)), static_cast<float>(after));
    return {turn.x, turn.y, turn.z, turn.w};
  }
  const double share = cubic ? after * after * (3 - 2 * after) : after;
  for (std::size_t part = 0; part < track.width; ++part) {
    const double bend =
        cubic ? gap * after * before * (before * key(last, 1)[part] - after * key(next, -1)[part])
              : 0;
    value[part] =
        static_cast<float>((1 - share) * key(last)[part] + share * key(next)[part] + bend);
  }
  return value;
}

void sample_into(Pose& pose, const SourceTrack& track, float time) {
  const std::vector<float> value = sample(track, time);
  if (track.target == TrackTarget::Rotation) {
    pose.rotation = unit_quat(value);
  } else if (track.target != TrackTarget::Weights) {
    (track.target == TrackTarget::Position ? pose.position : pose.scale) =
        Vec3(value[0], value[1], value[2]);
  }
}

void freeze(std::span<SourceNode> nodes, const SourceClip& clip, float time) {
  for (const SourceTrack& track : clip.tracks) {
    SourceNode& node = nodes[track.node];
    if (track.target == TrackTarget::Weights) {
      node.weights = sample(track, time);
    } else {
      sample_into(node.pose, track, time);
      node.transform = to_affine(node.pose);
    }
  }
}

Result<std::vector<Affine>> place_nodes(std::span<const SourceNode> nodes) {
  std::vector<Affine> placed;
  placed.reserve(nodes.size());
  for (const SourceNode& node : nodes) {
    placed.push_back(node.parent ? placed[*node.parent] * node.transform : node.transform);
    if (!is_finite(placed.back()) || !is_finite(to_affine(node.pose))) {
      return fail("nodes[{}]: its transform is too large to work with", node.index_in_file);
    }
  }
  return placed;
}

std::vector<Vertex> deform(const Geometry& geometry, std::span<const float> weights,
                           std::span<const Affine> joints) {
  std::vector<Vertex> vertices = geometry.vertices;
  for (std::size_t target = 0; target < geometry.targets.size(); ++target) {
    for (const MorphDelta& delta : geometry.targets[target]) {
      morph_vertex(vertices[delta.vertex], delta, weights[target]);
    }
  }
  const std::size_t each = joints.empty() ? 0 : geometry.influences_each();
  for (std::size_t index = 0; index < vertices.size(); ++index) {
    Vertex& vertex = vertices[index];
    if (each > 0) {
      skin_vertex(vertex, std::span(geometry.influences).subspan(index * each, each), joints);
    }
    const Vec3 normal = direction_of(vertex.normal);
    vertex.normal = normal != Vec3(0) ? normal : geometry.vertices[index].normal;
  }
  if (!geometry.has_normals && geometry.topology == Topology::Triangles) {
    set_face_normals(vertices, geometry.indices);
  }
  repair_tangents(vertices);
  return vertices;
}

}  // namespace helio::cooking
