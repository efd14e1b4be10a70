// Between the world and the viewport's pixels; and the editor's own camera.
#pragma once

#include "helio/scene/overlay.hpp"
#include "helio/scene/scene.hpp"

namespace helio::editing {

struct Sight {
  Vec3 origin{0};
  Vec3 direction{0, 0, -1};  ///< Of length 1.

  [[nodiscard]] Vec3 at(float distance) const { return origin + direction * distance; }
  /// Nothing if the plane is behind it, or is seen edge on.
  [[nodiscard]] std::optional<Vec3> meets_plane(Vec3 point, Vec3 normal) const;
};

/// A view as it fills an area of the window.
struct Lens {
  View view;
  Area area;

  [[nodiscard]] bool is_flat() const { return view.camera.projection == Projection::Orthographic; }
  [[nodiscard]] Sight sight_through(Vec2 pixel) const;
  /// Nothing for a point behind it.
  [[nodiscard]] std::optional<Vec2> pixel_of(Vec3 point) const;
  /// How many metres a pixel spans there.
  [[nodiscard]] float pixel_size(Vec3 point) const;
};

/// It looks at a pivot, from a distance.
struct Eye {
  Vec3 pivot{0};
  float yaw = 0.6F;
  float pitch = -0.55F;
  float distance = 16;
  bool flat = false;

  [[nodiscard]] View view() const;
  // Motions are in heights of the viewport.
  void orbit(Vec2 motion);
  /// Turns on the spot.
  void look(Vec2 motion);
  void pan(Vec2 motion);
  /// `way` is in its own space.
  void fly(Vec3 way);
  void zoom(float steps);
  void frame(const Box& box);
};

void describe(Description<Eye>& type);

}  // namespace helio::editing
