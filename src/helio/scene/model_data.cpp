#include "helio/scene/model_data.hpp"

#include <algorithm>

#include "helio/core/hash.hpp"
#include "helio/core/portable_math.hpp"

namespace helio {
namespace {

constexpr std::string_view model_magic = "helio.model 3";

// These are written as their bytes, so they must have no padding.
static_assert(sizeof(PackedVertex) == 24 && sizeof(Mesh) == 116 && sizeof(TextureUse) == 40 &&
              sizeof(Material) == 256 && sizeof(ModelPart) == 112 && sizeof(MeshLevel) == 12 &&
              sizeof(Influence) == 4 && sizeof(MorphTarget) == 16 && sizeof(MorphDelta) == 40);

bool has_sound_indices(const ModelData& model, const Mesh& mesh, Slice indices) {
  return indices.fits(model.indices) && indices.count % corners_of(mesh.topology) == 0 &&
         std::ranges::all_of(indices.of(model.indices),
                             [&](std::uint32_t index) { return index < mesh.vertices.count; });
}

bool has_sound_target(const ModelData& model, const Mesh& mesh, const MorphTarget& target) {
  return target.name.fits(model.names) && target.deltas.fits(model.deltas) &&
         std::ranges::all_of(target.deltas.of(model.deltas), [&](const MorphDelta& delta) {
           return delta.vertex < mesh.vertices.count;
         });
}

bool is_sound(const ModelData& model, const Mesh& mesh) {
  const auto is_stream = [&](Slice stream, const auto& array) {
    return stream.fits(array) && (stream.count == 0 || stream.count == mesh.vertices.count);
  };
  return mesh.topology <= Topology::Triangles && mesh.vertices.fits(model.vertices) &&
         has_sound_indices(model, mesh, mesh.indices) &&
         is_stream(mesh.second_uvs, model.second_uvs) &&
         is_stream(mesh.bind_vertices, model.vertices) && mesh.influences.fits(model.influences) &&
         mesh.influences.count % std::max(mesh.vertices.count, 1U) == 0 &&
         mesh.levels.fits(model.levels) && mesh.targets.fits(model.targets) &&
         std::ranges::all_of(mesh.levels.of(model.levels),
                             [&](const MeshLevel& level) {
                               return has_sound_indices(model, mesh, level.indices);
                             }) &&
         std::ranges::all_of(mesh.targets.of(model.targets), [&](const MorphTarget& target) {
           return has_sound_target(model, mesh, target);
         });
}

bool is_sound(const ModelData& model, const ModelPart& part) {
  return part.mesh < model.meshes.size() && part.material < model.materials.size();
}

}  // namespace

void TextureUse::set_transform(Vec2 offset, float rotation, Vec2 scale) {
  const auto cosine = static_cast<float>(portable::cos(rotation));
  const auto sine = static_cast<float>(portable::sin(rotation));
  u_row = {cosine * scale.x, sine * scale.y, offset.x};
  v_row = {-sine * scale.x, cosine * scale.y, offset.y};
}

std::uint32_t material_name(std::string_view name) {
  return name.empty() ? 0 : static_cast<std::uint32_t>(hash_text(name)) | 1;
}

Bytes encode_model(const ModelData& model) {
  ByteWriter out;
  out.write_text(model_magic);
  out.write_array(model.vertices);
  out.write_array(model.indices);
  out.write_array(model.meshes);
  out.write_array(model.materials);
  out.write_array(model.parts);
  out.write_array(model.levels);
  out.write_array(model.second_uvs);
  out.write_array(model.influences);
  out.write_array(model.targets);
  out.write_array(model.deltas);
  out.write_text(model.names);
  return out.take();
}

Bytes encode_model(std::span<const Vertex> vertices, std::span<const std::uint32_t> indices,
                   const Material& material, const Affine& transform,
                   std::span<const MeshLevel> levels) {
  const Box bounds = bounds_of(vertices);
  const Mesh mesh{.indices = {0, levels.empty() ? static_cast<std::uint32_t>(indices.size())
                                                : levels.front().indices.first},
                  .vertices = {0, static_cast<std::uint32_t>(vertices.size())},
                  .bounds = bounds,
                  .grid = grid_over(bounds, finest_step(bounds)),
                  .levels = {0, static_cast<std::uint32_t>(levels.size())}};
  const ModelPart part{transform};
  const std::vector<PackedVertex> packed = pack(vertices, mesh.grid);
  return encode_model({packed, indices, {&mesh, 1}, {&material, 1}, {&part, 1}, levels});
}

Result<ModelData> decode_model(ByteSpan cooked) {
  ByteReader in(cooked);
  const bool recognised = in.read_text() == model_magic;
  const ModelData model{in.read_array<PackedVertex>(),
                        in.read_array<std::uint32_t>(),
                        in.read_array<Mesh>(),
                        in.read_array<Material>(),
                        in.read_array<ModelPart>(),
                        in.read_array<MeshLevel>(),
                        in.read_array<Vec2>(),
                        in.read_array<Influence>(),
                        in.read_array<MorphTarget>(),
                        in.read_array<MorphDelta>(),
                        in.read_text()};
  const auto sound = [&](const auto& piece) { return is_sound(model, piece); };
  if (!recognised || !in.finished() || !std::ranges::all_of(model.meshes, sound) ||
      !std::ranges::all_of(model.parts, sound)) {
    return fail("this is not a cooked model");
  }
  return model;
}

}  // namespace helio
