#include <cmath>
#include <set>

#include "helio/core/convert.hpp"
#include "tests/cook/cells/streaming_project.hpp"

namespace helio::testing {
namespace {

struct CookStandIns : ::testing::Test, StreamingProject {
  /// Each triangle's corners in turn.
  [[nodiscard]] std::vector<Vertex> corners_in(std::string_view name) const {
    const ModelData far = model(part(name));
    std::vector<Vertex> corners;
    for (const std::uint32_t index : far.meshes[0].indices.of(far.indices)) {
      corners.push_back(unpack(far.vertices[index], far.meshes[0].grid));
    }
    return corners;
  }
};

double hill_height(double x, double z) {
  return 2 * std::sin(x / 7) * std::cos(z / 5);
}

/// An OBJ file of 64 by 64 squares, 32 m wide, from `west` on.
std::string hills_from(double west) {
  constexpr int side = 65;
  std::string file;
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      const double x = west + column / 2.0;
      file += text("v {} {} {}\n", x, hill_height(x, row / 2.0), row / 2.0);
      if (const int last = row * side + column + 1; row > 0 && column > 0) {
        file += text("f {} {} {} {}\n", last - side - 1, last - 1, last, last - side);
      }
    }
  }
  return file;
}

TEST_F(CookStandIns, TerrainIsSmallStaysNearItsSurfaceAndKeepsEveryPointOfItsBorders) {
  write("assets/west.obj", hills_from(0));
  write("assets/east.obj", hills_from(32));
  cook_world({node_at("west", 0, 0, R"(, "Model": {"asset": "assets/west.obj"})"),
              node_at("east", 0, 0, R"(, "Model": {"asset": "assets/east.obj"})")},
             "{}");
  EXPECT_LT(cooked(part("far_0_0")).size(), cooked("assets/west.obj").size() / 8);
  for (const char* const name : {"far_0_0", "far_1_0"}) {
    const std::vector<Vertex> corners = corners_in(name);
    std::set<long> on_the_seam;
    double covered = 0;
    for (std::size_t first = 0; first < corners.size(); first += 3) {
      const Vec3 a = corners[first].position;
      const Vec3 b = corners[first + 1].position;
      const Vec3 c = corners[first + 2].position;
      covered += glm::cross(b - a, c - a).y / 2;
      const Vec3 middle = (a + b + c) / 3.0F;
      EXPECT_NEAR(middle.y, hill_height(middle.x, middle.z), 0.5);
      for (const Vec3 point : {a, b, c}) {
        if (std::abs(point.x - 32) < 1e-3F) {
          on_the_seam.insert(std::lround(2 * point.z));
          EXPECT_NEAR(point.y, hill_height(32, point.z), 1e-3);
        }
      }
    }
    EXPECT_EQ(on_the_seam.size(), 65U);
    EXPECT_NEAR(covered, 32 * 32, 0.1);
  }
}

TEST_F(CookStandIns, ItsColourIsTheTintTimesTheMeanOfTheTextureInLinearLight) {
  // Black, white, and a red that cannot be seen.
  write("assets/t.png", png_file({{3, 1}, {0, 0, 0, 255, 255, 255, 255, 255, 255, 0, 0, 0}}));
  write("assets/look.gltf", square_gltf(R"(, "material": 0)", R"(, "textures": [{"source": 0}],
          "images": [{"uri": "t.png"}], "materials": [{"pbrMetallicRoughness":
          {"baseColorFactor": [1, 1, 0.5, 1], "baseColorTexture": {"index": 0}}}])"));
  cook_world(
      {node_at("a", 5, 5, R"(, "Model": {"asset": "assets/look.gltf", "color": [1, 0.5, 1]})"),
       node_at("b", 15, 5, R"(, "Shape": {"texture": "assets/t.png", "color": [1, 1, 1]})")});
  const auto color_of = [&](std::string_view name) { return Vec3(corners_in(name).at(0).color); };
  EXPECT_LT(glm::distance(color_of("far_0_0"), Vec3(0.5F, 0.25F, 0.25F)), 0.01F);
  EXPECT_LT(glm::distance(color_of("far_1_0"), Vec3(0.5F)), 0.01F);
  EXPECT_EQ(needs_of(part("far_0_0")), Paths{});

  write("assets/t.png", png_file({{2, 1}, {255, 255, 255, 255, 0, 0, 0, 255}}));
  EXPECT_EQ(must_cook(), Paths{"assets/t.png"});
  write("assets/t.png", png_file({{1, 1}, {128, 128, 128, 255}}));
  must_cook();
  EXPECT_NEAR(color_of("far_1_0").x, 0.2158, 0.005);
}

TEST_F(CookStandIns, OnlyWhatStandsStillAndShowsIsInItAndMirroredThingsFaceOut) {
  const std::string shape = R"(, "Shape": {})";
  cook_world({R"({"uid": "wall", "components": {"Shape": {},
                  "Transform": {"position": [2, 0, 2], "scale": [-2, 2, 2]}}})",
              node_at("hidden", 8, 8, R"(, "Shape": {"visible": false})"),
              node_at("glass", 8, 8, R"(, "Shape": {"color": [1, 1, 1, 0.5]})"),
              node_at("speck", 8, 8, R"(, "Shape": {"size": [0.1, 0.1, 0.1]})"),
              node_at("crate", 8, 8, shape + R"(, "RigidBody": {})"),
              node_at("off", 8, 8, "", R"(, "active": false)"),
              node_at("below off", 0, 0, shape, R"(, "parent": "off")"),
              node_at("door", 8, 8, R"(, "Scripts": [{"asset": "assets/idle.lua"}])"),
              node_at("leaf", 0, 0, shape, R"(, "parent": "door")")});
  const Box bounds = record(part("far_0_0")).facts.bounds;
  EXPECT_EQ(bounds.min, Vec3(1, -1, 1));
  EXPECT_EQ(bounds.max, Vec3(3, 1, 3));
  for (const Vertex& corner : corners_in("far_0_0")) {
    EXPECT_GT(glm::dot(corner.normal, corner.position - bounds.center()), 0);
  }
}

TEST_F(CookStandIns, AForestIsThinnedToTheMostTriangles) {
  Paths trees;
  for (int row = 0; row < 30; ++row) {
    for (int column = 0; column < 30; ++column) {
      trees.push_back(node_at(text("{} {}", column, row), column + 1, row + 1,
                              R"(, "Shape": {"kind": "sphere", "size": [3, 6, 3]})"));
    }
  }
  cook_world(trees, "{}");
  EXPECT_LE(corners_in("far_0_0").size(), 3U * 4096);
  EXPECT_GT(record(part("far_0_0")).facts.bounds.size().x, 28);
}

TEST_F(CookStandIns, ADamagedModelOrTextureFailsAloneAndIsTakenInOnceMended) {
  write("assets/bad.gltf", "broken");
  write("assets/bad.png", "broken");
  write(world, world_file({node_at("a", 5, 5, R"(, "Model": {"asset": "assets/bad.gltf"})"),
                           node_at("b", 15, 5, R"(, "Shape": {"texture": "assets/bad.png"})")}));
  EXPECT_EQ(cook().failed, 2);
  EXPECT_FALSE(opened().cells[0].stand_in);
  EXPECT_TRUE(opened().cells[1].stand_in);
  write("assets/bad.gltf", square_gltf());
  EXPECT_EQ(cook().failed, 1);
  EXPECT_EQ(corners_in("far_0_0").size(), 6U);
}

}  // namespace
}  // namespace helio::testing
