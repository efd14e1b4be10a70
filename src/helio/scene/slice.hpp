// How cooked data refers to a run of elements in one of its own arrays.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace helio {

/// An index that refers to nothing.
inline constexpr std::uint32_t no_index = ~0U;

struct Slice {
  std::uint32_t first = 0;
  std::uint32_t count = 0;

  [[nodiscard]] bool fits(const auto& array) const {
    return std::size_t{first} + count <= array.size();
  }
  template <class T>
  [[nodiscard]] std::span<const T> of(std::span<const T> array) const {
    return array.subspan(first, count);
  }
  [[nodiscard]] std::string_view of(std::string_view text) const {
    return text.substr(first, count);
  }
};

/// Adds `elements` to the end of `array`, and says where they are.
Slice append_slice(auto& array, const auto& elements) {
  const Slice slice{static_cast<std::uint32_t>(array.size()),
                    static_cast<std::uint32_t>(elements.size())};
  array.insert(array.end(), elements.begin(), elements.end());
  return slice;
}

}  // namespace helio
