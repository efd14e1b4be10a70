#include "helio/cook/textures/mips.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <numeric>

#include <immintrin.h>

#include "helio/cook/textures/image_format.hpp"
#include "helio/cook/textures/rgb9e5.hpp"
#include "helio/core/convert.hpp"

namespace helio::cooking {
namespace {

/// A texel in the form in which averaging is right. Its four parts are added in one instruction.
using Texel = float __attribute__((vector_size(16)));
using TexelCodes = std::int32_t __attribute__((vector_size(16)));

constexpr std::size_t texels_per_job = 32768;

Texel load_codes(const std::uint8_t* pixel) {
  return _mm_cvtepi32_ps(_mm_cvtepu8_epi32(_mm_loadu_si32(pixel)));
}

/// To the nearest whole numbers from 0 to `most`.
TexelCodes nearest_codes(Texel value, Texel most) {
  return reinterpret_cast<TexelCodes>(
      _mm_cvtps_epi32(_mm_min_ps(_mm_max_ps(value, Texel{}), most)));
}

struct DataCodec {
  static Texel unpack(const std::uint8_t* pixel) { return load_codes(pixel); }

  static void pack(Texel texel, std::uint8_t* pixel) {
    const auto codes = reinterpret_cast<__m128i>(nearest_codes(texel, Texel{} + 255));
    _mm_storeu_si32(pixel, _mm_shuffle_epi8(codes, _mm_cvtsi32_si128(0x0c080400)));
  }
};

struct NormalCodec {
  static constexpr float radius = 127.5F;
  static constexpr Texel centre = {radius, radius, radius, 0};

  static Texel unpack(const std::uint8_t* pixel) {
    Texel normal = load_codes(pixel) - centre;
    if (pixel[2] == 0) {  // The map has only X and Y.
      const float across = normal[0] * normal[0] + normal[1] * normal[1];
      normal[2] = std::sqrt(std::max(radius * radius - across, 0.0F));
    }
    return normal;
  }

  static void pack(Texel texel, std::uint8_t* pixel) {
    const float square = texel[0] * texel[0] + texel[1] * texel[1] + texel[2] * texel[2];
    Texel unit = square > 1 ? texel * (radius / std::sqrt(square)) : Texel{0, 0, radius};
    unit[3] = texel[3];
    DataCodec::pack(unit + centre, pixel);
  }
};

struct HighRangeCodec {
  static Texel unpack(const std::uint8_t* pixel) {
    std::uint32_t packed = 0;
    std::memcpy(&packed, pixel, 4);
    const auto [red, green, blue] = unpack_rgb9e5(packed);
    return Texel{red, green, blue};
  }

  static void pack(Texel texel, std::uint8_t* pixel) {
    const std::uint32_t packed = pack_rgb9e5({texel[0], texel[1], texel[2]});
    std::memcpy(pixel, &packed, 4);
  }
};

/// Linear light, multiplied by a weight, and that weight.
class ColorCodec {
 public:
  ColorCodec() {
    auto* filled = to_code_.data();
    for (int code = 0; code < 256; ++code) {
      const auto level = static_cast<float>(code);
      const float linear = srgb_to_linear(level / 255);
      parts_[code] = {Texel{linear, 0, 0, 1}, Texel{0, linear, 0, 0}, Texel{0, 0, linear, 0},
                      Texel{} + (level + least_weight)};
      const float rounds_up = srgb_to_linear((level + 0.5F) / 255);
      auto* const end = to_code_.data() + static_cast<int>(std::min(rounds_up * steps, steps)) + 1;
      std::fill(std::exchange(filled, end), end, static_cast<std::uint8_t>(code));
    }
  }

  [[nodiscard]] Texel unpack(const std::uint8_t* pixel) const {
    return (parts_[pixel[0]][0] + parts_[pixel[1]][1] + parts_[pixel[2]][2]) * parts_[pixel[3]][3];
  }

  void pack(Texel texel, std::uint8_t* pixel) const {
    Texel scaled = texel * (steps / texel[3]);
    scaled[3] = texel[3] - least_weight;
    const TexelCodes codes = nearest_codes(scaled, Texel{steps, steps, steps, 255});
    pixel[0] = to_code_[codes[0]];
    pixel[1] = to_code_[codes[1]];
    pixel[2] = to_code_[codes[2]];
    pixel[3] = static_cast<std::uint8_t>(codes[3]);
  }

 private:
  /// Added to alpha where it weighs a colour, so that wholly clear areas keep theirs.
  static constexpr float least_weight = 1.0F / 16;
  static constexpr float steps = 65535;

  /// By code and channel: what it adds to a texel, or for alpha what it multiplies it by.
  std::array<std::array<Texel, 4>, 256> parts_{};
  std::array<std::uint8_t, 65536> to_code_{};
};

/// How much of each of the texels from `2 * index` on lies under one texel of the next mip. A side
/// of 2n + 1 shrinks to n, so each texel then covers parts of three.
struct Footprint {
  Footprint(std::size_t side, std::size_t index) : count(side == 1 ? 1 : 2 + side % 2) {
    const std::size_t half = side / 2;
    const auto share = [&](std::size_t parts) {
      return static_cast<float>(parts) / static_cast<float>(side);
    };
    weights = count == 1   ? std::array{1.0F, 0.0F, 0.0F}
              : count == 2 ? std::array{0.5F, 0.5F, 0.0F}
                           : std::array{share(half - index), share(half), share(index + 1)};
  }

