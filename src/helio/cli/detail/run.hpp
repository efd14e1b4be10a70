// What the commands that play something share.
#pragma once

#include "helio/cli/detail/context.hpp"
#include "helio/player/player.hpp"

namespace helio::detail {

struct Arguments {
  Path project;
  Path scene;
  unsigned threads = 1;
  std::optional<std::uint64_t> to;
  std::optional<std::uint64_t> keyframe_seconds;
  bool console = false;
  std::optional<bool> reload;  ///< If none, it is on in a window.
  RunOptions run;
};

/// The project comes first. They write to `given`, which must outlive them.
std::vector<Option> run_options(Arguments& given);
Status check_options(const Arguments& given);
Result<Outcome> cook_and_play(const Arguments& given, const Context& context);

}  // namespace helio::detail
