// A project's actions, and the controls that are bound to each.
#pragma once

#include <string>
#include <vector>

#include "helio/core/type.hpp"

namespace helio {

inline constexpr std::string_view input_map_path = "assets/input.json";

/// Adds `control.x * x + control.y * y` to its action's value.
struct Binding {
  std::string control;
  Vec2 x{1, 0};
  Vec2 y{0, 1};
  float dead_zone = 0;
};

struct Action {
  std::string name;
  std::vector<Binding> bindings;
};

struct InputMap {
  std::vector<Action> actions;  ///< Sorted by name.

  /// Whether they differ in their bindings at most.
  [[nodiscard]] bool has_actions_of(const InputMap& other) const;
};

void describe(Description<Binding>& type);
void describe(Description<Action>& type);
void describe(Description<InputMap>& type);

/// Checks the parsed `input.json` and gives its cooked form. Errors have a place but no file.
Result<Bytes> cook_input_map(Value document);
Result<InputMap> decode_input_map(ByteSpan cooked);

}  // namespace helio
