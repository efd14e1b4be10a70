// Where each node of each canvas lies, in pixels. It is worked out whole, from the world as it is.
#pragma once

#include "helio/scene/overlay.hpp"
#include "helio/ui/detail/line_editor.hpp"
#include "helio/ui/detail/resources.hpp"
#include "helio/ui/widgets.hpp"

namespace helio::ui {

/// What a node mainly is. Any of them may also have a `Text` and an `Image`.
enum class Role : std::uint8_t {
  Group,
  Panel,
  ScrollList,
  Button,
  Slider,
  Toggle,
  TextField,
  VirtualStick,
  VirtualButton,
};

/// The mouse, or a finger.
struct Pointer {
  Vec2 position = nowhere;
  bool taken = false;  ///< It is down, and went down on the UI.
  Entity holds;
  Entity list;  ///< The `ScrollList` that it went down in.
  Vec2 went_down_at{0};
  bool scrolls = false;
  bool on_bar = false;
};

/// What the player's hands are doing. The simulation has none of it.
struct Attention {
  Entity focus;  ///< It runs ahead of the simulation's, until the next tick.
  Entity hover;
  std::array<Pointer, 1 + max_devices> pointers;
  LineEditor editor;                 ///< Of the focus, if that is a `TextField`.
  std::map<Entity, float> scrolled;  ///< In units.
  Entity revealed;                   ///< The focus that lists have last scrolled to.
  std::vector<Entity> to_reveal;
};

/// Its pointers last until the next tick or layout.
struct Element {
  static constexpr std::size_t none = SIZE_MAX;

  Entity node;
  Role role = Role::Group;
  std::size_t parent = none;
  std::size_t end = 0;  ///< One past the last element below it.
  const Rect* rect = nullptr;
  const Style* style = nullptr;
  std::optional<Stack> stack;
  std::optional<Vec2> pinned;  ///< Where its `WorldAnchor` is in the picture.
  float scale = 1;             ///< Pixels to a unit.
  float opacity = 1;
  bool enabled = true;

  const ShapedText* text = nullptr;
  bool is_hint = false;  ///< It is a field's, which is empty.
  bool wraps = false;
  float em = 0;
  std::vector<Line> lines;
  Vec2 image_size{0};

  Vec2 padding{0};
  Vec2 content{0};  ///< What its children take.
  Vec2 wanted{0};
  Area area;
  Area clip;

  [[nodiscard]] Area inner() const { return area.grown(-padding); }
  [[nodiscard]] bool is_under(Vec2 point) const {
    return opacity > 0 && area.within(clip).contains(point);
  }
  [[nodiscard]] float line_height() const { return std::round(em * style->line_height); }
  /// Of a stack: 0 for X, or 1 for Y.
  [[nodiscard]] int axis() const { return stack->direction == Direction::Row ? 0 : 1; }
  /// What a slider's knob runs along, or a toggle's switch.
  [[nodiscard]] Area control_area() const;
  /// What is left for its text.
  [[nodiscard]] Area text_area() const;
  /// Of a list: how far it can scroll, and the gutter that its bar lies in.
  [[nodiscard]] float overflow() const;
  [[nodiscard]] Area bar_area() const;
  /// Of a field with its caret here: where its line starts.
  [[nodiscard]] float field_left(std::size_t caret) const;
};

class Layout {
 public:
  Layout(Scene& scene, const Input& input, const Widgets& widgets)
      : scene_(scene), input_(input), widgets_(widgets), resources_(scene) {}

  /// It keeps each list's scrolling within bounds, and scrolls to a focus that has moved.
  void update(Extent size, Attention& attention);

  /// Back to front: by canvas, and then depth first.
  [[nodiscard]] std::span<const Element> elements() const { return elements_; }
  /// Null if it is not shown. O(elements).
  [[nodiscard]] const Element* find(Entity node) const;
  [[nodiscard]] Resources& resources() { return resources_; }

 private:
  struct Setting {
    Theme& theme;
    Wording wording;
    float scale;
    Area window;
    Attention& attention;
  };

  void add_canvas(Entity node, Extent size, Attention& attention);
  /// Says whether it is shown.
  bool add_element(Entity node, std::size_t parent, const Setting& setting);
  void add_text(Element& element, const Setting& setting);
  bool pin(Element& element, const WorldAnchor& anchor, Vec2 window) const;
  void scroll_lists(Attention& attention);

  Scene& scene_;
  const Input& input_;
  const Widgets& widgets_;
  Resources resources_;
  std::vector<Element> elements_;
  Rect plain_rect_;
};

}  // namespace helio::ui
