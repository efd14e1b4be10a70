#include "helio/core/random.hpp"
#include "tests/ecs/components.hpp"

namespace helio::testing {
namespace {

TEST(World, AReaderSeesEachWriteOnceAndNoRead) {
  World world(all_types());
  std::vector<Entity> entities(1000);
  std::ranges::generate(entities, [&] { return world.create(Count{}); });
  ChangeCursor cursor;
  const auto changed = [&] {
    std::vector<Entity> seen;
    world.each_changed<Count>(cursor, [&](Entity entity, const Count&) { seen.push_back(entity); });
    return seen;
  };
  EXPECT_EQ(changed(), entities);
  world.each<const Count>([](const Count&) {});
  EXPECT_TRUE(changed().empty());
  world.edit<Count>(entities[700])->value = 1;
  EXPECT_EQ(changed(), std::vector{entities[700]});

  world.edit<Count>(entities.back())->value = 2;
  world.destroy(entities[3]);  // The last row moves into its place, and keeps its mark.
  EXPECT_TRUE(std::ranges::contains(changed(), entities.back()));
  world.each<Count>([](Count&) {});
  EXPECT_EQ(changed().size(), 999U);
}

TEST(World, AReservedHandleIsNobodyElsesUntilItIsReleased) {
  World world(all_types());
  const std::array types = {&type_of<Count>()};
  const Entity kept = world.create(Count{7});
  const Entity promised = world.reserve();
  world.set_aside(kept);
  EXPECT_FALSE(world.alive(kept) || world.alive(promised));
  EXPECT_EQ(world.size(), 0U);
  const Entity other = world.create(Count{});
  EXPECT_EQ(std::set({kept.index, promised.index, other.index}).size(), 3U);
  world.destroy(other);
  EXPECT_FALSE(world.is_reserved(other));

  ByteWriter out;
  world.save(out);
  World restored(all_types());
  ByteReader in(out.bytes());
  restored.restore(in);
  for (World* const each : {&world, &restored}) {
    EXPECT_FALSE(each->is_reserved(other));
    each->create(kept, types, [&](Entity made) { each->edit<Count>(made)->value = 8; });
    EXPECT_EQ(each->get<Count>(kept)->value, 8);
    each->release(promised);
    each->release(promised);
    each->release(kept);
    const Entity heir = each->create(Count{});
    EXPECT_EQ(heir.index, promised.index);
    EXPECT_FALSE(each->alive(promised) || each->is_reserved(promised));
    EXPECT_EQ(each->create(Count{}).index, other.index);
    EXPECT_EQ(each->size(), 3U);
  }
}

TEST(World, WithNoStructuralChangeAReaderSeesExactlyTheRowsWritten) {
  World world(all_types());
  const auto made = world.create_many<Count>(1500, [](std::size_t, Count&) {});
  const std::vector entities(made.begin(), made.end());
  ChangeCursor cursor;
  world.advance(cursor);
  Random random{1};
  for (int round = 0; round < 100; ++round) {
    std::set<Entity> written;
    for (std::uint64_t run = random.below(6); run > 0; --run) {
      const std::size_t first = random.below(2) == 0 ? 64 * random.below(23) : random.below(1500);
      for (const Entity entity :
           entities | std::views::drop(first) | std::views::take(1 << random.below(10))) {
        written.insert(entity);
        ++world.edit<Count>(entity)->value;
      }
    }
    std::vector<Entity> seen;
    world.each_changed<Count>(cursor, [&](Entity entity, const Count&) { seen.push_back(entity); });
    ASSERT_TRUE(std::ranges::equal(seen, written)) << round;
  }
}

TEST(World, AStampOutlastsTheWrapOfItsLowBits) {
  constexpr Version wrap = Version{1} << 32;
  Stamps stamps;
  stamps.reserve(64);
  stamps.mark(0, 64, wrap - 10);
  stamps.mark(3, wrap + 5);
  EXPECT_EQ(stamps.rows_after(0, wrap - 2), 1U << 3);
  EXPECT_EQ(stamps.rows_after(0, wrap + 5), 0U);
  EXPECT_NE(stamps.rows_after(0, 5) & 1U << 3, 0U);  // For a reader that has slept since.
}

TEST(World, AQueryDoesNotSeeItsOwnWritesAndOthersDo) {
  World world(all_types());
  const Entity first = world.create(Count{1});
  const Entity second = world.create(Count{10});
  Query<Count, Changed<Count>> doubler(world);
  Query<Changed<Count>> watcher(world);
  const auto twice = [](Count& count) { count.value *= 2; };
  doubler.each(twice);
  watcher.each([] {});
  world.edit<Count>(first)->value = 3;
  watcher.each([] {});
  doubler.each(twice);
  doubler.each(twice);
  EXPECT_EQ(world.get<Count>(first)->value, 6);
  EXPECT_EQ(world.get<Count>(second)->value, 20);
  std::vector<Entity> seen;
  watcher.each([&](Entity entity) { seen.push_back(entity); });
  EXPECT_EQ(seen, std::vector{first});
}

TEST(World, ASlotWhoseGenerationWrapsIsNeverUsedAgain) {
  World world(all_types());
  const Entity ancient = world.create(Count{1});
  world.destroy(ancient);
  Bytes bytes = saved(world);
  const std::uint32_t nearly_spent = 0xfffffffe;
  std::memcpy(&bytes[1], &nearly_spent, 4);  // After the count of slots.
  ASSERT_TRUE(restore(world, bytes));
  const Entity last = world.create(Count{2});
  ASSERT_EQ(last, (Entity{ancient.index, 0xffffffff}));
  world.destroy(last);
  ASSERT_TRUE(restore(world, saved(world)));
  EXPECT_NE(world.create(Count{3}).index, ancient.index);
  for (const Entity stale : {ancient, last, Entity()}) {
    EXPECT_FALSE(world.alive(stale));
    EXPECT_EQ(world.get<Count>(stale), nullptr);
  }
}

TEST(World, AResourceIsPartOfTheState) {
  World world(all_types(), std::array{&type_of<Label>()});
  world.resource<Label>().value = "noon";
  const Bytes at_noon = saved(world);
  world.resource<Label>().value = "dusk";
  EXPECT_NE(saved(world), at_noon);
  ASSERT_TRUE(restore(world, at_noon));
  EXPECT_EQ(world.resource<Label>().value, "noon");
}

TEST(Commands, AStandInBecomesTheEntityAlsoInComponentsAndForks) {
  World world(all_types());
  const Entity old = world.create(Count{1});
  Commands commands;
  const Entity leader = commands.create(Count{7});
  EXPECT_FALSE(world.alive(leader));
  commands.add(old, Leader{leader});
  Commands& fork = *commands.fork(1).front();
  fork.add(fork.create(Leader{leader}), Count{8});
  commands.apply(world);
  std::int64_t sum = 0;
  world.each<const Count, const Leader>([&](const Count& count, const Leader& followed) {
    sum += count.value * world.get<Count>(followed.entity)->value;
  });
  EXPECT_EQ(sum, 1 * 7 + 8 * 7);
}

TEST(Commands, ParallelWorkGivesTheWorldOfOneThreadAndStopsAllocating) {
  const auto split = [](Commands& commands, Entity entity, const Count& count) {
    if (count.value % 2 == 0) {
      commands.destroy(entity);
      commands.create(Count{count.value});
    }
  };
  const auto play = [&](unsigned threads) {
    JobPool jobs(threads);
    World world(all_types());
    world.create_many<Count>(2000, [](std::size_t index, Count& count) {
      count.value = static_cast<std::int64_t>(index) * 2;
    });
    Query<const Count> counters(world);
    Commands commands;
    std::uint64_t warm = 0;
    for (int round = 0; round < 6; ++round) {
      if (threads == 1) {
        counters.each([&](Entity entity, const Count& count) { split(commands, entity, count); });
      } else {
        counters.each(jobs, commands, split, 64);
      }
      commands.apply(world);
      warm = round == 0 ? jobs.allocations() : warm;
    }
    EXPECT_EQ(jobs.allocations(), warm);
    return saved(world);
  };
  EXPECT_EQ(play(4), play(1));
}

TEST(World, ARemoveHookStillSeesTheValue) {
  World world(all_types());
  std::int64_t total = 0;
  world.on_remove<Count>([&](Entity entity) { total += world.get<Count>(entity)->value; });
  world.destroy(world.create(Count{3}));
  world.remove<Count>(world.create(Count{4}, Label{}));
  EXPECT_EQ(total, 7);
}

TEST(WorldDeathTest, AStructuralChangeDuringAVisitIsCaught) {
  World world(all_types());
  world.create(Count{});
  EXPECT_DEATH(world.each<Count>([&](Entity entity, Count&) { world.destroy(entity); }),
               "during a visit");
}

TEST(WorldDeathTest, AWriteThatWasNotDeclaredIsCaught) {
  World world(all_types());
  const Entity entity = world.create(Count{}, Label{});
  const AccessList writes = access<Count>();
  const WritePermit permit("test.count", &writes);
  world.each<Count, const Label>([](Count& count, const Label&) { ++count.value; });
  EXPECT_DEATH(std::ignore = world.edit<Label>(entity), "test.count.* wrote Label");
  EXPECT_DEATH(world.each<Label>([](Label&) {}), "wrote Label");
  EXPECT_DEATH(world.destroy(entity), "write that in a Commands");
}

}  // namespace
}  // namespace helio::testing
