#include "helio/player/testing/gestures.hpp"

#include <algorithm>
#include <set>

#include "helio/core/hash.hpp"
#include "helio/core/random.hpp"

namespace helio::detail {

Result<std::vector<Control>> controls_to_try(const Path& content) {
  AssetStore assets;
  HELIO_TRY(assets.mount(content));
  std::set<std::string> bound;
  for (const Action& action : HELIO_TRY(load_input_map(assets)).actions) {
    for (const Binding& binding : action.bindings) {
      if (binding.device != DeviceKind::Touch) {
        bound.insert(binding.control);
        bound.insert_range(binding.with);
      }
    }
  }
  std::vector<std::string> names = {"key/enter", "key/escape", "key/up",     "key/down",
                                    "key/left",  "key/right",  "mouse/left", "mouse/position"};
  names.append_range(bound);
  names.append_range(bound);
  std::vector<Control> controls;
  controls.reserve(names.size());
  for (const std::string& name : names) {
    controls.push_back(HELIO_TRY(find_control(name)));
  }
  return controls;
}

Gestures invent_gestures(std::span<const Control> controls, std::uint64_t seed,
                         std::uint64_t ticks) {
  Random random{hash_number(seed, 1)};  // Not the game's own numbers.
  Gestures gestures;
  for (std::uint64_t tick = random.below(20); tick < ticks; tick += random.below(20)) {
    // Taps are as common as holds of seconds.
    Gesture& gesture = gestures.emplace_back(tick, 1 + random.below(2 << random.below(8)),
                                             controls[random.below(controls.size())]);
    const Vec2 anywhere{random.between(-1, 1), random.between(-1, 1)};
    const ControlInfo& control = all_controls()[gesture.control];
    if (control.kind == ControlKind::Stick) {
      gesture.value = anywhere;
    } else if (control.kind == ControlKind::Motion) {
      gesture.value = glm::round(anywhere * (control.name == "mouse/wheel" ? 1.0F : 30.0F));
      gesture.length = 1 + gesture.length / 8;
    } else if (control.kind == ControlKind::Position) {
      gesture.value = (anywhere + 1.0F) / 2.0F * Vec2(monkey_window.width, monkey_window.height);
    }
  }
  return gestures;
}

std::vector<TimedEvent> events_of(const Gestures& gestures, std::uint64_t start) {
  std::vector<TimedEvent> events;
  for (const auto& [begin, length, control, value] : gestures) {
    if (begin < start) {
      continue;
    }
    const std::uint64_t tick = begin - start;
    const ControlKind kind = all_controls()[control].kind;
    for (std::uint64_t later = 0; later < (kind == ControlKind::Motion ? length : 1); ++later) {
      events.push_back({tick + later, {control, value}});
    }
    if (kind < ControlKind::Motion) {
      events.push_back({tick + length, {control}});
    }
  }
  std::ranges::stable_sort(events, {}, &TimedEvent::tick);
  return events;
}

}  // namespace helio::detail
