// What is drawn flat over the finished picture: the UI makes it, and the renderer draws it.
#pragma once

#include <functional>
#include <vector>

#include "helio/core/bytes.hpp"
#include "helio/core/ids.hpp"
#include "helio/core/image.hpp"
#include "helio/core/math.hpp"

namespace helio {

/// A rectangle in pixels, with Y down.
struct Area {
  Vec2 min{0};
  Vec2 max{0};

  [[nodiscard]] Vec2 size() const { return max - min; }
  [[nodiscard]] Vec2 center() const { return (min + max) / 2.0F; }
  [[nodiscard]] bool empty() const { return min.x >= max.x || min.y >= max.y; }
  [[nodiscard]] bool contains(Vec2 point) const {
    return point.x >= min.x && point.y >= min.y && point.x < max.x && point.y < max.y;
  }
  [[nodiscard]] Area grown(Vec2 margin) const { return {min - margin, max + margin}; }
  [[nodiscard]] Area within(const Area& other) const {
    return {glm::max(min, other.min), glm::min(max, other.max)};
  }
};

enum class QuadKind : std::uint32_t { Shape, Glyph, Image };

/// It mirrors `Quad` in render/shaders/overlay.glsl.
struct OverlayQuad {
  Area area;
  Area clip;
  Color color;
  Color border_color;
  Area texels{Vec2(0), Vec2(1)};  ///< Of an image, as shares of its texture.
  QuadKind kind = QuadKind::Shape;
  /// Where a glyph's rows start in `coverage`, or the place of an image in `textures`.
  std::uint32_t source = 0;
  // Of a shape, in pixels. Its edge fades over `blur`, inside its area.
  float radius = 0;
  float border = 0;
  float blur = 0;
  std::array<float, 3> unused{};
};

struct Overlay {
  std::vector<OverlayQuad> quads;  ///< Back to front.
  std::vector<Guid> textures;
  /// A byte for each pixel of each glyph. It only grows, until `coverage_edition` changes.
  Bytes coverage;
  std::uint64_t coverage_edition = 0;
};

/// Gives the overlay for a picture of this size. It lasts until the next call.
using OverlaySource = std::function<const Overlay&(Extent size)>;

}  // namespace helio
