// Judges helio's block encoders by a decoder that helio did not write: the Vulkan driver's.
#pragma once

#include "helio/gpu/graph_runner.hpp"
#include "helio/scene/texture_data.hpp"

namespace helio::testing {

class DriverDecoder {
 public:
  static Result<DriverDecoder> create(Log& log);

  /// One mip in a block format, as its 8-bit codes. Channels that it lacks are 0, and alpha 255.
  Result<Image> decode(ByteSpan blocks, Extent size, TextureFormat format);

 private:
  DriverDecoder(std::unique_ptr<gpu::Device> device, gpu::FrameRing frame)
      : device_(std::move(device)), frame_(std::move(frame)) {}

  std::unique_ptr<gpu::Device> device_;
  gpu::FrameRing frame_;
};

/// In decibels, over the first `channels` of each pixel.
double psnr(const Image& original, const Image& decoded, std::size_t channels);

}  // namespace helio::testing
