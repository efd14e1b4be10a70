#include "helio/render/detail/texture_upload.hpp"

namespace helio::detail {
namespace {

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

}  // namespace

Result<std::uint32_t> upload_texture(gpu::TextureTable& table, const TextureData& texture) {
  const gpu::ImageShape shape{.size = texture.size,
                              .format = vulkan_format(texture.format),
                              .mips = mip_count(texture.size),
                              .grey = texture.format == TextureFormat::Bc4Grey};
  return table.add_texture(shape, texture.pixels);
}

}  // namespace helio::detail
