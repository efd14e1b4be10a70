#include "helio/cook/tables/csv_cells.hpp"

namespace helio::cooking {
namespace {

class CellSplitter {
 public:
  CellSplitter(std::string_view source, char separator, std::uint32_t first_line)
      : rest_(source), separator_(separator), place_{first_line, 1} {}

  Result<std::vector<Row>> split() && {
    std::vector<Row> rows;
    while (!rest_.empty()) {
      Row& row = rows.emplace_back();
      do {
        if (++cells_ > max_cells) {
          return fail_at({}, place_, "the table is over the limit of {} cells", max_cells);
        }
        row.push_back(HELIO_TRY(read_cell()));
      } while (!rest_.empty() && take() == separator_);
      while (!row.empty() && row.back().text.empty()) {
        row.pop_back();
      }
    }
    return rows;
  }

 private:
  /// Any line break reads as `\n`.
  char take() {
    const char letter = rest_.front() == '\r' ? '\n' : rest_.front();
    rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : 1);
    if (letter == '\n') {
      place_ = {place_.line + 1, 1};
    } else if ((letter & 0xc0) != 0x80) {
      ++place_.column;
    }
    return letter;
  }

  [[nodiscard]] bool at_end_of_cell() const {
    return rest_.empty() || rest_[0] == separator_ || rest_[0] == '\n' || rest_[0] == '\r';
  }

  void skip_spaces() {
    while (rest_.starts_with(' ')) {
      take();
    }
  }

  Result<Cell> read_cell() {
    skip_spaces();
    const CellSplitter before = *this;
    if (rest_.starts_with('"')) {
      // Between tabs, some programs quote nothing, so a quote may be just a character.
      if (Result<Cell> quoted = read_quoted(); quoted || separator_ != '\t') {
        return quoted;
      }
      *this = before;
    }
    Cell cell{.place = place_};
    while (!at_end_of_cell()) {
      cell.text += take();
    }
    cell.text.erase(cell.text.find_last_not_of(' ') + 1);
    return cell;
  }

  Result<Cell> read_quoted() {
    Cell cell{.place = place_};
    take();
    while (!rest_.empty() && (!rest_.starts_with('"') || rest_.starts_with("\"\""))) {
      if (cell.text += take(); cell.text.back() == '"') {
        take();
      }
    }
    if (rest_.empty()) {
      return fail_at({}, cell.place, "this quote is never closed");
    }
    take();
    skip_spaces();
    if (!at_end_of_cell()) {
      return fail_at({}, place_,
                     "text follows a closing quote; inside quotes, write a quote as \"\"");
    }
    return cell;
  }

  std::string_view rest_;
  char separator_;
  Place place_;
  std::size_t cells_ = 0;
};

}  // namespace

Result<std::vector<Row>> split_cells(std::string_view source, char separator,
                                     std::uint32_t first_line) {
  return CellSplitter(source, separator, first_line).split();
}

}  // namespace helio::cooking
