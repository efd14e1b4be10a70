// The components that say what a scene looks like. They are simulation state, and live here so that
// a run with no renderer has the same world as one with.
#pragma once

#include "helio/core/type.hpp"

namespace helio {

enum class Projection : std::uint8_t { Perspective, Orthographic };
enum class CameraOutput : std::uint8_t { Main, Inset, Texture };
enum class Showing : std::uint8_t { Lit, Normals, Overdraw, Lod };

struct Camera {
  bool enabled = true;
  std::int32_t priority = 0;
  float fov = 1;
  float near = 0.1F;
  float far = 1000;
  float exposure = 1;
  float bloom = 0.3F;
  float ambient_occlusion = 1;
  float occlusion_radius = 0.8F;
  Projection projection = Projection::Perspective;
  float height = 10;
  CameraOutput output = CameraOutput::Main;
  Vec2 viewport_position{0};
  Vec2 viewport_size{1};
  Guid texture;
  Vec2 texture_size{512};
  bool frustum_culling = true;
  bool occlusion_culling = true;
  float lod_error = 1;
  Showing show = Showing::Lit;
};

enum class LightKind : std::uint8_t { Directional, Point, Spot };

struct Light {
  LightKind kind = LightKind::Point;
  Color color;
  float intensity = 3;
  float range = 10;
  float inner_angle = 0.4F;
  float outer_angle = 0.6F;
  bool shadows = true;
  float shadow_distance = 80;
  std::int32_t shadow_size = 0;
};

struct Model {
  Guid asset;
  Color color;
  float glow = 1;
  bool visible = true;
  bool shadows = true;
};

enum class ShapeKind : std::uint8_t { Box, Sphere, Cylinder, Capsule, Cone, Ramp, Plane };

struct Shape {
  ShapeKind kind = ShapeKind::Box;
  Vec3 size{1};
  Color color{0.6F, 0.6F, 0.6F};
  float metallic = 0;
  float roughness = 0.7F;
  Color emissive{0, 0, 0};
  Guid texture;
  bool visible = true;
  bool shadows = true;
};

struct Sky {
  Color zenith{0.13F, 0.32F, 0.78F};
  Color horizon{0.62F, 0.75F, 0.9F};
  Color ground{0.2F, 0.19F, 0.17F};
  float ambient = 0.6F;
  float clouds = 0;
  float fog = 0;
  Guid texture;
  float brightness = 1;
  float turn = 0;
};

void describe(Description<Projection>& type);
void describe(Description<CameraOutput>& type);
void describe(Description<Showing>& type);
void describe(Description<Camera>& type);
void describe(Description<LightKind>& type);
void describe(Description<Light>& type);
void describe(Description<Model>& type);
void describe(Description<ShapeKind>& type);
void describe(Description<Shape>& type);
void describe(Description<Sky>& type);

}  // namespace helio
