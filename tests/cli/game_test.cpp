// Glimmer Isle, played through the command line.
#include <complex>
#include <csignal>

#include "helio/core/random.hpp"
#include "helio/platform/process.hpp"
#include "helio/sim/recording.hpp"
#include "tests/cli/program.hpp"
#include "tests/support/virtual_display.hpp"

namespace helio::testing {
namespace {

struct Game : Program {
  Game() { copy(source_folder() / "games/glimmer-isle", "game"); }

  /// The amplitude of one frequency in the left channel of a WAV file, over twelve ticks.
  [[nodiscard]] double loudness(std::string_view file, int first_tick, double hertz) const {
    constexpr std::size_t frames = 12 * 800;
    const std::string wav = read(file);
    std::complex<double> sum;
    for (std::size_t frame = 0; frame < frames; ++frame) {
      std::int16_t sample = 0;
      std::memcpy(&sample, &wav.at(44 + 4 * (800 * first_tick + frame)), sizeof(sample));
      const double angle = 2 * std::numbers::pi * hertz * static_cast<double>(frame) / 48'000;
      sum += sample / 32768.0 * std::polar(1.0, angle);
    }
    return 2 * std::abs(sum) / frames;
  }
};

using Words = std::vector<std::string>;

constexpr std::string_view tour = "run game --headless --input game/recordings/tour.json";
constexpr std::string_view first_shard = "scenery/beach_shard/shard";

TEST_F(Game, TheRecordedTourMatchesAndLightsTheBeacon) {
  const Finished run = helio("replay game game/recordings/tour.rec --headless --dump end");
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_TRUE(contains(run.out, "the replay matches"))
      << "see games/glimmer-isle/README.md for how to record it again";
  EXPECT_TRUE(contains(run.err, "Shard 12 of 12"));
  EXPECT_TRUE(node_in("end", first_shard).is_null());  // It was taken before the cave.
  EXPECT_GT(
      node_in("end", "scenery/lighthouse_1/beacon").find("Light")->find("intensity")->number(), 50);

  // A visit to the cave puts the crates back, so they are looked at before it.
  static_cast<void>(succeeds("replay game game/recordings/tour.rec --headless --to 400 --dump d"));
  EXPECT_TRUE(node_in("d", "scenery/crate_1/crate").is_null());  // It barred the jetty.
  EXPECT_FALSE(node_in("d", "scenery/crate_5/crate").is_null());
}

// The first shard stands on the tile land_0_1. Its script is kept from looking in `world.state`, so
// only its cell remembers it, and only until the scene goes.
TEST_F(Game, AShardStaysCollectedWhenItsCellComesBack) {
  edit("game/assets/scripts/shard.lua", "world.state.taken[self.name]", "false");
  const std::uint64_t end = must(read_recording(path() / "game/recordings/tour.rec")).end_tick();
  Words story;
  for (std::uint64_t tick = 20; tick < end; tick += 600) {
    static_cast<void>(succeeds(text("{} --ticks {} --dump d --snapshot s{}", tour, tick,
                                    tick > 20 ? " --restore s" : "")));
    const auto has = [&](std::string_view uid) { return !node_in("d", uid).is_null(); };
    const std::string now = has("scenery/cave")        ? "in the cave"
                            : !has("scenery/land_0_1") ? "far away"
                            : has(first_shard)         ? "waiting"
                                                       : "collected";
    if (story.empty() || story.back() != now) {
      story.push_back(now);
    }
  }
  const Words expected = {"waiting",  "collected", "far away",    "collected",
                          "far away", "collected", "in the cave", "waiting"};
  EXPECT_EQ(story, expected);
}

TEST_F(Game, TheCaveIsPreloadedNearItsMouthAndLetGoFarFromIt) {
  edit("game/assets/main.scene", "[0, 0.7, 34]", "[3, 2.5, 17]");
  edit("game/assets/scripts/guide.lua", "  local chest",
       "if time.tick % 60 == 10 then print('read', world.progress(CAVE)) end local chest");
  write("in", taps("enter") + R"({"tick": 15, "control": "key/w", "value": 1},
                  {"tick": 90, "control": "key/w", "value": 0},
                  {"tick": 130, "control": "key/s", "value": 1}])");
  const Finished run = helio("run game --headless --input in --ticks 260");
  EXPECT_EQ(run.status, 0);
  std::vector<double> read;
  for (std::size_t at = 0; (at = run.err.find("read\t", at)) != std::string::npos; ++at) {
    read.push_back(std::stod(run.err.substr(at + 5)));
  }
  ASSERT_EQ(read.size(), 5U) << run.err;
  EXPECT_EQ(read[0], 0);
  EXPECT_EQ(read[2], 1);
  EXPECT_EQ(read[4], 0);
}

TEST_F(Game, TheCavePlaysAloneAndLeadsOutToItsMouth) {
  write("in", R"([{"tick": 0, "control": "key/s", "value": 1},
                  {"tick": 55, "control": "key/s", "value": 0}])");
  static_cast<void>(
      succeeds("run game --headless --scene assets/cave.scene --input in --ticks 200 --dump d"));
  EXPECT_TRUE(node_in("d", "scenery/cave").is_null());
  EXPECT_LT(glm::distance(position_in("d", "hero"), position_in("d", "doorway")), 6);
  EXPECT_EQ(*node_in("d", "hero").find("Character")->find("grounded"), Value(true));
}

