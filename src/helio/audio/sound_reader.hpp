// Decodes a WAV, Vorbis, Opus, FLAC or MP3 file that is in memory, a piece at a time, into 16-bit
// mono or stereo. The cook and the mixer both read through it, so a sound has the same samples
// whether it stays compressed or not.
#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "helio/core/bytes.hpp"
#include "helio/core/error.hpp"
#include "helio/core/math.hpp"

namespace helio {

/// What a file's header says.
struct SoundHeader {
  std::string_view format;  ///< "wav", "vorbis", "opus", "flac" or "mp3".
  std::uint32_t sample_rate = 0;
  std::uint32_t channels = 0;
  std::uint64_t frames = 0;   ///< Zero if it does not say.
  bool frames_exact = false;  ///< An MP3's length may be an estimate.
  bool chained = false;       ///< Other Ogg streams follow the first, and are not read.

  [[nodiscard]] bool compressed() const { return format != "wav"; }
};

/// Some taggers put ID3v2 before a file of any format.
ByteSpan without_id3_tags(ByteSpan file);

class SoundReader {
 public:
  /// `file` must outlive the reader.
  static Result<SoundReader> open(ByteSpan file, bool mono);
  /// Of the library that decodes.
  static std::string_view version();
  SoundReader(SoundReader&& other) noexcept;
  ~SoundReader();

  [[nodiscard]] const SoundHeader& header() const { return header_; }
  /// Of what `read` gives.
  [[nodiscard]] std::uint32_t channels() const { return channels_; }

  /// Gives how many frames it wrote, which fill `samples` but at the end of the file or at damage.
  std::size_t read(std::span<std::int16_t> samples);
  /// The next `read` starts at this frame. Returns whether it could.
  bool seek(std::uint64_t frame);
  /// Fails if the last `read` met damage.
  [[nodiscard]] Status status() const;

 private:
  struct File;

  SoundReader();

  void choose_shares(bool mono);
  void mix_down(std::span<const float> decoded, std::span<std::int16_t> samples) const;

  std::unique_ptr<File> file_;
  SoundHeader header_;
  std::uint32_t channels_ = 1;
  std::vector<Vec2> shares_;  ///< Of each of the file's channels in each of ours.
  std::vector<float> decoded_;
};

}  // namespace helio
