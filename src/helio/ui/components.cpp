#include "helio/ui/components.hpp"

#include "helio/asset/catalog.hpp"
#include "helio/ui/theme.hpp"

namespace helio::ui {
namespace {

constexpr FieldOptions a_length{.min = -1e5, .max = 1e5};
constexpr FieldOptions a_share{.min = 0, .max = 1};
constexpr std::string_view when_shown =
    "Otherwise it shows only while touch is the last device used.";

}  // namespace

void describe(Description<Scaling>& type) {
  type.choices({"fit", "height", "width", "pixels"});
}

void describe(Description<Direction>& type) {
  type.choices({"row", "column"});
}

void describe(Description<Align>& type) {
  type.choices({"start", "center", "end"});
}

void describe(Description<StickControl>& type) {
  type.choices({"left", "right"});
}

void describe(Description<Canvas>& type) {
  type.doc("Covers the window, and lays out the nodes below it as UI.")
      .field("theme", &Canvas::theme, "A `.theme` file. With none, it has the plain one.",
             {.asset_type = asset_type::theme})
      .field("strings", &Canvas::strings, "The table that has each `Text.key` in each language.",
             {.asset_type = asset_type::table})
      .field("size", &Canvas::size, "The window that it is designed for.", {.min = 1, .max = 1e5})
      .field("scaling", &Canvas::scaling,
             "Which sides of `size` must fit the window: both, or one. With `pixels`, a unit is a "
             "pixel.")
      .field("order", &Canvas::order, "A higher one is in front.")
      .field("modal", &Canvas::modal,
             "It has the focus and the whole pointer, and frees the cursor, as a menu does.")
      .field("last_focus", &Canvas::last_focus, {}, {.hidden = true});
}

void describe(Description<Rect>& type) {
  type.doc("Where a node lies in its parent, below a `Canvas`. One without it has the defaults.")
      .field("anchor", &Rect::anchor,
             "This point of it lies on the same point of its parent: [0, 0] is the top left.",
             a_share)
      .field("offset", &Rect::offset, "From there, right and down.", a_length)
      .field("size", &Rect::size, "A side that is 0 fits what it holds.", a_length)
      .field("stretch", &Rect::stretch,
             "The share of its parent that is added to `size`. Along a `Stack`, its weight in "
             "sharing the room that is left.",
             {.min = 0, .max = 1e3})
      .field("padding", &Rect::padding, "Inside each side, in place of its style's.",
             {.min = 0, .max = 1e5})
      .field("style", &Rect::style, "One of the theme's, over that of its kind.")
      .field("opacity", &Rect::opacity, "With all below it.", a_share)
      .field("enabled", &Rect::enabled, "Whether it, and all below it, can be operated.");
}

void describe(Description<Stack>& type) {
  type.doc("Lays its node's children out in a row or a column.")
      .field("direction", &Stack::direction)
      .field("gap", &Stack::gap, "Between them.", a_length)
      .field("justify", &Stack::justify, "The share of any spare room that goes before them.",
             a_share)
      .field("fill", &Stack::fill, "Those with no size across are as wide, or tall, as it is.");
}

void describe(Description<WorldAnchor>& type) {
  type.doc("Puts its `Rect`'s anchor over a point in the world. It hides behind the camera.")
      .field("target", &WorldAnchor::target, "None means its own node.")
      .field("offset", &WorldAnchor::offset, "From the target, in the world's axes.", {.unit = "m"})
      .field("range", &WorldAnchor::range, "It fades out towards this distance, unless that is 0.",
             {.min = 0, .unit = "m"});
}

void describe(Description<Panel>& type) {
  type.doc("A box in the style `panel`.")
      .field("color", &Panel::color, "In place of its style's `background`.")
      .field("solid", &Panel::solid, "Whether it keeps the pointer from what is behind it.");
}

void describe(Description<Image>& type) {
  type.doc("Shows a texture in the UI. Unless its `Rect` says otherwise, a texel is a unit.")
      .field("texture", &Image::texture, {}, {.asset_type = asset_type::texture})
      .field("color", &Image::color, "A tint.")
      .field("slice", &Image::slice,
             "The texels at the left, top, right and bottom that do not stretch: a nine-slice.",
             {.min = 0, .max = 16384})
      .field("keep_aspect", &Image::keep_aspect,
             "Otherwise it fills its box, as a nine-slice does.");
}

void describe(Description<Text>& type) {
  type.doc("Words: alone, as the label of the widget on its node, or as a `TextField`'s hint.")
      .field("text", &Text::text, "`{name}` shows one of `values`, and `{@jump}` a binding.")
      .field("key", &Text::key, "A row of the canvas's `strings`, in place of `text`.")
      .field("values", &Text::values,
             "A table of numbers and strings, which are shown as they are.")
      .field("size", &Text::size, "In place of its style's, as are the next two.",
             {.min = 1, .max = 1000})
      .field("color", &Text::color)
      .field("align", &Text::align)
      .field("wrap", &Text::wrap, "Whether a line that is too long is broken.");
}

void describe(Description<Button>& type) {
  type.doc("It can be focused, and gives `on_click`.");
}

void describe(Description<Slider>& type) {
  constexpr FieldOptions number{.min = -1e15, .max = 1e15};
  type.doc("A number to drag or step. It gives `on_change`.")
      .field("value", &Slider::value, {}, number)
      .field("min", &Slider::min, {}, number)
      .field("max", &Slider::max, {}, number)
      .field("step", &Slider::step,
             "What it snaps to. With 0 it does not, and a key moves it by a twentieth.",
             {.min = 0, .max = 1e15});
}

void describe(Description<Toggle>& type) {
  type.doc("A switch. It gives `on_change`.").field("on", &Toggle::on);
}

void describe(Description<TextField>& type) {
  type.doc("A line to type in while it has the focus. It gives `on_change` and `on_submit`.")
      .field("value", &TextField::value)
      .field("max_length", &TextField::max_length, "Of what can be typed, in characters.",
             {.min = 1, .max = 10000});
}

void describe(Description<ScrollList>& type) {
  type.doc("Shows as much of its children as fits, in a column unless it has a `Stack`.")
      .field("focusable", &ScrollList::focusable,
             "So that keys and gamepads can scroll one that holds no widgets.");
}

void describe(Description<VirtualStick>& type) {
  type.doc("A stick for a finger, which is the control `touch/left_stick` or `touch/right_stick`.")
      .field("stick", &VirtualStick::stick)
      .field("always", &VirtualStick::always, when_shown);
}

void describe(Description<VirtualButton>& type) {
  type.doc("A button for a finger, which is the control `touch/button_N`.")
      .field("button", &VirtualButton::button, {}, {.min = 1, .max = 4})
      .field("always", &VirtualButton::always, when_shown);
}

void declare_components(Registry& registry) {
  registry.component<Canvas>();
  registry.component<Rect>();
  registry.component<Stack>();
  registry.component<WorldAnchor>();
  registry.component<Panel>();
  registry.component<Image>();
  registry.component<Text>();
  registry.component<Button>();
  registry.component<Slider>();
  registry.component<Toggle>();
  registry.component<TextField>();
  registry.component<ScrollList>();
  registry.component<VirtualStick>();
  registry.component<VirtualButton>();
}

}  // namespace helio::ui
