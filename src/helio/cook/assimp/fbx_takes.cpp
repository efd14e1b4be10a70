#include <algorithm>
#include <cmath>
#include <set>

#include "helio/cook/assimp/fbx_curve.hpp"
#include "helio/cook/assimp/fbx_rig.hpp"

namespace helio::foreign {
namespace {

using cooking::Counted;
using cooking::SourceTrack;

/// A file says if it has the shorter tick that came with FBX 2019.5.
double tick_of(const FbxRecord& file) {
  constexpr std::int64_t old_definition = 127;
  const FbxRecord& definition = file["FBXHeaderExtension"]["OtherFlags"]["TCDefinition"];
  return definition.values.empty() || definition.integer(0) == old_definition ? 1 / 46'186'158'000.0
                                                                              : 1 / 141'120'000.0;
}

/// A track that never changes needs one key.
void shorten_if_level(SourceTrack& track) {
  const std::span<const float> values = track.values;
  if (std::ranges::equal(values.subspan(track.width), values.first(values.size() - track.width))) {
    track.times.resize(1);
    track.values.resize(track.width);
  }
}

class TakeReader {
 public:
  TakeReader(const FbxObjects& objects, const FbxRecord& stack, double tick,
             cooking::Allowance& allowance)
      : objects_(objects), tick_(tick), allowance_(allowance), clip_{std::string(name_of(stack))} {
    const auto layers = objects.linked_to(stack.integer(0), "AnimationLayer");
    for (std::size_t layer = 0; layer < layers.size() && layer < most_layers; ++layer) {
      for (const auto& link :
           objects.linked_to(layers[layer].object->integer(0), "AnimationCurveNode")) {
        layer_of_.emplace(link.object, layer);
      }
    }
    const double start = property_of(stack, "LocalStart").number(4) * tick;
    const double stop = property_of(stack, "LocalStop").number(4) * tick;
    if (start < stop && start > -1e9 && stop < 1e9) {
      start_ = start;
      stop_ = stop;
      clip_.duration = static_cast<float>(stop - start);
    }
  }

  Status add_pose(const FbxNode& node, std::size_t index) {
    constexpr std::array<std::string_view, 3> properties = {"Lcl Translation", "Lcl Rotation",
                                                            "Lcl Scaling"};
    constexpr std::array<std::string_view, 3> axes = {"d|X", "d|Y", "d|Z"};
    Curves curves;
    for (std::size_t part = 0; part < 9; ++part) {
      HELIO_TRY(find_curve(*node.model, properties.at(part / 3), axes.at(part % 3), curves, part));
    }
    if (curves.empty()) {
      return {};
    }
    std::array<SourceTrack, 3> tracks = {
        {{.node = index},
         {.node = index, .target = TrackTarget::Rotation, .width = 4},
         {.node = index, .target = TrackTarget::Scale}}};
    FbxPlacement placement = node.placement;
    const std::vector<double> times = HELIO_TRY(times_for(curves, 10));
    for (const double time : times) {
      for (const auto& [part, curve] : curves) {
        placement.moving.at(part / 3)[static_cast<int>(part % 3)] =
            static_cast<float>(curve.at(time));
      }
      const auto [position, turn, scale] = to_pose(placement.transform());
      tracks[0].values.insert(tracks[0].values.end(), {position.x, position.y, position.z});
      tracks[1].values.insert(tracks[1].values.end(), {turn.x, turn.y, turn.z, turn.w});
      tracks[2].values.insert(tracks[2].values.end(), {scale.x, scale.y, scale.z});
    }
    for (SourceTrack& track : tracks) {
      HELIO_TRY(add_track(std::move(track), times));
    }
    return {};
  }

  Status add_weights(const FbxNode& node, std::size_t index, std::vector<float> weights) {
    Curves curves;
    for (std::size_t target = 0; target < node.channels.size(); ++target) {
      if (const FbxRecord* const channel = node.channels[target]) {
        HELIO_TRY(find_curve(*channel, "DeformPercent", "d|DeformPercent", curves, target));
      }
    }
    if (curves.empty()) {
      return {};
    }
    SourceTrack track{.node = index, .target = TrackTarget::Weights, .width = weights.size()};
    const std::vector<double> times = HELIO_TRY(times_for(curves, weights.size()));
    for (const double time : times) {
      for (const auto& [target, curve] : curves) {
        weights[target] = static_cast<float>(curve.at(time) / 100);
      }
      track.values.append_range(weights);
    }
    return add_track(std::move(track), times);
  }

