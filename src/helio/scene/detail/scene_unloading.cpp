// The part of `Scenes` that takes scenes out of the world, and spares what is persistent.
#include <algorithm>
#include <set>

#include "helio/scene/detail/scene_slot.hpp"

namespace helio {
namespace {

void visit_assets(const Value& value, const std::function<void(Guid)>& visit) {
  if (const Guid* const asset = value.as<Guid>()) {
    visit(*asset);
  }
  for (const Value& element : value.elements()) {
    visit_assets(element, visit);
  }
  for (const Value::Member& member : value.members()) {
    visit_assets(member.value, visit);
  }
}

void visit_assets(const Type& type, const void* object, const std::function<void(Guid)>& visit) {
  if (type.kind == Kind::Asset) {
    visit(*static_cast<const Guid*>(object));
  } else if (type.kind == Kind::Dynamic) {
    visit_assets(*static_cast<const Value*>(object), visit);
  } else {
    each_part(type, const_cast<void*>(object),
              [&](const Type& inner, const void* part) { visit_assets(inner, part, visit); });
  }
}

}  // namespace

void Scenes::clear_for(const Slot& next) {
  clear_nodes({});
  for (const auto& slot : slots_) {
    const auto is_alive = [&](Entity owner) { return scene_.valid(owner); };
    if (slot->number < next.number &&
        (slot->use != Slot::Use::Preload || std::ranges::none_of(slot->owners, is_alive))) {
      slot->abandon();
      slot->dropped = true;
    }
  }
}

void Scenes::drop_slots() {
  for (std::size_t index = 0; index < slots_.size();) {  // `on_destroy` may ask for more.
    if (Slot& slot = *slots_[index]; !slot.dropped) {
      ++index;
    } else {
      if (slot.in_world()) {
        clear_nodes(slot.number);
        ++ground_version_;
      }
      slot.abandon();
      slots_.erase(slots_.begin() + static_cast<std::ptrdiff_t>(index));
    }
  }
}

void Scenes::clear_nodes(std::optional<std::int32_t> load) {
  Hierarchy& hierarchy = scene_.hierarchy();
  const auto is_spared = [&](Entity node) {
    while (node && !scene_.world().get<Node>(node)->persistent) {
      node = hierarchy.parent(node);
    }
    return static_cast<bool>(node);
  };
  const auto is_meant = [&](const Node& node) { return !load || node.load == *load; };
  std::vector<Kept> kept;
  std::set<Entity> spared;
  for (const Entity root :
       scene_.find_all([](Entity, const Node& node) { return node.persistent; })) {
    bool falls = false;
    for (Entity above = hierarchy.parent(root); above; above = hierarchy.parent(above)) {
      falls |= is_meant(*scene_.world().get<Node>(above));
    }
    if (!is_spared(hierarchy.parent(root))) {
      std::ignore = falls ? scene_.set_parent(root, {}) : Status();
      hierarchy.each_in_subtree(root, [&](Entity node) {
        spared.insert(node);
        keep_assets_of(node, kept);
      });
    }
  }
  kept_ = std::move(kept);
  for (const Entity node : scene_.find_all([&](Entity node, const Node& identity) {
         return is_meant(identity) && !spared.contains(node);
       })) {
    ++counts_.nodes_out;
    scene_.destroy(node);
  }
  scene_.free_nodes();
}

// What is drawn or collided with is held by the module that does that. Only what is in memory now
// was meant to be: the rest is lazy.
void Scenes::keep_assets_of(Entity node, std::vector<Kept>& kept) {
  AssetStore& assets = scene_.assets();
  const auto keep = [&](Guid asset) {
    if (assets.find(asset, Form::Cooked).made && latest(asset) == nullptr) {
      kept.emplace_back(
          node, assets.acquire({asset}, text("persistent node \"{}\"", scene_.uid_of(node))));
    }
  };
  for (const Type* const type : scene_.simulation().registry().all_components()) {
    if (const void* const component = scene_.world().get(node, *type)) {
      visit_assets(*type, component, keep);
    }
  }
}

}  // namespace helio
