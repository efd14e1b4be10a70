#include "helio/cook/tables/csv.hpp"

#include <algorithm>
#include <charconv>
#include <locale>
#include <set>

#include "helio/cook/tables/csv_cells.hpp"

namespace helio::cooking {
namespace {

constexpr std::string_view separators = ",;\t";  ///< In the order of `CsvSeparator`.
constexpr std::size_t max_name_length = 128;

Status check_utf8(std::string_view source) {
  using Decoder = std::codecvt<char32_t, char8_t, std::mbstate_t>;
  std::mbstate_t state{};
  const auto* const first = reinterpret_cast<const char8_t*>(source.data());
  const auto decoded =
      static_cast<std::size_t>(std::use_facet<Decoder>(std::locale::classic())
                                   .length(state, first, first + source.size(), source.size()));
  const std::string_view good = source.substr(0, std::min(decoded, source.find('\0')));
  if (good.size() == source.size()) {
    return {};
  }
  return fail_at({}, {static_cast<std::uint32_t>(std::ranges::count(good, '\n') + 1)},
                 "the file is not UTF-8; save it as \"CSV UTF-8\"");
}

struct Grid {
  char separator = ',';
  std::vector<Row> rows;
};

bool fits_first_row(const std::vector<Row>& rows) {
  return std::ranges::all_of(rows, [&](const Row& row) { return row.size() <= rows[0].size(); });
}

/// Of the separators that split the first row: the only one, or the only one that suits the rest.
Result<Grid> split_by_guess(std::string_view source, std::uint32_t first_line) {
  std::string seen;
  bool quoted = false;
  for (const char letter :
       source.substr(std::min(source.find_first_not_of("\r\n"), source.size()))) {
    quoted = quoted != (letter == '"');
    if (!quoted && (letter == '\n' || letter == '\r')) {
      break;
    }
    if (!quoted && separators.contains(letter) && !seen.contains(letter)) {
      seen += letter;
    }
  }
  if (seen.size() <= 1) {
    const char separator = seen.empty() ? ',' : seen[0];
    return Grid{separator, HELIO_TRY(split_cells(source, separator, first_line))};
  }
  std::vector<Grid> grids;
  for (const char separator : seen) {
    Result<std::vector<Row>> rows = split_cells(source, separator, first_line);
    const auto is_split = [](const Row& row) { return row.size() > 1; };
    if (rows && fits_first_row(*rows) && std::ranges::count_if(*rows, is_split) > 1) {
      grids.push_back({separator, *std::move(rows)});
    }
  }
  if (grids.size() != 1) {
    return fail_at({}, {first_line},
                   "this row has more than one of comma, semicolon and tab, so it is not clear "
                   "which parts the cells; set \"separator\" in the file's sidecar");
  }
  return std::move(grids[0]);
}

Result<Grid> split_grid(std::string_view source, CsvSeparator setting) {
  source = without_bom(source);
  HELIO_TRY(check_utf8(source));
  char separator = setting != CsvSeparator::Auto ? separators[std::to_underlying(setting) - 1] : 0;
  std::uint32_t first_line = 1;
  // Excel's way to name the separator.
  if (source.starts_with("sep=") && source.find_first_of("\r\n") == 5) {
    separator = source[4];
    source.remove_prefix(source.substr(5).starts_with("\r\n") ? 7 : 6);
    first_line = 2;
  }
  if (separator == 0) {
    return split_by_guess(source, first_line);
  }
  return Grid{separator, HELIO_TRY(split_cells(source, separator, first_line))};
}

/// Null unless it is one. A whole number that starts with 0, or is too long to hold, is a code.
Value number_in(std::string digits, char decimal_mark) {
  if (digits.find_first_not_of(std::string("0123456789+-eE") + decimal_mark) != std::string::npos) {
    return {};
  }
  std::ranges::replace(digits, decimal_mark, '.');
  const std::size_t sign = digits.starts_with('-') || digits.starts_with('+') ? 1 : 0;
  if (digits.size() > sign + 1 && digits[sign] == '0' && digits[sign + 1] >= '0' &&
      digits[sign + 1] <= '9') {
    return {};
  }
  const auto read = [&](auto number) {
    const char* const end = digits.data() + digits.size();
    const bool plus = digits.starts_with('+') && !digits.starts_with("+-");
    const auto [stop, problem] = std::from_chars(digits.data() + (plus ? 1 : 0), end, number);
    return stop == end && problem == std::errc() ? Value(number) : Value();
  };
  return digits.find_first_of(".eE") == std::string::npos ? read(std::int64_t{0}) : read(0.0);
}

Value flag_in(std::string_view word) {
  constexpr std::array<std::string_view, 6> words = {"TRUE",  "True",  "true",
                                                     "FALSE", "False", "false"};
  const auto* const found = std::ranges::find(words, word);
  return found != words.end() ? Value(found - words.begin() < 3) : Value();
}

/// Such as 1.200, and not 0.125 or 1.25.
bool may_be_grouped(std::string_view number, char mark) {
  number.remove_prefix(number.find_first_not_of("+-"));
  const std::size_t before = number.find(mark);
  return before >= 1 && before <= 3 && number.size() == before + 4 && !number.starts_with('0');
}

/// Where commas do not part cells they may be decimal marks. Then a point may group thousands.
Result<char> find_decimal_mark(std::span<const Row> rows, char separator, DecimalMark setting) {
  if (setting != DecimalMark::Auto || separator == ',') {
    return setting == DecimalMark::Comma ? ',' : '.';
  }
  const Cell* with_comma = nullptr;
  const Cell* with_point = nullptr;
  bool all_may_be_grouped = true;
  for (const Row& row : rows) {
    for (const Cell& cell : row) {
      for (const auto& [mark, first] : {std::pair(',', &with_comma), std::pair('.', &with_point)}) {
        if (cell.text.contains(mark) && !number_in(cell.text, mark).is_null()) {
          *first = *first != nullptr ? *first : &cell;
          all_may_be_grouped = all_may_be_grouped && may_be_grouped(cell.text, mark);
        }
      }
    }
  }
  if (with_comma != nullptr && with_point != nullptr) {
    return fail_at({}, with_point->place,
                   "{} has a point, and {} on line {} has a comma; set \"decimal\" in the file's "
                   "sidecar to the one that starts a fraction",
                   with_point->text, with_comma->text, with_comma->place.line);
  }
  // Spreadsheets part cells with semicolons where fractions start with a comma.
  const Cell* const unusual = separator == ';' ? with_point : with_comma;
  if (unusual != nullptr && all_may_be_grouped) {
    return fail_at(
        {}, unusual->place,
        "{} may be a fraction or thousands; set \"decimal\" in the file's sidecar to the "
        "mark that starts a fraction",
        unusual->text);
  }
  return with_comma != nullptr ? ',' : '.';
}

Result<std::vector<std::string>> read_header(const Row& header) {
  std::vector<std::string> names;
  std::set<std::string_view> taken;
  for (const auto& [name, place] : header) {
    if (name.size() > max_name_length) {
      return fail_at({}, place, "a column's name is over the limit of {} bytes", max_name_length);
    }
    if (!name.empty() && !taken.insert(name).second) {
      return fail_at({}, place, "two columns are named \"{}\"", name);
    }
    names.push_back(name);
  }
  return names;
}

/// A column is of numbers, or of flags, only if every cell that is not empty is one.
class Column {
 public:
  void add(const Cell& cell, char decimal_mark) {
    const bool is_number = !number_in(cell.text, decimal_mark).is_null();
    ++cells_;
    numbers_ += is_number ? 1 : 0;
    flags_ += flag_in(cell.text).is_null() ? 0 : 1;
    first_word_ = first_word_ == nullptr && !is_number ? &cell : first_word_;
  }

