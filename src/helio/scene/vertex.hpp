// A mesh's vertex, and the 24 bytes that it is cooked to and drawn from. shaders/vertex.glsl
// unpacks it in the same way.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "helio/core/math.hpp"

namespace helio {

struct Vertex {
  Vec3 position{0};
  Vec3 normal{0, 1, 0};
  Vec4 tangent{1, 0, 0, 1};  ///< As in glTF: the bitangent is `cross(normal, xyz) * w`.
  Vec2 uv{0};                ///< (0, 0) is the top left of a texture.
  Vec4 color{1};             ///< Linear, from 0 to 1.
};

/// The points that a mesh's positions are rounded to. `step` is a power of two and `origin` is a
/// multiple of it, so unpacking rounds nothing, and meshes with one step agree on a shared point.
struct VertexGrid {
  Vec3 origin{0};
  float step = 1;

  bool operator==(const VertexGrid&) const = default;
};

struct PackedVertex {
  /// From the lowest bit: x, y and z in 21 bits each, then 1 if the tangent's `w` is negative.
  std::array<std::uint32_t, 2> position{};
  /// The normal on an octahedron, in 12 bits twice, and the tangent's turn about it in 8.
  std::uint32_t frame = 0;
  std::array<std::uint8_t, 4> color{};  ///< The square roots of red, green and blue; then alpha.
  Vec2 uv{0};                           ///< Exact, however often a texture repeats.

  bool operator==(const PackedVertex&) const = default;
};

Box bounds_of(std::span<const Vertex> vertices);
/// The finest step that spans `bounds`: at most a millionth of their longest side.
float finest_step(const Box& bounds);
/// `step` is a power of two, and at least `finest_step(bounds)`.
VertexGrid grid_over(const Box& bounds, float step);

/// Each coordinate moves by at most half a step, the normal by 0.07°, the tangent by 0.71° about
/// the normal, and each channel of the colour by 1/255. The vertex must be within the grid's
/// bounds.
PackedVertex pack(const Vertex& vertex, const VertexGrid& grid);
std::vector<PackedVertex> pack(std::span<const Vertex> vertices, const VertexGrid& grid);
Vec3 unpack_position(const PackedVertex& vertex, const VertexGrid& grid);
Vertex unpack(const PackedVertex& vertex, const VertexGrid& grid);

}  // namespace helio
