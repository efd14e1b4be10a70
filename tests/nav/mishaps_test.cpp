// Agents whose way does not go as it was planned.
#include "helio/core/random.hpp"
#include "tests/nav/level.hpp"

namespace helio::testing {
namespace {

/// Two platforms, the second a metre higher, with a jump from (3, 0, 0) to (7, 1, 0).
Blueprint chasm() {
  return Blueprint()
      .box({0, -0.5F, 0}, {8, 1, 8})
      .box({10, 0.5F, 0}, {8, 1, 8})
      .node("leap", {3, 0, 0}, R"("NavLink": {"to": [4, 1, 0], "height": 0.8})");
}

struct Watched : Level {
  explicit Watched(const Cooked& project) : Level(project) {}

  /// Whether the agent "a" comes to that status within so many ticks.
  bool comes_to(NavStatus status, int ticks) {
    return step_until(ticks, [&] { return agent(own).status == status; }) < ticks;
  }

  int count(NavStatus status) {
    int found = 0;
    world().each<const NavAgent>(
        [&](const NavAgent& agent) { found += agent.status == status ? 1 : 0; });
    return found;
  }

  Entity own = node("a");
  int arrivals = 0;
  int refusals = 0;
  Subscription arrived =
      simulation.events().subscribe<NavArrived>([this](const NavArrived&) { ++arrivals; });
  Subscription refused =
      simulation.events().subscribe<NavUnreachable>([this](const NavUnreachable&) { ++refusals; });
};

struct Mishaps : ::testing::TestWithParam<std::string_view> {
  static constexpr int throng = 30;

  /// Adds agents in five rows, from (-3, 0, 8) on.
  static Blueprint with_throng(Blueprint blueprint) {
    for (int number = 0; number < throng; ++number) {
      const std::div_t place = std::div(number, 6);
      blueprint.node(text("t{}", number), Vec3(place.rem * 1.2 - 3, 0, 8 + place.quot * 1.2),
                     GetParam());
    }
    return blueprint;
  }

