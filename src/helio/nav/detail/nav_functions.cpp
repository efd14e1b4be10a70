#include "helio/nav/detail/nav_functions.hpp"

#include "helio/nav/flat.hpp"
#include "helio/nav/walking.hpp"

namespace helio::detail {
namespace {

struct NavOptions {
  std::string mesh{default_nav_mesh};
};

struct NearestOptions {
  std::string mesh{default_nav_mesh};
  std::optional<float> reach;
};

struct NavPath {
  std::vector<Vec3> points;
  std::vector<std::int64_t> jumps;
  bool complete = false;
  bool cut_short = false;
  float length = 0;
};

struct NavHit {
  Vec3 point{0};
  Vec3 normal{0};
  float distance = 0;
};

constexpr std::string_view which_mesh = "The `name` of a `NavMesh`.";

void describe(Description<NavOptions>& type) {
  type.field("mesh", &NavOptions::mesh, which_mesh);
}

void describe(Description<NearestOptions>& type) {
  type.field("mesh", &NearestOptions::mesh, which_mesh)
      .field("reach", &NearestOptions::reach, "How far to look; by default, everywhere.",
             {.min = 0, .unit = "m"});
}

void describe(Description<NavPath>& type) {
  type.field("points", &NavPath::points, "The start, each corner, and the end.")
      .field("jumps", &NavPath::jumps, "The indices of the points from which it takes a link.")
      .field("complete", &NavPath::complete,
             "False if the goal cannot be reached. It then ends at the nearest point that can.")
      .field("cut_short", &NavPath::cut_short,
             "Whether the search met `nav.search_limit`, so that there may be a way after all.")
      .field("length", &NavPath::length, "In straight lines between the points.", {.unit = "m"});
}

void describe(Description<NavHit>& type) {
  type.field("point", &NavHit::point, "Where the mesh ends.")
      .field("normal", &NavHit::normal, "Level, and into the mesh.")
      .field("distance", &NavHit::distance, "From the start.", {.unit = "m"});
}

/// From further off, floats cannot tell which point of a mesh is the nearest.
Status check_range(std::initializer_list<Vec3> points) {
  constexpr float range = 1e6;
  for (const Vec3 point : points) {
    if (!glm::all(glm::lessThanEqual(glm::abs(point), Vec3(range)))) {
      return fail("({}, {}, {}) is over 1,000 km from the origin", point.x, point.y, point.z);
    }
  }
  return {};
}

NavPath to_script(const FoundPath& found) {
  NavPath path{
      .complete = found.complete, .cut_short = found.cut_short, .length = length_of(found.points)};
  for (const Waypoint& point : found.points) {
    if (point.jumped_to()) {
      path.jumps.push_back(std::ssize(path.points));
    }
    path.points.push_back(point.at);
  }
  return path;
}

std::optional<NavHit> cast_along(const NavGraph& graph, Vec3 from, Vec3 to) {
  const std::optional<NavSpot> start = graph.nearest(from, NavGraph::snap_reach);
  if (!start) {
    return NavHit{from};
  }
  const NavWalk walk = walk_straight(*start, flat::of(to));
  if (!walk.blocked) {
    return std::nullopt;
  }
  return NavHit{walk.end.at, flat::at_height(walk.normal, 0),
                glm::distance(start->at, walk.end.at)};
}

}  // namespace

void declare_nav_functions(Registry& registry, Navigation& navigation) {
  registry.function(
      "nav", "path", "The cheapest way between two points, or nil if `from` is 2 m off the mesh.",
      {"from", "to", "options"},
      [&navigation](Vec3 from, Vec3 to,
                    const NavOptions& options) -> Result<std::optional<NavPath>> {
        HELIO_TRY(check_range({from, to}));
        const FoundPath* const found = HELIO_TRY(navigation.path(from, to, options.mesh));
        return found != nullptr ? std::optional(to_script(*found)) : std::nullopt;
      });
  registry.function(
      "nav", "nearest", "The nearest point of the mesh, or nil.", {"point", "options"},
      [&navigation](Vec3 point, const NearestOptions& options) -> Result<std::optional<Vec3>> {
        HELIO_TRY(check_range({point}));
        const NavGraph& graph = *HELIO_TRY(navigation.mesh(options.mesh));
        return graph.nearest(point, options.reach.value_or(INFINITY)).transform([](NavSpot spot) {
          return spot.at;
        });
      });
  registry.function(
      "nav", "raycast",
      "Where a straight walk towards a point meets the mesh's edge, or nil if it gets there.",
      {"from", "to", "options"},
      [&navigation](Vec3 from, Vec3 to,
                    const NavOptions& options) -> Result<std::optional<NavHit>> {
        HELIO_TRY(check_range({from, to}));
        return cast_along(*HELIO_TRY(navigation.mesh(options.mesh)), from, to);
      });
  registry.method("NavAgent", "go_to", "Sends it to a point, and clears its `target`.", {"goal"},
                  [&navigation](Entity self, Vec3 goal) -> Status {
                    HELIO_TRY(check_range({goal}));
                    navigation.send(self, goal);
                    return {};
                  });
  registry.method("NavAgent", "stop", "Makes it idle, and clears its `target`.", {},
                  [&navigation](Entity self) { navigation.halt(self); });
  registry.function("draw", "navigation",
                    "Shows the navigation meshes and the agents' paths, until the next tick.", {},
                    [&navigation] { navigation.draw(); });
}

}  // namespace helio::detail
