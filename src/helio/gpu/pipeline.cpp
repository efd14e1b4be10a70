#include "helio/gpu/pipeline.hpp"

#include <array>

namespace helio::gpu {
namespace {

constexpr std::array dynamic_states = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR,
                                       VK_DYNAMIC_STATE_CULL_MODE, VK_DYNAMIC_STATE_FRONT_FACE};
constexpr VkPipelineDynamicStateCreateInfo dynamic{
    .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
    .dynamicStateCount = dynamic_states.size(),
    .pDynamicStates = dynamic_states.data()};
constexpr VkPipelineViewportStateCreateInfo one_viewport{
    .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
    .viewportCount = 1,
    .scissorCount = 1};

/// A pipeline's shaders, with everything that their descriptions point to.
class Stages {
 public:
  explicit Stages(std::span<const std::uint32_t> constants) {
    for (std::uint32_t id = 0; id < constants.size(); ++id) {
      entries_.push_back({id, id * 4, 4});
    }
    specialization_ = {count_of(entries_), entries_.data(), constants.size_bytes(),
                       constants.data()};
  }

  Status add(Device& device, VkShaderStageFlagBits stage, Spirv code) {
    const VkShaderModuleCreateInfo info{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                        .codeSize = code.size_bytes(),
                                        .pCode = code.data()};
    modules_.push_back(HELIO_TRY(device.make(vkCreateShaderModule, vkDestroyShaderModule, info)));
    infos_.push_back({.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                      .stage = stage,
                      .module = modules_.back().get(),
                      .pName = "main",
                      .pSpecializationInfo = &specialization_});
    return {};
  }

  [[nodiscard]] std::span<const VkPipelineShaderStageCreateInfo> infos() const { return infos_; }

 private:
  std::vector<VkSpecializationMapEntry> entries_;
  VkSpecializationInfo specialization_{};
  std::vector<Owned<VkShaderModule>> modules_;
  std::vector<VkPipelineShaderStageCreateInfo> infos_;
};

VkPipelineRasterizationStateCreateInfo rasterization_state(const GraphicsDescription& description) {
  return {.sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
          .depthClampEnable = description.clamp_depth,
          .depthBiasEnable = description.slope_bias != 0,
          .depthBiasSlopeFactor = -description.slope_bias,
          .lineWidth = 1};
}

VkPipelineDepthStencilStateCreateInfo depth_state(const GraphicsDescription& description) {
  return {.sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
          .depthTestEnable = description.depth != VK_FORMAT_UNDEFINED,
          .depthWriteEnable = description.depth_rule == DepthRule::Write,
          .depthCompareOp = description.depth_rule == DepthRule::Equal
                                ? VK_COMPARE_OP_EQUAL
                                : VK_COMPARE_OP_GREATER_OR_EQUAL};
}

VkPipelineColorBlendAttachmentState blend_state(Blend blend) {
  return {.blendEnable = blend == Blend::Premultiplied,
          .srcColorBlendFactor = VK_BLEND_FACTOR_ONE,
          .dstColorBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
          .srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
          .dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
          .colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT |
                            VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT};
}

}  // namespace

Result<Layout> make_layout(Device& device, std::vector<Input> inputs,
                           const TextureTable* textures) {
  HELIO_ASSERT(inputs.size() <= max_inputs, "a layout has too many inputs");
  std::vector<VkDescriptorSetLayoutBinding> bindings(inputs.size());
  for (std::uint32_t binding = 0; binding < inputs.size(); ++binding) {
    bindings[binding] = {binding, static_cast<VkDescriptorType>(inputs[binding]), 1,
                         VK_SHADER_STAGE_ALL};
  }
  const VkDescriptorSetLayoutCreateInfo set{
      .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
      .bindingCount = count_of(bindings),
      .pBindings = bindings.data()};
  Layout layout{std::move(inputs)};
  layout.set =
      HELIO_TRY(device.make(vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout, set));

  std::vector sets = {layout.set.get()};
  if (textures != nullptr) {
    sets.push_back(textures->layout());
    layout.texture_table = textures->set();
  }
  const VkPushConstantRange push{VK_SHADER_STAGE_ALL, 0, max_push_bytes};
  const VkPipelineLayoutCreateInfo info{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                        .setLayoutCount = count_of(sets),
                                        .pSetLayouts = sets.data(),
                                        .pushConstantRangeCount = 1,
                                        .pPushConstantRanges = &push};
  layout.handle = HELIO_TRY(device.make(vkCreatePipelineLayout, vkDestroyPipelineLayout, info));
  return layout;
}

