// The only file that includes nlohmann/json, which is slow to compile.
#include "helio/core/json.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <iterator>

#include <nlohmann/json.hpp>

namespace helio {
namespace {

/// An iterator over the source that tells how far the parser has read, which its events do not.
struct TrackingIterator {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  const char* at;
  const char** furthest;

  reference operator*() const { return *at; }
  TrackingIterator& operator++() {
    *furthest = ++at;
    return *this;
  }
  bool operator==(const TrackingIterator& other) const { return at == other.at; }
};

/// The string under `key` in the object that `source` starts with, which need not be valid JSON.
std::string_view string_member(std::string_view source, std::string_view key) {
  std::size_t depth = 0;
  bool is_value = false;
  std::string_view last_key;
  for (std::size_t at = 0; at < source.size() && (at == 0 || depth > 0); ++at) {
    const char letter = source[at];
    if (letter == '"') {
      const std::size_t start = ++at;
      while (at < source.size() && source[at] != '"') {
        at += source[at] == '\\' ? 2 : 1;
      }
      if (depth == 1 && is_value && last_key == key) {
        return source.substr(start, at - start);
      }
      last_key = source.substr(start, at - start);
    }
    is_value = letter == ':' || (is_value && std::string_view(" \t\r\n").contains(letter));
    depth += letter == '{' || letter == '[' ? 1 : letter == '}' || letter == ']' ? -1 : 0;
  }
  return {};
}

/// Whether a word is how some language prints a number that JSON cannot hold.
bool names_no_finite_number(std::string_view word) {
  double number = 0;
  const auto [end, problem] = std::from_chars(word.begin(), word.end(), number);
  return end == word.end() && (problem == std::errc::result_out_of_range || !std::isfinite(number));
}

/// Builds a `Value` from the parser's events.
class Builder {
 public:
  Builder(std::string_view source, const JsonStream& stream)
      : source_(source), stream_(stream), read_to_(source.data()) {}

  Result<Value> build() {
    const TrackingIterator first{std::to_address(source_.begin()), &read_to_};
    const TrackingIterator last{std::to_address(source_.end()), &read_to_};
    if (!nlohmann::json::sax_parse(first, last, this)) {
      return Failure(std::move(error_));
    }
    return std::move(root_);
  }

  bool null() { return add({}); }
  bool boolean(bool flag) { return add(flag); }
  bool number_integer(std::int64_t number) { return add(number); }
  bool number_unsigned(std::uint64_t number) {
    return std::in_range<std::int64_t>(number) ? add(number) : add(static_cast<double>(number));
  }
  bool number_float(double number, const std::string& /*digits*/) { return add(number); }
  bool string(std::string& string) { return add(std::move(string)); }
  static bool binary(nlohmann::json::binary_t& /*never sent for text*/) { return false; }
  bool start_array(std::size_t /*unknown*/) { return open(Value::Array()); }
  bool start_object(std::size_t /*unknown*/) { return open(Value::Object()); }

  bool key(std::string& name) {
    open_.back()->as<Value::Object>()->emplace_back(std::move(name), Value(), token_place());
    return true;
  }

  bool end_array() {
    token_place();
    open_.pop_back();
    return hand_over();
  }

  bool end_object() {
    sorted_.clear();
    for (const Value::Member& member : open_.back()->members()) {
      sorted_.emplace_back(member.key, &member);
    }
    std::ranges::sort(sorted_);
    const auto twice = std::ranges::adjacent_find(sorted_, {}, &SortedMember::first);
    if (twice != sorted_.end()) {
      return refuse_in_element(twice[1].second->key_place,
                               text("\"{}\" is given twice; the first is on line {}", twice->first,
                                    twice->second->key_place.line));
    }
    return end_array();
  }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const nlohmann::json::exception& exception) {
    if (source_.find_first_not_of(" \t\r\n") == std::string_view::npos) {
      return refuse({}, "the file is empty, and should hold JSON");
    }
    const std::size_t start = std::min(token_start(), source_.size());
    const std::string_view word =
        source_.substr(start, source_.find_first_of(" \t\r\n,]}", start) - start);
    if (names_no_finite_number(word)) {
      return refuse_in_element(place_of(start),
                               text("{}{} is not a finite number", path_to_next(), word));
    }
    // The library's text is "[its code] its idea of the place - the cause".
    std::string_view cause = exception.what();
    const std::size_t dash = cause.find(" - ");
    cause.remove_prefix(dash != std::string_view::npos ? dash + 3 : cause.find("] ") + 2);
    cause = cause.substr(0, cause.find("; last read"));
    const std::size_t at = std::min(std::max<std::size_t>(position, 1) - 1, source_.size());
    return refuse(place_of(std::max(at, counted_to_)),
                  text("not valid JSON: {}{}", cause, hint(at)));
  }

