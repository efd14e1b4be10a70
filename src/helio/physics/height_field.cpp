#include "helio/physics/height_field.hpp"

namespace helio {

Result<HeightSamples> read_height_samples(const Value& table) {
  const std::span<const Value> rows = table.elements();
  if (rows.empty() || rows.front().as<Value::Array>() == nullptr) {
    return fail("expected rows of heights, as [[0, 1], [1, 0]] or a CSV file with `header` off");
  }
  const std::size_t columns = rows.front().elements().size();
  if (std::min(rows.size(), columns) < 2 ||
      std::max(rows.size(), columns) > HeightSamples::max_side) {
    return fail("a height field has from 2 to {} rows and columns, not {} and {}",
                HeightSamples::max_side, rows.size(), columns);
  }
  HeightSamples samples{static_cast<std::uint32_t>(rows.size()),
                        static_cast<std::uint32_t>(columns)};
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const std::span<const Value> cells = rows[row].elements();
    if (cells.size() != columns) {
      return fail("row {} has {} heights, and the first has {}", row + 1, cells.size(), columns);
    }
    for (std::size_t column = 0; column < columns; ++column) {
      const std::optional<double> height = cells[column].number();
      if (height ? *height < 0 || *height > 1 : !cells[column].is_null()) {
        return fail("row {}, column {}: expected a height from 0 to 1, which `size` scales, not {}",
                    row + 1, column + 1, cells[column].describe());
      }
      samples.heights.emplace_back(height);
    }
  }
  return samples;
}

}  // namespace helio
