#include "helio/core/text.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace helio {
namespace {

char lower(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

/// How many letters must be added, dropped, replaced or swapped with the next, ignoring case; or
/// `limit`, if that is less. O(length · 4^limit), so that a million names are soon gone through.
std::size_t edit_distance(std::string_view from, std::string_view to, std::size_t limit) {
  if (std::max(from.size(), to.size()) - std::min(from.size(), to.size()) >= limit) {
    return limit;
  }
  const auto same = std::ranges::mismatch(from, to, {}, lower, lower).in1 - from.begin();
  from.remove_prefix(same);
  to.remove_prefix(same);
  if (from.empty() || to.empty()) {
    return from.size() + to.size();
  }
  std::size_t rest = edit_distance(from.substr(1), to.substr(1), limit - 1);
  rest = edit_distance(from.substr(1), to, rest);
  rest = edit_distance(from, to.substr(1), rest);
  if (from.size() > 1 && to.size() > 1 && lower(from[0]) == lower(to[1]) &&
      lower(from[1]) == lower(to[0])) {
    rest = edit_distance(from.substr(2), to.substr(2), rest);
  }
  return rest + 1;
}

/// The least distance at which a name is no longer taken for a slip.
std::size_t too_far(std::string_view typed) {
  return typed.size() < 5 ? 2 : 3;
}

}  // namespace

std::string detail::format_text(std::string_view pattern, std::format_args arguments) {
  return std::vformat(pattern, arguments);
}

std::string join(std::span<const std::string_view> parts, std::string_view separator) {
  std::string joined;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    joined.append(i == 0 ? "" : separator).append(parts[i]);
  }
  return joined;
}

bool is_misspelling(std::string_view typed, std::string_view meant) {
  return edit_distance(typed, meant, too_far(typed)) < too_far(typed);
}

std::string suggest(std::string_view unknown, std::span<const std::string_view> known) {
  constexpr std::size_t most_listed = 16;
  std::size_t best_distance = too_far(unknown);
  std::string_view best;
  for (const std::string_view candidate : known) {
    if (const std::size_t distance = edit_distance(unknown, candidate, best_distance);
        distance < best_distance) {
      best_distance = distance;
      best = candidate;
    }
  }
  if (!best.empty()) {
    return text("; did you mean \"{}\"?", best);
  }
  if (known.empty() || known.size() > most_listed) {
    return "";
  }
  return "; the choices are " + join(known, ", ");
}

std::string_view without_bom(std::string_view file) {
  constexpr std::string_view mark = "\xef\xbb\xbf";
  return file.substr(file.starts_with(mark) ? mark.size() : 0);
}

std::string_view without_blanks(std::string_view words) {
  constexpr std::string_view blanks = " \t\r\n";
  words.remove_prefix(std::min(words.find_first_not_of(blanks), words.size()));
  return words.substr(0, words.find_last_not_of(blanks) + 1);
}

std::string describe_size(std::uint64_t bytes) {
  constexpr std::array<std::string_view, 3> units = {"KiB", "MiB", "GiB"};
  if (bytes < 1024) {
    return text("{} B", bytes);
  }
  const std::size_t unit = std::min<std::size_t>((std::bit_width(bytes) - 1) / 10, units.size());
  return text("{:.1f} {}", static_cast<double>(bytes) / static_cast<double>(1U << (10 * unit)),
              units[unit - 1]);
}

}  // namespace helio
