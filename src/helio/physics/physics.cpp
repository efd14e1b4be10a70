#include "helio/physics/physics.hpp"

#include "helio/physics/detail/casts.hpp"
#include "helio/physics/detail/characters.hpp"
#include "helio/physics/detail/forces.hpp"
#include "helio/physics/detail/joint_set.hpp"
#include "helio/physics/detail/outlines.hpp"
#include "helio/physics/detail/owed_exits.hpp"
#include "helio/physics/detail/physics_functions.hpp"
#include "helio/physics/detail/triggers.hpp"

namespace helio {

using detail::Bodies;

struct Physics::Running {
  explicit Running(Scene& owner) : scene(owner), bodies(owner) {}

  void tick() {
    bodies.reconcile_changed();
    joints.reconcile();
    const GameClock& clock = scene.simulation().time().game;
    // No step is longer than a tick at normal speed, so fast time passes through nothing.
    const auto steps = static_cast<int>(std::ceil(clock.step));
    for (int number = 0; number < steps; ++number) {
      step(clock.seconds() / static_cast<float>(steps), number == 0);
    }
    bodies.settle();
    forces.clear();
    if (shown) {
      detail::draw_outlines(bodies, joints, {});
    }
  }

  void step(float seconds, bool first_of_tick) {
    EventQueue& events = scene.simulation().events();
    bodies.drive_kinematic(seconds);
    bodies.each_character(
        [&](detail::Body& body) { detail::walk_character(body, bodies, contacts, seconds); });
    bodies.drive_carried(seconds);
    forces.apply();
    contacts.begin_step();
    bodies.step(seconds);
    triggers.update(bodies, events, first_of_tick);
    contacts.end_step(events, first_of_tick);
    joints.break_overloaded(seconds, events);
  }

  void note_sleepers(std::span<const Entity> nodes) {
    using enum detail::OwedExits::Of;
    std::vector sleepers(std::from_range, nodes);
    std::ranges::sort(sleepers);
    triggers.each_pair([&](Entity one, Entity other) { exits.add(Trigger, one, other, sleepers); });
    contacts.each_pair([&](Entity one, Entity other) { exits.add(Contact, one, other, sleepers); });
  }

  void save(ByteWriter& out) const {
    bodies.save(out);
    joints.save(out);
    bodies.save_motion(out);
    triggers.save(out);
    contacts.save(out);
    forces.save(out);
    exits.save(out);
  }

  void restore(ByteReader& in) {
    joints.forget();
    bodies.restore(in);
    joints.restore(in);
    bodies.restore_motion(in);
    triggers.restore(in);
    contacts.restore(in);
    forces.restore(in);
    exits.restore(in);
  }

  Scene& scene;
  Bodies bodies;
  detail::JointSet joints{bodies};
  detail::ContactPairs contacts{bodies};
  detail::Forces forces{bodies};
  detail::Triggers triggers;
  detail::OwedExits exits;
  std::vector<Entity> overlapping;
  bool shown = false;
};

Physics::Physics() = default;
Physics::~Physics() = default;

void Physics::declare(Registry& registry) {
  registry.component<Collider>();
  registry.component<RigidBody>();
  registry.component<Character>();
  registry.component<Joint>();
  registry.event<TriggerEnter>("trigger_enter");
  registry.event<TriggerStay>("trigger_stay");
  registry.event<TriggerExit>("trigger_exit");
  registry.event<ContactEnter>("contact_enter");
  registry.event<ContactStay>("contact_stay");
  registry.event<ContactExit>("contact_exit");
  registry.event<JointBreak>("joint_break");
  detail::declare_physics_functions(registry, *this);
}

Status Physics::start(Simulation& simulation) {
  detail::prepare_jolt();
  Scene& scene = simulation.module<Scene>();
  running_ = std::make_unique<Running>(scene);
  Running& running = *running_;
  Bodies& bodies = running.bodies;
  scene.on_created([&running, &simulation](const NewNodes& created) {
    running.exits.pay(created.nodes,
                      created.how == Appearance::Woken ? &simulation.events() : nullptr);
    return running.bodies.admit(created);
  });
  scene.on_sleeping([&running](std::span<const Entity> nodes) { running.note_sleepers(nodes); });
  scene.on_forgotten(
      [&running](std::span<const Entity> nodes) { running.exits.pay(nodes, nullptr); });
  scene.on_switched(
      [&bodies](std::span<const Entity> nodes) { bodies.reconcile(nodes, Bodies::Travel::Jump); });
  scene.on_teleported([&bodies](Entity root) { bodies.teleport(root); });
  scene.on_reloaded([&bodies](const Reloaded& reloaded) { bodies.reload(reloaded); });
  scene.scenes().solids = {
      .ground_of = [&bodies](Entity node) { return bodies.survey().ground_of(node); },
      .each_character =
          [&bodies](const std::function<void(Entity)>& visit) {
            bodies.each_character([&](const detail::Body& body) { visit(body.node); });
          }};
  simulation.add_state({module_name,
                        [&running](ByteWriter& out) {
                          running.save(out);
                          return Status();
                        },
                        [&running](ByteReader& in) {
                          running.restore(in);
                          return Status();
                        }});
  simulation.schedule().add(
      {.name = "physics.step",
       .phase = Phase::PostUpdate,
       .after = {scene_system::driven},
       .before = {scene_system::stepped},
       .reads = access<GameTime, Node, Family, Collider, Model, Scenes, View>(),
       .writes = access<Physics, RigidBody, Character, Joint, Transform, Hierarchy, Interpolation,
                        EventQueue, DebugLines>(),
       .run = [&running] { running.tick(); }});
  return {};
}

CollisionLayers& Physics::layers() const {
  return running_->bodies.layers();
}

std::optional<RayHit> Physics::raycast(Vec3 from, Vec3 to, const QueryFilter& filter) const {
  return detail::cast_ray(running_->bodies, from, to, filter);
}

Result<std::optional<RayHit>> Physics::shapecast(const QueryShape& shape, Vec3 from, Vec3 to,
                                                 const QueryFilter& filter) const {
  return detail::cast_shape(running_->bodies, shape, from, to, filter);
}

Result<std::span<const Entity>> Physics::overlap(const QueryShape& shape, Vec3 center,
                                                 const QueryFilter& filter) {
  HELIO_TRY(detail::find_overlaps(running_->bodies, shape, center, filter, running_->overlapping));
  return running_->overlapping;
}

void Physics::impulse(Entity node, Vec3 impulse, std::optional<Vec3> point) {
  running_->forces.impulse(node, impulse, point);
}

void Physics::angular_impulse(Entity node, Vec3 impulse) {
  running_->forces.angular_impulse(node, impulse);
}

void Physics::add_force(Entity node, Vec3 force, std::optional<Vec3> point) {
  running_->forces.add_force(node, force, point);
}

void Physics::add_torque(Entity node, Vec3 torque) {
  running_->forces.add_torque(node, torque);
}

bool Physics::sleeping(Entity node) {
  const JPH::Body* const body = running_->bodies.dynamic_body_now(node);
  return body != nullptr && !body->IsActive();
}

void Physics::wake(Entity node) {
  if (const JPH::Body* const body = running_->bodies.dynamic_body_now(node)) {
    running_->bodies.jolt().bodies().ActivateBody(body->GetID());
  }
}

float Physics::joint_position(Entity node) const {
  return running_->joints.position_of(node);
}

void Physics::draw(Entity node) const {
  detail::draw_outlines(running_->bodies, running_->joints, node);
}

void Physics::show_colliders(bool shown) {
  running_->shown = shown;
}

}  // namespace helio
