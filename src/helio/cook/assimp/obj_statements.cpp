#include "helio/cook/assimp/obj_statements.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>

#include "helio/cook/assimp/read_foreign.hpp"

namespace helio::foreign {
namespace {

std::string_view stretch_of(std::span<const std::string_view> words) {
  return words.empty() ? std::string_view()
                       : std::string_view(words.front().begin(), words.back().end());
}

}  // namespace

void Statements::join_lines() {
  line_.clear();
  first_line_ = lines_read_ + 1;
  unread_ = without_bom(unread_);  // Files that were joined have one each.
  for (bool continues = true; continues && !unread_.empty();) {
    for (; !unread_.empty() && unread_[0] != '\n' && unread_[0] != '\r'; unread_.remove_prefix(1)) {
      line_ += static_cast<unsigned char>(unread_[0]) < ' ' ? ' ' : unread_[0];
    }
    unread_.remove_prefix(unread_.starts_with("\r\n") ? 2 : std::min(unread_.size(), 1UZ));
    ++lines_read_;
    line_.erase(line_.find_last_not_of(' ') + 1);
    // A comment may end with the path of a folder.
    if (lines_read_ == first_line_ && !line_.empty() &&
        line_[line_.find_first_not_of(' ')] == '#') {
      line_.clear();
    }
    continues = line_.ends_with('\\');
    if (continues) {
      line_.erase(line_.find_last_not_of(" \\") + 1);
      line_ += ' ';
    }
  }
}

bool Statements::next() {
  words_.clear();
  while (words_.empty() && !unread_.empty()) {
    join_lines();
    const std::string_view line = line_;
    for (std::size_t at = line.find_first_not_of(' '); at < line.size();) {
      words_.push_back(line.substr(at, line.find(' ', at) - at));
      at = line.find_first_not_of(' ', at + words_.back().size());
    }
  }
  return !words_.empty();
}

std::span<const std::string_view> Statements::values() const {
  return {words_.begin() + 1, std::find_if(words_.begin() + 1, words_.end(),
                                           [](std::string_view word) { return word[0] == '#'; })};
}

std::span<const std::string_view> Statements::file_words() const {
  return {words_.begin() + 1, std::find(words_.begin() + 1, words_.end(), "#")};
}

std::string_view Statements::name() const {
  return stretch_of(std::span(words_).subspan(1));
}

std::string path_of_words(std::span<const std::string_view> words) {
  std::string path(stretch_of(words));
  std::erase(path, '"');
  std::ranges::replace(path, '\\', '/');
  return path;
}

std::optional<double> decimal_in(std::string_view word) {
  if (word.contains(".#")) {  // As Microsoft's C library wrote them: -1.#IND00, 1.#INF.
    return std::numeric_limits<double>::quiet_NaN();
  }
  std::string plain(word.substr(word.starts_with('+') ? 1 : 0));
  std::ranges::replace(plain, ',', '.');
  double number = 0;
  const char* const end = plain.data() + plain.size();
  const auto [stop, error] = std::from_chars(plain.data(), end, number);
  return error == std::errc() && stop == end ? std::optional(number) : std::nullopt;
}

bool is_writable(double number) {
  return std::abs(number) < 1e15;
}

void append_decimal(std::string& out, double number) {
  std::array<char, 48> digits{};
  const float rounded = std::abs(number) < 1e-15 ? 0 : static_cast<float>(number);
  out += ' ';
  out.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), rounded,
                                          std::chars_format::fixed)
                                .ptr);
}

}  // namespace helio::foreign
