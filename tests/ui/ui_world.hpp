// A world with one canvas, on which a unit is a pixel of a 1280×720 picture.
#pragma once

#include "helio/ui/ui.hpp"
#include "helio/ui/widgets.hpp"
#include "tests/input/controlled_world.hpp"

namespace helio::testing {

struct UiWorld : ::testing::Test, ControlledWorld {
  UiWorld()
      : ControlledWorld(R"({"actions": {
    "fire": ["mouse/left", "key/f", "touch/button_1"],
    "jump": ["key/space", "pad/south"],
    "move": ["pad/left_stick", "touch/left_stick"],
    "zoom": ["mouse/wheel", "touch/delta"]}})") {
    start();
    canvas = add_node("canvas", {}, ui::Canvas());
  }

  template <class... Components>
  Entity add(std::string_view uid, Entity parent, Components... components) {
    const Entity node = scene.create_node(uid, parent);
    (world().add(node, std::move(components)), ...);
    return node;
  }

  /// Left, top, width and height.
  std::array<float, 4> box_of(Entity node) {
    tick();
    const Area area = user_interface.area_of(node).value();
    return {area.min.x, area.min.y, area.size().x, area.size().y};
  }
  /// The point that is this far across and down a node.
  Vec2 point_in(Entity node, Vec2 share = Vec2(0.5F)) {
    const auto [left, top, width, height] = box_of(node);
    return Vec2(left, top) + share * Vec2(width, height);
  }
  void point_at(Vec2 point) { send("mouse/position", point.x, point.y); }
  void click(Vec2 point) {
    point_at(point);
    tap("mouse/left");
  }
  void type(std::string text, std::string_view control = "text/typed") {
    waiting.push_back({.control = must(find_control(control)), .text = std::move(text)});
    tick();
  }
  ui::UiState& shared() { return world().resource<ui::UiState>(); }
  std::string focus() { return shared().focus ? scene.uid_of(*shared().focus) : "(none)"; }

  Ui& user_interface = add_module<Ui>();
  Entity canvas;
};

}  // namespace helio::testing
