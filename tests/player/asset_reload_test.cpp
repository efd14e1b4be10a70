// What depends on a saved model, texture, sound or input map.
#include "helio/audio/audio.hpp"
#include "helio/physics/physics.hpp"
#include "helio/render/renderer.hpp"
#include "helio/scene/spatial.hpp"
#include "helio/sim/loop.hpp"
#include "tests/cook/support/test_models.hpp"
#include "tests/player/live_game.hpp"

namespace helio::testing {
namespace {

struct AssetReload : ::testing::Test, TestProject {
  /// A level square of 10 m around the origin.
  void write_floor(int height) const {
    write("assets/square.bin", square_buffer());
    write("assets/floor.gltf",
          replaced(square_gltf(), R"({"mesh": 0})",
                   text(R"({{"mesh": 0, "rotation": [-0.70710678, 0, 0, 0.70710678],
                             "scale": [10, 10, 10], "translation": [-5, {}, 5]}})",
                        height)));
  }
  void write_floor_and_ball() const {
    write_floor(0);
    write_scene("assets/main.scene", R"(
        {"uid": "floor", "components": {"Model": {"asset": "assets/floor.gltf"},
                                        "Collider": {"shape": "mesh"}}},
        {"uid": "ball", "components": {"Transform": {"position": [1, 0.5, 2]}, "RigidBody": {},
                                       "Collider": {"shape": "sphere"}}})");
  }
};

TEST_F(AssetReload, AColliderAndTheSpatialBoundsFollowTheirModel) {
  write_floor_and_ball();
  LiveGame game(*this);
  const Vec3 from(3, 10, 1);
  const Vec3 to(3, -10, 1);
  const auto heights = [&] {
    game.step(150);  // The ball falls asleep.
    return Vec3(game.simulation.module<Physics>().raycast(from, to)->point.y,
                must(game.simulation.module<Spatial>().first_along(Ray(from, to)))->point.y,
                game.get<Transform>(game.node("ball")).position.y - 0.5F);
  };
  EXPECT_TRUE(near(heights(), Vec3(0), 0.03F));
  write_floor(-2);
  game.reload();
  EXPECT_TRUE(near(heights(), Vec3(-2), 0.03F));
}

