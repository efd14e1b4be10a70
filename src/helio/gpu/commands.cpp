#include "helio/gpu/commands.hpp"

#include <algorithm>

namespace helio::gpu {
namespace {

bool declares(std::span<const Use> uses, Resource resource) {
  return std::ranges::any_of(uses,
                             [&](const Use& use) { return use.resource.index == resource.index; });
}

}  // namespace

Binding written(Resource buffer) {
  Binding binding(buffer);
  binding.written = true;
  return binding;
}

void add_uses(std::vector<Use>& uses, const Bindings& bindings, Access read) {
  for (const Binding& binding : bindings) {
    if (binding.slice.buffer == nullptr && !declares(uses, binding.resource)) {
      uses.push_back({binding.resource, binding.written ? Access::ComputeWrite : read});
    }
  }
}

bool draws(const Pass& pass) {
  return std::ranges::any_of(pass.uses, is_target, &Use::access);
}

const ResourceInfo& Commands::find(Resource resource) const {
  HELIO_ASSERT(declares(pass_.uses, resource),
               text("pass \"{}\" uses a resource that it did not declare", pass_.name));
  return resources_[resource.index];
}

void Commands::bind(const Layout& layout, const Bindings& bindings) {
  HELIO_ASSERT(bindings.size() == layout.inputs.size(),
               text("pass \"{}\" binds the wrong number of inputs", pass_.name));
  const std::array sets = {frame_.allocate_set(layout.set.get()), layout.texture_table};
  std::array<VkDescriptorBufferInfo, max_inputs> buffers{};
  std::array<VkDescriptorImageInfo, max_inputs> images{};
  std::array<VkWriteDescriptorSet, max_inputs> writes{};
  for (std::uint32_t number = 0; number < bindings.size(); ++number) {
    const auto& [slice, resource, sampler, is_written] = bindings[number];
    if (slice.buffer != nullptr) {
      HELIO_ASSERT(slice.frame == frame_.number(),
                   text("pass \"{}\" binds bytes that were staged for another frame", pass_.name));
      buffers[number] = {slice.buffer, slice.offset, slice.size};
    } else {
      const ResourceInfo& info = find(resource);
      buffers[number] = {info.buffer, 0, VK_WHOLE_SIZE};
      images[number] = {sampler, info.view, traits_of(Access::GraphicsRead).layout};
    }
    writes[number] = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                      .dstSet = sets[0],
                      .dstBinding = number,
                      .descriptorCount = 1,
                      .descriptorType = static_cast<VkDescriptorType>(layout.inputs[number]),
                      .pImageInfo = &images[number],
                      .pBufferInfo = &buffers[number]};
  }
  vkUpdateDescriptorSets(frame_.device().handle(), count_of(bindings), writes.data(), 0, nullptr);
  layout_ = layout.handle.get();
  vkCmdBindDescriptorSets(
      handle(), draws(pass_) ? VK_PIPELINE_BIND_POINT_GRAPHICS : VK_PIPELINE_BIND_POINT_COMPUTE,
      layout_, 0, layout.texture_table != nullptr ? 2 : 1, sets.data(), 0, nullptr);
}

void Commands::use(const Pipeline& pipeline) const {
  vkCmdBindPipeline(handle(), pipeline.kind, pipeline.handle.get());
}

void Commands::set_viewport(const Region& region) const {
  const auto& [left, top, size] = region;
  const Vec4 box(left, top, size.width, size.height);
  const VkViewport viewport{box.x, box.y, box.z, box.w, 0, 1};
  const VkRect2D scissor{{static_cast<std::int32_t>(left), static_cast<std::int32_t>(top)},
                         {size.width, size.height}};
  vkCmdSetViewport(handle(), 0, 1, &viewport);
  vkCmdSetScissor(handle(), 0, 1, &scissor);
}

void Commands::clear(Resource target) const {
  const Extent size = find(target).shape.size;
  const VkClearAttachment black{VK_IMAGE_ASPECT_COLOR_BIT, 0, {.color = {{0, 0, 0, 1}}}};
  const VkClearRect all{.rect = {.extent = {size.width, size.height}}, .layerCount = 1};
  vkCmdClearAttachments(handle(), 1, &black, 1, &all);
}

glm::uvec3 workgroups_for(std::uint32_t count, std::uint32_t layers) {
  constexpr std::uint32_t most = 65535;
  return {std::min(count, most), divide_up(count, most), layers};
}

void add_clear(FrameGraph& graph, Resource target) {
  if (graph.resources()[target.index].is_image()) {
    graph.add_pass({"clear", {{target, Access::ColorTarget}}, [=](Commands& commands) {
                      commands.clear(target);
                    }});
    return;
  }
  graph.add_pass({"clear", {{target, Access::CopyTo}}, [=](Commands& commands) {
                    vkCmdFillBuffer(commands.handle(), commands.buffer(target), 0, VK_WHOLE_SIZE,
                                    0);
                  }});
}

}  // namespace helio::gpu
