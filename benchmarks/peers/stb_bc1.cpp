#include "benchmarks/peers/stb_bc1.hpp"

#include <array>
#include <cstring>

#if __has_include(<stb_dxt.h>)
#define STB_DXT_IMPLEMENTATION
#define STB_DXT_STATIC
#include <stb_dxt.h>
#endif

namespace helio::bench {

#ifdef STB_DXT_IMPLEMENTATION

bool has_stb() {
  return true;
}

void stb_bc1(const Image& image, std::span<std::byte> out) {
  auto* to = reinterpret_cast<unsigned char*>(out.data());
  for (std::size_t y = 0; y < image.size.height; y += 4) {
    for (std::size_t x = 0; x < image.size.width; x += 4, to += 8) {
      alignas(32) std::array<unsigned char, 64> block;
      for (std::size_t row = 0; row < 4; ++row) {
        std::memcpy(&block[16 * row], &image.pixels[4 * ((y + row) * image.size.width + x)], 16);
      }
      stb_compress_dxt_block(to, block.data(), 0, STB_DXT_NORMAL);
    }
  }
}

#else

bool has_stb() {
  return false;
}

void stb_bc1(const Image& /*image*/, std::span<std::byte> /*out*/) {}

#endif

}  // namespace helio::bench
