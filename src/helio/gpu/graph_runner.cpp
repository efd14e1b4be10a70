#include "helio/gpu/graph_runner.hpp"

#include <algorithm>

namespace helio::gpu {
namespace {

void record_barriers(VkCommandBuffer commands, std::span<const Barrier> barriers,
                     std::span<const ResourceInfo> resources) {
  std::vector<VkMemoryBarrier2> memory;
  std::vector<VkImageMemoryBarrier2> images;
  for (const Barrier& barrier : barriers) {
    const ResourceInfo& resource = resources[barrier.resource];
    // An image barrier covers only that image, not the one that had its memory before.
    if (barrier.from_layout == VK_IMAGE_LAYOUT_UNDEFINED) {
      memory.push_back({VK_STRUCTURE_TYPE_MEMORY_BARRIER_2, nullptr, barrier.from_stages,
                        barrier.from_access, barrier.to_stages, barrier.to_access});
    }
    if (resource.is_image()) {
      images.push_back({VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2, nullptr, barrier.from_stages,
                        barrier.from_access, barrier.to_stages, barrier.to_access,
                        barrier.from_layout, barrier.to_layout, VK_QUEUE_FAMILY_IGNORED,
                        VK_QUEUE_FAMILY_IGNORED, resource.image,
                        whole_image(resource.shape.format)});
    }
  }
  const VkDependencyInfo info{.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                              .memoryBarrierCount = count_of(memory),
                              .pMemoryBarriers = memory.data(),
                              .imageMemoryBarrierCount = count_of(images),
                              .pImageMemoryBarriers = images.data()};
  if (!barriers.empty()) {
    vkCmdPipelineBarrier2(commands, &info);
  }
}

VkRenderingAttachmentInfo attachment(const Use& use, VkImageView view, bool used_later) {
  const VkAttachmentLoadOp fresh = use.access == Access::DepthTarget
                                       ? VK_ATTACHMENT_LOAD_OP_CLEAR
                                       : VK_ATTACHMENT_LOAD_OP_DONT_CARE;
  const VkAttachmentStoreOp store =
      used_later ? VK_ATTACHMENT_STORE_OP_STORE : VK_ATTACHMENT_STORE_OP_DONT_CARE;
  const bool writes = is_write(use.access);
  return {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
          .imageView = view,
          .imageLayout = traits_of(use.access).layout,
          .loadOp = writes && use.resource.version == 0 ? fresh : VK_ATTACHMENT_LOAD_OP_LOAD,
          .storeOp = writes ? store : VK_ATTACHMENT_STORE_OP_NONE};
}

void begin_rendering(const Commands& commands, const Pass& pass, const FramePlan& plan,
                     std::size_t step, std::span<const ResourceInfo> resources) {
  std::vector<VkRenderingAttachmentInfo> colors;
  VkRenderingAttachmentInfo depth{VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO};
  VkImageView resolved = nullptr;
  Extent size;
  for (const Use& use : pass.uses) {
    const ResourceInfo& resource = resources[use.resource.index];
    const auto life = std::ranges::find(plan.transients, use.resource.index, &Transient::resource);
    const bool used_later = resource.imported || life->last_step > step;
    if (use.access == Access::ColorTarget) {
      colors.push_back(attachment(use, resource.view, used_later));
      size = resource.shape.size;
    } else if (use.access == Access::DepthTarget || use.access == Access::DepthTest) {
      depth = attachment(use, resource.view, used_later);
      size = resource.shape.size;
    } else if (use.access == Access::ResolveTarget) {
      resolved = resource.view;
    }
  }
  if (resolved != nullptr) {
    HELIO_ASSERT(colors.size() == 1, text("pass \"{}\" needs one target to resolve", pass.name));
    colors[0].resolveMode = VK_RESOLVE_MODE_AVERAGE_BIT;
    colors[0].resolveImageView = resolved;
    colors[0].resolveImageLayout = traits_of(Access::ResolveTarget).layout;
  }
  const VkRenderingInfo info{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                             .renderArea = {.extent = {size.width, size.height}},
                             .layerCount = 1,
                             .colorAttachmentCount = count_of(colors),
                             .pColorAttachments = colors.data(),
                             .pDepthAttachment = &depth};
  vkCmdBeginRendering(commands.handle(), &info);
  commands.set_viewport({.size = size});
  vkCmdSetCullMode(commands.handle(), VK_CULL_MODE_NONE);
  vkCmdSetFrontFace(commands.handle(), VK_FRONT_FACE_COUNTER_CLOCKWISE);
}

}  // namespace

Result<FramePlan> GraphRunner::run(const FrameGraph& graph, FrameRing& frame) {
  Device& device = frame.device();
  FramePlan plan = HELIO_TRY(plan_frame(graph, [&](const ResourceInfo& info, VkFlags usage) {
    return info.is_image() ? image_needs(device, info.shape, usage)
                           : buffer_needs(device, info.bytes, usage);
  }));
  std::vector<ResourceInfo> resources = graph.resources();
  HELIO_TRY(transients_.provide(device, plan, resources));
  HELIO_TRY(frame.reserve_sets(plan.steps.size() * max_binds_in_pass));
  HELIO_TRY(timer_.begin(frame, plan.steps.size()));

  for (std::size_t step = 0; step < plan.steps.size(); ++step) {
    const Pass& pass = graph.passes()[plan.steps[step].pass];
    Commands commands(frame, pass, resources);
    record_barriers(commands.handle(), plan.steps[step].barriers, resources);
    if (draws(pass)) {
      begin_rendering(commands, pass, plan, step, resources);
    }
    if (pass.record) {
      pass.record(commands);
    }
    if (draws(pass)) {
      vkCmdEndRendering(commands.handle());
    }
    timer_.mark(frame, pass.name);
  }
  record_barriers(frame.commands(), plan.closing, resources);
  timer_.end(frame);
  return plan;
}

}  // namespace helio::gpu
