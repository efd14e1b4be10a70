// Pipelines from SPIR-V. Set 0 holds what a pass binds, set 1 the texture table if there is one,
// and every stage sees the same push constants.
#pragma once

#include <span>
#include <vector>

#include "helio/gpu/texture_table.hpp"

namespace helio::gpu {

using Spirv = std::span<const std::uint32_t>;

inline constexpr std::uint32_t max_push_bytes = 128;
inline constexpr std::uint32_t max_inputs = 16;

enum class Input : std::uint8_t {
  Uniforms = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
  Storage = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
  Image = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
};

/// What pipelines take. Those made with one layout can take turns on the same bindings.
struct Layout {
  std::vector<Input> inputs;  ///< By binding number.
  Owned<VkDescriptorSetLayout> set;
  Owned<VkPipelineLayout> handle;
  VkDescriptorSet texture_table = nullptr;
};

struct Pipeline {
  Owned<VkPipeline> handle;
  VkPipelineBindPoint kind = VK_PIPELINE_BIND_POINT_GRAPHICS;
};

enum class Blend : std::uint8_t { Replace, Premultiplied };

/// Depth is reversed: 1 is nearest.
enum class DepthRule : std::uint8_t {
  Write,   ///< What is nearer or as near passes, and is written.
  Nearer,  ///< The same passes, and nothing is written.
  Equal,
};

/// The viewport, the culled side and the winding are set while recording.
struct GraphicsDescription {
  Spirv vertex;
  Spirv fragment;                        ///< May be empty.
  std::vector<std::uint32_t> constants;  ///< Specialization constants, by id.
  std::uint32_t vertex_stride = 0;
  std::span<const VkVertexInputAttributeDescription> attributes;
  VkPrimitiveTopology topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
  VkFormat color = VK_FORMAT_UNDEFINED;
  VkFormat depth = VK_FORMAT_UNDEFINED;
  VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;
  Blend blend = Blend::Replace;
  DepthRule depth_rule = DepthRule::Write;
  bool clamp_depth = false;  ///< Flattens what is too near onto the near plane, and keeps it.
  float slope_bias = 0;      ///< Pushes depth away by this many times its change over a pixel.
};

Result<Layout> make_layout(Device& device, std::vector<Input> inputs,
                           const TextureTable* textures = nullptr);
// These two are for any thread.
Result<Pipeline> make_pipeline(Device& device, const Layout& layout, Spirv compute);
Result<Pipeline> make_pipeline(Device& device, const Layout& layout,
                               const GraphicsDescription& description);

}  // namespace helio::gpu
