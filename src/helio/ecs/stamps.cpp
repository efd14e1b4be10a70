#include "helio/ecs/stamps.hpp"

#include <algorithm>
#include <limits>

#include <immintrin.h>

namespace helio {

void Stamps::reserve(std::size_t rows) {
  const std::size_t blocks = (rows + block_rows - 1) / block_rows;
  if (blocks <= blocks_.size()) {
    return;
  }
  LargeVector<Rows> larger(blocks);
  for (std::size_t index = 0; index < blocks_.size(); ++index) {
    if (blocks_[index].any != blocks_[index].whole) {
      larger[index] = rows_[index];
    }
  }
  rows_.swap(larger);
  blocks_.resize(blocks);
}

void Stamps::mark(std::size_t first, std::size_t last, Version moment) {
  any_ = std::max(any_, moment);
  for (std::size_t count = 0; first < last; first += count) {
    count = std::min(last - first, block_rows - first % block_rows);
    Block& block = blocks_[first / block_rows];
    if (count == block_rows && moment >= block.any) {
      block = {moment, moment};
    } else if (moment > block.whole) {
      auto& low_bits = rows_[first / block_rows].low_bits;
      if (block.any == block.whole) {
        low_bits.fill(static_cast<std::uint32_t>(block.whole));
      }
      std::fill_n(&low_bits[first % block_rows], count, static_cast<std::uint32_t>(moment));
      block.any = std::max(block.any, moment);
    }
  }
}

void Stamps::mark_first_in_block(std::size_t row, Version now) {
  mark(row, row + 1, now);
}

std::uint64_t Stamps::rows_after(std::size_t first, Version since) const {
  const Block& block = blocks_[first / block_rows];
  if (block.any <= since) {
    return 0;
  }
  // Over so long a time, the low bits cannot tell.
  if (block.whole > since || block.any - since > std::numeric_limits<std::int32_t>::max()) {
    return ~std::uint64_t{0};
  }
  const std::uint32_t* const low_bits = &rows_[first / block_rows].low_bits[first % block_rows];
  // `since - stamp` is negative for a later stamp, and `movemask` gathers the signs.
  const __m256i base = _mm256_set1_epi32(static_cast<std::int32_t>(since));
  std::uint64_t bits = 0;
  for (std::size_t row = 0; row < 64; row += 8) {
    const __m256i stamps = _mm256_load_si256(reinterpret_cast<const __m256i*>(low_bits + row));
    const int signs = _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_sub_epi32(base, stamps)));
    bits |= static_cast<std::uint64_t>(signs) << row;
  }
  return bits;
}

}  // namespace helio
