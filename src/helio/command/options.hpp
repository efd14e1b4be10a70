// The kinds of option that commands share. Each writes to a variable that must outlive it.
#pragma once

#include <charconv>

#include "helio/command/context.hpp"

namespace helio::detail {

Option flag_option(std::string_view name, std::string_view help, bool& target);
Option path_option(std::string_view name, std::string_view value, std::string_view help,
                   Path& target);
/// It may be given many times.
Option paths_option(std::string_view name, std::string_view value, std::string_view help,
                    std::vector<Path>& target);
Option project_option(Path& target);
/// A project, or a pack in its place.
Option content_option(Path& target);
Option threads_option(unsigned& target);
/// `--animation` and `--time`.
std::vector<Option> pose_options(std::string& animation, float& time);

/// A path as the project has it, also when the shell completed it from another folder.
std::string path_in_project(const Path& project, const Path& given);

/// Fails for a folder that is not a cooked one, which as a mount would change nothing.
Status refuse_uncooked(std::span<const Path> mounts);

/// A name from a file, for a terminal: quoted and escaped if it has a control character.
std::string printable(std::string_view name);

template <class Number>
Result<Number> parse_number(std::string_view given, Number least, Number most) {
  Number number{};
  const char* const end = std::to_address(given.end());
  const auto [stop, error] = std::from_chars(std::to_address(given.begin()), end, number);
  if (error != std::errc() || stop != end || !(number >= least && number <= most)) {
    return fail("expected a {} from {} to {}, not \"{}\"",
                std::integral<Number> ? "whole number" : "number", least, most, given);
  }
  return number;
}

template <class Number>
Option number_option(std::string_view name, std::string_view value, std::string_view help,
                     Number least, Number most, auto& target) {
  return {name, value, help, [&target, least, most](std::string_view given) -> Status {
            target = HELIO_TRY(parse_number(given, least, most));
            return {};
          }};
}

}  // namespace helio::detail
