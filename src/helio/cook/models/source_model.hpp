// A model as its file has it, whatever the format. A reader fills one in, with every index in range
// and every number finite; all later steps work on this alone.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "helio/anim/clip_data.hpp"
#include "helio/cook/models/geometry.hpp"
#include "helio/scene/skeleton_data.hpp"
#include "helio/scene/visuals.hpp"

namespace helio::cooking {

/// Gives a file that the model names, by the path as it is written there.
using ReadBeside = std::function<Result<Bytes>(const std::string& written)>;

/// Where something is in the file, for a fault that is found later.
struct Origin {
  std::string path;  ///< Such as `meshes[0].primitives[2]`.
  Place place;

  [[nodiscard]] Error error(std::string_view message) const;
};

struct ModelImage {
  Origin origin;
  std::string name;
  std::string path;  ///< As it is written. Empty if it is embedded.
  Bytes bytes;       ///< If it is embedded: an image file.
};

/// Of `texture_slots`.
inline constexpr std::size_t normal_slot = 2;

struct SourceMaterial {
  Material material;  ///< A reader fills in no texture's GUID.
  std::array<std::optional<std::size_t>, texture_slots.size()> images;
  /// Which of the file's sets of UVs its textures use, in the order that a mesh keeps them.
  std::vector<std::size_t> uv_sets;
  std::string name;

  void set_name(std::string_view written) {
    name = written;
    material.name = material_name(written);
  }

  /// The two that a mesh keeps: those, and then the file's first.
  [[nodiscard]] std::array<std::size_t, 2> kept_uv_sets() const;
  /// Fails, and does nothing, if that would take a third set of UVs.
  Status set_texture(std::size_t slot, std::size_t image, std::size_t uv_set, TextureUse use);
};

struct SourcePrimitive {
  Geometry geometry;  ///< With at least one index.
  std::optional<std::size_t> material;
};

struct SourceMesh {
  std::string name;
  std::vector<SourcePrimitive> primitives;
  std::vector<std::string> target_names;  ///< One for each morph target; any may be empty.
  std::vector<float> weights;             ///< The same number.
};

struct SourceNode {
  std::string name;
  std::size_t index_in_file = 0;
  std::optional<std::size_t> parent;  ///< An earlier one.
  Pose pose;
  Affine transform;  ///< The same as `pose`, but for any shear in the file's matrix.
  std::optional<std::size_t> mesh;
  std::optional<std::size_t> skin;  ///< It has every joint that the mesh uses.
  std::vector<float> weights;       ///< One for each of the mesh's morph targets.
  std::vector<Affine> instances;    ///< If there are any, the mesh is drawn at each of these.
  std::optional<Camera> camera;
  std::optional<Light> light;  ///< With a range of 0 if it has none.
};

/// As in glTF. There is at least one time, and they never fall. For each, `values` has one value of
/// `width` numbers; or if it is cubic, the slope in, it, and the slope out.
struct SourceTrack {
  std::size_t node = 0;
  TrackTarget target = TrackTarget::Position;
  TrackCurve curve = TrackCurve::Linear;
  std::size_t width = 3;
  std::vector<float> times;
  std::vector<float> values;
};

struct SourceClip {
  std::string name;
  float duration = 0;
  std::vector<SourceTrack> tracks;
};

enum class ModelFormat : std::uint8_t { Gltf, Fbx, Obj };

struct SourceModel {
  ModelFormat format = ModelFormat::Gltf;
  std::vector<ModelImage> images;
  std::vector<SourceMaterial> materials;
  std::vector<SourceMesh> meshes;
  std::vector<SourceNode> nodes;  ///< Depth first.
  std::size_t shown_nodes = 0;    ///< This many at the start are the default scene.
  std::vector<std::vector<SkinJoint>> skins;
  std::vector<SourceClip> clips;
  std::vector<std::string> required_extensions;
  std::vector<Error> warnings;  ///< About what was left out.

  [[nodiscard]] std::span<const SourceNode> shown() const { return {nodes.data(), shown_nodes}; }
  /// Where the primitive names none, that is glTF's default, or in other formats a matt grey.
  [[nodiscard]] const SourceMaterial& material_of(const SourcePrimitive& primitive) const;
};

/// Turns the whole model, clips included, and scales it evenly. A negative scale mirrors it.
void transform_roots(SourceModel& model, Quat rotation, float scale);

bool is_finite(std::span<const float> numbers);
bool is_finite(const Affine& transform);

}  // namespace helio::cooking
