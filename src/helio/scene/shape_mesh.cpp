#include "helio/scene/shape_mesh.hpp"

#include <algorithm>
#include <cmath>

#include "helio/core/portable_math.hpp"

namespace helio {
namespace {

constexpr std::uint32_t segments = 32;  ///< Around the Y axis.
constexpr int rings_per_dome = 8;
constexpr float cap_steps = 256;

std::uint32_t next_index(const ShapeMesh& mesh) {
  return static_cast<std::uint32_t>(mesh.vertices.size());
}

/// A flat, convex face, counter-clockwise from outside. The texture is laid across the unit cube's
/// side, upright, or on a level face with its top towards -Z when seen from above.
void add_face(ShapeMesh& mesh, const std::vector<Vec3>& corners) {
  const Vec3 normal = glm::normalize(glm::cross(corners[1] - corners[0], corners[2] - corners[0]));
  const bool level = std::abs(normal.y) > 0.99F;
  const Vec3 right = level ? Vec3(1, 0, 0) : glm::normalize(glm::cross(Vec3(0, 1, 0), normal));
  const Vec3 down = level ? Vec3(0, 0, normal.y) : Vec3(0, -1, 0);
  const std::uint32_t first = next_index(mesh);
  for (const Vec3 corner : corners) {
    mesh.vertices.push_back({corner, normal, Vec4(right, 1),
                             Vec2(glm::dot(corner, right), glm::dot(corner, down)) + 0.5F});
  }
  for (std::uint32_t corner = first + 2; corner < next_index(mesh); ++corner) {
    mesh.indices.insert(mesh.indices.end(), {first, corner - 1, corner});
  }
}

/// The direction of a segment's edge. The seam is at the back, so the texture's middle faces +Z.
Vec3 outward(std::uint32_t segment) {
  const float angle = 2 * pi * static_cast<float>(segment % segments) / segments;
  return glm::dvec3(-portable::sin(angle), 0, -portable::cos(angle));
}

/// A point of an outline, as (radius, height).
struct Ring {
  Vec2 point;
  Vec2 normal;
  float v;
};

/// Turns an outline, from the top down, around the Y axis.
void add_turned(ShapeMesh& mesh, const std::vector<Ring>& rings) {
  const std::uint32_t first = next_index(mesh);
  for (const auto& [point, normal, v] : rings) {
    for (std::uint32_t segment = 0; segment <= segments; ++segment) {
      const Vec3 out = outward(segment);
      mesh.vertices.push_back({out * point.x + Vec3(0, point.y, 0),
                               glm::normalize(out * normal.x + Vec3(0, normal.y, 0)),
                               Vec4(out.z, 0, -out.x, 1),
                               {static_cast<float>(segment) / segments, v}});
    }
  }
  for (std::uint32_t ring = 0; ring + 1 < rings.size(); ++ring) {
    for (std::uint32_t segment = 0; segment < segments; ++segment) {
      const std::uint32_t above = first + ring * (segments + 1) + segment;
      const std::uint32_t below = above + segments + 1;
      mesh.indices.insert(mesh.indices.end(),
                          {above, below, below + 1, above, below + 1, above + 1});
    }
  }
}

void add_disc(ShapeMesh& mesh, float height) {
  std::vector<Vec3> corners(segments);
  for (std::uint32_t segment = 0; segment < segments; ++segment) {
    corners[segment] =
        outward(height > 0 ? segment : segments - segment) * 0.5F + Vec3(0, height, 0);
  }
  add_face(mesh, corners);
}

/// Two domes, each `cap` high, with a tube between them.
void add_capsule(ShapeMesh& mesh, float cap) {
  std::vector<Ring> rings;
  for (int dome = 0; dome < 2; ++dome) {
    for (int ring = 0; ring <= rings_per_dome; ++ring) {
      const float turn = static_cast<float>(dome * rings_per_dome + ring) / (2 * rings_per_dome);
      const Vec2 round(portable::sin(turn * pi), portable::cos(turn * pi));
      const float middle = dome == 0 ? 0.5F - cap : cap - 0.5F;
      const Vec2 radii(0.5F, cap);
      rings.push_back(
          {round * radii + Vec2(0, middle), round / radii, 0.5F - middle + (2 * turn - 1) * cap});
    }
  }
  add_turned(mesh, rings);
}

/// The faces are given by the corners of the cube, whose number has X in bit 0, Y in 1 and Z in 2.
void add_cube_faces(ShapeMesh& mesh, std::initializer_list<std::initializer_list<int>> faces) {
  for (const auto& face : faces) {
    std::vector<Vec3> corners;
    for (const int corner : face) {
      corners.push_back(Vec3(corner & 1, (corner >> 1) & 1, corner >> 2) - 0.5F);
    }
    add_face(mesh, corners);
  }
}

}  // namespace

ShapeForm form_of(const Shape& shape) {
  if (shape.kind != ShapeKind::Capsule) {
    return {shape.kind};
  }
  const float width = std::min(shape.size.x, shape.size.z);
  const float cap = width > 0 && width < shape.size.y ? 0.5F * width / shape.size.y : 0.5F;
  return {shape.kind, std::max(static_cast<int>(std::lround(cap * cap_steps)), 1)};
}

ShapeMesh make_shape_mesh(ShapeForm form) {
  ShapeMesh mesh;
  switch (form.kind) {
    case ShapeKind::Box:
      add_cube_faces(mesh, {{4, 5, 7, 6}, {1, 0, 2, 3}, {5, 1, 3, 7}});
      add_cube_faces(mesh, {{0, 4, 6, 2}, {6, 7, 3, 2}, {0, 1, 5, 4}});
      break;
    case ShapeKind::Ramp:
      add_cube_faces(mesh, {{4, 5, 3, 2}, {1, 0, 2, 3}, {0, 1, 5, 4}, {5, 1, 3}, {0, 4, 2}});
      break;
    case ShapeKind::Plane:
      add_face(mesh, {{-0.5F, 0, 0.5F}, {0.5F, 0, 0.5F}, {0.5F, 0, -0.5F}, {-0.5F, 0, -0.5F}});
      break;
    case ShapeKind::Sphere:
      add_capsule(mesh, 0.5F);
      break;
    case ShapeKind::Capsule:
      add_capsule(mesh, static_cast<float>(form.cap) / cap_steps);
      break;
    case ShapeKind::Cylinder:
      add_turned(mesh, {{{0.5F, 0.5F}, {1, 0}, 0}, {{0.5F, -0.5F}, {1, 0}, 1}});
      add_disc(mesh, 0.5F);
      add_disc(mesh, -0.5F);
      break;
    case ShapeKind::Cone:
      // The ring near the tip keeps the normals from twisting across long, thin triangles.
      add_turned(
          mesh,
          {{{0, 0.5F}, {2, 1}, 0}, {{0.125F, 0.25F}, {2, 1}, 0.25F}, {{0.5F, -0.5F}, {2, 1}, 1}});
      add_disc(mesh, -0.5F);
      break;
  }
  return mesh;
}

}  // namespace helio
