// The UI as the player has it before them, and the way from there into the journal.
#pragma once

#include "helio/ui/detail/layout.hpp"

namespace helio::ui {

class Screen {
 public:
  Screen(Scene& scene, Input& input, const Widgets& widgets)
      : scene(scene), input(input), widgets(widgets), layout_(scene, input, widgets) {}

  /// Takes up what the ticks since the last call have made of the focus and its text.
  void catch_up();
  /// For hit-testing. It is laid out again only if it may have changed.
  const Layout& laid_out();
  /// For drawing.
  Layout& lay_out(Extent size);
  [[nodiscard]] Layout& last_layout() { return layout_; }

  void submit(UiAct act, Entity node, float value = 0);
  /// Whether scripts have yet to hear of an act that may change the whole screen.
  [[nodiscard]] bool waiting() const { return waiting_; }
  /// Null for none.
  void focus(Entity node);
  /// The one that has the focus, or null.
  [[nodiscard]] const TextField* field() const {
    return scene.world().get<TextField>(attention.focus);
  }
  /// Lets `change` use the editor of that field, and journals the result.
  void edit(const std::function<void(LineEditor&)>& change);
  void scroll(const Element& list, float pixels);

  Scene& scene;
  Input& input;
  const Widgets& widgets;
  Attention attention;

 private:
  void start_editing();

  Layout layout_;
  bool waiting_ = false;
  std::pair<std::uint64_t, std::uint64_t> moment_{UINT64_MAX, 0};  ///< The tick and the restores.
  std::optional<std::pair<Extent, DeviceKind>> laid_out_for_;
};

}  // namespace helio::ui
