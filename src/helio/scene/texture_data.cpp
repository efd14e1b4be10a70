#include "helio/scene/texture_data.hpp"

#include <algorithm>
#include <bit>

namespace helio {
namespace {

constexpr std::string_view texture_magic = "helio.texture 1";

}  // namespace

std::uint32_t mip_count(Extent size) {
  return std::bit_width(std::max(size.width, size.height));
}

Extent mip_size(Extent size, std::uint32_t level) {
  return {std::max(size.width >> level, 1U), std::max(size.height >> level, 1U)};
}

std::size_t mip_bytes(Extent size, TextureFormat format) {
  if (format < TextureFormat::Bc1Srgb) {
    return std::size_t{4} * size.width * size.height;
  }
  const std::size_t block_size = format <= TextureFormat::Bc4Grey ? 8 : 16;
  return block_size * ((size.width + 3) / 4) * ((size.height + 3) / 4);
}

std::size_t mip_offset(Extent size, std::uint32_t level, TextureFormat format) {
  std::size_t offset = 0;
  for (std::uint32_t before = 0; before < level; ++before) {
    offset += mip_bytes(mip_size(size, before), format);
  }
  return offset;
}

Bytes encode_texture(const TextureData& texture) {
  ByteWriter out;
  out.write_text(texture_magic);
  out.write(texture.size);
  out.write(texture.format);
  out.write_array(texture.pixels);
  return out.take();
}

Result<TextureData> decode_texture(ByteSpan cooked) {
  ByteReader in(cooked);
  const bool recognised = in.read_text() == texture_magic;
  const TextureData texture{in.read<Extent>(), in.read<TextureFormat>(),
                            in.read_array<std::byte>()};
  if (!recognised || !in.finished() || texture.size.empty() ||
      std::max(texture.size.width, texture.size.height) > max_texture_side ||
      texture.format > TextureFormat::Bc7Linear ||
      texture.pixels.size() != mip_offset(texture.size, mip_count(texture.size), texture.format)) {
    return fail("this is not a cooked texture");
  }
  return texture;
}

}  // namespace helio
