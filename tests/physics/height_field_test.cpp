#include "helio/physics/height_field.hpp"

#include "tests/physics/physics_world.hpp"

namespace helio::testing {
namespace {

struct HeightFields : ::testing::Test, PhysicsWorld {
  Entity add_field(std::string_view json, Vec3 size) {
    return add_node("field", {0, 10, 0},
                    Collider{.shape = ColliderShape::HeightField,
                             .size = size,
                             .heights = add_table("assets/heights.json", json)});
  }
  RayHit hit_at(float x, float z) { return physics.raycast({x, 99, z}, {x, -1, z}).value(); }
};

TEST_F(HeightFields, EverySampleIsWhereTheTableSaysUnderAnyScale) {
  constexpr int rows = 7;
  constexpr int columns = 11;
  Random random{3};
  Value::Array table;
  for (int row = 0; row < rows; ++row) {
    Value::Array cells;
    for (int column = 0; column < columns; ++column) {
      cells.emplace_back(random.between(0, 1));
    }
    table.emplace_back(cells);
  }
  const Entity field = add_node(
      "field", {0, 10, 0},
      Collider{
          .shape = ColliderShape::HeightField,
          .size = {20, 2, 18},
          .heights = add_asset("assets/heights.json", asset_type::table, encode_table(table))});
  for (const Vec3 scale : {Vec3(1), Vec3(-2, 3, 0.5F)}) {
    world().edit<Transform>(field)->scale = scale;
    step();
    for (int row = 1; row + 1 < rows; ++row) {
      for (int column = 1; column + 1 < columns; ++column) {
        const double height = *table[row].elements()[column].number();
        const Vec3 place = scale * Vec3(2 * column - 10, 2 * height - 1, 3 * row - 9);
        // Jolt keeps 8 bits of each height, within the range of its neighbours.
        EXPECT_NEAR(hit_at(place.x + 1e-4F, place.z + 2e-4F).point.y, 10 + place.y,
                    2 * scale.y / 255);
      }
    }
    EXPECT_EQ(hit_at(9.9F * scale.x, 8.9F * scale.z).entity, field);
    EXPECT_EQ(hit_at(0, 9.1F * scale.z).entity, floor);
  }
}

TEST_F(HeightFields, ABallRollsDownTheSmallestAsASolidSphereDoes) {
  add_field("[[1, 0], [1, 0]]", {40, 10, 40});
  const Vec3 normal = glm::normalize(Vec3(1, 4, 0));
  const Entity node =
      add_node("ball", Vec3(0, 10, 5) + 0.5F * normal, ball, RigidBody{.angular_damping = 0});
  step(60);
  EXPECT_NEAR(glm::length(body(node).velocity), gravity * normal.x * 5 / 7, 0.03);
}

TEST_F(HeightFields, ACharacterWalksOnOneAndFallsThroughAHole) {
  add_field("[[0, 0, 0, 0, null], [0, 0, 0, 0, null]]", {8, 2, 8});
  const Entity hero = add_node("hero", {-3, 9, 0}, Character{.velocity = {2, 0, 0}});
  step(120);
  EXPECT_TRUE(near(position(hero), {1, 9, 0}, 0.01F));
  step(120);
  EXPECT_NEAR(position(hero).y, 0, 0.01);
}

TEST_F(HeightFields, OneMayBeAPartOfAMovingPlatformOrAllHole) {
  const Entity raft = add_node("raft", {0, 10, 0}, Collider(),
                               RigidBody{.kind = BodyKind::Kinematic, .velocity = {0, 1, 0}});
  const auto add_part = [&](float x, std::string_view path, std::string_view json) {
    return add_child(raft, {{x, 0, 0}},
                     Collider{.shape = ColliderShape::HeightField,
                              .size = {4, 2, 4},
                              .heights = add_table(path, json)});
  };
  const Entity deck = add_part(5, "assets/deck.json", "[[1, 1], [1, 1]]");
  add_part(-5, "assets/void.json", "[[null, null], [null, null]]");
  const Entity crate = add_node("crate", {5, 11.5F, 0}, Collider(), RigidBody());
  step(60);
  EXPECT_NEAR(position(crate).y, 12.5, 0.021);
  EXPECT_EQ(hit_at(6, 0.5F).entity, deck);
  EXPECT_EQ(hit_at(-5, 0.5F).entity, floor);
  physics.draw(deck);
  EXPECT_EQ(scene.debug_lines().all().size(), 12U + 2 * 3);
}

TEST_F(HeightFields, OneWithNoTableOrThatIsDynamicIsAFault) {
  add_node("bare", {}, Collider{.shape = ColliderShape::HeightField});
  world().add(add_field("[[0, 1], [1, 0]]", Vec3(1)), RigidBody());
  step(2);
  EXPECT_EQ(log.faults(), 2U);
  EXPECT_TRUE(contains(lines, "node \"bare\": Collider: a \"height_field\" needs a table"));
  EXPECT_TRUE(contains(lines, "node \"field\": Collider: a \"height_field\" has no inside"));
}

TEST(HeightTables, ABadOneIsRefusedWithItsCell) {
  for (const auto& [json, message] :
       {std::pair(R"([{"a": 1}, {"a": 2}])", "a CSV file with `header` off"),
        {"[[0, 1]]", "from 2 to 2048 rows and columns, not 1 and 2"},
        {"[[0, 1], [0]]", "row 2 has 1 heights, and the first has 2"},
        {"[[0, 1], [0, 12.5]]", "row 2, column 2: expected a height from 0 to 1"},
        {R"([[0, "x"], [0, 1]])", "row 1, column 2"}}) {
    EXPECT_TRUE(contains(error_of(read_height_samples(must(parse_json(json, "")))), message));
  }
}

}  // namespace
}  // namespace helio::testing
