#include "helio/render/detail/drawn_maker.hpp"

#include <algorithm>

#include "helio/render/detail/programs.hpp"

namespace helio::detail {
namespace {

constexpr VkBufferUsageFlags geometry_usage =
    VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT |
    VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;

/// A full budget is then at most 2,048 blocks, of the 4,096 that some drivers allow.
VkDeviceSize block_size_for(std::int64_t budget) {
  return std::clamp<std::int64_t>(budget / 512, 16 << 10, 64 << 20);
}

gpu::PoolOptions asset_pool(VkBufferUsageFlags usage, Ledger& ledger, std::int64_t budget) {
  return {usage, gpu::Residence::Device, block_size_for(budget),
          [&ledger](std::int64_t change) { ledger.add(Account::Spare, {.gpu = change}); }};
}

MemoryUse use_of(const gpu::Room& room, std::size_t cpu_bytes = 0) {
  return {static_cast<std::int64_t>(cpu_bytes), static_cast<std::int64_t>(room.bytes())};
}

VkFormat vulkan_format(TextureFormat format) {
  switch (format) {
    case TextureFormat::Rgba8Srgb:
      return VK_FORMAT_R8G8B8A8_SRGB;
    case TextureFormat::Rgba8Linear:
      return VK_FORMAT_R8G8B8A8_UNORM;
    case TextureFormat::Rgb9e5:
      return VK_FORMAT_E5B9G9R9_UFLOAT_PACK32;
    case TextureFormat::Bc1Srgb:
      return VK_FORMAT_BC1_RGB_SRGB_BLOCK;
    case TextureFormat::Bc4Grey:
      return VK_FORMAT_BC4_UNORM_BLOCK;
    case TextureFormat::Bc5Normal:
      return VK_FORMAT_BC5_UNORM_BLOCK;
    case TextureFormat::Bc7Srgb:
      return VK_FORMAT_BC7_SRGB_BLOCK;
    case TextureFormat::Bc7Linear:
      return VK_FORMAT_BC7_UNORM_BLOCK;
  }
  panic("a texture has no known format");
}

DrawnModel::Mesh locate(const ModelData& model, const Mesh& mesh, const DrawnGeometry::Piece& piece,
                        const DrawnGeometry& geometry, const gpu::Room& room) {
  const auto number = [&](std::size_t start, std::size_t stride, Slice slice) {
    return static_cast<std::int32_t>((room.offset() + start) / stride + slice.first);
  };
  const std::int32_t first_vertex = number(0, sizeof(PackedVertex), piece.vertices);
  DrawnModel::Mesh located{.place = {room.buffer(),
                                     {mesh.bounds.center(), gpu::count_of(piece.levels),
                                      mesh.bounds.size() * 0.5F, first_vertex}},
                           .grid = mesh.grid,
                           .topology = mesh.topology,
                           .unlit = mesh.unlit != 0};
  MeshData& data = located.place.data;
  data.level_starts[0] = number(geometry.indices_start, sizeof(std::uint32_t), piece.indices);
  for (std::size_t level = 0; level < piece.levels.size(); ++level) {
    data.level_starts[level + 1] = data.level_starts[level] + piece.levels[level].indices.count;
    data.level_errors[level] = piece.levels[level].error;
  }
  if (piece.second_uvs.count != 0) {
    const std::int64_t first = number(geometry.second_uvs_start, sizeof(Vec2), piece.second_uvs);
    located.second_uvs = room.buffer_address() + (first - first_vertex) * sizeof(Vec2);
  }
  if (piece.bound_start != 0) {
    located.job = {.grid = mesh.bind_grid,
                   .source = room.buffer_address() + room.offset() + piece.bound_start,
                   .vertex_count = piece.vertices.count,
                   .influence_count = mesh.influences.count / mesh.vertices.count};
    located.pose_bounds = {model, mesh};
    located.faceted = mesh.faceted != 0;
  }
  return located;
}

}  // namespace

/// What an upload needs until the GPU has carried it out.
struct DrawnMaker::Transfer {
  Charge charge;
  gpu::Room staging;
  std::shared_ptr<const Made> target;
};

DrawnMaker::DrawnMaker(gpu::Device& device, Ledger& ledger, std::int64_t budget)
    : ledger_(ledger),
      geometry_(device, asset_pool(geometry_usage, ledger, budget)),
      images_(device, asset_pool(0, ledger, budget)),
      staging_(device, {VK_BUFFER_USAGE_TRANSFER_SRC_BIT, gpu::Residence::Upload}),
      uploader_(device, 8 * block_size_for(budget)) {}

Result<std::shared_ptr<Made>> DrawnMaker::make(const MakeRequest& request, const Toolkit& kit) {
  const std::string_view type = request.record.type;
  if (type == asset_type::model) {
    return make(HELIO_TRY(decode_model(request.cooked)), request.level);
  }
  if (type == asset_type::texture) {
    return make(HELIO_TRY(decode_texture(request.cooked)), request.level);
  }
  // What a driver takes for pipelines cannot be known, so the file's size stands for it.
  Charge charge(ledger_, Account::Assets, {.cpu = std::ssize(request.cooked)});
  if (type == asset_type::material) {
    auto made = std::make_shared<DrawnMaterial>();
    made->asset = HELIO_TRY(decode_material(request.cooked));
    made->charge = std::move(charge);
    return made;
  }
  const ShaderAsset shader = HELIO_TRY(decode_shader(request.cooked));
  auto made = std::make_shared<DrawnShader>();
  made->program = HELIO_TRY(kit.make_program(shader));
  made->charge = std::move(charge);
  return made;
}

Result<std::shared_ptr<DrawnMaker::Transfer>> DrawnMaker::stage(
    std::size_t size, std::shared_ptr<const Made> target) {
  gpu::Room staging = HELIO_TRY(staging_.take(size));
  Charge charge(ledger_, Account::InTransit, use_of(staging));
  return std::make_shared<Transfer>(std::move(charge), std::move(staging), std::move(target));
}

Result<std::shared_ptr<DrawnModel>> DrawnMaker::make(const ModelData& model, int level) {
  const DrawnGeometry geometry = measure_geometry(model, level);
  auto made = std::make_shared<DrawnModel>();
  if (geometry.size == 0) {
    return made;
  }
  made->geometry = HELIO_TRY(geometry_.take(geometry.size, sizeof(PackedVertex)));
  made->meshes.reserve(model.meshes.size());
  for (std::size_t mesh = 0; mesh < model.meshes.size(); ++mesh) {
    made->meshes.push_back(
        locate(model, model.meshes[mesh], geometry.meshes[mesh], geometry, made->geometry));
  }
  made->materials.assign_range(model.materials);
  made->parts.assign_range(model.parts);
  const std::size_t lists = std::span(made->meshes).size_bytes() + model.materials.size_bytes() +
                            model.parts.size_bytes();
  std::erase_if(made->parts, [&](const ModelPart& part) {
    return geometry.meshes[part.mesh].indices.count == 0;
  });
  made->charge = {ledger_, Account::Assets, use_of(made->geometry, lists)};

  std::shared_ptr<Transfer> transfer = HELIO_TRY(stage(geometry.size, made));
  const gpu::Room& staging = transfer->staging;
  write_geometry(model, geometry, staging.mapped());
  HELIO_TRY(uploader_.send(staging, geometry.size, made->geometry, std::move(transfer)));
  return made;
}

Result<std::shared_ptr<DrawnTexture>> DrawnMaker::make(const TextureData& texture, int level) {
  const std::uint32_t first = std::min<std::uint32_t>(level, mip_count(texture.size) - 1);
  const Extent size = mip_size(texture.size, first);
  auto made = std::make_shared<DrawnTexture>();
  made->image = HELIO_TRY(images_.make_texture({.size = size,
                                                .format = vulkan_format(texture.format),
                                                .mips = mip_count(size),
                                                .grey = texture.format == TextureFormat::Bc4Grey}));
  made->charge = {ledger_, Account::Assets, use_of(made->image.room)};

  const ByteSpan pixels = texture.pixels.subspan(mip_offset(texture.size, first, texture.format));
  std::shared_ptr<Transfer> transfer = HELIO_TRY(stage(pixels.size(), made));
  const gpu::Room& staging = transfer->staging;
  std::ranges::copy(pixels, staging.mapped());
  HELIO_TRY(uploader_.send(staging, made->image.texture, std::move(transfer)));
  return made;
}

}  // namespace helio::detail