  std::size_t count;
  std::array<float, 3> weights{};
};

/// Row `y` of the mip that follows one of `size`, whose texels `texel_at(index)` gives.
template <class TexelAt>
void halve_row(Extent size, std::size_t y, const TexelAt& texel_at, std::span<Texel> row) {
  const std::size_t top = 2 * y * size.width;
  if (size.width % 2 == 0 && size.height % 2 == 0) {
    for (std::size_t x = 0; x < row.size(); ++x) {
      const auto pair = [&](std::size_t at) { return texel_at(at) + texel_at(at + 1); };
      row[x] = (pair(top + 2 * x) + pair(top + size.width + 2 * x)) * 0.25F;
    }
    return;
  }
  const Footprint rows(size.height, y);
  for (std::size_t x = 0; x < row.size(); ++x) {
    const Footprint columns(size.width, x);
    Texel sum{};
    for (std::size_t down = 0; down < rows.count; ++down) {
      for (std::size_t across = 0; across < columns.count; ++across) {
        sum += texel_at(top + down * size.width + 2 * x + across) *
               (rows.weights[down] * columns.weights[across]);
      }
    }
    row[x] = sum;
  }
}

template <class Codec>
std::vector<Image> filter_mips(const Image& image, const Codec& codec, JobPool& jobs) {
  std::vector<Image> mips;
  std::unique_ptr<Texel[]> larger;
  for (std::uint32_t level = 1; level < mip_count(image.size); ++level) {
    const Extent before = mip_size(image.size, level - 1);
    const Extent size = mip_size(image.size, level);
    Image& mip = mips.emplace_back(size, std::vector<std::uint8_t>(pixel_count(size) * 4));
    auto texels = std::make_unique_for_overwrite<Texel[]>(pixel_count(size));
    const auto filter_rows = [&](std::size_t begin, std::size_t end) {
      const auto unpacked = [&, pixels = image.pixels.data()](std::size_t at) {
        return codec.unpack(pixels + at * 4);
      };
      const auto stored = [from = larger.get()](std::size_t at) { return from[at]; };
      for (std::size_t y = begin; y < end; ++y) {
        const std::span row(&texels[y * size.width], size.width);
        level == 1 ? halve_row(before, y, unpacked, row) : halve_row(before, y, stored, row);
        std::uint8_t* pixel = &mip.pixels[y * size.width * 4];
        for (const Texel texel : row) {
          codec.pack(texel, std::exchange(pixel, pixel + 4));
        }
      }
    };
    jobs.parallel_for(size.height, 1 + texels_per_job / size.width, filter_rows, "mips");
    larger = std::move(texels);
  }
  return mips;
}

using AlphaCounts = std::array<std::uint64_t, 256>;

AlphaCounts count_alphas(const Image& image) {
  AlphaCounts counts{};
  for (std::size_t at = 3; at < image.pixels.size(); at += 4) {
    ++counts[image.pixels[at]];
  }
  return counts;
}

/// Makes the `wanted` most opaque texels at least `passing`, and the others less, by
/// stretching the alphas on each side of the edge between them.
void set_coverage(Image& mip, std::uint64_t wanted, int passing) {
  const AlphaCounts counts = count_alphas(mip);
  int edge = 255;
  for (; edge > 1 && wanted > counts[edge]; --edge) {
    wanted -= counts[edge];
  }
  // Of the texels that are tied at the edge, as all of a distant fence are, an even spread passes.
  const std::uint64_t tied = counts[edge];
  std::uint64_t credit = tied / 2;
  for (std::size_t at = 3; at < mip.pixels.size(); at += 4) {
    const int alpha = mip.pixels[at];
    bool passes = alpha > edge;
    if (alpha == edge) {
      credit += wanted;
      passes = credit >= tied;
      credit -= passes ? tied : 0;
    }
    mip.pixels[at] = static_cast<std::uint8_t>(passes ? 255 - (255 - alpha) * (255 - passing) /
                                                                  std::max(255 - edge, 1)
                                                      : alpha * (passing - 1) / edge);
  }
}

}  // namespace

std::vector<Image> make_mips(const SourceImage& image, TextureUsage usage, JobPool& jobs) {
  if (image.high_range) {
    return filter_mips(image, HighRangeCodec(), jobs);
  }
  if (usage == TextureUsage::Color) {
    static const ColorCodec codec;
    return filter_mips(image, codec, jobs);
  }
  return usage == TextureUsage::Normal ? filter_mips(image, NormalCodec(), jobs)
                                       : filter_mips(image, DataCodec(), jobs);
}

void keep_coverage(const Image& image, std::span<Image> mips, float cutoff) {
  const int passing = static_cast<int>(std::ceil(std::clamp(cutoff * 255, 1.0F, 255.0F)));
  const AlphaCounts counts = count_alphas(image);
  const std::uint64_t whole = pixel_count(image.size);
  const auto covered = std::reduce(counts.begin() + passing, counts.end());
  if (covered == 0 || covered == whole) {
    return;
  }
  for (Image& mip : mips) {
    set_coverage(mip, (covered * pixel_count(mip.size) + whole / 2) / whole, passing);
  }
}

}  // namespace helio::cooking
