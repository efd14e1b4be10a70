#pragma once

#include <vector>

#include "helio/platform/controls.hpp"

namespace helio::detail {

enum class Source : std::uint8_t {
  Key,
  TypedText,
  ComposedText,
  MouseButton,
  MouseMotion,
  MouseWheel,
  MousePosition,
  PadPlug,
  PadButton,
  PadTrigger,
  PadStick,
  FingerContact,
  FingerPosition,
  // No device sends these. They are made from what fingers do.
  FingerMotion,
  ScreenButton,
  ScreenStick,
};

/// Appends `event` as one of that control, if there is such. `code` is SDL's number for the
/// scancode, button or axis; for a stick, that of its x axis.
void report(Source source, int code, DeviceEvent event, std::vector<DeviceEvent>& events);

inline Vec2 level(bool down) {
  return {down ? 1 : 0, 0};
}

}  // namespace helio::detail
