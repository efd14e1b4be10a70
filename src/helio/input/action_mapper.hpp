// Turns what the devices do into what the actions do. It is outside the simulation, which sees only
// its results, as journal entries: so a recording does not depend on the player's bindings.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "helio/input/input_map.hpp"
#include "helio/platform/controls.hpp"

namespace helio {

/// A journal entry: the keys, buttons and sticks of an action now add up to `value`.
struct ActionLevel {
  std::string action;
  Vec2 value{0};
};

/// A journal entry: the mouse moved an action by `delta`, in pixels or wheel steps, with Y up.
struct ActionMotion {
  std::string action;
  Vec2 delta{0};
};

void describe(Description<ActionLevel>& type);
void describe(Description<ActionMotion>& type);

/// Actions are numbered as in the map.
class ActionMapper {
 public:
  /// Every control in `map` must exist, as it does in a map that was cooked.
  explicit ActionMapper(const InputMap& map);

  void handle(const DeviceEvent& event);
  /// Takes the bindings of a map that has the same actions. Controls that are held stay held.
  void rebind(const InputMap& map);

  [[nodiscard]] Vec2 level(std::size_t action) const { return actions_[action].level; }
  /// What has added up since the last `take`.
  [[nodiscard]] Vec2 pending_motion(std::size_t action) const { return actions_[action].motion; }
  [[nodiscard]] bool follows_pointer(std::size_t action) const;

  struct Changes {
    std::vector<ActionLevel> levels;  ///< Every press and release, but only the last of a slide.
    std::vector<ActionMotion> motions;
  };
  /// What happened since the last call. It lasts until the next.
  const Changes& take();

 private:
  struct Source {
    Control control;
    Binding binding;
  };

  struct MappedAction {
    std::string name;
    std::vector<Source> sources;
    Vec2 level{0};
    Vec2 motion{0};
  };

  [[nodiscard]] Vec2 sum_of_levels(const MappedAction& action) const;
  void set_level(MappedAction& action, Vec2 level);

  Control pointer_;
  std::vector<MappedAction> actions_;
  std::vector<Vec2> controls_;
  std::vector<ActionLevel> levels_;
  Changes taken_;
};

}  // namespace helio
