// A cooked sound, at the source's own rate, used in place: plain samples, or a compressed file that
// is decoded as it plays.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "helio/core/bytes.hpp"
#include "helio/core/error.hpp"

namespace helio {

inline constexpr std::uint32_t max_sample_rate = 384'000;
/// 46 minutes of stereo at 48 kHz, and 512 MiB if it is not compressed.
inline constexpr std::uint32_t max_sound_samples = 1U << 28;

/// In frames. A voice that loops plays up to `end`, which is not part of the loop, and goes on from
/// `start`.
struct LoopPoints {
  std::uint32_t start = 0;
  std::uint32_t end = 0;

  bool operator==(const LoopPoints&) const = default;
};

struct SoundData {
  std::uint32_t sample_rate = 0;  ///< From 1 to `max_sample_rate`.
  std::uint32_t channels = 0;     ///< 1 or 2.
  /// Interleaved, with full scale at 32768. Empty if it is compressed.
  std::span<const std::int16_t> samples;
  std::optional<LoopPoints> loop_points;  ///< Not empty, and within the sound.
  ByteSpan compressed;                    ///< A file for `SoundReader`.
  std::uint32_t compressed_frames = 0;
  std::uint32_t voice_limit = 0;  ///< How many voices may play it at once. Zero for any number.
  /// Whether its first or last frame is far enough from silence to click, and must be faded.
  bool cut_start = false;
  bool cut_end = false;

  /// At least one.
  [[nodiscard]] std::uint32_t frames() const {
    return compressed.empty() ? static_cast<std::uint32_t>(samples.size() / channels)
                              : compressed_frames;
  }
  [[nodiscard]] LoopPoints loop() const { return loop_points.value_or(LoopPoints{0, frames()}); }

  struct Run {
    std::int64_t first;
    std::int64_t frames;
  };

  /// Where in the sound a voice is after this many frames, and how far it is to the seam or end.
  [[nodiscard]] Run run_at(std::int64_t played, bool loops) const {
    const auto [start, end] = loops ? loop() : LoopPoints{0, frames()};
    const std::int64_t first = played < end ? played : start + (played - start) % (end - start);
    return {first, end - first};
  }
};

Bytes encode_sound(const SoundData& sound);
/// The result points into `cooked`.
Result<SoundData> decode_sound(ByteSpan cooked);

}  // namespace helio
