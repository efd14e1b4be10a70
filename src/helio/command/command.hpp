// A subcommand is data: its options, and a function. Only `parser.cpp` sees the parsing library.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "helio/core/value.hpp"

namespace helio::detail {

struct Option {
  std::string_view name;   ///< `--ticks`; or `PROJECT`, for one that is given by its place.
  std::string_view value;  ///< For the help, such as `N`. Empty for a flag.
  std::string_view help;
  /// An error is wrong usage.
  std::function<Status(std::string_view given)> set;
  bool repeats = false;  ///< Whether it may be given many times.
};

struct Context;

/// What goes to standard output.
struct Outcome {
  Value json = Value::Object();  ///< With `--json`.
  std::string text;              ///< Without it.
};

struct Command {
  /// `assets list` is under `assets`, which comes before it and has nothing to run.
  std::string_view name;
  std::string_view summary;
  std::vector<Option> options;
  std::function<Result<Outcome>(const Context&)> run;
  /// For options that cannot go together. An error is wrong usage. May be empty.
  std::function<Status()> check;
};

}  // namespace helio::detail