TEST_F(AssetReload, ASnapshotFromAfterAReloadGoesOnTheSameInAFreshGame) {
  write_floor_and_ball();
  LiveGame game(*this);
  game.step(20);
  write_floor(-1);
  write("assets/main.scene", replaced(read("assets/main.scene"), R"({"uid": "ball")", R"(
      {"uid": "box", "components": {"Transform": {"position": [1.2, 3, 2]}, "RigidBody": {},
                                    "Collider": {}}}, {"uid": "ball")"));
  game.reload();
  LiveGame fresh(*this, {}, must(game.simulation.save()));
  for (LiveGame* const either : {&game, &fresh}) {
    either->step(120);
  }
  EXPECT_LT(game.get<Transform>(game.node("box")).position.y, 1);
  EXPECT_EQ(must(fresh.simulation.state_hash()), must(game.simulation.state_hash()));
}

TEST_F(AssetReload, APlayingVoiceGoesOnInTheNewSoundAndEndsWithIt) {
  using Samples = std::vector<std::int16_t>;
  write("assets/a.wav", wav_file(1, Samples(8000, 1000)));
  write("assets/b.wav", wav_file(1, Samples(4000, 3000)));
  write_scene("assets/main.scene", R"({"uid": "hum", "components": {
      "AudioSource": {"asset": "assets/a.wav", "autoplay": true, "spatial": false}}})");
  Devices devices;
  auto wav = std::make_unique<WavOutput>(*this / "out.wav");
  must(wav->open());
  devices.audio_outputs.push_back(std::move(wav));
  LiveGame game(*this, std::move(devices));
  const auto heard = [&] {
    const std::string file = read("out.wav");
    return ByteReader(as_bytes(file).last(2)).read<std::int16_t>();
  };
  game.step(30);
  const std::int64_t voice = game.get<AudioSource>(game.node("hum")).voice;
  EXPECT_EQ(heard(), 1000);
  write("assets/a.wav", wav_file(1, Samples(16'000, 2000)));
  game.reload();
  EXPECT_EQ(heard(), 2000);
  game.step(88);
  EXPECT_TRUE(game.simulation.module<Audio>().playing(voice));
  write("assets/main.scene", replaced(read("assets/main.scene"), "a.wav", "b.wav"));
  game.reload();
  EXPECT_EQ(heard(), 3000);
  game.step(30);
  EXPECT_EQ(heard(), 0);
}

TEST_F(AssetReload, BindingsAreTakenAndOtherActionsOrCodeAskForARestartOnce) {
  const auto bind = [&](std::string_view actions) {
    write("assets/input.json",
          text(R"({{"format": "helio.input", "version": 1, "actions": {{{}}}}})", actions));
  };
  bind(R"("jump": ["key/space"])");
  write("assets/s.lua", R"(return { on_start = function() print("old") end })");
  write_scene("assets/main.scene", "");
  write_scene("assets/p.scene",
              R"({"uid": "p", "components": {"Scripts": [{"asset": "assets/s.lua"}]}})");
  LiveGame game(*this, {.timed_events = must(parse_timed_events(
                            R"([{"tick": 0, "control": "key/j", "value": 1}])", {}))});
  const Input& input = game.simulation.module<Input>();
  game.step();
  EXPECT_EQ(input.actions()[0].level.x, 0);
  bind(R"("jump": ["key/j"])");
  game.reload();
  game.step();
  EXPECT_EQ(input.actions()[0].level.x, 1);

  game.lines.clear();
  for (const std::string_view word : {"new", "newer"}) {
    bind(text(R"("{}": ["key/j"])", word));
    write("assets/s.lua", text(R"(return {{ on_start = function() print("{}") end }})", word));
    game.reload();
  }
  game.spawn("assets/p.scene");
  EXPECT_EQ(game.lines,
            "assets/input.json: other actions take a restart; the game goes on with the old\n"
            "tick 3: reloaded assets/s.lua\ntick 4: reloaded assets/s.lua\nnewer\n");
}

TEST_F(AssetReload, AFileThatFailsOrIsReplacedKeepsItsLastGoodVersion) {
  write("assets/a.wav", wav_file(1, {1, 2, 3}));
  write_scene("assets/main.scene", "");
  LiveGame game(*this);
  const AssetRecord first = *game.assets.catalog().find("assets/a.wav");
  write("assets/a.wav", "broken");
  game.reload();
  game.expected_faults = 1;
  EXPECT_EQ(game.assets.catalog().find("assets/a.wav")->content, first.content);
  write("assets/a.wav", wav_file(1, {4}));
  write("assets/a.wav.meta",
        replaced(read("assets/a.wav.meta"), to_hex(first.guid.value), to_hex(7)));
  game.reload();
  EXPECT_EQ(game.assets.catalog().find("assets/a.wav")->guid, Guid{7});
  EXPECT_EQ(game.assets.catalog().find(first.guid)->content, first.content);
}

TEST_F(AssetReload, OldVersionsOfATextureLeaveMemoryAndTheNewOneIsDrawn) {
  prepare_vulkan();
  const auto paint = [&](std::uint8_t red, std::uint8_t green) {
    Image image{{128, 128}};
    for (int pixel = 0; pixel < 128 * 128; ++pixel) {
      image.pixels.append_range(std::array<std::uint8_t, 4>{red, green, 0, 255});
    }
    write("assets/paint.png", png_file(image));
  };
  paint(0, 0);
  write("assets/square.bin", square_buffer());
  write("assets/wall.gltf", square_gltf(R"(, "material": 0)", R"(,
      "images": [{"uri": "paint.png"}], "textures": [{"source": 0}],
      "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}},
                     "extensions": {"KHR_materials_unlit": {}}}])"));
  write_scene("assets/main.scene", R"(
      {"uid": "wall", "components": {"Model": {"asset": "assets/wall.gltf"}}},
      {"uid": "eye", "components": {"Transform": {"position": [0.5, 0.5, 0.5]}, "Camera": {}}})");
  LiveGame game(*this, {}, {}, [] {
    Modules modules;
    modules.push_back(std::make_unique<Renderer>(RenderOptions{.size = {8, 8}, .validate = true}));
    return modules;
  });
  const auto seen_after = [&](std::uint8_t red, std::uint8_t green) {
    paint(red, green);
    game.reload();
    Loop(game.simulation).frame({});
    const Image picture = must(game.simulation.module<Renderer>().capture());
    return picture.pixels[4 * 36] - picture.pixels[4 * 36 + 1];
  };
  EXPECT_GT(seen_after(200, 0), 100);
  const std::int64_t held = heap_use(Owner::named("assets")).live_bytes;
  for (std::uint8_t green = 180; green < 220; green += 10) {
    EXPECT_LT(seen_after(0, green), -100);
  }
  EXPECT_LT(heap_use(Owner::named("assets")).live_bytes, held + 8000);  // Less than one in BC1.
}

}  // namespace
}  // namespace helio::testing
