#include "helio/cook/models/source_model.hpp"

#include <algorithm>
#include <cmath>

namespace helio::cooking {

Error Origin::error(std::string_view message) const {
  const Error error{{}, place, std::string(message)};
  return path.empty() ? error : error.within(path);
}

std::array<std::size_t, 2> SourceMaterial::kept_uv_sets() const {
  const std::size_t first = uv_sets.empty() ? 0 : uv_sets[0];
  return {first, uv_sets.size() > 1 ? uv_sets[1] : first == 0 ? 1 : 0};
}

Status SourceMaterial::set_texture(std::size_t slot, std::size_t image, std::size_t uv_set,
                                   TextureUse use) {
  const std::size_t place = std::ranges::find(uv_sets, uv_set) - uv_sets.begin();
  if (place > 1) {
    return fail("it is left out, since it needs a third set of UVs");
  }
  if (place == uv_sets.size()) {
    uv_sets.push_back(uv_set);
  }
  use.uv_set = static_cast<std::uint8_t>(place);
  material.*texture_slots[slot] = use;
  images[slot] = image;
  return {};
}

const SourceMaterial& SourceModel::material_of(const SourcePrimitive& primitive) const {
  static const SourceMaterial metal;
  static const SourceMaterial grey{{.base_color = {0.8F, 0.8F, 0.8F}, .metallic = 0}};
  return primitive.material            ? materials[*primitive.material]
         : format == ModelFormat::Gltf ? metal
                                       : grey;
}

void transform_roots(SourceModel& model, Quat rotation, float scale) {
  const Pose change{.rotation = rotation, .scale = Vec3(scale)};
  if (change == Pose()) {
    return;
  }
  for (SourceNode& node : model.nodes) {
    if (!node.parent) {
      node.pose = {rotation * node.pose.position * scale, rotation * node.pose.rotation,
                   node.pose.scale * scale};
      node.transform = to_affine(change) * node.transform;
    }
  }
  // Each of these is linear, so it suits a cubic track's slopes as well as its values.
  for (SourceClip& clip : model.clips) {
    for (SourceTrack& track : clip.tracks) {
      if (model.nodes[track.node].parent || track.target == TrackTarget::Weights) {
        continue;
      }
      for (std::size_t first = 0; first < track.values.size(); first += track.width) {
        float* const value = &track.values[first];
        const Vec3 vector(value[0], value[1], value[2]);
        if (track.target == TrackTarget::Rotation) {
          const Quat turned = rotation * Quat(value[3], vector);
          std::ranges::copy(std::array{turned.x, turned.y, turned.z, turned.w}, value);
        } else {
          const Vec3 moved =
              (track.target == TrackTarget::Position ? rotation * vector : vector) * scale;
          std::ranges::copy(std::array{moved.x, moved.y, moved.z}, value);
        }
      }
    }
  }
}

bool is_finite(std::span<const float> numbers) {
  return std::ranges::all_of(numbers, [](float number) { return std::isfinite(number); });
}

bool is_finite(const Affine& transform) {
  return is_finite(std::bit_cast<std::array<float, 12>>(transform));
}

}  // namespace helio::cooking
