// A node's components and references, while it is being cooked.
#pragma once

#include "helio/core/serialize.hpp"
#include "helio/physics/components.hpp"
#include "helio/scene/scene_data.hpp"
#include "helio/scene/visuals.hpp"

namespace helio::cooking {

/// Null if the node has none.
inline const void* find_component(const SceneNode& node, const Type& type) {
  for (const Instance& component : node.components) {
    if (&component.type() == &type) {
      return component.data();
    }
  }
  return nullptr;
}

inline void* find_component(SceneNode& node, const Type& type) {
  return const_cast<void*>(find_component(std::as_const(node), type));
}

template <class T>
const T* find_component(const SceneNode& node) {
  return static_cast<const T*>(find_component(node, type_of<T>()));
}

template <class... Components>
bool has_any(const SceneNode& node) {
  return ((find_component<Components>(node) != nullptr) || ...);
}

template <class T>
void add_component(SceneNode& node, const T& component) {
  *static_cast<T*>(node.components.emplace_back(type_of<T>()).data()) = component;
}

/// What a `convex` or `mesh` collider is made from. `model` is its node's, or null.
inline Guid solid_model(const Collider& collider, const Model* model) {
  return collider.asset || model == nullptr ? collider.asset : model->asset;
}

/// Changes the index of each reference that the node holds, its parent first.
void renumber(SceneNode& node, const auto& new_index) {
  const std::function<void(Entity&)> change = [&](Entity& target) {
    target = target ? cooked_reference(new_index(target.index)) : Entity();
  };
  change(node.parent);
  for (Instance& component : node.components) {
    visit_entities(component.type(), component.data(), change);
  }
}

/// Whether it says `"stream": false`. Only the cook needs that, so it passes through prefabs in a
/// role that no node has before the scene is cut, and is cleared before the scene is emitted.
inline bool& unstreamed(SceneNode& node) {
  return node.roles.lasting;
}

inline bool unstreamed(const SceneNode& node) {
  return node.roles.lasting;
}

}  // namespace helio::cooking
