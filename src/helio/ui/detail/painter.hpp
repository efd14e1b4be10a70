// Turns a layout into the quads that the renderer draws.
#pragma once

#include "helio/ui/debug_panel.hpp"
#include "helio/ui/detail/layout.hpp"

namespace helio::ui {

/// Where a finger has pushed a virtual stick: right and up, to a length of 1.
Vec2 stick_value(const Element& stick, Vec2 finger);

class Painter {
 public:
  Painter(Scene& scene, Layout& layout, const Attention& attention)
      : scene_(scene), layout_(layout), attention_(attention) {}

  const Overlay& paint();
  /// Adds to that.
  void paint_panel(const DebugPanel& panel, Vec2 window);

 private:
  struct StoredGlyph : GlyphImage {
    std::uint32_t start = 0;
  };

  void paint_box(const Element& element);
  void paint_image(const Element& element);
  void paint_control(const Element& element);
  void paint_bar(const Element& list);
  void paint_text(const Element& element);
  void paint_field(const Element& element, Color color);

  /// With the element's opacity and clip. It is left out if it would not show.
  void add(const Element& element, OverlayQuad quad);
  void add_pill(const Element& element, Area area, Color color);
  void add_sliced(const Element& element, Area area, Guid texture, const Slices& slice, Color tint);
  /// `origin` is the line's top left.
  void add_line(const Element& element, const Line& line, Vec2 origin, Color color, Area clip);
  const StoredGlyph& stored(const ShapedText::Glyph& glyph, float em, int quarters);

  Scene& scene_;
  Layout& layout_;
  const Attention& attention_;
  Overlay overlay_;
  std::unordered_map<std::uint64_t, StoredGlyph> glyphs_;
};

}  // namespace helio::ui
