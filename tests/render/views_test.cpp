// Cameras: projections, insets, textures, the views for finding faults, and lines.
#include "helio/asset/catalog.hpp"
#include "helio/scene/effects.hpp"
#include "tests/render/stage.hpp"

namespace helio::testing {
namespace {

constexpr Shape red_box{.emissive = {0.5F, 0, 0}};
constexpr Shape green_box{.emissive = {0, 0.5F, 0}};

int lit_pixels(const Image& image) {
  int count = 0;
  for (std::size_t at = 0; at < image.pixels.size(); at += 4) {
    count += image.pixels[at] + image.pixels[at + 1] > 100 ? 1 : 0;
  }
  return count;
}

TEST(Orthographic, AThingIsTheSameSizeAtAnyDistanceAndCastsItsShadow) {
  Stage stage({.size = {120, 80}, .every_frame = false, .antialias = false});
  stage.lens().projection = Projection::Orthographic;
  stage.lens().height = 8;
  const Entity box = stage.add_node("box", {}, red_box);
  for (const float z : {0.0F, -500.0F}) {
    stage.world().edit<Transform>(box)->position = {2, 1, z};
    const Image image = stage.picture();
    EXPECT_EQ(lit_pixels(image), 10 * 10);
    EXPECT_GT(pixel(image, 60 + 20, 40 - 10).r, 100);
  }
  stage.add_sun({1, 1, 0});
  stage.add_floor();
  stage.world().edit<Transform>(box)->position = {3, 3, 0};
  stage.look({0, 30, 20}, {});
  const Image image = stage.picture();
  EXPECT_EQ(stage.pixel_at(image, {}), Vec3(0));
  EXPECT_GT(stage.pixel_at(image, {0, 0, 1}).r, 100);
}

TEST(Views, EachViewportHasWhatItsCameraWouldShowAloneAndTheRestIsBlack) {
  Stage stage({.size = {120, 80}, .every_frame = false});
  Stage alone({.size = {60, 40}, .every_frame = false});
  for (Stage* const each : {&stage, &alone}) {
    each->set_sky({0.1F, 0.2F, 0.4F});
    each->add_sun({1, 2, 1});
    each->add_floor();
    each->add_node("box", {0.5F, 0.5F, 0}, red_box);
    each->lens().ambient_occlusion = 1;
  }
  const auto expect_quarter = [&](int left, int top, Vec3 eye) {
    alone.look(eye, {});
    const Image expected = alone.picture();
    const Image image = stage.picture();
    for (int at = 0; at < 60 * 40; ++at) {
      ASSERT_TRUE(near(pixel(image, left + at % 60, top + at / 60),
                       pixel(expected, at % 60, at / 60), tolerance));
    }
  };
  const auto add_inset = [&](Vec3 eye, int priority) {
    const Entity node = stage.add_node("inset", eye,
                                       Camera{.priority = priority,
                                              .bloom = 0,
                                              .output = CameraOutput::Inset,
                                              .viewport_position = Vec2(0.5F),
                                              .viewport_size = Vec2(0.5F)});
    stage.world().edit<Transform>(node)->rotation = look_rotation(-eye);
    return node;
  };
  stage.lens().viewport_size = Vec2(0.5F);
  stage.look({0, 1, 4}, {});
  const Entity upper = add_inset({-3, 2, 1}, 5);
  add_inset({2, 4, -2}, 1);
  expect_quarter(0, 0, {0, 1, 4});
  expect_quarter(60, 40, {-3, 2, 1});
  stage.world().edit<Camera>(upper)->enabled = false;
  expect_quarter(60, 40, {2, 4, -2});
  EXPECT_EQ(pixel(stage.picture(), 90, 10), Vec3(0));
  stage.lens().viewport_size = Vec2(0);
  expect_quarter(60, 40, {2, 4, -2});
}

TEST(Views, ACameraDrawsInPlaceOfATextureInTheSameFrameUntilItIsSwitchedOff) {
  Stage stage;
  const Guid blue = stage.add_texture({{0, 0, 255, 255}}, TextureFormat::Rgba8Srgb);
  stage.add_node("monitor", {},
                 Model{stage.add_square({.base_color_texture = {blue}, .unlit = 1})});
  stage.add_node("left", {99.5F, 0.5F, 0}, red_box);
  const Entity right = stage.add_node("right", {100.5F, -0.5F, 0}, green_box);
  const Entity watcher = stage.add_node("watcher", {100, 0, 2.5F},
                                        Camera{.priority = 9,
                                               .output = CameraOutput::Texture,
                                               .texture = blue,
                                               .texture_size = Vec2(32)});
  const Image image = stage.picture();
  EXPECT_TRUE(near(stage.pixel_at(image, {-0.5F, 0.5F, 0}), displayed({0.5F, 0, 0}), tolerance));
  EXPECT_TRUE(near(stage.pixel_at(image, {0.5F, -0.5F, 0}), displayed({0, 0.5F, 0}), tolerance));
  EXPECT_EQ(stage.pixel_at(image, {0.5F, 0.5F, 0}), Vec3(0));

  stage.world().edit<Transform>(right)->position.y = 0.5F;
  stage.world().edit<Camera>(watcher)->texture_size = {48, 48};
  EXPECT_GT(stage.pixel_at(stage.picture(), {0.5F, 0.5F, 0}).g, 150);
  stage.world().edit<Transform>(watcher)->position.x = 0;  // It sees its own last frame.
  EXPECT_GT(stage.pixel_at(stage.picture(), {0.4F, 0.4F, 0}).g, 150);
  stage.world().edit<Camera>(watcher)->enabled = false;
  EXPECT_TRUE(near(stage.pixel_at(stage.picture(), {}), displayed({0, 0, 1}), tolerance));
}

TEST(Views, ACameraThatCanShowNothingIsAFault) {
  Stage stage;
  stage.add_node("flat", {}, Camera{.near = 10, .far = 5, .output = CameraOutput::Inset});
  stage.add_node("blind", {}, Camera{.output = CameraOutput::Texture});
  static_cast<void>(stage.picture());
  EXPECT_TRUE(contains(stage.lines, "`far` must be more than `near`"));
  EXPECT_TRUE(contains(stage.lines, "it has no `texture`"));
  stage.expected_faults = 2;
}

TEST(Views, OfNormalsAndOverdrawHaveTheirDocumentedColours) {
  Stage stage;
  stage.set_sky({1, 1, 1});
  const Entity box = stage.add_node("box", {}, red_box);
  stage.world().edit<Transform>(box)->rotation = axis_angle(up, 0.3F);
  stage.lens().show = Showing::Normals;
  const Image normals = stage.picture();
  EXPECT_TRUE(near(stage.pixel_at(normals, {}),
                   (Vec3(std::sin(0.3F), 0, std::cos(0.3F)) + 1.0F) * 127.5F, tolerance));
  EXPECT_EQ(pixel(normals, 0, 0), Vec3(0));

  stage.lens() = {.occlusion_culling = false, .show = Showing::Overdraw};
  float behind = 0;
  for (const Vec3 color : {Vec3(0, 0, 255), Vec3(0, 255, 0), Vec3(255, 255, 0), Vec3(255, 0, 0)}) {
    EXPECT_EQ(stage.pixel_at(stage.picture(), {}), color);
    stage.add_node("box", {0, 0, behind -= 2}, red_box);
  }
}

TEST(Lines, AreHiddenByWhatIsBeforeThemUnlessTheyShowThroughAndLastTheirTime) {
  Stage stage;
  stage.add_node("box", {}, Shape());
  stage.frame();
  DebugLines& lines = stage.scene.debug_lines();
  lines.line({-2, 0, -1}, {2, 0, -1}, {.color = {0, 0.5F, 0}});
  lines.line({0, -2, -1}, {0, 2, -1}, {.color = {0.5F, 0, 0}, .seconds = 0.05F, .through = true});
  const Image image = must(stage.renderer->capture());
  EXPECT_TRUE(near(stage.pixel_at(image, {1.5F, 0, -1}), displayed({0, 0.5F, 0}), tolerance));
  EXPECT_EQ(stage.pixel_at(image, {0.3F, 0, -1}), Vec3(0));
  EXPECT_TRUE(near(stage.pixel_at(image, {0, 0.3F, -1}), displayed({0.5F, 0, 0}), tolerance));
  for (int tick = 1; tick <= 4; ++tick) {
    const Image later = stage.picture();
    EXPECT_EQ(stage.pixel_at(later, {1.5F, 0, -1}), Vec3(0));
    EXPECT_EQ(stage.pixel_at(later, {0, 0.3F, -1}).r > 0, tick <= 3);
  }
}

TEST(Lines, AndPointsOfAModelAreDrawnAPixelWide) {
  Stage stage;
  const std::array<Vertex, 2> ends = {{{{-1, 0, 0}}, {{1, 0, 0}}}};
  const Bytes cooked = encode_model(ends, {{0, 1, 1, 0, 0, 1}});
  for (const auto& [topology, pixels] : {std::pair(Topology::Points, 2), {Topology::Lines, 30}}) {
    ModelData model = must(decode_model(cooked));
    Mesh mesh = model.meshes[0];
    mesh.topology = topology;
    mesh.unlit = 1;
    model.meshes = {&mesh, 1};
    const Entity node = stage.add_node(
        "wire", {},
        Model{stage.add_asset(text("{}.glb", pixels), asset_type::model, encode_model(model))});
    EXPECT_NEAR(lit_pixels(stage.picture()), pixels, pixels / 20.0);
    stage.scene.destroy(node);
  }
}

TEST(Foregrounds, AreInFrontOfAWallForTheirOwnCameraAndAreLitWhereTheyAre) {
  Stage stage({.size = {130, 65}, .every_frame = true, .antialias = false});
  stage.lens().viewport_size = {0.5F, 1};
  Camera other = stage.lens();
  other.output = CameraOutput::Inset;
  other.viewport_position = {0.5F, 0};
  stage.add_node("other", {0, 0, 4}, other);
  stage.add_node("wall", {0, 0, 3}, Shape{.size = {9, 9, 0.1F}, .emissive = {0, 0.5F, 0}});
  stage.add_node("lamp", {0, 0, 2}, Light{.intensity = 2, .range = 1000});
  const Entity hand = stage.add_node("hand", {}, Foreground());
  const Entity gun = stage.add_node("gun", {0, 0, -0.5F}, Shape{.color = {0.5F, 0.5F, 0.5F}});
  must(stage.scene.set_parent(stage.add_node("behind", {0, 0, -0.51F}, red_box), hand));
  must(stage.scene.set_parent(gun, hand));
  must(stage.scene.set_parent(hand, stage.camera));
  const Vec3 ahead(0, 0, 1);
  const Vec3 lit = displayed(reflected(Vec3(0.5F), 0, 0.7F, ahead, ahead, ahead) * 2.0F / 4.0F);
  const Vec3 wall = displayed({0, 0.5F, 0});
  for (int frame = 0; frame < 3; ++frame) {  // The later ones are occlusion-culled.
    const Image image = stage.picture();
    EXPECT_TRUE(near(pixel(image, 32, 32), lit, tolerance));
    EXPECT_TRUE(near(pixel(image, 65 + 32, 32), wall, tolerance));
  }
  must(stage.scene.set_parent(gun, {}));
  EXPECT_GT(pixel(stage.picture(), 32, 32).r, 150);
  stage.world().remove<Foreground>(hand);
  EXPECT_TRUE(near(pixel(stage.picture(), 32, 32), wall, tolerance));
}

TEST(Foregrounds, HaveTheirOwnFieldOfViewAndTheirSpritesToo) {
  Stage stage({.size = {80, 80}, .every_frame = false, .antialias = false});
  stage.add_node("wall", {0, 0, 3}, Shape{.size = {9, 9, 0.1F}});
  // At 4 m, a right angle spans 8 m, so a metre is 10 pixels. The camera's own view ends at 2.2 m.
  const Entity hand = stage.add_node("hand", {3, 0, 0}, Foreground{.fov = pi / 2},
                                     Shape{.size = {1, 1, 0.001F}, .emissive = {0.5F, 0, 0}});
  EXPECT_EQ(lit_pixels(stage.picture()), 10 * 10);
  const Guid white = stage.add_texture({{255, 255, 255, 255}}, TextureFormat::Rgba8Srgb);
  must(stage.scene.set_parent(
      stage.add_node("flash", {-3, 0, 0}, Sprite{.texture = white, .size = {1, 2}}), hand));
  const Image held = stage.picture();
  EXPECT_EQ(lit_pixels(held), 10 * 10 + 10 * 20);
  stage.scene.view().rotation = axis_angle(up, 0.1F);  // As a rig does between two ticks.
  const Image turned = must(stage.renderer->capture());
  EXPECT_EQ(pixel(turned, 65, 40), pixel(held, 65, 40));
  EXPECT_EQ(pixel(turned, 74, 40), pixel(held, 74, 40));
}

}  // namespace
}  // namespace helio::testing
