// The components that a game's UI is made of. They are simulation state; where they come to lie on
// the screen is not. Lengths are in the units of their canvas, with Y down.
#pragma once

#include <string>

#include "helio/core/registry.hpp"

namespace helio::ui {

enum class Scaling : std::uint8_t { Fit, Height, Width, Pixels };

struct Canvas {
  Guid theme;
  Guid strings;
  Vec2 size{1280, 720};
  Scaling scaling = Scaling::Fit;
  std::int32_t order = 0;
  bool modal = false;
  Entity last_focus;
};

struct Rect {
  Vec2 anchor{0.5F};
  Vec2 offset{0};
  Vec2 size{0};
  Vec2 stretch{0};
  std::optional<Vec2> padding;
  std::string style;
  float opacity = 1;
  bool enabled = true;
};

enum class Direction : std::uint8_t { Row, Column };

struct Stack {
  Direction direction = Direction::Column;
  float gap = 8;
  float justify = 0;
  bool fill = false;
};

struct WorldAnchor {
  Entity target;
  Vec3 offset{0};
  float range = 0;
};

struct Panel {
  std::optional<Color> color;
  bool solid = true;
};

/// Left, top, right and bottom, in texels.
using Slices = std::array<float, 4>;

struct Image {
  Guid texture;
  Color color;
  Slices slice{};
  bool keep_aspect = true;
};

enum class Align : std::uint8_t { Start, Center, End };

struct Text {
  std::string text;
  std::string key;
  Value values;
  std::optional<float> size;
  std::optional<Color> color;
  std::optional<Align> align;
  bool wrap = true;
};

struct Button {};

struct Slider {
  double value = 0;
  double min = 0;
  double max = 1;
  double step = 0;

  /// From 0 to 1.
  [[nodiscard]] double share() const {
    return max > min ? std::clamp((value - min) / (max - min), 0.0, 1.0) : 0;
  }
};

struct Toggle {
  bool on = false;
};

struct TextField {
  std::string value;
  std::int32_t max_length = 256;
};

struct ScrollList {
  bool focusable = false;
};

enum class StickControl : std::uint8_t { Left, Right };

struct VirtualStick {
  StickControl stick = StickControl::Left;
  bool always = false;
};

struct VirtualButton {
  std::int32_t button = 1;
  bool always = false;
};

void describe(Description<Align>& type);
void describe(Description<Canvas>& type);
void describe(Description<Rect>& type);
void describe(Description<Stack>& type);
void describe(Description<WorldAnchor>& type);
void describe(Description<Panel>& type);
void describe(Description<Image>& type);
void describe(Description<Text>& type);
void describe(Description<Button>& type);
void describe(Description<Slider>& type);
void describe(Description<Toggle>& type);
void describe(Description<TextField>& type);
void describe(Description<ScrollList>& type);
void describe(Description<VirtualStick>& type);
void describe(Description<VirtualButton>& type);

void declare_components(Registry& registry);

}  // namespace helio::ui
