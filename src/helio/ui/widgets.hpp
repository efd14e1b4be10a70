// The UI's share of the simulation: the focus, and what operating a widget does to it.
//
// Layout and hit-testing are outside. What they come to enters the journal as a `UiEvent`, which
// names a node and not a place, so a recording holds at any window size.
#pragma once

#include "helio/scene/scene.hpp"
#include "helio/ui/components.hpp"

namespace helio::ui {

enum class UiAct : std::uint8_t {
  Focus,  ///< With no node, nothing has it.
  Click,
  Slide,  ///< To the share `value`.
  Step,   ///< By `value` steps.
  Type,   ///< The field now holds `text`.
  Submit,
  Back,
};

/// A journal entry.
struct UiEvent {
  UiAct act = UiAct::Focus;
  std::string node;  ///< Its uid.
  float value = 0;
  std::string text;
  std::int64_t serial = 0;  ///< The node's, which decides if two scenes have that uid.
};

/// A resource, which scripts have as `ui`.
struct UiState {
  std::optional<Entity> focus;
  std::string language;
  float scale = 1;
};

void describe(Description<UiEvent>& type);
void describe(Description<UiState>& type);

void declare_widgets(Registry& registry);

class Widgets {
 public:
  explicit Widgets(Scene& scene) : scene_(scene), state_(scene.world().resource<UiState>()) {}

  [[nodiscard]] const UiState& state() const { return state_; }
  [[nodiscard]] Entity focus() const { return state_.focus.value_or(Entity()); }
  /// One that names no widget which could be operated does nothing.
  void apply(const UiEvent& event);
  /// Moves the focus into the modal canvas in front, and off what cannot have it.
  void settle_focus();

  /// Canvases are drawn in the order of this.
  [[nodiscard]] std::pair<std::int32_t, std::int64_t> depth_of(Entity canvas) const;
  /// The active modal canvas that is in front, or null. O(canvases).
  [[nodiscard]] Entity modal() const;
  /// The nearest at or above the node, or null.
  [[nodiscard]] Entity canvas_of(Entity node) const;
  /// Whether it is an active and enabled widget, with no modal canvas in front of it.
  [[nodiscard]] bool focusable(Entity node) const;

 private:
  [[nodiscard]] Entity find(const UiEvent& event) const;
  void set_focus(Entity node) { state_.focus = node ? std::optional(node) : std::nullopt; }
  void slide(Entity node, const UiEvent& event);
  /// To the node, and then to each above it.
  template <class Event>
  void tell(Entity node);

  Scene& scene_;
  UiState& state_;
};

}  // namespace helio::ui
