#include "helio/audio/downmix.hpp"

#include <array>
#include <numbers>
#include <string_view>

namespace helio {

std::vector<Speaker> usual_speakers(std::size_t channels, ChannelOrder order) {
  constexpr std::string_view letters = "LRCFlrb";  // In the order of `Speaker`.
  using Layouts = std::array<std::string_view, 9>;
  // RFC 9639, section 9.1.3; and the Vorbis I specification, section 4.3.9.
  constexpr Layouts wave = {"", "C", "LR", "LRC", "LRlr", "LRClr", "LRCFlr", "LRCFblr", "LRCFlrlr"};
  constexpr Layouts vorbis = {"",      "C",      "LR",      "LCR",     "LRlr",
                              "LCRlr", "LCRlrF", "LCRlrbF", "LCRlrlrF"};
  const Layouts& layouts = order == ChannelOrder::Wave ? wave : vorbis;
  std::vector<Speaker> speakers;
  for (const char letter : layouts[channels < layouts.size() ? channels : 0]) {
    speakers.push_back(static_cast<Speaker>(letters.find(letter)));
  }
  return speakers;
}

std::vector<Vec2> stereo_shares(std::span<const Speaker> speakers) {
  constexpr float down = std::numbers::sqrt2_v<float> / 2;
  const std::array<Vec2, 7> by_speaker = {
      {{1, 0}, {0, 1}, {down, down}, {0, 0}, {down, 0}, {0, down}, {0.5F, 0.5F}}};
  std::vector<Vec2> shares;
  Vec2 sum(0);
  for (const Speaker speaker : speakers) {
    sum += shares.emplace_back(by_speaker[std::to_underlying(speaker)]);
  }
  for (Vec2& share : shares) {
    share /= std::max({sum.x, sum.y, 1.0F});
  }
  return shares;
}

}  // namespace helio
