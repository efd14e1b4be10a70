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
  type.field("action", &ActionLevel::action).field("value", &ActionLevel::value);
}

void describe(Description<ActionMotion>& type) {
  type.field("action", &ActionMotion::action).field("delta", &ActionMotion::delta);
}

ActionMapper::ActionMapper(const InputMap& map)
    : pointer_(find_control("mouse/delta").value()), controls_(all_controls().size(), Vec2(0)) {
  for (const Action& action : map.actions) {
    actions_.emplace_back(action.name);
  }
  rebind(map);
  levels_.reserve(2 * actions_.size());
  taken_.levels.reserve(2 * actions_.size());
  taken_.motions.reserve(actions_.size());
}

void ActionMapper::rebind(const InputMap& map) {
  for (auto [mapped, action] : std::views::zip(actions_, map.actions)) {
    mapped.sources.clear();
    for (const Binding& binding : action.bindings) {
      mapped.sources.push_back({find_control(binding.control).value(), binding});
    }
    set_level(mapped, sum_of_levels(mapped));
  }
}

void ActionMapper::handle(const DeviceEvent& event) {
  const bool motion = all_controls()[event.control].kind == ControlKind::Motion;
  if (!motion) {
    controls_[event.control] = event.value;
  }
  // The pointer counts downwards, and every other control upwards.
  const Vec2 value = event.value * Vec2(1, event.control == pointer_ ? -1 : 1);
  for (MappedAction& action : actions_) {
    for (const Source& source : action.sources) {
      if (source.control == event.control && motion) {
        action.motion += contribution(source.binding, value);
      } else if (source.control == event.control) {
        set_level(action, sum_of_levels(action));
      }
    }
  }
}

// Two keys at once are no stronger than one, so a diagonal is no faster than a straight line.
Vec2 ActionMapper::sum_of_levels(const MappedAction& action) const {
  Vec2 sum(0);
  float limit = 1;
  for (const Source& source : action.sources) {
    const Vec2 part = contribution(source.binding, controls_[source.control]);
    sum += part;
    limit = std::max(limit, glm::length(part));
  }
  const float length = glm::length(sum);
  return length > limit ? sum * (limit / length) : sum;
}

void ActionMapper::set_level(MappedAction& action, Vec2 level) {
  const Vec2 before = std::exchange(action.level, level);
  if (before == level) {
    return;
  }
  auto newest_first = std::views::reverse(levels_);
  const auto last = std::ranges::find(newest_first, action.name, &ActionLevel::action);
  if (last != newest_first.end() && before != Vec2(0) && level != Vec2(0)) {
    last->value = level;
  } else {
    levels_.push_back({action.name, level});
  }
}

bool ActionMapper::follows_pointer(std::size_t action) const {
  return std::ranges::contains(actions_[action].sources, pointer_, &Source::control);
}

const ActionMapper::Changes& ActionMapper::take() {
  taken_.levels.swap(levels_);
  levels_.clear();
  taken_.motions.clear();
  for (MappedAction& action : actions_) {
    if (action.motion != Vec2(0)) {
      taken_.motions.push_back({action.name, std::exchange(action.motion, Vec2(0))});
    }
  }
  return taken_;
}

}  // namespace helio
