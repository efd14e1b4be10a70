// Poses a model on the CPU, by glTF's rules.
#pragma once

#include "helio/cook/models/source_model.hpp"

namespace helio::cooking {

/// The track's value at `time`. Outside its keys, that is the nearest one's.
std::vector<float> sample(const SourceTrack& track, float time);
/// Sets the part of `pose` that the track moves, if any.
void sample_into(Pose& pose, const SourceTrack& track, float time);

/// Gives the nodes the poses and morph weights that the clip has at `time`.
void freeze(std::span<SourceNode> nodes, const SourceClip& clip, float time);

/// Each node's place in the model.
Result<std::vector<Affine>> place_nodes(std::span<const SourceNode> nodes);

/// The vertices with morph `weights` applied, and then the skinning matrices `joints`, if any.
std::vector<Vertex> deform(const Geometry& geometry, std::span<const float> weights,
                           std::span<const Affine> joints);

}  // namespace helio::cooking
