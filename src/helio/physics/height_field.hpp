// The samples of a `height_field` collider, from a table: rows along Z, of heights along X.
#pragma once

#include <optional>
#include <vector>

#include "helio/core/error.hpp"
#include "helio/core/value.hpp"

namespace helio {

struct HeightSamples {
  static constexpr std::uint32_t max_side = 2048;

  std::uint32_t rows = 0;
  std::uint32_t columns = 0;
  /// Row by row, from 0 to 1. The triangles round a missing one are a hole.
  std::vector<std::optional<float>> heights;
};

/// An error names the row and the column.
Result<HeightSamples> read_height_samples(const Value& table);

}  // namespace helio
