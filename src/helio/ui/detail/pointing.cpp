#include "helio/ui/detail/pointing.hpp"

#include "helio/ui/detail/painter.hpp"

namespace helio::ui {
namespace {

constexpr std::size_t mouse = 0;
// In units.
constexpr float drag_threshold = 10;
constexpr float wheel_step = 60;

}  // namespace

bool Pointing::takes(const DeviceEvent& event) {
  const std::size_t number = event.info().device == DeviceKind::Touch ? 1 + event.device : mouse;
  const Pointer& pointer = screen_.attention.pointers[number];
  if (event.info().kind == ControlKind::Position) {
    return move(number, event.value);
  }
  if (event.is("mouse/left") || event.is("touch/contact")) {
    release(number);
    return event.value.x > 0 && press(number);
  }
  if (event.is("mouse/wheel")) {
    return turn_wheel(event.value);
  }
  if (event.info().kind == ControlKind::Motion) {
    return pointer.taken || screen_.widgets.modal();
  }
  return number == mouse && event.value.x > 0 && hit_at(pointer.position).blocked;
}

bool Pointing::has_mouse() {
  const Pointer& pointer = screen_.attention.pointers[mouse];
  return pointer.taken || screen_.widgets.modal() || hit_at(pointer.position).blocked;
}

Pointing::Hit Pointing::hit_at(Vec2 point) {
  const Entity modal = screen_.widgets.modal();
  Hit hit{.blocked = static_cast<bool>(modal)};
  if (point == nowhere) {
    return hit;
  }
  const std::span elements = screen_.laid_out().elements();
  for (const Element& element : std::views::reverse(elements)) {
    const auto* const panel = screen_.scene.world().get<Panel>(element.node);
    const bool solid = element.role > Role::Panel || (panel != nullptr && panel->solid);
    if (solid && element.is_under(point)) {
      hit.blocked = true;
      // It may be a part of a widget, such as a panel in a button.
      for (const Element* at = &element; at != nullptr;
           at = at->parent != Element::none ? &elements[at->parent] : nullptr) {
        hit.widget =
            !hit.widget && at->role > Role::ScrollList && at->enabled ? at->node : hit.widget;
        hit.list =
            !hit.list && at->role == Role::ScrollList && at->overflow() > 0 ? at->node : hit.list;
      }
      break;
    }
    if (element.node == modal) {
      break;
    }
  }
  return hit;
}

bool Pointing::move(std::size_t number, Vec2 position) {
  Attention& attention = screen_.attention;
  Pointer& pointer = attention.pointers[number];
  const Vec2 before = std::exchange(pointer.position, position);
  const Vec2 moved = position - before;
  if (pointer.taken) {
    if (position != nowhere && before != nowhere) {
      drag(number, moved);
    }
    return true;
  }
  if (number != mouse) {
    return static_cast<bool>(screen_.widgets.modal());
  }
  const Hit hit = hit_at(position);
  const bool focusable = screen_.widgets.focusable(hit.widget);
  // In a menu there is one highlight, which the mouse moves too; but not away from typing.
  const bool focuses = screen_.widgets.modal() && screen_.field() == nullptr;
  attention.hover = focusable && !focuses ? hit.widget : Entity();
  if (focusable && focuses && moved != Vec2(0) && before != nowhere) {
    attention.revealed = hit.widget;  // A list must not scroll away under the mouse.
    screen_.focus(hit.widget);
  }
  return hit.blocked;
}

bool Pointing::press(std::size_t number) {
  Pointer& pointer = screen_.attention.pointers[number];
  const Hit hit = hit_at(pointer.position);
  pointer = {pointer.position, hit.blocked, hit.widget, hit.list, pointer.position};
  const bool in_menu = static_cast<bool>(screen_.widgets.modal());
  const bool in_field = screen_.scene.world().has<TextField>(hit.widget);
  if (screen_.widgets.focusable(hit.widget) && (in_menu || in_field)) {
    screen_.attention.revealed = hit.widget;
    screen_.focus(hit.widget);
  } else if (!in_menu && screen_.field() != nullptr) {
    screen_.focus({});
  }
  if (in_field) {
    place_caret(*screen_.laid_out().find(hit.widget), pointer.position.x, false);
  }
  if (const Element* const list = hit.list ? screen_.laid_out().find(hit.list) : nullptr) {
    pointer.on_bar = pointer.scrolls = list->bar_area().contains(pointer.position);
  }
  // A slider is taken by its track. By its label, it is a row of its list like any other.
  if (const Element* const held = hit.widget ? screen_.laid_out().find(hit.widget) : nullptr;
      held != nullptr && held->role == Role::Slider &&
      pointer.position.x < held->control_area().min.x - held->em / 2) {
    pointer.holds = {};
  }
  if (pointer.taken) {
    drag(number, Vec2(0));
  }
  return pointer.taken;
}

void Pointing::release(std::size_t number) {
  Pointer& pointer = screen_.attention.pointers[number];
  const World& world = screen_.scene.world();
  if ((world.has<Button>(pointer.holds) || world.has<Toggle>(pointer.holds)) &&
      hit_at(pointer.position).widget == pointer.holds) {
    screen_.submit(UiAct::Click, pointer.holds);
  }
  let_go_of_control(number);
  pointer = {.position = pointer.position};
}

void Pointing::drag(std::size_t number, Vec2 moved) {
  Pointer& pointer = screen_.attention.pointers[number];
  const World& world = screen_.scene.world();
  const Element* const held = screen_.laid_out().find(pointer.holds);
  const Role role = held != nullptr ? held->role : Role::Group;
  if (role == Role::Slider) {
    const Area track = held->control_area();
    const float knob = track.size().y;
    const float share =
        (pointer.position.x - track.min.x - knob / 2) / std::max(track.size().x - knob, 1.0F);
    screen_.submit(UiAct::Slide, held->node, std::clamp(share, 0.0F, 1.0F));
  } else if (role == Role::TextField && held->node == screen_.attention.focus) {
    place_caret(*held, pointer.position.x, true);
  } else if (role == Role::VirtualStick) {
    const bool left = world.get<VirtualStick>(held->node)->stick == StickControl::Left;
    send(number, left ? "touch/left_stick" : "touch/right_stick",
         stick_value(*held, pointer.position));
  } else if (role == Role::VirtualButton) {
    send(number, text("touch/button_{}", world.get<VirtualButton>(held->node)->button), {1, 0});
  } else {
    drag_list(pointer, moved);
  }
}

void Pointing::drag_list(Pointer& pointer, Vec2 moved) {
  const Element* const list = screen_.laid_out().find(pointer.list);
  if (list == nullptr || list->role != Role::ScrollList) {
    return;
  }
  const int axis = list->axis();
  if (const Vec2 so_far = pointer.position - pointer.went_down_at;
      !pointer.scrolls && std::abs(so_far[axis]) > drag_threshold * list->scale) {
    pointer.scrolls = true;
    pointer.holds = {};
    moved = so_far;
  }
  if (pointer.scrolls) {
    const float gearing = list->content[axis] / std::max(list->inner().size()[axis], 1.0F);
    screen_.scroll(*list, moved[axis] * (pointer.on_bar ? gearing : -1));
  }
}

void Pointing::place_caret(const Element& field, float x, bool selecting) {
  if (field.role != Role::TextField || field.is_hint) {
    return;
  }
  const ShapedText& line = *field.text;
  const std::vector<float> places = place_units(line, field.lines.front());
  const float wanted = (x - field.field_left(screen_.attention.editor.caret())) / field.em;
  const std::size_t nearest =
      std::ranges::min(std::views::iota(0UZ, places.size() + 1), {}, [&](std::size_t unit) {
        const bool is_bound = unit == places.size() || line.units[unit].starts_character;
        return is_bound ? std::abs(caret_at(line, places, unit) - wanted) : HUGE_VALF;
      });
  screen_.edit([&](LineEditor& editor) { editor.move_to(nearest, selecting); });
}

bool Pointing::turn_wheel(Vec2 steps) {
  const Hit hit = hit_at(screen_.attention.pointers[mouse].position);
  if (const Element* const list = hit.list ? screen_.laid_out().find(hit.list) : nullptr) {
    const float sideways = list->axis() == 0 ? steps.x : 0;
    screen_.scroll(*list, (sideways - steps.y) * wheel_step * list->scale);
  }
  return hit.blocked;
}

void Pointing::send(std::size_t number, std::string_view control, Vec2 value) {
  const Control wanted = find_control(control).value();
  if (controls_[number] != wanted) {  // A script may change it under the finger.
    let_go_of_control(number);
  }
  controls_[number] = wanted;
  screen_.input.send({wanted, value});
}

void Pointing::let_go_of_control(std::size_t number) {
  if (const std::optional<Control> control = std::exchange(controls_[number], {})) {
    screen_.input.send({*control, Vec2(0)});
  }
}

void Pointing::drop_lost_controls() {
  const Widgets& widgets = screen_.widgets;
  for (std::size_t number = 0; number < controls_.size(); ++number) {
    Entity& node = screen_.attention.pointers[number].holds;
    if (!controls_[number]) {
      continue;
    }
    screen_.catch_up();
    const Element* const held = screen_.laid_out().find(node);
    if (held == nullptr || !held->enabled ||
        (widgets.modal() &&
         widgets.depth_of(widgets.canvas_of(node)) < widgets.depth_of(widgets.modal()))) {
      node = {};
      let_go_of_control(number);
    }
  }
}

}  // namespace helio::ui
