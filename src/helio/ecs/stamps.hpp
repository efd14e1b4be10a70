// When each row of a table was last touched.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "helio/platform/pages.hpp"

namespace helio {

/// A moment in a world's history of writes. The first is 1.
using Version = std::uint64_t;

/// Stamps are kept at three grains, so that a write to one row is found among a million without
/// looking at each, and a write to all of them is noted without touching any.
class Stamps {
 public:
  static constexpr std::size_t block_rows = 256;

  void reserve(std::size_t rows);

  void mark(std::size_t row, Version now) {
    Block& block = blocks_[row / block_rows];
    if (block.any == block.whole) [[unlikely]] {
      mark_first_in_block(row, now);
      return;
    }
    rows_[row / block_rows].low_bits[row % block_rows] = static_cast<std::uint32_t>(now);
    block.any = any_ = now;
  }
  /// `moment` need not be the latest.
  void mark(std::size_t first, std::size_t last, Version moment);
  void mark_all(Version now) { all_ = any_ = now; }

  [[nodiscard]] bool any_after(Version since) const { return any_ > since; }
  [[nodiscard]] bool all_after(Version since) const { return all_ > since; }
  /// Of the block that has this row.
  [[nodiscard]] bool block_after(std::size_t row, Version since) const {
    return blocks_[row / block_rows].any > since;
  }
  /// A bit for each of the 64 rows from `first`, a multiple of 64. It leaves `mark_all` out.
  [[nodiscard]] std::uint64_t rows_after(std::size_t first, Version since) const;

 private:
  /// While the two are equal, the block's `Rows` mean nothing. So the memory for rows that are
  /// never written one by one is never touched.
  struct Block {
    Version any = 0;
    Version whole = 0;
  };

  /// A row that is 2³¹ moments old may pass for new, which loses no change.
  struct Rows {
    Rows() {}  // NOLINT(modernize-use-equals-default): that would have a vector zero it.
    std::array<std::uint32_t, block_rows> low_bits;
  };

  [[gnu::cold]] void mark_first_in_block(std::size_t row, Version now);

  Version any_ = 0;
  Version all_ = 0;
  std::vector<Block> blocks_;
  LargeVector<Rows> rows_;
};

}  // namespace helio
