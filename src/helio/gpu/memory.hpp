// Buffers and images, with memory of their own or placed in a heap that several share.
#pragma once

#include <cstddef>

#include "helio/gpu/device.hpp"
#include "helio/gpu/image_shape.hpp"

struct VmaAllocation_T;

namespace helio::gpu {

enum class Residence : std::uint8_t {
  Device,
  Upload,    ///< The CPU writes it, in order, and never reads it.
  Readback,  ///< The CPU reads it.
};

struct Buffer {
  Owned<VkBuffer> handle;
  VkDeviceSize size = 0;
  std::byte* mapped = nullptr;  ///< Coherent. Null for `Residence::Device`.
};

struct Texture {
  Owned<VkImage> image;
  Owned<VkImageView> view;
  ImageShape shape;
};

using Heap = Owned<VmaAllocation_T*>;

Result<Buffer> make_buffer(Device& device, VkDeviceSize size, VkBufferUsageFlags usage,
                           Residence residence = Residence::Device);
Status check_size(const Device& device, Extent image);
Result<Texture> make_texture(Device& device, const ImageShape& shape, VkImageUsageFlags usage);
Result<Owned<VkImageView>> make_view(Device& device, VkImage image, const ImageShape& shape);

VkMemoryRequirements buffer_needs(const Device& device, VkDeviceSize size,
                                  VkBufferUsageFlags usage);
VkMemoryRequirements image_needs(const Device& device, const ImageShape& shape,
                                 VkImageUsageFlags usage);
Result<Heap> make_heap(Device& device, const VkMemoryRequirements& needs);
Result<Buffer> place_buffer(Device& device, const Heap& heap, VkDeviceSize offset,
                            VkDeviceSize size, VkBufferUsageFlags usage);
Result<Texture> place_texture(Device& device, const Heap& heap, VkDeviceSize offset,
                              const ImageShape& shape, VkImageUsageFlags usage);

}  // namespace helio::gpu
