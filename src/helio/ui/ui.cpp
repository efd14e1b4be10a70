#include "helio/ui/ui.hpp"

#include "helio/ui/detail/navigation.hpp"
#include "helio/ui/detail/painter.hpp"
#include "helio/ui/detail/pointing.hpp"

namespace helio {

struct Ui::Running final : InputFilter {
  Running(Scene& scene, Input& input) : widgets(scene), screen(scene, input, widgets) {}

  static bool points(const DeviceEvent& event) {
    return event.info().device == DeviceKind::Touch || event.info().name.starts_with("mouse/");
  }

  bool takes(const DeviceEvent& event) override {
    screen.catch_up();
    return points(event) ? pointing.takes(event) : navigation.takes(event);
  }
  bool claims(const DeviceEvent& event) override {
    screen.catch_up();
    if (event.info().kind == ControlKind::Position) {
      return pointing.has_mouse();
    }
    return points(event) ? static_cast<bool>(widgets.modal()) : navigation.claims(event);
  }
  bool busy() override {
    screen.catch_up();
    return screen.waiting();
  }

  ui::Widgets widgets;
  ui::Screen screen;
  ui::Pointing pointing{screen};
  ui::Navigation navigation{screen};
  ui::Painter painter{screen.scene, screen.last_layout(), screen.attention};
};

Ui::Ui() = default;
Ui::~Ui() = default;

void Ui::declare(Registry& registry) {
  ui::declare_widgets(registry);
  registry.function("ui", "reveal", "Scrolls the lists that a node is in, until it shows.",
                    {"node"}, [this](Entity node) {
                      // If nothing is drawn, no layout comes to empty this.
                      constexpr std::size_t most_waiting = 16;
                      std::vector<Entity>& waiting = running_->screen.attention.to_reveal;
                      waiting.erase(waiting.begin(),
                                    waiting.begin() + (waiting.size() < most_waiting ? 0 : 1));
                      waiting.push_back(node);
                    });
}

Status Ui::start(Simulation& simulation) {
  auto& input = simulation.module<Input>();
  running_ = std::make_unique<Running>(simulation.module<Scene>(), input);
  input.set_filter(running_.get());
  simulation.module<Scene>().leave_out_of_saves(type_of<ui::UiState>());
  simulation.journal().accept<ui::UiEvent>(
      [this](const ui::UiEvent& event) { running_->widgets.apply(event); });
  simulation.journal().add_source([this] {
    running_->pointing.drop_lost_controls();
    running_->navigation.repeat();
  });
  simulation.schedule().add({.name = "ui.settle_focus",
                             .phase = Phase::PostUpdate,
                             .after = {scene_system::free_nodes},
                             .before = {Input::end_tick_system},
                             .reads = access<ui::Rect, ui::ScrollList, Node, Family>(),
                             .writes = access<ui::UiState, ui::Canvas>(),
                             .run = [this] { running_->widgets.settle_focus(); }});
  return {};
}

void Ui::stop() {
  running_->screen.input.set_filter(nullptr);
  running_.reset();
}

const Overlay& Ui::overlay(Extent size) {
  const OwnerScope owner(Owner::named(module_name));
  running_->screen.lay_out(size);
  const Overlay& overlay = running_->painter.paint();
  if (panel_ != nullptr) {
    running_->painter.paint_panel(*panel_, Vec2(size.width, size.height));
  }
  return overlay;
}

std::optional<Area> Ui::area_of(Entity node) {
  running_->screen.catch_up();
  const ui::Element* const element = running_->screen.laid_out().find(node);
  return element != nullptr ? std::optional(element->area) : std::nullopt;
}

std::optional<Area> Ui::typing_area() {
  if (panel_ != nullptr && panel_->is_open()) {
    return Area{Vec2(0), Vec2(1)};
  }
  ui::Screen& screen = running_->screen;
  screen.catch_up();
  return screen.field() != nullptr ? area_of(screen.attention.focus) : std::nullopt;
}

bool Ui::has_mouse() {
  running_->screen.catch_up();
  return running_->pointing.has_mouse() || (panel_ != nullptr && panel_->is_open());
}

}  // namespace helio
