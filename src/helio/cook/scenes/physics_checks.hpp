// What a node's physics components get wrong, beyond the ranges of their fields, found while the
// place in the file is still known.
#pragma once

#include <set>

#include "helio/cook/importer.hpp"
#include "helio/physics/components.hpp"
#include "helio/physics/layers.hpp"
#include "helio/scene/scene_data.hpp"

namespace helio::cooking {

CollisionLayers layers_of_project(Import& import);

class PhysicsChecks {
 public:
  explicit PhysicsChecks(Import& import);

  /// Call after each of the node's components is written or overridden, at `place`.
  Status check(const SceneNode& node, Place place);

 private:
  Status check_collider(const Collider& collider);

  Import& import_;
  CollisionLayers layers_;
  std::set<Guid> sound_heights_;
};

}  // namespace helio::cooking
