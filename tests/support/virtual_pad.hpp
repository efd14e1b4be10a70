// A gamepad that SDL pretends is plugged in. A window must be open.
#pragma once

#include <SDL3/SDL.h>

namespace helio::testing {

class VirtualPad {
 public:
  VirtualPad() {
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    SDL_VirtualJoystickDesc pad;
    SDL_INIT_INTERFACE(&pad);
    pad.type = SDL_JOYSTICK_TYPE_GAMEPAD;
    pad.naxes = SDL_GAMEPAD_AXIS_COUNT;
    pad.nbuttons = SDL_GAMEPAD_BUTTON_COUNT;
    pad.userdata = this;
    pad.Rumble = [](void* self, Uint16 low, Uint16 high) {
      static_cast<VirtualPad*>(self)->motors = {low, high};
      return true;
    };
    id_ = SDL_AttachVirtualJoystick(&pad);
    joystick_ = SDL_OpenJoystick(id_);
  }
  VirtualPad(const VirtualPad&) = delete;
  VirtualPad& operator=(const VirtualPad&) = delete;
  ~VirtualPad() {
    SDL_DetachVirtualJoystick(id_);
    SDL_CloseJoystick(joystick_);
  }

  void set(SDL_GamepadButton button, bool down) {
    SDL_SetJoystickVirtualButton(joystick_, button, down);
  }
  void set(SDL_GamepadAxis axis, Sint16 value) {
    SDL_SetJoystickVirtualAxis(joystick_, axis, value);
  }

  std::pair<Uint16, Uint16> motors;

 private:
  SDL_JoystickID id_ = 0;
  SDL_Joystick* joystick_ = nullptr;
};

}  // namespace helio::testing
