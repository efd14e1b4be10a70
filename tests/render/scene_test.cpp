// The GPU's copy of the scene: culling, changes, and what they cost.
#include "helio/scene/shape_mesh.hpp"
#include "tests/render/stage.hpp"

namespace helio::testing {
namespace {

constexpr Shape lamp{.size = Vec3(0.2F), .emissive = {0, 1, 0}};

Shape random_shape(Random& random) {
  const Vec3 color = within(random, 0, 1);
  return {.kind = std::array{ShapeKind::Box, ShapeKind::Ramp, ShapeKind::Cone}[random.below(3)],
          .size = within(random, 0.3F, 3),
          .color = {color.r, color.g, color.b, random.below(10) == 0 ? 0.5F : 1}};
}

/// Shapes that are turned, stretched and mirrored, all around the camera.
std::vector<Entity> scatter(Stage& stage, int count) {
  Random random(7);
  stage.set_sky({0.2F, 0.3F, 0.4F});
  stage.add_sun({1, 2, 0.5F});
  std::vector<Entity> nodes;
  for (int index = 0; index < count; ++index) {
    nodes.push_back(stage.add_node("shape", within(random, -25, 25), random_shape(random)));
    Transform& transform = *stage.world().edit<Transform>(nodes.back());
    const Vec3 angles = within(random, -3, 3);
    transform.rotation = yaw_pitch_roll(angles.x, angles.y, angles.z);
    transform.scale = within(random, -2, 2);
  }
  return nodes;
}

TEST(Activity, WhatIsSwitchedOffIsNeitherDrawnNorShines) {
  Stage stage;
  stage.add_node("wall", {0, 0, -1}, Shape{.size = {9, 9, 0.1F}});
  const Image without = stage.picture();
  const Entity holder = stage.add_node("holder", {});
  stage.world().add(stage.scene.create_node("lamp", holder), lamp);
  stage.world().add(stage.scene.create_node("bulb", holder), Light());
  const Image with = stage.picture();
  ASSERT_GT(difference(with, without), 50);
  stage.scene.set_active(holder, false);
  EXPECT_EQ(difference(stage.picture(), without), 0);
  stage.scene.set_active(holder, true);
  EXPECT_EQ(difference(stage.picture(), with), 0);
}

class CullingAtQuality : public ::testing::TestWithParam<RenderQuality> {};

INSTANTIATE_TEST_SUITE_P(Each, CullingAtQuality,
                         ::testing::Values(RenderQuality::Low, RenderQuality::High));

// The camera glides, and now and then jumps or changes its projection; and things move under it.
TEST_P(CullingAtQuality, GivesTheSamePixelsAsDrawingEverythingWhileTheCameraMoves) {
  RenderOptions options{.size = {101, 67}, .every_frame = false, .quality = GetParam()};
  Stage culled(options);
  options.switches = {.frustum_culling = false, .occlusion_culling = false};
  Stage whole(options);
  std::vector<Entity> nodes;
  for (Stage* const stage : {&culled, &whole}) {
    nodes = scatter(*stage, 400);
    stage->add_node("wall", {0, 0, 3}, Shape{.size = {30, 12, 0.5F}});
    stage->add_node("wall", {-4, 0, 0}, Shape{.size = {0.5F, 30, 14}});
    stage->add_node("lamp", {2, 1, -3}, Light{.intensity = 90, .range = 25, .shadow_size = 64});
    stage->lens().ambient_occlusion = 1;
  }
  Random random(1);
  Vec3 eye(0);
  std::size_t hidden = 0;
  for (int frame = 0; frame < 16; ++frame) {
    eye = frame % 4 == 0 ? within(random, -12, 12) : eye + within(random, -1, 1);
    const Entity mover = nodes[random.below(nodes.size())];
    for (Stage* const stage : {&culled, &whole}) {
      stage->look(eye, {});
      stage->lens().projection = frame >= 12 ? Projection::Orthographic : Projection::Perspective;
      stage->world().edit<Transform>(mover)->position = eye / 2.0F;
    }
    EXPECT_EQ(difference(culled.picture(), whole.picture()), 0) << "frame " << frame;
    EXPECT_EQ(whole.renderer->stats().instances_in_view, 402);
    const std::size_t seen = culled.renderer->stats().instances_in_view;
    culled.lens().occlusion_culling = false;
    static_cast<void>(culled.picture());
    culled.lens().occlusion_culling = true;
    EXPECT_LT(culled.renderer->stats().instances_in_view, 250);
    hidden += culled.renderer->stats().instances_in_view - seen;
  }
  EXPECT_GT(hidden, 100);
}

TEST(Culling, KeepsWhatIsWithinTheFarPlaneHoweverFarThatIs) {
  Stage stage;
  stage.add_node("lamp", {}, lamp);
  for (const float far : {3.8F, 4.0F, 1e30F}) {
    stage.world().edit<Camera>(stage.camera)->far = far;
    EXPECT_EQ(stage.pixel_at(stage.picture(), {}).g > 200, far > 3.9F) << far;
  }
}

TEST(GpuScene, AfterManyChangesLooksAsIfBuiltAfresh) {
  Stage stage({.size = {96, 64}});
  std::vector<Entity> nodes = scatter(stage, 500);
  stage.look({0, 0, 50}, {});
  Random random(2);
  for (int change = 0; change < 600; ++change) {
    Entity& node = nodes[random.below(nodes.size())];
    switch (random.below(5)) {
      case 0:
        stage.scene.destroy(node);
        node = stage.add_node("new", within(random, -25, 25), random_shape(random));
        break;
      case 1:
        stage.world().remove<Shape>(node);
        break;
      case 2:
        stage.world().add(node, random_shape(random)).visible = random.below(4) != 0;
        break;
      default:
        stage.world().edit<Transform>(node)->scale = within(random, -2, 2);
    }
    if (change % 100 == 0) {
      stage.frame(1.5);
    }
  }
  const Image changed = stage.picture();
  Stage fresh({.size = {96, 64}, .every_frame = false});
  must(fresh.simulation.restore(must(stage.simulation.save())));
  EXPECT_LE(difference(fresh.picture(), changed), 1);
  EXPECT_EQ(fresh.renderer->stats().instances, stage.renderer->stats().instances);
}

TEST(GpuScene, ARestoreBringsBackTheEarlierPicture) {
  Stage stage;
  const Entity first = stage.add_node("first", {-1, 0, 0}, lamp);
  const Image before = stage.picture();
  const Bytes snapshot = must(stage.simulation.save());
  stage.add_node("second", {1, 0, 0}, lamp);
  stage.scene.destroy(first);
  EXPECT_GT(difference(stage.picture(), before), 200);
  must(stage.simulation.restore(snapshot));
  EXPECT_EQ(difference(stage.picture(), before), 0);
}

TEST(GpuScene, OnlyChangesAreUploaded) {
  Stage stage;
  Entity last;
  for (int index = 0; index < 2000; ++index) {
    last = stage.add_node("far", {index, 0, 10}, lamp);
  }
  stage.picture();
  EXPECT_GT(stage.renderer->stats().uploaded_bytes, 2000 * sizeof(Affine));
  stage.picture();
  EXPECT_EQ(stage.renderer->stats().uploaded_bytes, 0);

  stage.world().edit<Transform>(last)->position = {};
  EXPECT_GT(stage.pixel_at(stage.picture(), {}).g, 200);
  EXPECT_LT(stage.renderer->stats().uploaded_bytes, 200);
}

TEST(GpuScene, SeeThroughThingsCostTheSolidOnesNothing) {
  Stage stage({.size = {16, 16}});
  for (int index = 0; index < 64 * 200; ++index) {
    stage.add_node("far", {index, 0, 10}, lamp);
  }
  stage.frame();
  stage.frame();
  stage.add_node("glass", {}, Shape{.size = Vec3(0.2F), .color = {1, 1, 1, 0.5F}});
  stage.frame();
  EXPECT_LT(stage.renderer->stats().uploaded_bytes, 200 * sizeof(std::uint32_t));

  for (int index = 0; index < 12; ++index) {
    stage.add_node("lamp", {}, Light{.shadow_size = 32});
  }
  stage.frame();
  const std::size_t before = stage.renderer->stats().transient_memory;
  for (int index = 0; index < 1000; ++index) {
    stage.add_node("glass", {index, 0, 10}, Shape{.color = {1, 1, 1, 0.5F}});
  }
  stage.frame();
  EXPECT_LT(stage.renderer->stats().transient_memory, 2 * before);
}

TEST(GpuScene, ANodeIsDrawnBetweenItsLastTwoTicks) {
  Stage stage;
  const Entity node = stage.add_node("runner", {-1, 0, 0}, lamp);
  stage.picture();
  stage.world().edit<Transform>(node)->position.x = 1;
  stage.frame(1.75);
  const Image image = must(stage.renderer->capture());
  EXPECT_GT(stage.pixel_at(image, {0.5F, 0, 0}).g, 200);
  EXPECT_EQ(stage.pixel_at(image, {1, 0, 0}).g, 0);
  EXPECT_GT(stage.pixel_at(stage.picture(), {1, 0, 0}).g, 200);
}

TEST(GpuScene, DrawingLeavesTheSimulationAsItWas) {
  Stage stage;
  scatter(stage, 20);
  stage.frame();
  const std::uint64_t hash = must(stage.simulation.state_hash());
  must(stage.renderer->capture());
  EXPECT_EQ(must(stage.simulation.state_hash()), hash);
}

TEST(Picture, AtHighQualityAHalfCoveredPixelGetsHalfTheLight) {
  Stage stage({.size = {65, 65}, .every_frame = false, .quality = RenderQuality::High});
  stage.add_node("half", {-1, 0, -0.5F}, Shape{.size = {2, 2, 1}, .emissive = {0.6F, 0.6F, 0.6F}});
  EXPECT_TRUE(near(stage.pixel_at(stage.picture(), {}), displayed(Vec3(0.3F)), tolerance));
}

TEST(Picture, AtLowQualityASlantedEdgeIsSmoothedAndAnUprightOneIsLeftSharp) {
  Stage stage({.size = {65, 65}, .every_frame = false});
  const Entity wall =
      stage.add_node("wall", {-10, 0, -0.5F}, Shape{.size = {20, 20, 1}, .emissive = {0, 0.6F, 0}});
  const float full = displayed({0, 0.6F, 0}).g;
  const auto partly_covered = [&] {
    const Image image = stage.picture();
    return std::ranges::count_if(image.pixels,
                                 [&](float level) { return level > 1 && level < full - 2; });
  };
  EXPECT_EQ(partly_covered(), 0);
  stage.world().edit<Transform>(wall)->rotation = yaw_pitch_roll(0, 0, 0.3F);
  const auto smoothed = partly_covered();
  EXPECT_GE(smoothed, 65);  // At least one in each row that the edge crosses, and a thin band.
  EXPECT_LE(smoothed, 3 * 65);
}

TEST(Picture, MayBeOnePixel) {
  Stage stage({.size = {1, 1}});
  stage.world().edit<Camera>(stage.camera)->bloom = 1;
  stage.set_sky({0.5F, 0.2F, 0.1F});
  EXPECT_TRUE(near(stage.pixel_at(stage.picture(), {}), displayed({0.5F, 0.2F, 0.1F}), tolerance));
}

TEST(Picture, LargerThanTheGpuTakesIsRefused) {
  Stage stage({.size = {1'000'000, 4}, .every_frame = false});
  EXPECT_TRUE(contains(error_of(stage.renderer->capture()), "1000000x4 is too large"));
}

TEST(Shapes, FaceOutwardsAndHoldTheirVolume) {
  const Vec3 size{1, 3, 1};
  const std::map<ShapeKind, float> volumes = {{ShapeKind::Box, 3},
                                              {ShapeKind::Ramp, 1.5F},
                                              {ShapeKind::Sphere, pi / 2},
                                              {ShapeKind::Cylinder, 0.75F * pi},
                                              {ShapeKind::Cone, pi / 4},
                                              {ShapeKind::Plane, 0},
                                              {ShapeKind::Capsule, pi / 6 + pi / 2}};
  for (const auto& [kind, expected] : volumes) {
    const auto [vertices, indices] = make_shape_mesh(form_of({kind, size}));
    float volume = 0;
    for (std::size_t at = 0; at < indices.size(); at += 3) {
      const Vertex& a = vertices[indices[at]];
      const Vertex& b = vertices[indices[at + 1]];
      const Vertex& c = vertices[indices[at + 2]];
      const Vec3 area = glm::cross(b.position - a.position, c.position - a.position);
      volume += glm::dot(a.position, area) / 6 * size.y;
      EXPECT_GE(glm::dot(area, a.normal), 0.9F * glm::length(area) - 1e-6F);
    }
    EXPECT_NEAR(volume, expected, 0.02F * expected) << static_cast<int>(kind);
  }
}

}  // namespace
}  // namespace helio::testing