  cooking::SourceClip take() && { return std::move(clip_); }

 private:
  using Curves = std::map<std::size_t, FbxCurve>;
  static constexpr std::size_t most_layers = 64;

  /// Layers are not blended: a property follows the lowest that has it.
  Status find_curve(const FbxRecord& object, std::string_view property, std::string_view axis,
                    Curves& curves, std::size_t place) {
    const auto groups = objects_.linked_to(object.integer(0), "AnimationCurveNode");
    HELIO_TRY(allowance_.spend(Counted::Unpacked, 1 + groups.size()));
    const FbxRecord* lowest = nullptr;
    for (const auto& [group, moved] : groups) {
      if (moved == property && layer_of_.contains(group) &&
          (lowest == nullptr || layer_of_.at(group) < layer_of_.at(lowest))) {
        lowest = group;
      }
    }
    if (lowest == nullptr) {
      return {};
    }
    for (const auto& [record, moved] : objects_.linked_to(lowest->integer(0), "AnimationCurve")) {
      HELIO_TRY(
          allowance_.spend(Counted::Keys, moved == axis ? (*record)["KeyTime"].values.size() : 1));
      if (moved == axis) {
        if (FbxCurve curve(*record, tick_); !curve.empty()) {
          curves.emplace(place, std::move(curve));
        }
      }
    }
    return {};
  }

  /// The curves' own, and 60 a second between any that are further apart than a baked animation's.
  Result<std::vector<double>> times_for(const Curves& curves, std::size_t numbers_in_key) {
    constexpr double rate = 60;
    constexpr double longest_baked_gap = 1.0 / 20;
    std::vector<double> corners;
    for (const auto& [place, curve] : curves) {
      curve.add_corners(corners);
    }
    std::set<double> sorted;
    for (const double corner : corners) {
      sorted.insert(std::clamp(corner, start_, stop_));
    }
    std::vector<double> times = {sorted.empty() ? start_ : *sorted.begin()};
    for (const double corner : sorted) {
      const double last = times.back();
      const double gap = corner - last;
      const auto steps =
          static_cast<std::size_t>(gap > longest_baked_gap ? std::nearbyint(gap * rate) : gap > 0);
      HELIO_TRY(allowance_.spend(Counted::Keys, steps, numbers_in_key));
      for (std::size_t step = 1; step <= steps; ++step) {
        times.push_back(
            std::lerp(last, corner, static_cast<double>(step) / static_cast<double>(steps)));
      }
    }
    return times;
  }

  Status add_track(SourceTrack track, std::span<const double> times) {
    if (!cooking::is_finite(track.values)) {
      return fail("the take \"{}\" has a number that is too large to work with", clip_.name);
    }
    for (const double time : times) {
      track.times.push_back(static_cast<float>(time - start_));
    }
    clip_.duration = std::max(clip_.duration, track.times.back());
    shorten_if_level(clip_.tracks.emplace_back(std::move(track)));
    return {};
  }

  const FbxObjects& objects_;
  double tick_;  ///< In seconds.
  cooking::Allowance& allowance_;
  cooking::SourceClip clip_;
  std::map<const FbxRecord*, std::size_t> layer_of_;  ///< For each group of curves.
  double start_ = 0;
  double stop_ = 1e9;
};

}  // namespace

Status read_takes(const FbxRecord& file, const FbxObjects& objects, std::span<const FbxNode> nodes,
                  cooking::Allowance& allowance, cooking::SourceModel& model) {
  for (const FbxRecord& stack : file["Objects"].children) {
    if (stack.name != "AnimationStack") {
      continue;
    }
    TakeReader reader(objects, stack, tick_of(file), allowance);
    for (std::size_t index = 0; index < nodes.size(); ++index) {
      HELIO_TRY(reader.add_pose(nodes[index], index));
      HELIO_TRY(reader.add_weights(nodes[index], index, model.nodes[index].weights));
    }
    // Exporters write a take whether or not anything is animated.
    if (cooking::SourceClip clip = std::move(reader).take(); !clip.tracks.empty()) {
      model.clips.push_back(std::move(clip));
    }
  }
  return {};
}

}  // namespace helio::foreign
