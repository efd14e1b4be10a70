#include "helio/gpu/texture_table.hpp"

#include <algorithm>
#include <array>

#include "helio/gpu/commands.hpp"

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
                         VK_SHADER_STAGE_FRAGMENT_BIT};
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

VkDeviceSize level_size(VkFormat format, VkExtent3D size) {
  const VkDeviceSize blocks = VkDeviceSize{(size.width + 3) / 4} * ((size.height + 3) / 4);
  switch (format) {
    case VK_FORMAT_BC1_RGB_SRGB_BLOCK:
    case VK_FORMAT_BC4_UNORM_BLOCK:
      return 8 * blocks;
    case VK_FORMAT_BC5_UNORM_BLOCK:
    case VK_FORMAT_BC7_SRGB_BLOCK:
    case VK_FORMAT_BC7_UNORM_BLOCK:
      return 16 * blocks;
    default:
      return VkDeviceSize{4} * size.width * size.height;
  }
}

void copy_mips(VkCommandBuffer commands, Slice from, VkImage to, const ImageShape& shape) {
  for (std::uint32_t mip = 0; mip < shape.mips; ++mip) {
    const VkExtent3D size{std::max(shape.size.width >> mip, 1U),
                          std::max(shape.size.height >> mip, 1U), 1};
    const VkBufferImageCopy region{.bufferOffset = from.offset,
                                   .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, mip, 0, 1},
                                   .imageExtent = size};
    vkCmdCopyBufferToImage(commands, from.buffer, to, traits_of(Access::CopyTo).layout, 1, &region);
    from.offset += level_size(shape.format, size);
  }
}

}  // namespace

Result<Owned<VkSampler>> make_sampler(Device& device, const SamplerDescription& description) {
  const VkSamplerCreateInfo info{.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                 .magFilter = description.magnify,
                                 .minFilter = VK_FILTER_LINEAR,
                                 .mipmapMode = description.mips ? VK_SAMPLER_MIPMAP_MODE_LINEAR
                                                                : VK_SAMPLER_MIPMAP_MODE_NEAREST,
                                 .addressModeU = description.wrap_u,
                                 .addressModeV = description.wrap_v,
                                 .anisotropyEnable = description.anisotropy > 1,
                                 .maxAnisotropy = description.anisotropy,
                                 .compareEnable = description.compare,
                                 .compareOp = VK_COMPARE_OP_GREATER_OR_EQUAL,
                                 .maxLod = description.mips ? VK_LOD_CLAMP_NONE : 0};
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

Result<std::uint32_t> TextureTable::add_texture(const ImageShape& shape, ByteSpan pixels) {
  const std::uint32_t index = count_of(textures_);
  if (index == max_textures) {
    return fail("a run can draw at most {} textures", max_textures);
  }
  textures_.push_back(HELIO_TRY(
      make_texture(*device_, shape, VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT)));
  pending_.push_back(pixels);
  describe(texture_binding, index,
           {nullptr, textures_.back().view.get(), traits_of(Access::GraphicsRead).layout});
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

Result<std::vector<Use>> TextureTable::upload(FrameGraph& graph, FrameRing& frame) {
  std::vector<Use> uses;
  for (std::size_t index = textures_.size() - pending_.size(); const ByteSpan pixels : pending_) {
    const Texture& texture = textures_[index++];
    const Slice staged = HELIO_TRY(frame.stage(pixels));
    const Resource image =
        graph.import_image("texture", texture.shape, texture.image.get(), texture.view.get());
    graph.add_pass({"upload texture",
                    {{image, Access::CopyTo}},
                    [=, shape = texture.shape](Commands& commands) {
                      copy_mips(commands.handle(), staged, commands.image(image), shape);
                    }});
    uses.push_back({image, Access::GraphicsRead});
  }
  pending_.clear();
  return uses;
}

}  // namespace helio::gpu
