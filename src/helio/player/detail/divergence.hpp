// Finds the entity and the field at which a replay left its recording.
#pragma once

#include "helio/player/player.hpp"

namespace helio::detail {

/// It plays the replay of `options` twice more, side by side. If those two part, the game does not
/// repeat itself, and that is the very tick and field. Otherwise the recording is from a machine or
/// a build that differs, and the replay is compared with its next keyframe.
Result<Explanation> explain(const Divergence& divergence, const Path& content,
                            const RunOptions& options, JobPool& jobs, const GameModules& game);

}  // namespace helio::detail
