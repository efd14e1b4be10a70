// The module that gives a game its menus and its HUD, from components in scenes.
//
//   components → Layout → Painter → Overlay → the renderer
//   devices → Pointing, Navigation → UiEvent, in the journal → Widgets → components, scripts
//
// Nothing is laid out, and no font is opened, until a picture or a hit test asks for it.
#pragma once

#include "helio/input/input.hpp"
#include "helio/scene/overlay.hpp"
#include "helio/ui/components.hpp"
#include "helio/ui/debug_panel.hpp"

namespace helio {

class Ui final : public Module {
 public:
  static constexpr std::string_view module_name = "ui";

  Ui();
  ~Ui() override;

  [[nodiscard]] std::string_view name() const override { return module_name; }
  [[nodiscard]] std::vector<std::string_view> needs() const override {
    return {Scene::module_name, Input::module_name};
  }
  void declare(Registry& registry) override;
  Status start(Simulation& simulation) override;
  void stop() override;

  // These are outside the simulation. Call them between ticks.
  /// For a picture of this size. It lasts until the next call.
  const Overlay& overlay(Extent size);
  /// In pixels of `Input::picture_size`. None if the node is not shown.
  std::optional<Area> area_of(Entity node);
  /// Of the `TextField` that has the focus, if one does.
  std::optional<Area> typing_area();
  /// Whether a click would be the UI's, so that the cursor must be free.
  bool has_mouse();
  /// It is drawn over all else. Null for none.
  void show_panel(const ui::DebugPanel* panel) { panel_ = panel; }

 private:
  struct Running;

  std::unique_ptr<Running> running_;
  const ui::DebugPanel* panel_ = nullptr;
};

}  // namespace helio
