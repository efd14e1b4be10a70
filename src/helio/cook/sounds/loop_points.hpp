// The loop that a sound file names for itself.
#pragma once

#include <optional>

#include "helio/core/bytes.hpp"
#include "helio/core/error.hpp"

namespace helio::cooking {

/// In frames, and not yet held against the sound's length.
struct WrittenLoop {
  std::optional<std::uint64_t> start;
  std::optional<std::uint64_t> end;  ///< The first frame after the loop.
};

/// From the first loop of a WAV file's `smpl` chunk, or from the comments LOOPSTART and LOOPLENGTH
/// or LOOPEND of an Ogg or FLAC file. Any other file has none. It fails on a comment that is no
/// number.
Result<WrittenLoop> read_written_loop(ByteSpan file);

}  // namespace helio::cooking
