#include "helio/sim/schedule.hpp"

#include <barrier>

#include "helio/core/random.hpp"
#include "helio/ecs/world.hpp"
#include "tests/support/support.hpp"

namespace helio::testing {
namespace {

struct Wind {};
struct Rain {};
struct Snow {};

void do_nothing() {}

struct Scheduled {
  Scheduled(unsigned threads, std::vector<System> systems) : jobs(threads) {
    for (System& system : systems) {
      schedule.add(std::move(system));
    }
    status = schedule.finish();
  }

  JobPool jobs;
  Schedule schedule{jobs};
  Status status;
};

std::string refusal(std::vector<System> systems) {
  return error_of(Scheduled(1, std::move(systems)).status);
}

TEST(Schedule, SystemsRunInTheirStatedOrder) {
  std::string ran;
  const Scheduled test(1, {{.name = "c", .after = {"b"}, .run = [&] { ran += 'c'; }},
                           {.name = "b", .run = [&] { ran += 'b'; }},
                           {.name = "a", .before = {"b"}, .run = [&] { ran += 'a'; }}});
  test.schedule.run(Phase::Update);
  EXPECT_EQ(ran, "abc");
}

TEST(Schedule, ACycleAnUnknownNameAndANameGivenTwiceAreNamed) {
  EXPECT_TRUE(contains(refusal({{.name = "x", .after = {"y"}}, {.name = "y", .after = {"x"}}}),
                       "x -> y -> x"));
  EXPECT_TRUE(contains(refusal({{.name = "blow"}, {.name = "y", .after = {"blew"}}}),
                       "did you mean \"blow\""));
  EXPECT_TRUE(contains(refusal({{.name = "x"}, {.name = "x"}}), "two systems are named \"x\""));
}

TEST(Schedule, AConflictWithNoOrderNamesTheSystemsTheTypesAndTheRemedy) {
  const System gust{.name = "gust", .writes = access<Wind, Rain>(), .run = do_nothing};
  const System drift{
      .name = "drift", .reads = access<Rain, Snow>(), .writes = access<Wind>(), .run = do_nothing};
  EXPECT_EQ(refusal({gust, drift}),
            R"(the systems "gust" and "drift" of Update conflict and have no order: both write )"
            R"(Wind; "gust" writes Rain, which "drift" reads. Add "gust" to the `after` or )"
            R"(`before` of "drift")");
  EXPECT_TRUE(contains(refusal({drift, gust}), R"("gust" writes Rain, which "drift" reads)"));
  EXPECT_TRUE(contains(refusal({gust, {.name = "lua", .run = do_nothing}}),
                       R"("lua" declares no reads or writes)"));
  EXPECT_TRUE(
      contains(refusal({{.name = "a", .run = do_nothing}, {.name = "b", .run = do_nothing}}),
               R"("a" and "b" of Update conflict)"));
}

TEST(Schedule, ReadersMarkersOtherPhasesAndAnOrderThroughOthersAreNoConflict) {
  must(Scheduled(1, {{.name = "a", .reads = access<Wind>(), .run = do_nothing},
                     {.name = "b", .reads = access<Wind>(), .run = do_nothing},
                     {.name = "read", .after = {"a", "b"}},
                     {.name = "c", .after = {"read"}, .run = do_nothing},
                     {.name = "loose"},
                     {.name = "d", .phase = Phase::Render, .run = do_nothing}})
           .status);
}

// Neither of the two can end until the other has begun.
TEST(Schedule, IndependentSystemsRunAtOnceAndExclusiveOnesOnTheCallingThread) {
  std::barrier meeting(2);
  const auto meet = [&] { meeting.arrive_and_wait(); };
  int elsewhere = 0;
  const auto check = [&, caller = std::this_thread::get_id()] {
    elsewhere += std::this_thread::get_id() != caller ? 1 : 0;
  };
  const Scheduled test(4, {{.name = "first", .before = {"wind", "rain"}, .run = check},
                           {.name = "wind", .writes = access<Wind>(), .run = meet},
                           {.name = "rain", .writes = access<Rain>(), .run = meet},
                           {.name = "last", .after = {"wind", "rain"}, .run = check}});
  const std::uint64_t allocations = test.jobs.allocations();
  for (int round = 0; round < 200; ++round) {
    test.schedule.run(Phase::Update);
  }
  EXPECT_EQ(test.jobs.allocations(), allocations);
  EXPECT_EQ(elsewhere, 0);
}

TEST(Schedule, AChainWakesNoWorker) {
  std::function<void()> look;
  const auto run = [&] { look(); };
  const Scheduled test(3,
                       {{.name = "a", .writes = access<Wind>(), .run = run},
                        {.name = "marker", .after = {"a"}},
                        {.name = "loose"},
                        {.name = "b", .after = {"marker"}, .reads = access<Wind>(), .run = run}});
  while (test.jobs.sleeping() != 2) {
    std::this_thread::yield();
  }
  look = [&] { EXPECT_EQ(test.jobs.sleeping(), 2U); };
  test.schedule.run(Phase::Update);
}

TEST(Schedule, RandomOrdersAreKeptOnAnyNumberOfThreads) {
  constexpr std::string_view names = "abcdefghijklmnop";
  for (unsigned seed = 0; seed < 60; ++seed) {
    Random random{seed};
    // Each has one more than the deepest of those that it follows, if they have all run.
    std::array<int, names.size()> expected{};
    std::array<int, names.size()> depths{};
    std::vector<System> systems;
    for (std::size_t index = 0; index < names.size(); ++index) {
      System system{.name = names.substr(index, 1), .reads = access<Wind>()};
      std::vector<std::size_t> earlier;
      for (std::size_t other = 0; other < index; ++other) {
        if (random.below(8) <= seed % 8) {
          system.after.push_back(names.substr(other, 1));
          earlier.push_back(other);
          expected[index] = std::max(expected[index], expected[other]);
        }
      }
      ++expected[index];
      system.run = [&depths, index, earlier] {
        for (const std::size_t other : earlier) {
          depths[index] = std::max(depths[index], depths[other]);
        }
        ++depths[index];
      };
      systems.insert(systems.begin() + static_cast<int>(random.below(index + 1)), system);
    }
    Scheduled(1 + seed % 3, systems).schedule.run(Phase::Update);
    ASSERT_EQ(depths, expected) << seed;
  }
}

TEST(Schedule, ASystemsModuleIsItsOwner) {
  Owner owner;
  const Scheduled test(1, {{.name = "weather.blow", .run = [&] { owner = current_owner(); }}});
  test.schedule.run(Phase::Update);
  EXPECT_EQ(heap_use(owner).owner, "weather");
}

TEST(ScheduleDeathTest, ASystemIsHeldToWhatItDeclared) {
  World world({});
  const Scheduled test(
      1, {{.name = "weather.blow", .writes = access<Wind>(), .run = [&] { world.create(); }}});
  EXPECT_DEATH(test.schedule.run(Phase::Update), "weather.blow.* declares what it touches");
}

TEST(Schedule, ItsDrawingHasOrderAndAccessAndKeepsNamesAsText) {
  const std::string dot =
      Scheduled(1, {{.name = "a<b>&\"\\N", .reads = access<Wind, Rain>(), .run = do_nothing},
                    {.name = "z", .after = {"a<b>&\"\\N"}}})
          .schedule.to_dot();
  EXPECT_TRUE(contains(dot, "subgraph cluster_Update"));
  EXPECT_TRUE(contains(dot, R"(<b>a&#60;b&#62;&#38;&#34;\\N </b>)"));
  EXPECT_TRUE(contains(dot, "<i>reads</i>  Wind, Rain"));
  EXPECT_TRUE(contains(dot, "s3_0 -> s3_1"));
}

}  // namespace
}  // namespace helio::testing
