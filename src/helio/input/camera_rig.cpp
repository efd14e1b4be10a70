#include "helio/input/camera_rig.hpp"

#include <algorithm>
#include <cmath>

#include "helio/core/portable_math.hpp"

namespace helio {
namespace {

/// To between -π and π. `remainder` is exact, so every machine agrees.
float wrapped(float angle) {
  return std::remainder(angle, 2 * pi);
}

/// The share of a gap that is left after this tick, if it shrinks by e in `seconds`.
float left_after_tick(const GameTime& time, float seconds) {
  return seconds > 0 ? static_cast<float>(portable::exp(-time.game.seconds() / seconds)) : 0;
}

bool is_in_subtree(const Hierarchy& hierarchy, Entity node, Entity root) {
  while (node && node != root) {
    node = hierarchy.parent(node);
  }
  return static_cast<bool>(node);
}

/// `angles` is yaw and pitch, and `turn` is to the right and up.
Vec2 turned(const CameraRig& rig, Vec2 angles, Vec2 turn) {
  return {wrapped(angles.x - turn.x),
          std::min(std::max(angles.y + turn.y, rig.min_pitch), rig.max_pitch)};
}

/// The yaw, pitch and roll that turn the eye where it is, and not round the pivot.
Vec3 tilt_of(const CameraRig& rig) {
  return rig.kick + Vec3(0, 0, rig.roll);
}

Quat eye_rotation(Vec2 angles, Vec3 tilt) {
  return yaw_pitch_roll(angles.x + tilt.x, angles.y + tilt.y, tilt.z);
}

Pose eye_pose(const CameraRig& rig, Vec3 pivot, Vec2 angles, float distance, Vec3 tilt) {
  const float back = rig.kind == RigKind::FirstPerson ? 0 : distance;
  return {pivot + yaw_pitch_roll(angles.x, angles.y) * Vec3(0, 0, back),
          eye_rotation(angles, tilt)};
}

}  // namespace

void describe(Description<RigKind>& type) {
  type.choices({"orbit", "first_person", "follow"});
}

void describe(Description<CameraRig>& type) {
  constexpr FieldOptions pitch_range{.min = -1.5708, .max = 1.5708, .unit = "rad"};
  constexpr FieldOptions hidden{.hidden = true};
  type.doc("Moves and turns its node, which also has the `Camera`, from an action.")
      .field("kind", &CameraRig::kind,
             "`orbit` looks at the pivot from a distance, `first_person` looks out from it, and "
             "`follow` is an orbit that swings round behind the target.")
      .field("target", &CameraRig::target,
             "The node that the pivot goes with. None means the parent; a `first_person` rig then "
             "stays where its `Transform` puts it.")
      .field("offset", &CameraRig::offset, "From the target to the pivot, in the world's axes.",
             {.unit = "m"})
      .field("distance", &CameraRig::distance, "From the pivot.", {.min = 0, .unit = "m"})
      .field("yaw", &CameraRig::yaw, "About Y: 0 looks down -Z, and more looks to the left.",
             {.unit = "rad"})
      .field("pitch", &CameraRig::pitch, "Below 0 looks down.", pitch_range)
      .field("min_pitch", &CameraRig::min_pitch, "How far it looks down.", pitch_range)
      .field("max_pitch", &CameraRig::max_pitch, "How far it looks up.", pitch_range)
      .field("action", &CameraRig::action, "The action that turns it. Empty for none.")
      .field("player", &CameraRig::player, "Whose action that is.", {.min = 1, .max = max_players})
      .field("sensitivity", &CameraRig::sensitivity, "How far the mouse turns it.",
             {.min = -1, .max = 1, .unit = "rad/pixel"})
      .field("speed", &CameraRig::speed, "With a stick or key fully on.",
             {.min = -100, .max = 100, .unit = "rad/s"})
      .field("smoothing", &CameraRig::smoothing, "How long the pivot trails the target by.",
             {.min = 0, .unit = "s"})
      .field("follow_time", &CameraRig::follow_time,
             "How long a `follow` rig trails the target's heading by.", {.min = 0, .unit = "s"})
      .field("roll", &CameraRig::roll, "About the line of sight; more leans to the left.",
             {.unit = "rad"})
      .field("kick", &CameraRig::kick,
             "A yaw, pitch and roll on top of those, which dies away. Add to it for a recoil.",
             {.unit = "rad"})
      .field("kick_time", &CameraRig::kick_time, "In which the kick shrinks to 37%.",
             {.min = 0, .unit = "s"})
      .field("pivot", &CameraRig::pivot, {}, hidden)
      .field("lag", &CameraRig::lag, {}, hidden)
      .field("lag_before", &CameraRig::lag_before, {}, hidden)
      .field("angles_before", &CameraRig::angles_before, {}, hidden)
      .field("distance_before", &CameraRig::distance_before, {}, hidden)
      .field("tilt_before", &CameraRig::tilt_before, {}, hidden);
}

Pose resting_pose(const CameraRig& rig, Vec3 anchor) {
  return eye_pose(rig, anchor + rig.offset, turned(rig, {rig.yaw, rig.pitch}, Vec2(0)),
                  rig.distance, tilt_of(rig));
}

Status CameraRigs::start(Simulation& simulation) {
  scene_ = &simulation.module<Scene>();
  input_ = &simulation.module<Input>();
  scene_->on_created([this](const NewNodes& created) -> Status {
    for (const Entity node : created.nodes) {
      if (scene_->world().has<CameraRig>(node) && !scene_->restoring()) {  // A save has its place.
        HELIO_TRY(check(node));
        place(node, *scene_->world().edit<CameraRig>(node));
      }
    }
    return {};
  });
  scene_->on_teleported([this](Entity moved) {
    scene_->world().each<CameraRig>([&](Entity node, CameraRig& rig) {
      if (is_in_subtree(scene_->hierarchy(), anchor_of(node, rig), moved)) {
        rig.pivot.reset();  // It jumps too, and does not trail.
        rig.lag_before = Vec3(0);
      }
    });
  });
  scene_->on_switched([this](std::span<const Entity> nodes) {
    for (const Entity node : nodes) {
      if (CameraRig* const rig = scene_->world().edit<CameraRig>(node)) {
        rig->pivot.reset();  // It starts from where its target is now.
        rig->lag_before = Vec3(0);
      }
    }
  });
  Schedule& schedule = simulation.schedule();
  schedule.add({.name = "camera_rigs.turn",
                .phase = Phase::PreUpdate,
                .after = {scene_system::begin_tick},
                .reads = access<Input, GameTime, Node, Family>(),
                .writes = access<CameraRig, Transform>(),
                .run = [this] {
                  scene_->world().each<CameraRig, Without<Inactive>>(
                      [&](Entity node, CameraRig& rig) { turn(node, rig); });
                }});
  schedule.add({.name = "camera_rigs.place",
                .phase = Phase::PostUpdate,
                .after = {Input::end_tick_system},
                .before = {scene_system::end_tick},
                .reads = access<GameTime, Node, Family>(),
                .writes = access<CameraRig, Transform>(),
                .run = [this] {
                  scene_->world().each<CameraRig, Without<Inactive>>(
                      [&](Entity node, CameraRig& rig) { place(node, rig); });
                }});
  schedule.add(
      {.name = "camera_rigs.adjust_view",
       .phase = Phase::Render,
       .after = {scene_system::choose_view},
       .before = {scene_system::view_ready},
       .reads = access<Input, GameTime, CameraRig, Node, Family, Hierarchy, Interpolation>(),
       .writes = access<View>(),
       .run = [this] { adjust_view(); }});
  return {};
}

Status CameraRigs::check(Entity node) const {
  const CameraRig& rig = *scene_->world().get<CameraRig>(node);
  const Result<std::size_t> action = input_->actions().find(rig.action, rig.player);
  if (!rig.action.empty() && !action) {
    return Failure(scene_->fault_in(node, "CameraRig.action: " + action.error().message));
  }
  if (follows_itself(node, rig)) {
    return Failure(scene_->fault_in(
        node, "CameraRig.target: a rig cannot follow its own node, or one below it"));
  }
  return {};
}

void CameraRigs::turn(Entity node, CameraRig& rig) const {
  if (const Status usable = check(node); !usable) {  // A script has changed it.
    scene_->simulation().log().fault(usable.error());
    if (!input_->actions().find(rig.action, rig.player)) {
      rig.action.clear();
    }
    rig.target = follows_itself(node, rig) ? Entity() : rig.target;
  }
  const GameTime& time = scene_->simulation().time();
  const ActionState look = rig.action.empty() || time.tick_is_paused
                               ? ActionState()
                               : input_->actions()[*input_->actions().find(rig.action, rig.player)];
  rig.angles_before = turned(rig, {rig.yaw, rig.pitch}, look.motion * rig.sensitivity);
  rig.distance_before = rig.distance;
  rig.lag_before = rig.lag;
  rig.tilt_before = tilt_of(rig);
  constexpr float least_kick = 1e-6F;
  rig.kick *= glm::length(rig.kick) > least_kick ? left_after_tick(time, rig.kick_time) : 0;

  Vec2 angles = turned(rig, rig.angles_before, look.level * (rig.speed * tick_seconds));
  const Entity anchor = anchor_of(node, rig);
  if (rig.kind == RigKind::Follow && anchor && look.level == Vec2(0)) {
    const Vec3 back = scene_->hierarchy().current_world_pose(anchor).rotation * Vec3(0, 0, 1);
    const auto heading = static_cast<float>(portable::atan2(back.x, back.z));
    angles.x =
        wrapped(heading + wrapped(angles.x - heading) * left_after_tick(time, rig.follow_time));
  }
  rig.yaw = angles.x;
  rig.pitch = angles.y;
  // Now, so that scripts steer by this tick's view.
  scene_->hierarchy().set_world_rotation(node, eye_rotation(angles, tilt_of(rig)));
}

void CameraRigs::place(Entity node, CameraRig& rig) const {
  Hierarchy& hierarchy = scene_->hierarchy();
  const Vec2 angles = turned(rig, {rig.yaw, rig.pitch}, Vec2(0));
  if (!rig.pivot) {
    rig.angles_before = angles;
    rig.distance_before = rig.distance;
    rig.tilt_before = tilt_of(rig);
  }
  const Entity anchor = anchor_of(node, rig);
  Vec3 wanted = hierarchy.current_world_matrix(anchor).position() + rig.offset;
  if (rig.target && !anchor) {
    wanted = rig.pivot.value_or(wanted);  // The target is gone.
  }
  rig.lag = (rig.pivot.value_or(wanted) - wanted) *
            left_after_tick(scene_->simulation().time(), rig.smoothing);
  rig.pivot = wanted + rig.lag;

  const Pose eye = eye_pose(rig, *rig.pivot, angles, rig.distance, tilt_of(rig));
  hierarchy.set_world_rotation(node, eye.rotation);
  if (rig.kind != RigKind::FirstPerson || rig.target) {
    hierarchy.set_world_position(node, eye.position);
  }
}

void CameraRigs::adjust_view() const {
  View& view = scene_->view();
  const CameraRig* const rig = scene_->world().get<CameraRig>(view.node);
  if (rig == nullptr || !rig->pivot) {
    return;
  }
  const float fraction = scene_->simulation().frame().fraction;
  const Vec2 change(wrapped(rig->yaw - rig->angles_before.x), rig->pitch - rig->angles_before.y);
  const Result<std::size_t> action = input_->actions().find(rig->action, rig->player);
  const Vec2 unused_motion =
      action && !scene_->simulation().time().paused ? input_->pending_motion(*action) : Vec2(0);
  const Vec2 angles =
      turned(*rig, rig->angles_before + change * fraction, unused_motion * rig->sensitivity);

  Vec3 pivot = *rig->pivot;
  if (rig->kind == RigKind::FirstPerson && !rig->target) {
    pivot = view.position;
  } else if (const Entity anchor = anchor_of(view.node, *rig)) {
    pivot = scene_->interpolation().drawn_matrix(anchor, fraction).position() + rig->offset +
            glm::mix(rig->lag_before, rig->lag, fraction);
  }
  // A script that pulls it in this fast has found something in the way, which must not be seen.
  constexpr float sudden_pull = 0.2F;
  const float distance = rig->distance_before - rig->distance > sudden_pull
                             ? rig->distance
                             : glm::mix(rig->distance_before, rig->distance, fraction);
  const Pose eye =
      eye_pose(*rig, pivot, angles, distance, glm::mix(rig->tilt_before, tilt_of(*rig), fraction));
  view.position = eye.position;
  view.rotation = eye.rotation;
}

bool CameraRigs::follows_itself(Entity node, const CameraRig& rig) const {
  return scene_->valid(rig.target) && is_in_subtree(scene_->hierarchy(), rig.target, node);
}

Entity CameraRigs::anchor_of(Entity node, const CameraRig& rig) const {
  if (rig.target) {
    return scene_->valid(rig.target) ? rig.target : Entity();
  }
  return scene_->hierarchy().parent(node);
}

bool CameraRigs::view_follows_pointer() const {
  const CameraRig* const rig = scene_->world().get<CameraRig>(scene_->view().node);
  if (rig == nullptr || scene_->simulation().time().paused) {
    return false;
  }
  const Result<std::size_t> action = input_->actions().find(rig->action, rig->player);
  return action && input_->actions().in_context(*action) &&
         input_->mapper().follows(*action, find_control("mouse/delta").value());
}

}  // namespace helio
