// The devices that the system has, by name. Call these while no window or sound device is open.
#pragma once

#include <string>
#include <vector>

#include "helio/core/error.hpp"

namespace helio {

struct DeviceList {
  std::string driver;  ///< May be empty.
  std::vector<std::string> names;
};

Result<DeviceList> list_displays();
Result<DeviceList> list_speakers();
Result<DeviceList> list_gamepads();

}  // namespace helio
