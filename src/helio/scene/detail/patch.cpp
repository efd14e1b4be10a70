#include "helio/scene/detail/patch.hpp"

#include <algorithm>

#include "helio/core/serialize.hpp"
#include "helio/scene/detail/merge.hpp"

namespace helio {
namespace {

using detail::find_component;
using detail::in_world;
using detail::packed_tags;
using detail::SceneEdit;

Instance copy_of_value(const Type& type, const void* value) {
  Instance copy(type);
  type.assign(copy.data(), value);
  return copy;
}

}  // namespace

const Instance* detail::find_component(std::span<const Instance> components, const Type& type) {
  const auto found = std::ranges::find_if(
      components, [&](const Instance& component) { return &component.type() == &type; });
  return found != components.end() ? &*found : nullptr;
}

void detail::give_transform(SceneNode& node) {
  if (find_component(node.components, type_of<Transform>()) == nullptr) {
    node.components.emplace_back(type_of<Transform>());
  }
}

Instance detail::in_world(const Instance& cooked, std::span<const Entity> nodes) {
  Instance copy = copy_of_value(cooked.type(), cooked.data());
  visit_entities(copy.type(), copy.data(),
                 [&](Entity& target) { target = target ? nodes[target.index] : Entity(); });
  return copy;
}

std::string detail::packed_tags(const SceneNode& node) {
  ByteWriter out;
  for (const std::string& tag : node.tags) {
    out.write_text(tag);
  }
  return std::string(as_text(out.bytes()));
}

detail::SceneEdit::SceneEdit(std::vector<SceneNode> from, std::vector<SceneNode> to)
    : before(std::move(from)),
      after(std::move(to)),
      removed(before.size(), true),
      absent(after.size()) {
  for (std::vector<SceneNode>* const version : {&before, &after}) {
    std::ranges::for_each(*version, give_transform);
  }
  for (std::size_t index = 0; index < before.size(); ++index) {
    before_by_uid.emplace(before[index].uid, index);
  }
  // For each parent, where its latest child was. `none` once a child has had to move.
  std::vector<std::size_t> latest_child(after.size());
  for (const SceneNode& node : after) {
    const auto found = before_by_uid.find(node.uid);
    const std::size_t old = was.emplace_back(found != before_by_uid.end() ? found->second : none);
    if (old != none) {
      removed[old] = false;
    }
    bool moves = false;
    if (node.parent) {
      std::size_t& latest = latest_child[node.parent.index];
      moves = old == none || old < latest || !before[old].parent ||
              before[old].parent.index != was[node.parent.index];
      latest = moves ? none : old;
    }
    reordered.push_back(moves);
  }
}

Scene::Patch::Patch(Scene& scene, const SceneEdit& edit, const detail::SceneCopy& copy)
    : scene_(scene),
      world_(scene.world()),
      edit_(edit),
      copy_(copy),
      spawn_(copy.spawn),
      before_(edit.before.size()) {
  for (const Entity node : copy.nodes) {
    if (!scene.valid(node)) {  // The patch of another copy took it along.
      continue;
    }
    const Node& identity = *world_.get<Node>(node);
    root_ = identity.place_in_spawn == 0 ? node : root_;
    pool_ = identity.pool;
    if (const auto found = edit.before_by_uid.find(scene.names_[identity.path]);
        found != edit.before_by_uid.end() && identity.source) {
      before_[found->second] = node;
    }
  }
  for (const std::size_t old : edit.was) {
    after_.push_back(old != SceneEdit::none ? before_[old] : Entity());
  }
}

// No script runs until the nodes are whole: switching them, and the hooks, come last.
void Scene::Patch::apply() {
  add_nodes();
  before_targets_ = targets(edit_.before, before_);
  after_targets_ = targets(edit_.after, after_);
  move_nodes();
  for (std::size_t index = 0; index < after_.size(); ++index) {
    const Entity node = after_[index];
    const SceneNode& after = edit_.after[index];
    if (node && edit_.was[index] != SceneEdit::none) {
      rename(node, edit_.before[edit_.was[index]], after);
      patch_components(node, edit_.before[edit_.was[index]], after);
    } else if (node) {
      for (const Instance& component : after.components) {
        world_.add(node, component.type(), in_world(component, after_targets_).data());
      }
    }
  }
  remove_nodes();
  tell_modules();
}

std::optional<Entity> Scene::Patch::parent_for(const SceneNode& node) const {
  const Entity parent = node.parent ? after_[node.parent.index] : root_;
  return parent || (!node.parent && !spawn_) ? std::optional(parent) : std::nullopt;
}

std::vector<Entity> Scene::Patch::targets(std::span<const SceneNode> nodes,
                                          std::vector<Entity> live) const {
  for (std::size_t index = 0; index < nodes.size() && copy_.elsewhere; ++index) {
    if (!live[index] && nodes[index].roles.referenced) {
      live[index] = copy_.elsewhere(nodes[index].uid);
    }
  }
  return live;
}

void Scene::Patch::add_nodes() {
  std::vector<std::size_t> subtree(after_.size(), SceneEdit::none);
  for (std::size_t index = 0; index < after_.size(); ++index) {
    const SceneNode& node = edit_.after[index];
    const std::optional<Entity> parent = parent_for(node);
    if (edit_.was[index] != SceneEdit::none || edit_.absent[index] || !parent) {
      continue;
    }
    NameTable& names = scene_.names_;
    const auto place = static_cast<std::int32_t>(spawn_ ? scene_.next_serial_ - *spawn_ : -1);
    after_[index] = scene_.add_node({.source = node.source,
                                     .pool = pool_,
                                     .path = names.intern(node.uid),
                                     .name = names.intern(node.name),
                                     .tags = names.intern(packed_tags(node)),
                                     .place_in_spawn = place,
                                     .load = copy_.load,
                                     .switched_on = node.active,
                                     .persistent = node.roles.persistent},
                                    *parent, {});
    subtree[index] = node.parent ? subtree[node.parent.index] : SceneEdit::none;
    if (subtree[index] == SceneEdit::none) {
      subtree[index] = added_.size();
      added_.emplace_back();
    }
    added_[subtree[index]].push_back(after_[index]);
  }
}

// Parents come first, so two nodes can trade places without ever making a ring.
void Scene::Patch::move_nodes() {
  Hierarchy& hierarchy = scene_.hierarchy();
  for (std::size_t index = 0; index < after_.size(); ++index) {
    const Entity node = after_[index];
    const SceneNode& after = edit_.after[index];
    const std::optional<Entity> parent = parent_for(after);
    if (!node || node == root_ || !parent) {
      continue;
    }
    const auto uid_above = [](const std::vector<SceneNode>& nodes, const SceneNode& child) {
      return child.parent ? std::string_view(nodes[child.parent.index].uid) : "";
    };
    const std::size_t old = edit_.was[index];
    const bool reparented = old != SceneEdit::none && uid_above(edit_.before, edit_.before[old]) !=
                                                          uid_above(edit_.after, after);
    if (!reparented && !(edit_.reordered[index] && hierarchy.parent(node) == *parent)) {
      continue;
    }
    // In a file, the pose is relative to whichever parent it names.
    const Transform local = *world_.get<Transform>(node);
    std::ignore = hierarchy.set_parent(node, reparented ? *parent : Entity());
    std::ignore = hierarchy.set_parent(node, *parent);  // Refused if play has made it a ring.
    *world_.edit<Transform>(node) = local;
  }
}

void Scene::Patch::rename(Entity node, const SceneNode& before, const SceneNode& after) {
  if (before.name != after.name) {
    scene_.rename(node, after.name);
  }
  if (before.tags != after.tags) {
    scene_.names_.release(
        std::exchange(world_.edit<Node>(node)->tags, scene_.names_.intern(packed_tags(after))));
  }
  if (before.roles.persistent != after.roles.persistent) {
    world_.edit<Node>(node)->persistent = after.roles.persistent;
  }
  if (before.source != after.source) {
    world_.edit<Node>(node)->source = after.source;
  }
}

void Scene::Patch::patch_components(Entity node, const SceneNode& before, const SceneNode& after) {
  for (const Instance& component : before.components) {
    const Type& type = component.type();
    if (find_component(after.components, type) == nullptr && world_.get(node, type) != nullptr) {
      note_change(node, type);
      world_.remove(node, type);
    }
  }
  for (const Instance& component : after.components) {
    patch_component(node, find_component(before.components, component.type()), component);
  }
}

void Scene::Patch::patch_component(Entity node, const Instance* before, const Instance& after) {
  const Type& type = after.type();
  if (before != nullptr &&
      (world_.get(node, type) == nullptr ||
       (!type.may_hold_entities && detail::same_value(type, before->data(), after.data())))) {
    return;
  }
  const Instance now = in_world(after, after_targets_);
  if (before == nullptr) {
    note_change(node, type);
    world_.add(node, type, now.data());
    return;
  }
  Instance was = in_world(*before, before_targets_);
  if (node == root_ && &type == &type_of<Transform>()) {
    // A copy stays where its spawn, or play, has put it.
    Transform& old = *static_cast<Transform*>(was.data());
    const Transform& edited = *static_cast<const Transform*>(now.data());
    const Transform& live = *world_.get<Transform>(node);
    old.position = live.position == old.position ? old.position : edited.position;
    old.rotation = live.rotation == old.rotation ? old.rotation : edited.rotation;
  }
  if (!detail::same_value(type, was.data(), now.data())) {
    note_change(node, type);
    detail::merge_edit(type, {was.data(), now.data()}, world_.edit(node, type), node == root_);
  }
}

void Scene::Patch::note_change(Entity node, const Type& type) {
  Change& change = changes_.emplace_back(node, &type);
  if (const void* const before = world_.get(node, type)) {
    change.before = copy_of_value(type, before);
  }
}

void Scene::Patch::remove_nodes() {
  for (std::size_t index = 0; index < before_.size(); ++index) {
    const Entity node = before_[index];
    if (!node || !edit_.removed[index]) {
      continue;
    }
    if (node != root_) {
      scene_.destroy(node);
      continue;
    }
    // Scripts have its handle, so it stays, as the holder that a prefab with several roots gets.
    SceneNode holder;
    holder.components.emplace_back(type_of<Transform>());
    patch_components(node, edit_.before[index], holder);
    scene_.names_.release(std::exchange(world_.edit<Node>(node)->path, {}));
  }
}

void Scene::Patch::tell_modules() {
  const auto report = [&](const Status& status) {
    if (!status) {
      scene_.simulation().log().fault(status.error());
    }
  };
  for (std::vector<Entity>& nodes : added_) {
    std::erase_if(nodes, [&](Entity node) { return !scene_.valid(node); });
    report(scene_.announce({nodes, {}, Value()}));
  }
  for (std::size_t index = 0; index < after_.size(); ++index) {
    const std::size_t old = edit_.was[index];
    if (const Entity node = after_[index]; scene_.valid(node)) {
      if (old != SceneEdit::none && edit_.before[old].active != edit_.after[index].active) {
        world_.edit<Node>(node)->switched_on = edit_.after[index].active;
      }
      scene_.spread_activity(node);
    }
  }
  for (const Change& change : changes_) {
    for (const auto& hook : scene_.patched_hooks_) {
      if (scene_.valid(change.node)) {
        report(hook({change.node, *change.type, change.before ? change.before->data() : nullptr}));
      }
    }
  }
}

}  // namespace helio
