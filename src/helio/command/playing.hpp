// What the commands that play something share.
#pragma once

#include "helio/command/context.hpp"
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

  [[nodiscard]] bool plays_only_sources() const;
};

// These write to `given`, which must outlive them.
/// The project comes first.
std::vector<Option> run_options(Arguments& given);
/// `--from` and `--to`.
std::vector<Option> seek_options(Arguments& given);

Status check_options(const Arguments& given);
/// `content` is a cooked folder or a pack.
Result<Outcome> play_content(const Path& content, const Arguments& given, JobPool& jobs,
                             const Context& context);

}  // namespace helio::detail
