#include "helio/input/timed_events.hpp"

#include <algorithm>

#include "helio/core/convert.hpp"
#include "helio/core/json.hpp"

namespace helio {
namespace {

constexpr float max_motion = 1e6F;

struct WrittenEvent {
  std::int64_t tick = 0;
  std::string control;
  Value value;
  std::int32_t device = 1;
};

void describe(Description<WrittenEvent>& type) {
  type.field("tick", &WrittenEvent::tick, {}, {.min = 0})
      .field("control", &WrittenEvent::control)
      .field("value", &WrittenEvent::value)
      .field("device", &WrittenEvent::device, {}, {.min = 1, .max = max_devices});
}

Result<Vec2> read_value(const ControlInfo& control, const Value& written) {
  if (control.kind != ControlKind::Button && control.kind != ControlKind::Trigger) {
    const Vec2 value = HELIO_TRY(from_value<Vec2>(written, control.name));
    const float limit = control.kind == ControlKind::Stick ? 1 : max_motion;
    if (std::abs(value.x) > limit || std::abs(value.y) > limit) {
      return fail_at({}, written.place, "{} goes from {} to {}", control.name, -limit, limit);
    }
    return value;
  }
  const bool* const flag = written.as<bool>();
  const float level = flag != nullptr ? static_cast<float>(*flag)
                                      : HELIO_TRY(from_value<float>(written, control.name));
  if (control.kind == ControlKind::Button && level != 0 && level != 1) {
    return fail_at({}, written.place, "{} is 1 for down or 0 for up", control.name);
  }
  if (level < 0 || level > 1) {
    return fail_at({}, written.place, "{} goes from 0 to 1", control.name);
  }
  return Vec2(level, 0);
}

Result<TimedEvent> read_event(const Value& object) {
  const auto written = HELIO_TRY(from_value<WrittenEvent>(object));
  for (const std::string_view key : {"tick", "control", "value"}) {
    if (object.find(key) == nullptr) {
      return fail_at({}, object.place, "this event has no \"{}\"", key);
    }
  }
  const Result<Control> control = find_control(written.control);
  if (!control) {
    return fail_at({}, object.find("control")->place, "{}", control.error().message);
  }
  DeviceEvent event{.control = *control, .device = static_cast<std::uint8_t>(written.device - 1)};
  const ControlInfo& info = event.info();
  if (info.device == DeviceKind::Keys && event.device != 0) {
    return fail_at({}, object.find("device")->place, "only gamepads and fingers have numbers");
  }
  if (info.kind == ControlKind::Text) {
    event.text = HELIO_TRY(from_value<std::string>(*object.find("value"), info.name));
  } else {
    event.value = HELIO_TRY(read_value(info, *object.find("value")));
  }
  return TimedEvent{static_cast<std::uint64_t>(written.tick), std::move(event)};
}

}  // namespace

Result<std::vector<TimedEvent>> parse_timed_events(std::string_view json, std::string_view file) {
  const Value document = HELIO_TRY(parse_json(json, file));
  if (document.as<Value::Array>() == nullptr) {
    return fail_at(file, document.place, "expected an array of events, not {}",
                   document.describe());
  }
  std::vector<TimedEvent> events;
  for (const Value& object : document.elements()) {
    events.push_back(HELIO_TRY(in_file(file, read_event(object))));
  }
  std::ranges::stable_sort(events, {}, &TimedEvent::tick);
  return events;
}

}  // namespace helio
