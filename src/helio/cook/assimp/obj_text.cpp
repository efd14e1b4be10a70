#include "helio/cook/assimp/obj_text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <set>

#include "helio/cook/assimp/obj_statements.hpp"
#include "helio/cook/detail/project.hpp"

namespace helio::foreign {
namespace {

/// One of the three lists that a corner has an index into.
struct VertexList {
  std::string_view keyword;
  std::int64_t total = 0;
  std::int64_t so_far = 0;
  std::string text;
};

/// Indices that count from 1; 0 where there is none.
using ObjCorner = std::array<std::int64_t, 3>;

class ObjRewriter {
 public:
  explicit ObjRewriter(std::string_view file) : in_(file) {
    for (Statements ahead(file); ahead.next();) {
      for (VertexList& list : lists_) {
        list.total += ahead.keyword() == list.keyword ? 1 : 0;
      }
      colored_ = colored_ || (ahead.keyword() == "v" && ahead.values().size() >= 6);
    }
  }

  Result<CanonicalObj> rewrite() {
    while (in_.next()) {
      if (const Status added = add_statement(); !added) {
        return fail_at({}, in_.place(), "{}", added.error().message);
      }
    }
    // With no elements it is a cloud of points, whose normals are matched to them in order.
    if (!has_elements_ && lists_[2].total < lists_[0].total) {
      lists_[2].text.clear();
    }
    out_.text = text("mtllib {}\n", canonical_library) + lists_[0].text + lists_[1].text +
                (needs_spare_uv_ ? "vt 0 0\n" : "") + lists_[2].text + elements_;
    return std::move(out_);
  }

 private:
  Status add_statement() {
    const std::string_view keyword = in_.keyword();
    if (keyword == "v") {
      return add_position();
    }
    if (keyword == "vt") {
      return add_attribute(lists_[1], 1, 2);
    }
    if (keyword == "vn") {
      return add_attribute(lists_[2], 3, 3);
    }
    if (keyword == "f" || keyword == "fo" || keyword == "l" || keyword == "p") {
      return add_element();
    }
    if (keyword == "o" || keyword == "g" || keyword == "usemtl") {
      elements_ += text("{} {}\n", keyword, in_.name());
    } else if (keyword == "mtllib") {
      add_libraries();
    } else if (keyword == "curv" || keyword == "surf") {
      warn_once("free-form curves and surfaces are left out; export them as polygons");
    }
    return {};
  }

  Status read_numbers(std::size_t least) {
    numbers_.clear();
    for (const std::string_view word : in_.values()) {
      const std::optional<double> number = decimal_in(word);
      if (!number) {
        return fail("\"{}\" is not a number", word.substr(0, 40));
      }
      numbers_.push_back(*number);
    }
    if (numbers_.size() < least) {
      return fail("`{}` has {} numbers, and needs {}", in_.keyword(), numbers_.size(), least);
    }
    return {};
  }

  /// Exporters write NaN for the normals and UVs of faces with no area.
  void write_numbers(VertexList& list) {
    ++list.so_far;
    list.text += list.keyword;
    for (const double number : numbers_) {
      append_decimal(list.text, is_writable(number) ? number : 0);
    }
    list.text += '\n';
  }

  Status add_position() {
    HELIO_TRY(read_numbers(3));
    if (!std::ranges::all_of(std::span(numbers_).first(3), is_writable)) {
      return fail("the position of a vertex is not a finite number below 1e15");
    }
    if (numbers_.size() == 5 || numbers_.size() > 7) {
      return fail("`v` has {} numbers, and may have 3, 4, 6 or 7", numbers_.size());
    }
    if (numbers_.size() == 4) {
      numbers_.pop_back();  // A weight, which only free-form geometry uses.
    } else if (numbers_.size() == 7 && numbers_.back() < 1) {
      warn_once("the alpha of vertex colours is left out");
    }
    numbers_.resize(colored_ ? 6 : 3, 1);
    write_numbers(lists_[0]);
    return {};
  }

