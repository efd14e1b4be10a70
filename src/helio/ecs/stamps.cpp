#include "helio/ecs/stamps.hpp"

#include <limits>

#include <immintrin.h>

namespace helio {

void Stamps::reserve(std::size_t rows) {
  constexpr std::size_t word = 64;
  if (rows > rows_.size()) {
    rows_.resize((rows + word - 1) / word * word);
    blocks_.resize((rows + block_rows - 1) / block_rows);
  }
}

void Stamps::mark(std::size_t first, std::size_t last, Version moment) {
  std::fill(rows_.data() + first, rows_.data() + last, static_cast<std::uint32_t>(moment));
  for (std::size_t block = first / block_rows; block * block_rows < last; ++block) {
    blocks_[block] = std::max(blocks_[block], moment);
  }
  any_ = std::max(any_, moment);
}

std::uint64_t Stamps::rows_after(std::size_t first, Version since) const {
  const Version latest = blocks_[first / block_rows];
  if (latest <= since) {
    return 0;
  }
  if (latest - since > std::numeric_limits<std::int32_t>::max()) {
    return ~std::uint64_t{0};  // The low bits cannot tell.
  }
  // `since - stamp` is negative for a later stamp, and `movemask` gathers the signs.
  const __m256i base = _mm256_set1_epi32(static_cast<std::int32_t>(since));
  std::uint64_t bits = 0;
  for (std::size_t row = 0; row < 64; row += 8) {
    const __m256i stamps = _mm256_load_si256(reinterpret_cast<const __m256i*>(&rows_[first + row]));
    const int signs = _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_sub_epi32(base, stamps)));
    bits |= static_cast<std::uint64_t>(signs) << row;
  }
  return bits;
}

}  // namespace helio
