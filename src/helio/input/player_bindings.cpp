#include "helio/input/player_bindings.hpp"

#include <algorithm>

#include "helio/core/convert.hpp"

namespace helio {
namespace {

ControlKind kind_of(const Binding& binding) {
  return binding.control.empty() ? ControlKind::Button
                                 : all_controls()[find_control(binding.control).value()].kind;
}

bool can_be_pressed(ControlKind kind) {
  return kind == ControlKind::Button || kind == ControlKind::Trigger || kind == ControlKind::Stick;
}

/// The bindings that the slot's `index` counts.
auto bindings_like(auto& action, const BindingSlot& slot) {
  return std::views::filter(action.bindings, [&slot](const Binding& binding) {
    return binding.device == slot.device && binding.part == slot.part &&
           binding.player == slot.player && can_be_pressed(kind_of(binding));
  });
}

template <class Map>
auto* binding_at(Map& map, const BindingSlot& slot) {
  decltype(map.actions.front().bindings.data()) found = nullptr;
  if (const Result<std::size_t> action = map.find(slot.action)) {
    for (std::int32_t index = 0; auto& binding : bindings_like(map.actions[*action], slot)) {
      found = ++index == slot.index ? &binding : found;
    }
  }
  return found;
}

Result<std::vector<ChangedBinding>> read_changes(const Value& document) {
  const Value* const list = document.find("bindings");
  if (list == nullptr) {
    return fail_at({}, document.place, "\"bindings\" is missing");
  }
  auto changes = HELIO_TRY(from_value<std::vector<ChangedBinding>>(*list, "bindings"));
  for (const auto& [change, written] : std::views::zip(changes, list->elements())) {
    if (const auto control = find_control(change.control); !control && !change.control.empty()) {
      return fail_at({}, written.place, "{}", control.error().message);
    }
  }
  return changes;
}

}  // namespace

void describe(Description<ChangedBinding>& type) {
  type.field("action", &ChangedBinding::action)
      .field("device", &ChangedBinding::device)
      .field("part", &ChangedBinding::part)
      .field("index", &ChangedBinding::index, {}, {.min = 1, .max = max_slot_index})
      .field("player", &ChangedBinding::player, {}, {.min = 1, .max = max_players})
      .field("control", &ChangedBinding::control);
}

void describe(Description<OnConflict>& type) {
  type.choices({"swap", "refuse", "share"});
}

void describe(Description<RebindOutcome>& type) {
  type.choices({"bound", "swapped", "refused", "shared", "cancelled"});
}

void describe(Description<RebindEnded>& type) {
  type.field("outcome", &RebindEnded::outcome).field("conflict", &RebindEnded::conflict);
}

PlayerBindings::PlayerBindings(InputMap defaults, const Path& user_folder, Log& log)
    : log_(log), file_(user_folder, "bindings.json", "helio.bindings", 1) {
  file_.read(log, [this](const Value& document) -> Status {
    changes_ = HELIO_TRY(read_changes(document));
    return {};
  });
  set_defaults(std::move(defaults));
}

void PlayerBindings::set_defaults(InputMap defaults) {
  defaults_ = std::move(defaults);
  // Each player gets a copy of what is on everyone's gamepad, to change for themselves.
  for (Action& action : defaults_.actions) {
    for (const Binding& binding : std::exchange(action.bindings, {})) {
      const bool for_all = binding.player == 0 && binding.device == DeviceKind::Pad;
      const std::int32_t first = std::max(binding.player, 1);
      for (std::int32_t player = first; player <= (for_all ? defaults_.players : first); ++player) {
        action.bindings.emplace_back(binding).player = player;
      }
    }
  }
  apply_changes();
}

const Binding* PlayerBindings::find(const BindingSlot& slot) const {
  return binding_at(map_, slot);
}

bool PlayerBindings::fits(const BindingSlot& slot, Control control) const {
  const auto& [name, kind, device] = all_controls()[control];
  const Binding* const own = binding_at(defaults_, slot);
  const bool for_stick = own != nullptr && kind_of(*own) == ControlKind::Stick;
  return device == slot.device && can_be_pressed(kind) && name != "pad/connected" &&
         (kind == ControlKind::Stick) == for_stick;
}

void PlayerBindings::apply_changes() {
  map_ = defaults_;
  for (const ChangedBinding& change : changes_) {
    const Result<std::size_t> action = map_.find(change.action);
    const Result<Control> control = find_control(change.control);
    if (!action || (control && !fits(change, *control))) {
      continue;
    }
    while (binding_at(map_, change) == nullptr) {
      Binding& added = map_.actions[*action].bindings.emplace_back(make_binding({}, change.part));
      added.control.clear();
      added.device = change.device;
      added.player = change.player;
    }
    Binding& binding = *binding_at(map_, change);
    binding.control = change.control;
    binding.with.clear();
    if (kind_of(binding) == ControlKind::Trigger && binding.dead_zone == 0) {
      binding.dead_zone = default_dead_zone;
    }
  }
}

std::vector<BindingSlot> PlayerBindings::conflicts(const BindingSlot& slot,
                                                   std::string_view control) const {
  const std::int64_t contexts = map_.actions[map_.find(slot.action).value()].contexts;
  std::vector<BindingSlot> found;
  for (const Action& action : map_.actions) {
    for (const Binding& binding : action.bindings) {
      if (binding.control != control || !binding.with.empty() ||
          (action.contexts & contexts) == 0 ||
          (slot.device == DeviceKind::Pad && binding.player != slot.player)) {
        continue;
      }
      BindingSlot other{action.name, binding.device, binding.part, 1, binding.player};
      while (find(other) != &binding) {
        ++other.index;
      }
      if (other != slot) {
        found.push_back(std::move(other));
      }
    }
  }
  return found;
}

RebindEnded PlayerBindings::bind(const BindingSlot& slot, Control control, OnConflict policy) {
  const std::string_view name = all_controls()[control].name;
  const Binding* const before = find(slot);
  const std::string freed = before != nullptr && before->with.empty() ? before->control : "";
  if (freed == name) {
    return {RebindOutcome::Bound};
  }
  const std::vector<BindingSlot> others = conflicts(slot, name);
  // With nothing to give in return, a swap could leave the game without its pause button.
  if (!others.empty() &&
      (policy == OnConflict::Refuse || (policy == OnConflict::Swap && freed.empty()))) {
    return {RebindOutcome::Refused, others.front().action};
  }
  for (const BindingSlot& other : policy == OnConflict::Swap ? others : decltype(others)()) {
    change(other, freed);
  }
  change(slot, name);
  keep();
  if (others.empty()) {
    return {RebindOutcome::Bound};
  }
  return {policy == OnConflict::Swap ? RebindOutcome::Swapped : RebindOutcome::Shared,
          others.front().action};
}

void PlayerBindings::change(const BindingSlot& slot, std::string_view control) {
  std::erase_if(changes_, [&](const BindingSlot& earlier) { return earlier == slot; });
  changes_.push_back({slot, std::string(control)});
}

void PlayerBindings::reset() {
  changes_.clear();
  keep();
}

void PlayerBindings::keep() {
  apply_changes();
  file_.write(log_, {{"bindings", to_value(changes_)}});
}

}  // namespace helio
