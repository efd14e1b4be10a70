// How a streaming scene is cut up. The scene's own cooked data has the nodes that are always there,
// and a list of cells. Each cell is a part of the scene, of the type "cell", in the same layout.
//
// A cell is made of units: subtrees that come and go whole. Its first nodes are `external`, and
// stand for those outside it that it refers to, or that its units hang from.
#pragma once

#include <compare>

#include "helio/core/type.hpp"

namespace helio {

/// The part of a streaming scene that has no data, and needs the cells round its first observers.
inline constexpr std::string_view first_cells_part = "first_cells";

/// In metres, on the ground plane. A distance is to a cell's square, or to what reaches beyond it.
struct CellSettings {
  float size = 32;
  float load_radius = 64;
  float unload_radius = 80;
  float stand_in_radius = 512;
};

/// The square from `size * (x, z)` to `size * (x + 1, z + 1)`.
struct CellPlace {
  std::int32_t x = 0;
  std::int32_t z = 0;

  auto operator<=>(const CellPlace&) const = default;
};

struct CellInfo {
  CellPlace place;
  Guid nodes;
  Guid stand_in;  ///< A model, in the world's space. Null if nothing in the cell shows from afar.
  /// Of its units, in the world. They reach at most one `size` beyond its square.
  Box bounds;
  Box ground;  ///< Of the colliders that things can rest on. May be empty.
};

/// Has cells load round its node, as the active camera does.
struct Observer {
  float reach = 1;
};

/// A cell as it is seen from afar. Presentation only.
struct StandIn {
  /// The number of its scene's load, and its place. A list of stand-ins is in this order.
  std::pair<std::int32_t, CellPlace> cell;
  Guid model;  ///< May be null.
  Box bounds;
  bool shown = false;   ///< The cell's own nodes are not all there to be drawn.
  bool broken = false;  ///< They never will be, as the cell failed to load.

  bool operator==(const StandIn& other) const {
    return std::tie(cell, model, bounds.min, bounds.max, shown, broken) ==
           std::tie(other.cell, other.model, other.bounds.min, other.bounds.max, other.shown,
                    other.broken);
  }
};

/// Far beyond any world, it is the outermost cell.
CellPlace cell_at(Vec3 point, float size);
/// Zero over or under the box, and infinite if that is empty.
float ground_distance(const Box& box, Vec3 point);

void describe(Description<CellSettings>& type);
void describe(Description<Observer>& type);

}  // namespace helio
