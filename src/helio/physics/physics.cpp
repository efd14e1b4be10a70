#include "helio/physics/physics.hpp"

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>

#include "helio/physics/detail/characters.hpp"
#include "helio/physics/detail/triggers.hpp"

namespace helio {
namespace {

using detail::Bodies;

/// Keeps the nearest hit. Of equals it keeps the lowest ids, as Jolt finds them in no fixed order.
class NearestHit final : public JPH::CastRayCollector {
 public:
  void AddHit(const JPH::RayCastResult& found) override {
    const auto key = [](const JPH::RayCastResult& result) {
      return std::tuple(result.mFraction, result.mBodyID.GetIndex(),
                        result.mSubShapeID2.GetValue());
    };
    if (!hit || key(found) < key(*hit)) {
      hit = found;
      constexpr float room_for_equals = 1e-4F;
      UpdateEarlyOutFraction(std::min(GetEarlyOutFraction(), found.mFraction + room_for_equals));
    }
  }

  std::optional<JPH::RayCastResult> hit;
};

template <class Accept>
class BodiesWhere final : public JPH::BodyFilter {
 public:
  explicit BodiesWhere(Accept accept) : accept_(accept) {}
  [[nodiscard]] bool ShouldCollide(const JPH::BodyID& id) const override { return accept_(id); }

 private:
  Accept accept_;
};

}  // namespace

struct Physics::Running {
  explicit Running(Scene& owner) : scene(owner), bodies(owner) {}

  void tick() {
    bodies.reconcile_changed();
    const GameClock& clock = scene.simulation().time().game;
    // No step is longer than a tick at normal speed, so fast time passes through nothing.
    const auto steps = static_cast<int>(std::ceil(clock.step));
    for (int number = 0; number < steps; ++number) {
      step(clock.seconds() / static_cast<float>(steps), number == 0);
    }
  }

  void step(float seconds, bool first_of_tick) {
    bodies.drive_kinematic(seconds);
    bodies.each_character([&](detail::Body& body) { walk(body, seconds); });
    bodies.step(seconds);
    triggers.update(bodies, scene.simulation().events(), first_of_tick);
  }

  /// Over ground that has not arrived it stands still, and the edge of that is a wall.
  void walk(detail::Body& body, float seconds) {
    const Node& node = *scene.world().get<Node>(body.node);
    const Vec3 here = detail::from_jolt(body.walker->GetPosition());
    if (scene.scenes().lacks_ground(node, here)) {
      return;
    }
    Vec3& velocity = body.character->velocity;
    const Vec3 wanted = velocity;
    if (scene.scenes().lacks_ground(node, here + wanted * seconds)) {
      velocity = {0, wanted.y, 0};
    }
    detail::move_character(*body.character, *body.walker, bodies.jolt(), seconds);
    velocity = {wanted.x, velocity.y, wanted.z};
    *scene.world().edit<Character>(body.node) = *body.character;
  }

  Scene& scene;
  Bodies bodies;
  detail::Triggers triggers;
};

Physics::Physics() = default;
Physics::~Physics() = default;

void Physics::declare(Registry& registry) {
  registry.component<Collider>();
  registry.component<RigidBody>();
  registry.component<Character>();
  registry.event<TriggerEnter>("trigger_enter");
  registry.event<TriggerStay>("trigger_stay");
  registry.event<TriggerExit>("trigger_exit");
  registry.function(
      "physics", "raycast", "The first solid thing between two points, or nil.",
      {"from", "to", "options"},
      [this](Vec3 from, Vec3 to, const RayOptions& options) { return raycast(from, to, options); });
  registry.method("RigidBody", "impulse", "Gives the body a push, in kg·m/s, through its centre.",
                  {"impulse"}, [this](Entity self, Vec3 impulse) {
                    constexpr float max_speed = 500;
                    RigidBody& body = *running_->scene.world().edit<RigidBody>(self);
                    body.velocity =
                        glm::clamp(body.velocity + impulse / body.mass, -max_speed, max_speed);
                  });
}

Status Physics::start(Simulation& simulation) {
  detail::prepare_jolt();
  Scene& scene = simulation.module<Scene>();
  running_ = std::make_unique<Running>(scene);
  Running& running = *running_;
  scene.on_created([&running, &scene](const NewNodes& created) -> Status {
    for (const Entity node : created.nodes) {
      HELIO_TRY(scene.tolerate(created, running.bodies.reconcile(node, Bodies::Travel::Jump)));
    }
    return {};
  });
  scene.on_switched([&running](std::span<const Entity> nodes) {
    for (const Entity node : nodes) {
      running.bodies.reconcile_or_report(node, Bodies::Travel::Jump);
    }
  });
  scene.on_teleported([&running, &scene](Entity root) {
    scene.hierarchy().each_in_subtree(
        root, [&](Entity node) { running.bodies.reconcile_or_report(node, Bodies::Travel::Jump); });
  });
  scene.scenes().solids = {
      .ground_of = [&running](Entity node) { return running.bodies.ground_of(node); },
      .each_character =
          [&running](const std::function<void(Entity)>& visit) {
            running.bodies.each_character([&](const detail::Body& body) { visit(body.node); });
          }};
  scene.on_reloaded([&running](const Reloaded& reloaded) { running.bodies.reload(reloaded); });
  simulation.add_state({module_name,
                        [&running](ByteWriter& out) {
                          running.bodies.save(out);
                          running.triggers.save(out);
                          return Status();
                        },
                        [&running](ByteReader& in) {
                          running.bodies.restore(in);
                          running.triggers.restore(in);
                          return Status();
                        }});
  simulation.schedule().add(
      {.name = "physics.step",
       .phase = Phase::PostUpdate,
       .before = {scene_system::moved},
       .reads = access<GameTime, Node, Family, Collider, Model, Scenes>(),
       .writes =
           access<Physics, RigidBody, Character, Transform, Hierarchy, Interpolation, EventQueue>(),
       .run = [&running] { running.tick(); }});
  return {};
}

std::optional<RayHit> Physics::raycast(Vec3 from, Vec3 to, const RayOptions& options) const {
  if (from == to) {
    return std::nullopt;
  }
  const Bodies& bodies = running_->bodies;
  const BodiesWhere wanted([&](JPH::BodyID id) {
    const Entity node = bodies.node_of(id);
    return node != options.ignore && running_->scene.active(node);
  });
  const JPH::RRayCast ray(detail::to_jolt(from), detail::to_jolt(to - from));
  NearestHit nearest;
  bodies.jolt().queries().CastRay(ray, {}, nearest, {}, {}, wanted);
  if (!nearest.hit) {
    return std::nullopt;
  }
  const JPH::RayCastResult& hit = *nearest.hit;
  const JPH::RVec3 point = ray.GetPointOnRay(hit.mFraction);
  const JPH::Vec3 normal = bodies.jolt()
                               .bodies()
                               .GetTransformedShape(hit.mBodyID)
                               .GetWorldSpaceSurfaceNormal(hit.mSubShapeID2, point);
  return RayHit{bodies.node_of(hit.mBodyID), detail::from_jolt(point), detail::from_jolt(normal),
                hit.mFraction * glm::length(to - from)};
}

}  // namespace helio
