// What is under the cursor, by the very triangles that are drawn, and how large things are.
#pragma once

#include "helio/editor/lens.hpp"

namespace helio::editing {

struct Hit {
  Entity node;
  Vec3 point{0};
};

/// Whether a node may be found.
using Findable = std::function<bool(Entity)>;

/// The nearest visible `Shape` or `Model`. An animated one is taken as it stands at rest.
std::optional<Hit> first_hit(Scene& scene, const Sight& sight, const Findable& findable);

bool is_at_or_below(Scene& scene, Entity node, std::span<const Entity> tops);

/// In the world, of the node's own `Shape` and `Model`. Empty if it has neither.
Box drawn_box(Scene& scene, Entity node);
/// Of all that is drawn at and below the node; or, if nothing is, of its position.
Box subtree_box(Scene& scene, Entity node);

/// Calls `visit` with the corners of each triangle of a model, in its space.
void each_triangle(AssetStore& assets, Guid asset,
                   const std::function<void(const std::array<Vec3, 3>&)>& visit);

}  // namespace helio::editing