  [[nodiscard]] Value read(const Cell& cell, char decimal_mark) const {
    if (cells_ == 0 || (numbers_ != cells_ && flags_ != cells_)) {
      return cell.text;
    }
    return numbers_ == cells_ ? number_in(cell.text, decimal_mark) : flag_in(cell.text);
  }

  /// The cell that keeps a column with at least as many numbers as words from being of numbers.
  [[nodiscard]] const Cell* odd_one() const {
    return 2 * numbers_ >= cells_ ? first_word_ : nullptr;
  }

 private:
  std::size_t cells_ = 0;
  std::size_t numbers_ = 0;
  std::size_t flags_ = 0;
  const Cell* first_word_ = nullptr;
};

Result<std::vector<Column>> survey_columns(std::span<const Row> rows, const CsvSettings& settings,
                                           char decimal_mark, CsvTable& table) {
  const std::vector<std::string>& names = table.columns;
  std::vector<bool> is_text(names.size());
  for (const std::string& name : settings.text_columns) {
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) {
      const std::vector<std::string_view> known(names.begin(), names.end());
      return fail("text_columns: there is no column \"{}\"{}", name, suggest(name, known));
    }
    is_text[found - names.begin()] = true;
  }
  std::vector<Column> columns(names.size());
  for (const Row& row : rows) {
    for (std::size_t index = 0; index < row.size(); ++index) {
      const Cell& cell = row[index];
      if (!cell.text.empty() && (index >= names.size() || names[index].empty())) {
        return fail_at({}, cell.place,
                       "this cell's column has no name in the first row; name it, remove any rows "
                       "above the names, or put quotes round a cell that holds the separator");
      }
      if (!cell.text.empty() && !is_text[index]) {
        columns[index].add(cell, decimal_mark);
      }
    }
  }
  for (std::size_t index = 0; index < columns.size(); ++index) {
    if (const Cell* const odd = columns[index].odd_one()) {
      table.warnings.push_back(
          {{},
           odd->place,
           text("\"{}\" is not a plain number, so column \"{}\" is read as text; if that is meant, "
                "list it under \"text_columns\" in the file's sidecar",
                odd->text, names[index])});
    }
  }
  return columns;
}

}  // namespace

