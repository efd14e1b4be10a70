#include "helio/gpu/adapters.hpp"

#include <algorithm>

namespace helio::gpu {
namespace {

std::expected<std::uint32_t, std::string_view> examine(VkPhysicalDevice device,
                                                       std::uint32_t version,
                                                       VkSurfaceKHR surface) {
  if (version < VK_API_VERSION_1_3) {
    return std::unexpected("has no Vulkan 1.3");
  }
  Features features;
  vkGetPhysicalDeviceFeatures2(device, &features.base);
  if (std::ranges::any_of(features.needed(), [](const VkBool32* has) { return *has == 0; })) {
    return std::unexpected("lacks a feature that helio draws with");
  }
  constexpr VkQueueFlags work = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
  const auto families =
      enumerate<VkQueueFamilyProperties>(vkGetPhysicalDeviceQueueFamilyProperties, device);
  for (std::uint32_t family = 0; family < families.size(); ++family) {
    VkBool32 presents = VK_TRUE;
    if (surface != nullptr) {
      vkGetPhysicalDeviceSurfaceSupportKHR(device, family, surface, &presents);
    }
    if ((families[family].queueFlags & work) == work && presents == VK_TRUE) {
      return family;
    }
  }
  return std::unexpected("cannot draw to this display");
}

int rank(VkPhysicalDeviceType type) {
  switch (type) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU:
      return 3;
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU:
      return 2;
    case VK_PHYSICAL_DEVICE_TYPE_CPU:
      return 0;
    default:
      return 1;
  }
}

}  // namespace

std::array<VkBool32*, 17> Features::needed() {
  return {&base.features.multiDrawIndirect,
          &base.features.drawIndirectFirstInstance,
          &base.features.depthClamp,
          &base.features.samplerAnisotropy,
          &base.features.textureCompressionBC,
          &base.features.shaderSampledImageArrayDynamicIndexing,
          &v12.drawIndirectCount,
          &v12.timelineSemaphore,
          &v12.bufferDeviceAddress,
          &v12.runtimeDescriptorArray,
          &v12.shaderSampledImageArrayNonUniformIndexing,
          &v12.descriptorBindingPartiallyBound,
          &v12.descriptorBindingSampledImageUpdateAfterBind,
          &v12.descriptorBindingUpdateUnusedWhilePending,
          &v13.dynamicRendering,
          &v13.synchronization2,
          &v13.maintenance4};
}

std::vector<Adapter> list_adapters(const Instance& instance) {
  std::vector<Adapter> adapters;
  for (VkPhysicalDevice device :
       enumerate<VkPhysicalDevice>(vkEnumeratePhysicalDevices, instance.handle())) {
    Adapter& adapter = adapters.emplace_back(device);
    vkGetPhysicalDeviceProperties(device, &adapter.properties);
    adapter.family = examine(device, adapter.properties.apiVersion, instance.surface());
  }
  std::ranges::stable_sort(adapters, std::greater(), [](const Adapter& adapter) {
    return adapter.family ? rank(adapter.properties.deviceType) : -1;
  });
  return adapters;
}

}  // namespace helio::gpu
