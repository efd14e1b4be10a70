#include "helio/core/json.hpp"
#include "helio/scene/dump.hpp"
#include "helio/scene/scene_data.hpp"
#include "tests/support/random_values.hpp"
#include "tests/support/test_world.hpp"

namespace helio::testing {
namespace {

struct Nodes : ::testing::Test, TestWorld {
  Nodes() : TestWorld(4) { start(); }

  Hierarchy& tree() { return scene.hierarchy(); }
  Mat4 by_glm(Entity node) {
    return node ? by_glm(tree().parent(node)) * glm_matrix(*world().get<Transform>(node)) : Mat4(1);
  }
};

TEST_F(Nodes, WorldMatricesAgreeWithGlmThroughRandomEdits) {
  Random random{8};
  std::vector<Entity> nodes;
  const auto any = [&] { return nodes[random.below(nodes.size())]; };
  for (int round = 0; round < 30; ++round) {
    for (int edit = 0; edit < 40; ++edit) {
      const std::uint64_t choice = nodes.size() < 5 ? 0 : random.below(20);
      if (choice < 10) {
        nodes.push_back(scene.create_node("n", choice < 2 ? Entity() : any(), random_pose(random)));
      } else if (choice < 16) {
        *world().edit<Transform>(any()) = {random_pose(random)};
      } else if (choice < 19) {
        const Entity moved = any();
        std::ignore = tree().set_parent(moved, any());  // Some would make a cycle.
      } else {
        scene.destroy(any());
        std::erase_if(nodes, [&](Entity node) { return !scene.valid(node); });
      }
    }
    step();
    ASSERT_EQ(world().size(), nodes.size());
    for (const Entity node : nodes) {
      const Vec3 point(1, 2, 3);
      ASSERT_TRUE(near(tree().world_matrix(node).transform_point(point),
                       Vec3(by_glm(node) * Vec4(point, 1)), 2e-3F));
      ASSERT_EQ(tree().world_matrix(node), tree().current_world_matrix(node));
    }
  }
}

TEST_F(Nodes, AWideLevelOnSeveralThreadsGivesTheScalarBits) {
  Random random{9};
  const Entity root = scene.create_node("root", {}, random_pose(random));
  std::vector<Entity> leaves(10'003);
  std::ranges::generate(leaves, [&] { return scene.create_node("n", root, random_pose(random)); });
  step();
  world().edit<Transform>(root)->position.x += 1;
  step();
  for (const Entity leaf : leaves) {
    ASSERT_EQ(tree().world_matrix(leaf), tree().current_world_matrix(leaf));
  }
}

// Enough to be cut into pieces, with parents before and after their children and in other tables.
TEST_F(Nodes, ALargeTangledTreeGivesTheScalarBitsWhateverChanges) {
  Random random{11};
  std::vector<Entity> nodes;
  for (std::size_t index = 0; index < 40'000; ++index) {
    const Entity parent = index < 3 ? Entity() : nodes[random.below(index / 3)];
    nodes.push_back(scene.create_node("n", parent, random_pose(random)));
    if (random.below(50) == 0) {
      world().add<Camera>(nodes.back());
    }
  }
  for (const std::uint64_t one_in : {1, 2, 500}) {
    step();
    for (const Entity node : nodes) {
      if (random.below(one_in) == 0) {
        world().edit<Transform>(node)->position.x += 1;
      }
    }
    step();
    for (const Entity node : nodes) {
      ASSERT_EQ(tree().world_matrix(node), tree().world_matrix(tree().parent(node)) *
                                               to_affine(*world().get<Transform>(node)));
    }
  }
}

TEST(Scenes, TreesMadeDepthFirstGiveTheScalarBitsWhicheverStretchChanges) {
  TestWorld test;
  test.start();
  const Hierarchy& tree = test.scene.hierarchy();
  Random random{12};
  std::vector<Entity> nodes;
  for (Entity parent; nodes.size() < 800; parent = nodes.back()) {
    for (std::uint64_t up = random.below(4); up > 0 && parent; --up) {
      parent = tree.parent(parent);
    }
    nodes.push_back(test.scene.create_node("n", parent, random_pose(random)));
  }
  for (int round = 0; round < 30; ++round) {
    for (const Entity node :
         nodes | std::views::drop(random.below(800)) | std::views::take(8 * random.below(20))) {
      test.world().edit<Transform>(node)->position.y += 1;
    }
    test.step();
    for (const Entity node : nodes) {
      ASSERT_EQ(tree.world_matrix(node), tree.current_world_matrix(node)) << round;
    }
  }
}

TEST_F(Nodes, OnlyTheSubtreeThatChangedIsRecomputed) {
  const Entity root = scene.create_node("root");
  const Entity arm = scene.create_node("arm", root);
  const Entity hand = scene.create_node("hand", arm);
  scene.create_node("leg", root);
  step();
  std::vector<Entity> moved;
  tree().on_moved([&](std::span<const Entity> nodes) { moved.append_range(nodes); });
  step();
  EXPECT_TRUE(moved.empty());
  world().edit<Transform>(arm)->position.x = 1;
  step();
  std::ranges::sort(moved);
  EXPECT_EQ(moved, (std::vector{arm, hand}));
}

TEST_F(Nodes, AChainOfAnyDepthIsUpdatedAndDestroyed) {
  const Entity root = scene.create_node("root");
  Entity last = root;
  for (int depth = 0; depth < 100'000; ++depth) {
    last = scene.create_node("n", last, {.position = {1, 0, 0}});
  }
  step();
  EXPECT_EQ(tree().world_matrix(last).position().x, 100'000);
  EXPECT_FALSE(tree().set_parent(root, last));
  scene.destroy(root);
  EXPECT_FALSE(scene.valid(last));
  EXPECT_TRUE(world().alive(last));
  step();
  EXPECT_EQ(world().size(), 0U);
}

TEST_F(Nodes, AMoveIsDrawnOnTheWayForOneTick) {
  const Entity parent = add_node("parent", {0, 0, 0});
  const Entity child = scene.create_node("child", parent, {.position = {0, 1, 0}});
  const auto drawn = [&] { return scene.interpolation().drawn_matrix(child, 0.25F).position(); };
  step();
  simulation.journal().add_source([&] {
    if (simulation.tick() == 1) {
      world().edit<Transform>(parent)->position.x = 8;
    }
  });
  step();
  EXPECT_TRUE(near(drawn(), {2, 1, 0}));
  step();
  EXPECT_TRUE(near(drawn(), {8, 1, 0}));
}

TEST(Scenes, ATeleportIsNotDrawnOnTheWay) {
  TestWorld test;
  Entity node;
  test.simulation.schedule().add(
      {.name = "test.jump", .run = [&] {
         test.scene.teleport(node, {10 * static_cast<float>(test.simulation.tick()), 0, 0});
       }});
  test.start();
  node = test.add_node("node", {0, 0, 0});
  test.step(3);
  EXPECT_TRUE(near(test.scene.interpolation().drawn_matrix(node, 0.25F).position(), {20, 0, 0}));
}

TEST_F(Nodes, TheEnabledCameraWithTheHighestPriorityDraws) {
  add_node("low", {}, Camera{.priority = 1});
  const Entity best = add_node("best", {}, Camera{.priority = 2});
  add_node("later", {}, Camera{.priority = 2});
  add_node("off", {}, Camera{.enabled = false, .priority = 3});
  EXPECT_EQ(scene.active_camera(), best);
}

TEST_F(Nodes, EachSpawnHasItsOwnUidsAndTheDumpListsThem) {
  std::vector<SceneNode> lamp(2);
  lamp[0] = {.uid = "post", .name = "post"};
  lamp[1] = {.uid = "bulb", .name = "bulb", .parent = cooked_reference(0)};
  const Guid prefab = add_asset("assets/lamp.scene", asset_type::scene, encode_scene(lamp));
  must(scene.spawn(prefab, {}));
  must(scene.spawn(prefab, {.position = Vec3(1, 2, 3)}));
  const Value dump = must(parse_json(dump_scene(scene), ""));
  std::string uids;
  for (const Value& node : dump.find("nodes")->elements()) {
    uids += *node.find("uid")->as<std::string>() + " ";
  }
  EXPECT_EQ(uids, "#0/bulb #0/post #2/bulb #2/post ");
  const Value& last = dump.find("nodes")->elements().back();
  EXPECT_EQ(write_json(*last.find("components")->find("Transform")->find("position"),
                       JsonLayout::Compact),
            "[1,2,3]");
}

TEST_F(Nodes, ASpawnDoesNotRepeatAUidThatCameFromADump) {
  std::vector<SceneNode> nodes(1);
  nodes[0].uid = "#1/spark";
  must(scene.load(add_asset("assets/dump.scene", asset_type::scene, encode_scene(nodes))));
  nodes[0].uid = "spark";
  const Guid prefab = add_asset("assets/spark.scene", asset_type::scene, encode_scene(nodes));
  EXPECT_EQ(scene.uid_of(must(scene.spawn(prefab, {}))), "#2/spark");
}

TEST_F(Nodes, UnderMirrorsTheWorldPoseIsTheMatrixAndSettingItChangesNothing) {
  Random random{10};
  const auto mirrored_pose = [&] {
    Pose pose = random_pose(random);
    for (int axis = 0; axis < 3; ++axis) {
      pose.scale[axis] = random.below(2) == 0 ? 1.5F : -1.5F;
    }
    return pose;
  };
  for (int round = 0; round < 64; ++round) {
    const Entity root = scene.create_node("root", {}, mirrored_pose());
    const Entity node = scene.create_node("leaf", scene.create_node("stem", root, mirrored_pose()),
                                          mirrored_pose());
    const Vec4 point(1, 2, 3, 1);
    const Vec3 expected(by_glm(node) * point);
    EXPECT_TRUE(near(Vec3(glm_matrix(tree().current_world_pose(node)) * point), expected));
    tree().set_world_rotation(node, tree().current_world_pose(node).rotation);
    EXPECT_TRUE(near(Vec3(by_glm(node) * point), expected));
    must(tree().set_parent(node, scene.create_node("other", {}, mirrored_pose())));
    EXPECT_TRUE(near(Vec3(by_glm(node) * point), expected));
  }
}

TEST_F(Nodes, AScaleOfZeroOrAStretchLosesNeitherRotationNorPosition) {
  const Quat turn = axis_angle({1, 0, 0}, 0.7F);
  const Vec3 facing(0, std::sin(0.7F), -std::cos(0.7F));
  for (const Vec3 scale : {Vec3(0), Vec3(1, 3, 1)}) {
    const Entity parent = scene.create_node("parent", {}, {.scale = scale});
    const Entity node = scene.create_node("node", parent, {.position = {3, 0, 0}, .scale = scale});
    tree().set_world_rotation(node, turn);
    tree().set_world_position(node, tree().current_world_pose(node).position);
    EXPECT_TRUE(near(world().get<Transform>(node)->position, {3, 0, 0}));
    must(tree().set_parent(node, {}));
    EXPECT_TRUE(near(tree().current_world_pose(node).rotation * Vec3(0, 0, -1), facing));
  }
}

TEST_F(Nodes, ASpawnThatFailsLeavesNothingBehind) {
  scene.on_created([](const NewNodes&) -> Status { return fail("refused"); });
  const std::vector<SceneNode> nodes(2);
  EXPECT_FALSE(
      scene.spawn(add_asset("assets/a.scene", asset_type::scene, encode_scene(nodes)), {}));
  step();
  EXPECT_EQ(world().size(), 0U);
}

}  // namespace
}  // namespace helio::testing
