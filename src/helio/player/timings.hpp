// How long ticks and frames took.
#pragma once

#include <cstdint>
#include <vector>

#include "helio/platform/process.hpp"

namespace helio {

/// Milliseconds, by nearest rank. All zero if nothing was measured.
struct Spread {
  float median = 0;
  float p99 = 0;
  float max = 0;
};

/// A histogram, so that it takes the same memory however long a run is, and `add` never allocates.
/// The maximum is exact, and the others are at most 0.4% high.
class Timings {
 public:
  Timings();

  void add(Duration taken);
  [[nodiscard]] Spread spread() const;

 private:
  std::vector<std::uint64_t> counts_;
  std::uint64_t total_ = 0;
  std::uint64_t longest_ = 0;  ///< In nanoseconds.
};

}  // namespace helio
