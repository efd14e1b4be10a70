#include "helio/platform/device_list.hpp"

#include <SDL3/SDL.h>

namespace helio {
namespace {

/// `driver` may be null.
Result<DeviceList> list_devices(SDL_InitFlags subsystem, const char* (*driver)(),
                                Uint32* (*ids)(int*), const char* (*name)(Uint32)) {
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  if (!SDL_InitSubSystem(subsystem)) {
    return fail("{}", SDL_GetError());
  }
  DeviceList list{driver != nullptr ? driver() : ""};
  int count = 0;
  const std::unique_ptr<Uint32, void (*)(void*)> found(ids(&count), SDL_free);
  for (const Uint32 id : std::span(found.get(), count)) {
    const char* const given = name(id);
    list.names.emplace_back(given != nullptr ? given : "unnamed");
  }
  SDL_QuitSubSystem(subsystem);
  return list;
}

}  // namespace

Result<DeviceList> list_displays() {
  SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "x11,wayland", SDL_HINT_DEFAULT);  // As a window.
  return list_devices(SDL_INIT_VIDEO, SDL_GetCurrentVideoDriver, SDL_GetDisplays,
                      SDL_GetDisplayName);
}

Result<DeviceList> list_speakers() {
  return list_devices(SDL_INIT_AUDIO, SDL_GetCurrentAudioDriver, SDL_GetAudioPlaybackDevices,
                      SDL_GetAudioDeviceName);
}

Result<DeviceList> list_gamepads() {
  return list_devices(SDL_INIT_GAMEPAD, nullptr, SDL_GetGamepads, SDL_GetGamepadNameForID);
}

}  // namespace helio
