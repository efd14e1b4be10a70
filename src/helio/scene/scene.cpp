#include "helio/scene/scene.hpp"

#include <algorithm>
#include <ranges>

#include "helio/core/serialize.hpp"
#include "helio/scene/detail/scene_functions.hpp"
#include "helio/scene/detail/visual_functions.hpp"
#include "helio/scene/effects.hpp"
#include "helio/scene/pool.hpp"

namespace helio {

void describe(Description<SpawnOptions>& type) {
  type.field("position", &SpawnOptions::position, "Relative to the parent.")
      .field("rotation", &SpawnOptions::rotation, "Relative to the parent.")
      .field("parent", &SpawnOptions::parent, "None makes it a root.")
      .field("props", &SpawnOptions::props, "Properties for the root's scripts.");
}

void Scene::declare(Registry& registry) {
  registry.internal_component<Node>();
  registry.internal_component<Family>();
  registry.internal_component<Inactive>();
  registry.component<Transform>();
  registry.component<Camera>();
  registry.component<Light>();
  registry.component<Model>();
  registry.component<Shape>();
  registry.component<Materials>();
  registry.component<PostProcess>();
  registry.component<Particles>();
  registry.component<Sprite>();
  registry.component<Foreground>();
  registry.component<Sky>();
  registry.component<Observer>();
  detail::declare_scene_functions(registry, *this);
  detail::declare_visual_functions(registry, *this);
  declare_pools(registry, *this);
}

Status Scene::start(Simulation& simulation) {
  simulation_ = &simulation;
  hierarchy_.emplace(world(), simulation.jobs());
  interpolation_.emplace(world(), *hierarchy_);
  world().on_remove<Node>([this](Entity node) {
    const Node& identity = *world().get<Node>(node);
    HELIO_ASSERT(identity.destroyed, "a node was destroyed through the world, not through Scene");
    for (const Name name : {identity.path, identity.name, identity.tags}) {
      names_.release(name);
    }
  });
  assets_.set_log(&simulation.log());
  start_pools(*this);
  add_state();
  scenes_.start();
  add_systems();
  return {};
}

void Scene::stop() {
  assets_.set_log(nullptr);
}

void Scene::add_state() {
  const auto save = [this](ByteWriter& out) {
    out.write(next_serial_);
    write_binary(destroyed_, out);
    names_.save(out);
    return Status();
  };
  const auto restore = [this](ByteReader& in) {
    next_serial_ = in.read<std::int64_t>();
    destroyed_ = read_binary<std::vector<Entity>>(in);
    names_.restore(in);
    world().each<const Node>([&](const Node& node) {
      if (!names_.contains(node.path) || !names_.contains(node.name) ||
          !names_.contains(node.tags)) {
        in.reject();
      }
    });
    hierarchy_->rebuild();
    interpolation_->forget_all();
    debug_lines_.clear();
    bursts_.clear();
    settle();
    return Status();
  };
  simulation_->add_state({module_name, save, restore});
}

void Scene::add_systems() {
  namespace names = scene_system;
  Schedule& schedule = simulation_->schedule();
  schedule.add({.name = names::load, .phase = Phase::PreUpdate, .run = [this] {
                  debug_lines_.begin_tick();
                  scenes_.tick();
                }});
  schedule.add({.name = names::begin_tick,
                .phase = Phase::PreUpdate,
                .after = {names::load},
                .writes = access<Interpolation>(),
                .run = [this] { interpolation_->begin_tick(); }});
  schedule.add({.name = names::steered, .phase = Phase::PostUpdate});
  schedule.add({.name = names::driven, .phase = Phase::PostUpdate, .after = {names::steered}});
  schedule.add({.name = names::stepped, .phase = Phase::PostUpdate, .after = {names::driven}});
  schedule.add({.name = names::moved, .phase = Phase::PostUpdate, .after = {names::stepped}});
  schedule.add({.name = names::reacted, .phase = Phase::PostUpdate, .after = {names::moved}});
  schedule.add({.name = names::free_nodes,
                .phase = Phase::PostUpdate,
                .after = {names::reacted},
                .run = [this] {
                  simulation_->flush();
                  free_nodes();
                }});
  schedule.add({.name = names::end_tick,
                .phase = Phase::PostUpdate,
                .after = {names::free_nodes},
                .reads = access<Transform, Family>(),
                .writes = access<Hierarchy, Interpolation>(),
                .run = [this] {
                  hierarchy_->update();
                  interpolation_->end_tick();
                }});
  schedule.add(
      {.name = names::choose_view,
       .phase = Phase::Render,
       .reads = access<Camera, Node, Transform, Family, Hierarchy, Interpolation, Scenes>(),
       .writes = access<View>(),
       .run = [this] { choose_view(); }});
  schedule.add({.name = names::view_ready, .phase = Phase::Render, .after = {names::choose_view}});
  schedule.add({.name = names::end_frame, .phase = Phase::EndFrame, .run = [this] {
                  bursts_.clear();
                  assets_.end_frame();
                }});
}

void Scene::destroy(Entity node) {
  if (!valid(node)) {
    return;
  }
  hierarchy_->each_in_subtree(node, [&](Entity below) {
    Node& identity = *world().edit<Node>(below);
    if (!std::exchange(identity.destroyed, true)) {
      destroyed_.push_back(below);
      note_destroyed_for_pools(world(), identity);
    }
  });
}

void Scene::free_nodes() {
  Nodes batch(&scratch_);
  for (std::size_t told = 0; told < destroyed_.size();) {  // A hook may destroy more.
    batch.assign(destroyed_.begin() + static_cast<std::ptrdiff_t>(told), destroyed_.end());
    told = destroyed_.size();
    for (const auto& hook : freeing_hooks_) {
      hook(batch);
    }
  }
  for (const Entity root : destroyed_) {
    if (!world().alive(root)) {
      continue;  // It went with its parent.
    }
    batch.clear();
    hierarchy_->each_in_subtree(root, [&](Entity node) { batch.push_back(node); });
    for (const Entity node : std::views::reverse(batch)) {
      hierarchy_->erase(node);
      if (world().get<Node>(node)->pool) {
        world().destroy(node,
                        [this](const Type& type, void* value) { leftovers_.keep(type, value); });
      } else {
        world().destroy(node);
      }
    }
  }
  destroyed_.clear();
}

Status Scene::set_parent(Entity node, Entity parent) {
  HELIO_TRY(hierarchy_->set_parent(node, parent));
  spread_activity(node);
  return {};
}

void Scene::set_active(Entity node, bool on) {
  if (world().get<Node>(node)->switched_on != on) {
    world().edit<Node>(node)->switched_on = on;
    spread_activity(node);
  }
}

void Scene::spread_activity(Entity root) {
  World& nodes = world();
  const auto is_wrong = [&](Entity node) {
    const bool held =
        !nodes.get<Node>(node)->switched_on || nodes.has<Inactive>(hierarchy_->parent(node));
    return held != nodes.has<Inactive>(node);
  };
  if (!is_wrong(root)) {
    return;
  }
  Nodes switched(&scratch_);
  hierarchy_->each_in_subtree(root, [&](Entity node) {
    if (!is_wrong(node)) {
      return;
    }
    switched.push_back(node);
    if (nodes.has<Inactive>(node)) {
      nodes.remove<Inactive>(node);
    } else {
      nodes.add<Inactive>(node);
    }
  });
  for (const auto& hook : switched_hooks_) {
    hook(switched);
  }
}

void Scene::settle() {
  hierarchy_->update();
  hierarchy_->matrices().trim();
  interpolation_->begin_tick();
}

void Scene::teleport(Entity node, Vec3 position) {
  hierarchy_->set_world_position(node, position);
  interpolation_->skip(node);
  for (const auto& hook : teleported_hooks_) {
    hook(node);
  }
}

Entity Scene::active_camera() {
  return find_best<Camera>([](const Camera& camera) {
    return camera.enabled && camera.output == CameraOutput::Main
               ? std::optional<std::int64_t>(camera.priority)
               : std::nullopt;
  });
}

void Scene::choose_view() {
  const Entity camera = active_camera();
  if (!camera && scenes_.changing()) {  // The next scene's has yet to arrive.
    view_.node = {};
    return;
  }
  view_ = camera ? view_from(camera) : View{.rotation = look_rotation(-View().position)};
}

View Scene::view_from(Entity camera) {
  const Pose pose = to_pose(interpolation_->drawn_matrix(camera, simulation_->frame().fraction));
  // The matrices say how far it has yet to turn, but under a stretch not where it faces.
  const Quat behind =
      pose.rotation * glm::conjugate(to_pose(hierarchy_->world_matrix(camera)).rotation);
  return {camera, *world().get<Camera>(camera), pose.position,
          behind * hierarchy_->current_world_pose(camera).rotation};
}

double Scene::drawn_seconds() const {
  const GameClock& clock = simulation_->time().game;
  return (clock.now - (1 - simulation_->frame().fraction) * clock.step) / ticks_per_second;
}

}  // namespace helio
