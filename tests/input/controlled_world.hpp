// A world with the input module, whose devices the test works.
#pragma once

#include "helio/core/json.hpp"
#include "helio/input/input.hpp"
#include "helio/sim/loop.hpp"
#include "tests/support/test_world.hpp"

namespace helio::testing {

inline Result<Bytes> cook_bindings(std::string_view json) {
  return cook_input_map(HELIO_TRY(parse_json(json, "input.json")));
}

/// Call `start` once any other modules are added.
struct ControlledWorld : TestWorld {
  explicit ControlledWorld(std::string_view bindings, const Path& user_folder = {})
      : input(add_module<Input>([this](auto& events) { events = std::exchange(waiting, {}); },
                                std::vector<TimedEvent>(), user_folder)) {
    add_asset(input_map_path, asset_type::input_map, must(cook_bindings(bindings)));
    simulation.schedule().add({.name = "test.watch", .run = [this] { watch(); }});
  }

  void send(std::string_view control, float x, float y = 0, std::uint8_t device = 0) {
    waiting.push_back({must(find_control(control)), {x, y}, device});
  }
  /// Presses and releases each of the controls, which are separated by spaces, in a tick each.
  void tap(std::string_view controls) {
    for (const auto control : std::views::split(controls, ' ')) {
      send(std::string_view(control), 1);
      send(std::string_view(control), 0);
      tick();
    }
  }
  void tick(int count = 1) {
    while (count-- > 0) {
      loop.frame(std::chrono::nanoseconds(16'666'667));
    }
  }
  const ActionState& state(std::string_view action, std::int32_t player = 1) {
    return input.actions()[must(input.actions().find(action, player))];
  }
  /// `+jump` for each press and `-jump` for each release that a tick saw since the last call.
  std::string edges() { return std::exchange(seen_, {}); }

  /// Calls what scripts have as `input.NAME`. The arguments must have its very types.
  template <class Returned = bool, class... Arguments>
  Returned call(std::string_view name, Arguments... arguments) {
    for (const Function& function : simulation.registry().functions()) {
      if (function.scope == "input" && function.name == name) {
        Returned result{};
        must(function.invoke(std::array<void*, sizeof...(Arguments)>{&arguments...}, &result));
        return result;
      }
    }
    throw std::runtime_error("there is no such function");
  }

  std::vector<DeviceEvent> waiting;
  Input& input;
  Loop loop{simulation};
  std::function<void()> in_tick;

 private:
  void watch() {
    for (const Action& action : input.map().actions) {
      seen_ += state(action.name).pressed ? "+" + action.name : "";
      seen_ += state(action.name).released ? "-" + action.name : "";
    }
    if (in_tick) {
      in_tick();
    }
  }

  std::string seen_;
};

}  // namespace helio::testing
