// The part of `Bodies` that finds what has changed in the nodes, and passes it on.
#include "helio/physics/detail/bodies.hpp"

#include <algorithm>

#include "helio/asset/table_data.hpp"
#include "helio/physics/detail/sieves.hpp"

namespace helio::detail {
namespace {

Result<Value> load_layer_names(AssetStore& assets) {
  const AssetRecord* const record = assets.catalog().find(collision_layers_path);
  return record != nullptr ? assets.load(record->guid, asset_type::table, decode_table) : Value();
}

/// Whether the nodes below it are to it what they were: its parts, or carried by it, or neither.
bool same_role(const Blueprint* built, const std::optional<BodySketch>& wanted) {
  const auto role = [](const auto& body) {
    return std::pair(body.rigid_body ? std::optional(body.rigid_body->kind) : std::nullopt,
                     static_cast<bool>(body.character));
  };
  const auto none = role(BodySketch());
  return (built != nullptr ? role(*built) : none) == (wanted ? role(*wanted) : none);
}

bool is_current(const Blueprint* built, const std::optional<BodySketch>& wanted) {
  if (built == nullptr || !wanted) {
    return built == nullptr && !wanted;
  }
  return same_state(*built, *wanted) && same_build(*built, *wanted);
}

}  // namespace

Bodies::Bodies(Scene& scene)
    : scene_(scene),
      survey_(scene),
      layers_([&scene] { return load_layer_names(scene.assets()); }),
      shapes_(scene.assets()),
      pair_filter_(new PairFilter(*this)) {
  make_jolt();
  scene.hierarchy().on_moved([this](std::span<const Entity> nodes) {
    for (const Entity node : nodes) {
      note_moved(node);
    }
  });
  World& world = scene.world();
  const auto note = [this](Entity node) { changed_.push_back(node); };
  world.on_remove<Collider>(note);
  world.on_remove<RigidBody>(note);
  world.on_remove<Character>(note);
  world.on_remove<Model>(note);
  world.on_remove<Node>([this](Entity node) {
    remove(handle_of(node));
    if (const Body* const whole = bodies_.find(whole_handle_of(node))) {
      changed_.push_back(whole->node);
    }
  });
}

Bodies::~Bodies() = default;

BodyHandle Bodies::handle_of(Entity node) const {
  const BodyHandle handle = node.index < known_.size() ? known_[node.index].own : BodyHandle();
  const Body* const body = bodies_.find(handle);
  return body != nullptr && body->node == node ? handle : BodyHandle();
}

BodyHandle Bodies::whole_handle_of(Entity node) const {
  const Known* const entry = node.index < known_.size() ? &known_[node.index] : nullptr;
  return entry != nullptr && entry->part == node && bodies_.contains(entry->whole) ? entry->whole
                                                                                   : BodyHandle();
}

Bodies::Known& Bodies::known(Entity node) {
  if (node.index >= known_.size()) {
    known_.resize(node.index + 1);
  }
  return known_[node.index];
}

// A step moves no part within its body, and has told the blueprints of the poses that it wrote.
void Bodies::note_moved(Entity node) {
  const bool is_news = settling_ ? node.index < known_.size() &&
                                       known_[node.index].written_in != steps_ && handle_of(node)
                                 : knows(node);
  if (is_news) {
    changed_.push_back(node);
  }
}

void Bodies::settle() {
  scene_.world().advance(rigid_body_changes_);
  settling_ = true;
  scene_.hierarchy().update();
  settling_ = false;
}

void Bodies::gather(std::span<const Entity> nodes) {
  const World& world = scene_.world();
  gathered_.clear();
  const auto add = [&](Entity node) {
    if (node && std::exchange(known(node).gathered, node) != node) {
      gathered_.push_back(node);
    }
  };
  const auto add_with_wholes = [&](Entity node) {
    if (node.index < known_.size() && known_[node.index].gathered == node) {
      return;
    }
    if (const Body* const was_in = bodies_.find(whole_handle_of(node))) {
      add(was_in->node);
    }
    if (world.has<RigidBody>(node) || world.has<Character>(node)) {
      add(node);
    } else if (world.has<Collider>(node) || handle_of(node)) {
      add(node);
      add(survey_.whole_of(node));
    }
  };
  std::ranges::for_each(nodes, add_with_wholes);
  // It is all found before any is built, as the order of building decides the bodies' ids.
  due_.clear();
  for (std::size_t next = 0; next < gathered_.size(); ++next) {  // NOLINT(*-loop-convert): grows.
    const Entity node = gathered_[next];
    const std::optional<BodySketch> wanted = survey_.sketch(node);
    const Body* const body = find(node);
    if (is_current(body, wanted)) {
      continue;
    }
    due_.push_back(node);
    if (!same_role(body, wanted) && scene_.valid(node)) {
      scene_.hierarchy().each_in_subtree(node, add_with_wholes);
    }
  }
  for (const Entity node : gathered_) {
    known_[node.index].gathered = {};
  }
}

void Bodies::reconcile_due(Travel travel) {
  for (const Entity node : due_) {
    if (const Status status = reconcile_body(node, travel); !status) {
      scene_.simulation().log().fault(status.error());
    }
  }
}

void Bodies::reconcile(std::span<const Entity> nodes, Travel travel) {
  gather(nodes);
  reconcile_due(travel);
}

Status Bodies::admit(const NewNodes& created) {
  gather(created.nodes);
  for (const Entity node : due_) {
    HELIO_TRY(scene_.tolerate(created, reconcile_body(node, Travel::Jump)));
  }
  return {};
}

void Bodies::teleport(Entity root) {
  teleported_.clear();
  scene_.hierarchy().each_in_subtree(root, [&](Entity node) { teleported_.push_back(node); });
  reconcile(teleported_, Travel::Jump);
  for (const Entity node : teleported_) {
    if (const Body* const body = find(node);
        body != nullptr && !body->id.IsInvalid() && body->kind() == BodyKind::Kinematic) {
      jolt_->move_at_once(body->id, body->pose);
    }
  }
}

const JPH::Body* Bodies::dynamic_body_now(Entity node) {
  reconcile({&node, 1}, Travel::Sweep);
  const Body* const body = find(node);
  return body != nullptr && body->kind() == BodyKind::Dynamic ? jolt_->find(body->id) : nullptr;
}

void Bodies::reconcile_changed() {
  World& world = scene_.world();
  scene_.hierarchy().update();
  const auto note = [this](std::span<const Entity> nodes, const auto* /*components*/) {
    changed_.append_range(nodes);
  };
  const auto note_known = [this](Entity node, const auto& /*component*/) {
    if (knows(node)) {
      changed_.push_back(node);
    }
  };
  world.each_changed_run<Collider>(cursors_[0], note);
  world.each_changed_run<RigidBody>(rigid_body_changes_, note);
  world.each_changed_run<Character>(cursors_[1], note);
  world.each_changed<Model>(cursors_[2], note_known);
  world.each_changed<Node>(cursors_[3], note_known);
  if (const std::uint64_t ground = scene_.scenes().ground_version();
      std::exchange(ground_seen_, ground) != ground) {
    world.each<const RigidBody>(note_known);
  }
  gather(changed_);
  changed_.clear();
  std::ranges::sort(due_);
  reconcile_due(Travel::Sweep);
}

void Bodies::reload(const Reloaded& reloaded) {
  const AssetRecord* const names = scene_.assets().catalog().find(collision_layers_path);
  const bool renamed = names != nullptr && reloaded.has(names->guid);
  if (renamed) {
    layers_.forget();
  } else if (!reloaded.has_type(asset_type::model) && !reloaded.has_type(asset_type::table)) {
    return;
  }
  const auto uses_names = [&](const auto& component) {
    return renamed && (component.layer != Collider().layer || !component.mask.empty());
  };
  std::vector<Entity> stale;
  scene_.world().each<const Collider>([&](Entity node, const Collider& collider) {
    if (uses_names(collider) || reloaded.has(survey_.asset_of(node, collider))) {
      stale.push_back(node);
    }
  });
  scene_.world().each<const Character>([&](Entity node, const Character& character) {
    if (uses_names(character)) {
      stale.push_back(node);
    }
  });
  for (const Entity node : stale) {
    remove(handle_of(node));
    remove(whole_handle_of(node));
  }
  reconcile(stale, Travel::Jump);
}

Status Bodies::reconcile_body(Entity node, Travel travel) {
  const std::optional<BodySketch> wanted = survey_.sketch(node);
  const BodyHandle handle = handle_of(node);
  Body* const body = bodies_.find(handle);
  // One that failed to build would only fail again.
  if (body != nullptr && wanted && same_build(*body, *wanted) &&
      (body->held == wanted->held || body->id.IsInvalid())) {
    update(*body, *wanted, travel);
    return {};
  }
  // A platform that changes its shape as it moves starts from where it was, so it still carries.
  std::optional<Pose> start;
  if (const JPH::Body* const was = body != nullptr ? jolt_->find(body->id) : nullptr;
      was != nullptr && body->kind() == BodyKind::Kinematic && travel == Travel::Sweep) {
    start = {from_jolt(was->GetPosition()), from_jolt(was->GetRotation())};
  }
  remove(handle);
  if (!wanted) {
    return {};
  }
  const BodyHandle made = bodies_.insert({blueprint_of(*wanted)});
  HELIO_TRY(build(made));
  if (start && kinematic_.contains(made)) {
    jolt_->move_at_once(bodies_[made].id, *start);
  }
  return {};
}

void Bodies::update(Body& body, const BodySketch& wanted, Travel travel) {
  const Pose pose_before = body.pose;
  const std::optional<RigidBody> rigid_before = body.rigid_body;
  copy_state(body, wanted);
  if (body.id.IsInvalid()) {
    return;
  }
  if (body.walker != nullptr) {
    if (body.pose.position != pose_before.position) {
      const PartSieve sieve(*this, body);
      jolt_->wake_around(body.id);
      body.walker->SetPosition(to_jolt(body.pose.position));
      jolt_->wake_around(body.id);
      body.walker->RefreshContacts({}, {}, sieve, sieve, jolt_->scratch());
      if (travel == Travel::Jump) {
        body.character->platform_velocity = Vec3(0);
        scene_.world().edit<Character>(body.node)->platform_velocity = Vec3(0);
      }
    }
    return;
  }
  if (pose_before != body.pose && body.kind() != BodyKind::Kinematic) {
    jolt_->move_at_once(body.id, body.pose);
  }
  if (pose_before != body.pose && on_moved) {
    on_moved(body);
  }
  if (body.kind() == BodyKind::Dynamic && body.rigid_body != rigid_before) {
    const RigidBody& rigid = *body.rigid_body;
    JPH::Body& moving = *jolt_->find(body.id);
    moving.SetLinearVelocityClamped(to_jolt(rigid.velocity));
    moving.SetAngularVelocityClamped(to_jolt(rigid.angular_velocity));
    moving.SetAllowSleeping(rigid.can_sleep);
    moving.GetMotionProperties()->SetGravityFactor(rigid.gravity_scale);
    moving.GetMotionProperties()->SetLinearDamping(rigid.damping);
    moving.GetMotionProperties()->SetAngularDamping(rigid.angular_damping);
    jolt_->bodies().ActivateBody(body.id);
  }
}

}  // namespace helio::detail
