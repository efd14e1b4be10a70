// Writes FLAC (RFC 9639) with its fixed predictors, in integers alone. libFLAC chooses predictors
// with floating-point code that differs between processors, and so would its bytes.
#pragma once

#include "helio/audio/sound_data.hpp"

namespace helio::cooking {

/// Of the sound's plain samples, with nothing lost.
Bytes encode_flac(const SoundData& sound);

}  // namespace helio::cooking
