#include <algorithm>
#include <cmath>
#include <set>

#include "helio/cook/assimp/conversion.hpp"
#include "helio/cook/models/posing.hpp"

namespace helio::foreign {
namespace {

using cooking::SourceTrack;

/// A node's position, rotation and scale.
using PoseTracks = std::array<SourceTrack, 3>;

PoseTracks empty_tracks(std::size_t node) {
  return {{{.node = node},
           {.node = node, .target = TrackTarget::Rotation, .width = 4},
           {.node = node, .target = TrackTarget::Scale}}};
}

/// A key that is out of order or not finite is passed over.
void add_key(SourceTrack& track, double time, std::span<const float> value) {
  if (std::abs(time) < 1e9 && cooking::is_finite(value) &&
      (track.times.empty() || static_cast<float>(time) > track.times.back())) {
    track.times.push_back(static_cast<float>(time));
    track.values.append_range(value);
  }
}

std::vector<float> times_in(const auto& tracks) {
  std::vector<float> times;
  for (const SourceTrack& track : tracks) {
    times.append_range(track.times);
  }
  return times;
}

class ClipConverter {
 public:
  ClipConverter(Conversion& conversion, const aiAnimation& source)
      : conversion_(conversion),
        source_(source),
        tick_(source.mTicksPerSecond > 0 ? 1 / source.mTicksPerSecond : 1),
        clip_{std::string(view_of(source.mName))} {}

  Result<cooking::SourceClip> convert() && {
    for (const aiNodeAnim* const channel : std::span(source_.mChannels, source_.mNumChannels)) {
      channels_.emplace(view_of(channel->mNodeName), read_channel(*channel));
    }
    for (std::size_t node = 0; node < conversion_.chains.size(); ++node) {
      HELIO_TRY(add_node(node));
    }
    for (const aiMeshMorphAnim* const channel :
         std::span(source_.mMorphMeshChannels, source_.mNumMorphMeshChannels)) {
      HELIO_TRY(add_shapes(*channel));
    }
    std::erase_if(clip_.tracks, [](const SourceTrack& track) { return track.times.empty(); });
    // A take may go on after its last key.
    const double length = source_.mDuration * tick_;
    clip_.duration = length > 0 && length < 1e9 ? static_cast<float>(length) : 0;
    for (const SourceTrack& track : clip_.tracks) {
      clip_.duration = std::max(clip_.duration, track.times.back());
    }
    return std::move(clip_);
  }

 private:
  [[nodiscard]] PoseTracks read_channel(const aiNodeAnim& channel) const {
    PoseTracks tracks = empty_tracks(0);
    for (const aiVectorKey& key : std::span(channel.mPositionKeys, channel.mNumPositionKeys)) {
      add_key(tracks[0], key.mTime * tick_, {{key.mValue.x, key.mValue.y, key.mValue.z}});
    }
    for (const aiQuatKey& key : std::span(channel.mRotationKeys, channel.mNumRotationKeys)) {
      add_key(tracks[1], key.mTime * tick_,
              {{key.mValue.x, key.mValue.y, key.mValue.z, key.mValue.w}});
    }
    for (const aiVectorKey& key : std::span(channel.mScalingKeys, channel.mNumScalingKeys)) {
      add_key(tracks[2], key.mTime * tick_, {{key.mValue.x, key.mValue.y, key.mValue.z}});
    }
    return tracks;
  }

  [[nodiscard]] Affine transform_at(const aiNode& link, float time) const {
    const auto channel = channels_.find(view_of(link.mName));
    if (channel == channels_.end()) {
      return affine_of(link.mTransformation);
    }
    Pose pose = to_pose(affine_of(link.mTransformation));
    for (const SourceTrack& track : channel->second) {
      if (!track.times.empty()) {
        cooking::sample_into(pose, track, time);
      }
    }
    return to_affine(pose);
  }

  /// The tracks of a node's helpers are multiplied into its own.
  Status add_node(std::size_t node) {
    std::set<float> times;
    bool swings = false;
    for (const aiNode* const link : conversion_.chains[node]) {
      const std::string_view name = view_of(link->mName);
      swings |= link != conversion_.chains[node].back() &&
                (name.ends_with("Pivot") || name.ends_with("GeometricTranslation"));
      if (const auto channel = channels_.find(name); channel != channels_.end()) {
        times.insert_range(times_in(channel->second));
      }
    }
    if (times.empty()) {
      return {};
    }
    // Turning about a pivot moves the node on an arc, which takes keys between the file's.
    constexpr double arc_rate = 60;
    const double start = *times.begin();
    const auto steps = static_cast<std::size_t>(swings ? (*times.rbegin() - start) * arc_rate : 0);
    HELIO_TRY(conversion_.allowance.spend(Counted::Keys, times.size() + steps, 13));
    for (std::size_t step = 1; step < steps; ++step) {
      times.insert(static_cast<float>(start + static_cast<double>(step) / arc_rate));
    }
    PoseTracks tracks = empty_tracks(node);
    for (const float time : times) {
      Affine transform;
      for (const aiNode* const link : conversion_.chains[node]) {
        transform = transform * transform_at(*link, time);
      }
      const auto [position, turn, scale] = to_pose(transform);
      add_key(tracks[0], time, {{position.x, position.y, position.z}});
      add_key(tracks[1], time, {{turn.x, turn.y, turn.z, turn.w}});
      add_key(tracks[2], time, {{scale.x, scale.y, scale.z}});
    }
    clip_.tracks.append_range(tracks);
    return {};
  }

  /// Each key has the weights of only those shapes that have a key then.
  Status add_shapes(const aiMeshMorphAnim& channel) {
    const std::string_view name = view_of(channel.mName);
    const auto node = conversion_.node_by_name.find(name.substr(0, name.rfind('*')));
    if (node == conversion_.node_by_name.end()) {
      return {};
    }
    const std::vector<float>& rest = conversion_.model.nodes[node->second].weights;
    std::vector<SourceTrack> shapes(rest.size(), {.target = TrackTarget::Weights, .width = 1});
    for (const aiMeshMorphKey& key : std::span(channel.mKeys, channel.mNumKeys)) {
      for (std::size_t index = 0; index < key.mNumValuesAndWeights; ++index) {
        if (key.mValues[index] < shapes.size()) {
          add_key(shapes[key.mValues[index]], key.mTime * tick_,
                  {{static_cast<float>(key.mWeights[index])}});
        }
      }
    }
    const std::set<float> times(std::from_range, times_in(shapes));
    HELIO_TRY(conversion_.allowance.spend(Counted::Keys, times.size(), shapes.size()));
    SourceTrack& track = clip_.tracks.emplace_back(node->second, TrackTarget::Weights,
                                                   TrackCurve::Linear, shapes.size());
    for (const float time : times) {
      track.times.push_back(time);
      for (std::size_t shape = 0; shape < shapes.size(); ++shape) {
        track.values.push_back(
            shapes[shape].times.empty() ? rest[shape] : cooking::sample(shapes[shape], time)[0]);
      }
    }
    return {};
  }

  Conversion& conversion_;
  const aiAnimation& source_;
  double tick_;  ///< In seconds.
  cooking::SourceClip clip_;
  std::map<std::string_view, PoseTracks> channels_;  ///< By the name of Assimp's node.
};

}  // namespace

Status convert_clips(Conversion& conversion) {
  for (const aiAnimation* const source :
       std::span(conversion.scene.mAnimations, conversion.scene.mNumAnimations)) {
    conversion.model.clips.push_back(HELIO_TRY(ClipConverter(conversion, *source).convert()));
  }
  return {};
}

}  // namespace helio::foreign
