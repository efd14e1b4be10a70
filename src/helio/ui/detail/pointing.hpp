// Operates the UI by mouse and by touch.
#pragma once

#include "helio/ui/detail/screen.hpp"

namespace helio::ui {

class Pointing {
 public:
  explicit Pointing(Screen& screen) : screen_(screen) {}

  /// Of an event of the mouse or a finger: whether the UI takes it.
  bool takes(const DeviceEvent& event);
  /// Whether a click would be taken.
  bool has_mouse();
  /// Call before each tick. Lets go of virtual controls that can no longer be operated.
  void drop_lost_controls();

 private:
  /// What is in front at a point, of all that stops a pointer.
  struct Hit {
    bool blocked = false;
    Entity widget;  ///< If one can be operated there.
    Entity list;
  };

  Hit hit_at(Vec2 point);
  bool move(std::size_t number, Vec2 position);
  bool press(std::size_t number);
  void release(std::size_t number);
  /// Works what the pointer holds. `moved` is since the last time.
  void drag(std::size_t number, Vec2 moved);
  void drag_list(Pointer& pointer, Vec2 moved);
  void place_caret(const Element& field, float x, bool selecting);
  bool turn_wheel(Vec2 steps);
  void send(std::size_t number, std::string_view control, Vec2 value);
  void let_go_of_control(std::size_t number);

  Screen& screen_;
  /// The virtual control that each pointer is working.
  std::array<std::optional<Control>, 1 + max_devices> controls_;
};

}  // namespace helio::ui
