// JSON, by RFC 8259, to and from `Value`.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "helio/core/error.hpp"
#include "helio/core/value.hpp"

namespace helio {

/// How many values a document may have in memory at once.
inline constexpr std::size_t max_json_values = 16'000'000;

/// A long array of objects, such as a scene's nodes, that is handed over an element at a time and
/// left empty in the document.
struct JsonStream {
  std::string_view key;                        ///< The member of the outermost object that it is.
  std::string_view noun;                       ///< What errors call an element.
  std::string_view name_key;                   ///< The member that errors name it by.
  std::function<Status(Value& element)> take;  ///< A failure ends the parse.
};

/// Gives every value its place. A byte order mark is skipped. A key that an object has twice, a
/// number that is not finite, nesting beyond `Value::max_depth` or more than `max_json_values` is
/// an error. `file` is the name used in errors.
Result<Value> parse_json(std::string_view source, std::string_view file,
                         const JsonStream& stream = {});

enum class JsonLayout : std::uint8_t {
  Compact,   ///< One line with no spaces.
  Readable,  ///< One member a line, arrays of plain values on one line, and a final line break.
};

/// Numbers get the shortest digits that read back the same; NaN and infinity become null.
/// `value` must hold no `Entity` or `Guid`: `to_value` turns those into text.
std::string write_json(const Value& value, JsonLayout layout = JsonLayout::Readable);

/// Checks the `format` and `version` members that each of helio's JSON files starts with, and
/// removes them. `newest` is the latest version that the caller reads. Returns the version.
Result<std::int64_t> take_format(Value& document, std::string_view format, std::int64_t newest);

}  // namespace helio
