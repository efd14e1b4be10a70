#include "helio/cook/textures/compress.hpp"

#include <algorithm>

#include "helio/cook/textures/lanes.hpp"

namespace helio::cooking {
namespace {

using blocks::lane_count;
using BlockEncoder = void (*)(const blocks::Blocks&, std::byte*);

/// In texels, of the blocks that are encoded together.
constexpr std::size_t group_width = 4 * lane_count;
constexpr std::size_t groups_per_job = 256;

BlockEncoder encoder_for(TextureFormat format) {
  switch (format) {
    case TextureFormat::Bc1Srgb:
      return blocks::encode_bc1;
    case TextureFormat::Bc4Grey:
      return blocks::encode_bc4;
    case TextureFormat::Bc5Normal:
      return blocks::encode_bc5;
    case TextureFormat::Bc7Srgb:
    case TextureFormat::Bc7Linear:
      return blocks::encode_bc7;
    default:
      return nullptr;
  }
}

/// Turns one row of each of eight blocks into four registers, each with a column's texels.
void transpose_row(const std::uint8_t* row, blocks::Words* columns) {
  const auto pair = [&](std::size_t block) {
    const auto* const first = reinterpret_cast<const __m128i_u*>(row) + block;
    return _mm256_loadu2_m128i(first + 4, first);
  };
  const __m256i low_01 = _mm256_unpacklo_epi32(pair(0), pair(1));
  const __m256i low_23 = _mm256_unpacklo_epi32(pair(2), pair(3));
  const __m256i high_01 = _mm256_unpackhi_epi32(pair(0), pair(1));
  const __m256i high_23 = _mm256_unpackhi_epi32(pair(2), pair(3));
  columns[0] = reinterpret_cast<blocks::Words>(_mm256_unpacklo_epi64(low_01, low_23));
  columns[1] = reinterpret_cast<blocks::Words>(_mm256_unpackhi_epi64(low_01, low_23));
  columns[2] = reinterpret_cast<blocks::Words>(_mm256_unpacklo_epi64(high_01, high_23));
  columns[3] = reinterpret_cast<blocks::Words>(_mm256_unpackhi_epi64(high_01, high_23));
}

/// Past the image's edges, its last row and column are repeated.
blocks::Blocks load_group(const Image& image, std::size_t left, std::size_t top) {
  const std::size_t width = image.size.width;
  blocks::Blocks group;
  for (std::size_t y = 0; y < 4; ++y) {
    const std::size_t source_y = std::min<std::size_t>(top + y, image.size.height - 1);
    const std::uint8_t* row = &image.pixels[(source_y * width + left) * 4];
    std::array<std::uint8_t, group_width * 4> padded;
    if (left + group_width > width) {
      for (std::size_t x = 0; x < group_width; ++x) {
        std::memcpy(&padded[x * 4], row + std::min(x, width - 1 - left) * 4, 4);
      }
      row = padded.data();
    }
    transpose_row(row, &group[y * 4]);
  }
  return group;
}

}  // namespace

void compress(const Image& image, TextureFormat format, std::span<std::byte> out, JobPool& jobs) {
  HELIO_ASSERT(out.size() == mip_bytes(image.size, format), "a mip has the wrong room");
  const BlockEncoder encode = encoder_for(format);
  if (encode == nullptr) {
    std::memcpy(out.data(), image.pixels.data(), out.size());
    return;
  }
  const std::size_t block_size = mip_bytes({4, 4}, format);
  const std::size_t columns = (image.size.width + 3) / 4;
  const std::size_t rows = (image.size.height + 3) / 4;
  const std::size_t groups_across = (columns + lane_count - 1) / lane_count;
  const auto encode_groups = [&](std::size_t begin, std::size_t end) {
    for (std::size_t group = begin; group < end; ++group) {
      const std::size_t row = group / groups_across;
      const std::size_t column = group % groups_across * lane_count;
      std::array<std::byte, 16 * lane_count> encoded;
      encode(load_group(image, column * 4, row * 4), encoded.data());
      std::memcpy(&out[(row * columns + column) * block_size], encoded.data(),
                  std::min(lane_count, columns - column) * block_size);
    }
  };
  jobs.parallel_for(rows * groups_across, groups_per_job, encode_groups, "compress");
}

}  // namespace helio::cooking
