// A project's actions, and the controls that are bound to each.
#pragma once

#include <string>
#include <vector>

#include "helio/core/type.hpp"
#include "helio/platform/controls.hpp"

namespace helio {

inline constexpr std::string_view input_map_path = "assets/input.json";
inline constexpr std::int32_t max_players = 8;
inline constexpr std::size_t max_contexts = 32;
inline constexpr float default_dead_zone = 0.15F;

/// Which of a composite, such as WASD, a binding is.
enum class BindingPart : std::uint8_t { Whole, Up, Down, Left, Right, Positive, Negative };

/// Adds `control.x * x + control.y * y` to its action's value.
struct Binding {
  std::string control;  ///< Empty if the player has taken it away.
  DeviceKind device = DeviceKind::Keys;
  BindingPart part = BindingPart::Whole;
  Vec2 x{1, 0};
  Vec2 y{0, 1};
  float dead_zone = 0;
  std::vector<std::string> with;  ///< The buttons that must be held, for a chord.
  std::int32_t player = 0;        ///< From 1; or 0 for whoever has the device.
};

struct Action {
  std::string name;
  std::vector<Binding> bindings;
  std::int64_t contexts = -1;  ///< A bit for each that it works in.
};

struct InputMap {
  std::vector<Action> actions;        ///< Sorted by name.
  std::vector<std::string> contexts;  ///< A run starts in the first.
  std::int32_t players = 1;

  /// The action's number. The error suggests a spelling.
  [[nodiscard]] Result<std::size_t> find(std::string_view action) const;
  /// Of all that the simulation depends on, which is all but the bindings.
  [[nodiscard]] std::uint64_t rules_hash() const;
};

void describe(Description<DeviceKind>& type);
void describe(Description<BindingPart>& type);
void describe(Description<Binding>& type);
void describe(Description<Action>& type);
void describe(Description<InputMap>& type);

/// With the direction that its part has.
Binding make_binding(Control control, BindingPart part);

/// Checks the parsed `input.json` and gives its cooked form. Errors have a place but no file.
Result<Bytes> cook_input_map(Value document);
Result<InputMap> decode_input_map(ByteSpan cooked);

}  // namespace helio
