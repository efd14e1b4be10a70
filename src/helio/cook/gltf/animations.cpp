#include <algorithm>

#include "helio/cook/gltf/document.hpp"

namespace helio::gltf {
namespace {

using cooking::SourceTrack;

/// Every number in the accessor. Empty if there is no room for them.
std::vector<float> read_numbers(const Cursor& json, const Accessor* accessor, Document& document) {
  std::vector<float> numbers;
  if (accessor != nullptr &&
      document.afford(json, Counted::Keys, accessor->count(), accessor->width())) {
    numbers.reserve(accessor->count() * accessor->width());
    for (std::size_t index = 0; index < accessor->count(); ++index) {
      const auto parts = std::bit_cast<std::array<float, 4>>(accessor->vector(index));
      numbers.insert(numbers.end(), parts.begin(), parts.begin() + accessor->width());
    }
  }
  if (!cooking::is_finite(numbers)) {
    json.refuse("one of its numbers is not finite");
  }
  return numbers;
}

std::vector<float> read_times(const Cursor& sampler, Document& document) {
  const Cursor input = sampler.required("input");
  std::vector<float> times = read_numbers(input, document.accessor_at(input, 1, 1), document);
  if (times.empty() || !std::ranges::is_sorted(times)) {
    input.refuse("it must have at least one time, and they must increase");
  }
  return times;
}

/// None for a channel that moves nothing, or something that only an extension knows.
std::optional<SourceTrack> read_channel(const Cursor& json, std::span<const Cursor> samplers,
                                        Document& document) {
  constexpr std::array<std::string_view, 4> paths = {"translation", "rotation", "scale", "weights"};
  constexpr std::array<std::string_view, 3> names = {"LINEAR", "STEP", "CUBICSPLINE"};
  constexpr std::array curves = {TrackCurve::Linear, TrackCurve::Step, TrackCurve::Cubic};
  const Cursor target = json.required("target");
  const auto node = target["node"].index(document.node_places.size());
  const auto* const path = std::ranges::find(paths, target.required("path").string());
  const auto index = json.required("sampler").index(samplers.size());
  if (!json.ok() || !node || path == paths.end()) {
    return std::nullopt;
  }
  const Cursor& sampler = samplers[*index];
  SourceTrack track{.node = document.node_places[*node],
                    .target = static_cast<TrackTarget>(path - paths.begin()),
                    .curve = curves[sampler["interpolation"].choice(names)],
                    .times = read_times(sampler, document)};
  const bool morphs = track.target == TrackTarget::Weights;
  const int width = morphs ? 1 : track.target == TrackTarget::Rotation ? 4 : 3;
  track.width = morphs ? document.model.nodes[track.node].weights.size() : width;
  if (track.width == 0) {
    return std::nullopt;
  }
  const Cursor output = sampler.required("output");
  track.values = read_numbers(output, document.accessor_at(output, width, width), document);
  const std::size_t needed =
      track.times.size() * track.width * (track.curve == TrackCurve::Cubic ? 3 : 1);
  if (track.values.size() != needed) {
    output.refuse(text("it has {} elements, and its {} keys need {}", track.values.size() / width,
                       track.times.size(), needed / width));
  }
  return track;
}

}  // namespace

void read_skins(const Cursor& root, Document& document) {
  constexpr std::size_t most_joints = 65536;
  for (const Cursor& json : root["skins"].elements()) {
    const std::vector<Cursor> joints = json.required("joints").elements();
    const Cursor matrices = json["inverseBindMatrices"];
    const Accessor* const inverse_binds = document.accessor_at(matrices, 16, 16);
    if (joints.empty() || joints.size() > most_joints) {
      json.refuse(text("it must have from 1 to {} joints", most_joints));
    }
    if (inverse_binds != nullptr &&
        (inverse_binds->type() != ComponentType::Float || inverse_binds->count() < joints.size())) {
      matrices.refuse(text("its accessor must have {} matrices of floats", joints.size()));
    }
    std::vector<SkinJoint>& skin = document.model.skins.emplace_back();
    for (const Cursor& joint : joints) {
      const auto node = joint.index(document.node_places.size());
      if (!json.ok()) {
        return;
      }
      skin.push_back(
          {inverse_binds != nullptr ? to_affine(inverse_binds->matrix(skin.size())) : Affine(),
           static_cast<std::uint32_t>(document.node_places[*node])});
      if (!cooking::is_finite(skin.back().inverse_bind)) {
        matrices.refuse("one of its numbers is not finite");
      }
    }
  }
  const std::vector<Cursor> nodes = root["nodes"].elements();
  for (cooking::SourceNode& node : document.model.nodes) {
    const Cursor json = nodes[node.index_in_file]["skin"];
    const auto skin = json.index(document.model.skins.size());
    const std::size_t needed = node.mesh ? document.joints_needed[*node.mesh] : 0;
    if (skin && needed > document.model.skins[*skin].size()) {
      json.refuse(text("it has {} joints, and the mesh uses joint {}",
                       document.model.skins[*skin].size(), needed - 1));
    }
    node.skin = needed > 0 ? skin : std::nullopt;
  }
}

void read_animations(const Cursor& root, Document& document) {
  for (const Cursor& json : root["animations"].elements()) {
    cooking::SourceClip& clip =
        document.model.clips.emplace_back(std::string(json["name"].string()));
    const std::vector<Cursor> samplers = json.required("samplers").elements();
    for (const Cursor& sampler : samplers) {
      const std::vector<float> times = read_times(sampler, document);
      clip.duration = std::max(clip.duration, times.empty() ? 0 : times.back());
    }
    for (const Cursor& channel : json.required("channels").elements()) {
      if (std::optional<SourceTrack> track = read_channel(channel, samplers, document)) {
        clip.tracks.push_back(*std::move(track));
      }
    }
  }
}

}  // namespace helio::gltf
