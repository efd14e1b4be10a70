#include "helio/cook/sounds/loop_points.hpp"

#include <algorithm>
#include <charconv>

#include "helio/audio/sound_reader.hpp"

namespace helio::cooking {
namespace {

WrittenLoop loop_in_riff(ByteReader in) {
  in.take(12);
  while (in.ok() && in.remaining() > 0) {
    const std::string_view name = as_text(in.take(4));
    const auto size = in.read<std::uint32_t>();
    ByteReader chunk(in.take(size));
    in.take(size % 2);
    if (name != "smpl") {
      continue;
    }
    chunk.take(28);  // What a sampler needs to tune it.
    const auto loops = chunk.read<std::uint32_t>();
    chunk.take(12);  // The size of the maker's own data, and the first loop's name and direction.
    const std::uint64_t first = chunk.read<std::uint32_t>();
    const std::uint64_t last = chunk.read<std::uint32_t>();
    return chunk.ok() && loops > 0 ? WrittenLoop{first, last + 1} : WrittenLoop();
  }
  return {};
}

/// Upper case, with no separators, as tools also write `LOOP_START` and `loop-start`.
std::string plain_key(std::string_view key) {
  std::string plain;
  for (const char letter : key) {
    if (letter != '_' && letter != '-') {
      plain += letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
    }
  }
  return plain;
}

Result<std::uint64_t> frames_in(std::string_view key, std::string_view value) {
  value = without_blanks(value);
  std::uint32_t frames = 0;
  const char* const end = std::to_address(value.end());
  const auto [stop, error] = std::from_chars(std::to_address(value.begin()), end, frames);
  if (error != std::errc() || stop != end) {
    return fail("its comment {} is \"{}\", and not a number of frames", key, value.substr(0, 40));
  }
  return frames;
}

Result<WrittenLoop> loop_in_comments(ByteSpan comments) {
  ByteReader in(comments);
  in.take(in.read<std::uint32_t>());  // The encoder's name.
  WrittenLoop loop;
  std::optional<std::uint64_t> length;
  for (auto left = in.read<std::uint32_t>(); left > 0 && in.ok(); --left) {
    const std::string_view comment = as_text(in.take(in.read<std::uint32_t>()));
    const std::size_t equals = comment.find('=');
    const std::string key =
        equals != std::string_view::npos ? plain_key(comment.substr(0, equals)) : "";
    if (auto* const target = key == "LOOPSTART"    ? &loop.start
                             : key == "LOOPEND"    ? &loop.end
                             : key == "LOOPLENGTH" ? &length
                                                   : nullptr) {
      *target = HELIO_TRY(frames_in(key, comment.substr(equals + 1)));
    }
  }
  if (length) {
    loop.end = loop.start.value_or(0) + *length;
  }
  return loop;
}

/// The second packet of the first stream, which may span pages.
Bytes ogg_comment_packet(ByteReader in) {
  Bytes packet;
  std::optional<std::uint32_t> first_stream;
  for (int finished = 0; as_text(in.take(4)) == "OggS";) {
    in.take(10);  // Version, flags and position.
    const auto stream = in.read<std::uint32_t>();
    in.take(8);  // The page's number and checksum.
    first_stream = first_stream.value_or(stream);
    for (const std::byte size : in.take(in.read<std::uint8_t>())) {
      const ByteSpan segment = in.take(std::to_integer<std::size_t>(size));
      if (stream != first_stream) {
        continue;
      }
      if (finished == 1) {
        packet.append_range(segment);
      }
      if (size != std::byte{255} && ++finished == 2) {
        return packet;
      }
    }
  }
  return {};
}

ByteSpan flac_comment_block(ByteReader in) {
  constexpr std::uint32_t comment_type = 4;
  in.take(4);
  for (bool last = false; !last && in.ok();) {
    const std::uint32_t head = std::byteswap(in.read<std::uint32_t>());
    const ByteSpan block = in.take(head & 0xffffff);
    if ((head >> 24 & 0x7f) == comment_type) {
      return block;
    }
    last = head >> 31 != 0;
  }
  return {};
}

}  // namespace

Result<WrittenLoop> read_written_loop(ByteSpan file) {
  file = without_id3_tags(file);
  if (as_text(file).starts_with("RIFF")) {
    return loop_in_riff(ByteReader(file));
  }
  if (as_text(file).starts_with("fLaC")) {
    return loop_in_comments(flac_comment_block(ByteReader(file)));
  }
  const Bytes packet = ogg_comment_packet(ByteReader(file));
  for (const std::string_view mark : {"\3vorbis", "OpusTags"}) {
    if (as_text(packet).starts_with(mark)) {
      return loop_in_comments(std::span(packet).subspan(mark.size()));
    }
  }
  return WrittenLoop();
}

}  // namespace helio::cooking
