// Paths between 1,000 pairs of random points of a level, beside Detour. Both bake the same
// triangles for the same agent, at the same size of cell. A path is timed from two points to its
// corners.
#include <ranges>

#include "benchmarks/peers/detour_paths.hpp"
#include "benchmarks/race.hpp"
#include "helio/cook/navigation/bake.hpp"
#include "helio/core/random.hpp"
#include "helio/nav/flat.hpp"
#include "helio/nav/pathfinder.hpp"

namespace helio::bench {
namespace {

constexpr std::size_t path_count = 1000;
constexpr float level_side = 120;

struct Layout {
  void add(ColliderShape shape, Vec3 center, Vec3 size, float yaw = 0) {
    colliders.push_back({.collider = {shape, size, size.x / 2, size.y},
                         .place = to_affine(Pose{center, axis_angle({0, 1, 0}, yaw)})});
  }
  void add_floor() {
    add(ColliderShape::Box, Vec3(level_side, -1, level_side) / 2.0F, {level_side, 1, level_side});
  }
  // Nothing is over 1.7 m high. Recast would find a floor inside anything taller.
  void add_wall(Vec2 from, Vec2 to) {
    add(ColliderShape::Box, flat::at_height((from + to) / 2.0F, 0.85F),
        flat::at_height(to - from + 0.3F, 1.7F));
  }

  std::vector<cooking::StaticCollider> colliders;
};

/// Rooms of 8 m with doorways and furniture, and a walkway over every fifth row of them.
Layout make_rooms(Random& random) {
  constexpr float room = 8;
  Layout layout;
  layout.add_floor();
  for (int index = 0; index < 15 * 15; ++index) {
    const Vec2 corner = Vec2(index % 15, index / 15) * room;
    for (const Vec2 way : {Vec2(1, 0), Vec2(0, 1)}) {
      const float door = random.between(1, 5);
      const float width = random.below(10) < 7 ? 2 : 0;
      layout.add_wall(corner, corner + way * door);
      layout.add_wall(corner + way * (door + width), corner + way * room);
    }
    const Vec3 middle = flat::at_height(corner + room / 2, 0);
    if (index / 15 % 5 == 2 && index % 15 % 7 == 0) {
      layout.add(ColliderShape::Ramp, middle + Vec3(0, 1.2F, 0), {2, 2.4F, 4});
    } else {
      layout.add(ColliderShape::Box,
                 middle + Vec3(random.between(-1, 1), 0.5F, random.between(-1, 1)), {2, 1, 0.7F},
                 random.between(0, 3));
    }
  }
  for (const float row : {2.0F, 7.0F, 12.0F}) {
    layout.add(ColliderShape::Box, {level_side / 2, 2.3F, row * room + 1}, {level_side, 0.2F, 2});
  }
  return layout;
}

/// Open ground with 700 trunks and fences.
Layout make_wood(Random& random) {
  Layout layout;
  layout.add_floor();
  for (int index = 0; index < 700; ++index) {
    const Vec3 place(random.between(0, level_side), 0.85F, random.between(0, level_side));
    if (index % 4 != 0) {
      layout.add(ColliderShape::Cylinder, place, {random.between(0.3F, 0.8F), 1.7F, 1});
    } else {
      layout.add(ColliderShape::Box, place, {random.between(2, 6), 1.7F, 0.3F},
                 random.between(0, 3));
    }
  }
  return layout;
}

using Trips = std::vector<std::pair<Vec3, Vec3>>;

class HelioPaths {
 public:
  explicit HelioPaths(const Layout& layout) {
    JobPool jobs(1);
    CollisionLayers layers([] { return Value(); });
    const auto patch = std::make_shared<const NavPatch>(
        must(cooking::bake_mesh({.colliders = layout.colliders, .layers = layers}, jobs)).whole);
    graph.update({&patch, 1}, {}, {});
  }

