#include <csignal>

#include "helio/core/convert.hpp"
#include "helio/platform/process.hpp"
#include "helio/sim/recording.hpp"
#include "tests/cli/program.hpp"
#include "tests/support/virtual_display.hpp"

namespace helio::testing {
namespace {

struct TimeTravel : Program {
  TimeTravel() { static_cast<void>(succeeds("new demo")); }

  /// Has the starter's player do this in each tick too, on line 18 of its script.
  void each_tick(std::string_view lua) const {
    edit("demo/assets/player.lua", "local transform = self.entity.Transform",
         text("local transform = self.entity.Transform {}", lua));
  }

  /// The JSON of a run that obeys these lines.
  [[nodiscard]] Value console(std::string_view words, std::string_view lines) const {
    const Finished run =
        Child(command(text("{} --headless --console --json", words)), path(), lines).wait();
    EXPECT_EQ(run.status, 0) << run.err;
    return must(parse_json(run.out, ""));
  }
  static std::string answer(const Value& run, std::size_t line) {
    return must(from_value<std::string>(run.find("console")->elements()[line].members()[1].value));
  }
  static std::string hash_in(const Value& run) {
    return must(from_value<std::string>(*run.find("state_hash")));
  }

  /// With the game whose scripts can reach outside.
  [[nodiscard]] Finished planted(std::string_view words) const {
    std::vector<std::string> line = command(words);
    line.front() = HELIO_LEAKY_PROGRAM;
    return Child(line, path()).wait();
  }
  [[nodiscard]] Value divergence_of(int tick) const {
    const Finished replay = planted("replay demo rec --headless --json");
    EXPECT_EQ(replay.status, 1) << replay.err;
    const Value report = must(parse_json(replay.out, ""));
    EXPECT_EQ(report.find("diverged_at")->integer(), tick);
    return *report.find("divergence");
  }

