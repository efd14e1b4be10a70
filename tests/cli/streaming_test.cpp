// Loading during play, through the program: what it leaves in memory, and that no disk changes it.
#include "helio/sim/recording.hpp"
#include "tests/cli/program.hpp"
#include "tests/cook/support/test_project.hpp"
#include "tests/support/virtual_display.hpp"

namespace helio::testing {
namespace {

/// It asks for scenes and cancels them at random. After `changes` it goes home, and stops there.
constexpr std::string_view director = R"(
    local HOME = assets.lazy("assets/main.scene")
    local ROOMS = { assets.lazy("assets/red.scene"), assets.lazy("assets/green.scene"),
                    assets.lazy("assets/blue.scene") }
    local Director = { props = { changes = 0 } }
    function Director:on_create() self.made, self.cancelled, self.scene = 0, 0, HOME end
    function Director:on_update()
      if world.scene ~= self.scene then self.scene, self.made = world.scene, self.made + 1 end
      if self.made >= self.changes then
        if not self.home then self.home = self:after(1, "stop") world.change(HOME) end
        return
      end
      local room, dice = ROOMS[math.random(#ROOMS)], math.random(24)
      if time.tick < 20 or room == world.scene then return end
      if dice <= 4 then world.change(room)
      elseif dice == 5 then world.add(room)
      elseif dice <= 8 then world.preload(room)
      elseif dice <= 11 then
        if world.progress(room) < 1 and self.asked == room then
          self.cancelled = self.cancelled + 1
        end
        world.remove(room)
      end
      if dice <= 11 then self.asked = dice <= 8 and room or nil end
    end
    function Director:stop()
      print("at home", world.scene == HOME, "cancelled many", self.cancelled > self.changes / 10)
      world.quit()
    end
    return Director)";

struct Loading : Program {
  /// Each room has a model, a texture and a sound of its own, and one is cut into cells.
  void write_project(int changes) const {
    write("demo/helio.json",
          R"({"format": "helio.project", "version": 1, "start_scene": "assets/main.scene"})");
    write("demo/assets/director.lua", director);
    write("demo/assets/main.scene", text(R"({{"format": "helio.scene", "version": 1, "nodes": [
        {{"uid": "director", "persistent": true, "components": {{"Camera": {{}},
          "Scripts": [{{"asset": "assets/director.lua", "props": {{"changes": {}}}}}]}}}},
        {{"uid": "rug", "components": {{"Model": {{"asset": "assets/red.obj"}}}}}}]}})",
                                         changes));
    for (std::int16_t number = 1; const std::string_view room : {"red", "green", "blue"}) {
      write(text("demo/assets/{}.obj", room),
            text("v 0 0 0\nv {} 0 0\nv 0 0 1\nf 1 2 3\n", number));
      write(text("demo/assets/{}.ppm", room), text("P3 1 1 255 {} 0 0\n", number));
      write(text("demo/assets/{}.wav", room), wav_file(1, std::vector(500, number)));
      write(text("demo/assets/{}.scene", room),
            text(R"({{"format": "helio.scene", "version": 1, "streaming": {1}, "nodes": [
          {{"uid": "floor", "components": {{"Model": {{"asset": "assets/{0}.obj"}},
                                            "Collider": {{"shape": "mesh"}}}}}},
          {{"uid": "far", "components": {{"Transform": {{"position": [0, 0, -200]}}, "Shape": {{}}}}}},
          {{"uid": "ball", "components": {{"Transform": {{"position": [0, 2, 0]}}, "RigidBody": {{}},
            "Collider": {{}}, "Shape": {{"texture": "assets/{0}.ppm"}},
            "AudioSource": {{"asset": "assets/{0}.wav", "loop": true, "autoplay": true}}}}}}]}})",
                 room, number++ == 3));
    }
  }

  /// That some loads were late in it, and that it replays to its own hashes whatever the disk does.
  void expect_replays(const Value& played) const {
    const Recording recording = must(read_recording(path() / "live.rec"));
    EXPECT_TRUE(std::ranges::any_of(recording.ticks, [](const RecordedTick& tick) {
      return std::ranges::any_of(
          tick.entries, [](const auto& entry) { return entry.fields.find("loads") != nullptr; });
    }));
    for (const std::string_view disk : {"0", "3 --late-loads"}) {
      const Value replayed = succeeds(text("replay demo live.rec --headless --io-delay {}", disk));
      EXPECT_EQ(*replayed.find("checked"), Value(true));
      EXPECT_EQ(*replayed.find("state_hash"), *played.find("state_hash"));
    }
  }
};

TEST_F(Loading, After200ChangesWithLoadsCancelledAtRandomTheSameAssetsAreHeld) {
  write_project(200);
  write("keys.json", R"([{"tick": 10, "control": "key/f8", "value": 1}])");
  const Finished run = helio(
      "run demo --headless --render --quality low --size 16x16 --io-delay 2 --input keys.json "
      "--memory m.json --audio a.wav");
  ASSERT_EQ(run.status, 0) << run.err;
  EXPECT_TRUE(contains(run.err, "at home\ttrue\tcancelled many\ttrue"));
  EXPECT_EQ(helio("assets diff m-1.json m.json").out, "the same assets are held in both\n");
  const Value memory = must(parse_json(read("m.json"), "m.json"));
  for (const std::string_view part : {"leaving", "in_transit"}) {
    EXPECT_EQ(memory.find(part)->find("cpu_bytes")->number(), 0) << part;
    EXPECT_EQ(memory.find(part)->find("gpu_bytes")->number(), 0) << part;
  }
}

TEST_F(Loading, HeadlessRunsGiveOneHashUnderAnyDelaysAndBudgets) {
  write_project(20);
  copy(Path(HELIO_SOURCE_DIR) / "games/glimmer-isle", "game");
  for (const std::string_view run :
       {"run demo --headless",
        "run game --headless --input game/recordings/tour.json --ticks 1200"}) {
    const std::string hash = hash_of(run);
    for (const std::string_view disk :
         {"--io-delay 1 --threads 1", "--io-delay 12 --fps 13", "--io-delay 4 --memory-budget 3"}) {
      EXPECT_EQ(hash_of(text("{} {}", run, disk)), hash) << run << " " << disk;
    }
  }
}

TEST_F(Loading, ARunWithLateLoadsReplaysToItsOwnHashes) {
  write_project(200);
  expect_replays(
      succeeds("run demo --headless --ticks 3000 --late-loads --io-delay 20 --record live.rec"));
}

TEST_F(Loading, ARunInAWindowWithASlowDiskReplaysToItsOwnHashes) {
  HELIO_NEED_DISPLAY(display);
  write_project(200);
  expect_replays(
      succeeds("run demo --size 64x64 --quality low --ticks 120 --io-delay 900 --record live.rec"));
}

}  // namespace
}  // namespace helio::testing
