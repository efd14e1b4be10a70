// What scripts can ask of the devices themselves.
#include "helio/core/portable_math.hpp"
#include "helio/input/input.hpp"

namespace helio {
namespace {

struct RumbleOptions : Rumble {
  std::int32_t player = 1;
};

void describe(Description<RumbleOptions>& type) {
  type.field("low", &RumbleOptions::low, "The heavy motor.", {.min = 0, .max = 1})
      .field("high", &RumbleOptions::high, "The light motor.", {.min = 0, .max = 1})
      .field("seconds", &RumbleOptions::seconds, {}, {.min = 0, .max = 60})
      .field("player", &RumbleOptions::player);
}

struct PointerRay {
  Vec3 origin{0};
  Vec3 direction{0, 0, -1};
};

void describe(Description<PointerRay>& type) {
  type.field("origin", &PointerRay::origin, "In the world.")
      .field("direction", &PointerRay::direction, "Of length 1.");
}

/// `point` is from the picture's centre, in halves of its height.
Result<PointerRay> ray_through(Scene& scene, Vec2 point) {
  const Entity node = scene.active_camera();
  if (!node) {
    return fail("no camera is enabled");
  }
  const Camera& camera = *scene.world().get<Camera>(node);
  const Pose eye = scene.hierarchy().current_world_pose(node);
  if (camera.projection == Projection::Orthographic) {
    return PointerRay{eye.position + eye.rotation * Vec3(point * camera.height / 2.0F, 0),
                      eye.rotation * Vec3(0, 0, -1)};
  }
  const auto slope = static_cast<float>(portable::tan(camera.fov / 2));
  return PointerRay{eye.position, eye.rotation * glm::normalize(Vec3(point * slope, -1))};
}

}  // namespace

void describe(Description<Cursor>& type) {
  type.choices({"auto", "free", "hidden", "captured"});
}

void describe(Description<DeviceState>& type) {
  type.field("cursor", &DeviceState::cursor).field("pad_players", &DeviceState::pad_players);
}

void Input::declare(Registry& registry) {
  actions_.declare(registry);
  rebinder_.declare(registry);
  declare_devices(registry);
}

void Input::declare_devices(Registry& registry) {
  registry.resource<DeviceState>();
  registry.function(
      "input", "cursor",
      "Changes what the mouse's pointer does, if a mode is given. Gives the mode.", {"mode"},
      [this](std::optional<Cursor> mode) { return devices_->cursor = mode.value_or(cursor()); });
  registry.function("input", "ray",
                    "From the camera through an action that is bound to a position.", {"action"},
                    [this](const std::string& action) -> Result<PointerRay> {
                      const Vec2 point = actions_[HELIO_TRY(actions_.find(action))].level;
                      return ray_through(simulation_->module<Scene>(), point);
                    });
  registry.function("input", "rumble",
                    "Shakes the player's gamepads, in place of any rumble before.", {"options"},
                    [this](const RumbleOptions& options) -> Status {
                      HELIO_TRY(actions_.check_player(options.player));
                      for (std::size_t pad = 0; rumble_ && pad < max_devices; ++pad) {
                        if (devices_->pad_players[pad] == options.player) {
                          rumble_(pad, options);
                        }
                      }
                      return {};
                    });
  registry.function("input", "assign",
                    "Gives a gamepad, counted from 1, to a player; or with 0, to nobody.",
                    {"pad", "player"}, [this](std::int32_t pad, std::int32_t player) -> Status {
                      if (pad < 1 || std::cmp_greater(pad, max_devices)) {
                        return fail("pad: expected from 1 to {}, not {}", max_devices, pad);
                      }
                      HELIO_TRY(player != 0 ? actions_.check_player(player) : Status());
                      devices_->pad_players[pad - 1] = player;
                      return {};
                    });
}

}  // namespace helio