  Status add_attribute(VertexList& list, std::size_t least, std::size_t kept) {
    HELIO_TRY(read_numbers(least));
    numbers_.resize(kept);
    write_numbers(list);
    return {};
  }

  Result<std::int64_t> read_index(std::string_view word, const VertexList& list) {
    const bool optional = &list != lists_.data();
    if (optional && word.empty()) {
      return 0;
    }
    word.remove_prefix(word.starts_with('+') ? 1 : 0);
    std::int64_t index = 0;
    const char* const end = std::to_address(word.end());
    if (const auto [stop, error] = std::from_chars(std::to_address(word.begin()), end, index);
        error != std::errc() || stop != end) {
      return fail("\"{}\" is not an index", word.substr(0, 40));
    }
    if (optional && list.total == 0) {
      warn_once(text("faces refer to `{}` lines, and the file has none", list.keyword));
      return 0;
    }
    const std::int64_t count = index < 0 ? list.so_far : list.total;
    if (index == 0 || index > count || index < -count) {
      return fail("the index {} is out of range: there are {} `{}` lines", index, count,
                  list.keyword);
    }
    return index < 0 ? count + 1 + index : index;
  }

  Result<ObjCorner> read_corner(std::string_view word) {
    ObjCorner corner{};
    for (std::size_t part = 0; part < corner.size(); ++part) {
      const std::string_view index = part == 2 ? word : word.substr(0, word.find('/'));
      corner[part] = HELIO_TRY(read_index(index, lists_[part]));
      word.remove_prefix(std::min(index.size() + 1, word.size()));
    }
    return corner;
  }

  /// Assimp needs all of an element's corners to have the same parts.
  Status add_element() {
    corners_.clear();
    bool any_uv = false;
    bool all_normals = true;
    for (const std::string_view word : in_.values()) {
      const ObjCorner corner = HELIO_TRY(read_corner(word));
      any_uv = any_uv || corner[1] != 0;
      all_normals = all_normals && corner[2] != 0;
      corners_.push_back(corner);
    }
    if (corners_.empty()) {
      return {};
    }
    has_elements_ = true;
    elements_ += in_.keyword()[0];
    for (const auto& [position, uv, normal] : corners_) {
      elements_ += ' ' + std::to_string(position);
      if (any_uv) {
        needs_spare_uv_ = needs_spare_uv_ || uv == 0;
        elements_ += '/' + std::to_string(uv != 0 ? uv : lists_[1].total + 1);
      }
      if (all_normals) {
        elements_ += (any_uv ? "/" : "//") + std::to_string(normal);
      }
    }
    elements_ += '\n';
    return {};
  }

  /// Spaces part one name from the next, but names have them too. So `.mtl` or a quote ends each.
  void add_libraries() {
    const std::span<const std::string_view> words = in_.file_words();
    for (std::size_t first = 0, last = 0; last < words.size(); ++last) {
      const bool ends = words[first].starts_with('"')
                            ? words[last].ends_with('"')
                            : cooking::lower_case(words[last]).ends_with(".mtl");
      if (ends || last + 1 == words.size()) {
        if (const std::string path = path_of_words(words.subspan(first, last + 1 - first));
            named_.insert(path).second) {
          out_.libraries.push_back(path);
        }
        first = last + 1;
      }
    }
  }

  void warn_once(const std::string& message) {
    if (!std::ranges::contains(out_.warnings, message, &Error::message)) {
      out_.warnings.push_back({{}, in_.place(), message});
    }
  }

  Statements in_;
  CanonicalObj out_;
  std::array<VertexList, 3> lists_ = {{{"v"}, {"vt"}, {"vn"}}};
  std::string elements_;
  std::set<std::string> named_;
  bool colored_ = false;
  bool has_elements_ = false;
  bool needs_spare_uv_ = false;
  std::vector<double> numbers_;
  std::vector<ObjCorner> corners_;
};

}  // namespace

Result<CanonicalObj> canonical_obj(std::string_view file) {
  return ObjRewriter(file).rewrite();
}

}  // namespace helio::foreign
