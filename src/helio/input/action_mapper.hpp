// Turns what the devices do into what the actions do. It is outside the simulation, which sees only
// its results, as journal entries: so a recording does not depend on the player's bindings.
#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "helio/input/input_map.hpp"

namespace helio {

/// A journal entry: the keys, buttons and sticks of an action now add up to `value`.
struct ActionLevel {
  std::string action;
  Vec2 value{0};
  std::int32_t player = 1;
};

/// A journal entry: the mouse moved an action by `delta`, in pixels or wheel steps, with Y up.
struct ActionMotion {
  std::string action;
  Vec2 delta{0};
  std::int32_t player = 1;
};

void describe(Description<ActionLevel>& type);
void describe(Description<ActionMotion>& type);

/// Who has each gamepad. Player 0 is nobody.
using PadPlayers = std::array<std::int32_t, max_devices>;

/// Its actions are those of the map for the first player, then those for the second, and so on.
class ActionMapper {
 public:
  /// Every control in `map` must exist, as it does in a map that was cooked.
  explicit ActionMapper(const InputMap& map);

  /// Y must be up, for every kind of control.
  void handle(Control control, std::uint8_t device, Vec2 value);
  /// Takes the bindings of a map that has the same rules. Controls that are held stay held.
  void rebind(const InputMap& map);
  void assign(const PadPlayers& players);

  [[nodiscard]] Vec2 value_of(Control control, std::size_t device) const {
    return controls_[control][device];
  }
  [[nodiscard]] Vec2 level(std::size_t action) const { return actions_[action].level; }
  /// What has added up since the last `take`.
  [[nodiscard]] Vec2 pending_motion(std::size_t action) const { return actions_[action].motion; }
  /// Whether it is bound to the control, outside any chord.
  [[nodiscard]] bool follows(std::size_t action, Control control) const;

  struct Changes {
    std::vector<ActionLevel> levels;  ///< Every press and release, but only the last of a slide.
    std::vector<ActionMotion> motions;
  };
  /// What happened since the last call. It lasts until the next.
  const Changes& take();

 private:
  using Chord = std::vector<Control>;

  struct Source {
    Control control;
    Binding binding;
    Chord with;
    std::vector<Chord> longer;  ///< Chords of the same control, which take its place.
    /// A bit for each device on which the button went down as something else.
    std::uint16_t passed_over = 0;
  };

  struct MappedAction {
    std::string name;
    std::int32_t player = 1;
    std::int64_t contexts = -1;
    std::vector<Source> sources;
    Vec2 level{0};
    Vec2 motion{0};
  };

  void find_longer_chords(const MappedAction& action, Source& source) const;
  [[nodiscard]] bool held(const Chord& chord, std::size_t device) const;
  /// Whether the source, as the chords now stand, is what its control means on that device.
  [[nodiscard]] bool applies(const Source& source, std::size_t device) const;
  [[nodiscard]] bool reaches(const MappedAction& action, const Source& source,
                             std::size_t device) const;
  [[nodiscard]] Vec2 sum_of_levels(const MappedAction& action) const;
  void update_level(MappedAction& action);

  std::vector<MappedAction> actions_;
  std::vector<std::array<Vec2, max_devices>> controls_;
  PadPlayers pad_players_{};
  std::vector<ActionLevel> levels_;
  Changes taken_;
};

}  // namespace helio
