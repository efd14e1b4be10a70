// How the channels of a sound file become one or two.
#pragma once

#include <span>
#include <vector>

#include "helio/core/math.hpp"

namespace helio {

enum class Speaker : std::uint8_t { Left, Right, Center, Bass, SideLeft, SideRight, Behind };

/// The two orders that files have for their channels, where they do not name them.
enum class ChannelOrder : std::uint8_t { Wave, Vorbis };

/// Empty for more than eight, whose places no format fixes.
std::vector<Speaker> usual_speakers(std::size_t channels, ChannelOrder order);

/// Each speaker's share of the left and of the right, by ITU-R BS.775: the centre and the sides are
/// 3 dB down, and the bass effects left out. The shares of a side add up to at most 1, so that
/// nothing clips.
std::vector<Vec2> stereo_shares(std::span<const Speaker> speakers);

}  // namespace helio
