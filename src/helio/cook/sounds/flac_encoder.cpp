#include "helio/cook/sounds/flac_encoder.hpp"

#include <algorithm>
#include <array>

namespace helio::cooking {
namespace {

constexpr std::uint32_t flac_block = 4096;
constexpr int sample_bits = 16;

/// The most significant bit first.
class FlacBits {
 public:
  /// The low `count` bits, up to 32.
  void put(std::uint64_t value, int count) {
    waiting_ = waiting_ << count | (value & ((std::uint64_t{1} << count) - 1));
    for (waiting_count_ += count; waiting_count_ >= 8; waiting_count_ -= 8) {
      bytes.push_back(static_cast<std::byte>(waiting_ >> (waiting_count_ - 8)));
    }
  }
  void put_rice(std::uint32_t value, int parameter) {
    std::uint32_t zeros = value >> parameter;
    for (; zeros >= 32; zeros -= 32) {
      put(0, 32);
    }
    put(1, static_cast<int>(zeros) + 1);
    put(value, parameter);
  }
  /// The frame's number, coded as UTF-8 codes a letter.
  void put_number(std::uint32_t number) {
    const int followers = number < 0x80 ? 0 : (std::bit_width(number) - 2) / 5;
    put((followers == 0 ? 0 : 0xff80U >> followers) | number >> (6 * followers), 8);
    for (int left = followers - 1; left >= 0; --left) {
      put(0x80 | (number >> (6 * left) & 0x3f), 8);
    }
  }
  /// Fills the last byte, and adds the CRC of the bytes from `start` on.
  void put_checksum(std::size_t start, int width, std::uint32_t polynomial) {
    put(0, (8 - waiting_count_) % 8);
    std::uint32_t sum = 0;
    for (const std::byte byte : std::span(bytes).subspan(start)) {
      sum ^= std::to_integer<std::uint32_t>(byte) << (width - 8);
      for (int bit = 0; bit < 8; ++bit) {
        sum = sum << 1 ^ (sum >> (width - 1) & 1) * polynomial;
      }
    }
    put(sum, width);
  }

  Bytes bytes;

 private:
  std::uint64_t waiting_ = 0;
  int waiting_count_ = 0;
};

/// One channel of one block: its first samples, and what a predictor leaves of the others.
struct Subframe {
  int bits = sample_bits;
  std::vector<std::int32_t> warm_up;    ///< As many as the predictor's order.
  std::vector<std::uint32_t> residual;  ///< With the sign in the lowest bit.
  std::uint64_t size = 0;               ///< The sum of those.
};

/// The fixed predictor of order n leaves the nth differences.
Subframe predict(const std::vector<std::int32_t>& samples, int bits) {
  Subframe best;
  std::vector<std::int32_t> differences = samples;
  for (std::size_t order = 0; order <= 4 && order < samples.size(); ++order) {
    Subframe tried{bits, {std::from_range, std::span(samples).first(order)}};
    tried.residual.resize(differences.size());
    for (std::size_t at = 0; at < differences.size(); ++at) {
      const std::int32_t value = differences[at];
      tried.residual[at] = static_cast<std::uint32_t>(value * 2 ^ value >> 31);
      tried.size += tried.residual[at];
    }
    if (order == 0 || tried.size < best.size) {
      best = std::move(tried);
    }
    for (std::size_t at = 0; at + 1 < differences.size(); ++at) {
      differences[at] = differences[at + 1] - differences[at];
    }
    differences.pop_back();
  }
  return best;
}

void put_subframe(const Subframe& subframe, FlacBits& out) {
  const std::size_t order = subframe.warm_up.size();
  const std::size_t frames = order + subframe.residual.size();
  if (subframe.size == 0 && order <= 1) {  // One value throughout.
    out.put(0, 8);
    out.put(order == 0 ? 0 : subframe.warm_up[0], subframe.bits);
    return;
  }
  out.put((8 + order) << 1, 8);
  for (const std::int32_t sample : subframe.warm_up) {
    out.put(sample, subframe.bits);
  }
  const int halvings = frames == flac_block ? 4 : 0;
  out.put(1, 2);  // Rice codes with parameters of five bits.
  out.put(halvings, 4);
  std::span<const std::uint32_t> rest = subframe.residual;
  for (std::size_t count = (frames >> halvings) - order; !rest.empty();
       count = frames >> halvings) {
    const std::uint64_t mean =
        std::ranges::fold_left(rest.first(count), std::uint64_t{0}, std::plus()) / count;
    const int parameter = std::max(std::bit_width(mean) - 1, 0);
    out.put(parameter, 5);
    for (const std::uint32_t value : rest.first(count)) {
      out.put_rice(value, parameter);
    }
    rest = rest.subspan(count);
  }
}

/// Gives the code of the channels' arrangement: each by itself, or as their mean and difference.
std::uint32_t arrange(std::span<const std::int16_t> samples, std::uint32_t channels,
                      std::vector<Subframe>& subframes) {
  constexpr std::uint32_t mid_and_side = 10;
  const auto channel = [&](int bits, auto pick) {
    std::vector<std::int32_t> picked(samples.size() / channels);
    for (std::size_t frame = 0; frame < picked.size(); ++frame) {
      picked[frame] = pick(samples[frame * channels], samples[(frame + 1) * channels - 1]);
    }
    return predict(picked, bits);
  };
  subframes = {channel(sample_bits, [](int left, int /*right*/) { return left; })};
  if (channels == 1) {
    return 0;
  }
  subframes.push_back(channel(sample_bits, [](int /*left*/, int right) { return right; }));
  Subframe mid = channel(sample_bits, [](int left, int right) { return (left + right) >> 1; });
  Subframe side = channel(sample_bits + 1, std::minus<int>());
  if (mid.size + side.size >= subframes[0].size + subframes[1].size) {
    return 1;
  }
  subframes = {std::move(mid), std::move(side)};
  return mid_and_side;
}

void put_stream_info(const SoundData& sound, FlacBits& out) {
  out.bytes.append_range(as_bytes("fLaC"));
  out.put(0x80, 8);  // The last block of metadata, and its size.
  out.put(34, 24);
  out.put(flac_block, 16);
  out.put(flac_block, 16);
  out.put(0, 24);  // The sizes of the smallest and the largest frame are not given.
  out.put(0, 24);
  out.put(sound.sample_rate, 20);
  out.put(sound.channels - 1, 3);
  out.put(sample_bits - 1, 5);
  out.put(0, 4);
  out.put(sound.frames(), 32);
  out.bytes.resize(out.bytes.size() + 16);  // Nor is an MD5.
}

}  // namespace

Bytes encode_flac(const SoundData& sound) {
  FlacBits out;
  put_stream_info(sound, out);
  std::vector<Subframe> subframes;
  for (std::uint32_t first = 0; first < sound.frames(); first += flac_block) {
    const std::uint32_t frames = std::min(flac_block, sound.frames() - first);
    const std::size_t start = out.bytes.size();
    out.put(0xfff8, 16);
    out.put(0x70, 8);  // The block's size follows the number, and the rate is the stream's.
    out.put(arrange(sound.samples.subspan(first * sound.channels, frames * sound.channels),
                    sound.channels, subframes),
            4);
    out.put(0b1000, 4);  // 16 bits a sample.
    out.put_number(first / flac_block);
    out.put(frames - 1, 16);
    out.put_checksum(start, 8, 0x07);
    for (const Subframe& subframe : subframes) {
      put_subframe(subframe, out);
    }
    out.put_checksum(start, 16, 0x8005);
  }
  return std::move(out.bytes);
}

}  // namespace helio::cooking
