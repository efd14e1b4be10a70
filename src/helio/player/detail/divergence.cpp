#include "helio/player/detail/divergence.hpp"

#include "helio/player/detail/run.hpp"
#include "helio/player/detail/state_listing.hpp"

namespace helio::detail {

Result<Explanation> explain(const Divergence& divergence, const Path& content,
                            const RunOptions& options, JobPool& jobs, const GameModules& game) {
  const RunOptions bare{.scene = options.scene,
                        .headless = true,
                        .seed = options.seed,
                        .mounts = options.mounts,
                        .replay = options.replay,
                        .restore = options.restore};
  Log unheard(Log::silence);
  JobPool one_thread(1);  // So that a race shows too.
  const std::unique_ptr<Run> first = HELIO_TRY(Run::open(content, bare, jobs, unheard, game));
  const std::unique_ptr<Run> second =
      HELIO_TRY(Run::open(content, bare, one_thread, unheard, game));
  Simulation& one = first->simulation();
  Simulation& other = second->simulation();

  // What is outside the components may have differed for a second.
  if (divergence.tick > one.tick() + ticks_per_second) {
    HELIO_TRY(first->seek(divergence.tick - ticks_per_second));
    HELIO_TRY(second->seek(divergence.tick - ticks_per_second));
  }
  for (bool more = true; more; more = one.tick() <= divergence.tick && !first->finished()) {
    if (one.state_hash().value_or(0) != other.state_hash().value_or(0)) {
      break;
    }
    first->advance();
    second->advance();
  }
  if (one.state_hash().value_or(0) != other.state_hash().value_or(0)) {
    return Explanation{false, one.tick(), differences(one, other, divergence.parts)};
  }

  const std::optional<std::uint64_t> keyframe = first->timeline().keyframe_after(divergence.tick);
  if (!keyframe) {
    return fail("two replays agree with each other, and the recording has no later keyframe");
  }
  while (one.tick() < *keyframe && !first->finished()) {
    first->advance();
  }
  HELIO_TRY(second->timeline().show_keyframe(*keyframe));
  return Explanation{true, *keyframe, differences(one, other, divergence.parts)};
}

}  // namespace helio::detail
