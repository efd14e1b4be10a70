// Models and textures as they come to the GPU, change their level of quality, and go.
#include <semaphore>

#include "helio/scene/asset_facts.hpp"
#include "helio/scene/drawn_geometry.hpp"
#include "tests/render/stage.hpp"

namespace helio::testing {
namespace {

const RenderOptions live{.size = {33, 33}, .antialias = false};
constexpr Vec3 magenta{1, 0, 1};

/// Its largest mip has one colour, and all the others another.
Bytes two_tone(std::uint32_t side, glm::u8vec4 largest, glm::u8vec4 rest = {0, 0, 255, 255}) {
  const Extent size{side, side};
  std::vector<glm::u8vec4> texels(mip_offset(size, mip_count(size)) / 4, rest);
  std::fill_n(texels.begin(), side * side, largest);
  return encode_texture({size, TextureFormat::Rgba8Linear, std::as_bytes(std::span(texels))});
}

/// A square so closely textured that it shows the largest mip that the GPU has.
Guid add_poster(Stage& stage, std::uint32_t side, glm::u8vec4 color = {255, 0, 0, 255}) {
  const Guid texture = stage.add_asset(text("poster{}.png", ++stage.assets_made),
                                       asset_type::texture, two_tone(side, color));
  return stage.add_square(
      {.base_color_texture = {texture, {0, 0, 0.5F}, {0, 0, 0.5F}}, .unlit = 1});
}

/// Frames until the loader has nothing left to do, and the GPU has let go.
void play(Stage& stage) {
  for (int quiet = 0; quiet < 4; quiet = stage.assets.busy() ? 0 : quiet + 1) {
    stage.assets.wait_for_reads();
    stage.frame();
  }
}

bool shows(Stage& stage, const Image& image, Vec3 point, Vec3 light) {
  return near(stage.pixel_at(image, point), displayed(light), tolerance);
}

TEST(Residency, AnAssetIsHeldInTheNameOfANodeThatDrawsItAndOnlyOnTheGpu) {
  Stage stage(live, {.memory_budget = 1 << 20});
  const Guid poster = add_poster(stage, 128);
  const Entity first = stage.add_node("first", {}, Model{poster});
  const Entity second = stage.add_node("second", {}, Model{poster});
  const auto expect_holder = [&](const std::string& holder) {
    const MemoryReport report = stage.assets.report();
    ASSERT_EQ(report.assets.size(), 2U);
    for (const ResidentAsset& asset : report.assets) {
      EXPECT_EQ(asset.holders, std::vector{holder}) << asset.path;
    }
    EXPECT_GE(report.assets[0].bytes.gpu, 128 * 128 * 4 * 4 / 3);
    EXPECT_EQ(report.assets[0].bytes.cpu, 0);
  };
  stage.frame();  // The first frame waits.
  EXPECT_EQ(stage.renderer->stats().instances, 2U);
  expect_holder("drawn by node \"first\"");
  stage.scene.destroy(first);
  stage.frame();
  expect_holder("drawn by node \"second\"");

  // The texture is too large for the cache, so only the frame under way keeps it.
  stage.scene.destroy(second);
  stage.frame();
  EXPECT_TRUE(stage.assets.report().holders.empty());
  EXPECT_GE(stage.assets.report().leaving.gpu, 128 * 128 * 4);
  play(stage);
  EXPECT_EQ(stage.assets.report().leaving.gpu, 0);
}

TEST(Residency, WithNoFramesToDrawNothingIsLoadedBeforeACapture) {
  Stage stage;
  const Guid poster = add_poster(stage, 16);
  const AssetRef held = stage.assets.acquire({poster}, "the test");
  stage.add_node("poster", {}, Model{poster});
  play(stage);
  EXPECT_EQ(stage.assets.ledger().peak(), 0);
  EXPECT_TRUE(shows(stage, stage.picture(), {}, {1, 0, 0}));
}

TEST(Residency, FramesGoOnWhileALoadIsSlowAndAReloadReplacesOnlyWhatChanged) {
  std::counting_semaphore<> may_read(0);
  std::atomic<int> reads = 0;
  Stage stage(live, {.before_read = [&](const AssetRecord&) {
                may_read.acquire();
                ++reads;
              }});
  const Guid poster = add_poster(stage, 16);
  const auto instances_later = [&] {
    for (int frame = 0; frame < 4; ++frame) {
      stage.frame();
    }
    return stage.renderer->stats().instances;
  };
  stage.frame();
  stage.add_node("poster", {}, Model{poster});
  EXPECT_EQ(instances_later(), 0U);
  may_read.release(2);
  play(stage);
  EXPECT_EQ(instances_later(), 1U);

  const Guid green =
      stage.add_asset("green.png", asset_type::texture, two_tone(16, {0, 255, 0, 255}));
  Catalog next;
  for (const AssetRecord* const old : stage.assets.catalog().all()) {
    AssetRecord record = *old;
    record.content = record.type == asset_type::texture
                         ? stage.assets.catalog().find(green)->content
                         : record.content;
    must(next.add(record));
  }
  stage.assets.set_catalog(std::move(next));
  EXPECT_EQ(instances_later(), 1U);
  may_read.release(9);
  EXPECT_TRUE(shows(stage, stage.picture(), {}, {0, 1, 0}));
  EXPECT_EQ(reads, 3);
}

TEST(Residency, NothingGrowsAsAssetsComeAndGoAndTheLedgerHasWhatTheAllocatorGave) {
  Stage stage(live, {.memory_budget = 2 << 20});
  const auto expect_honest = [&, empty = (stage.picture(), stage.renderer->stats())] {
    stage.picture();
    const RenderStats stats = stage.renderer->stats();
    const auto charged = static_cast<std::size_t>(stage.assets.ledger().of_all().gpu);
    EXPECT_GT(charged, 0U);
    EXPECT_EQ(stats.asset_memory, charged);
    EXPECT_EQ(stats.all_memory - empty.all_memory, charged);
    EXPECT_LT(stage.assets.ledger().of(Account::Spare).gpu, stage.assets.memory_budget() / 20);
  };
  std::deque<Entity> nodes;
  for (int index = 0; index < 150; ++index) {
    nodes.push_back(stage.add_node("poster", {}, Model{add_poster(stage, 8 << index % 5)}));
    if (nodes.size() > 5) {
      stage.scene.destroy(nodes.front());
      nodes.pop_front();
    }
    stage.frame();
    stage.assets.wait_for_reads();
    if (index % 50 == 49) {
      expect_honest();
    }
  }
  // Five at a time, those that frames under way have, and what is built in.
  EXPECT_LE(stage.renderer->stats().texture_slots, 10U);
  EXPECT_LE(stage.renderer->stats().table_rows, 3U * 8);
  stage.renderer->stop();
  EXPECT_EQ(stage.assets.ledger().total(), 0);
}

TEST(Residency, WhenMemoryIsShortFarTexturesLoseTheirLargestMipAndGetItBack) {
  Stage stage(live, {.memory_budget = 1 << 20});
  std::vector<Entity> crowd;
  const Guid near_poster = add_poster(stage, 128);
  const Guid far_poster = add_poster(stage, 128);
  stage.add_node("near", {-1.5F, 0, 0}, Model{near_poster});
  const Vec3 far_place{100, 0, -300};
  stage.world().edit<Transform>(stage.add_node("far", far_place, Model{far_poster}))->scale =
      Vec3(40);
  EXPECT_TRUE(shows(stage, stage.picture(), far_place, {1, 0, 0}));
  crowd.reserve(12);
  for (int index = 0; index < 12; ++index) {
    crowd.push_back(
        stage.add_node("behind", {0, 0, 10 + 10 * index}, Model{add_poster(stage, 128)}));
  }
  const Image crowded = stage.picture();
  EXPECT_TRUE(shows(stage, crowded, {-1.5F, 0, 0}, {1, 0, 0}));
  EXPECT_TRUE(shows(stage, crowded, far_place, {0, 0, 1}));
  for (const Entity node : crowd) {
    stage.scene.destroy(node);
  }
  for (int frame = 0; frame < 60; ++frame) {
    stage.frame();
  }
  EXPECT_TRUE(shows(stage, stage.picture(), far_place, {1, 0, 0}));
  EXPECT_LE(stage.assets.ledger().peak(), stage.assets.memory_budget());
}

TEST(Placeholder, IsACheckedBoxOverTheCatalogsBoundsOrACheckInPlaceOfATexture) {
  Stage stage;
  const Guid model = derive_guid("assets/rock.glb");
  must(stage.assets.add({.guid = model,
                         .path = "assets/rock.glb",
                         .type = std::string(asset_type::model),
                         .facts = {.bounds = {{-2, 0, -1}, {0, 2, 0}}}},
                        Bytes(9)));
  const Guid texture = stage.add_asset("assets/moss.png", asset_type::texture, Bytes(8));
  stage.set_sky({0, 0.5F, 0});
  stage.add_node("one", {}, Model{model, {0, 1, 0, 0.1F}});
  stage.add_node("two", {}, Model{model});
  stage.add_node("mossy", {1, -1, 0}, Model{stage.add_square({.normal_texture = {texture}})});
  stage.add_node("wall", {1, 1, -1}, Shape{.size = Vec3(2), .texture = texture});
  stage.picture();
  const Image image = stage.picture();
  for (const Vec3 top_left : {Vec3(-2, 2, 0), Vec3(0, 0, 0), Vec3(0, 2, 0)}) {
    for (int check = 0; check < 64; ++check) {
      const glm::ivec2 at(check % 8, check / 8);
      const Vec3 point = top_left + Vec3(Vec2(at) + 0.5F, 0) * Vec3(0.25F, -0.25F, 0);
      ASSERT_TRUE(shows(stage, image, point, (at.x + at.y) % 2 == 0 ? magenta : Vec3(0)));
    }
  }
  EXPECT_TRUE(shows(stage, image, {-1, -1, 0}, {0, 0.5F, 0}));
  EXPECT_TRUE(contains(stage.lines, "assets/rock.glb: this is not a cooked model"));
  EXPECT_TRUE(contains(stage.lines, "assets/moss.png: this is not a cooked texture"));
  stage.expected_faults = 2;
}

TEST(Placeholder, OfARoomShowsFromWithin) {
  Stage stage;
  stage.add_node("room", {}, Model{Guid{7}});
  stage.look({0, 0, 0.3F}, {0, 0, -1});
  const Image image = stage.picture();
  EXPECT_TRUE(shows(stage, image, {0.06F, 0.06F, -0.5F}, magenta) ||
              shows(stage, image, {-0.06F, 0.06F, -0.5F}, magenta));
  stage.expected_faults = 1;
}

TEST(Placeholder, OfWhatIsNoModelIsAUnitCube) {
  Stage stage;
  stage.add_node("unknown", {-1, 0, -0.5F}, Model{Guid{7}});
  stage.add_node("texture", {1, 0, -0.5F},
                 Model{stage.add_texture({{}}, TextureFormat::Rgba8Srgb)});
  stage.look({0, 0, 2}, {});
  const Image image = stage.picture();
  EXPECT_TRUE(shows(stage, image, {-0.56F, -0.44F, 0}, magenta));
  EXPECT_TRUE(shows(stage, image, {0.56F, 0.44F, 0}, magenta));
  EXPECT_TRUE(contains(stage.lines, "no asset has the GUID 0000000000000007"));
  EXPECT_TRUE(contains(stage.lines, "is an asset of type texture"));
  stage.expected_faults = 2;
}

TEST(Levels, OfATextureAreItsMipsFromEachDownToASideOfSixteen) {
  const auto levels_at = [](std::uint32_t side) {
    return facts_of(asset_type::texture, two_tone(side, {})).level_bytes;
  };
  // A side of 2^n, with its mips, is (4^(n + 1) - 1) / 3 texels.
  EXPECT_EQ(levels_at(64), (std::vector<std::uint64_t>{4UL * 5461, 4UL * 1365, 4UL * 341}));
  EXPECT_EQ(levels_at(2), std::vector<std::uint64_t>{4UL * 5});
}

TEST(Levels, OfAModelStartAtEverySecondOfItsMeshesWithOnlyTheVerticesThatTheyUse) {
  std::vector<PackedVertex> vertices(6);
  std::vector<Vec2> uvs(6);
  for (std::uint32_t index = 0; index < 6; ++index) {
    vertices[index].frame = index;
    uvs[index] = Vec2(static_cast<float>(index));
  }
  const std::vector<std::uint32_t> indices = {0, 1, 2, 2, 3, 4, 5, 3, 1, 1, 3, 0};
  const std::array<MeshLevel, 3> levels = {{{{0, 9}}, {{6, 6}}, {{6, 3}}}};
  const Mesh mesh{.indices = {0, 12}, .vertices = {0, 6}, .levels = {0, 3}, .second_uvs = {0, 6}};
  const std::array meshes = {mesh, mesh};  // No part draws the first.
  const Material material;
  const ModelPart part{.mesh = 1};
  const ModelData model{vertices, indices, meshes, {&material, 1}, {&part, 1}, levels, uvs};
  EXPECT_EQ(facts_of(asset_type::model, encode_model(model)).level_bytes,
            (std::vector<std::uint64_t>{6 * 32 + (12 + 9 + 6 + 3) * 4, 4 * 32 + (6 + 3) * 4,
                                        3 * 32 + 3 * 4}));

  const DrawnGeometry geometry = measure_geometry(model, 1);
  Bytes written(geometry.size);
  write_geometry(model, geometry, written.data());
  Bytes expected;
  const auto append = [&](const auto& array) {
    expected.append_range(std::as_bytes(std::span(array)));
  };
  append(std::array{vertices[5], vertices[3], vertices[1], vertices[0]});
  append(std::array{uvs[5], uvs[3], uvs[1], uvs[0]});
  append(std::array<std::uint32_t, 9>{0, 1, 2, 2, 1, 3, 0, 1, 2});
  EXPECT_EQ(written, expected);
}

}  // namespace
}  // namespace helio::testing
