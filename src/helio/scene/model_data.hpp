// A cooked model: meshes, materials, and where each piece sits. It is used in place.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "helio/core/bytes.hpp"
#include "helio/core/error.hpp"
#include "helio/core/ids.hpp"
#include "helio/scene/slice.hpp"
#include "helio/scene/vertex.hpp"

namespace helio {

/// Triangles are counter-clockwise from outside.
enum class Topology : std::uint8_t { Points, Lines, Triangles };

constexpr std::uint32_t corners_of(Topology topology) {
  return static_cast<std::uint32_t>(topology) + 1;
}

/// Fewer triangles, on the same vertices.
struct MeshLevel {
  Slice indices;
  float error = 0;  ///< About how far it strays from the full mesh, in the mesh's units.
};

struct Influence {
  std::uint16_t joint = 0;   ///< Its place in the skin.
  std::uint16_t weight = 0;  ///< A vertex's add up to 0xffff, and come heaviest first.
};

/// What a morph target adds to a vertex, at a weight of 1.
struct MorphDelta {
  std::uint32_t vertex = 0;
  Vec3 position{0};
  Vec3 normal{0};
  Vec3 tangent{0};
};

struct MorphTarget {
  Slice name;
  Slice deltas;  ///< Of the vertices that it changes, in their order.
};

/// Each slice is of the array of that name in `ModelData`. Indices count from the first vertex.
struct Mesh {
  Slice indices;
  Slice vertices;  ///< As they are drawn: with the skin and the morph targets applied.
  Box bounds;
  VertexGrid grid;
  Slice levels;      ///< Each coarser than the last.
  Slice second_uvs;  ///< One for each vertex, or none.
  /// Of `vertices`: the same ones before any skin or morph target, or none if it has neither.
  Slice bind_vertices;
  VertexGrid bind_grid;
  Slice influences;  ///< The same number for each vertex.
  Slice targets;
  Topology topology = Topology::Triangles;
  std::uint8_t unlit = 0;    ///< 1 for points or lines that have no normals.
  std::uint8_t faceted = 0;  ///< 1 for triangles that had none, and so have those of their faces.
  std::uint8_t unused = 0;
};

enum class Wrap : std::uint8_t { Repeat, Clamp, Mirror };

/// How a texture is read where its texels are smaller than pixels. The first word is the filter
/// within a mip, and the second that between mips, if there are any.
enum class Minify : std::uint8_t {
  LinearLinear,
  LinearNearest,
  NearestLinear,
  NearestNearest,
  Linear,
  Nearest
};

struct TextureUse {
  Guid texture;  ///< Null for none.
  /// The texture is sampled at `(dot(u_row, (u, v, 1)), dot(v_row, (u, v, 1)))`.
  Vec3 u_row{1, 0, 0};
  Vec3 v_row{0, 1, 0};
  Wrap wrap_u = Wrap::Repeat;
  Wrap wrap_v = Wrap::Repeat;
  std::uint8_t nearest = 0;  ///< 1 to magnify without filtering.
  std::uint8_t uv_set = 0;   ///< 1 for the mesh's second UVs.
  Minify minify = Minify::LinearLinear;
  std::array<std::uint8_t, 3> unused{};

  /// Scale, then rotation, then offset. The turn is counter-clockwise as seen, with V pointing
  /// down.
  void set_transform(Vec2 offset, float rotation, Vec2 scale);
};

enum class AlphaMode : std::uint8_t { Opaque, Mask, Blend };

/// glTF's metallic-roughness material, with its defaults and its use of each texture's channels.
struct Material {
  TextureUse base_color_texture;          ///< sRGB.
  TextureUse metallic_roughness_texture;  ///< Linear.
  TextureUse normal_texture;              ///< Linear.
  TextureUse occlusion_texture;           ///< Linear.
  TextureUse emissive_texture;            ///< sRGB.
  Color base_color;
  Vec3 emissive{0};  ///< With its strength multiplied in.
  float metallic = 1;
  float roughness = 1;
  float normal_scale = 1;
  float occlusion_strength = 1;
  float alpha_cutoff = 0.5F;
  AlphaMode alpha_mode = AlphaMode::Opaque;
  std::uint8_t double_sided = 0;
  std::uint8_t unlit = 0;
  std::uint8_t unused = 0;
  std::uint32_t name = 0;  ///< By `material_name`.
};

/// What a material's name is kept as. It is zero for none.
std::uint32_t material_name(std::string_view name);

/// A material's textures, in the order of its fields.
inline constexpr std::array texture_slots = {
    &Material::base_color_texture, &Material::metallic_roughness_texture, &Material::normal_texture,
    &Material::occlusion_texture, &Material::emissive_texture};

/// One mesh, drawn with one material, somewhere in the model.
struct ModelPart {
  Affine transform;
  std::uint32_t mesh = 0;
  std::uint32_t material = 0;
  /// In the skeleton of the file that the model came from, if it has one.
  std::uint32_t node = no_index;
  std::uint32_t skin = no_index;
  Affine in_node;  ///< Where it is in that node's space, if it has no skin.
};

/// Views of arrays that something else owns.
struct ModelData {
  std::span<const PackedVertex> vertices;
  std::span<const std::uint32_t> indices;
  std::span<const Mesh> meshes;
  std::span<const Material> materials;
  std::span<const ModelPart> parts;
  std::span<const MeshLevel> levels;
  std::span<const Vec2> second_uvs;
  std::span<const Influence> influences;
  std::span<const MorphTarget> targets;
  std::span<const MorphDelta> deltas;
  std::string_view names;
};

Bytes encode_model(const ModelData& model);
/// A model of one list of triangles. The `levels` are slices of `indices`, after the full mesh's.
Bytes encode_model(std::span<const Vertex> vertices, std::span<const std::uint32_t> indices,
                   const Material& material = {}, const Affine& transform = {},
                   std::span<const MeshLevel> levels = {});
/// The result points into `cooked`. Every index in it has been checked.
Result<ModelData> decode_model(ByteSpan cooked);

}  // namespace helio
