// A scene file as it is written: its shape is checked, but no node or asset that it names is looked
// up. It is read twice, a node at a time, since JSON in memory is many times the size of the nodes
// that it makes. Errors have a place but no file.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "helio/core/convert.hpp"
#include "helio/scene/scene_data.hpp"

namespace helio::cooking {

struct WrittenNode {
  SceneNode node;  ///< With no source, parent or components yet.
  Place uid_place;
  double order = 0;
};

struct WrittenPrefab {
  std::size_t holder;  ///< The index of the node that names it.
  Value reference;
};

/// What must be known of the whole file before any node can be filled in.
struct SceneOutline {
  std::vector<WrittenNode> nodes;  ///< In the order of the file.
  std::vector<WrittenPrefab> prefabs;
  TypeVersions versions;
  std::optional<CellSettings> streaming;
};

/// The rest of a node. Each is null where the node leaves it out.
struct NodeContent {
  Value parent;      ///< A string.
  Value components;  ///< An object.
  Value overrides;   ///< An object of objects.
};

Result<SceneOutline> read_outline(std::string_view source, const Registry& registry);

/// Calls `visit` for each node of a file that `read_outline` accepted, until it fails.
Status read_contents(std::string_view source,
                     const std::function<Status(std::size_t index, NodeContent&)>& visit);

/// Reads `key` into `member`, if the object has it.
template <class T>
Status read_member(const Value& object, std::string_view key, T& member) {
  const Value* const value = object.find(key);
  return value != nullptr ? from_value(type_of<T>(), &member, *value, key) : Status();
}

/// Reads those of "name", "tags", "active", "persistent" and "stream" that the object has.
Status read_node_settings(const Value& object, SceneNode& node);

/// `error`, with the node's uid before its message.
Failure in_node(std::string_view uid, const Error& error);

}  // namespace helio::cooking