 private:
  using SortedMember = std::pair<std::string_view, const Value::Member*>;

  /// How many containers are open around an element of the stream: the document and the array.
  static constexpr std::size_t stream_depth = 2;

  /// Names the slips that people make when they type JSON.
  [[nodiscard]] std::string_view hint(std::size_t at) const {
    const char found = at < source_.size() ? source_[at] : '\0';
    const std::size_t previous = source_.substr(0, at).find_last_not_of(" \t\r\n");
    if (source_.starts_with("\xff\xfe") || source_.starts_with("\xfe\xff")) {
      return " (the file is UTF-16: save it as UTF-8)";
    }
    if ((found == '}' || found == ']') && previous < at && source_[previous] == ',') {
      return " (remove the comma before it)";
    }
    if (found == '/' || found == '#') {
      return " (JSON has no comments)";
    }
    if (found == '\'' || source_.substr(at).starts_with("“")) {
      return " (strings take straight double quotes)";
    }
    if (source_.substr(at).starts_with("<<<<<<<")) {
      return " (this is an unresolved merge conflict)";
    }
    return "";
  }

  /// `offset` must not be before one asked for earlier. Columns count characters, not bytes.
  Place place_of(std::size_t offset) {
    for (; counted_to_ < offset; ++counted_to_) {
      if (source_[counted_to_] == '\n') {
        counted_ = {counted_.line + 1, 1};
      } else if ((source_[counted_to_] & 0xc0) != 0x80) {
        ++counted_.column;
      }
    }
    return counted_;
  }

  [[nodiscard]] std::size_t token_start() const {
    return source_.find_first_not_of(" \t\r\n,:", token_end_);
  }

  /// Where the token just read began. After a number the parser has read one character too many,
  /// which does no harm: it is white space, a comma or a closing bracket.
  Place token_place() {
    const std::size_t start = token_start();
    token_end_ = read_to_ - source_.data();
    return place_of(std::min(start, token_end_));
  }

  [[nodiscard]] bool in_stream() const {
    return stream_.take && open_.size() >= stream_depth &&
           open_[1]->as<Value::Array>() != nullptr && !root_.members().empty() &&
           root_.members().back().key == stream_.key;
  }

  /// `a.b[2]: ` for the value that is due, from the element of the stream if it is in one.
  [[nodiscard]] std::string path_to_next() const {
    std::string path;
    for (const Value* const outer : std::span(open_).subspan(in_stream() ? stream_depth : 0)) {
      if (outer->as<Value::Array>() != nullptr) {
        path += text("[{}]", outer->elements().size() - (outer == open_.back() ? 0 : 1));
      } else if (!outer->members().empty()) {
        path.append(path.empty() ? "" : ".").append(outer->members().back().key);
      }
    }
    return path.empty() ? path : path + ": ";
  }

  bool insert(Value value) {
    if (open_.size() == stream_depth) {
      element_start_ = token_start();
      held_before_element_ = held_;
    }
    value.place = token_place();
    if (open_.empty()) {
      added_ = &(root_ = std::move(value));
    } else if (auto* const array = open_.back()->as<Value::Array>()) {
      added_ = &array->emplace_back(std::move(value));
    } else {
      added_ = &(open_.back()->as<Value::Object>()->back().value = std::move(value));
    }
    return ++held_ <= max_json_values ||
           refuse_in_element(added_->place, text("over the limit of {} values", max_json_values));
  }

  bool add(Value value) { return insert(std::move(value)) && hand_over(); }

  bool open(Value container) {
    if (!insert(std::move(container))) {
      return false;
    }
    open_.push_back(added_);
    return open_.size() <= Value::max_depth ||
           refuse_in_element(added_->place, text("nested more than {} deep", Value::max_depth));
  }

  /// Gives the value that just ended to the stream, if it is one of its elements.
  bool hand_over() {
    if (open_.size() != stream_depth || !in_stream()) {
      return true;
    }
    Value::Array& elements = *open_.back()->as<Value::Array>();
    Status taken = stream_.take(elements.back());
    elements.clear();
    held_ = held_before_element_;
    if (!taken) {
      error_ = std::move(taken.error());
    }
    return taken.has_value();
  }

  bool refuse_in_element(Place place, std::string message) {
    if (open_.size() > stream_depth && in_stream()) {
      const std::string_view name = string_member(source_.substr(element_start_), stream_.name_key);
      message.insert(0, name.empty() ? "" : text("{} \"{}\": ", stream_.noun, name));
    }
    return refuse(place, std::move(message));
  }

