// The handles that move, turn and stretch a selection: where they are on the screen, and what
// dragging one comes to. The point that was grabbed stays under the cursor, or as near to it as the
// handle lets it come.
#pragma once

#include "helio/document/commands.hpp"
#include "helio/editor/lens.hpp"

namespace helio::editing {

enum class Tool : std::uint8_t { Move, Rotate, Scale };

struct Grip {
  enum class Along : std::uint8_t {
    Axis,
    Plane,  ///< The one that is square to the axis. A ring turns in it.
    View,   ///< The plane of the screen. It scales every way alike.
  };

  Along along = Along::Axis;
  int axis = 0;

  bool operator==(const Grip&) const = default;
};

struct GripShape {
  Grip grip;
  std::vector<Vec2> points;  ///< An axis from its root to its tip, an arc, or a face's corners.
  bool is_face = false;
};

struct Gizmo {
  Tool tool = Tool::Move;
  Vec3 origin{0};
  Quat axes = quat_xyzw(0, 0, 0, 1);
  Vec3 stretch{1};  ///< Of its axes, as they are drawn during a drag.

  /// Without those that are seen too nearly end on or edge on to be dragged. `size` is in pixels.
  [[nodiscard]] std::vector<GripShape> shapes(const Lens& lens, float size) const;
};

/// The nearest within `reach` pixels.
std::optional<Grip> grip_at(std::span<const GripShape> shapes, Vec2 cursor, float reach);

/// Zero for none.
struct Snapping {
  float metres = 0;
  float radians = 0;
  float scale = 0;
};

/// From where a drag began: a stretch along the gizmo's axes and a turn, both about its origin, and
/// then a shift.
struct Motion {
  Vec3 shift{0};
  Vec3 axis{0, 1, 0};
  float angle = 0;
  Vec3 stretch{1};

  [[nodiscard]] Vec3 applied_to(Vec3 point, const Gizmo& gizmo) const;
};

class GizmoDrag {
 public:
  GizmoDrag(const Gizmo& gizmo, Grip grip, const Lens& lens, Vec2 cursor);

  /// Where the cursor leads nowhere, as above the horizon, it gives the last.
  const Motion& follow(Vec2 cursor, const Snapping& snapping);

  [[nodiscard]] const Gizmo& gizmo() const { return gizmo_; }
  [[nodiscard]] Grip grip() const { return grip_; }
  [[nodiscard]] const Motion& motion() const { return motion_; }

 private:
  /// The point of the handle's line or plane that is nearest to the cursor on the screen.
  [[nodiscard]] std::optional<Vec3> point_under(Vec2 cursor) const;
  [[nodiscard]] Vec3 normal() const;
  /// 1 for each of the gizmo's axes that the handle changes.
  [[nodiscard]] Vec3 freedom() const;
  [[nodiscard]] std::optional<float> angle_to(Vec2 cursor) const;

  Gizmo gizmo_;
  Grip grip_;
  Lens lens_;
  Vec2 start_;
  Vec3 grabbed_;
  Motion motion_;
};

/// A node as a drag found it.
struct Dragged {
  std::string uid;
  Pose pose;
  Affine above;
};

/// Those of the nodes that are below none of the others.
std::vector<Dragged> find_dragged(const Context& context, const Uids& uids);
/// One step, which all of a drag's join.
Status move_dragged(const Context& context, std::span<const Dragged> nodes, const Gizmo& gizmo,
                    const Motion& motion);

}  // namespace helio::editing