void describe(Description<CsvSeparator>& type) {
  type.choices({"auto", "comma", "semicolon", "tab"});
}

void describe(Description<DecimalMark>& type) {
  type.choices({"auto", "point", "comma"});
}

void describe(Description<CsvSettings>& type) {
  type.field("header", &CsvSettings::header, "The first row names the columns.")
      .field("separator", &CsvSettings::separator, "What parts the cells.")
      .field("decimal", &CsvSettings::decimal, "What starts a number's fraction.")
      .field("text_columns", &CsvSettings::text_columns, "These stay text, whatever they hold.");
}

Result<CsvTable> parse_csv(std::string_view source, const CsvSettings& settings) {
  auto [separator, rows] = HELIO_TRY(split_grid(source, settings.separator));
  CsvTable table;
  if (settings.header) {
    std::erase_if(rows, [](const Row& row) { return row.empty(); });
    if (rows.empty()) {
      return fail("the file is empty, and should have a row that names its columns");
    }
    table.columns = HELIO_TRY(read_header(rows.front()));
    rows.erase(rows.begin());
  }
  while (!rows.empty() && rows.back().empty()) {
    rows.pop_back();
  }
  for (const Row& row : rows) {
    while (!settings.header && table.columns.size() < row.size()) {
      table.columns.push_back(std::to_string(table.columns.size() + 1));
    }
  }
  const char mark = HELIO_TRY(find_decimal_mark(rows, separator, settings.decimal));
  const std::vector<Column> columns = HELIO_TRY(survey_columns(rows, settings, mark, table));
  for (const Row& row : rows) {
    Value::Object named;
    Value::Array numbered;
    for (std::size_t index = 0; index < row.size(); ++index) {
      Value cell = row[index].text.empty() ? Value() : columns[index].read(row[index], mark);
      if (!settings.header) {
        numbered.push_back(std::move(cell));
      } else if (!cell.is_null()) {
        named.push_back({table.columns[index], std::move(cell)});
      }
    }
    table.rows.push_back(settings.header ? Value(std::move(named)) : Value(std::move(numbered)));
  }
  return table;
}

}  // namespace helio::cooking