TEST_F(Game, TheChimeSoundsFromTheTickInWhichAShardIsCollected) {
  const auto collected_after = [&](int ticks) {
    static_cast<void>(
        succeeds(text("replay game game/recordings/tour.rec --headless --to {} --dump d", ticks)));
    return node_in("d", first_shard).is_null();
  };
  const int tick = *std::ranges::partition_point(
      std::views::iota(30, 150), [&](int number) { return !collected_after(number + 1); });
  ASSERT_LT(tick, 149);
  edit("game/assets/mixer.json", R"("jingles": {)", R"("jingles": { "solo": true,)");
  static_cast<void>(succeeds(text("{} --ticks 180 --audio a", tour)));
  EXPECT_EQ(read("a").size(), 44U + 180 * 800 * 4);
  const std::size_t first_sound = (read("a").find_first_not_of('\0', 44) - 44) / 4;
  EXPECT_EQ(first_sound / 800, static_cast<std::size_t>(tick));
  EXPECT_GT(loudness("a", tick, 880), 0.15);  // The note that art/sounds.py gives it.
  EXPECT_LT(loudness("a", tick, 808), 0.01);  // What it would be if 44.1 kHz were taken for 48.
  EXPECT_LT(loudness("a", tick, 958), 0.01);
}

TEST_F(Game, TheHashAndTheSoundAreTheSameOnAnyThreadsAndAtAnyFrameRate) {
  const std::string run = text("{} --ticks 1200 --audio out.wav", tour);
  const std::string hash = hash_of(run + " --threads 1");
  const std::string sound = read("out.wav");
  for (const char* const options :
       {"--threads 2", "--threads 8", "--fps 23", "--fps 60", "--fps 165 --threads 8"}) {
    EXPECT_EQ(hash_of(text("{} {}", run, options)), hash) << options;
    EXPECT_TRUE(read("out.wav") == sound) << options;
  }
}

TEST_F(Game, TheHashDiffersWhenOneKeyPressIsTakenOut) {
  const std::string hash = hash_of(text("{} --ticks 2400", tour));
  edit("game/recordings/tour.json", R"("key/space","value":1)", R"("key/space","value":0)");
  EXPECT_NE(hash_of(text("{} --ticks 2400", tour)), hash);
}

