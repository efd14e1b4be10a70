// Three 9-bit mantissas that share a 5-bit exponent, as in VK_FORMAT_E5B9G9R9_UFLOAT_PACK32.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

namespace helio::cooking {

/// What one step of a mantissa is worth: 2 to the power of `exponent - 24`.
inline float rgb9e5_step(std::uint32_t exponent) {
  return std::bit_cast<float>((exponent + 127 - 24) << 23);
}

/// No channel may be negative. One that is too bright becomes the brightest, 65408.
inline std::uint32_t pack_rgb9e5(std::array<float, 3> light) {
  for (float& channel : light) {
    channel = std::min(channel, 65408.0F);
  }
  // With the carry that rounding it to 9 bits would cause.
  const std::uint32_t brightest = std::bit_cast<std::uint32_t>(std::ranges::max(light)) + (1 << 14);
  const std::uint32_t exponent = std::max(brightest >> 23, 127U - 16) - (127 - 16);
  const auto mantissa = [&](float channel) {
    return static_cast<std::uint32_t>(std::nearbyint(channel / rgb9e5_step(exponent)));
  };
  return mantissa(light[0]) | mantissa(light[1]) << 9 | mantissa(light[2]) << 18 | exponent << 27;
}

inline std::array<float, 3> unpack_rgb9e5(std::uint32_t packed) {
  const auto channel = [&](int first) {
    return static_cast<float>(packed >> first & 511) * rgb9e5_step(packed >> 27);
  };
  return {channel(0), channel(9), channel(18)};
}

}  // namespace helio::cooking
