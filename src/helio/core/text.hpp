// Text for messages. Use `text` in place of `std::format`: it costs a file seconds less to compile.
#pragma once

#include <format>
#include <span>
#include <string>
#include <string_view>

namespace helio {

namespace detail {
std::string format_text(std::string_view pattern, std::format_args arguments);
}

/// `std::format`, with its body compiled once for the whole program.
template <class... Arguments>
std::string text(std::format_string<const Arguments&...> pattern, const Arguments&... arguments) {
  return detail::format_text(pattern.get(), std::make_format_args(arguments...));
}

std::string join(std::span<const std::string_view> parts, std::string_view separator);

/// Without UTF-8's byte order mark.
std::string_view without_bom(std::string_view file);
/// Without the spaces, tabs and line breaks at its ends.
std::string_view without_blanks(std::string_view words);

/// Such as "1.5 MiB".
std::string describe_size(std::uint64_t bytes);

/// Whether `typed` is within a slip or two of `meant`, ignoring case.
bool is_misspelling(std::string_view typed, std::string_view meant);

/// The end of a message about an unknown name: `; did you mean "x"?` if one of `known` is close,
/// otherwise `; the choices are a, b, c` if they are few, otherwise nothing.
std::string suggest(std::string_view unknown, std::span<const std::string_view> known);

}  // namespace helio
