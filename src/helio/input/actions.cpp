#include "helio/input/actions.hpp"

#include <algorithm>

#include "helio/core/serialize.hpp"

namespace helio {

using MaybePlayer = std::optional<std::int32_t>;

void describe(Description<ActionState>& type) {
  type.field("level", &ActionState::level)
      .field("motion", &ActionState::motion)
      .field("pressed", &ActionState::pressed)
      .field("released", &ActionState::released)
      .field("device_level", &ActionState::device_level)
      .field("pressed_at", &ActionState::pressed_at)
      .field("consumed", &ActionState::consumed)
      .field("ready_at", &ActionState::ready_at);
}

void describe(Description<PlayerState>& type) {
  type.field("context", &PlayerState::context).field("has_pad", &PlayerState::has_pad);
}

void describe(Description<PadChanged>& type) {
  type.field("player", &PadChanged::player).field("connected", &PadChanged::connected);
}

void describe(Description<InputTiming>& type) {
  type.field("latency", &InputTiming::latency,
             "How many ticks late the player's presses come, as behind a slow display.",
             {.min = -60, .max = 60});
}

void describe(Description<GraceOptions>& type) {
  constexpr FieldOptions ticks{.min = 0, .unit = "ticks"};
  type.field("buffer", &GraceOptions::buffer, "How early a press may be.", ticks)
      .field("coyote", &GraceOptions::coyote, "How late, besides `input.latency`.", ticks)
      .field("player", &GraceOptions::player);
}

void Actions::declare(Registry& registry) {
  const auto reader = [&](std::string_view name, std::string_view doc, auto read) {
    using Read = decltype(read(ActionState()));
    registry.function("input", name, doc, {"action", "player"},
                      [this, read](const std::string& action, MaybePlayer player) -> Result<Read> {
                        return read(states_[HELIO_TRY(find(action, player.value_or(1)))]);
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
  reader("pressed_at", "The tick of its last press, less `input.latency`.",
         [this](const ActionState& action) {
           return action.pressed_at.transform([&](std::int64_t tick) { return tick - latency(); });
         });
  registry.function(
      "input", "context",
      "Changes the context of one player or all, if a name is given. Gives the present one.",
      {"name", "player"},
      [this](const std::optional<std::string>& name,
             MaybePlayer number) -> Result<std::string_view> {
        HELIO_TRY(name ? set_context(*name, number) : check_player(number.value_or(1)));
        return map_.contexts.empty()
                   ? std::string_view()
                   : std::string_view(map_.contexts[player(number.value_or(1)).context]);
      });
  registry.function("input", "connected", "Whether the player has a gamepad.", {"player"},
                    [this](MaybePlayer number) -> Result<bool> {
                      HELIO_TRY(check_player(number.value_or(1)));
                      return player(number.value_or(1)).has_pad;
                    });
  declare_timing(registry);
}

void Actions::declare_timing(Registry& registry) {
  registry.resource<InputTiming>("input");
  registry.function(
      "input", "buffered",
      "Whether it was pressed in this tick or so many before, and has not been consumed.",
      {"action", "ticks", "player"},
      [this](const std::string& action, std::int32_t ticks, MaybePlayer player) -> Result<bool> {
        return buffered(HELIO_TRY(find(action, player.value_or(1))), ticks);
      });
  registry.function("input", "consume", "Forgets its buffered press, and its coyote time.",
                    {"action", "player"},
                    [this](const std::string& action, MaybePlayer player) -> Status {
                      consume(HELIO_TRY(find(action, player.value_or(1))));
                      return {};
                    });
  registry.function(
      "input", "grace",
      "Call it in each tick. True once for a press while `ready`, or a little before or after.",
      {"action", "ready", "options"},
      [this](const std::string& action, bool ready, const GraceOptions& options) -> Result<bool> {
        return grace(HELIO_TRY(find(action, options.player)), ready, options);
      });
}

void Actions::start(Simulation& simulation) {
  simulation_ = &simulation;
  players_.resize(map_.players);
  states_.resize(map_.actions.size() * players_.size());
  accept_entries();
  const auto save = [this](ByteWriter& out) {
    write_binary(states_, out);
    write_binary(players_, out);
    return Status();
  };
  const auto restore = [this](ByteReader& in) -> Status {
    auto states = read_binary<std::vector<ActionState>>(in);
    auto players = read_binary<std::vector<PlayerState>>(in);
    const auto is_known = [&](std::size_t context) {
      return context == 0 || context < map_.contexts.size();
    };
    if (states.size() != states_.size() || players.size() != players_.size() ||
        !std::ranges::all_of(players, is_known, &PlayerState::context)) {
      return fail("the snapshot has other actions than {}", input_map_path);
    }
    states_ = std::move(states);
    players_ = std::move(players);
    return {};
  };
  simulation.add_state({"actions", save, restore});
}

// A recording of other content may name actions and players that are gone, and those do nothing.
void Actions::accept_entries() {
  Journal& journal = simulation_->journal();
  journal.accept<ActionLevel>([this](const ActionLevel& entry) {
    if (const auto action = find(entry.action, entry.player)) {
      states_[*action].device_level = entry.value;
      set_level(*action, in_context(*action) ? entry.value : Vec2(0));
    }
  });
  journal.accept<ActionMotion>([this](const ActionMotion& entry) {
    if (const auto action = find(entry.action, entry.player); action && in_context(*action)) {
      ActionState& state = states_[*action];
      state.motion += entry.delta;
      press(state);
      state.released = true;
    }
  });
  journal.accept<PadChanged>([this](const PadChanged& entry) {
    if (check_player(entry.player)) {
      players_[entry.player - 1].has_pad = entry.connected;
    }
  });
}

void Actions::set_level(std::size_t action, Vec2 level) {
  ActionState& state = states_[action];
  const bool was_held = std::exchange(state.level, level) != Vec2(0);
  const bool held = level != Vec2(0);
  state.released |= was_held && !held;
  if (held && !was_held) {
    press(state);
  }
}

void Actions::press(ActionState& action) const {
  action.pressed = true;
  action.pressed_at = now();
  action.consumed = false;
}

void Actions::end_tick() {
  for (std::size_t action = 0; action < states_.size(); ++action) {
    ActionState& state = states_[action];
    state.motion = Vec2(0);
    state.pressed = false;
    // A change of context counts from the next tick, so that every script hears of the release.
    const bool works = in_context(action);
    state.released = !works && state.level != Vec2(0);
    state.level = works ? state.device_level : Vec2(0);
    state.consumed |= !works;
  }
}

Status Actions::check_player(std::int32_t player) const {
  if (player < 1 || player > map_.players) {
    return fail("there is no player {}: \"players\" is {} in {}", player, map_.players,
                input_map_path);
  }
  return {};
}

Result<std::size_t> Actions::find(std::string_view action, std::int32_t player) const {
  HELIO_TRY(check_player(player));
  return (player - 1) * map_.actions.size() + HELIO_TRY(map_.find(action));
}

bool Actions::in_context(std::size_t action) const {
  const std::size_t count = map_.actions.size();
  return (map_.actions[action % count].contexts >> players_[action / count].context & 1) != 0;
}

Status Actions::set_context(std::string_view name, MaybePlayer player) {
  HELIO_TRY(check_player(player.value_or(1)));
  const auto found = std::ranges::find(map_.contexts, name);
  if (found == map_.contexts.end()) {
    const std::vector<std::string_view> names(std::from_range, map_.contexts);
    return fail("there is no context \"{}\" in {}{}", name, input_map_path, suggest(name, names));
  }
  for (PlayerState& each : player ? std::span(players_).subspan(*player - 1, 1) : players_) {
    each.context = static_cast<std::int32_t>(found - map_.contexts.begin());
  }
  return {};
}

bool Actions::buffered(std::size_t action, std::int64_t ticks) const {
  const ActionState& state = states_[action];
  return state.pressed_at && !state.consumed && now() - *state.pressed_at <= ticks;
}

void Actions::consume(std::size_t action) {
  states_[action].consumed = true;
  states_[action].ready_at.reset();
}

bool Actions::grace(std::size_t action, bool ready, const GraceOptions& options) {
  std::optional<std::int64_t>& ready_at = states_[action].ready_at;
  ready_at = ready ? now() : ready_at;
  const std::int64_t latest = std::max<std::int64_t>(std::int64_t{options.coyote} + latency(), 0);
  const bool acts = ready_at && now() - *ready_at <= latest && buffered(action, options.buffer);
  if (acts) {
    consume(action);
  }
  return acts;
}

std::int32_t Actions::latency() const {
  return simulation_->world().resource<InputTiming>().latency;
}

}  // namespace helio
