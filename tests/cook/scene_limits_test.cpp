#include "helio/cook/scenes/scene_limits.hpp"

#include "tests/cook/support/test_project.hpp"

namespace helio::testing {
namespace {

struct SceneLimits : ::testing::Test, TestProject {
  /// `count` nodes, each with `assets/<prefab>.scene` below it.
  static std::string holders(int count, std::string_view prefab, std::string_view uid = "n") {
    std::string nodes;
    for (int i = 0; i < count; ++i) {
      nodes += text(R"({}{{"uid": "{}{}", "prefab": "assets/{}.scene"}})", i == 0 ? "" : ",", uid,
                    i, prefab);
    }
    return nodes;
  }

  /// `count` nodes, each the child of the next, and the last of `top`, which is JSON.
  static std::string chain(int count, std::string_view top) {
    std::string nodes;
    for (int i = 1; i < count; ++i) {
      nodes += text(R"({{"uid": "{}", "parent": "{}"}},)", i, i + 1);
    }
    return nodes + text(R"({{"uid": "{}", "parent": {}}})", count, top);
  }

  /// `p0` is empty, and each of the others holds the one before.
  void write_nest(int depth) {
    write_scene("assets/p0.scene", "");
    for (int i = 1; i <= depth; ++i) {
      write_scene(text("assets/p{}.scene", i), holders(1, text("p{}", i - 1)));
    }
  }
};

TEST_F(SceneLimits, AChainOfAHundredThousandParentsCooks) {
  write_scene("assets/a.scene", chain(100'000, "null"));
  must_cook();
  const std::vector<SceneNode> nodes = scene("assets/a.scene");
  ASSERT_EQ(nodes.size(), 100'000);
  EXPECT_EQ(nodes.back().uid, "1");
  EXPECT_EQ(nodes.back().parent, cooked_reference(99'998));
}

TEST_F(SceneLimits, ALongRingOfParentsIsShownInPart) {
  EXPECT_TRUE(contains(fault_of("assets/a.scene", scene_file(chain(1000, "\"1\""))),
                       "14 -> 15 -> (985 more) -> 1\n"));
}

TEST_F(SceneLimits, PrefabsThatMultiplyPastTheLimitOfNodesAreRefused) {
  write_scene("assets/leaves.scene", chain(2500, "null"));
  EXPECT_TRUE(
      contains(fault_of("assets/a.scene", scene_file(holders(2000, "leaves"))),
               R"(node "n1999": with its prefabs, the scene is over the limit of 5000000)"));
}

TEST_F(SceneLimits, PrefabsThatMultiplyPastTheLimitOfBytesAreRefused) {
  write_scene("assets/leaves.scene",
              text(R"({{"uid": "a", "name": "{}"}})", std::string(1 << 21, 'x')));
  EXPECT_TRUE(contains(fault_of("assets/a.scene", scene_file(holders(3000, "leaves"))), "4 GiB"));

  // A holder's uid is repeated in that of each node below it.
  write_scene("assets/leaves.scene", chain(5000, "null"));
  const std::string long_uid(1 << 20, 'x');
  EXPECT_TRUE(
      contains(fault_of("assets/a.scene", scene_file(holders(1, "leaves", long_uid))), "4 GiB"));
}

TEST_F(SceneLimits, PrefabsNestToTheLimitAndNoFurther) {
  write_nest(cooking::max_prefab_depth);
  must_cook();
  EXPECT_EQ(scene("assets/p32.scene").size(), 32);
  EXPECT_TRUE(
      contains(fault_of("assets/a.scene", scene_file(holders(1, "p32"))), "more than 32 deep"));
  // The inner part of the nest is met first, where it fits.
  const std::string both = holders(1, "p20", "first") + "," + holders(1, "p32");
  EXPECT_TRUE(contains(fault_of("assets/a.scene", scene_file(both)), "more than 32 deep"));
}

TEST_F(SceneLimits, DataThatNestsTooDeeplyNamesItsNode) {
  const std::string node = R"({"uid": "a", "components": {"Scripts": )" + std::string(100'000, '[');
  EXPECT_TRUE(contains(fault_of("assets/a.scene", scene_file(node)),
                       R"(node "a": nested more than 128 deep)"));
}

}  // namespace
}  // namespace helio::testing
