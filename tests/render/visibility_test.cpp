// Occlusion culling in a town, and levels of detail.
#include <set>

#include "helio/asset/catalog.hpp"
#include "helio/core/convert.hpp"
#include "tests/render/stage.hpp"

namespace helio::testing {
namespace {

struct Triangles {
  /// A grid of `cells`² squares, whose front is where `across` × `along` points.
  void add_sheet(Vec3 corner, Vec3 across, Vec3 along, int cells) {
    const auto first = static_cast<std::uint32_t>(vertices.size());
    for (int row = 0; row <= cells; ++row) {
      for (int column = 0; column <= cells; ++column) {
        const Vec2 share = Vec2(column, row) / static_cast<float>(cells);
        vertices.push_back({corner + across * share.x + along * share.y,
                            glm::normalize(glm::cross(across, along))});
      }
    }
    add_grid(first, cells, 1);
  }

  /// Over the same vertices, with squares that are `stride` times as wide.
  void add_grid(std::uint32_t first, std::uint32_t cells, std::uint32_t stride) {
    for (std::uint32_t row = 0; row < cells; row += stride) {
      for (std::uint32_t column = 0; column < cells; column += stride) {
        const std::uint32_t at = first + row * (cells + 1) + column;
        const std::uint32_t above = at + stride * (cells + 1);
        indices.insert(indices.end(), {at, at + stride, above + stride, at, above + stride, above});
      }
    }
  }

  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> indices;
};

constexpr int blocks = 64;  // Along each side of the town.
constexpr float block_size = 14;

/// Buildings 10 m wide and 8 to 24 m high, with lanes between and an avenue 18 m wide down the
/// middle. Each has a flat colour that none near it has.
void build_town(Stage& stage) {
  Triangles house;
  for (int side = 0; side < 4; ++side) {
    const Quat turn = axis_angle(up, static_cast<float>(side) * pi / 2);
    house.add_sheet(turn * Vec3(-5, 0, 5), turn * Vec3(10, 0, 0), up, 3);
  }
  house.add_sheet({-5, 1, 5}, {10, 0, 0}, {0, 0, -10}, 3);
  const Guid model = stage.add_asset("house.glb", asset_type::model,
                                     encode_model(house.vertices, house.indices, {.unlit = 1}));
  Random random(4);
  for (int row = 0; row < blocks; ++row) {
    for (int column = 0; column < blocks; ++column) {
      // Four steps of the picture apart, so that dither does not confuse them.
      const auto level = [](int number) {
        return srgb_to_linear(static_cast<float>(20 + 4 * (number % 48)) / 255);
      };
      const float aside =
          static_cast<float>(column) - blocks / 2.0F + (column < blocks / 2 ? 0.0F : 1.0F);
      const Vec3 place = Vec3(aside, 0, -row) * block_size;
      const Entity node =
          stage.add_node("house", place, Model{model, {level(row), level(column), 0}});
      stage.world().edit<Transform>(node)->scale.y = random.between(8, 24);
    }
  }
}

std::size_t buildings_in(const Image& image) {
  std::set<std::pair<int, int>> colors;
  for (std::size_t at = 0; at < image.pixels.size(); at += 4) {
    if (image.pixels[at] != 0) {
      colors.emplace((image.pixels[at] + 2) / 4, (image.pixels[at + 1] + 2) / 4);
    }
  }
  return colors.size();
}

TEST(Occlusion, RemovesNineTenthsOfWhatTheFrustumLeavesAlongAStreet) {
  constexpr int frames = 6;
  RenderOptions options{.size = {1280, 720}, .every_frame = false, .antialias = false};
  Stage culled(options);
  options.switches.occlusion_culling = false;
  Stage plain(options);
  build_town(culled);
  build_town(plain);
  double removed = 0;
  std::size_t fewest_in_sight = SIZE_MAX;
  for (int frame = -1; frame < frames; ++frame) {
    const Vec3 eye(0.1F * static_cast<float>(frame), 1.7F, -2 * frame);
    culled.look(eye, eye + Vec3(0.02F * static_cast<float>(frame), 0.05F, -1));
    plain.look(eye, eye + Vec3(0.02F * static_cast<float>(frame), 0.05F, -1));
    const Image image = culled.picture();
    if (frame < 0) {
      static_cast<void>(culled.picture());
      continue;  // A first frame has nothing to go by, and draws all.
    }
    EXPECT_EQ(difference(image, plain.picture()), 0);
    fewest_in_sight = std::min(fewest_in_sight, buildings_in(image));
    removed += 1 - static_cast<double>(culled.renderer->stats().triangles_drawn) /
                       static_cast<double>(plain.renderer->stats().triangles_drawn);
  }
  std::cout << "At least " << fewest_in_sight << " buildings in sight, and "
            << 100 * removed / frames << "% removed\n";
  EXPECT_GE(fewest_in_sight, 50);
  EXPECT_GE(removed / frames, 0.9);
}

TEST(Occlusion, WhatComesOutFromBehindIsThereInThatVeryFrame) {
  Stage stage;
  const Entity wall = stage.add_node("wall", {0, 0, 1}, Shape{.size = {3, 3, 0.1F}});
  stage.add_node("lamp", {}, Shape{.size = Vec3(0.3F), .emissive = {0, 1, 0}});
  for (const std::size_t expected : {2, 1, 1}) {
    EXPECT_EQ(stage.pixel_at(stage.picture(), {}).g, 0);
    EXPECT_EQ(stage.renderer->stats().instances_in_view, expected);
  }
  stage.scene.destroy(wall);
  EXPECT_GT(stage.pixel_at(stage.picture(), {}).g, 200);
}

/// A square of side 2 with 32, 8 and 2 triangles. The last two are said to stray by 1 and 4 cm.
Guid add_square_with_levels(Stage& stage) {
  Triangles square;
  square.add_sheet({-1, -1, 0}, {2, 0, 0}, {0, 2, 0}, 4);
  square.add_grid(0, 4, 2);
  square.add_grid(0, 4, 4);
  const std::array<MeshLevel, 2> levels = {{{{96, 24}, 0.01F}, {{120, 6}, 0.04F}}};
  return stage.add_asset("levels.glb", asset_type::model,
                         encode_model(square.vertices, square.indices, {.unlit = 1}, {}, levels));
}

TEST(Levels, EachInstanceGetsTheCoarsestWhoseErrorIsUnderAPixel) {
  Stage stage({.size = {400, 400}, .every_frame = false});
  const Guid square = add_square_with_levels(stage);
  const Entity node = stage.add_node("square", {}, Model{square});
  const auto triangles = [&] {
    static_cast<void>(stage.picture());
    return stage.renderer->stats().triangles_shaded;
  };
  // From where the square's nearest corner could be this far, so that an error is one pixel.
  const auto distance_for = [](float error) {
    return error * 200 / std::tan(0.5F) + std::numbers::sqrt2_v<float>;
  };
  for (const auto& [distance, expected] : {std::pair(0.98F * distance_for(0.01F), 32),
                                           {1.02F * distance_for(0.01F), 8},
                                           {0.98F * distance_for(0.04F), 8},
                                           {1.02F * distance_for(0.04F), 2}}) {
    stage.look({0, 0, distance}, {});
    EXPECT_EQ(triangles(), expected) << distance;
  }
  stage.world().edit<Transform>(node)->scale = Vec3(1.2F);
  EXPECT_EQ(triangles(), 8);
  stage.lens().lod_error = 2;
  EXPECT_EQ(triangles(), 2);
  stage.lens().lod_error = 0;
  EXPECT_EQ(triangles(), 32);

  stage.lens() = {.show = Showing::Lod};
  stage.look({0, 0, 0}, {0, 0, -1});
  stage.scene.destroy(node);
  const std::array places = {Vec3(-1.2F, 0, -4), Vec3(1.5F, 1.5F, -10), Vec3(4, -4, -30)};
  for (const std::size_t index : {2, 0, 1}) {
    stage.add_node("square", places[index], Model{square});
  }
  const Image image = stage.picture();
  EXPECT_EQ(stage.renderer->stats().triangles_shaded, 32 + 8 + 2);
  EXPECT_GT(stage.pixel_at(image, places[0]).b, 240);  // White,
  EXPECT_EQ(stage.pixel_at(image, places[1]).g, 0);    // red,
  EXPECT_GT(stage.pixel_at(image, places[2]).g, 150);  // and amber.
  EXPECT_EQ(stage.pixel_at(image, places[2]).b, 0);
}

}  // namespace
}  // namespace helio::testing