// Each process goes on from the snapshot of the one before, and checks the recording's hashes.
TEST_F(Game, ASnapshotFromAnyOfAHundredTicksPlaysOnToTheSameHashesInANewProcess) {
  const std::string replay = "replay game game/recordings/tour.rec --headless";
  const std::string hash = hash_of(replay);
  const std::uint64_t end = must(read_recording(path() / "game/recordings/tour.rec")).end_tick();
  Random random{20};
  for (std::uint64_t part = 0; part < 100; ++part) {
    const std::uint64_t tick = part * end / 100 + random.below(end / 100);
    const Value played = succeeds(
        text("{} --to {} --snapshot state{}", replay, tick, part == 0 ? "" : " --restore state"));
    ASSERT_EQ(*played.find("checked"), Value(true));
    if (part % 33 == 0) {
      EXPECT_EQ(hash_of(replay + " --restore state"), hash) << tick;
    }
  }
}

TEST_F(Game, SeeksBackAndForthThroughTheTourAndGoesOnToTheSameHash) {
  const std::string hash = hash_of(text("{} --ticks 2400 --record rec", tour));
  std::string seeks;
  for (Random random{9}; std::ranges::count(seeks, '\n') < 12;) {
    seeks += text(":seek {}\n:step 20\n", random.below(2300));
  }
  const Finished run = Child(command("replay game rec --headless --console"), path(), seeks).wait();
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_TRUE(contains(run.out, hash));
}

TEST_F(Game, ItsOwnTestsPlayItToItsEndingAndAMonkeyFindsNoFault) {
  EXPECT_EQ(succeeds("test game").find("passed")->integer(), 28);
  EXPECT_EQ(succeeds("test game --monkey 2 --ticks 1200").find("passed")->integer(), 2);
}

// The hero runs in circles on the beach, jumps, and kicks up dust from a pool; all the while, the
// mouse moves and the sound is mixed. The circles are too small for a cell to come or go.
TEST_F(Game, AThousandSteadyTicksAllocateNothing) {
  constexpr int warm_up = 500;
  std::string events = taps("enter") + R"({"tick": 0, "control": "key/w", "value": 1})";
  for (int tick = 0; tick < warm_up + 1000; ++tick) {
    events += text(R"(, {{"tick": {}, "control": "mouse/delta", "value": [30, 0]}})", tick);
    if (tick >= 100 && tick % 100 < 2) {
      events +=
          text(R"(, {{"tick": {}, "control": "key/space", "value": {}}})", tick, 1 - tick % 2);
    }
  }
  write("in", events + "]");
  const auto counted = [&](int threads) {
    return *succeeds(
                text("run game --headless --input in --ticks {} --threads {} --audio a --dump end",
                     warm_up + 1000, threads))
                .find("tick_allocations");
  };
  const Value alone = counted(1);
  EXPECT_LT(alone.find("last_tick")->integer(), warm_up);
  const std::int64_t total = alone.find("total")->integer().value_or(0);
  EXPECT_GT(total, 0);  // The count does see those of the first ticks.
  EXPECT_TRUE(contains(read("end"), "/puff"));
  // On more threads one late allocation has been seen, under ThreadSanitizer. Its cause is unknown.
  EXPECT_LE(counted(4).find("total")->integer(), total + 4);
}

TEST_F(Game, APauseHoldsTheWorldStillAndSurvivesASnapshot) {
  write("in", taps("enter") + R"({"tick": 0, "control": "key/w", "value": 1},
                  {"tick": 20, "control": "key/p", "value": 1},
                  {"tick": 21, "control": "key/p", "value": 0},
                  {"tick": 120, "control": "key/p", "value": 1}])");
  const std::string run = "run game --headless --input in --dump d --ticks ";
  static_cast<void>(succeeds(run + "21"));
  const Vec3 stopped = position_in("d", "hero");
  static_cast<void>(succeeds(run + "100 --snapshot s"));
  EXPECT_EQ(position_in("d", "hero"), stopped);
  EXPECT_EQ(hash_of(run + "150 --restore s"), hash_of(run + "150"));
  EXPECT_LT(position_in("d", "hero").z, stopped.z - 2);
}

