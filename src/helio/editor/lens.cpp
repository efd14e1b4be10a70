#include "helio/editor/lens.hpp"

namespace helio::editing {
namespace {

constexpr float eye_fov = 0.9F;
constexpr float least_distance = 0.05F;
constexpr float most_distance = 1e5F;

/// Of what is seen at this distance ahead.
float height_at(const Lens& lens, float depth) {
  return lens.is_flat() ? lens.view.camera.height : 2 * depth * std::tan(lens.view.camera.fov / 2);
}

Vec3 in_view(const View& view, Vec3 point) {
  return glm::conjugate(view.rotation) * (point - view.position);
}

}  // namespace

std::optional<Vec3> Sight::meets_plane(Vec3 point, Vec3 normal) const {
  const float slope = glm::dot(direction, normal);
  const float distance = glm::dot(point - origin, normal) / slope;
  return std::abs(slope) > 1e-4F && distance >= 0 ? std::optional(at(distance)) : std::nullopt;
}

Sight Lens::sight_through(Vec2 pixel) const {
  const Vec2 offset = (pixel - area.center()) / area.size().y * Vec2(1, -1) * height_at(*this, 1);
  return is_flat() ? Sight{view.position + view.rotation * Vec3(offset, 0),
                           view.rotation * Vec3(0, 0, -1)}
                   : Sight{view.position, view.rotation * glm::normalize(Vec3(offset, -1))};
}

std::optional<Vec2> Lens::pixel_of(Vec3 point) const {
  const Vec3 seen = in_view(view, point);
  return seen.z < -1e-4F ? std::optional(area.center() + Vec2(seen.x, -seen.y) / pixel_size(point))
                         : std::nullopt;
}

float Lens::pixel_size(Vec3 point) const {
  return height_at(*this, -in_view(view, point).z) / area.size().y;
}

View Eye::view() const {
  const Quat rotation = yaw_pitch_roll(yaw, pitch);
  const float far = std::max(1000.0F, 20 * distance);
  return {.camera = {.fov = eye_fov,
                     .near = std::clamp(distance / 200, 0.01F, 10.0F),
                     .far = far,
                     .projection = flat ? Projection::Orthographic : Projection::Perspective,
                     .height = 2 * distance * std::tan(eye_fov / 2)},
          // With no perspective it stands well back, so that nothing near the pivot is cut off.
          .position = pivot + rotation * Vec3(0, 0, flat ? std::max(distance, 40.0F) : distance),
          .rotation = rotation};
}

void Eye::orbit(Vec2 motion) {
  yaw = std::remainder(yaw - pi * motion.x, 2 * pi);
  pitch = std::clamp(pitch - pi * motion.y, -pi / 2, pi / 2);
}

void Eye::look(Vec2 motion) {
  const Vec3 before = view().position;
  orbit(motion / 2.0F);
  pivot += flat ? Vec3(0) : before - view().position;
}

void Eye::pan(Vec2 motion) {
  fly(Vec3(-motion.x, motion.y, 0) * view().camera.height);
}

void Eye::fly(Vec3 way) {
  pivot += view().rotation * way;
}

void Eye::zoom(float steps) {
  distance = std::clamp(distance * std::pow(0.85F, steps), least_distance, most_distance);
}

void Eye::frame(const Box& box) {
  if (!box.empty()) {
    const float radius = glm::length(box.size()) / 2;
    pivot = box.center();
    distance = std::clamp(1.15F * (radius > 0 ? radius : 2) / std::sin(eye_fov / 2), least_distance,
                          most_distance);
  }
}

void describe(Description<Eye>& type) {
  type.field("pivot", &Eye::pivot)
      .field("yaw", &Eye::yaw)
      .field("pitch", &Eye::pitch)
      .field("distance", &Eye::distance, {}, {.min = 0.01, .max = most_distance})
      .field("flat", &Eye::flat);
}

}  // namespace helio::editing
