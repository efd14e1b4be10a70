#pragma once

#include <compare>
#include <cstdint>

namespace helio::detail {

/// How a part is drawn. The first three are solid: their depth is drawn first, and casts shadows.
enum class Surface : std::uint8_t {
  Plain,
  Textured,
  Masked,
  BlendedPlain,
  BlendedTextured,
  Lines,
  Points
};

inline constexpr std::size_t surface_count = 7;

constexpr bool is_blended(Surface surface) {
  return surface >= Surface::BlendedPlain;
}

/// The state that a draw needs set.
struct Style {
  Surface surface = Surface::Plain;
  bool double_sided = false;
  bool mirrored = false;
  std::uint32_t program = 0;  ///< Its number in `Programs`.

  auto operator<=>(const Style&) const = default;
};

}  // namespace helio::detail
