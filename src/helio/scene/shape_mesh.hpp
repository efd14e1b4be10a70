// The triangles of the built-in shapes.
#pragma once

#include <vector>

#include "helio/scene/model_data.hpp"
#include "helio/scene/visuals.hpp"

namespace helio {

/// All that decides a shape's mesh, which fills the cube from -0.5 to 0.5.
struct ShapeForm {
  ShapeKind kind = ShapeKind::Box;
  /// The height of each end of a capsule, in 256ths of the whole, so that scaling leaves it round.
  int cap = 0;

  auto operator<=>(const ShapeForm&) const = default;
};

/// What every shape's vertices are packed on.
inline constexpr VertexGrid shape_grid{Vec3(-1), 0x1p-20F};

struct ShapeMesh {
  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> indices;
};

ShapeForm form_of(const Shape& shape);
ShapeMesh make_shape_mesh(ShapeForm form);

}  // namespace helio