  bool refuse(Place place, std::string message) {
    error_ = {{}, place, std::move(message)};
    return false;
  }

  std::string_view source_;
  const JsonStream& stream_;
  const char* read_to_;
  std::size_t token_end_ = 0;
  std::size_t counted_to_ = 0;
  Place counted_{1, 1};
  Value root_;
  Value* added_ = nullptr;
  std::vector<Value*> open_;
  std::vector<SortedMember> sorted_;  ///< Kept for its memory.
  std::size_t held_ = 0;              ///< Values in `root_`.
  std::size_t held_before_element_ = 0;
  std::size_t element_start_ = 0;
  Error error_;
};

class Printer {
 public:
  explicit Printer(JsonLayout layout) : readable_(layout == JsonLayout::Readable) {}

  std::string print(const Value& value) && {
    write(value, 0);
    return std::move(out_) + (readable_ ? "\n" : "");
  }

 private:
  void write(const Value& value, std::size_t depth) {
    if (const auto* const array = value.as<Value::Array>()) {
      const bool tall = std::ranges::any_of(*array, [](const Value& element) {
        return element.as<Value::Array>() != nullptr || element.as<Value::Object>() != nullptr;
      });
      write_list("[]", array->size(), tall, depth,
                 [&](std::size_t i) { write((*array)[i], depth + 1); });
    } else if (const auto* const object = value.as<Value::Object>()) {
      write_list("{}", object->size(), !object->empty(), depth, [&](std::size_t i) {
        write_string((*object)[i].key);
        out_ += readable_ ? ": " : ":";
        write((*object)[i].value, depth + 1);
      });
    } else if (const auto* const string = value.as<std::string>()) {
      write_string(*string);
    } else if (const auto* const integer = value.as<std::int64_t>()) {
      out_ += text("{}", *integer);
    } else if (const auto* const number = value.as<double>()) {
      const std::string digits = std::isfinite(*number) ? text("{}", *number) : "null";
      const bool like_an_integer = digits.find_first_not_of("-0123456789") == std::string::npos;
      out_.append(digits).append(like_an_integer ? ".0" : "");
    } else if (const auto* const flag = value.as<bool>()) {
      out_ += *flag ? "true" : "false";
    } else {
      HELIO_ASSERT(value.is_null(), "a reference was written as JSON before it was named");
      out_ += "null";
    }
  }

  void write_list(std::string_view brackets, std::size_t count, bool tall, std::size_t depth,
                  const std::function<void(std::size_t)>& write_item) {
    out_ += brackets[0];
    for (std::size_t i = 0; i < count; ++i) {
      out_ += i == 0 ? "" : readable_ && !tall ? ", " : ",";
      break_line(tall, depth + 1);
      write_item(i);
    }
    break_line(tall, depth);
    out_ += brackets[1];
  }

  void break_line(bool tall, std::size_t depth) {
    if (readable_ && tall) {
      out_.append("\n").append(depth * 2, ' ');
    }
  }

  void write_string(const std::string& string) {
    out_ += nlohmann::json(string).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  }

  bool readable_;
  std::string out_;
};

}  // namespace

Result<Value> parse_json(std::string_view source, std::string_view file, const JsonStream& stream) {
  return in_file(file, Builder(without_bom(source), stream).build());
}

std::string write_json(const Value& value, JsonLayout layout) {
  return Printer(layout).print(value);
}

Result<std::int64_t> take_format(Value& document, std::string_view format, std::int64_t newest) {
  const Value* const name = document.find("format");
  const Value* const number = document.find("version");
  if (name == nullptr || number == nullptr) {
    const std::array<std::string_view, 1> missing = {name == nullptr ? "format" : "version"};
    for (const auto& [key, value, key_place] : document.members()) {
      if (is_misspelling(key, missing[0])) {
        return fail_at({}, key_place, "unknown field \"{}\"{}", key, suggest(key, missing));
      }
    }
    return fail_at({}, document.place,
                   R"(expected an object that starts with "format": "{}", "version": {})", format,
                   newest);
  }
  if (*name != Value(format)) {
    return fail_at({}, name->place, R"("format" must be "{}", not {})", format, name->describe());
  }
  const std::int64_t version = number->integer().value_or(0);
  if (version < 1) {
    return fail_at({}, number->place, R"("version" must be a whole number from 1, not {})",
                   number->describe());
  }
  if (version > newest) {
    return fail_at({}, number->place,
                   "this is version {} of {}, and this helio reads up to version {}; update helio",
                   version, format, newest);
  }
  std::erase_if(*document.as<Value::Object>(), [](const Value::Member& member) {
    return member.key == "format" || member.key == "version";
  });
  return version;
}

}  // namespace helio
