#include "helio/ui/detail/painter.hpp"

namespace helio::ui {
namespace {

constexpr std::size_t most_coverage = 8 << 20;
/// Lines are centred on capitals of this height, in ems, so a fallback font moves no baseline.
constexpr float capital_height = 0.72F;
constexpr Area everywhere{Vec2(-1e9F), Vec2(1e9F)};

Color faded(Color color, float opacity) {
  color.a *= opacity;
  return color;
}

Area around(Vec2 center, Vec2 size) {
  return {center - size / 2.0F, center + size / 2.0F};
}

}  // namespace

Vec2 stick_value(const Element& stick, Vec2 finger) {
  const float reach = std::max(0.3F * std::min(stick.area.size().x, stick.area.size().y), 1.0F);
  const Vec2 pushed = (finger - stick.area.center()) * Vec2(1, -1) / reach;
  return pushed / std::max(glm::length(pushed), 1.0F);
}

const Overlay& Painter::paint() {
  overlay_.quads.clear();
  overlay_.textures.clear();
  if (overlay_.coverage.size() > most_coverage) {
    overlay_.coverage.clear();
    ++overlay_.coverage_edition;
    glyphs_.clear();
  }
  for (const Element& element : layout_.elements()) {
    if (element.opacity > 0) {
      paint_box(element);
      paint_image(element);
      paint_control(element);
      paint_text(element);
    }
  }
  return overlay_;
}

void Painter::add(const Element& element, OverlayQuad quad) {
  quad.clip = quad.clip.empty() ? element.clip : quad.clip.within(element.clip);
  quad.color.a *= element.opacity;
  quad.border_color.a *= quad.border > 0 ? element.opacity : 0;
  if (!quad.area.within(quad.clip).empty() && (quad.color.a > 0 || quad.border_color.a > 0)) {
    overlay_.quads.push_back(quad);
  }
}

void Painter::add_pill(const Element& element, Area area, Color color) {
  add(element, {.area = area, .color = color, .radius = 1e5F});
}

void Painter::paint_box(const Element& element) {
  const Style& style = *element.style;
  const auto* const panel = scene_.world().get<Panel>(element.node);
  const Color color = panel != nullptr ? panel->color.value_or(style.background) : style.background;
  const float radius = element.parent != Element::none ? style.radius * element.scale : 0;
  if (const float blur = style.shadow * element.scale; blur > 0) {
    add(element,
        {.area = around(element.area.center() + Vec2(0, blur / 4), element.area.size() + blur),
         .color = {0, 0, 0, 0.45F},
         .radius = radius + blur / 4,
         .blur = blur});
  }
  if (style.image) {
    add_sliced(element, element.area, style.image, style.slice, color);
  }
  add(element, {.area = element.area,
                .color = style.image ? transparent : color,
                .border_color = style.border,
                .radius = radius,
                .border = style.border_width > 0
                              ? std::max(std::round(style.border_width * element.scale), 1.0F)
                              : 0});
}

void Painter::paint_image(const Element& element) {
  const auto* const image = scene_.world().get<Image>(element.node);
  if (image == nullptr || element.image_size.x == 0) {
    return;
  }
  Area area = element.area;
  if (image->slice == Slices() && image->keep_aspect) {
    const Vec2 ratios = element.inner().size() / element.image_size;
    const Area fitted = around(area.center(), element.image_size * std::min(ratios.x, ratios.y));
    area = {glm::round(fitted.min), glm::round(fitted.max)};
  }
  add_sliced(element, area, image->texture, image->slice, image->color);
}

void Painter::add_sliced(const Element& element, Area area, Guid texture, const Slices& slice,
                         Color tint) {
  const Vec2 texels = glm::max(layout_.resources().texture_size(texture), 1.0F);
  const Vec2 before = glm::min(Vec2(slice[0], slice[1]), texels);
  const Vec2 after = glm::min(Vec2(slice[2], slice[3]), texels - before);
  // The corners shrink, in proportion, where there is no room for them.
  const Vec2 room = area.size() / glm::max(before + after, 1e-6F);
  const float scale = std::min({element.scale, room.x, room.y});
  const std::array edges = {area.min, glm::round(area.min + before * scale),
                            glm::round(area.max - after * scale), area.max};
  const std::array cuts = {Vec2(0), before / texels, 1.0F - after / texels, Vec2(1)};
  const auto cell = [](const std::array<Vec2, 4>& lines, std::size_t x, std::size_t y) {
    return Area{{lines[x].x, lines[y].y}, {lines[x + 1].x, lines[y + 1].y}};
  };
  overlay_.textures.push_back(texture);
  for (std::size_t part = 0; part < 9; ++part) {
    add(element, {.area = cell(edges, part % 3, part / 3),
                  .color = tint,
                  .texels = cell(cuts, part % 3, part / 3),
                  .kind = QuadKind::Image,
                  .source = static_cast<std::uint32_t>(overlay_.textures.size() - 1)});
  }
}

void Painter::paint_control(const Element& element) {
  const World& world = scene_.world();
  const Style& style = *element.style;
  const Area area = element.control_area();
  const float height = area.size().y;
  const auto knob_at = [&](float share) {
    return Vec2(glm::mix(area.min.x + height / 2, area.max.x - height / 2, share), area.center().y);
  };
  if (element.role == Role::Slider) {
    const Vec2 knob = knob_at(static_cast<float>(world.get<Slider>(element.node)->share()));
    Area rail = area.grown({0, -std::floor(0.34F * height)});
    add_pill(element, rail, style.track);
    rail.max.x = knob.x;
    add_pill(element, rail, style.accent);
    add_pill(element, around(knob, Vec2(height)), style.color);
  } else if (element.role == Role::Toggle) {
    const bool on = world.get<Toggle>(element.node)->on;
    add_pill(element, area, on ? style.accent : style.track);
    add_pill(element, around(knob_at(on ? 1 : 0), Vec2(0.76F * height)), style.color);
  } else if (element.role == Role::VirtualStick) {
    const auto* const finger =
        std::ranges::find(attention_.pointers, element.node, &Pointer::holds);
    const Vec2 pushed =
        finger != attention_.pointers.end() ? stick_value(element, finger->position) : Vec2(0);
    const Vec2 size = element.area.size();
    add_pill(element,
             around(element.area.center() + pushed * size * Vec2(0.3F, -0.3F), size * 0.4F),
             style.accent);
  } else if (element.role == Role::ScrollList && element.overflow() > 0) {
    paint_bar(element);
  }
}

void Painter::paint_bar(const Element& list) {
  const int axis = list.axis();
  Area bar = list.bar_area();
  bar.min[1 - axis] = std::round(glm::mix(bar.min[1 - axis], bar.max[1 - axis], 0.6F));
  add_pill(list, bar, list.style->track);
  const float room = bar.size()[axis];
  const float length = std::max(room * room / list.content[axis], std::min(list.em, room));
  bar.min[axis] +=
      (room - length) * attention_.scrolled.at(list.node) * list.scale / list.overflow();
  bar.max[axis] = bar.min[axis] + length;
  add_pill(list, bar, list.style->accent);
}

void Painter::paint_text(const Element& element) {
  if (element.text == nullptr) {
    return;
  }
  const Style& style = *element.style;
  const auto* const text = scene_.world().get<Text>(element.node);
  const Color color = text != nullptr ? text->color.value_or(style.color) : style.color;
  if (element.role == Role::TextField) {
    paint_field(element, color);
    return;
  }
  const float align = static_cast<float>(std::to_underlying(text->align.value_or(style.align))) / 2;
  const Area area = element.text_area();
  const float height = element.line_height();
  const float top = area.center().y - height * static_cast<float>(element.lines.size()) / 2;
  const Vec2 drop(0, std::max(std::round(element.em / 16), 1.0F));
  for (const auto& [offset, ink] :
       {std::pair(drop, style.text_shadow), std::pair(Vec2(0), color)}) {
    for (const auto& [number, line] : std::views::enumerate(element.lines)) {
      const float spare = area.size().x - line.width * element.em;
      const Vec2 origin(area.min.x + spare * (element.text->right_to_left ? 1 - align : align),
                        top + height * static_cast<float>(number));
      add_line(element, line, origin + offset, ink, everywhere);
    }
  }
}

void Painter::paint_field(const Element& element, Color color) {
  const bool focused = element.node == attention_.focus;
  const std::size_t caret = focused ? attention_.editor.caret() : 0;
  const Vec2 origin(element.field_left(caret),
                    element.inner().center().y - element.line_height() / 2);
  const Area clip = element.area.grown({-element.padding.x / 2, 0});
  const std::vector<float> places = place_units(*element.text, element.lines.front());
  const auto add_mark = [&](float left, float width, Color ink) {
    const Area area{glm::round(origin + Vec2(left, 0)),
                    glm::round(origin + Vec2(left + width, element.line_height()))};
    add(element, {.area = area, .clip = clip, .color = ink});
  };
  const auto [begin, end] = attention_.editor.marked();
  for (std::size_t unit = begin; focused && unit < end; ++unit) {
    add_mark(places[unit] * element.em, element.text->units[unit].advance * element.em,
             faded(element.style->accent, 0.45F));
  }
  add_line(element, element.lines.front(), origin, faded(color, element.is_hint ? 0.45F : 1), clip);
  if (focused) {
    add_mark(caret_at(*element.text, places, caret) * element.em, std::ceil(element.em / 16),
             color);
  }
}

void Painter::add_line(const Element& element, const Line& line, Vec2 origin, Color color,
                       Area clip) {
  const float height = element.line_height();
  if (color.a == 0 || clip.empty() || origin.y > element.clip.max.y + height ||
      origin.y + 2 * height < element.clip.min.y) {
    return;
  }
  const ShapedText& text = *element.text;
  const std::vector<float> places = place_units(text, line);
  const float baseline = std::round(origin.y + (height + capital_height * element.em) / 2);
  for (auto glyph =
           std::ranges::lower_bound(text.glyphs, line.begin, {}, &ShapedText::Glyph::begin);
       glyph != text.glyphs.end() && glyph->begin < line.end; ++glyph) {
    const float left = std::min(places[glyph->begin - line.begin],
                                places[std::min(glyph->end, line.end) - 1 - line.begin]);
    const Vec2 pen = Vec2(origin.x, baseline) + (Vec2(left, 0) + glyph->offset) * element.em;
    // Glyphs are drawn ahead at four places within a pixel, and copied from there.
    const float snapped = std::round(pen.x * 4) / 4;
    const float whole = std::floor(snapped);
    if (std::abs(whole - element.clip.center().x) > element.clip.size().x / 2 + 4 * element.em) {
      continue;
    }
    const StoredGlyph& image = stored(*glyph, element.em, static_cast<int>(4 * (snapped - whole)));
    const Vec2 corner = Vec2(whole, std::round(pen.y)) + Vec2(image.corner);
    add(element, {.area = {corner, corner + Vec2(image.size)},
                  .clip = clip,
                  .color = color,
                  .kind = QuadKind::Glyph,
                  .source = image.start});
  }
}

const Painter::StoredGlyph& Painter::stored(const ShapedText::Glyph& glyph, float em,
                                            int quarters) {
  const auto size = static_cast<std::uint64_t>(std::lround(em * 8));
  const auto [place, is_new] = glyphs_.try_emplace(
      hash_number(std::uint64_t{glyph.id} << 32 | size << 2 | quarters, glyph.font->id()));
  if (is_new) {
    const auto start = static_cast<std::uint32_t>(overlay_.coverage.size());
    place->second = {glyph.font->draw(glyph.id, static_cast<float>(size) / 8,
                                      static_cast<float>(quarters) / 4, overlay_.coverage),
                     start};
  }
  return place->second;
}

}  // namespace helio::ui
