// Every texture and sampler that materials use, in one descriptor set that shaders index:
//
//   layout(set = 1, binding = 0) uniform texture2D table_textures[];
//   layout(set = 1, binding = 1) uniform sampler table_samplers[];
#pragma once

#include <optional>
#include <vector>

#include "helio/gpu/device.hpp"

namespace helio::gpu {

struct SamplerDescription {
  VkFilter magnify = VK_FILTER_LINEAR;
  VkFilter minify = VK_FILTER_LINEAR;
  VkSamplerAddressMode wrap_u = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
  VkSamplerAddressMode wrap_v = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
  std::optional<VkSamplerMipmapMode> mips;  ///< With none, only the largest is read.
  float anisotropy = 1;
  /// It gives the share of the texels that the reference depth is as near as, or nearer than.
  bool compare = false;

  bool operator==(const SamplerDescription&) const = default;
};

Result<Owned<VkSampler>> make_sampler(Device& device, const SamplerDescription& description);

class TextureTable {
 public:
  static constexpr std::uint32_t max_textures = 16384;
  static constexpr std::uint32_t max_samplers = 128;

  static Result<TextureTable> create(Device& device);

  /// Gives the texture's index. The image must be ready to be sampled.
  Result<std::uint32_t> add_texture(VkImageView view);
  /// Lets another have the index. Call it once the GPU is done with the frames that used it.
  void remove_texture(std::uint32_t index) { free_.push_back(index); }
  /// Gives the sampler's index, which is the same for equal descriptions.
  Result<std::uint32_t> add_sampler(const SamplerDescription& description);

  /// The most indices that have been taken at once.
  [[nodiscard]] std::size_t extent() const { return ever_used_; }
  [[nodiscard]] VkDescriptorSetLayout layout() const { return layout_.get(); }
  [[nodiscard]] VkDescriptorSet set() const { return set_; }

 private:
  explicit TextureTable(Device& device) : device_(&device) {}

  void describe(std::uint32_t binding, std::uint32_t index, const VkDescriptorImageInfo& image);

  Device* device_;
  Owned<VkDescriptorSetLayout> layout_;
  Owned<VkDescriptorPool> pool_;
  VkDescriptorSet set_ = nullptr;
  std::uint32_t ever_used_ = 0;
  std::vector<std::uint32_t> free_;
  std::vector<SamplerDescription> sampler_descriptions_;
  std::vector<Owned<VkSampler>> samplers_;
};

}  // namespace helio::gpu
