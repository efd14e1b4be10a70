// Vulkan's C API, with its failures as errors.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include <vulkan/vulkan.h>

#include "helio/core/error.hpp"

namespace helio::gpu {

/// For a negative result, an error that reads "cannot `action`", then the cause and the remedy.
Status check(VkResult result, std::string_view action);

/// The list that a `vkEnumerate…` or `vkGet…` function gives for these leading arguments.
template <class T>
std::vector<T> enumerate(auto function, auto... arguments) {
  std::uint32_t count = 0;
  function(arguments..., &count, nullptr);
  std::vector<T> items(count);
  function(arguments..., &count, items.data());
  items.resize(count);
  return items;
}

/// A container's size, as Vulkan's structs take it.
std::uint32_t count_of(const auto& items) {
  return static_cast<std::uint32_t>(std::size(items));
}

constexpr std::uint32_t divide_up(std::uint32_t count, std::uint32_t group) {
  return (count + group - 1) / group;
}

constexpr VkDeviceSize round_up(VkDeviceSize size, VkDeviceSize multiple) {
  return (size + multiple - 1) / multiple * multiple;
}

}  // namespace helio::gpu
