#include <print>

#include "tests/nav/level.hpp"

namespace helio::testing {
namespace {

/// A wall along X, with a doorway 1.6 m wide in its middle.
Blueprint hall_with_doorway() {
  return Blueprint().floor(50).wall({-25, 0}, {-0.8F, 0}).wall({0.8F, 0}, {25, 0});
}

/// In rows of 20, from 5 m off the wall.
Vec3 place_in_ranks(int number, float side) {
  const int row = 5 + number / 20;
  return Vec3(number % 20 - 9.5, 0, side * static_cast<float>(row)) * 1.2F;
}

struct Crossing : Level {
  using Level::Level;

  [[nodiscard]] std::vector<Entity> all_agents() {
    std::vector<Entity> found;
    world().each<const NavAgent>([&](Entity node, const NavAgent&) { found.push_back(node); });
    return found;
  }

  /// Each goes to where it is mirrored in the wall.
  void send_across() {
    for (const Entity node : all_agents()) {
      nav().send(node, place_of(node) * Vec3(1, 0, -1));
    }
  }

  bool all_arrived() {
    bool all = true;
    world().each<const NavAgent>(
        [&](const NavAgent& agent) { all = all && agent.status == NavStatus::Arrived; });
    return all;
  }

  float least_distance() {
    std::vector<Vec3> places;
    world().each<const Transform, With<NavAgent>>(
        [&](const Transform& at) { places.push_back(at.position); });
    std::ranges::sort(places, {}, [](Vec3 place) { return place.x; });
    float least = 1;
    for (std::size_t one = 0; one < places.size(); ++one) {
      for (std::size_t other = one + 1;
           other < places.size() && places[other].x - places[one].x < least; ++other) {
        least = std::min(least, flat::distance(places[one], places[other]));
      }
    }
    return least;
  }
};

struct Agents : ::testing::TestWithParam<std::string_view> {};

TEST_P(Agents, WalkRoundAWallAtTheirSpeedFacingTheirWayAndSayOnceThatTheyAreThere) {
  const Cooked project(hall_with_doorway().node("a", {6, 0, 8}, GetParam()));
  Level level(project);
  const Entity node = level.node("a");
  int arrivals = 0;
  const Subscription heard =
      level.simulation.events().subscribe<NavArrived>([&](const NavArrived&) { ++arrivals; });
  level.nav().send(node, {6, 0, -8});
  const float length = length_of(level.path({6, 0, 8}, {6, 0, -8}).points);
  const int ticks = level.step_until(900, [&] { return arrivals > 0; });
  EXPECT_NEAR(ticks / 60.0, length / 3.5 + 0.2, 0.25);
  level.step(60);
  EXPECT_EQ(arrivals, 1);
  EXPECT_TRUE(near(level.place_of(node), {6, 0, -8}, 0.11F));
  EXPECT_TRUE(near(level.world().get<Transform>(node)->rotation * Vec3(0, 0, -1),
                   glm::normalize(Vec3(5.6, 0, -7.7)), 0.1F));
}

TEST_P(Agents, WaitAtAClosedDoorGoOnWhenItOpensAndTakeAnotherWayWhenItShuts) {
  const Cooked project(Blueprint()
                           .floor(30)
                           .wall({-15, 0}, {-1, 0})
                           .wall({1, 0}, {10, 0})
                           .node("door", {0, 1, 0}, R"("NavObstacle": {"size": [2, 2, 0.2]})")
                           .node("gate", {12.5F, 1, 0}, R"("NavObstacle": {"size": [5, 2, 0.2]})")
                           .node("a", {0, 0, 6}, GetParam()));
  Level level(project);
  const Entity node = level.node("a");
  int refusals = 0;
  const Subscription heard = level.simulation.events().subscribe<NavUnreachable>(
      [&](const NavUnreachable&) { ++refusals; });
  const auto set_open = [&](std::string_view name, bool open) {
    level.world().edit<NavObstacle>(level.node(name))->blocking = !open;
  };
  const auto arrived = [&] { return level.agent(node).status == NavStatus::Arrived; };
  level.nav().send(node, {0, 0, -6});
  level.step(200);
  EXPECT_EQ(refusals, 1);
  EXPECT_EQ(level.agent(node).status, NavStatus::Unreachable);
  EXPECT_TRUE(near(level.place_of(node), {0, 0, 0.5F}, 0.25F));
  set_open("door", true);
  EXPECT_LT(level.step_until(200, arrived), 200);

  set_open("gate", true);
  level.nav().send(node, {0, 0, 6});
  level.step(40);
  set_open("door", false);
  float furthest = 0;
  level.step_until(
      900, [&] { return furthest = std::max(furthest, level.place_of(node).x), arrived(); });
  EXPECT_GT(furthest, 10);
  EXPECT_TRUE(near(level.place_of(node), {0, 0, 6}, 0.11F));
  EXPECT_EQ(refusals, 1);
}

TEST_P(Agents, JumpAlongALinkInAnArcOfItsHeight) {
  const Cooked project(
      Blueprint()
          .box({0, -0.5F, 0}, {8, 1, 8})
          .box({10, 0.5F, 0}, {8, 1, 8})
          .node("leap", {3, 0, 3}, R"("NavLink": {"to": [4, 1, 0], "height": 0.8})")
          .node("a", {}, GetParam()));
  Level level(project);
  const Entity node = level.node("a");
  std::vector<Vec3> landings;
  const Subscription heard = level.simulation.events().subscribe<NavJumped>(
      [&](const NavJumped& jump) { landings.push_back(jump.to); });
  for (const Vec3 goal : {Vec3(10, 1, 0), Vec3(0)}) {
    level.nav().send(node, goal);
    float highest = 0;
    level.step_until(600, [&] {
      highest = std::max(highest, level.place_of(node).y);
      return level.agent(node).status == NavStatus::Arrived;
    });
    EXPECT_NEAR(highest, 1.8, 0.03);
    EXPECT_TRUE(near(level.place_of(node), goal, 0.11F));
  }
  EXPECT_EQ(landings, std::vector({Vec3(7, 1, 3), Vec3(3, 0, 3)}));
}

TEST_P(Agents, FollowATargetAndPassOneAnotherWithoutTouching) {
  const Cooked project(Blueprint()
                           .floor(30)
                           .node("a", {-6, 0, 0}, GetParam())
                           .node("b", {6, 0, 0}, GetParam())
                           .node("post", {3, 0, 0}, R"("NavAgent": {"enabled": false})")
                           .node("bait", {9, 0, 0}, {}));
  Crossing level(project);
  level.world().edit<NavAgent>(level.node("a"))->target = level.node("bait");
  level.nav().send(level.node("b"), {-9, 0, 0});
  float least = 1;
  EXPECT_LT(level.step_until(400,
                             [&] {
                               least = std::min(least, level.least_distance());
                               return level.agent(level.node("a")).status == NavStatus::Arrived;
                             }),
            320);
  EXPECT_GT(least, 0.78);
  EXPECT_EQ(level.place_of(level.node("post")), Vec3(3, 0, 0));
  level.world().edit<Transform>(level.node("bait"))->position = {9, 0, 5};
  level.step(150);
  EXPECT_TRUE(near(level.place_of(level.node("a")), {9, 0, 5}, 0.11F));
  EXPECT_TRUE(near(level.place_of(level.node("b")), {-9, 0, 0}, 0.11F));
}

TEST_P(Agents, TwoHundredCrossOneDoorwayWithOneHashOnAnyThreadsAndAfterARestore) {
  Blueprint blueprint = hall_with_doorway();
  for (int number = 0; number < 200; ++number) {
    blueprint.node(text("a{}", number), place_in_ranks(number, 1), GetParam());
  }
  const Cooked project(blueprint);
  Crossing level(project);
  level.send_across();
  const auto expect_same_for = [&](int ticks) {
    const Bytes snapshot = must(level.simulation.save());
    level.step(ticks);
    for (const unsigned threads : {2, 8}) {
      Crossing restored(project, threads, snapshot);
      restored.step(ticks);
      EXPECT_EQ(must(restored.simulation.state_hash()), must(level.simulation.state_hash()));
    }
  };
  expect_same_for(120);  // While paths are still being found,
  level.step(300);
  expect_same_for(120);  // and in the crush.
  float least = 1;
  level.step_until(9000, [&] {
    least = level.simulation.tick() % 30 == 0 ? std::min(least, level.least_distance()) : least;
    return level.all_arrived();
  });
  std::println("{} ticks; two centres came within {:.2f} m", level.simulation.tick(), least);
  EXPECT_TRUE(level.all_arrived());
  EXPECT_GT(least, 0.6);
  for (const Entity node : level.all_agents()) {
    EXPECT_LT(level.place_of(node).z, -1);
  }
}

TEST_P(Agents, TwoCrowdsGetThroughOneDoorwayAgainstEachOther) {
  Blueprint blueprint = hall_with_doorway();
  for (int number = 0; number < 40; ++number) {
    blueprint.node(text("a{}", number), place_in_ranks(number, 1), GetParam());
    blueprint.node(text("b{}", number), place_in_ranks(number + 60, -1), GetParam());
  }
  const Cooked project(blueprint);
  Crossing level(project);
  level.send_across();
  std::println("{} ticks", level.step_until(9000, [&] { return level.all_arrived(); }));
  EXPECT_TRUE(level.all_arrived());
}

INSTANTIATE_TEST_SUITE_P(WithAndWithoutACharacter, Agents, ::testing::Values(on_legs, gliding));

TEST(NavBudget, SpreadsSearchesOverTicksByTheirWorkLongestWaitingFirst) {
  Blueprint blueprint = hall_with_doorway();
  for (int number = 0; number < 40; ++number) {
    blueprint.node(text("a{}", number), place_in_ranks(number, 1), R"("NavAgent": {"speed": 0})");
  }
  const Cooked project(blueprint);
  Crossing level(project);
  std::int64_t work = 0;
  for (const Entity node : level.all_agents()) {
    work += level.path(level.place_of(node), level.place_of(node) * Vec3(1, 0, -1)).work;
  }
  level.world().resource<NavBudget>().budget = 10;
  level.send_across();
  const std::vector<Entity> all = level.all_agents();
  const int ticks = level.step_until(900, [&] {
    level.nav().send(all.front(), level.agent(all.front()).goal);  // It cannot starve the others.
    return !level.agent(all.back()).path.empty();
  });
  // The last wave, which is a fifth of them, starts as soon as the others are paid for.
  EXPECT_NEAR(ticks, 0.9 * static_cast<double>(work) / 10, 0.2 * static_cast<double>(work) / 10);

  level.world().resource<NavBudget>().search_limit = 2;
  const FoundPath cut_short = level.path({20, 0, 20}, {-20, 0, -20});
  EXPECT_EQ(cut_short.work, 2);
  EXPECT_FALSE(cut_short.complete);
  EXPECT_TRUE(cut_short.cut_short);
}

TEST(NavAgents, OffTheMeshAreReportedOnceByNameAndGoOnWhenTheyAreBack) {
  const Cooked project(Blueprint()
                           .floor(10)
                           .node("stray", {20, 0, 0}, gliding)
                           .node("falling", {0, 9, 0}, on_legs)
                           .node("odd", {2, 0, 2}, R"("NavAgent": {"mesh": "defualt"})"));
  Level level(project);
  const Entity stray = level.node("stray");
  level.nav().send(stray, {-3, 0, -3});
  level.step(90);
  EXPECT_EQ(std::ranges::count(level.lines, '\n'), 2) << level.lines;
  EXPECT_TRUE(contains(
      level.lines,
      R"(assets/main.scene: node "stray": NavAgent: at (20.0, 0.0, 0.0) it is over 2 m off)"));
  EXPECT_TRUE(contains(std::exchange(level.lines, {}),
                       R"(node "odd": NavAgent: there is no NavMesh named "defualt"; did)"));
  EXPECT_FALSE(level.agent(stray).on_mesh);
  level.scene().teleport(stray, {-3, 0, 3});
  level.step(150);
  EXPECT_TRUE(near(level.place_of(stray), {-3, 0, -3}, 0.11F));
}

TEST(NavAgents, StandStillInAPauseAndAllocateNothingOnTheirWay) {
  const Cooked project(hall_with_doorway()
                           .node("a", {6, 0, 8}, gliding)
                           .node("b", {-6, 0, 8}, gliding)
                           .node("mud", {9, 0, 9}, R"("NavArea": {})"));
  Crossing level(project);
  level.send_across();
  level.step(20);
  const std::uint64_t before = thread_allocations();
  for (int tick = 0; tick < 60; ++tick) {
    level.simulation.step();
  }
  EXPECT_EQ(thread_allocations(), before);
  level.simulation.time().paused = true;
  level.step();
  const Vec3 paused_at = level.place_of(level.node("a"));
  level.step(20);
  EXPECT_EQ(level.place_of(level.node("a")), paused_at);
}

}  // namespace
}  // namespace helio::testing
