// Changes to one node, as a scene writes them under `components` or `overrides`.
#pragma once

#include "helio/core/convert.hpp"
#include "helio/scene/scene_data.hpp"

namespace helio::cooking {

struct NodeEditor {
  const Registry& registry;
  const ReferenceReader& references;
  const TypeVersions& versions;  ///< Of the file that the changes are written in.
  /// A script is addressed by its file's stem, unless it is given a name.
  std::function<std::string_view(Guid)> path_of;

  /// `member` is a component's name and the fields to set. The component is added if need be.
  Status set_component(SceneNode& node, const Value::Member& member) const;

  /// `changes` is an object, in which the order of keys does not matter. Each is one of:
  ///   "name"                    or any other key of `read_node_settings`
  ///   "Light"                   as `set_component`; or null, which removes it
  ///   "Light.intensity"         a field, at any depth of structs
  ///   "Scripts.flicker.speed"   a script's property, at any depth of tables
  Status apply_overrides(SceneNode& node, const Value& changes) const;
};

/// Puts dynamic data, such as the properties of scripts, in order of key. It is part of the state
/// hash, which must not change when a tool writes the same scene in another order.
void sort_dynamic_data(SceneNode& node);

}  // namespace helio::cooking
