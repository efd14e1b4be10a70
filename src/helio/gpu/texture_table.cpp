#include "helio/gpu/texture_table.hpp"

#include <algorithm>
#include <array>

#include "helio/gpu/access.hpp"

namespace helio::gpu {
namespace {

constexpr std::uint32_t texture_binding = 0;
constexpr std::uint32_t sampler_binding = 1;
constexpr std::array<VkDescriptorPoolSize, 2> arrays = {{
    {VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, TextureTable::max_textures},
    {VK_DESCRIPTOR_TYPE_SAMPLER, TextureTable::max_samplers},
}};

Result<Owned<VkDescriptorSetLayout>> make_table_layout(Device& device) {
  std::array<VkDescriptorSetLayoutBinding, arrays.size()> bindings{};
  std::array<VkDescriptorBindingFlags, arrays.size()> flags{};
  for (std::uint32_t binding = 0; binding < arrays.size(); ++binding) {
    bindings[binding] = {binding, arrays[binding].type, arrays[binding].descriptorCount,
                         VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT};
    // Entries are added while earlier frames still draw with the set.
    flags[binding] = VK_DESCRIPTOR_BINDING_PARTIALLY_BOUND_BIT |
                     VK_DESCRIPTOR_BINDING_UPDATE_AFTER_BIND_BIT |
                     VK_DESCRIPTOR_BINDING_UPDATE_UNUSED_WHILE_PENDING_BIT;
  }
  const VkDescriptorSetLayoutBindingFlagsCreateInfo flag_info{
      .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_BINDING_FLAGS_CREATE_INFO,
      .bindingCount = count_of(flags),
      .pBindingFlags = flags.data()};
  const VkDescriptorSetLayoutCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
      .pNext = &flag_info,
      .flags = VK_DESCRIPTOR_SET_LAYOUT_CREATE_UPDATE_AFTER_BIND_POOL_BIT,
      .bindingCount = count_of(bindings),
      .pBindings = bindings.data()};
  return device.make(vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout, info);
}

}  // namespace

Result<Owned<VkSampler>> make_sampler(Device& device, const SamplerDescription& description) {
  const VkSamplerCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
      .magFilter = description.magnify,
      .minFilter = description.minify,
      .mipmapMode = description.mips.value_or(VK_SAMPLER_MIPMAP_MODE_NEAREST),
      .addressModeU = description.wrap_u,
      .addressModeV = description.wrap_v,
      .anisotropyEnable = description.anisotropy > 1,
      .maxAnisotropy = description.anisotropy,
      .compareEnable = description.compare,
      .compareOp = VK_COMPARE_OP_GREATER_OR_EQUAL,
      // At 0, it would always count as magnified.
      .maxLod = description.mips ? VK_LOD_CLAMP_NONE : 0.25F};
  return device.make(vkCreateSampler, vkDestroySampler, info);
}

Result<TextureTable> TextureTable::create(Device& device) {
  TextureTable table(device);
  table.layout_ = HELIO_TRY(make_table_layout(device));
  const VkDescriptorPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                        .flags = VK_DESCRIPTOR_POOL_CREATE_UPDATE_AFTER_BIND_BIT,
                                        .maxSets = 1,
                                        .poolSizeCount = count_of(arrays),
                                        .pPoolSizes = arrays.data()};
  table.pool_ = HELIO_TRY(device.make(vkCreateDescriptorPool, vkDestroyDescriptorPool, pool));
  VkDescriptorSetLayout layout = table.layout();
  const VkDescriptorSetAllocateInfo set{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                        .descriptorPool = table.pool_.get(),
                                        .descriptorSetCount = 1,
                                        .pSetLayouts = &layout};
  HELIO_TRY(check(vkAllocateDescriptorSets(device.handle(), &set, &table.set_),
                  "make the texture table"));
  return table;
}

void TextureTable::describe(std::uint32_t binding, std::uint32_t index,
                            const VkDescriptorImageInfo& image) {
  const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                   .dstSet = set_,
                                   .dstBinding = binding,
                                   .dstArrayElement = index,
                                   .descriptorCount = 1,
                                   .descriptorType = arrays[binding].type,
                                   .pImageInfo = &image};
  vkUpdateDescriptorSets(device_->handle(), 1, &write, 0, nullptr);
}

Result<std::uint32_t> TextureTable::add_texture(VkImageView view) {
  if (free_.empty()) {
    if (ever_used_ == max_textures) {
      return fail("at most {} textures can be drawn at once", max_textures);
    }
    free_.push_back(ever_used_++);
  }
  const std::uint32_t index = free_.back();
  free_.pop_back();
  describe(texture_binding, index, {nullptr, view, traits_of(Access::GraphicsRead).layout});
  return index;
}

Result<std::uint32_t> TextureTable::add_sampler(const SamplerDescription& description) {
  const auto index = static_cast<std::uint32_t>(
      std::ranges::find(sampler_descriptions_, description) - sampler_descriptions_.begin());
  if (index == samplers_.size()) {
    HELIO_ASSERT(index < max_samplers, "the texture table has no room for another sampler");
    samplers_.push_back(HELIO_TRY(make_sampler(*device_, description)));
    sampler_descriptions_.push_back(description);
    describe(sampler_binding, index, {samplers_.back().get()});
  }
  return index;
}

}  // namespace helio::gpu
