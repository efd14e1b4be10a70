#include "helio/core/random.hpp"
#include "helio/nav/walking.hpp"
#include "tests/nav/level.hpp"

namespace helio::testing {
namespace {

/// Of a string from a point, over a post of this radius at the origin, to the point's mirror image.
float string_over_post(Vec2 point, float radius) {
  const float distance = glm::length(point);
  const float wrapped = std::atan2(point.y, point.x) + std::asin(radius / distance);
  return 2 * (std::sqrt(distance * distance - radius * radius) + radius * wrapped);
}

/// A wall along X with a doorway from -1 to 1.
Blueprint two_rooms() {
  return Blueprint().floor(30).wall({-15, 0}, {-1, 0}).wall({1, 0}, {15, 0});
}

TEST(NavPaths, AreStraightOverOpenGroundHoweverManyTilesTheyCross) {
  const Cooked project(Blueprint().floor(100));
  Level level(project);
  Random random{1};
  for (int pair = 0; pair < 300; ++pair) {
    const Vec3 from(random.between(-49, 49), 0, random.between(-49, 49));
    const Vec3 to(random.between(-49, 49), 0, random.between(-49, 49));
    const FoundPath path = level.path(from, to);
    ASSERT_TRUE(path.complete);
    ASSERT_NEAR(length_of(path.points), glm::distance(from, to), 0.01)
        << json_of(from) << json_of(to);
  }
  EXPECT_EQ(level.path({-20, 0, -20}, {20, 0, 20}).points.size(), 2);
}

TEST(NavPaths, GoRoundTheEndOfAWallAsAStringWould) {
  const Cooked project(Blueprint().floor(30).wall({0, 0}, {0, 15}));
  Level level(project);
  const FoundPath path = level.path({-5, 0, 4}, {5, 0, 4});
  EXPECT_TRUE(path.complete);
  EXPECT_NEAR(length_of(path.points), string_over_post({4.9F, 4}, clearance) + 0.2F, 2 * cell);
}

TEST(NavPaths, ThatCannotReachTheGoalEndNearestToItAndSaySo) {
  const Cooked project(Blueprint().floor(30).wall({-15, 0}, {15, 0}));
  Level level(project);
  const FoundPath walled = level.path({-8, 0, 5}, {3, 0, -6});
  EXPECT_FALSE(walled.complete);
  EXPECT_FALSE(walled.cut_short);
  EXPECT_TRUE(near(walled.points.back().at, {3, 0, 0.1F + clearance}, cell));
  const FoundPath outside = level.path({-8, 0, 5}, {40, 0, 7});
  EXPECT_FALSE(outside.complete);
  EXPECT_TRUE(near(outside.points.back().at, {15 - clearance, 0, 7}, cell));
  EXPECT_TRUE(level.path({-8, 0, 5}, {3, 0, 0.15F}).complete) << "a goal against a wall is reached";
  EXPECT_EQ(must(level.nav().path({0, 9, 0}, {1, 0, 1})), nullptr);
}

TEST(NavQueries, TheNearestPointIsOnTheRightFloorAndFollowsASlope) {
  const Cooked project(
      Blueprint()
          .floor(30)
          .box({0, 2.9F, 0}, {6, 0.2F, 6})
          .node("ramp", {10, 1, 0}, R"("Collider": {"shape": "ramp", "size": [4, 2, 8]})"));
  Level level(project);
  const auto nearest = [&](Vec3 point) { return level.graph().nearest(point, INFINITY)->at; };
  EXPECT_TRUE(near(nearest({1, 1.4F, 1}), {1, 0, 1}));
  EXPECT_TRUE(near(nearest({1, 1.6F, 1}), {1, 3, 1}));
  EXPECT_TRUE(near(nearest({-500, 0, 2}), {clearance - 15, 0, 2}, cell));
  for (const float z : {-3.0F, -0.3F, 2.5F}) {
    EXPECT_TRUE(near(nearest({10, 1.1F - z / 4, z}), {10, 1 - z / 4, z}, 0.03F));
  }
  EXPECT_FALSE(level.graph().nearest({0, 9, 0}, 5.9F));
}

TEST(NavQueries, ARayStopsAtTheEdgeAndASlideGoesAlongIt) {
  const Cooked project(two_rooms());
  Level level(project);
  const NavSpot start = *level.graph().nearest({6, 0, 6}, 1);
  const NavWalk stopped = walk_straight(start, {6, -6});
  EXPECT_TRUE(stopped.blocked);
  EXPECT_TRUE(near(stopped.end.at, {6, 0, 0.1F + clearance}, cell));
  EXPECT_TRUE(near(flat::at_height(stopped.normal, 0), {0, 0, 1}, 0.02F));
  EXPECT_FALSE(walk_straight(start, {-6, -6}).blocked);
  EXPECT_TRUE(near(slide(start, {12, -6}).at, {12, 0, 0.1F + clearance}, cell));
}

TEST(NavAreas, AreCrossedOnlyWhereGoingRoundCostsMore) {
  const Cooked project(Blueprint().floor(30).node("mud", {}, R"("NavArea": {"size": [8, 1, 2]})"));
  Level level(project);
  const auto length_at = [&](float cost) {
    level.world().edit<NavArea>(level.node("mud"))->cost = cost;
    return length_of(level.path({0, 0, -4}, {0, 0, 4}).points);
  };
  // Round it is 5 + 2 + 5 metres, and through it 6 + 2 × the cost.
  EXPECT_NEAR(length_at(2), 8, 0.01);
  EXPECT_NEAR(length_at(5), 12, 0.01);
  EXPECT_NEAR(length_at(1.2F), 8, 0.01);
}

TEST(NavObstacles, CloseADoorwayAtOnceAndTheirCollidersAreNotBaked) {
  const Cooked project(two_rooms().node(
      "door", {0, 1, 0},
      R"("NavObstacle": {"size": [2, 2, 0.2]}, "Collider": {"size": [2, 2, 0.2]})"));
  Level level(project);
  const Entity door = level.node("door");
  const auto is_open = [&] { return level.path({0, 0, 5}, {0, 0, -5}).complete; };
  EXPECT_FALSE(is_open());
  EXPECT_TRUE(near(level.path({0, 0, 5}, {0, 0, -5}).points.back().at, {0, 0, 0.5F}, 0.01F));
  level.world().edit<NavObstacle>(door)->blocking = false;
  EXPECT_TRUE(is_open());
  level.world().edit<NavObstacle>(door)->blocking = true;
  level.world().edit<Transform>(door)->position.y = 2.7F;
  EXPECT_FALSE(is_open()) << "its lower edge is at 1.7 m";
  level.world().edit<Transform>(door)->position.y = 2.9F;
  EXPECT_TRUE(is_open());
  *level.world().edit<Transform>(door) = {{{1, 1, 1}, axis_angle({0, 1, 0}, pi / 2)}};
  EXPECT_TRUE(is_open()) << "it has swung aside";
}

TEST(NavObstacles, WithNoFootprintArePolesAndSuchAreasAreNothing) {
  const Cooked project(Blueprint()
                           .floor(30)
                           .node("pole", {0, 1, 0}, R"("NavObstacle": {"size": [0, 2, 0]})")
                           .node("spot", {5, 0, 5}, R"("NavArea": {"size": [0, 1, 0]})"));
  Level level(project);
  EXPECT_NEAR(length_of(level.path({-3, 0, 0}, {3, 0, 0}).points), string_over_post({3, 0}, 0.4F),
              0.02);
  const FoundPath across = level.path({2, 0, 5}, {8, 0, 5});
  EXPECT_TRUE(across.complete);
  EXPECT_NEAR(length_of(across.points), 6, 0.001);
}

TEST(NavGraph, HasTheStampOfAFreshOneEvenIfOnlyTheSignOfAZeroHasChanged) {
  const auto stamp_after = [](std::initializer_list<float> heights) {
    NavGraph graph;
    for (const float height : heights) {
      graph.update({}, {}, std::array{NavJump{.height = height}});
    }
    return graph.stamp();
  };
  EXPECT_EQ(stamp_after({0.0F, -0.0F}), stamp_after({-0.0F}));
}

TEST(NavObstacles, ThatMoveAboutLeaveTheSamePathsAsOnesThatWereAlwaysThere) {
  Blueprint blueprint = two_rooms();
  for (int crate = 0; crate < 12; ++crate) {
    blueprint.node(text("crate{}", crate), {},
                   crate % 3 == 0 ? R"("NavArea": {"size": [5, 1, 3]})"
                                  : R"("NavObstacle": {"size": [3, 2, 1]})");
  }
  const Cooked project(blueprint);
  Level level(project);
  Random random{2};
  const auto somewhere = [&] { return Vec3(random.between(-14, 14), 0, random.between(-14, 14)); };
  for (int round = 0; round < 48; ++round) {
    *level.world().edit<Transform>(level.node(text("crate{}", round % 12))) = {
        {somewhere(), axis_angle({0, 1, 0}, random.between(0, 3))}};
    level.step();
    Level fresh(project, 1, must(level.simulation.save()));
    ASSERT_EQ(fresh.graph().stamp(), level.graph().stamp());
    for (int pair = 0; pair < 10; ++pair) {
      const Vec3 from = level.graph().nearest(somewhere(), INFINITY)->at;
      const Vec3 to = somewhere();
      const FoundPath path = level.path(from, to);
      ASSERT_TRUE(std::ranges::equal(path.points, fresh.path(from, to).points, {}, &Waypoint::at,
                                     &Waypoint::at));
      for (const auto& [corner, next] : std::views::pairwise(path.points)) {
        const NavWalk leg =
            walk_straight(*level.graph().nearest(corner.at, 0.1F), flat::of(next.at));
        ASSERT_TRUE(near(leg.end.at, next.at, 0.05F)) << "from " << json_of(corner.at);
      }
    }
  }
}

TEST(NavLinks, JoinWhatIsApartInTheirOwnDirection) {
  const Cooked project(
      Blueprint()
          .box({0, -0.5F, 0}, {8, 1, 8})
          .box({10, 0.5F, 0}, {8, 1, 8})
          .node("leap", {3, 0, 3}, R"("NavLink": {"to": [4, 1, 0], "both_ways": false})"));
  Level level(project);
  const FoundPath there = level.path({0, 0, -1}, {10, 1, -1});
  EXPECT_TRUE(there.complete);
  ASSERT_EQ(there.points.size(), 4);
  EXPECT_TRUE(there.points[2].jumped_to());
  EXPECT_NEAR(length_of(there.points), 5 + std::sqrt(17.0) + 5, 0.01);
  EXPECT_FALSE(level.path({10, 1, -1}, {0, 0, -1}).complete);
  level.world().edit<NavLink>(level.node("leap"))->both_ways = true;
  EXPECT_TRUE(level.path({10, 1, -1}, {0, 0, -1}).complete);
  level.scene().destroy(level.node("leap"));
  EXPECT_FALSE(level.path({0, 0, -1}, {10, 1, -1}).complete);
}

}  // namespace
}  // namespace helio::testing
