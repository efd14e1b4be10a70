#include "helio/scene/hierarchy.hpp"

#include <algorithm>
#include <memory_resource>
#include <ranges>

namespace helio {
namespace {

Family& edit_family(World& world, Entity node) {
  Family* const family = world.edit<Family>(node);
  HELIO_ASSERT(family != nullptr, "the tree links to an entity that is not a node");
  return *family;
}

/// A node that is put where it already is does not count as moved.
template <class T>
void change(World& world, Entity node, T Pose::* field, const T& value) {
  const Transform* const seen = world.get<Transform>(node);
  HELIO_ASSERT(seen != nullptr, "only a node can be moved");
  if (Transform* const changed = seen->*field != value ? world.edit<Transform>(node) : nullptr) {
    changed->*field = value;
  }
}

/// Which axes a scale mirrors, as 1 or -1. A scale of zero still has its sign.
Vec3 signs_of(Vec3 scale) {
  return {std::copysign(1.0F, scale.x), std::copysign(1.0F, scale.y), std::copysign(1.0F, scale.z)};
}

/// A rotation as it looks in the mirrors of `scale`. Doing this twice gives it back.
Quat mirrored(Quat rotation, Vec3 scale) {
  const Vec3 sign = signs_of(scale);
  return quat_xyzw(rotation.x * sign.y * sign.z, rotation.y * sign.x * sign.z,
                   rotation.z * sign.x * sign.y, rotation.w);
}

Quat relative_to(const Pose& parent, Quat rotation) {
  return mirrored(glm::normalize(glm::conjugate(parent.rotation) * rotation), parent.scale);
}

Vec3 axis_lengths(const Affine& matrix) {
  return {glm::length(matrix.column(0)), glm::length(matrix.column(1)),
          glm::length(matrix.column(2))};
}

}  // namespace

void Hierarchy::insert(Entity node, Entity parent) {
  link(node, parent);
  matrices_.enter(node, parent);
}

void Hierarchy::erase(Entity node) {
  HELIO_ASSERT(!family(node).first_child, "a node was erased before its children");
  matrices_.leave(node);
  unlink(node);
}

Status Hierarchy::set_parent(Entity node, Entity parent) {
  for (Entity above = parent; above; above = family(above).parent) {
    if (above == node) {
      return fail("a node cannot be put below itself");
    }
  }
  if (parent == family(node).parent) {
    return {};
  }
  Transform& local = *world_.edit<Transform>(node);
  if (const Affine frame = current_world_matrix(parent); has_inverse(frame)) {
    const Affine relative = inverse(frame) * current_world_matrix(node);
    const Pose own = current_world_pose(node);
    const Pose above = current_world_pose(parent);
    local = {{relative.position(), relative_to(above, own.rotation),
              axis_lengths(relative) * signs_of(own.scale) * signs_of(above.scale)}};
  }
  unlink(node);
  link(node, parent);
  each_in_subtree(node, [&](Entity moved) { matrices_.relink(moved, family(moved).parent); });
  return {};
}

void Hierarchy::rebuild() {
  matrices_.clear();
  world_.each<const Family>([&](Entity node, const Family& links) {
    if (!links.parent) {
      each_in_subtree(node, [&](Entity below) { matrices_.enter(below, family(below).parent); });
    }
  });
}

Entity Hierarchy::next_in_subtree(Entity node, Entity root) const {
  if (const Entity child = family(node).first_child) {
    return child;
  }
  for (; node != root; node = family(node).parent) {
    if (const Entity sibling = family(node).next_sibling) {
      return sibling;
    }
  }
  return {};
}

void Hierarchy::link(Entity node, Entity parent) {
  if (!parent) {
    return;
  }
  Family& own = edit_family(world_, node);
  Family& above = edit_family(world_, parent);
  own.parent = parent;
  own.previous_sibling = std::exchange(above.last_child, node);
  (own.previous_sibling ? edit_family(world_, own.previous_sibling).next_sibling
                        : above.first_child) = node;
}

void Hierarchy::unlink(Entity node) {
  Family& own = edit_family(world_, node);
  if (!own.parent) {
    return;
  }
  Family& above = edit_family(world_, std::exchange(own.parent, {}));
  const Entity previous = std::exchange(own.previous_sibling, {});
  const Entity next = std::exchange(own.next_sibling, {});
  (previous ? edit_family(world_, previous).next_sibling : above.first_child) = next;
  (next ? edit_family(world_, next).previous_sibling : above.last_child) = previous;
}

// Rounding depends on the order of the products, so they go from the root down, as in `update`.
void Hierarchy::each_from_root(Entity node, auto&& visit) const {
  constexpr std::size_t usual_depth = 256;
  alignas(void*) std::array<std::byte, usual_depth * sizeof(void*)> room;
  std::pmr::monotonic_buffer_resource stack(room.data(), room.size());
  std::pmr::vector<const Transform*> locals(&stack);
  locals.reserve(usual_depth);
  for (; node; node = family(node).parent) {
    locals.push_back(world_.get<Transform>(node));
  }
  for (const Transform* const local : std::views::reverse(locals)) {
    visit(*local);
  }
}

Affine Hierarchy::current_world_matrix(Entity node) const {
  Affine matrix;
  each_from_root(node, [&](const Transform& local) { matrix = matrix * to_affine(local); });
  return matrix;
}

Pose Hierarchy::current_world_pose(Entity node) const {
  if (!node || !parent(node)) {
    return node ? Pose(*world_.get<Transform>(node)) : Pose();
  }
  Affine matrix;
  Pose pose;
  each_from_root(node, [&](const Transform& local) {
    matrix = matrix * to_affine(local);
    pose.rotation *= mirrored(local.rotation, pose.scale);
    pose.scale *= signs_of(local.scale);
  });
  return {matrix.position(), glm::normalize(pose.rotation), pose.scale * axis_lengths(matrix)};
}

void Hierarchy::set_world_position(Entity node, Vec3 position) {
  if (!parent(node)) {
    change(world_, node, &Transform::position, position);
  } else if (const Affine frame = current_world_matrix(parent(node)); has_inverse(frame)) {
    change(world_, node, &Transform::position, inverse(frame).transform_point(position));
  }
}

void Hierarchy::set_world_rotation(Entity node, Quat rotation) {
  const Entity above = parent(node);
  change(world_, node, &Transform::rotation,
         above ? relative_to(current_world_pose(above), rotation) : rotation);
}

}  // namespace helio