  static constexpr std::string_view walk = "run demo --input demo/tests/walk_and_jump.json";
};

TEST_F(TimeTravel, ASeekToAnyTickGivesTheStateThatARunHasThere) {
  each_tick("self.luck = math.random()");
  const std::string end =
      hash_of(text("{} --headless --ticks 400 --keyframes 1 --record rec", walk));
  for (const int tick : {0, 1, 59, 60, 61, 333, 400}) {
    const std::string there = hash_of(text("{} --headless --ticks {}", walk, tick));
    EXPECT_EQ(hash_of(text("replay demo rec --headless --from {0} --to {0}", tick)), there) << tick;
    EXPECT_EQ(hash_of(text("replay demo rec --headless --from {}", tick)), end) << tick;
  }
}

TEST_F(TimeTravel, ALiveRunGoesBackAndComesToThePresentAgainWithNoTrace) {
  const std::string where = "world.find('player').Transform.position\n";
  const Value run =
      console(text("{} --ticks 200 --record rec", walk),
              text(":step 30\n{0}:step 50\n{0}:back 50\n{0}:back\n:step 51\n{0}", where));
  EXPECT_NE(answer(run, 1), answer(run, 3));
  EXPECT_EQ(answer(run, 5), answer(run, 1));
  EXPECT_EQ(answer(run, 6), "tick 29: held");
  EXPECT_EQ(answer(run, 8), answer(run, 3));
  EXPECT_EQ(hash_in(run), hash_of(text("{} --headless --ticks 200", walk)));
  EXPECT_EQ(hash_of("replay demo rec --headless"), hash_in(run));
}

TEST_F(TimeTravel, TheLastLineSurvivesATripAndAReplaysOwnRecordingIsWhole) {
  const Value run = console("run demo --ticks 200 --record rec",
                            ":step 10\nworld.state.x = 1\n:back 3\n:step 10\nworld.state.x\n");
  EXPECT_EQ(answer(run, 4), "1");
  static_cast<void>(
      console("replay demo rec --record again", ":step 10\n:back 5\n:seek 200\n:seek 90\n"));
  EXPECT_EQ(hash_of("replay demo again --headless"), hash_in(run));
}

TEST_F(TimeTravel, StateThatCannotBeSavedCanStillBeGoneThroughAndLookedAt) {
  const Finished run =
      Child(command("run demo --headless --console"), path(),
            ":step 20\nworld.state.f = print\n:step 30\n:back 5\ntime.tick, world.state\n:step\n"
            "time.tick\n")
          .wait();
  EXPECT_TRUE(contains(run.err, "45, { f = function }\ntick 45: one step\n46\n"));
}

TEST_F(TimeTravel, TakingOverKeepsThePastAndRecordsAnotherFuture) {
  static_cast<void>(succeeds(text("{} --headless --ticks 900 --keyframes 0 --record rec", walk)));
  const Value run = console("replay demo rec --record branch --to 1000",
                            ":seek 800\n:seek 77\nworld.state.x = 1\nworld.state.x\n"
                            ":take\nworld.state.x = 2\n:step 5\nworld.state.x\n:seek 5000\n");
  EXPECT_EQ(answer(run, 3), "nil");  // A recording cannot be changed.
  EXPECT_EQ(answer(run, 7), "2");
  EXPECT_TRUE(contains(answer(run, 8), "has not been played yet"));
  const Value branch = succeeds("replay demo branch --headless");
  EXPECT_EQ(*branch.find("checked"), Value(true));
  EXPECT_EQ(branch.find("ticks")->integer(), 1000);
  EXPECT_EQ(hash_in(branch), hash_in(run));
  EXPECT_EQ(hash_of("replay demo branch --headless --to 77"),
            hash_of("replay demo rec --headless --to 77"));
}

TEST_F(TimeTravel, ARecordingOfOtherContentCanBeGoneThroughAndTakenOver) {
  static_cast<void>(succeeds(text("{} --headless --ticks 200 --record rec", walk)));
  edit("demo/assets/player.lua", "speed = 5", "speed = 7");
  const Value run =
      console("replay demo rec --record branch --to 200", ":seek 150\n:back 80\n:take\n");
  EXPECT_EQ(hash_of("replay demo branch --headless"), hash_in(run));
}

TEST_F(TimeTravel, ASeekCrossesAReloadOfCodeEitherWay) {
  each_tick("self.word = 'old'");
  Child live(command("run demo --headless --reload --record rec --keyframes 1"), path());
  ASSERT_TRUE(eventually([&] { return read_recording(path() / "rec").has_value(); }));
  edit("demo/assets/player.lua", "'old'", "'new'");
  ASSERT_TRUE(eventually([&] { return live.err().contains("reloaded assets/player.lua"); }));
  live.signal(SIGINT);
  ASSERT_EQ(live.wait().status, 0);
  const std::uint64_t end = must(read_recording(path() / "rec")).end_tick();

  const std::string word = "world.find('player'):script('player').word\n";
  const Value run = console("replay demo rec",
                            text(":seek {0}\n{1}:seek 0\n:step\n{1}:seek {0}\n{1}", end, word));
  EXPECT_EQ(answer(run, 1) + answer(run, 4) + answer(run, 6), R"("new""old""new")");
  EXPECT_EQ(*run.find("checked"), Value(true));
}

TEST_F(TimeTravel, ARecordingThatWasKilledSeeksAndReplays) {
  Child live(command("run demo --headless --record rec --keyframes 1"), path());
  ASSERT_TRUE(eventually([&] {
    const Result<Recording> so_far = read_recording(path() / "rec");
    return so_far && so_far->end_tick() > 300;
  }));
  live.signal(SIGKILL);
  live.wait();
  const std::uint64_t end = must(read_recording(path() / "rec")).end_tick();
  const Finished replay = helio(text("replay demo rec --headless --from {}", end - 100));
  EXPECT_TRUE(contains(replay.out, text("{} ticks", end)));
  EXPECT_TRUE(contains(replay.out, "the replay matches its recording"));
}

TEST_F(TimeTravel, AReplayHasTheSavesThatItsRunReadAndWritesNone) {
  edit("demo/assets/player.lua",
       "self.start =", "self.runs = (save.read('s') or 0) + 1 self.start =");
  each_tick("if time.tick == 0 then save.write('s', self.runs) print('run', save.read('s')) end");
  static_cast<void>(succeeds("run demo --headless --ticks 2 --user-dir user"));
  const std::string hash = hash_of("run demo --headless --ticks 70 --user-dir user --record rec");
  must(remove_path(path() / "user"));
  const Finished replay = helio("replay demo rec --headless --user-dir user");
  EXPECT_EQ(replay.err, "run\t2\n");
  EXPECT_TRUE(contains(replay.out, hash));
  EXPECT_FALSE(is_folder(path() / "user"));
  EXPECT_EQ(hash_in(console("replay demo rec", ":seek 70\n:seek 0\n")), hash);
}

TEST_F(TimeTravel, AWatchNamesTheLineOrTheSystemThatMadeEachChange) {
  each_tick(
      "if time.tick == 3 then\n transform.scale = vec3(1, 2, 1)\n self.n = 1\n"
      "self:tween(self.entity, 'Transform.scale', vec3(1, 4, 1), 0) end");
  static_cast<void>(succeeds("run demo --headless --ticks 9 --record rec"));
  const Finished scale =
      helio("replay demo rec --headless --watch player.Transform.scale.y --watch player.player.n");
  EXPECT_TRUE(scale.out.starts_with(R"(tick 0: player.Transform.scale.y = 1, by the start
tick 0: player.player.n = nil, by the start
tick 3: player.Transform.scale.y = 2, by assets/player.lua:19
tick 3: player.player.n = 1, by assets/player.lua:20
tick 4: player.Transform.scale.y = 4, by script.update
9 ticks)"))
      << scale.out;
  const Value falling = succeeds("replay demo rec --headless --watch ball.Transform.position");
  EXPECT_EQ(falling.find("watched")->elements().size(), 10U);
  EXPECT_EQ(*falling.find("watched")->elements().back().find("by"), Value("physics.step"));

  EXPECT_TRUE(contains(
      helio("replay demo rec --headless --watch body.Transform.world_position.y --watch sun.active")
          .out,
      "tick 0: sun.active = true, by the start\ntick 3: body.Transform.world_position.y = 1.8"));

  for (const auto& [watch, cause] : std::map<std::string, std::string>{
           {"ball.Transform.postion", R"(did you mean "position")"},
           {"ball.Transfrom.position", R"(did you mean "Transform")"},
           {"bal.Transform.position", R"(no node had the uid or the name "bal")"},
           {"ball", "write NODE.Component.field"}}) {
    const Finished wrong = helio(text("replay demo rec --headless --watch {}", watch));
    EXPECT_EQ(wrong.status, 1);
    EXPECT_TRUE(contains(wrong.err, cause));
  }
}

TEST_F(TimeTravel, NoiseInAComponentIsTracedToItsFieldByTwoRunsInLockstep) {
  each_tick("if time.tick == 700 then world.find('sun').Light.intensity = outside.noise() end");
  ASSERT_EQ(planted("run demo --headless --ticks 800 --record rec").status, 0);
  const Value found = divergence_of(700);
  EXPECT_EQ(*found.find("parts"), Value(Value::Array{"Light"}));
  EXPECT_EQ(*found.find("against"), Value("replay"));
  ASSERT_EQ(found.find("differences")->elements().size(), 1U);
  EXPECT_EQ(*found.find("differences")->elements()[0].find("path"), Value("sun.Light.intensity"));
}

TEST_F(TimeTravel, NoiseInAScriptsStateIsTracedToItsTickAndItsKey) {
  each_tick("if time.tick == 70 then self.bag = { coins = { 3, outside.noise() } } end");
  ASSERT_EQ(planted("run demo --headless --ticks 200 --record rec").status, 0);
  const Value found = divergence_of(119);
  EXPECT_EQ(*found.find("parts"), Value(Value::Array{"script"}));
  EXPECT_EQ(found.find("ticks")->integer(), 71);
  EXPECT_EQ(*found.find("differences")->elements()[0].find("path"),
            Value("player.player.bag.coins[2]"));
}

TEST_F(TimeTravel, WhatDiffersBetweenMachinesIsTracedByTheNextKeyframe) {
  each_tick("if time.tick == 70 then world.find('sun').Light.intensity = outside.machine() end");
  ASSERT_EQ(planted("run demo --headless --ticks 200 --record rec").status, 0);
  set_environment_variable("MACHINE", "another");
  EXPECT_EQ(write_json(divergence_of(70), JsonLayout::Compact),
            R"({"parts":["Light"],"against":"keyframe","ticks":200,"differences":[)"
            R"({"path":"sun.Light.intensity","replayed":"2","other":"1"}]})");
}

TEST_F(TimeTravel, InAWindowTheConsoleAndTheKeysWorkAndTheResultReplays) {
  HELIO_NEED_DISPLAY(display);
  Child live(command("run demo --debug --size 320x180 --record rec --json"), path());
  const auto said = [&](std::string_view words) {
    return eventually([&] { return live.err().contains(words); });
  };
  ASSERT_TRUE(eventually([&] {
    const Result<Recording> so_far = read_recording(path() / "rec");
    return so_far && so_far->end_tick() > 0;
  }));
  ASSERT_TRUE(display.xdotool(
      "search --name demo windowmove --sync 0 0 windowfocus --sync key F9 F7 F7 F4 F9 grave"));
  ASSERT_TRUE(eventually([&] { return display.screen({320, 180}).pixels[4 * 320 * 3 + 2] < 100; }));
  ASSERT_TRUE(display.xdotool("type world.state.w=6*7"));
  ASSERT_TRUE(display.xdotool("key Return Up BackSpace BackSpace BackSpace BackSpace Return"));
  ASSERT_TRUE(said("> world.state.w\n42\n")) << live.err();
  ASSERT_TRUE(display.xdotool("key grave F10"));
  ASSERT_TRUE(said("one step"));
  live.signal(SIGINT);
  const Value played = must(parse_json(live.wait().out, ""));
  const Value replayed = console("replay demo rec --dump end", ":skip 99999\nworld.state.w\n");
  EXPECT_EQ(hash_in(replayed), hash_in(played));
  EXPECT_EQ(answer(replayed, 1), "42");
  EXPECT_NEAR(position_in("end", "player").z, 0, 1e-3);  // The W that was typed moved no one.
}

}  // namespace
}  // namespace helio::testing
