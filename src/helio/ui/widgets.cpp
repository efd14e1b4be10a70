#include "helio/ui/widgets.hpp"

namespace helio::ui {
namespace {

struct WidgetEvent {
  Entity entity;
  Entity widget;
};

struct Clicked : WidgetEvent {};
struct ValueChanged : WidgetEvent {};
struct Submitted : WidgetEvent {};
struct Focused : WidgetEvent {};
struct WentBack : WidgetEvent {};

template <class Event>
void describe_event(Description<Event>& type, std::string_view doc,
                    std::string_view noun = "widget") {
  type.doc(doc).field("entity", &Event::entity).field(noun, &Event::widget);
}

void describe(Description<Clicked>& type) {
  describe_event(type, "A `Button` at or below this node was pressed.");
}

void describe(Description<ValueChanged>& type) {
  describe_event(type, "The player changed a `Slider`, `Toggle` or `TextField` at or below it.");
}

void describe(Description<Submitted>& type) {
  describe_event(type, "The player pressed Enter in a `TextField` at or below it.");
}

void describe(Description<Focused>& type) {
  describe_event(type, "The player moved the focus to a widget at or below it.");
}

void describe(Description<WentBack>& type) {
  describe_event(type, "The player pressed Escape or East in a `Canvas` at or below it.", "canvas");
}

}  // namespace

void describe(Description<UiAct>& type) {
  type.choices({"focus", "click", "slide", "step", "type", "submit", "back"});
}

void describe(Description<UiEvent>& type) {
  type.field("act", &UiEvent::act)
      .field("node", &UiEvent::node)
      .field("value", &UiEvent::value)
      .field("text", &UiEvent::text)
      .field("serial", &UiEvent::serial);
}

void describe(Description<UiState>& type) {
  type.field("focus", &UiState::focus, "The widget that keys and gamepads operate.")
      .field("language", &UiState::language, "A column of the string tables. Empty for the first.")
      .field("scale", &UiState::scale, "Makes every canvas's contents larger or smaller.",
             {.min = 0.25, .max = 4});
}

void declare_widgets(Registry& registry) {
  declare_components(registry);
  registry.resource<UiState>("ui");
  registry.event<Clicked>("click");
  registry.event<ValueChanged>("change");
  registry.event<Submitted>("submit");
  registry.event<Focused>("focus");
  registry.event<WentBack>("back");
}

template <class Event>
void Widgets::tell(Entity node) {
  for (Entity listener = node; listener; listener = scene_.hierarchy().parent(listener)) {
    scene_.simulation().events().emit(Event{{listener, node}});
  }
}

void Widgets::apply(const UiEvent& event) {
  World& world = scene_.world();
  const Entity node = find(event);
  if (event.act == UiAct::Focus && (node || event.node.empty()) && focus() != node) {
    set_focus(node);
    tell<Focused>(node);
  } else if (event.act == UiAct::Back) {
    tell<WentBack>(node);
  } else if (event.act == UiAct::Click && world.has<Toggle>(node)) {
    world.edit<Toggle>(node)->on ^= true;
    tell<ValueChanged>(node);
  } else if (event.act == UiAct::Click && world.has<Button>(node)) {
    tell<Clicked>(node);
  } else if ((event.act == UiAct::Slide || event.act == UiAct::Step) && world.has<Slider>(node)) {
    slide(node, event);
  } else if (event.act == UiAct::Type && world.has<TextField>(node)) {
    world.edit<TextField>(node)->value = event.text;
    tell<ValueChanged>(node);
  } else if (event.act == UiAct::Submit && world.has<TextField>(node)) {
    tell<Submitted>(node);
  }
}

void Widgets::slide(Entity node, const UiEvent& event) {
  Slider& slider = *scene_.world().edit<Slider>(node);
  const double range = std::max(slider.max - slider.min, 0.0);
  const double step = slider.step > 0 ? slider.step : range / 20;
  double along =
      event.act == UiAct::Slide ? event.value * range : slider.share() * range + event.value * step;
  if (along < range && step > 0 && (slider.step > 0 || event.act == UiAct::Step)) {
    // Dividing makes three steps of 0.1 come to 0.3, which multiplying does not.
    const double steps = std::round(along / step);
    along = step < 1 && step > 1e-15 ? steps / (1 / step) : steps * step;
  }
  const double value = slider.min + std::clamp(along, 0.0, range);
  if (std::exchange(slider.value, value) != value) {
    tell<ValueChanged>(node);
  }
}

Entity Widgets::find(const UiEvent& event) const {
  const World& world = scene_.world();
  Entity found;
  const auto consider = [&](Entity node) {
    if ((!found || world.get<Node>(node)->serial == event.serial) &&
        (event.act == UiAct::Back ? world.has<Canvas>(node) : focusable(node)) &&
        scene_.uid_of(node) == event.node) {
      found = node;
    }
  };
  scene_.world().each<const Canvas, Without<Inactive>>([&](Entity canvas, const Canvas& /*its*/) {
    scene_.hierarchy().each_in_subtree(canvas, consider);
  });
  return found;
}

std::pair<std::int32_t, std::int64_t> Widgets::depth_of(Entity canvas) const {
  return {scene_.world().get<Canvas>(canvas)->order, scene_.world().get<Node>(canvas)->serial};
}

Entity Widgets::modal() const {
  Entity front;
  scene_.world().each<const Canvas, Without<Inactive>>([&](Entity node, const Canvas& canvas) {
    if (canvas.modal && scene_.valid(node) && (!front || depth_of(node) > depth_of(front))) {
      front = node;
    }
  });
  return front;
}

Entity Widgets::canvas_of(Entity node) const {
  while (node && !scene_.world().has<Canvas>(node)) {
    node = scene_.hierarchy().parent(node);
  }
  return node;
}

bool Widgets::focusable(Entity node) const {
  const World& world = scene_.world();
  const ScrollList* const list = world.get<ScrollList>(node);
  const bool is_widget = world.has<Button>(node) || world.has<Slider>(node) ||
                         world.has<Toggle>(node) || world.has<TextField>(node) ||
                         (list != nullptr && list->focusable);
  const Entity canvas = is_widget && scene_.active(node) ? canvas_of(node) : Entity();
  if (!canvas) {
    return false;
  }
  const Entity outside = scene_.hierarchy().parent(canvas);
  for (; node != outside; node = scene_.hierarchy().parent(node)) {
    if (const Rect* const rect = world.get<Rect>(node); rect != nullptr && !rect->enabled) {
      return false;
    }
  }
  const Entity front = modal();
  return !front || depth_of(canvas) >= depth_of(front);
}

void Widgets::settle_focus() {
  set_focus(focus() && focusable(focus()) ? focus() : Entity());
  const Entity front = modal();
  if (!front) {
    return;
  }
  const auto is_in_front = [&](Entity node) { return focusable(node) && canvas_of(node) == front; };
  const auto offer = [&](Entity node) {
    if (!focus() && is_in_front(node)) {
      set_focus(node);
    }
  };
  const Entity last = scene_.world().get<Canvas>(front)->last_focus;
  offer(last);
  if (!focus()) {
    scene_.hierarchy().each_in_subtree(front, offer);
  }
  if (focus() != last && is_in_front(focus())) {
    scene_.world().edit<Canvas>(front)->last_focus = focus();
  }
}

}  // namespace helio::ui
