#include "helio/physics/detail/joint_set.hpp"

#include <algorithm>

#include "helio/core/serialize.hpp"

namespace helio::detail {
namespace {

std::uint32_t& number_for(std::vector<std::uint32_t>& numbers, Entity node) {
  numbers.resize(std::max<std::size_t>(numbers.size(), node.index + 1));
  return numbers[node.index];
}

/// The space in which a joint holds a body. A character's capsule neither turns nor scales.
Pose space_of(const Body* body, const Pose& pose) {
  if (body == nullptr || body->character) {
    return {.position = pose.position};
  }
  return {pose.position, pose.rotation, with_some_size(body->pose.scale)};
}

bool is_taken_with(const JointRest& rest, const Joint& joint, Entity own, Entity other) {
  return rest.kind == joint.kind && rest.other == joint.other && rest.anchor == joint.anchor &&
         rest.other_anchor == joint.other_anchor && rest.axis == joint.axis &&
         rest.own_end.body == own && rest.other_end.body == other;
}

}  // namespace

JointSet::JointSet(Bodies& bodies) : bodies_(bodies) {
  bodies.on_moved = [this](const Body& body) {
    if (body.node.index >= counts_.size() || counts_[body.node.index] == 0) {
      return;
    }
    for (const Tie& tie : ties_) {
      if (tie.joint.rest->own_end.body == body.node ||
          tie.joint.rest->other_end.body == body.node) {
        wake(tie);
      }
    }
  };
  bodies.on_removing = [this](const Body& body) {
    const auto is_tied = [&] {
      return body.node.index < counts_.size() && counts_[body.node.index] != 0;
    };
    for (std::size_t place = ties_.size(); place-- > 0 && is_tied();) {
      const JointRest& rest = *ties_[place].joint.rest;
      if (rest.own_end.body == body.node || rest.other_end.body == body.node) {
        untie(place);
      }
    }
  };
}

std::optional<std::size_t> JointSet::place_of(Entity node) const {
  const std::size_t place = node.index < places_.size() ? places_[node.index] : ties_.size();
  return place < ties_.size() && ties_[place].node == node ? std::optional(place) : std::nullopt;
}

void JointSet::reconcile() {
  World& world = bodies_.scene().world();
  for (std::size_t place = ties_.size(); place-- > 0;) {
    if (!world.has<Joint>(ties_[place].node)) {
      untie(place);
    }
  }
  world.each<const Joint>([&](Entity node, const Joint& joint) {
    const bool wanted = prepare(node, joint);
    const std::optional<std::size_t> place = place_of(node);
    Tie* const tied = place ? &ties_[*place] : nullptr;
    if (tied != nullptr && wanted && tied->joint.rest == joint.rest &&
        tied->joint.collide == joint.collide) {
      if (tied->joint != joint) {
        tied->joint = joint;
        tune_constraint(*tied->constraint, joint);
        wake(*tied);
      }
      return;
    }
    if (place) {
      untie(*place);
    }
    if (wanted) {
      tie(node, joint);
    }
  });
}

bool JointSet::prepare(Entity node, const Joint& joint) {
  Scene& scene = bodies_.scene();
  const auto edit = [&]() -> Joint& { return *scene.world().edit<Joint>(node); };
  if (joint.broken && joint.rest) {
    edit().rest.reset();
  }
  if (joint.broken || !scene.active(node) || scene.world().get<Node>(node)->arriving ||
      (joint.other && !scene.active(joint.other))) {
    return false;
  }
  const Entity own = bodies_.survey().body_at(node);
  const Entity other = bodies_.survey().body_at(joint.other);
  Status sound = check_joint(joint);
  if (!own) {
    sound = fail("there is no RigidBody, solid Collider or Character on the node or above it");

  } else if (own == other) {
    sound = fail("`other` is of the same body");
  }
  if (joint.refused == sound.has_value()) {
    edit().refused = !sound;
    if (!sound) {
      scene.simulation().log().fault(
          scene.fault_in(node, sound.error().within("Joint").describe()));
    }
  }
  if (!sound || !can_tie({.own_end = {own}, .other_end = {other}})) {
    return false;
  }
  if (!joint.rest || !is_taken_with(*joint.rest, joint, own, other)) {
    const JointRest rest = take_rest(node, joint, own, other);
    if (!in_range({.position = rest.own_end.point}) ||
        !in_range({.position = rest.other_end.point})) {
      return false;  // A node's transform has overflowed, and would spoil the bodies.
    }
    edit().rest = rest;
  }
  return true;
}

bool JointSet::can_tie(const JointRest& rest) const {
  const auto is_in_jolt = [&](Entity node) {
    const Body* const body = bodies_.find(node);
    return body != nullptr && !body->id.IsInvalid();
  };
  return is_in_jolt(rest.own_end.body) && (!rest.other_end.body || is_in_jolt(rest.other_end.body));
}

JointRest JointSet::take_rest(Entity node, const Joint& joint, Entity own, Entity other) const {
  const Hierarchy& hierarchy = bodies_.scene().hierarchy();
  const Affine matrix = hierarchy.current_world_matrix(node);
  const Vec3 anchor = matrix.transform_point(joint.anchor);
  const Vec3 other_anchor =
      joint.kind == JointKind::Distance
          ? hierarchy.current_world_matrix(joint.other).transform_point(joint.other_anchor)
          : anchor;
  // What points -Z along the axis, after what turns X into -Z.
  const Quat frame =
      look_rotation(matrix.transform_vector(joint.axis)) * axis_angle({0, 1, 0}, pi / 2);
  const auto end_at = [&](Entity body, Vec3 point) {
    const Pose space = space_of(bodies_.find(body), hierarchy.current_world_pose(body));
    const Quat back = glm::conjugate(space.rotation);
    return JointEnd{body, back * (point - space.position) / space.scale,
                    glm::normalize(back * frame)};
  };
  return {joint.kind,
          joint.other,
          joint.anchor,
          joint.other_anchor,
          joint.axis,
          end_at(own, anchor),
          end_at(other, other_anchor),
          glm::distance(anchor, other_anchor)};
}

void JointSet::tie(Entity node, const Joint& joint) {
  const JointRest& rest = *joint.rest;
  const auto hold = [&](const JointEnd& end, Entity far_body) -> ConstraintEnd {
    Body* const body = bodies_.find(end.body);
    if (body == nullptr) {
      return {JPH::Body::sFixedToWorld, end.point, end.rotation};
    }
    ++number_for(counts_, end.body);
    if (!joint.collide && far_body) {
      body->apart.push_back(far_body);
      bodies_.filter_pairs_of(*body);
    }
    const Vec3 point = end.point * space_of(body, {}).scale;
    return {*bodies_.jolt().find(body->id), point - from_jolt(body->shape->GetCenterOfMass()),
            end.rotation};
  };
  const ConstraintEnd other = hold(rest.other_end, rest.own_end.body);
  const ConstraintEnd own = hold(rest.own_end, rest.other_end.body);
  number_for(places_, node) = static_cast<std::uint32_t>(ties_.size());
  const Tie& made = ties_.emplace_back(node, joint, make_constraint(joint.kind, other, own));
  tune_constraint(*made.constraint, joint);
  bodies_.jolt().system().AddConstraint(made.constraint);
  wake(made);
}

void JointSet::untie(std::size_t place) {
  Tie& gone = ties_[place];
  const JointRest& rest = *gone.joint.rest;
  const auto release = [&](Entity near_body, Entity far_body) {
    if (Body* const body = bodies_.find(near_body)) {
      --counts_[near_body.index];
      if (!gone.joint.collide && far_body) {
        body->apart.erase(std::ranges::find(body->apart, far_body));
      }
    }
  };
  release(rest.own_end.body, rest.other_end.body);
  release(rest.other_end.body, rest.own_end.body);
  wake(gone);
  bodies_.jolt().system().RemoveConstraint(gone.constraint);
  places_[ties_.back().node.index] = static_cast<std::uint32_t>(place);
  std::swap(gone, ties_.back());  // As Jolt fills the gap.
  ties_.pop_back();
}

void JointSet::wake(const Tie& tie) {
  for (const JPH::Body* const body : {tie.constraint->GetBody1(), tie.constraint->GetBody2()}) {
    if (body->IsDynamic()) {
      bodies_.jolt().bodies().ActivateBody(body->GetID());
    }
  }
}

void JointSet::break_overloaded(float seconds, EventQueue& events) {
  for (std::size_t place = ties_.size(); place-- > 0;) {
    const auto& [node, joint, constraint] = ties_[place];
    if (joint.break_force && constraint->IsActive() &&
        constraint_impulse(*constraint, joint.kind) > *joint.break_force * seconds) {
      Joint& component = *bodies_.scene().world().edit<Joint>(node);
      component.broken = true;
      component.rest.reset();
      events.emit(JointBreak{node});
      untie(place);
    }
  }
}

float JointSet::position_of(Entity node) const {
  const std::optional<std::size_t> place = place_of(node);
  return place ? constraint_position(*ties_[*place].constraint, ties_[*place].joint.kind) : 0;
}

void JointSet::save(ByteWriter& out) const {
  out.write_count(ties_.size());
  for (const Tie& each : ties_) {
    out.write(each.node);
    write_binary(each.joint, out);
  }
}

void JointSet::restore(ByteReader& in) {
  counts_.clear();
  for (std::size_t left = in.read_count(); left > 0; --left) {
    const auto node = in.read<Entity>();
    const auto joint = read_binary<Joint>(in);
    if (!in.ok() || node.index >= bodies_.scene().world().index_limit() || !joint.rest ||
        !can_tie(*joint.rest)) {
      in.reject();
      return;
    }
    tie(node, joint);
  }
}

}  // namespace helio::detail
