// The bindings that a player has changed, which are kept in their `bindings.json`. Only changes are
// kept, so the rest follow the game's own when a later version alters those.
#pragma once

#include "helio/input/input_map.hpp"
#include "helio/platform/user_file.hpp"

namespace helio {

inline constexpr std::int32_t max_slot_index = 16;

/// One binding of an action: the `index`th of its buttons and sticks that fits the rest.
struct BindingSlot {
  std::string action;
  DeviceKind device = DeviceKind::Keys;
  BindingPart part = BindingPart::Whole;
  std::int32_t index = 1;
  std::int32_t player = 1;

  bool operator==(const BindingSlot&) const = default;
};

struct ChangedBinding : BindingSlot {
  std::string control;  ///< Empty for none.
};

enum class OnConflict : std::uint8_t { Swap, Refuse, Share };
enum class RebindOutcome : std::uint8_t { Bound, Swapped, Refused, Shared, Cancelled };

/// A journal entry: how a request to rebind ended.
struct RebindEnded {
  RebindOutcome outcome = RebindOutcome::Cancelled;
  std::string conflict;  ///< The first action that had the control already.
};

void describe(Description<ChangedBinding>& type);
void describe(Description<OnConflict>& type);
void describe(Description<RebindOutcome>& type);
void describe(Description<RebindEnded>& type);

class PlayerBindings {
 public:
  PlayerBindings(InputMap defaults, const Path& user_folder, Log& log);

  /// The game's, with the changes. Each binding in it names its player.
  [[nodiscard]] const InputMap& map() const { return map_; }
  void set_defaults(InputMap defaults);

  /// Null if the slot has never had a control.
  [[nodiscard]] const Binding* find(const BindingSlot& slot) const;
  /// Whether the control is of the slot's device, and is a stick just if the slot is for one.
  [[nodiscard]] bool fits(const BindingSlot& slot, Control control) const;
  // These two write the file.
  RebindEnded bind(const BindingSlot& slot, Control control, OnConflict policy);
  void reset();

 private:
  /// The other slots that the control would also work.
  [[nodiscard]] std::vector<BindingSlot> conflicts(const BindingSlot& slot,
                                                   std::string_view control) const;
  void change(const BindingSlot& slot, std::string_view control);
  void apply_changes();
  void keep();

  Log& log_;
  UserFile file_;
  InputMap defaults_;
  std::vector<ChangedBinding> changes_;  ///< With those of actions that the game does not have.
  InputMap map_;
};

}  // namespace helio
