#include "helio/input/action_mapper.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

namespace helio {
namespace {

/// The dead zone is round, and the rest of the travel is stretched to start from zero.
Vec2 contribution(const Binding& binding, Vec2 value) {
  if (binding.dead_zone > 0) {
    const float length = glm::length(value);
    if (length <= binding.dead_zone) {
      return Vec2(0);
    }
    value *= (std::min(length, 1.0F) - binding.dead_zone) / (1 - binding.dead_zone) / length;
  }
  return binding.x * value.x + binding.y * value.y;
}

}  // namespace

void describe(Description<ActionLevel>& type) {
  type.field("action", &ActionLevel::action)
      .field("value", &ActionLevel::value)
      .field("player", &ActionLevel::player);
}

void describe(Description<ActionMotion>& type) {
  type.field("action", &ActionMotion::action)
      .field("delta", &ActionMotion::delta)
      .field("player", &ActionMotion::player);
}

ActionMapper::ActionMapper(const InputMap& map) : controls_(all_controls().size()) {
  for (std::int32_t player = 1; player <= map.players; ++player) {
    for (const Action& action : map.actions) {
      actions_.emplace_back(action.name, player, action.contexts);
    }
  }
  rebind(map);
  levels_.reserve(2 * actions_.size());
  taken_.levels.reserve(2 * actions_.size());
  taken_.motions.reserve(actions_.size());
}

void ActionMapper::rebind(const InputMap& map) {
  const auto control_named = [](const std::string& name) { return find_control(name).value(); };
  for (std::size_t index = 0; MappedAction& action : actions_) {
    action.sources.clear();
    for (const Binding& binding : map.actions[index++ % map.actions.size()].bindings) {
      if (!binding.control.empty() && (binding.player == 0 || binding.player == action.player)) {
        action.sources.push_back(
            {control_named(binding.control), binding,
             Chord(std::from_range, std::views::transform(binding.with, control_named))});
      }
    }
  }
  for (MappedAction& action : actions_) {
    for (Source& source : action.sources) {
      find_longer_chords(action, source);
    }
    update_level(action);
  }
}

void ActionMapper::find_longer_chords(const MappedAction& action, Source& source) const {
  for (const MappedAction& other : actions_) {
    if (other.player != action.player || (other.contexts & action.contexts) == 0) {
      continue;
    }
    for (const Source& rival : other.sources) {
      const auto is_in_rival = [&](Control key) { return std::ranges::contains(rival.with, key); };
      if (rival.control == source.control && rival.with.size() > source.with.size() &&
          std::ranges::all_of(source.with, is_in_rival)) {
        source.longer.push_back(rival.with);
      }
    }
  }
}

void ActionMapper::assign(const PadPlayers& players) {
  if (std::exchange(pad_players_, players) != players) {
    for (MappedAction& action : actions_) {
      update_level(action);
    }
  }
}

bool ActionMapper::held(const Chord& chord, std::size_t device) const {
  return std::ranges::all_of(chord, [&](Control key) { return controls_[key][device].x > 0.5F; });
}

bool ActionMapper::applies(const Source& source, std::size_t device) const {
  return held(source.with, device) && std::ranges::none_of(source.longer, [&](const Chord& other) {
           return held(other, device);
         });
}

bool ActionMapper::reaches(const MappedAction& action, const Source& source,
                           std::size_t device) const {
  return source.binding.device == DeviceKind::Pad
             ? pad_players_[device] == action.player
             : source.binding.player != 0 || action.player == 1;
}

void ActionMapper::handle(Control control, std::uint8_t device, Vec2 value) {
  const ControlKind kind = all_controls()[control].kind;
  const bool goes_down = kind == ControlKind::Button && value.x > controls_[control][device].x;
  if (kind != ControlKind::Motion) {
    controls_[control][device] = value;
  }
  for (MappedAction& action : actions_) {
    for (Source& source : action.sources) {
      if (source.control != control) {
        continue;
      }
      // A button keeps the meaning that it went down with, whichever of a chord comes up first.
      if (goes_down) {
        const auto bit = static_cast<std::uint16_t>(1 << device);
        source.passed_over |= bit;
        source.passed_over ^= applies(source, device) ? bit : std::uint16_t();
      } else if (kind == ControlKind::Motion && reaches(action, source, device) &&
                 applies(source, device)) {
        action.motion += contribution(source.binding, value);
      }
    }
    if (kind != ControlKind::Motion) {
      update_level(action);
    }
  }
}

// Two keys at once are no stronger than one, so a diagonal is no faster than a straight line.
Vec2 ActionMapper::sum_of_levels(const MappedAction& action) const {
  Vec2 sum(0);
  float limit = 1;
  for (const Source& source : action.sources) {
    const bool button = all_controls()[source.control].kind == ControlKind::Button;
    for (std::size_t device = 0; device < max_devices; ++device) {
      const Vec2 value = controls_[source.control][device];
      if (value != Vec2(0) && reaches(action, source, device) &&
          (button ? (source.passed_over >> device & 1) == 0 && held(source.with, device)
                  : applies(source, device))) {
        const Vec2 part = contribution(source.binding, value);
        sum += part;
        limit = std::max(limit, glm::length(part));
      }
    }
  }
  const float length = glm::length(sum);
  return length > limit ? sum * (limit / length) : sum;
}

void ActionMapper::update_level(MappedAction& action) {
  const Vec2 level = sum_of_levels(action);
  const Vec2 before = std::exchange(action.level, level);
  if (before == level) {
    return;
  }
  auto newest_first = std::views::reverse(levels_);
  const auto last = std::ranges::find_if(newest_first, [&](const ActionLevel& change) {
    return change.action == action.name && change.player == action.player;
  });
  if (last != newest_first.end() && before != Vec2(0) && level != Vec2(0)) {
    last->value = level;
  } else {
    levels_.push_back({action.name, level, action.player});
  }
}

bool ActionMapper::follows(std::size_t action, Control control) const {
  return std::ranges::any_of(actions_[action].sources, [&](const Source& source) {
    return source.control == control && source.with.empty();
  });
}

const ActionMapper::Changes& ActionMapper::take() {
  taken_.levels.swap(levels_);
  levels_.clear();
  taken_.motions.clear();
  for (MappedAction& action : actions_) {
    if (action.motion != Vec2(0)) {
      taken_.motions.push_back({action.name, std::exchange(action.motion, Vec2(0)), action.player});
    }
  }
  return taken_;
}

}  // namespace helio
