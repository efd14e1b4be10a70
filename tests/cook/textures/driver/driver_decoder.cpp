#include "tests/cook/textures/driver/driver_decoder.hpp"

#include <cmath>

#include "helio/gpu/readback.hpp"

namespace helio::testing {
namespace {

/// Never sRGB, so that the codes are not converted.
VkFormat raw_format(TextureFormat format) {
  return format == TextureFormat::Bc1Srgb     ? VK_FORMAT_BC1_RGB_UNORM_BLOCK
         : format == TextureFormat::Bc4Grey   ? VK_FORMAT_BC4_UNORM_BLOCK
         : format == TextureFormat::Bc5Normal ? VK_FORMAT_BC5_UNORM_BLOCK
                                              : VK_FORMAT_BC7_UNORM_BLOCK;
}

}  // namespace

Result<DriverDecoder> DriverDecoder::create(Log& log) {
  gpu::add_bundled_drivers();
  std::unique_ptr<gpu::Device> device = HELIO_TRY(gpu::Device::create(log, {}));
  gpu::FrameRing frame = HELIO_TRY(gpu::FrameRing::create(*device));
  return DriverDecoder(std::move(device), std::move(frame));
}

Result<Image> DriverDecoder::decode(ByteSpan blocks, Extent size, TextureFormat format) {
  using enum gpu::Access;
  constexpr VkImageSubresourceLayers colors{VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};
  HELIO_TRY(frame_.begin());
  const gpu::Slice staged = HELIO_TRY(frame_.stage(blocks));
  const gpu::ImageShape shape{size, VK_FORMAT_R8G8B8A8_UNORM};
  // An image gets a view, which needs a use other than copying.
  constexpr VkImageUsageFlags usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                                      VK_IMAGE_USAGE_TRANSFER_DST_BIT;
  const auto from = HELIO_TRY(gpu::make_texture(*device_, {size, raw_format(format)}, usage));
  const auto to = HELIO_TRY(gpu::make_texture(*device_, shape, usage));
  gpu::FrameGraph graph;
  const auto packed = graph.import_image("blocks", from.shape, from.image.get(), from.view.get());
  const auto plain = graph.import_image("pixels", to.shape, to.image.get(), to.view.get());
  const auto upload = [&](gpu::Commands& commands) {
    const VkBufferImageCopy region{.bufferOffset = staged.offset,
                                   .imageSubresource = colors,
                                   .imageExtent = {size.width, size.height, 1}};
    vkCmdCopyBufferToImage(commands.handle(), staged.buffer, from.image.get(),
                           gpu::traits_of(CopyTo).layout, 1, &region);
  };
  const auto blit = [&](gpu::Commands& commands) {
    const VkOffset3D corner{static_cast<int>(size.width), static_cast<int>(size.height), 1};
    const VkImageBlit region{colors, {{}, corner}, colors, {{}, corner}};
    vkCmdBlitImage(commands.handle(), from.image.get(), gpu::traits_of(CopyFrom).layout,
                   to.image.get(), gpu::traits_of(CopyTo).layout, 1, &region, VK_FILTER_NEAREST);
  };
  graph.add_pass({"upload", {{packed, CopyTo}}, upload});
  graph.add_pass({"decode", {{packed, CopyFrom}, {plain, CopyTo}}, blit});
  const gpu::Buffer pixels = HELIO_TRY(gpu::read_back(*device_, graph, plain));
  gpu::GraphRunner runner;
  HELIO_TRY(runner.run(graph, frame_));
  const std::uint64_t submission = HELIO_TRY(frame_.submit());
  HELIO_TRY(device_->wait(submission));
  return gpu::to_image(pixels, shape);
}

double psnr(const Image& original, const Image& decoded, std::size_t channels) {
  double squares = 0;
  double count = 0;
  for (std::size_t at = 0; at < original.pixels.size(); ++at) {
    if (at % 4 < channels) {
      const int miss = original.pixels[at] - decoded.pixels[at];
      squares += miss * miss;
      ++count;
    }
  }
  return squares == 0 ? HUGE_VAL : 10 * std::log10(255.0 * 255.0 * count / squares);
}

}  // namespace helio::testing
