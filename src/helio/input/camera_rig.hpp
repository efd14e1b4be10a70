// Cameras that turn from an action. The simulation turns them once a tick; drawing adds the mouse
// motion that no tick has used yet, so that looking has no lag at any refresh rate.
#pragma once

#include <string>

#include "helio/input/input.hpp"

namespace helio {

enum class RigKind : std::uint8_t { Orbit, FirstPerson, Follow };

struct CameraRig {
  RigKind kind = RigKind::Orbit;
  Entity target;
  Vec3 offset{0};
  float distance = 6;
  float yaw = 0;
  float pitch = 0;
  float min_pitch = -1.4F;
  float max_pitch = 1.4F;
  std::string action = "look";
  std::int32_t player = 1;
  float sensitivity = 0.003F;
  float speed = 3;
  float smoothing = 0;
  float follow_time = 0.6F;
  float roll = 0;
  Vec3 kick{0};
  float kick_time = 0.1F;

  /// Where the pivot was put last. None until the rig is first placed.
  std::optional<Vec3> pivot;
  Vec3 lag{0};  ///< From where the pivot would be without smoothing, to where it is.
  // Drawing blends from these. They hold the last tick's mouse motion already, as that was shown.
  Vec3 lag_before{0};
  Vec2 angles_before{0};
  float distance_before = 0;
  Vec3 tilt_before{0};  ///< The kick and the roll.
};

/// Where it starts out in the world, if its target, or else its parent, is at `anchor`.
Pose resting_pose(const CameraRig& rig, Vec3 anchor);

void describe(Description<RigKind>& type);
void describe(Description<CameraRig>& type);

class CameraRigs final : public Module {
 public:
  static constexpr std::string_view module_name = "camera_rigs";

  [[nodiscard]] std::string_view name() const override { return module_name; }
  [[nodiscard]] std::vector<std::string_view> needs() const override {
    return {Scene::module_name, Input::module_name};
  }
  void declare(Registry& registry) override { registry.component<CameraRig>(); }
  Status start(Simulation& simulation) override;

  /// Whether the mouse turns the view, so that the window should hold the pointer.
  [[nodiscard]] bool view_follows_pointer() const;

 private:
  Status check(Entity node) const;
  void turn(Entity node, CameraRig& rig) const;
  void place(Entity node, CameraRig& rig) const;
  void adjust_view() const;
  [[nodiscard]] bool follows_itself(Entity node, const CameraRig& rig) const;
  /// The node that the rig's pivot goes with, or null.
  [[nodiscard]] Entity anchor_of(Entity node, const CameraRig& rig) const;

  Scene* scene_ = nullptr;
  Input* input_ = nullptr;
};

}  // namespace helio
