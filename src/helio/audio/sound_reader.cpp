#include "helio/audio/sound_reader.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <mutex>

#include <sndfile.h>

#include "helio/audio/downmix.hpp"
#include "helio/audio/sound_data.hpp"

namespace helio {

/// The bytes, as libsndfile reads a file.
struct SoundReader::File {
  static File& of(void* self) { return *static_cast<File*>(self); }
  static sf_count_t size(void* self) { return std::ssize(of(self).bytes); }
  static sf_count_t tell(void* self) { return of(self).position; }

  static sf_count_t seek(sf_count_t offset, int whence, void* self) {
    const sf_count_t from = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? tell(self) : size(self);
    sf_count_t to = 0;
    return __builtin_add_overflow(from, offset, &to) || to < 0 ? -1 : of(self).position = to;
  }

  static sf_count_t read(void* to, sf_count_t wanted, void* self) {
    const sf_count_t count = std::min(wanted, size(self) - tell(self));
    if (count <= 0) {
      return 0;
    }
    std::memcpy(to, &of(self).bytes[tell(self)], count);
    of(self).position += count;
    return count;
  }

  Status open(SF_INFO& info) {
    // libsndfile keeps the reason why a file did not open in a global of its own.
    static std::mutex opening;
    const std::scoped_lock lock(opening);
    SF_VIRTUAL_IO io{size, seek, read, nullptr, tell};
    handle.reset(sf_open_virtual(&io, SFM_READ, &info, this));
    return handle ? Status()
                  : fail("this is not a sound that can be read: {}", sf_strerror(nullptr));
  }

