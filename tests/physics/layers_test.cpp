#include "tests/physics/physics_world.hpp"

namespace helio::testing {
namespace {

using LayerNames = std::vector<std::string>;

struct CollisionLayering : ::testing::Test, PhysicsWorld {
  CollisionLayering() { add_table("assets/layers.json", R"(["glass", "ghost"])"); }

  LayerMask mask(const LayerNames& names) { return must(physics.layers().mask(names)); }
};

TEST_F(CollisionLayering, TwoCollideOnlyIfEachIsInTheOthersMask) {
  const Entity shelf = add_node("shelf", {0, 3, 0}, Collider{.size = {9, 1, 9}, .layer = "glass"});
  const auto rests_on_shelf = [&](const std::string& layer, const LayerNames& met) {
    const Entity slow =
        add_node("box", {0, 4.5F, 0}, Collider{.layer = layer, .mask = met}, RigidBody());
    const Entity fast = add_node("box", {2, 9, 0}, Collider{.layer = layer, .mask = met},
                                 RigidBody{.velocity = {0, -100, 0}});
    const Entity hero = add_node("hero", {-2, 4, 0}, Character{.layer = layer, .mask = met});
    step(60);
    std::string results;
    for (const Entity node : {slow, fast, hero}) {
      results += position(node).y > 3 ? 'y' : 'n';
      scene.destroy(node);
    }
    return results;
  };
  EXPECT_EQ(rests_on_shelf("ghost", {}), "yyy");
  EXPECT_EQ(rests_on_shelf("default", {"default"}), "nnn");
  EXPECT_EQ(rests_on_shelf("default", {"!glass"}), "nnn");
  EXPECT_EQ(rests_on_shelf("default", {"!ghost"}), "yyy");
  world().edit<Collider>(shelf)->mask = {"default"};
  EXPECT_EQ(rests_on_shelf("ghost", {}), "nnn");
  EXPECT_EQ(rests_on_shelf("default", {"glass"}), "yyy");
}

TEST_F(CollisionLayering, EachPartOfABodyHasItsOwn) {
  const Entity rack = add_node("rack", {0, 3, 0}, RigidBody{.kind = BodyKind::Kinematic});
  const Entity pane = add_child(rack, {{-3, 0, 0}}, Collider{.size = {4, 1, 4}, .layer = "glass"});
  const Entity board = add_child(rack, {{3, 0, 0}}, Collider{.size = {4, 1, 4}});
  std::vector<Entity> nodes;
  for (const float x : {-3.0F, 3.0F}) {
    nodes.push_back(add_node("box", {x, 4.5F, 1}, Collider{.mask = {"!glass"}}, RigidBody()));
    nodes.push_back(add_node("hero", {x, 4, -1}, Character{.mask = {"!glass"}}));
  }
  step(90);
  for (const Entity node : nodes) {
    EXPECT_EQ(position(node).y > 3, position(node).x > 0);
  }
  const auto first = [&](const LayerNames& names) {
    return physics.raycast({-9, 3, 0}, {9, 3, 0}, {.mask = mask(names)})->entity;
  };
  EXPECT_EQ(first({}), pane);
  EXPECT_EQ(first({"default"}), board);
  EXPECT_EQ(must(physics.shapecast({}, {9, 3, 0}, {-9, 3, 0}, {.mask = mask({"glass"})}))->entity,
            pane);
  EXPECT_TRUE(must(physics.overlap({}, {3, 3, 0}, {.mask = mask({"glass"})})).empty());
}

TEST_F(CollisionLayering, ATriggerSensesTheLayersOfItsMask) {
  watched =
      add_node("zone", {0, 1, 0}, Collider{.size = Vec3(9), .trigger = true, .mask = {"ghost"}});
  const Entity node = add_node("box", {0, 0.5F, 0}, Collider{.mask = {"default"}}, RigidBody());
  step(2);
  EXPECT_EQ(events, "");
  world().edit<Collider>(node)->layer = "ghost";
  step(2);
  EXPECT_EQ(events, "+");
}

TEST_F(CollisionLayering, AMisspeltNameIsAFaultThatSuggestsTheRightOne) {
  add_node("pane", {}, Collider{.layer = "glas"});
  add_node("hero", {}, Character{.mask = {"!gost"}});
  step(2);
  EXPECT_EQ(log.faults(), 2U);
  EXPECT_TRUE(contains(
      lines,
      R"("pane": Collider: layer: there is no layer "glas" in assets/layers.json; did you mean "glass"?)"));
  EXPECT_TRUE(contains(lines, R"("hero": Character: mask: there is no layer "gost")"));
}

TEST(LayerFiles, OneThatIsMissingOrWrongSaysWhatToWrite) {
  const auto error_with = [](const Value& file) {
    CollisionLayers layers([&] { return file; });
    EXPECT_EQ(must(layers.layer("default")), default_layer);
    return error_of(layers.layer("30"));
  };
  EXPECT_TRUE(contains(error_with({}), R"(list it in assets/layers.json, as ["30"])"));
  EXPECT_TRUE(contains(error_with("a"), "assets/layers.json: expected a list of names"));
  EXPECT_TRUE(contains(error_with(Value::Array{"a", "a"}), "\"a\" is listed twice"));
  EXPECT_TRUE(contains(error_with(Value::Array{"a", 3}), "not the number 3"));
  Value::Array many;
  for (int number = 0; number < 31; ++number) {
    many.emplace_back(std::to_string(number));
  }
  EXPECT_EQ(error_with(many), "(no error)");
  many.emplace_back("31");
  EXPECT_TRUE(contains(error_with(many), "there are 33 layers, and the limit is 32"));
}

}  // namespace
}  // namespace helio::testing
