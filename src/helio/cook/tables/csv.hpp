// A CSV file, as a spreadsheet saves it, to an array of rows.
#pragma once

#include "helio/core/type.hpp"

namespace helio::cooking {

enum class CsvSeparator : std::uint8_t { Auto, Comma, Semicolon, Tab };
enum class DecimalMark : std::uint8_t { Auto, Point, Comma };

struct CsvSettings {
  bool header = true;
  CsvSeparator separator = CsvSeparator::Auto;
  DecimalMark decimal = DecimalMark::Auto;
  std::vector<std::string> text_columns;
};

void describe(Description<CsvSeparator>& type);
void describe(Description<DecimalMark>& type);
void describe(Description<CsvSettings>& type);

struct CsvTable {
  /// Each an object by the header's names, without its empty cells; or with no header, an array.
  Value::Array rows;
  std::vector<std::string> columns;  ///< With no header, their numbers from 1.
  std::vector<Error> warnings;
};

/// Errors name no file.
Result<CsvTable> parse_csv(std::string_view source, const CsvSettings& settings);

}  // namespace helio::cooking
