// What physics does when its tables, or a scene with joints, are saved.
#include "helio/physics/physics.hpp"
#include "tests/player/live_game.hpp"

namespace helio::testing {
namespace {

struct PhysicsReload : ::testing::Test, TestProject {};

TEST_F(PhysicsReload, AHeightFieldFollowsItsTableAndLayersKeepTheirNames) {
  write("assets/heights.json", "[[1, 1], [1, 1]]");
  write("assets/layers.json", R"(["glass", "ground"])");
  write_scene("assets/main.scene", R"({"uid": "land", "components": {"Collider": {
      "shape": "height_field", "heights": "assets/heights.json", "size": [9, 4, 9],
      "layer": "ground"}}})");
  LiveGame game(*this);
  const auto height_in = [&](const std::string& layer) {
    game.step(1);
    const Physics& physics = game.simulation.module<Physics>();
    const LayerMask mask = must(physics.layers().layer(layer));
    return physics.raycast({1, 9, 2}, {1, -9, 2}, {.mask = mask}).value_or(RayHit()).point.y;
  };
  EXPECT_NEAR(height_in("ground"), 2, 1e-3);
  write("assets/heights.json", "[[0.25, 0.25], [0.25, 0.25]]");
  game.reload();
  EXPECT_NEAR(height_in("ground"), -1, 1e-3);
  write("assets/layers.json", R"(["ground", "water", "glass"])");
  game.reload();
  EXPECT_NEAR(height_in("ground"), -1, 1e-3);
  EXPECT_EQ(height_in("water"), 0);
}

TEST_F(PhysicsReload, AJointWithANewLimitStillMeasuresFromWhereItBegan) {
  write_scene("assets/main.scene", R"({"uid": "car", "components": {
      "Collider": {}, "RigidBody": {}, "Joint": {"kind": "slider", "min": -1}}})");
  LiveGame game(*this);
  game.step(90);
  write("assets/main.scene", replaced(read("assets/main.scene"), "-1", "-3"));
  game.reload();
  game.step(90);
  EXPECT_NEAR(game.get<Transform>(game.node("car")).position.y, -3, 0.01);
}

}  // namespace
}  // namespace helio::testing
