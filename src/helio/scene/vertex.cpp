#include "helio/scene/vertex.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "helio/core/portable_math.hpp"

namespace helio {
namespace {

constexpr int coordinate_bits = 21;
constexpr std::uint64_t last_coordinate = (1U << coordinate_bits) - 1;
constexpr float octahedron_radius = 2047;
constexpr double tangent_step = 2 * std::numbers::pi / 256;

/// Maps the lower half of the octahedron to the corners of its square, and back.
Vec2 folded(Vec2 point) {
  return (octahedron_radius - glm::abs(Vec2(point.y, point.x))) *
         Vec2(point.x < 0 ? -1 : 1, point.y < 0 ? -1 : 1);
}

std::uint32_t pack_normal(Vec3 normal) {
  const float size = std::abs(normal.x) + std::abs(normal.y) + std::abs(normal.z);
  const Vec2 upper = size > 0 ? Vec2(normal) / size * octahedron_radius : Vec2(0);
  const glm::uvec2 point(glm::round(normal.z < 0 ? folded(upper) : upper) + octahedron_radius);
  return point.x | point.y << 12;
}

/// Two directions that are square to the normal and to each other, and then the normal. Which pair
/// it is depends on the sign of a whole number, so a GPU chooses the same.
Mat3 unpack_basis(std::uint32_t frame) {
  const Vec2 point = Vec2(frame & 0xfff, frame >> 12 & 0xfff) - octahedron_radius;
  const float height = octahedron_radius - std::abs(point.x) - std::abs(point.y);
  const Vec3 normal = glm::normalize(Vec3(height < 0 ? folded(point) : point, height));
  const float side = height < 0 ? -1.0F : 1.0F;
  const float lean = normal.x / (side + normal.z);
  const Vec3 across(1 - side * normal.x * lean, -side * normal.y * lean, -side * normal.x);
  return {across, glm::cross(normal, across), normal};
}

glm::dvec3 steps_to(Vec3 position, float step) {
  return glm::floor(glm::dvec3(position) / double{step} + 0.5);
}

}  // namespace

Box bounds_of(std::span<const Vertex> vertices) {
  Box bounds;
  for (const Vertex& vertex : vertices) {
    bounds.include(vertex.position);
  }
  return bounds;
}

float finest_step(const Box& bounds) {
  const glm::dvec3 size = glm::dvec3(bounds.max) - glm::dvec3(bounds.min);
  // Rounding both ends can add a step.
  const double least = std::max({size.x, size.y, size.z, 1e-24}) / (last_coordinate - 1);
  int exponent = 0;
  std::frexp(least, &exponent);
  return std::ldexp(1.0F, exponent);
}

VertexGrid grid_over(const Box& bounds, float step) {
  return {bounds.empty() ? Vec3(0) : Vec3(steps_to(bounds.min, step) * double{step}), step};
}

PackedVertex pack(const Vertex& vertex, const VertexGrid& grid) {
  const glm::u64vec3 cell(steps_to(vertex.position, grid.step) - steps_to(grid.origin, grid.step));
  const std::uint64_t position = cell.x | cell.y << coordinate_bits |
                                 cell.z << 2 * coordinate_bits |
                                 std::uint64_t{vertex.tangent.w < 0} << 3 * coordinate_bits;
  const std::uint32_t normal = pack_normal(vertex.normal);
  const Vec3 tangent = Vec3(vertex.tangent) * unpack_basis(normal);
  const auto turn =
      static_cast<std::uint32_t>(std::lround(portable::atan2(tangent.y, tangent.x) / tangent_step));
  const Vec4 color = glm::clamp(vertex.color, 0.0F, 1.0F);
  const glm::u8vec4 levels(glm::round(Vec4(glm::sqrt(Vec3(color)), color.a) * 255.0F));
  return {std::bit_cast<std::array<std::uint32_t, 2>>(position),
          normal | turn << 24,
          {levels.r, levels.g, levels.b, levels.a},
          vertex.uv};
}

std::vector<PackedVertex> pack(std::span<const Vertex> vertices, const VertexGrid& grid) {
  std::vector<PackedVertex> packed(vertices.size());
  std::ranges::transform(vertices, packed.begin(),
                         [&](const Vertex& vertex) { return pack(vertex, grid); });
  return packed;
}

Vec3 unpack_position(const PackedVertex& vertex, const VertexGrid& grid) {
  const auto bits = std::bit_cast<std::uint64_t>(vertex.position);
  const Vec3 cell(bits & last_coordinate, bits >> coordinate_bits & last_coordinate,
                  bits >> 2 * coordinate_bits & last_coordinate);
  return grid.origin + cell * grid.step;
}

Vertex unpack(const PackedVertex& vertex, const VertexGrid& grid) {
  const Mat3 basis = unpack_basis(vertex.frame);
  const double turn = (vertex.frame >> 24) * tangent_step;
  const Vec4 color =
      Vec4(vertex.color[0], vertex.color[1], vertex.color[2], vertex.color[3]) / 255.0F;
  return {unpack_position(vertex, grid), basis[2],
          Vec4(basis * Vec3(portable::cos(turn), portable::sin(turn), 0),
               vertex.position[1] >> 31 != 0 ? -1 : 1),
          vertex.uv, Vec4(Vec3(color) * Vec3(color), color.a)};
}

}  // namespace helio
