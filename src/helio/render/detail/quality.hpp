#pragma once

#include <limits>

#include "helio/gpu/vulkan.hpp"

namespace helio::detail {

/// The settings that trade looks for time.
struct Quality {
  /// With one, edges are smoothed afterwards. On a software device, four double a frame's cost.
  VkSampleCountFlagBits samples;
  std::uint32_t cascades;
  std::uint32_t shadow_size;      ///< The side of one cascade, in texels.
  std::uint32_t lamp_atlas_size;  ///< The longest side of the other lights' shadow map.
  std::uint32_t occlusion_directions;
  std::uint32_t occlusion_steps;
  float anisotropy;
  /// A window with more pixels than this is drawn with this many, and scaled up.
  float window_pixels;
};

inline constexpr Quality high_quality{.samples = VK_SAMPLE_COUNT_4_BIT,
                                      .cascades = 4,
                                      .shadow_size = 2048,
                                      .lamp_atlas_size = 4096,
                                      .occlusion_directions = 6,
                                      .occlusion_steps = 4,
                                      .anisotropy = 8,
                                      .window_pixels = std::numeric_limits<float>::infinity()};
inline constexpr Quality low_quality{.samples = VK_SAMPLE_COUNT_1_BIT,
                                     .cascades = 3,
                                     .shadow_size = 1024,
                                     .lamp_atlas_size = 2048,
                                     .occlusion_directions = 3,
                                     .occlusion_steps = 3,
                                     .anisotropy = 1,
                                     .window_pixels = 960 * 540};

inline constexpr VkFormat light_format = VK_FORMAT_R16G16B16A16_SFLOAT;
inline constexpr VkFormat depth_format = VK_FORMAT_D32_SFLOAT;
inline constexpr VkFormat shadow_format = VK_FORMAT_D16_UNORM;
inline constexpr VkFormat scene_depth_format = VK_FORMAT_R32_SFLOAT;
inline constexpr VkFormat occlusion_format = VK_FORMAT_R16G16_SFLOAT;

}  // namespace helio::detail