  ByteSpan bytes;
  sf_count_t position = 0;
  std::unique_ptr<SNDFILE, decltype(&sf_close)> handle{nullptr, sf_close};
};

namespace {

constexpr std::size_t piece_frames = 1024;

std::string_view format_of(const SF_INFO& info) {
  switch (info.format & SF_FORMAT_TYPEMASK) {
    case SF_FORMAT_OGG:
      return (info.format & SF_FORMAT_SUBMASK) == SF_FORMAT_OPUS ? "opus" : "vorbis";
    case SF_FORMAT_FLAC:
      return "flac";
    case SF_FORMAT_MPEG:
      return "mp3";
    default:
      return "wav";
  }
}

Speaker speaker_at(int place) {
  switch (place) {
    case SF_CHANNEL_MAP_LEFT:
    case SF_CHANNEL_MAP_FRONT_LEFT:
    case SF_CHANNEL_MAP_FRONT_LEFT_OF_CENTER:
      return Speaker::Left;
    case SF_CHANNEL_MAP_RIGHT:
    case SF_CHANNEL_MAP_FRONT_RIGHT:
    case SF_CHANNEL_MAP_FRONT_RIGHT_OF_CENTER:
      return Speaker::Right;
    case SF_CHANNEL_MAP_LFE:
      return Speaker::Bass;
    case SF_CHANNEL_MAP_REAR_LEFT:
    case SF_CHANNEL_MAP_SIDE_LEFT:
    case SF_CHANNEL_MAP_TOP_FRONT_LEFT:
    case SF_CHANNEL_MAP_TOP_REAR_LEFT:
      return Speaker::SideLeft;
    case SF_CHANNEL_MAP_REAR_RIGHT:
    case SF_CHANNEL_MAP_SIDE_RIGHT:
    case SF_CHANNEL_MAP_TOP_FRONT_RIGHT:
    case SF_CHANNEL_MAP_TOP_REAR_RIGHT:
      return Speaker::SideRight;
    case SF_CHANNEL_MAP_REAR_CENTER:
    case SF_CHANNEL_MAP_TOP_REAR_CENTER:
      return Speaker::Behind;
    default:
      return Speaker::Center;
  }
}

std::vector<Speaker> speakers_in(SNDFILE* file, const SoundHeader& header) {
  std::vector<int> places(header.channels);
  if (header.channels > 2 &&
      sf_command(file, SFC_GET_CHANNEL_MAP_INFO, places.data(),
                 static_cast<int>(std::span(places).size_bytes())) == SF_TRUE) {
    std::vector<Speaker> speakers(places.size());
    std::ranges::transform(places, speakers.begin(), speaker_at);
    return speakers;
  }
  const bool ogg = header.format == "vorbis" || header.format == "opus";
  return usual_speakers(header.channels, ogg ? ChannelOrder::Vorbis : ChannelOrder::Wave);
}

/// At least: with the longest Vorbis block added, which may overlap the page before.
std::uint64_t frames_in_last_page(ByteSpan ogg) {
  constexpr std::uint64_t longest_block = 8192;
  const std::size_t last = as_text(ogg).rfind("OggS");
  const std::size_t before = as_text(ogg).substr(0, last).rfind("OggS");
  const auto position_after = [&](std::size_t page) {
    ByteReader in(ogg);
    in.take(page);
    in.take(6);
    return in.read<std::uint64_t>();
  };
  return position_after(last) - position_after(before) + longest_block;
}

/// All of the file, unless it is a chain of Ogg streams. By RFC 3533, the first pages of streams
/// that play together come before any other page.
ByteSpan first_ogg_link(ByteSpan file) {
  bool begun = false;
  for (ByteReader in(file); as_text(in.take(4)) == "OggS";) {
    const std::size_t page = file.size() - in.remaining() - 4;
    in.take(1);
    const bool first = (in.read<std::uint8_t>() & 2) != 0;
    if (first && begun) {
      return file.first(page);
    }
    begun = !first;
    in.take(20);  // Position, stream, number and checksum.
    for (const std::byte size : in.take(in.read<std::uint8_t>())) {
      in.take(std::to_integer<std::size_t>(size));
    }
  }
  return file;
}

/// Behind a tag, libsndfile takes a file to end too soon. An MP3's tag may be all that marks it.
ByteSpan container_in(ByteSpan file) {
  constexpr std::array<std::string_view, 5> marks = {"RIFF", "RIFX", "RF64", "fLaC", "OggS"};
  const ByteSpan rest = without_id3_tags(file);
  return std::ranges::contains(marks, as_text(rest).substr(0, 4)) ? rest : file;
}

std::int16_t to_sample(float level) {
  return static_cast<std::int16_t>(
      std::isnan(level) ? 0 : std::nearbyint(std::clamp(level * 32768, -32768.0F, 32767.0F)));
}

}  // namespace

ByteSpan without_id3_tags(ByteSpan file) {
  while (as_text(file).starts_with("ID3")) {
    ByteReader in(file);
    in.take(5);
    const bool has_footer = (in.read<std::uint8_t>() & 0x10) != 0;
    std::size_t size = 0;
    for (const std::byte digit : in.take(4)) {
      size = size << 7 | (std::to_integer<std::size_t>(digit) & 0x7f);
    }
    in.take(size + (has_footer ? 10 : 0));
    file = in.take(in.remaining());
  }
  return file;
}

SoundReader::SoundReader() = default;
SoundReader::SoundReader(SoundReader&& other) noexcept = default;
SoundReader::~SoundReader() = default;

std::string_view SoundReader::version() {
  return sf_version_string();
}

Result<SoundReader> SoundReader::open(ByteSpan file, bool mono) {
  SoundReader reader;
  file = container_in(file);
  reader.file_ = std::make_unique<File>(first_ogg_link(file));
  SF_INFO info{};
  HELIO_TRY(reader.file_->open(info));
  if (info.samplerate < 1 || std::cmp_greater(info.samplerate, max_sample_rate)) {
    return fail("its sample rate is {} Hz, and must be from 1 to {}", info.samplerate,
                max_sample_rate);
  }
  const bool has_length = info.frames > 0 && info.frames != SF_COUNT_MAX;
  reader.header_ = {format_of(info),
                    static_cast<std::uint32_t>(info.samplerate),
                    static_cast<std::uint32_t>(info.channels),
                    has_length ? static_cast<std::uint64_t>(info.frames) : 0,
                    has_length && format_of(info) != "mp3",
                    reader.file_->bytes.size() < file.size()};
  reader.choose_shares(mono);
  reader.decoded_.resize(piece_frames * reader.header_.channels);
  return reader;
}

void SoundReader::choose_shares(bool mono) {
  const std::vector<Speaker> speakers = speakers_in(file_->handle.get(), header_);
  if (speakers.size() < 2) {
    shares_.assign(header_.channels, Vec2(1.0F / static_cast<float>(header_.channels)));
    return;
  }
  shares_ = stereo_shares(speakers);
  channels_ = mono ? 1 : 2;
  for (Vec2& share : shares_) {
    share = mono ? Vec2((share.x + share.y) / 2) : share;
  }
}

void SoundReader::mix_down(std::span<const float> decoded, std::span<std::int16_t> samples) const {
  if (header_.channels == channels_) {
    std::ranges::transform(decoded, samples.begin(), to_sample);
    return;
  }
  for (std::size_t frame = 0; frame < decoded.size() / shares_.size(); ++frame) {
    Vec2 sum(0);
    for (std::size_t channel = 0; channel < shares_.size(); ++channel) {
      sum += shares_[channel] * decoded[frame * shares_.size() + channel];
    }
    samples[frame * channels_ + channels_ - 1] = to_sample(sum.y);
    samples[frame * channels_] = to_sample(sum.x);
  }
}

std::size_t SoundReader::read(std::span<std::int16_t> samples) {
  std::size_t wanted = samples.size() / channels_;
  if (header_.format == "flac" && header_.frames_exact) {
    // Asked for more, libFLAC would take a tag after the last frame for damage.
    const auto place = static_cast<std::uint64_t>(sf_seek(file_->handle.get(), 0, SEEK_CUR));
    wanted = std::min<std::uint64_t>(wanted, header_.frames - std::min(place, header_.frames));
  }
  std::size_t done = 0;
  while (done < wanted) {
    const auto asked = static_cast<sf_count_t>(std::min(wanted - done, piece_frames));
    const sf_count_t frames =
        std::max<sf_count_t>(sf_readf_float(file_->handle.get(), decoded_.data(), asked), 0);
    mix_down(std::span(decoded_).first(frames * header_.channels),
             samples.subspan(done * channels_));
    done += frames;
    if (frames == 0 || sf_error(file_->handle.get()) != SF_ERR_NO_ERROR) {
      break;
    }
  }
  return done;
}

bool SoundReader::seek(std::uint64_t frame) {
  SNDFILE* const file = file_->handle.get();
  const auto target = static_cast<sf_count_t>(frame);
  if (header_.format != "vorbis") {
    return sf_seek(file, target, SEEK_SET) == target;
  }
  // libsndfile 1.2 lands beside the target if it skips a little way ahead of what it has read, or
  // into the last page. So it starts afresh, stops short of that page, and decodes the rest.
  const std::uint64_t unsafe = std::min(frames_in_last_page(file_->bytes), header_.frames);
  auto place = static_cast<sf_count_t>(std::min(frame, header_.frames - unsafe));
  if (sf_seek(file, 0, SEEK_SET) != 0 || sf_seek(file, place, SEEK_SET) != place) {
    return false;
  }
  for (sf_count_t skipped = 1; place < target && skipped > 0; place += skipped) {
    skipped =
        sf_readf_float(file, decoded_.data(), std::min<sf_count_t>(target - place, piece_frames));
  }
  return place == target;
}

Status SoundReader::status() const {
  SNDFILE* const file = file_->handle.get();
  return sf_error(file) == SF_ERR_NO_ERROR ? Status()
                                           : fail("the sound is damaged: {}", sf_strerror(file));
}

}  // namespace helio
