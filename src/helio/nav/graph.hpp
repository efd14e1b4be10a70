// A navigation mesh as it is searched: the tiles that are loaded, cut by obstacles and areas, with
// portals between their polygons.
//
// It is a function of what `update` was last given, down to the order of everything in it. So it is
// in no snapshot, and a restored run finds the same paths. Between updates any thread may read it.
#pragma once

#include <map>
#include <memory>
#include <optional>

#include "helio/nav/tile_data.hpp"

namespace helio {

/// An obstacle or an area: the cube from -0.5 to 0.5, as it is placed.
struct NavCut {
  static constexpr float blocked = 0;

  Affine box;
  float cost = blocked;

  bool operator==(const NavCut&) const = default;
};

/// One way along a link.
struct NavJump {
  Vec3 from{0};
  Vec3 to{0};
  float cost = 1;
  float height = 0;
};

struct NavPolygon;
struct LiveTile;

/// The way out of a polygon into another. Left and right are as seen when going through.
struct NavPortal {
  Vec3 left{0};
  Vec3 right{0};
  const NavPolygon* to = nullptr;
  const NavJump* jump = nullptr;  ///< For a link, whose `left` and `right` are where it takes off.
};

struct NavPolygon {
  std::span<const NavPortal> portals;
  std::uint32_t number = 0;  ///< Below `NavGraph::size`. An update may change it.
  float cost = 1;
  std::span<const NavCorner> corners;
  const HeightGrid* ground = nullptr;
  const LiveTile* tile = nullptr;

  /// The point of its ground that is over or under `point`.
  [[nodiscard]] Vec3 ground_at(Vec2 point) const;
  /// By the ground plane.
  [[nodiscard]] Vec3 nearest_to(Vec2 point) const;
};

struct LiveTile {
  std::shared_ptr<const NavPatch> patch;
  const NavTile* baked = nullptr;
  std::vector<NavCut> cuts;  ///< Those that reach it.
  Box baked_bounds;
  std::vector<NavPolygon> polygons;
  std::vector<Box> bounds;  ///< Of each.
  std::vector<NavCorner> corners;
  std::vector<NavPortal> portals;
  bool has_jumps = false;
  bool unlinked = true;
};

/// A point of the mesh.
struct NavSpot {
  Vec3 at{0};
  const NavPolygon* polygon = nullptr;
};

class NavGraph {
 public:
  /// How far from the mesh the end of a link, or the start of a path, may be.
  static constexpr float snap_reach = 2;

  using Patches = std::span<const std::shared_ptr<const NavPatch>>;
  using TileKey = std::pair<std::uint64_t, TilePlace>;  ///< With the id of its bake.

  NavGraph() = default;
  NavGraph(const NavGraph&) = delete;
  NavGraph& operator=(const NavGraph&) = delete;

  /// Ends all spots and pointers if anything differs from the last call, and then redoes only the
  /// tiles that it reaches. Otherwise it is O(arguments), and allocates nothing.
  void update(Patches patches, std::span<const NavCut> cuts, std::span<const NavJump> jumps);

  /// None if there is none within `reach`, which may be infinite. O(polygons of the tiles in
  /// reach).
  [[nodiscard]] std::optional<NavSpot> nearest(Vec3 point, float reach) const;

  [[nodiscard]] const std::map<TileKey, LiveTile>& tiles() const { return tiles_; }
  /// How many polygons it has.
  [[nodiscard]] std::size_t size() const { return size_; }
  /// A hash of what it was made from.
  [[nodiscard]] std::uint64_t stamp() const { return stamp_; }

 private:
  struct Landing {
    const NavPolygon* from;
    const NavPolygon* to;
    NavJump jump;  ///< With its ends on the mesh.
  };

  void take_patches();
  void take_cuts();
  void take_jumps();
  void unlink_round(const TileKey& key);
  void link(const TileKey& key, LiveTile& tile);

  std::vector<std::shared_ptr<const NavPatch>> patches_;
  std::vector<NavCut> cuts_;
  std::vector<NavJump> jumps_;
  std::vector<NavBake> bakes_;
  std::map<TileKey, LiveTile> tiles_;
  std::vector<Landing> landings_;
  std::size_t size_ = 0;
  std::uint64_t stamp_ = 0;
};

}  // namespace helio
