// The ways in which a pass can use a buffer or an image, and what each means to Vulkan.
#pragma once

#include "helio/gpu/vulkan.hpp"

namespace helio::gpu {

enum class Access : std::uint8_t {
  CopyFrom,
  CopyTo,
  Indirect,
  // A shader reads a storage buffer, or samples an image.
  GraphicsRead,
  ComputeRead,
  ComputeWrite,  ///< A storage buffer, which the shader may also read.
  ColorTarget,
  DepthTarget,
  DepthTest,      ///< A depth target that is tested against and not written.
  ResolveTarget,  ///< Gets the average of the samples of the pass's colour target.
  // These two hand a resource out of the graph, so a pass that has one always runs.
  Present,
  HostRead,
};

struct AccessTraits {
  VkPipelineStageFlags2 stages = 0;
  VkAccessFlags2 reads = 0;
  VkAccessFlags2 writes = 0;
  VkImageLayout layout = VK_IMAGE_LAYOUT_UNDEFINED;  ///< Undefined if no image can be used so.
  VkImageUsageFlags image_usage = 0;
  VkBufferUsageFlags buffer_usage = 0;
};

constexpr AccessTraits traits_of(Access access) {
  constexpr auto shader_read = [](VkPipelineStageFlags2 stage) {
    return AccessTraits{.stages = stage,
                        .reads = VK_ACCESS_2_SHADER_READ_BIT,
                        .layout = VK_IMAGE_LAYOUT_READ_ONLY_OPTIMAL,
                        .image_usage = VK_IMAGE_USAGE_SAMPLED_BIT,
                        .buffer_usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT};
  };
  switch (access) {
    case Access::CopyFrom:
      return {.stages = VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT,
              .reads = VK_ACCESS_2_TRANSFER_READ_BIT,
              .layout = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
              .image_usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT,
              .buffer_usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT};
    case Access::CopyTo:
      return {.stages = VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT,
              .writes = VK_ACCESS_2_TRANSFER_WRITE_BIT,
              .layout = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
              .image_usage = VK_IMAGE_USAGE_TRANSFER_DST_BIT,
              .buffer_usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    case Access::Indirect:
      return {.stages = VK_PIPELINE_STAGE_2_DRAW_INDIRECT_BIT,
              .reads = VK_ACCESS_2_INDIRECT_COMMAND_READ_BIT,
              .buffer_usage = VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT};
    case Access::GraphicsRead:
      return shader_read(VK_PIPELINE_STAGE_2_VERTEX_SHADER_BIT |
                         VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT);
    case Access::ComputeRead:
      return shader_read(VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT);
    case Access::ComputeWrite:
      return {.stages = VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT,
              .reads = VK_ACCESS_2_SHADER_STORAGE_READ_BIT,
              .writes = VK_ACCESS_2_SHADER_STORAGE_WRITE_BIT,
              .buffer_usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT};
    case Access::ColorTarget:
    case Access::ResolveTarget:
      return {.stages = VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT,
              .reads = VK_ACCESS_2_COLOR_ATTACHMENT_READ_BIT,
              .writes = VK_ACCESS_2_COLOR_ATTACHMENT_WRITE_BIT,
              .layout = VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL,
              .image_usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT};
    case Access::DepthTarget:
      return {.stages = VK_PIPELINE_STAGE_2_EARLY_FRAGMENT_TESTS_BIT |
                        VK_PIPELINE_STAGE_2_LATE_FRAGMENT_TESTS_BIT,
              .reads = VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_READ_BIT,
              .writes = VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT,
              .layout = VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL,
              .image_usage = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT};
    case Access::DepthTest:
      return {.stages = VK_PIPELINE_STAGE_2_EARLY_FRAGMENT_TESTS_BIT |
                        VK_PIPELINE_STAGE_2_LATE_FRAGMENT_TESTS_BIT,
              .reads = VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_READ_BIT,
              .layout = VK_IMAGE_LAYOUT_READ_ONLY_OPTIMAL,
              .image_usage = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT};
    case Access::Present:
      return {.stages = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
              .layout = VK_IMAGE_LAYOUT_PRESENT_SRC_KHR};
    case Access::HostRead:
      return {.stages = VK_PIPELINE_STAGE_2_HOST_BIT, .reads = VK_ACCESS_2_HOST_READ_BIT};
  }
  return {};
}

constexpr bool is_target(Access access) {
  return access >= Access::ColorTarget && access <= Access::ResolveTarget;
}

constexpr bool is_write(Access access) {
  return traits_of(access).writes != 0;
}

}  // namespace helio::gpu
