#include "helio/input/input.hpp"

#include <algorithm>
#include <utility>

namespace helio {
namespace {

/// By name, so that a save outlives a change to the actions.
void save_contexts(Scene& scene, const InputMap& map, Actions& actions) {
  const auto save = [&](ByteWriter& out) {
    for (std::int32_t player = 1; player <= map.players && !map.contexts.empty(); ++player) {
      out.write_text(map.contexts[actions.player(player).context]);
    }
    return Status();
  };
  const auto restore = [&](ByteReader& in, const EntityMap& /*now*/) {
    for (std::int32_t player = 1; in.ok() && in.remaining() > 0; ++player) {
      std::ignore = actions.set_context(in.read_text(), player);  // Either may be gone.
    }
    return Status();
  };
  scene.add_to_saves({Input::module_name, save, restore});
}

}  // namespace

Result<InputMap> load_input_map(AssetStore& assets) {
  const AssetRecord* const record = assets.catalog().find(input_map_path);
  return record != nullptr ? assets.load(record->guid, asset_type::input_map, decode_input_map)
                           : InputMap();
}

Status Input::start(Simulation& simulation) {
  simulation_ = &simulation;
  map_ = HELIO_TRY(load_input_map(simulation.module<Scene>().assets()));
  bindings_.emplace(map_, user_folder_, simulation.log());
  mapper_.emplace(bindings_->map());
  actions_.start(simulation);
  devices_ = &simulation.world().resource<DeviceState>();
  simulation.module<Scene>().leave_out_of_saves(type_of<DeviceState>());
  simulation.module<Scene>().leave_out_of_saves(type_of<InputTiming>());
  save_contexts(simulation.module<Scene>(), map_, actions_);
  for (std::int32_t pad = 0; std::int32_t& player : devices_->pad_players) {
    player = map_.players == 1 ? 1 : (++pad <= map_.players ? pad : 0);
  }
  simulation.journal().add_source([this] { submit_changes(); });
  rebinder_.start(simulation, *bindings_, [this] { mapper_->rebind(bindings_->map()); });
  simulation.module<Scene>().on_reloaded([this](const Reloaded& reloaded) {
    if (const Status bound =
            reloaded.has_type(asset_type::input_map) ? reload_bindings() : Status();
        !bound) {
      simulation_->log().fault(bound.error());
    }
  });
  constexpr std::size_t usual_events = 32;
  queued_.reserve(usual_events);
  standing_.reserve(usual_events);
  simulation.schedule().add({.name = "input.poll", .phase = Phase::Input, .run = [this] {
                               if (poll_) {
                                 poll_(polled_);
                               }
                               catch_up();
                             }});
  simulation.schedule().add({.name = end_tick_system,
                             .phase = Phase::PostUpdate,
                             .after = {scene_system::free_nodes},
                             .writes = access<Input>(),
                             .run = [this] { actions_.end_tick(); }});
  return {};
}

Status Input::reload_bindings() {
  InputMap map = HELIO_TRY(load_input_map(simulation_->module<Scene>().assets()));
  if (map.rules_hash() != map_.rules_hash()) {
    return fail_at(input_map_path, {}, "the actions cannot change while the game runs");
  }
  map_ = std::move(map);
  bindings_->set_defaults(map_);
  mapper_->rebind(bindings_->map());
  return {};
}

void Input::handle(const DeviceEvent& event) {
  const auto& [name, kind, device] = event.info();
  const bool can_be_held = kind != ControlKind::Motion && kind != ControlKind::Position;
  if (can_be_held && event.control != pad_connected_ && glm::length(event.value) > 0.5F) {
    last_device_ = device;
  }
  const bool live = !simulation_->journal().replaying();
  const bool for_rebinding = live && rebinder_.takes(event, player_of(event));
  const bool filtered = live && !for_rebinding && filter_ != nullptr && filter_->takes(event);
  if (!for_rebinding && !filtered) {
    send(event);
  } else if (can_be_held) {
    mapper_->handle(event.control, event.device, Vec2(0));
  }
  note(event, filtered);
}

void Input::note(const DeviceEvent& event, bool filtered) {
  const ControlKind kind = event.info().kind;
  if (event.control == touch_position_) {
    fingers_[event.device] = event.value;
  } else if (kind != ControlKind::Motion && kind != ControlKind::Text) {
    std::erase_if(standing_, [&](const Standing& earlier) {
      return earlier.event.control == event.control && earlier.event.device == event.device;
    });
    if (event.value != (kind == ControlKind::Position ? nowhere : Vec2(0))) {
      standing_.push_back({event, filtered});
    }
  }
}

void Input::review_standing() {
  if (filter_ == nullptr || simulation_->journal().replaying()) {
    return;
  }
  for (auto& [event, filtered] : standing_) {
    const ControlKind kind = event.info().kind;
    if (!filtered && kind != ControlKind::Position && filter_->claims(event)) {
      filtered = true;
      mapper_->handle(event.control, event.device, Vec2(0));
    } else if (filtered && kind != ControlKind::Button && !filter_->claims(event)) {
      filtered = false;  // But a button stays spent: the one that closes a menu must not also jump.
      send(event);
    }
  }
}

void Input::send(const DeviceEvent& event) {
  const ControlInfo& control = event.info();
  Vec2 value = event.value;
  if (control.kind == ControlKind::Position) {
    if (value == nowhere) {
      return;
    }
    if (control.device == DeviceKind::Touch &&
        mapper_->value_of(touch_contact_, event.device).x > 0) {
      send({touch_delta_, value - fingers_[event.device]});
    }
    // As `input.ray` takes it, which then needs no size.
    const Vec2 size(size_.width, size_.height);
    value = (2.0F * value - size) / size.y;
  }
  const bool counts_down = control.kind == ControlKind::Position ||
                           (control.kind == ControlKind::Motion && !event.is("mouse/wheel"));
  // An action follows the finger, or the mouse, that moved last.
  mapper_->handle(event.control, control.kind == ControlKind::Position ? 0 : event.device,
                  value * Vec2(1, counts_down ? -1 : 1));
  if (control.kind == ControlKind::Position) {
    mapper_->handle(event.control == mouse_position_ ? touch_position_ : mouse_position_, 0,
                    Vec2(0));
  }
}

void Input::resume() {
  if (!timed_events_.empty()) {  // The simulation has been through those before its tick.
    mapper_.emplace(bindings_->map());
    standing_.clear();
    queued_.clear();
    const auto past = std::ranges::lower_bound(timed_events_, simulation_->tick(), std::less(),
                                               &TimedEvent::tick);
    next_timed_event_ = past - timed_events_.begin();
    for (const TimedEvent& timed : std::span(timed_events_.begin(), past)) {
      if (timed.event.info().kind != ControlKind::Position) {
        send(timed.event);
      }
      note(timed.event, false);
    }
    const auto mouse = std::ranges::find_if(standing_, [&](const Standing& standing) {
      return standing.event.control == mouse_position_;
    });
    if (mouse != standing_.end()) {
      queued_.push_back(mouse->event);  // The filter must know where it is.
    }
    review_standing();
  }
  mapper_->assign(devices_->pad_players);
  mapper_->take();
  for (std::size_t action = 0; action < actions_.size(); ++action) {
    // A position stands until the pointer is next seen.
    if (actions_[action].device_level != mapper_->level(action) &&
        !mapper_->follows(action, mouse_position_) && !mapper_->follows(action, touch_position_)) {
      const std::size_t count = map_.actions.size();
      simulation_->journal().submit(ActionLevel{map_.actions[action % count].name,
                                                mapper_->level(action),
                                                static_cast<std::int32_t>(action / count) + 1});
    }
  }
}

void Input::catch_up() {
  if (std::exchange(restores_seen_, simulation_->restores()) != simulation_->restores()) {
    resume();
  }
  mapper_->assign(devices_->pad_players);
  while (next_timed_event_ < timed_events_.size() &&
         timed_events_[next_timed_event_].tick <= simulation_->tick()) {
    queued_.push_back(timed_events_[next_timed_event_++].event);
  }
  queued_.append_range(polled_);
  polled_.clear();
  auto next = queued_.begin();
  for (; next != queued_.end() && (filter_ == nullptr || !filter_->busy()); ++next) {
    handle(*next);
  }
  queued_.erase(queued_.begin(), next);
}

void Input::submit_changes() {
  catch_up();
  review_standing();
  Journal& journal = simulation_->journal();
  for (std::int32_t player = 1; player <= map_.players; ++player) {
    const bool has_pad = std::ranges::any_of(std::views::iota(0UZ, max_devices), [&](auto pad) {
      return devices_->pad_players[pad] == player && mapper_->value_of(pad_connected_, pad).x > 0;
    });
    if (has_pad != actions_.player(player).has_pad) {
      journal.submit(PadChanged{player, has_pad});
    }
  }
  const ActionMapper::Changes& changes = mapper_->take();
  for (const ActionLevel& level : changes.levels) {
    journal.submit(level);
  }
  for (const ActionMotion& motion : changes.motions) {
    journal.submit(motion);
  }
}

Vec2 Input::pending_motion(std::size_t action) const {
  return simulation_->journal().replaying() || !actions_.in_context(action)
             ? Vec2(0)
             : mapper_->pending_motion(action);
}

}  // namespace helio
