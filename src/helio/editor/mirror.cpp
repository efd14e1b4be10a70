#include "helio/editor/mirror.hpp"

#include "helio/core/serialize.hpp"
#include "helio/document/values.hpp"

namespace helio::editing {

Mirror::Mirror(const Context& context, Scene& scene, const UidSet& hidden)
    : context_(context), scene_(scene), hidden_(hidden), shown_(context.document.index_limit()) {
  for (const Row* const row : context.document.subtree(context.document.root())) {
    const Entity parent = entity_of(row->parent_path());
    shown_[row->index].node =
        scene_.create_node(row->uid, parent ? parent : shown_[row->parent->index].node);
    fill(*row);
    show_prefab(*row);
  }
}

Mirror::~Mirror() {
  for (const Shown& shown : shown_) {
    scene_.destroy(shown.node);
  }
}

Entity Mirror::entity_of(std::string_view uid) const {
  const Row* const row = context_.document.owner_of(uid);
  if (row == nullptr || row->index >= shown_.size()) {
    return {};
  }
  const Shown& shown = shown_[row->index];
  if (row->uid == uid || !shown.prefab) {
    return row->uid == uid ? shown.node : Entity();
  }
  const auto found = shown.prefab->by_uid.find(uid.substr(row->uid.size() + 1));
  return found != shown.prefab->by_uid.end() ? shown.inner[found->second] : Entity();
}

void Mirror::follow(std::span<const Change> changes) {
  shown_.resize(context_.document.index_limit());
  const auto is_there = [](const Change& change) {
    return change.row->index != 0 && change.row->record;
  };
  // All that moves is first made a root, so that no order of the changes makes a ring.
  for (const auto& [row, moved] : changes | std::views::filter(is_there)) {
    Entity& node = shown_[row->index].node;
    if (!node) {
      node = scene_.create_node(row->uid);
    } else if (moved) {
      relink(node, {});
    }
  }
  for (const auto& [row, moved] : changes | std::views::filter(is_there)) {
    fill(*row);
    show_prefab(*row);
  }
  for (const auto& [row, moved] : changes | std::views::filter(is_there)) {
    if (moved) {
      link(*row);
    }
  }
  for (const auto& [row, moved] : changes) {
    if (!row->record) {
      scene_.destroy(std::exchange(shown_[row->index], {}).node);
      unsettled_.erase(row);
    }
  }
}

void Mirror::follow_assets() {
  for (const Row* const row : std::exchange(unsettled_, {})) {
    shown_[row->index].record.reset();
    fill(*row);
    show_prefab(*row);
  }
}

void Mirror::refresh(std::string_view uid) {
  if (Result<Resolved> node = resolve(context_, uid); node && entity_of(uid)) {
    fill(entity_of(uid), *node);
  }
}

/// With the numbers that its `Transform` has, and as the last child.
void Mirror::relink(Entity node, Entity parent) {
  const Transform pose = *scene_.world().get<Transform>(node);
  std::ignore = scene_.set_parent(node, parent);  // The document has no ring.
  *scene_.world().edit<Transform>(node) = pose;
}

void Mirror::link(const Row& row) {
  // Only a UI is laid out by the order of siblings, and none has more than this in one place.
  constexpr std::size_t most_ordered = 256;
  const auto& siblings = row.parent->children;
  const auto first = siblings.find(&row);
  const bool ordered = row.parent->index != 0 && siblings.size() <= most_ordered;
  for (const Row* const next :
       std::ranges::subrange(first, ordered ? siblings.end() : std::next(first))) {
    const Entity parent = entity_of(next->parent_path());
    relink(shown_[next->index].node, {});
    relink(shown_[next->index].node, parent ? parent : shown_[row.parent->index].node);
  }
}

void Mirror::show_prefab(const Row& row) {
  Shown& shown = shown_[row.index];
  std::shared_ptr<const Prefab> prefab;
  if (row.has_prefab()) {
    prefab = context_.library.prefab(member_of(*row.record, "prefab")).value_or(nullptr);
    unsettled_.insert(&row);
  }
  if (prefab != shown.prefab) {
    std::vector<const Row*> hanging;
    std::ranges::copy_if(row.children, std::back_inserter(hanging),
                         [&](const Row* child) { return scene_.valid(shown_[child->index].node); });
    for (const Row* const child : hanging) {
      relink(shown_[child->index].node, {});
    }
    for (const Entity old : std::exchange(shown.inner, {})) {
      scene_.destroy(old);
    }
    shown.prefab = prefab;
    shown.record.reset();
    for (const SceneNode& node : prefab ? std::span(prefab->nodes) : std::span<const SceneNode>()) {
      shown.inner.push_back(scene_.create_node(
          row.uid + "/" + node.uid, node.parent ? shown.inner[node.parent.index] : shown.node));
    }
    for (const Row* const child : hanging) {
      const Entity parent = entity_of(child->parent_path());
      relink(shown_[child->index].node, parent ? parent : shown.node);
    }
  }
  if (prefab && (!shown.record ||
                 member_of(*shown.record, "overrides") != member_of(*row.record, "overrides"))) {
    shown.record = row.record;
    for (std::size_t index = 0; index < shown.inner.size(); ++index) {
      Resolved node = resolve_inner(context_.library, row, *prefab, index);
      fill(shown.inner[index], node);
    }
  }
}

void Mirror::fill(const Row& row) {
  Resolved node = *resolve(context_, row.uid);
  if (!node.faults.empty()) {
    unsettled_.insert(&row);
  }
  fill(shown_[row.index].node, node);
}

void Mirror::fill(Entity entity, Resolved& node) {
  World& world = scene_.world();
  for (const Type* const type : context_.library.registry.components()) {
    if (world.get(entity, *type) != nullptr && node.find(*type) == nullptr) {
      world.remove(entity, *type);
    }
  }
  for (Instance& component : node.node.components) {
    // Nothing that is only looked at follows a reference.
    visit_entities(component.type(), component.data(), [](Entity& target) { target = {}; });
    world.add(entity, component.type(), component.data());
  }
  scene_.set_active(entity, node.node.active && !hidden_.contains(node.node.uid));
}

}  // namespace helio::editing
