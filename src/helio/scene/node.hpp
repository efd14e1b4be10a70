// The three components that every node of a scene has, and the mark of one that is not active.
#pragma once

#include "helio/core/names.hpp"
#include "helio/core/type.hpp"

namespace helio {

/// Relative to the parent.
struct Transform : Pose {};

/// Who a node is. Scenes give these beside `components`, and scripts reach them on the entity.
/// `Scene` has the names' texts, and alone writes this.
struct Node {
  std::int64_t serial = 0;  ///< Counts nodes as they are made, which for a scene is depth first.
  Guid source;              ///< The scene file that it is written in, for messages.
  Entity pool;              ///< The owner of the `Pool` that its copy was taken from, if any.
  Name path;                ///< Of uids through prefabs, such as `lamp/bulb`.
  Name name;
  Name tags;  ///< The whole list as one text, which the nodes that have it share.
  /// How many nodes its spawn made before it; negative if it was not spawned.
  std::int32_t place_in_spawn = -1;
  std::int32_t load = 0;   ///< Which of the scenes in the world made it. Zero for none.
  bool destroyed = false;  ///< It is gone for every observer, and freed at the end of the tick.
  bool switched_on = true;
  bool persistent = false;
  bool arriving = false;  ///< It is made, and the `on_created` hooks have yet to hear of it.
};

/// A node's place in the tree. Only `Hierarchy` writes it.
struct Family {
  Entity parent;
  Entity first_child;
  Entity last_child;
  Entity previous_sibling;
  Entity next_sibling;
};

/// On each node that is switched off, or is below one that is. A system passes over those with
/// `Without<Inactive>`, which costs nothing for each. Gaining or losing it moves the node's row, so
/// all its components count as changed.
struct Inactive {};

void describe(Description<Transform>& type);
void describe(Description<Node>& type);
void describe(Description<Family>& type);
void describe(Description<Inactive>& type);

}  // namespace helio
