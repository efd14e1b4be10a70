#include "helio/gpu/memory.hpp"

#include <vma/vk_mem_alloc.h>

namespace helio::gpu {
namespace {

VkBufferCreateInfo buffer_info(VkDeviceSize size, VkBufferUsageFlags usage) {
  return {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = usage};
}

VkImageCreateInfo image_info(const ImageShape& shape, VkImageUsageFlags usage) {
  return {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
          .imageType = VK_IMAGE_TYPE_2D,
          .format = shape.format,
          .extent = {shape.size.width, shape.size.height, 1},
          .mipLevels = shape.mips,
          .arrayLayers = 1,
          .samples = shape.samples,
          .tiling = VK_IMAGE_TILING_OPTIMAL,
          .usage = usage};
}

VmaAllocationCreateInfo allocation_info(Residence residence) {
  if (residence == Residence::Device) {
    return {.usage = VMA_MEMORY_USAGE_AUTO};
  }
  const VmaAllocationCreateFlags access =
      residence == Residence::Upload ? VMA_ALLOCATION_CREATE_HOST_ACCESS_SEQUENTIAL_WRITE_BIT
                                     : VMA_ALLOCATION_CREATE_HOST_ACCESS_RANDOM_BIT;
  return {.flags = access | VMA_ALLOCATION_CREATE_MAPPED_BIT,
          .usage = VMA_MEMORY_USAGE_AUTO_PREFER_HOST,
          .requiredFlags = VK_MEMORY_PROPERTY_HOST_COHERENT_BIT};
}

Result<Texture> with_view(Device& device, Owned<VkImage> image, const ImageShape& shape) {
  Owned<VkImageView> view = HELIO_TRY(make_view(device, image.get(), shape));
  return Texture{std::move(image), std::move(view), shape};
}

}  // namespace

Result<Buffer> make_buffer(Device& device, VkDeviceSize size, VkBufferUsageFlags usage,
                           Residence residence) {
  const VkBufferCreateInfo info = buffer_info(size, usage);
  const VmaAllocationCreateInfo memory = allocation_info(residence);
  VmaAllocator allocator = device.allocator();
  VkBuffer buffer = nullptr;
  VmaAllocation allocation = nullptr;
  VmaAllocationInfo made{};
  HELIO_TRY(check(vmaCreateBuffer(allocator, &info, &memory, &buffer, &allocation, &made),
                  "make a buffer"));
  return Buffer{{device, buffer, [=] { vmaDestroyBuffer(allocator, buffer, allocation); }},
                size,
                static_cast<std::byte*>(made.pMappedData)};
}

Status check_size(const Device& device, Extent image) {
  const std::uint32_t limit = device.limits().maxImageDimension2D;
  if (image.width > limit || image.height > limit) {
    return fail("an image of {}x{} is too large: this GPU takes up to {} pixels a side",
                image.width, image.height, limit);
  }
  return {};
}

Result<Texture> make_texture(Device& device, const ImageShape& shape, VkImageUsageFlags usage) {
  HELIO_TRY(check_size(device, shape.size));
  const VkImageCreateInfo info = image_info(shape, usage);
  const VmaAllocationCreateInfo memory = allocation_info(Residence::Device);
  VmaAllocator allocator = device.allocator();
  VkImage image = nullptr;
  VmaAllocation allocation = nullptr;
  HELIO_TRY(check(vmaCreateImage(allocator, &info, &memory, &image, &allocation, nullptr),
                  "make an image"));
  return with_view(device, {device, image, [=] { vmaDestroyImage(allocator, image, allocation); }},
                   shape);
}

Result<Owned<VkImageView>> make_view(Device& device, VkImage image, const ImageShape& shape) {
  const VkComponentSwizzle rest =
      shape.grey ? VK_COMPONENT_SWIZZLE_R : VK_COMPONENT_SWIZZLE_IDENTITY;
  const VkImageViewCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                   .image = image,
                                   .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                   .format = shape.format,
                                   .components = {.g = rest, .b = rest},
                                   .subresourceRange = whole_image(shape.format)};
  return device.make(vkCreateImageView, vkDestroyImageView, info);
}

VkMemoryRequirements buffer_needs(const Device& device, VkDeviceSize size,
                                  VkBufferUsageFlags usage) {
  const VkBufferCreateInfo info = buffer_info(size, usage);
  const VkDeviceBufferMemoryRequirements query{VK_STRUCTURE_TYPE_DEVICE_BUFFER_MEMORY_REQUIREMENTS,
                                               nullptr, &info};
  VkMemoryRequirements2 needs{VK_STRUCTURE_TYPE_MEMORY_REQUIREMENTS_2};
  vkGetDeviceBufferMemoryRequirements(device.handle(), &query, &needs);
  return needs.memoryRequirements;
}

VkMemoryRequirements image_needs(const Device& device, const ImageShape& shape,
                                 VkImageUsageFlags usage) {
  const VkImageCreateInfo info = image_info(shape, usage);
  const VkDeviceImageMemoryRequirements query{VK_STRUCTURE_TYPE_DEVICE_IMAGE_MEMORY_REQUIREMENTS,
                                              nullptr, &info};
  VkMemoryRequirements2 needs{VK_STRUCTURE_TYPE_MEMORY_REQUIREMENTS_2};
  vkGetDeviceImageMemoryRequirements(device.handle(), &query, &needs);
  return needs.memoryRequirements;
}

Result<Heap> make_heap(Device& device, const VkMemoryRequirements& needs) {
  const VmaAllocationCreateInfo memory{
      .flags = VMA_ALLOCATION_CREATE_DEDICATED_MEMORY_BIT | VMA_ALLOCATION_CREATE_CAN_ALIAS_BIT,
      .preferredFlags = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT};
  VmaAllocator allocator = device.allocator();
  VmaAllocation allocation = nullptr;
  HELIO_TRY(check(vmaAllocateMemory(allocator, &needs, &memory, &allocation, nullptr),
                  "get memory for a frame"));
  return Heap(device, allocation, [=] { vmaFreeMemory(allocator, allocation); });
}

Result<Buffer> place_buffer(Device& device, const Heap& heap, VkDeviceSize offset,
                            VkDeviceSize size, VkBufferUsageFlags usage) {
  const VkBufferCreateInfo info = buffer_info(size, usage);
  VkBuffer buffer = nullptr;
  HELIO_TRY(check(vmaCreateAliasingBuffer2(device.allocator(), heap.get(), offset, &info, &buffer),
                  "make a buffer"));
  return Buffer{device.own(buffer, vkDestroyBuffer), size};
}

Result<Texture> place_texture(Device& device, const Heap& heap, VkDeviceSize offset,
                              const ImageShape& shape, VkImageUsageFlags usage) {
  const VkImageCreateInfo info = image_info(shape, usage);
  VkImage image = nullptr;
  HELIO_TRY(check(vmaCreateAliasingImage2(device.allocator(), heap.get(), offset, &info, &image),
                  "make an image"));
  return with_view(device, device.own(image, vkDestroyImage), shape);
}

}  // namespace helio::gpu
