#include "helio/ui/detail/navigation.hpp"

namespace helio::ui {
namespace {

constexpr std::uint64_t ticks_before_repeat = 24;
constexpr std::uint64_t ticks_between_repeats = 5;
// A stick counts from the first of these, until it is back within the second.
constexpr float tilted = 0.6F;
constexpr float centred = 0.35F;

constexpr auto commands = std::to_array<std::pair<std::string_view, Command>>({
    {"key/left", Command::Left},
    {"pad/left", Command::Left},
    {"key/right", Command::Right},
    {"pad/right", Command::Right},
    {"key/up", Command::Up},
    {"pad/up", Command::Up},
    {"key/down", Command::Down},
    {"pad/down", Command::Down},
    {"key/tab", Command::Next},
    {"key/backspace", Command::Backspace},
    {"key/delete", Command::Delete},
    {"key/home", Command::Home},
    {"key/end", Command::End},
    {"key/enter", Command::Accept},
    {"key/keypad_enter", Command::Accept},
    {"key/space", Command::Accept},
    {"pad/south", Command::Accept},
    {"key/escape", Command::Back},
    {"pad/east", Command::Back},
});

bool is_for_text(Command command) {
  return command >= Command::Backspace && command <= Command::End;
}

/// `types` is whether it is a key, and a text field has the focus.
std::optional<Command> command_for(std::string_view control, bool types) {
  for (const auto& [name, command] : commands) {
    if (name == control && (types ? name != "key/space" : !is_for_text(command))) {
      return command;
    }
  }
  return std::nullopt;
}

}  // namespace

bool Navigation::claims(const DeviceEvent& event) const {
  // A menu is everyone's. Elsewhere the other players play on.
  if (!screen_.widgets.modal() &&
      (!screen_.attention.focus || screen_.input.player_of(event) != 1)) {
    return false;
  }
  return (screen_.field() != nullptr && event.info().device == DeviceKind::Keys) ||
         event.is("pad/left_stick") || command_for(event.info().name, false);
}

bool Navigation::takes(const DeviceEvent& event) {
  const auto& [name, kind, device] = event.info();
  const bool down = event.value.x > 0;
  if (kind == ControlKind::Text) {
    return take_text(event);
  }
  if (name == "pad/left_stick") {
    tilt(event);
    return claims(event);
  }
  if (name.ends_with("_shift") || name.ends_with("_ctrl")) {
    (name.ends_with("_shift") ? shifts_ : controls_).set(name.contains("left") ? 0 : 1, down);
  }
  if (!down && held_ && held_->control == event.control && held_->device == event.device) {
    held_.reset();
  }
  if (!down || !claims(event)) {
    return false;
  }
  const bool types = screen_.field() != nullptr && device == DeviceKind::Keys;
  if (types && controls_.any() && label_of(event.control) == "A") {
    screen_.edit(&LineEditor::select_all);
  }
  if (const std::optional<Command> command = command_for(name, types)) {
    begin(*command, event);
  }
  return true;
}

bool Navigation::take_text(const DeviceEvent& event) {
  const TextField* const field = screen_.field();
  if (field != nullptr) {
    screen_.edit([&](LineEditor& editor) {
      event.is("text/typed") ? editor.type(event.text, field->max_length)
                             : editor.compose(event.text);
    });
  }
  return true;
}

void Navigation::tilt(const DeviceEvent& event) {
  std::optional<Command>& before = tilts_[event.device];
  const Vec2 value = event.value;
  const float reach = std::max(std::abs(value.x), std::abs(value.y));
  if (reach < centred && std::exchange(before, {}) && held_ && held_->control == event.control) {
    held_.reset();
  }
  if (reach < tilted) {
    return;
  }
  const Command sideways = value.x < 0 ? Command::Left : Command::Right;
  const Command upright = value.y > 0 ? Command::Up : Command::Down;
  const Command command = std::abs(value.x) == reach ? sideways : upright;
  // On a diagonal it keeps to the way that it went first.
  if (before != sideways && before != upright) {
    before = command;
    if (claims(event)) {
      begin(command, event);
    }
  }
}

void Navigation::begin(Command command, const DeviceEvent& event) {
  held_.reset();
  if (command <= Command::Delete) {
    held_ = {command, event.control, event.device, screen_.scene.simulation().tick()};
  }
  obey(command, event.info().device == DeviceKind::Keys);
}

void Navigation::repeat() {
  if (!held_) {
    return;
  }
  screen_.catch_up();
  const std::uint64_t ticks = screen_.scene.simulation().tick() - held_->since;
  if (!engaged()) {
    held_.reset();
  } else if (ticks >= ticks_before_repeat &&
             (ticks - ticks_before_repeat) % ticks_between_repeats == 0) {
    obey(held_->command, all_controls()[held_->control].device == DeviceKind::Keys);
  }
}

void Navigation::obey(Command command, bool by_key) {
  const Entity focus = screen_.attention.focus;
  const Entity modal = screen_.widgets.modal();
  screen_.attention.hover = {};
  if (screen_.field() != nullptr && by_key && edit(command)) {
    return;
  }
  Entity next;
  if (command <= Command::Down) {
    const int axis = command <= Command::Right ? 0 : 1;
    const float sign = command == Command::Left || command == Command::Up ? -1 : 1;
    next = adjust(axis, sign) ? Entity() : neighbour(axis, sign);
  } else if (command == Command::Next) {
    next = next_in_order(shifts_.any());
  } else if (command == Command::Accept && focus) {
    screen_.submit(screen_.field() != nullptr ? UiAct::Submit : UiAct::Click, focus);
  } else if (command == Command::Back) {
    screen_.submit(UiAct::Back, modal ? modal : screen_.widgets.canvas_of(focus));
    screen_.focus(modal ? focus : Entity());
  }
  if (next) {
    screen_.focus(next);
  }
}

bool Navigation::edit(Command command) {
  if (command > Command::Right && !is_for_text(command)) {
    return false;
  }
  screen_.edit([&](LineEditor& editor) {
    if (command <= Command::Right) {
      editor.step(command == Command::Right, shifts_.any());
    } else if (command <= Command::Delete) {
      editor.erase(command == Command::Delete);
    } else {
      editor.move_to(command == Command::End ? SIZE_MAX : 0, shifts_.any());
    }
  });
  return true;
}

bool Navigation::adjust(int axis, float sign) {
  const Element* const element = screen_.laid_out().find(screen_.attention.focus);
  if (element != nullptr && element->role == Role::Slider && axis == 0) {
    screen_.submit(UiAct::Step, element->node, sign);
    return true;
  }
  if (element == nullptr || element->role != Role::ScrollList || element->axis() != axis) {
    return false;
  }
  const float& scrolled = screen_.attention.scrolled[element->node];
  const float before = scrolled;
  screen_.scroll(*element, sign * 2 * element->line_height());
  return std::abs(scrolled - before) * element->scale > 0.5F;
}

Entity Navigation::neighbour(int axis, float sign) {
  const Layout& layout = screen_.laid_out();
  const Element* const from = layout.find(screen_.attention.focus);
  if (from == nullptr) {
    return next_in_order(false);
  }
  // What is scrolled out of its list counts as lying at the list's edge, unless it is in the same.
  const auto area_of = [&](const Element& element, const Element& other) {
    const Area& clip = element.clip;
    return clip.min == other.clip.min && clip.max == other.clip.max
               ? element.area
               : Area{glm::clamp(element.area.min, clip.min, clip.max),
                      glm::clamp(element.area.max, clip.min, clip.max)};
  };
  Entity best;
  std::pair<bool, float> least(true, HUGE_VALF);
  for (const Element& to : layout.elements()) {
    if (&to == from || !screen_.widgets.focusable(to.node)) {
      continue;
    }
    const Area here = area_of(*from, to);
    const Area there = area_of(to, *from);
    const int across = 1 - axis;
    const float ahead = sign * (there.center() - here.center())[axis];
    const float aside = std::max(
        {there.min[across] - here.max[across] + 1, here.min[across] - there.max[across] + 1, 0.0F});
    const float clear = (there.size() + here.size())[axis] / 2 - 1;
    // With none ahead it goes round, to the furthest that is in line behind.
    const bool behind = ahead < clear;
    const float off_centre = std::abs((there.center() - here.center())[across]);
    const std::pair cost(behind, ahead + 3 * aside + off_centre / 100 + (there.empty() ? 1.0F : 0));
    if ((!behind || (-ahead >= clear && (aside == 0 || axis == 1))) && cost < least) {
      least = cost;
      best = to.node;
    }
  }
  return best;
}

Entity Navigation::next_in_order(bool backwards) {
  std::vector<Entity> order;
  for (const Element& element : screen_.laid_out().elements()) {
    if (screen_.widgets.focusable(element.node)) {
      order.push_back(element.node);
    }
  }
  if (backwards) {
    std::ranges::reverse(order);
  }
  const std::size_t at = std::ranges::find(order, screen_.attention.focus) - order.begin();
  return order.empty() ? Entity() : order[at + 1 < order.size() ? at + 1 : 0];
}

}  // namespace helio::ui
