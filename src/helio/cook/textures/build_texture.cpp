#include "helio/cook/textures/build_texture.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "helio/core/convert.hpp"

namespace helio::cooking {
namespace {

/// A texel in the form in which averaging is right. Its four parts are added in one instruction.
using Texel = float __attribute__((vector_size(16)));

/// Added to alpha where it weighs a colour, so that wholly clear areas keep theirs.
constexpr float least_weight = 1.0F / 4096;

struct SrgbTables {
  static constexpr float steps = 65535;

  SrgbTables() {
    for (std::size_t code = 0; code < to_linear.size(); ++code) {
      to_linear[code] = srgb_to_linear(static_cast<float>(code) / 255);
    }
    auto* filled = to_code.data();
    for (int code = 0; code < 256; ++code) {
      const float rounds_up = srgb_to_linear((static_cast<float>(code) + 0.5F) / 255);
      auto* const end = to_code.data() + static_cast<int>(std::min(rounds_up * steps, steps)) + 1;
      std::fill(std::exchange(filled, end), end, static_cast<std::uint8_t>(code));
    }
  }

  std::array<float, 256> to_linear{};
  std::array<std::uint8_t, 65536> to_code{};
};

const SrgbTables& srgb_tables() {
  static const SrgbTables tables;
  return tables;
}

void unpack(std::span<const std::uint8_t> codes, TextureUsage usage, std::span<Texel> texels) {
  const auto& to_linear = srgb_tables().to_linear;
  for (std::size_t i = 0; i < texels.size(); ++i) {
    const std::uint8_t* const code = &codes[i * 4];
    const auto unit = [&](int channel) { return static_cast<float>(code[channel]) * (1.0F / 255); };
    texels[i] = usage == TextureUsage::Color
                    ? Texel{to_linear[code[0]], to_linear[code[1]], to_linear[code[2]], 1} *
                          (unit(3) + least_weight)
                    : Texel{unit(0), unit(1), unit(2), unit(3)};
  }
}

Texel renormalized(Texel texel) {
  const Texel vector = texel * 2 - 1;
  const float square = vector[0] * vector[0] + vector[1] * vector[1] + vector[2] * vector[2];
  Texel unit = (square > 1e-4F ? vector / std::sqrt(square) : Texel{0, 0, 1}) * 0.5F + 0.5F;
  unit[3] = texel[3];
  return unit;
}

void pack(std::span<const Texel> texels, TextureUsage usage, std::span<std::byte> codes) {
  const auto& to_code = srgb_tables().to_code;
  const auto step = [](float unit, float steps) {
    return static_cast<int>(std::nearbyint(std::clamp(unit, 0.0F, 1.0F) * steps));
  };
  for (std::size_t i = 0; i < texels.size(); ++i) {
    std::byte* const code = &codes[i * 4];
    if (usage == TextureUsage::Color) {
      const Texel color = texels[i] / texels[i][3];
      for (int channel = 0; channel < 3; ++channel) {
        code[channel] = std::byte{to_code[step(color[channel], SrgbTables::steps)]};
      }
      code[3] = static_cast<std::byte>(step(texels[i][3] - least_weight, 255));
    } else {
      const Texel texel = usage == TextureUsage::Normal ? renormalized(texels[i]) : texels[i];
      for (int channel = 0; channel < 4; ++channel) {
        code[channel] = static_cast<std::byte>(step(texel[channel], 255));
      }
    }
  }
}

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

/// `row(y)` gives the texels of one row of the larger mip.
std::vector<Texel> halve(Extent size, const std::function<const Texel*(std::size_t)>& row) {
  const Extent half = mip_size(size, 1);
  std::vector<Footprint> columns;
  columns.reserve(half.width);
  for (std::size_t x = 0; x < half.width; ++x) {
    columns.emplace_back(size.width, x);
  }
  std::vector<Texel> result(std::size_t{half.width} * half.height);
  for (std::size_t y = 0; y < half.height; ++y) {
    const Footprint rows(size.height, y);
    for (std::size_t down = 0; down < rows.count; ++down) {
      const Texel* const from = row(2 * y + down);
      for (std::size_t x = 0; x < half.width; ++x) {
        Texel sum{};
        for (std::size_t across = 0; across < columns[x].count; ++across) {
          sum += from[2 * x + across] * columns[x].weights[across];
        }
        result[y * half.width + x] += sum * rows.weights[down];
      }
    }
  }
  return result;
}

}  // namespace

std::string_view name_of(TextureUsage usage) {
  constexpr std::array<std::string_view, 3> names = {"color", "data", "normal"};
  return names[std::to_underlying(usage)];
}

std::string cutout_request(float cutoff) {
  return text("cutout {}", cutoff);
}

Bytes build_texture(const SourceImage& image, const TextureOptions& options, JobPool& /*jobs*/) {
  const TextureUsage usage = options.usage;
  const std::uint32_t levels = mip_count(image.size);
  Bytes pixels(mip_offset(image.size, levels));
  std::memcpy(pixels.data(), image.pixels.data(), image.pixels.size());

  // Each mip is made from the unrounded one before it. The image is unpacked a row at a time.
  std::vector<Texel> texels(image.size.width);
  for (std::uint32_t level = 1; level < levels; ++level) {
    const Extent size = mip_size(image.size, level - 1);
    texels = halve(size, [&](std::size_t y) {
      if (level > 1) {
        return &texels[y * size.width];
      }
      unpack(std::span(image.pixels).subspan(y * size.width * 4), usage, texels);
      return texels.data();
    });
    pack(texels, usage, std::span(pixels).subspan(mip_offset(image.size, level)));
  }

  std::uint32_t first = 0;
  while (std::max(image.size.width, image.size.height) >> first > options.max_side) {
    ++first;
  }
  return encode_texture(
      {mip_size(image.size, first),
       usage == TextureUsage::Color ? TextureFormat::Rgba8Srgb : TextureFormat::Rgba8Linear,
       std::span(pixels).subspan(mip_offset(image.size, first))});
}

}  // namespace helio::cooking
