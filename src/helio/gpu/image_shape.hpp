#pragma once

#include "helio/core/image.hpp"
#include "helio/gpu/vulkan.hpp"

namespace helio::gpu {

/// A two-dimensional image, without its memory.
struct ImageShape {
  Extent size;
  VkFormat format = VK_FORMAT_UNDEFINED;
  VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;
  std::uint32_t mips = 1;
  bool grey = false;  ///< Shaders read its one channel as red, green and blue.

  bool operator==(const ImageShape&) const = default;
};

/// A part of an image, in pixels.
struct Region {
  std::uint32_t left = 0;
  std::uint32_t top = 0;
  Extent size;

  bool operator==(const Region&) const = default;
};

/// Every mip of an image that has this format.
constexpr VkImageSubresourceRange whole_image(VkFormat format) {
  const bool depth = format == VK_FORMAT_D16_UNORM || format == VK_FORMAT_D32_SFLOAT;
  return {depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT, 0, VK_REMAINING_MIP_LEVELS,
          0, 1};
}

}  // namespace helio::gpu
