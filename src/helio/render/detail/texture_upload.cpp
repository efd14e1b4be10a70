#include "helio/render/detail/texture_upload.hpp"

namespace helio::detail {

Result<std::uint32_t> upload_texture(gpu::TextureTable& table, const TextureData& texture) {
  const bool srgb = texture.format == TextureFormat::Rgba8Srgb;
  const gpu::ImageShape shape{.size = texture.size,
                              .format = srgb ? VK_FORMAT_R8G8B8A8_SRGB : VK_FORMAT_R8G8B8A8_UNORM,
                              .mips = mip_count(texture.size)};
  return table.add_texture(shape, texture.pixels);
}

}  // namespace helio::detail