  static void send_throng(Level& level, Vec3 goal) {
    for (int number = 0; number < throng; ++number) {
      level.nav().send(level.node(text("t{}", number)), goal);
    }
  }
};

TEST_P(Mishaps, ASearchThatMeetsItsLimitIsTakenUpAgainEvenInADeadEnd) {
  const Cooked project(Blueprint()
                           .floor(40)
                           .wall({-8, 0}, {8, 0})
                           .wall({-8, 0}, {-8, 10})
                           .wall({8, 0}, {8, 10})
                           .node("a", {0, 0, 3}, GetParam()));
  Watched level(project);
  level.world().resource<NavBudget>().search_limit = 1;
  level.nav().send(level.own, {0, 0, -3});
  EXPECT_TRUE(level.comes_to(NavStatus::Arrived, 1500));
  EXPECT_EQ(level.refusals, 0);
  level.nav().send(level.own, {0, 0, -30});
  EXPECT_TRUE(level.comes_to(NavStatus::Unreachable, 1500));
  EXPECT_TRUE(near(level.place_of(level.own), {0, 0, clearance - 20}, 0.3F));
}

TEST_P(Mishaps, OneThatIsPushedFromItsTargetComesBack) {
  const Cooked project(
      Blueprint().floor(30).node("a", {-3, 0, 0}, GetParam()).node("bait", {}, {}));
  Watched level(project);
  level.world().edit<NavAgent>(level.own)->target = level.node("bait");
  ASSERT_TRUE(level.comes_to(NavStatus::Arrived, 200));
  level.scene().teleport(level.own, {5, 0, 5});
  level.step(240);
  EXPECT_TRUE(near(level.place_of(level.own), {}, 0.11F));
  EXPECT_EQ(level.arrivals, 2);
}

TEST_P(Mishaps, ManyThatAreSentToOnePointAllArriveRoundIt) {
  const Cooked project(with_throng(Blueprint().floor(40)));
  Watched level(project);
  send_throng(level, {0, 0, -5});
  level.step(600);
  EXPECT_EQ(level.count(NavStatus::Arrived), throng);
  EXPECT_EQ(level.arrivals, throng);
  for (int number = 0; number < throng; ++number) {
    // Packed tight they would fill a half circle of 3.3 m.
    EXPECT_LT(glm::distance(level.place_of(level.node(text("t{}", number))), Vec3(0, 0, -5)), 5);
  }
}

TEST_P(Mishaps, ManyThatAreSentToTheEndOfABlindAlleyAllArrive) {
  const Cooked project(with_throng(Blueprint()
                                       .floor(40)
                                       .wall({-0.8F, 0}, {-0.8F, -8})
                                       .wall({0.8F, 0}, {0.8F, -8})
                                       .wall({-1, -8}, {1, -8})));
  Watched level(project);
  send_throng(level, {0, 0, -7});
  level.step(1200);
  EXPECT_EQ(level.count(NavStatus::Arrived), throng);
}

TEST_P(Mishaps, ManyThatFollowAHeroWhoStandsAllArrive) {
  const Cooked project(with_throng(
      Blueprint().floor(40).node("hero", {0, 0, -5}, R"("NavAgent": {"enabled": false})")));
  Watched level(project);
  for (int number = 0; number < throng; ++number) {
    level.world().edit<NavAgent>(level.node(text("t{}", number)))->target = level.node("hero");
  }
  level.step(600);
  const int arrivals = level.arrivals;
  level.step(120);
  EXPECT_EQ(level.count(NavStatus::Arrived), throng);
  EXPECT_EQ(level.arrivals, arrivals) << "they should have come to rest";
}

TEST_P(Mishaps, ManyThatCannotReachOnePointAllSaySoOnceWhateverElseChanges) {
  const Cooked project(with_throng(
      Blueprint().floor(40).wall({-20, 0}, {20, 0}).node("cart", {15, 0, -9}, R"("NavArea": {})")));
  Watched level(project);
  send_throng(level, {0, 0, -5});
  level.step(600);
  EXPECT_EQ(level.count(NavStatus::Unreachable), throng);
  EXPECT_EQ(level.refusals, throng);
  for (int tick = 0; tick < 60; ++tick) {
    level.world().edit<Transform>(level.node("cart"))->position.x -= 0.1F;
    level.step();
  }
  EXPECT_EQ(level.refusals, throng);
}

TEST_P(Mishaps, OneThatIsStoppedInTheAirLandsFirst) {
  const Cooked project(chasm().node("a", {}, GetParam()));
  Watched level(project);
  level.nav().send(level.own, {12, 1, 0});
  ASSERT_TRUE(level.comes_to(NavStatus::Jumping, 200));
  level.step(12);
  level.nav().halt(level.own);
  level.step(90);
  EXPECT_EQ(level.agent(level.own).status, NavStatus::Idle);
  // It lands at 6 m/s, and brakes in under a metre.
  EXPECT_TRUE(near(level.place_of(level.own), {7.5F, 1, 0}, 0.55F));
}

TEST_P(Mishaps, OneThatIsTakenOutOfAJumpStartsAnewFromWhereItIsPut) {
  const Cooked project(chasm().node("a", {}, GetParam()));
  Watched level(project);
  level.nav().send(level.own, {12, 1, 0});
  ASSERT_TRUE(level.comes_to(NavStatus::Jumping, 200));
  level.step(12);
  level.world().edit<NavAgent>(level.own)->enabled = false;
  level.scene().teleport(level.own, {-3, 0, 3});
  if (Character* const character = level.world().edit<Character>(level.own)) {
    character->velocity = Vec3(0);
  }
  level.step(10);
  EXPECT_EQ(level.agent(level.own).status, NavStatus::Moving);
  level.world().edit<NavAgent>(level.own)->enabled = true;
  ASSERT_TRUE(level.comes_to(NavStatus::Jumping, 200));
  EXPECT_TRUE(near(level.place_of(level.own), {3, 0, 0}, 0.4F));
  EXPECT_TRUE(level.comes_to(NavStatus::Arrived, 300));
}

INSTANTIATE_TEST_SUITE_P(WithAndWithoutACharacter, Mishaps, ::testing::Values(on_legs, gliding));

TEST(NavAgents, MakeTheirWayToAnyPointOfATightCrowdThatStands) {
  Blueprint blueprint = Blueprint().floor(40);
  Random random{3};
  constexpr int side = 10;
  for (int number = 0; number < side * side; ++number) {
    const std::div_t place = std::div(number * 37 % (side * side), side);
    blueprint.node(text("s{}", number), Vec3(place.rem - 4.5, 0, place.quot - 4.5) * 0.93F,
                   gliding);
  }
  constexpr int walkers = 6;
  for (int number = 0; number < walkers; ++number) {
    blueprint.node(text("w{}", number), Vec3(number - 3, 0, 8), gliding);
  }
  const Cooked project(blueprint);
  for (int round = 0; round < 8; ++round) {
    Watched level(project);
    for (int number = 0; number < walkers; ++number) {
      level.nav().send(level.node(text("w{}", number)),
                       {random.between(-3, 3), 0, random.between(-3, 3)});
    }
    EXPECT_LT(level.step_until(1200, [&] { return level.arrivals == walkers; }), 1200) << round;
  }
}

TEST(NavAgents, WithNoGravityJumpInTheSameArc) {
  const Cooked project(chasm().node("a", {}, R"("NavAgent": {}, "Character": {"gravity": 0})"));
  Watched level(project);
  for (const Vec3 goal : {Vec3(12, 1, 0), Vec3(0)}) {
    level.nav().send(level.own, goal);
    float highest = 0;
    level.step_until(400, [&] {
      highest = std::max(highest, level.place_of(level.own).y);
      return level.agent(level.own).status == NavStatus::Arrived;
    });
    EXPECT_NEAR(highest, 1.8, 0.03);
    EXPECT_TRUE(near(level.place_of(level.own), goal, 0.11F));
  }
}

TEST(NavAgents, GetRoundABodyThatTheMeshLacks) {
  const Cooked project(
      Blueprint()
          .floor(30)
          .node("crate", {0, 0.75F, 0},
                R"("Collider": {"size": [2, 1.5, 2]}, "RigidBody": {"mass": 9000})")
          .node("a", {-5, 0, 0}, on_legs));
  Watched level(project);
  level.nav().send(level.own, {5, 0, 0});
  EXPECT_TRUE(level.comes_to(NavStatus::Arrived, 900));
  EXPECT_TRUE(near(level.place_of(level.node("crate")), {0, 0.75F, 0}, 0.05F));
}

TEST(NavAgents, CrossAFieldOfStepsThatOverlap) {
  Random random{5};
  Blueprint blueprint = Blueprint().floor(40);
  for (int step = 0; step < 150; ++step) {
    blueprint.box({random.between(-12, 12), 0.15F, random.between(-12, 12)},
                  {random.between(0.6F, 2.5F), 0.3F, random.between(0.6F, 2.5F)},
                  random.between(0, 3));
  }
  constexpr int walkers = 60;
  for (int number = 0; number < walkers; ++number) {
    blueprint.node(text("w{}", number), {-15, 0, random.between(-12, 12)},
                   R"("NavAgent": {"radius": 0}, )"
                   R"("Character": {"layer": "walker", "mask": ["!walker"]})");
  }
  const Cooked project(blueprint);
  Watched level(project);
  for (int number = 0; number < walkers; ++number) {
    level.nav().send(level.node(text("w{}", number)), {15, 0, random.between(-12, 12)});
  }
  level.step_until(1500, [&] { return level.arrivals == walkers; });
  level.world().each<const NavAgent>([&](Entity node, const NavAgent& agent) {
    EXPECT_EQ(agent.status, NavStatus::Arrived) << json_of(level.place_of(node));
  });
}

TEST(NavMeshes, ThatAreSpawnedElsewhereThanTheyWereBakedAreReportedOnce) {
  const Cooked project(Blueprint().floor(10));
  Level level(project);
  level.step(3);
  EXPECT_EQ(level.lines, "");
  must(level.scene().spawn(project.record("assets/main.scene").guid, {.position = Vec3(20, 0, 0)}));
  level.step(3);
  EXPECT_EQ(std::ranges::count(level.lines, '\n'), 1);
  EXPECT_TRUE(
      contains(std::exchange(level.lines, {}), "NavMesh: the node is not where its scene has it"));
}

}  // namespace
}  // namespace helio::testing
