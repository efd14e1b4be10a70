// The devices that Vulkan offers, and which of them helio can draw with.
#pragma once

#include "helio/gpu/instance.hpp"

namespace helio::gpu {

struct Adapter {
  VkPhysicalDevice device = nullptr;
  VkPhysicalDeviceProperties properties{};
  /// The family of the queue to draw with, or what the device lacks.
  std::expected<std::uint32_t, std::string_view> family;
};

/// Best first: those that can be used, and of those a card before a built-in GPU before software.
std::vector<Adapter> list_adapters(const Instance& instance);

/// The chain of structs in which Vulkan tells and takes features.
struct Features {
  Features() = default;
  Features(const Features&) = delete;
  Features& operator=(const Features&) = delete;

  /// Every feature that helio uses.
  std::array<VkBool32*, 17> needed();

  VkPhysicalDeviceVulkan13Features v13{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
  VkPhysicalDeviceVulkan12Features v12{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, &v13};
  VkPhysicalDeviceFeatures2 base{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &v12};
};

}  // namespace helio::gpu