Result<Pipeline> make_pipeline(Device& device, const Layout& layout, Spirv compute) {
  Stages stages({});
  HELIO_TRY(stages.add(device, VK_SHADER_STAGE_COMPUTE_BIT, compute));
  const VkComputePipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                         .stage = stages.infos().front(),
                                         .layout = layout.handle.get()};
  VkPipeline pipeline = nullptr;
  HELIO_TRY(check(vkCreateComputePipelines(device.handle(), device.pipelines().for_build(), 1,
                                           &info, nullptr, &pipeline),
                  "build a pipeline"));
  return Pipeline{device.own(pipeline, vkDestroyPipeline), VK_PIPELINE_BIND_POINT_COMPUTE};
}

Result<Pipeline> make_pipeline(Device& device, const Layout& layout,
                               const GraphicsDescription& description) {
  Stages stages(description.constants);
  HELIO_TRY(stages.add(device, VK_SHADER_STAGE_VERTEX_BIT, description.vertex));
  if (!description.fragment.empty()) {
    HELIO_TRY(stages.add(device, VK_SHADER_STAGE_FRAGMENT_BIT, description.fragment));
  }
  const VkVertexInputBindingDescription vertices{.stride = description.vertex_stride};
  const VkPipelineVertexInputStateCreateInfo input{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
      .vertexBindingDescriptionCount = description.attributes.empty() ? 0U : 1U,
      .pVertexBindingDescriptions = &vertices,
      .vertexAttributeDescriptionCount = count_of(description.attributes),
      .pVertexAttributeDescriptions = description.attributes.data()};
  const VkPipelineInputAssemblyStateCreateInfo assembly{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
      .topology = description.topology};
  const auto rasterization = rasterization_state(description);
  const VkPipelineMultisampleStateCreateInfo multisample{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
      .rasterizationSamples = description.samples};
  const auto depth = depth_state(description);
  const auto color_blend = blend_state(description.blend);
  const std::uint32_t colors = description.color != VK_FORMAT_UNDEFINED ? 1 : 0;
  const VkPipelineColorBlendStateCreateInfo blend{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
      .attachmentCount = colors,
      .pAttachments = &color_blend};
  const VkPipelineRenderingCreateInfo targets{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
      .colorAttachmentCount = colors,
      .pColorAttachmentFormats = &description.color,
      .depthAttachmentFormat = description.depth};
  const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                          .pNext = &targets,
                                          .stageCount = count_of(stages.infos()),
                                          .pStages = stages.infos().data(),
                                          .pVertexInputState = &input,
                                          .pInputAssemblyState = &assembly,
                                          .pViewportState = &one_viewport,
                                          .pRasterizationState = &rasterization,
                                          .pMultisampleState = &multisample,
                                          .pDepthStencilState = &depth,
                                          .pColorBlendState = &blend,
                                          .pDynamicState = &dynamic,
                                          .layout = layout.handle.get()};
  VkPipeline pipeline = nullptr;
  HELIO_TRY(check(vkCreateGraphicsPipelines(device.handle(), device.pipelines().for_build(), 1,
                                            &info, nullptr, &pipeline),
                  "build a pipeline"));
  return Pipeline{device.own(pipeline, vkDestroyPipeline), VK_PIPELINE_BIND_POINT_GRAPHICS};
}

}  // namespace helio::gpu