  float length_between(Vec3 from, Vec3 to) {
    finder_.find(graph, *graph.nearest(from, NavGraph::snap_reach), to, NavBudget().search_limit,
                 path_);
    return path_.complete ? length_of(path_.points) : -1;
  }

  NavGraph graph;

 private:
  Pathfinder finder_;
  FoundPath path_;
};

/// Those that both can make, as a search for what cannot be reached only floods the level.
Trips choose_trips(HelioPaths& ours, DetourPaths& theirs, Random& random) {
  const auto somewhere = [&] {
    const Vec3 point(random.between(0, level_side), random.below(8) == 0 ? 2.4F : 0,
                     random.between(0, level_side));
    return ours.graph.nearest(point, INFINITY)->at;
  };
  Trips trips;
  std::size_t disputed = 0;
  while (trips.size() < path_count && disputed < path_count) {
    const Vec3 from = somewhere();
    const Vec3 to = somewhere();
    const bool by_ours = ours.length_between(from, to) > 0;
    const bool by_theirs = theirs.length_between(from, to) > 0;
    disputed += by_ours != by_theirs ? 1 : 0;
    if (by_ours && by_theirs) {
      trips.emplace_back(from, to);
    }
  }
  if (disputed > path_count / 20) {
    give_up(fail("helio and Detour disagree on whether {} goals can be reached", disputed).error());
  }
  print_note(text("For {} more pairs, only one of the two has a way", disputed));
  return trips;
}

void measure_level(std::string_view name, Layout (*make)(Random&)) {
  Random random{7};
  const Layout layout = make(random);
  std::vector<Vec3> corners;
  ColliderSurfaces surfaces({});
  for (const cooking::StaticCollider& each : layout.colliders) {
    must(surfaces.add_triangles(each.collider, {}, to_pose(each.place), corners));
  }
  const NavMesh agent;
  std::optional<HelioPaths> ours;
  std::unique_ptr<DetourPaths> theirs;
  const auto bake_theirs = [&] {
    theirs = DetourPaths::bake(corners, {agent.radius, agent.height, agent.max_slope,
                                         agent.step_height, agent.radius / 3});
  };
  const std::vector<double> bakes =
      race(std::array{Runner{{}, [&] { ours.emplace(layout); }}, Runner{{}, bake_theirs}}, 1, 2);
  if (!theirs) {
    print_note("The paths are skipped: install librecast-dev");
    return;
  }
  print_row(text("Baking {}, on one thread", name), bakes[0], "Recast", bakes[1], 0);

  const Trips trips = choose_trips(*ours, *theirs, random);
  std::array<std::vector<float>, 2> lengths{std::vector<float>(path_count),
                                            std::vector<float>(path_count)};
  const auto runner = [&](auto& paths, std::vector<float>& found) {
    return Runner{{}, [&] {
                    std::ranges::transform(trips, found.begin(), [&](const auto& trip) {
                      return paths.length_between(trip.first, trip.second);
                    });
                  }};
  };
  const std::vector<double> times =
      race(std::array{runner(*ours, lengths[0]), runner(*theirs, lengths[1])}, path_count, 9);
  print_row(text("A path through {}", name), times[0], "Detour", times[1], 1.5);
  std::vector<float> ratios(std::from_range,
                            std::views::zip_transform(std::divides(), lengths[0], lengths[1]));
  std::ranges::sort(ratios);
  const double mean = std::ranges::fold_left(ratios, 0.0, std::plus()) / path_count;
  print_note(text(
      "Lengths over Detour's: {:.4f} on average, from {:.3f} to {:.3f}. {} polygons, and Detour {}",
      mean, ratios.front(), ratios.back(), ours->graph.size(), theirs->polygons()));
  if (std::abs(mean - 1) > 0.03) {
    give_up(fail("the lengths differ from Detour's by over 3%").error());
  }
}

}  // namespace

void paths() {
  measure_level("rooms and walkways", make_rooms);
  measure_level("a wood", make_wood);
}

}  // namespace helio::bench
