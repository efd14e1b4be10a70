#include "helio/input/input.hpp"

#include <algorithm>
#include <utility>

namespace helio {

Result<InputMap> load_input_map(AssetStore& assets) {
  const AssetRecord* const record = assets.catalog().find(input_map_path);
  return record != nullptr ? assets.load(record->guid, asset_type::input_map, decode_input_map)
                           : InputMap();
}

void Input::declare(Registry& registry) {
  const auto reader = [&](std::string_view name, std::string_view doc, auto read) {
    using Read = decltype(read(ActionState()));
    registry.function("input", name, doc, {"action"},
                      [this, read](const std::string& action) -> Result<Read> {
                        return read(states_[HELIO_TRY(find_action(action))]);
                      });
  };
  reader("pressed", "Whether the action went down since the last tick.",
         [](const ActionState& action) { return action.pressed; });
  reader("released", "Whether the action came up since the last tick.",
         [](const ActionState& action) { return action.released; });
  reader("held", "Whether the action is down.",
         [](const ActionState& action) { return action.level != Vec2(0); });
  reader("axis", "The X of `input.vector`: 0 or 1 for a button, -1 to 1 for a pair of them.",
         [](const ActionState& action) { return action.level.x + action.motion.x; });
  reader("vector", "X is right and Y is up. Keys and sticks reach 1; the mouse counts pixels.",
         [](const ActionState& action) { return action.level + action.motion; });
}

Status Input::start(Simulation& simulation) {
  simulation_ = &simulation;
  map_ = HELIO_TRY(load_input_map(simulation.module<Scene>().assets()));
  states_.resize(map_.actions.size());
  mapper_.emplace(map_);
  accept_entries();
  add_state();
  simulation.module<Scene>().on_reloaded([this](const Reloaded& reloaded) {
    if (const Status bound = reloaded.has_type(asset_type::input_map) ? rebind() : Status();
        !bound) {
      simulation_->log().fault(bound.error());
    }
  });
  simulation.journal().add_source([this] { submit_changes(); });
  simulation.schedule().add({.name = "input.poll", .phase = Phase::Input, .run = [this] {
                               catch_up();
                               polled_.clear();
                               if (poll_) {
                                 poll_(polled_);
                               }
                               for (const DeviceEvent& event : polled_) {
                                 mapper_->handle(event);
                               }
                             }});
  simulation.schedule().add({.name = end_tick_system,
                             .phase = Phase::PostUpdate,
                             .after = {scene_system::free_nodes},
                             .writes = access<Input>(),
                             .run = [this] {
                               for (ActionState& action : states_) {
                                 action = {.level = action.level};
                               }
                             }});
  return {};
}

Status Input::rebind() {
  InputMap map = HELIO_TRY(load_input_map(simulation_->module<Scene>().assets()));
  if (!map.has_actions_of(map_)) {
    return fail_at(input_map_path, {}, "the actions cannot change while the game runs");
  }
  map_ = std::move(map);
  mapper_->rebind(map_);
  return {};
}

// A recording of other content may name actions that are gone, and those do nothing.
void Input::accept_entries() {
  Journal& journal = simulation_->journal();
  journal.accept<ActionLevel>([this](const ActionLevel& entry) {
    if (const auto index = find_action(entry.action)) {
      ActionState& action = states_[*index];
      const bool was_held = std::exchange(action.level, entry.value) != Vec2(0);
      const bool held = action.level != Vec2(0);
      action.pressed |= held && !was_held;
      action.released |= was_held && !held;
    }
  });
  journal.accept<ActionMotion>([this](const ActionMotion& entry) {
    if (const auto index = find_action(entry.action)) {
      ActionState& action = states_[*index];
      action.motion += entry.delta;
      action.pressed = true;
      action.released = true;
    }
  });
}

void Input::add_state() {
  simulation_->add_state({module_name,
                          [this](ByteWriter& out) {
                            for (const ActionState& action : states_) {
                              out.write(action.level);
                            }
                            return Status();
                          },
                          [this](ByteReader& in) {
                            for (ActionState& action : states_) {
                              action = {.level = in.read<Vec2>()};
                            }
                            return Status();
                          }});
}

void Input::play_timed_events(std::uint64_t end) {
  while (next_timed_event_ < timed_events_.size() && timed_events_[next_timed_event_].tick < end) {
    mapper_->handle(timed_events_[next_timed_event_++].event);
  }
}

void Input::catch_up() {
  if (std::exchange(restores_seen_, simulation_->restores()) != simulation_->restores()) {
    // The simulation has been through the events before its tick. Whatever else it believes to be
    // held, it must hear what is held now.
    if (!timed_events_.empty()) {
      mapper_.emplace(map_);
      next_timed_event_ = 0;
      play_timed_events(simulation_->tick());
    }
    mapper_->take();
    for (std::size_t action = 0; action < states_.size(); ++action) {
      if (states_[action].level != mapper_->level(action)) {
        simulation_->journal().submit(
            ActionLevel{map_.actions[action].name, mapper_->level(action)});
      }
    }
  }
  play_timed_events(simulation_->tick() + 1);
}

void Input::submit_changes() {
  catch_up();
  const ActionMapper::Changes& changes = mapper_->take();
  for (const ActionLevel& level : changes.levels) {
    simulation_->journal().submit(level);
  }
  for (const ActionMotion& motion : changes.motions) {
    simulation_->journal().submit(motion);
  }
}

Result<std::size_t> Input::find_action(std::string_view action) const {
  const auto found = std::ranges::lower_bound(map_.actions, action, std::less(), &Action::name);
  if (found != map_.actions.end() && found->name == action) {
    return static_cast<std::size_t>(found - map_.actions.begin());
  }
  std::vector<std::string_view> names;
  names.reserve(map_.actions.size());
  for (const Action& known : map_.actions) {
    names.emplace_back(known.name);
  }
  return fail("there is no action \"{}\" in {}{}", action, input_map_path, suggest(action, names));
}

Vec2 Input::pending_motion(std::size_t action) const {
  return simulation_->journal().replaying() ? Vec2(0) : mapper_->pending_motion(action);
}

}  // namespace helio
