// Activity, pools, and what a large scene costs.
#include "helio/core/random.hpp"
#include "helio/scene/pool.hpp"
#include "tests/support/test_world.hpp"

namespace helio::testing {
namespace {

struct Objects : ::testing::Test, TestWorld {
  Objects() { start(); }

  Guid add_scene(std::span<const SceneNode> nodes) {
    return add_asset(text("assets/{}.scene", nodes.size()), asset_type::scene, encode_scene(nodes));
  }
  Entity add_pool(std::int32_t size, WhenEmpty when_empty) {
    std::vector<SceneNode> nodes(2);
    nodes[0] = {.uid = "shell", .name = "shell"};
    nodes[1] = {.uid = "glow", .name = "glow", .parent = cooked_reference(0)};
    nodes[1].components.emplace_back(type_of<Light>());
    return add_node("gun", {}, Pool{add_scene(nodes), size, when_empty});
  }
  Entity take(Entity pool) { return must(take_from_pool(scene, pool, {})); }
};

TEST_F(Objects, ANodeIsActiveIfItAndAllAboveItAreSwitchedOn) {
  Random random{1};
  std::map<Entity, bool> switches;
  std::set<Entity> told_off;
  scene.on_switched([&](std::span<const Entity> nodes) {
    for (const Entity node : nodes) {
      ASSERT_EQ(scene.active(node), told_off.erase(node) == 1);
      if (!scene.active(node)) {
        told_off.insert(node);
      }
    }
  });
  const auto any = [&] {
    const auto index = static_cast<int>(random.below(switches.size() + 1));
    return index == 0 ? Entity() : std::next(switches.begin(), index - 1)->first;
  };
  for (int round = 0; round < 400; ++round) {
    const Entity node = any();
    if (!node || random.below(8) == 0) {
      const Entity made = scene.create_node("n", node);
      switches[made] = true;
      if (!scene.active(made)) {
        told_off.insert(made);
      }
    } else if (random.below(3) == 0) {
      std::ignore = scene.set_parent(node, any());  // Some would make a cycle.
    } else {
      scene.set_active(node, switches[node] = random.below(4) != 0);
    }
    for (const Entity checked : std::views::keys(switches)) {
      bool expected = true;
      for (Entity above = checked; above; above = scene.hierarchy().parent(above)) {
        expected = expected && switches[above];
      }
      ASSERT_EQ(scene.active(checked), expected) << round;
      ASSERT_EQ(told_off.contains(checked), !expected) << round;
    }
  }
}

TEST_F(Objects, ACameraThatIsNotActiveDoesNotDraw) {
  const Entity spare = add_node("spare", {}, Camera());
  scene.set_active(add_node("best", {}, Camera{.priority = 9}), false);
  EXPECT_EQ(scene.active_camera(), spare);
}

TEST_F(Objects, ACopyFromAPoolKeepsNothingOfItsLastUseAndTheOldHandleIsStale) {
  const Entity pool = add_pool(1, WhenEmpty::Nothing);
  const Entity first = take(pool);
  EXPECT_FALSE(take(pool));
  world().edit<Transform>(first)->position.x = 5;
  world().edit<Light>(scene.find("glow"))->range = 1;
  world().add<Camera>(first);
  scene.create_node("stuck on", first);
  scene.rename(first, "spent");
  scene.set_active(first, false);
  EXPECT_FALSE(give_back_to_pool(scene, pool, pool));
  must(give_back_to_pool(scene, pool, first));
  step();

  const Entity second = take(pool);
  EXPECT_EQ(second.index, first.index);
  EXPECT_FALSE(scene.valid(first));
  EXPECT_EQ(scene.find("shell"), second);
  EXPECT_TRUE(scene.active(second) && !world().has<Camera>(second));
  EXPECT_EQ(*world().get<Transform>(second), Pose());
  EXPECT_EQ(world().get<Light>(scene.find("glow"))->range, Light().range);
  EXPECT_EQ(world().size(), 3U);
}

TEST_F(Objects, AnEmptyPoolTakesBackItsOldestOrGrows) {
  const Entity pool = add_pool(2, WhenEmpty::ReuseOldest);
  const std::array copies = {take(pool), take(pool), take(pool)};
  EXPECT_TRUE(!scene.valid(copies[0]) && scene.valid(copies[1]) && scene.valid(copies[2]));
  world().edit<Pool>(pool)->when_empty = WhenEmpty::Grow;
  EXPECT_TRUE(scene.valid(take(pool)) && scene.valid(copies[1]));
}

TEST_F(Objects, APoolKeepsItsNewestCopiesAsItsSizeChangesAndWhenATakeFails) {
  const Entity pool = add_pool(5, WhenEmpty::ReuseOldest);
  std::vector<Entity> expected;
  Random random{2};
  for (int round = 0; round < 300; ++round) {
    Pool& settings = *world().edit<Pool>(pool);
    const std::int32_t size = settings.size =
        random.below(20) == 0 ? 1 + static_cast<std::int32_t>(random.below(8)) : settings.size;
    if (random.below(3) == 0 && !expected.empty()) {
      const Entity copy = expected[random.below(expected.size())];
      must(give_back_to_pool(scene, pool, copy));
      std::erase(expected, copy);
      EXPECT_FALSE(take_from_pool(scene, pool, {.parent = copy}));
    } else {
      expected.push_back(take(pool));
      expected.erase(expected.begin(),
                     expected.end() - std::min<int>(size, static_cast<int>(expected.size())));
    }
    const auto is_shell = [&](Entity node, const Node&) { return scene.name_of(node) == "shell"; };
    ASSERT_TRUE(std::ranges::equal(scene.find_all(is_shell), expected)) << round;
    step(round % 2);
  }
}

// A `Pool` serves here as a component that refers to nodes.
TEST_F(Objects, ReferencesInEachSpawnPointIntoItAlsoWhenItReusesSlots) {
  std::vector<SceneNode> nodes(3);
  nodes[0] = {.uid = "lamp", .name = "lamp"};
  nodes[1] = {.uid = "bulb", .name = "bulb", .parent = cooked_reference(0)};
  nodes[2] = {.uid = "cord", .name = "cord", .parent = cooked_reference(0)};
  *static_cast<Pool*>(nodes[0].components.emplace_back(type_of<Pool>()).data()) = {
      .prefab = add_scene(std::vector<SceneNode>(1)),
      .taken = {cooked_reference(1), cooked_reference(2)}};
  const Guid lamp = add_scene(nodes);
  for (int round = 0; round < 3; ++round) {
    const Entity root = must(scene.spawn(lamp, {}));
    EXPECT_TRUE(std::ranges::equal(world().get<Pool>(root)->taken, scene.children_of(root)));
    scene.destroy(scene.children_of(root).front());
    step();
  }
}

TEST_F(Objects, NamesGoWithTheirLastNode) {
  const auto state_size_after = [&](int rounds) {
    for (int round = 0; round < rounds; ++round) {
      const Entity node = scene.create_node(text("uid {}", simulation.tick()));
      scene.rename(node, text("name {}", simulation.tick()));
      scene.destroy(node);
      step();
    }
    return must(simulation.save()).size();
  };
  const std::size_t early = state_size_after(2);
  EXPECT_EQ(state_size_after(200), early);
}

TEST_F(Objects, ALargeSceneTakesUnder400BytesANodeAndAFewAllocations) {
  constexpr std::size_t count = 100'000;
  std::vector<SceneNode> nodes(count);
  for (std::size_t index = 0; index < count; ++index) {
    SceneNode& node = nodes[index];
    node.name = text("part_{}", index % 100);
    node.uid = text("building_{}/{}", index / 100, node.name);
    node.tags = {"scenery"};
    node.parent = index % 100 == 0 ? Entity() : cooked_reference(index - 1);
    node.components.emplace_back(type_of<Model>());
  }
  const Guid city = add_scene(nodes);
  const auto live_bytes = [&] {  // Without the store's cache, which has the cooked scene.
    return std::ranges::fold_left(heap_use() | std::views::transform(&HeapUse::live_bytes),
                                  -assets.ledger().total(), std::plus());
  };
  const std::int64_t before = live_bytes();
  const std::uint64_t allocations_before = thread_allocations();
  must(scene.load(city));
  step(2);
  ASSERT_EQ(world().size(), count);
  EXPECT_LT((live_bytes() - before) / std::int64_t{count}, 400);
  EXPECT_LT(thread_allocations() - allocations_before, count / 100);
}

}  // namespace
}  // namespace helio::testing
