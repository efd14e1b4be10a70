// When each row of a table was last touched.
#pragma once

#include <algorithm>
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
    rows_[row] = static_cast<std::uint32_t>(now);
    blocks_[row / block_rows] = any_ = now;
  }
  /// `moment` need not be the latest.
  void mark(std::size_t first, std::size_t last, Version moment);
  void mark_all(Version now) { all_ = any_ = now; }

  [[nodiscard]] bool any_after(Version since) const { return any_ > since; }
  [[nodiscard]] bool all_after(Version since) const { return all_ > since; }
  /// Of the block that has this row.
  [[nodiscard]] bool block_after(std::size_t row, Version since) const {
    return blocks_[row / block_rows] > since;
  }
  /// A bit for each of the 64 rows from `first`, a multiple of 64. It leaves `mark_all` out.
  [[nodiscard]] std::uint64_t rows_after(std::size_t first, Version since) const;

 private:
  Version any_ = 0;
  Version all_ = 0;
  std::vector<Version> blocks_;
  /// The low bits only. A row that is 2³¹ moments old may pass for new, which loses no change.
  LargeVector<std::uint32_t> rows_;
};

}  // namespace helio
