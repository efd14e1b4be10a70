// How the UI looks. A theme is a set of named styles, each of which gives only what it changes.
#pragma once

#include <map>

#include "helio/core/convert.hpp"
#include "helio/ui/components.hpp"

namespace helio::asset_type {
inline constexpr std::string_view font = "font";
inline constexpr std::string_view theme = "theme";
}  // namespace helio::asset_type

namespace helio::ui {

inline constexpr Color transparent{0, 0, 0, 0};

struct TextStyle {
  std::vector<Guid> fonts;
  float size = 26;
  Color color;
  Color text_shadow = transparent;
  float line_height = 1.3F;
};

/// A node starts from its parent's `TextStyle`, and from the style `base` for the rest.
struct Style : TextStyle {
  Align align = Align::Start;
  Vec2 padding{0};
  Color background = transparent;
  Guid image;
  Slices slice{};
  Color border = transparent;
  float border_width = 0;
  float radius = 0;
  float shadow = 0;
  Color accent;
  Color track;
  float opacity = 1;
};

void describe(Description<Style>& type);

struct WidgetState {
  bool focus = false;  ///< Or the mouse is over it.
  bool pressed = false;
  bool disabled = false;

  auto operator<=>(const WidgetState&) const = default;
};

/// Checks a parsed `.theme` file and gives its cooked form. Errors have a place but no file.
Result<Bytes> cook_theme(Value document, const ReferenceReader& references);

class Theme {
 public:
  /// The plain one, which every other is laid over.
  Theme();
  static Result<Theme> decode(ByteSpan cooked);

  [[nodiscard]] Status check_style(std::string_view name) const;
  /// `parent` is what this gave for the node above, or null. The result lasts as the theme does.
  const Style& resolve(const Style* parent, std::string_view kind, const std::string& name,
                       WidgetState state);

 private:
  void apply(std::string_view name, Style& style) const;

  Value plain_;
  Value own_;
  std::map<std::tuple<const Style*, std::string_view, std::string, WidgetState>, Style> resolved_;
};

}  // namespace helio::ui