TEST_F(Game, TheDebuggersKeysHoldAWindowedRunAndStepIt) {
  HELIO_NEED_DISPLAY(display);
  Child live(command("run game --size 160x90 --debug --record live.rec --json"), path());
  ASSERT_TRUE(eventually([&] {
    const Result<Recording> recording = read_recording(path() / "live.rec");
    return recording && !recording->ticks.empty();
  }));
  ASSERT_TRUE(display.xdotool("search --name Glimmer windowfocus --sync key F9"));
  ASSERT_TRUE(eventually([&] { return live.err().contains(": held"); })) << live.err();
  const int held_at = std::stoi(live.err().substr(live.err().find("tick ") + 5));
  for (const int tick : {held_at, held_at + 1}) {
    ASSERT_TRUE(display.xdotool("key F10"));
    ASSERT_TRUE(eventually([&] { return live.err().contains(text("tick {}: one step", tick)); }));
  }
  live.signal(SIGINT);
  EXPECT_EQ(must(parse_json(live.wait().out, "")).find("ticks")->integer(), held_at + 2);
}

TEST_F(Game, ADumpWithSpawnedNodesPlaysAsAScene) {
  static_cast<void>(succeeds(text("{} --ticks 400 --dump game/assets/later.scene", tour)));
  EXPECT_TRUE(contains(read("game/assets/later.scene"), "\"leader\""));
  static_cast<void>(succeeds("run game --headless --scene assets/later.scene --ticks 10"));
}

TEST_F(Game, TheSeaPutsTheHeroBackOnDryLand) {
  write("in", taps("enter") + R"({"tick": 0, "control": "key/s", "value": 1},
                  {"tick": 400, "control": "key/s", "value": 0}])");
  static_cast<void>(succeeds("run game --headless --input in --ticks 420 --dump end --audio a"));
  EXPECT_GT(position_in("end", "hero").y, -1.1F);
  EXPECT_NE(read("a").find_first_not_of('\0', 44), std::string::npos);  // The splash.
}

TEST_F(Game, RealKeysAndMouseInAWindowMoveTheHeroAndReplayHeadlessToTheSameHash) {
  HELIO_NEED_DISPLAY(display);
  Child live(command("run game --size 160x90 --record live.rec --dump end --validate --json"),
             path());
  // A second of play is written whole, so the file tells how far the game has got.
  const auto recorded = [&](std::string_view action) {
    const Result<Recording> recording = read_recording(path() / "live.rec");
    return recording && std::ranges::any_of(recording->ticks, [&](const RecordedTick& tick) {
             return action.empty() || std::ranges::any_of(tick.entries, [&](const auto& entry) {
                      const Value* const its = entry.fields.find("action");
                      return its != nullptr && *its == Value(action);
                    });
           });
  };
  ASSERT_TRUE(eventually([&] { return recorded(""); })) << live.err();
  ASSERT_TRUE(
      display.xdotool("search --name Glimmer windowfocus --sync mousemove --window %1 80 45"));
  ASSERT_TRUE(display.xdotool("key Return keydown w"));
  ASSERT_TRUE(eventually([&] { return live.err().contains("Shard 1 of"); })) << live.err();
  ASSERT_TRUE(display.xdotool("key space keyup w"));
  ASSERT_TRUE(
      eventually([&] { return display.xdotool("mousemove_relative 5 0") && recorded("look"); }));
  EXPECT_TRUE(recorded("jump"));
  live.signal(SIGINT);
  const Finished played = live.wait();
  ASSERT_EQ(played.status, 0) << played.err;

  EXPECT_LT(position_in("end", "hero").z, 29);  // It starts at 34.
  EXPECT_NE(node_in("end", "camera").find("CameraRig")->find("yaw")->number(), 0);
  const Value replayed = succeeds("replay game live.rec --headless");
  EXPECT_EQ(*replayed.find("checked"), Value(true));
  EXPECT_EQ(*replayed.find("state_hash"), *must(parse_json(played.out, "")).find("state_hash"));
}

}  // namespace
}  // namespace helio::testing
