// The scene, drawn by the game's renderer, and all that the mouse does in it.
#pragma once

#include "helio/editor/nav_preview.hpp"
#include "helio/editor/panels/desk.hpp"

namespace helio::editing {

class Viewport {
 public:
  explicit Viewport(Desk& desk) : desk_(desk) {}

  /// The panel, in what is left of the window but for `below` pixels.
  void draw(float below);
  /// Draws the scene into the picture that the panel shows, unless nothing has changed.
  Status render();
  [[nodiscard]] bool loading() const {
    return loading_ || (previews_navigation_ && navigation_.baking());
  }
  /// Whether it needs another frame.
  [[nodiscard]] bool restless() const;

  /// Passes an event on to the game, if it is the game's, and says whether it is kept from the UI.
  bool gives_to_game(const DeviceEvent& event, bool captured);
  [[nodiscard]] Cursor cursor(bool captured) const;
  /// Of the game's text field, in the window.
  [[nodiscard]] std::optional<Area> typing_area() const;

 private:
  struct Marker {
    Entity node;
    Vec2 place;
  };

  // viewport.cpp.
  [[nodiscard]] View view() const;
  void steer(Eye& eye);
  void frame_selection(Eye& eye);
  void add_guides(std::span<const Entity> selected);
  void light_the_stage();

  // viewport_selection.cpp.
  void draw_markers();
  void pick();
  void pick_box(const Area& box);
  [[nodiscard]] bool can_pick(Entity node) const;

  // viewport_dragging.cpp.
  /// Says whether it has the mouse.
  bool use_gizmo();
  void drag_gizmo();
  void draw_gizmo(const Gizmo& gizmo, std::optional<Grip> lit);
  [[nodiscard]] std::optional<Gizmo> gizmo_of_selection() const;
  [[nodiscard]] Snapping snapping() const;
  /// On the surface under the cursor that is not of these nodes, or else on the ground plane.
  [[nodiscard]] Vec3 resting_place(const Uids& ignored) const;
  void take_asset();

  Desk& desk_;
  Lens lens_;
  bool hovered_ = false;
  std::vector<Marker> markers_;
  std::optional<Vec2> pressed_at_;  ///< Of a click or a box that is under way.
  std::optional<GizmoDrag> drag_;
  std::vector<Dragged> dragged_;
  std::optional<std::string> arriving_;  ///< The node of an asset that is being dragged in.
  Entity sun_;                           ///< For a scene with no light.
  NavPreview navigation_;
  bool previews_navigation_ = false;

  std::uint64_t rendered_ = 0;  ///< A hash of what the picture shows.
  std::uint64_t rendered_edition_ = 0;
  bool loading_ = false;
  std::optional<Duration> last_look_at_;  ///< For whatever arrived just after a frame.
};

}  // namespace helio::editing
