#include "helio/ui/detail/arrange.hpp"

namespace helio::ui {
namespace {

constexpr float unlimited = std::numeric_limits<float>::max();
// In ems.
constexpr float least_track = 7;
constexpr float least_field = 10;
constexpr Vec2 switch_size{1.8F, 1};
constexpr float label_gap = 0.6F;
// In units.
constexpr float bar_gutter = 16;
constexpr float stick_size = 180;
constexpr float virtual_button_size = 110;

void each_child(std::span<Element> elements, std::size_t parent, auto&& visit) {
  for (std::size_t at = parent + 1; at < elements[parent].end; at = elements[at].end) {
    visit(elements[at]);
  }
}

bool stacks_along(const Element& element, int axis) {
  return element.stack && element.axis() == axis;
}

float gutter_across(const Element& element, int axis) {
  return element.role == Role::ScrollList && element.axis() != axis ? bar_gutter * element.scale
                                                                    : 0;
}

float width_of_text(const Element& element) {
  float widest = 0;
  if (element.text != nullptr && element.role != Role::TextField) {
    for (const Line& line : wrap(*element.text, unlimited)) {
      widest = std::max(widest, line.width);
    }
  }
  return std::ceil(widest * element.em);
}

void break_lines(Element& element) {
  if (element.text != nullptr) {
    // Half a pixel keeps a text that was given its own width from being broken by rounding.
    const float width = (element.text_area().size().x + 0.5F) / element.em;
    element.lines = element.role == Role::TextField
                        ? std::vector{whole_line(*element.text)}
                        : wrap(*element.text, element.wraps ? width : unlimited);
  }
}

/// What it takes without its children and its padding.
float own_length(const Element& element, int axis) {
  if (element.role == Role::VirtualStick || element.role == Role::VirtualButton) {
    return element.scale * (element.role == Role::VirtualStick ? stick_size : virtual_button_size);
  }
  // An image that is given one side keeps its shape.
  const float other_side = element.rect->size[1 - axis] * element.scale;
  float image = element.image_size[axis];
  image *= image > 0 && other_side > 0 ? other_side / element.image_size[1 - axis] : 1;
  if (axis == 1) {
    const bool has_control = element.role == Role::Slider || element.role == Role::Toggle;
    const std::size_t lines = std::max<std::size_t>(element.lines.size(), has_control ? 1 : 0);
    return std::max(image, static_cast<float>(lines) * element.line_height());
  }
  const float text = width_of_text(element);
  const float label = text > 0 ? text + label_gap * element.em : 0;
  switch (element.role) {
    case Role::Slider:
      return (text > 0 ? 2.0F : 1.0F) * std::max(label, least_track * element.em);
    case Role::Toggle:
      return label + switch_size.x * element.em;
    case Role::TextField:
      return least_field * element.em;
    default:
      return std::max(image, text);
  }
}

/// Its children have been measured.
void measure(std::span<Element> elements, std::size_t index, int axis) {
  Element& element = elements[index];
  if (axis == 1) {
    break_lines(element);
  }
  float content = 0;
  float gap = 0;
  each_child(elements, index, [&](const Element& child) {
    if (!child.pinned && stacks_along(element, axis)) {
      content += std::exchange(gap, element.stack->gap * element.scale) + child.wanted[axis];
    } else if (!child.pinned) {
      content = std::max(content, child.wanted[axis]);
    }
  });
  element.content[axis] = content;
  const float given = element.rect->size[axis] * element.scale;
  const float needed = std::max(content + gutter_across(element, axis), own_length(element, axis));
  element.wanted[axis] = given > 0 ? given : std::ceil(needed + 2 * element.padding[axis]);
}

void put(Element& child, int axis, float start, float length) {
  start += child.rect->offset[axis] * child.scale;
  child.area.min[axis] = std::round(start);
  child.area.max[axis] = std::round(start) + std::round(std::max(length, 0.0F));
}

/// Where its anchor meets the same point of the room.
void put_anchored(Element& child, int axis, float start, float room, bool fill) {
  const Rect& rect = *child.rect;
  const bool sized = rect.size[axis] > 0;
  float length = child.wanted[axis];
  if (rect.stretch[axis] > 0 || (fill && !sized)) {
    length =
        room * (rect.stretch[axis] > 0 ? rect.stretch[axis] : 1) + rect.size[axis] * child.scale;
  } else if (!sized && (axis == 0 || child.role == Role::ScrollList)) {
    length = std::min(length, room);  // Its text wraps, or it scrolls.
  }
  put(child, axis,
      child.pinned ? (*child.pinned)[axis] - length * rect.anchor[axis]
                   : start + (room - length) * rect.anchor[axis],
      length);
}

void place_children(std::span<Element> elements, std::size_t index, int axis) {
  const Element& parent = elements[index];
  const float start = parent.inner().min[axis];
  const float room = parent.inner().size()[axis] - gutter_across(parent, axis);
  const bool along = stacks_along(parent, axis);
  float weights = 0;
  each_child(elements, index, [&](const Element& child) {
    weights += child.pinned ? 0 : child.rect->stretch[axis];
  });
  float spare = room - parent.content[axis];
  spare = parent.role == Role::ScrollList ? std::max(spare, 0.0F) : spare;
  float pen = start + (along && weights == 0 ? std::max(spare, 0.0F) * parent.stack->justify : 0);
  each_child(elements, index, [&](Element& child) {
    if (!along || child.pinned) {
      put_anchored(child, axis, start, room, parent.stack && parent.stack->fill && !child.pinned);
      return;
    }
    const float share = weights > 0 ? child.rect->stretch[axis] / weights : 0;
    const float length = std::max(child.wanted[axis] + spare * share, 0.0F);
    put(child, axis, pen, length);
    pen += length + parent.stack->gap * parent.scale;
  });
}

}  // namespace

Area Element::control_area() const {
  const Area room = inner();
  const float track = text != nullptr ? room.size().x / 2 : room.size().x;
  const Vec2 size = glm::round(role == Role::Toggle ? switch_size * em : Vec2(track, 0.8F * em));
  const Vec2 corner(room.max.x - size.x, std::round(room.center().y - size.y / 2));
  return {corner, corner + size};
}

Area Element::text_area() const {
  Area room = inner();
  if (role == Role::Slider || role == Role::Toggle) {
    room.max.x = control_area().min.x - std::floor(label_gap * em) + 1;
  }
  return room;
}

float Element::overflow() const {
  return std::max(content[axis()] - inner().size()[axis()], 0.0F);
}

Area Element::bar_area() const {
  Area gutter = inner();
  gutter.min[1 - axis()] = gutter.max[1 - axis()] - bar_gutter * scale;
  return gutter;
}

float Element::field_left(std::size_t caret) const {
  const float at = caret_at(*text, place_units(*text, lines.front()), caret) * em;
  return inner().min.x - std::max(at + 2 * scale - inner().size().x, 0.0F);
}

void arrange(std::span<Element> elements) {
  for (const int axis : {0, 1}) {
    for (std::size_t index = elements.size(); index-- > 0;) {
      measure(elements, index, axis);
    }
    for (std::size_t index = 0; index < elements.size(); ++index) {
      place_children(elements, index, axis);
    }
  }
}

}  // namespace helio::ui
