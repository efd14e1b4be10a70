#include "helio/render/detail/library.hpp"

#include "helio/render/detail/texture_upload.hpp"

namespace helio::detail {
namespace {

/// The entry for `key`, which `make` gives the first time.
template <class Key, class Entry>
const Entry& cached(std::map<Key, Entry>& entries, const Key& key, auto make) {
  const auto found = entries.find(key);
  return found != entries.end() ? found->second : entries.emplace(key, make()).first->second;
}

VkSamplerAddressMode address_mode(Wrap wrap) {
  switch (wrap) {
    case Wrap::Clamp:
      return VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
    case Wrap::Mirror:
      return VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT;
    default:
      return VK_SAMPLER_ADDRESS_MODE_REPEAT;
  }
}

}  // namespace

template <class T>
std::optional<T> Library::reported(Result<T> result) {
  if (!result) {
    log_.fault(result.error());
    return std::nullopt;
  }
  return *std::move(result);
}

std::span<const Part> Library::parts_of(Guid model) {
  if (!model || assets_.left_out(model)) {
    return {};
  }
  return cached(models_, model,
                [&] { return reported(load_model(model)).value_or(std::vector<Part>()); });
}

Part Library::part_of(const Shape& shape) {
  Part part = cached(shape_materials_, shape.texture, [&] {
    return add_material(
        {.base_color_texture = {
             .texture = shape.texture, .wrap_u = Wrap::Clamp, .wrap_v = Wrap::Clamp}});
  });
  const bool flat = shape.kind == ShapeKind::Plane;
  const ShapeForm form = form_of(shape);
  part.mesh = cached(shape_meshes_, form, [&] {
    const ShapeMesh triangles = make_shape_mesh(form);
    MeshData mesh = add_geometry(pack(triangles.vertices, shape_grid), triangles.indices);
    mesh.half_size = {0.5F, flat ? 0 : 0.5F, 0.5F};
    return mesh;
  });
  // A plane's height means nothing, and at 0 would hide whether its node is mirrored.
  part.instance.transform =
      to_affine(Pose{.scale = {shape.size.x, flat ? 1 : shape.size.y, shape.size.z}});
  part.instance.grid = shape_grid;
  part.instance.emissive = rgb(shape.emissive);
  part.instance.metallic = shape.metallic;
  part.instance.roughness = shape.roughness;
  return part;
}

Result<std::vector<Part>> Library::load_model(Guid model) {
  const ModelData data = HELIO_TRY(assets_.load(model, asset_type::model, decode_model));
  const MeshData whole = add_geometry(data.vertices, data.indices);
  std::vector<Part> materials;
  materials.reserve(data.materials.size());
  for (const Material& material : data.materials) {
    materials.push_back(add_material(material));
  }
  std::map<std::pair<std::uint32_t, std::uint32_t>, Part> kinds;  // By mesh and material.
  std::vector<Part> parts;
  for (const ModelPart& source : data.parts) {
    const Mesh& mesh = data.meshes[source.mesh];
    if (mesh.topology != Topology::Triangles || mesh.indices.count == 0) {
      continue;
    }
    parts.push_back(cached(kinds, {source.mesh, source.material}, [&] {
      Part part = materials[source.material];
      part.instance.grid = mesh.grid;
      part.mesh = {.center = mesh.bounds.center(),
                   .index_count = mesh.indices.count,
                   .half_size = mesh.bounds.size() * 0.5F,
                   .first_index = whole.first_index + mesh.indices.first,
                   .first_vertex = whole.first_vertex + static_cast<int>(mesh.vertices.first)};
      add_second_uvs(part, mesh.second_uvs.of(data.second_uvs));
      return part;
    }));
    parts.back().instance.transform = source.transform;
  }
  return parts;
}

void Library::add_second_uvs(Part& part, std::span<const Vec2> uvs) {
  MaterialData material = materials_[part.instance.material];
  if (material.present >> second_uv_shift == 0) {
    return;
  }
  if (uvs.empty()) {  // The first set stands in.
    material.present &= (1U << second_uv_shift) - 1;
  } else {
    const VkDeviceSize first = second_uvs_.append(std::as_bytes(uvs)) / sizeof(Vec2);
    material.second_uvs = static_cast<std::int32_t>(first) - part.mesh.first_vertex;
  }
  part.instance.material = materials_.add();
  materials_.edit(part.instance.material) = material;
}

MeshData Library::add_geometry(std::span<const PackedVertex> vertices,
                               std::span<const std::uint32_t> indices) {
  const VkDeviceSize first_vertex =
      vertices_.append(std::as_bytes(vertices)) / sizeof(PackedVertex);
  const VkDeviceSize first_index = indices_.append(std::as_bytes(indices)) / sizeof(std::uint32_t);
  return {.index_count = gpu::count_of(indices),
          .first_index = static_cast<std::uint32_t>(first_index),
          .first_vertex = static_cast<std::int32_t>(first_vertex)};
}

Part Library::add_material(const Material& material) {
  MaterialData data{
      .normal_scale = material.normal_scale,
      .occlusion_strength = material.occlusion_strength,
      .alpha_cutoff = material.alpha_mode == AlphaMode::Mask ? material.alpha_cutoff : 0};
  const std::array uses = {&material.base_color_texture, &material.metallic_roughness_texture,
                           &material.normal_texture, &material.occlusion_texture,
                           &material.emissive_texture};
  for (std::size_t slot = 0; slot < uses.size(); ++slot) {
    if (const std::optional<MapData> map = map_for(*uses[slot])) {
      data.maps[slot] = *map;
      data.present |= (uses[slot]->uv_set != 0 ? 1U << second_uv_shift | 1U : 1U) << slot;
    }
  }
  const std::uint32_t index = materials_.add();
  materials_.edit(index) = data;
  const bool blends = material.alpha_mode == AlphaMode::Blend;
  return {.instance = {.color = {rgb(material.base_color), material.base_color.a},
                       .emissive = material.emissive,
                       .metallic = material.metallic,
                       .roughness = material.roughness,
                       .material = index,
                       .flags = (material.unlit != 0 ? instance_flag::unlit : 0) |
                                (blends ? instance_flag::uses_alpha : 0)},
          .alpha_mode = material.alpha_mode,
          .textured = data.present != 0,
          .double_sided = material.double_sided != 0};
}

std::optional<MapData> Library::map_for(const TextureUse& use) {
  if (!use.texture || assets_.left_out(use.texture)) {
    return std::nullopt;
  }
  const std::optional<std::uint32_t> image =
      cached(images_, use.texture, [&] { return reported(load_texture(use.texture)); });
  // On some GPUs, anisotropic filtering smooths a texture that asked for hard texels.
  const std::optional<std::uint32_t> sampler = reported(
      textures_.add_sampler({.magnify = use.nearest != 0 ? VK_FILTER_NEAREST : VK_FILTER_LINEAR,
                             .wrap_u = address_mode(use.wrap_u),
                             .wrap_v = address_mode(use.wrap_v),
                             .mips = true,
                             .anisotropy = use.nearest != 0 ? 1 : anisotropy_}));
  if (!image || !sampler) {
    return std::nullopt;
  }
  return MapData{use.u_row, *image, use.v_row, *sampler};
}

Result<std::uint32_t> Library::load_texture(Guid texture) {
  const TextureData data = HELIO_TRY(assets_.load(texture, asset_type::texture, decode_texture));
  return in_file(assets_.path_of(texture), upload_texture(textures_, data));
}

Result<LibraryResources> Library::upload(gpu::FrameGraph& graph, gpu::FrameRing& frame) {
  LibraryResources resources{.textures = textures_.set()};
  resources.vertices = HELIO_TRY(vertices_.upload(graph, frame));
  resources.indices = HELIO_TRY(indices_.upload(graph, frame));
  resources.second_uvs = HELIO_TRY(second_uvs_.upload(graph, frame));
  resources.materials = HELIO_TRY(materials_.upload(graph, frame));
  resources.new_textures = HELIO_TRY(textures_.upload(graph, frame));
  return resources;
}

}  // namespace helio::detail
