#include <csignal>

#include "helio/core/version.hpp"
#include "helio/platform/png.hpp"
#include "helio/platform/process.hpp"
#include "tests/cli/program.hpp"

namespace helio::testing {
namespace {

struct Commands : Program {
  Commands() { static_cast<void>(succeeds("new demo")); }

  /// Expects status 1, each of `parts` in the log, and the same in one JSON object.
  void expect_fault(std::string_view words, std::initializer_list<std::string_view> parts) const {
    const Finished run = helio(text("{} --json", words));
    EXPECT_EQ(run.status, 1) << words;
    const Value answer = must(parse_json(run.out, "standard output"));
    for (const std::string_view part : parts) {
      EXPECT_TRUE(contains(run.err, part));
      EXPECT_TRUE(contains(*answer.find("errors")->elements()[0].as<std::string>(), part));
    }
  }
};

constexpr std::string_view walk = "run demo --headless --input demo/tests/walk_and_jump.json";

TEST_F(Program, HelpAndVersionGoToStandardOutput) {
  EXPECT_EQ(helio("--version").out, text("helio {}\n", version()));
  EXPECT_EQ(helio("--help").status, 0);
  EXPECT_TRUE(contains(helio("--help").out, "replay"));
  EXPECT_TRUE(contains(helio("replay --help").out, "--screenshot"));
}

TEST_F(Program, WrongUsageIsStatusTwoAndSaysWhat) {
  for (const auto& [words, cause] : std::to_array<std::array<std::string_view, 2>>({
           {"", "give a command"},
           {"rnu demo", "did you mean \"run\""},
           {"run", "PROJECT"},
           {"run demo --tocks 3", "--tocks"},
           {"run demo --ticks -1", "--ticks"},
           {"run demo --ticks 1.5", "whole number"},
           {"run demo --fps nan", "--fps"},
           {"run demo --threads 0", "--threads"},
           {"run demo --size 640", "1280x720"},
           {"run demo --size 99999x1", "8192"},
           {"run demo --input a --record ./a", "--record would overwrite"},
           {"replay demo a --snapshot a", "also the recording"},
           {"run demo --audio a --dump a", "also --audio"},
           {"run demo --restore a --seed 1", "--restore"},
           {"new demo --template full", "starter, empty"},
       })) {
    const Finished run = helio(words);
    EXPECT_EQ(run.status, 2) << words;
    EXPECT_EQ(run.out, "");
    EXPECT_TRUE(contains(run.err, cause));
  }
  EXPECT_EQ(must(parse_json(helio("run --json").out, "")).find("errors")->elements().size(), 1U);
}

TEST_F(Program, TheReferenceInTheManualIsWhatHelioPrints) {
  EXPECT_TRUE(helio("reference").out ==
              as_text(must(read_file(source_folder() / "docs/reference.md"))))
      << "run `helio reference > docs/reference.md`";
}

TEST_F(Program, TheEmptyTemplateRunsUnderAnyName) {
  static_cast<void>(succeeds("new 微\"光/ --template empty"));
  EXPECT_EQ(*must(parse_json(read("微\"光/helio.json"), "")).find("name"), Value("微\"光"));
  EXPECT_EQ(*succeeds("run 微\"光 --headless --ticks 5").find("entities"), Value(2));
}

// What is under `released/` is as users of that release stored it. It is never regenerated.
TEST_F(Program, AProjectAndARecordingOfTheFirstReleaseStillPlay) {
  copy(source_folder() / "tests/cli/released/0.1", "old");
  const Finished run = helio("replay old old/walk.rec --headless --dump end");
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_TRUE(near(position_in("end", "player"), {0, 0, -5}, 0.05F));  // A second at 5 m/s.
}

// A scene as the editor saved it, every other format of a project, and a player's own files.
TEST_F(Program, TheFormatsOfTheFirstReleaseThatExportedStillMeanTheSame) {
  copy(source_folder() / "tests/cli/released/formats_1", "old");
  const std::string printed = "0.5\t12\t0.25\n6.0\t3.0\tglass\ttrue\n";
  EXPECT_EQ(helio("run old --headless --ticks 70 --user-dir old/user --input old/tap_j.json").err,
            printed);
  EXPECT_TRUE(contains(helio("replay old old/jump.rec --headless").err, printed));
}

TEST_F(Program, SavesOfTheFirstReleaseThatHadThemStillLoad) {
  copy(source_folder() / "tests/cli/released/saves_1", "old");
  const Finished run = helio("run old --headless --ticks 100 --user-dir old/user");
  EXPECT_EQ(run.status, 0);
  EXPECT_EQ(run.err,
            "data\t12\tvec3(1, 2, 3)\tbear\n"
            "restored\t3\tbear\tcoin\t5\t9.0\tfalse\t7\n"
            "rang\tafter\n"
            "rang\tsequence\n"
            "rang\ttween\n");
}

TEST_F(Commands, NewOverwritesNothing) {
  write("other/assets/main.scene", "mine");
  expect_fault("new other", {"other/assets/main.scene", "overwrite"});
  EXPECT_EQ(must(list_files(path() / "other")), std::vector<std::string>{"assets/main.scene"});
  EXPECT_EQ(read("other/assets/main.scene"), "mine");
}

TEST_F(Commands, TheStartersCharacterWalksAndJumps) {
  const Value report = succeeds(text("{} --ticks 64 --dump top.scene", walk));
  // 54 ticks at 5 m/s; and 24 ticks into a jump, which at 20 m/s² is its top of 1.6 m.
  EXPECT_TRUE(near(position_in("top.scene", "player"), {0, 1.6F, -4.5F}, 0.01F));
  EXPECT_EQ(*report.find("ticks"), Value(64));
  EXPECT_GT(report.find("resident_bytes")->number(), 1e6);
  for (const char* const times : {"tick_ms", "frame_cpu_ms"}) {
    EXPECT_GT(report.find(times)->find("median")->number(), 0);
    EXPECT_GE(report.find(times)->find("max")->number(), report.find(times)->find("p99")->number());
  }
}

TEST_F(Commands, CookSaysWhatChanged) {
  EXPECT_EQ(*succeeds("cook demo").find("cooked"), Value(0));
  edit("demo/assets/player.lua", "speed = 5", "speed = 6");
  const Value report = succeeds("cook demo");
  EXPECT_EQ(*report.find("cooked_paths"), Value(Value::Array{"assets/player.lua"}));
  EXPECT_EQ(*report.find("up_to_date"), Value(2));
  EXPECT_EQ(*report.find("failed"), Value(0));
}

TEST_F(Commands, ADumpIsASceneThatCanBeStartedWith) {
  static_cast<void>(succeeds(text("{} --ticks 200 --dump demo/assets/later.scene", walk)));
  static_cast<void>(
      succeeds("run demo --headless --ticks 0 --scene demo/assets/later.scene --dump again.scene"));
  EXPECT_EQ(position_in("again.scene", "player"), position_in("demo/assets/later.scene", "player"));
  expect_fault("run demo --headless --scene assets/latre.scene", {"assets/later.scene"});
}

TEST_F(Commands, AFaultInTheProjectGivesTheFileThePlaceAndTheCause) {
  struct Fault {
    std::string_view file, before, after, place, cause;
  };
  for (const Fault& fault : std::to_array<Fault>({
           {"assets/main.scene", "\"version\": 1,", "\"version\": 1", "main.scene:4:", "expected"},
           {"assets/main.scene", "\"Camera\"", "\"Camra\"", "main.scene:6:9", "\"Camera\""},
           {"assets/main.scene", "\"pitch\"", "\"pich\"", "main.scene:7:", "\"pitch\""},
           {"assets/main.scene", "player.lua", "gone.lua", "main.scene:30:", "assets/gone.lua"},
           {"assets/player.lua", "function Player:on_create()", "function", "player.lua:13",
            "near"},
           {"assets/player.lua", "Transform.world_position", "Transform.positon", "player.lua:13",
            "position"},
           {"assets/input.json", "key/space", "key/spcae", "input.json:5:14", "key/space"},
           {"helio.json", "main.scene", "mian.scene", "helio.json:5", "main.scene"},
       })) {
    const std::string file = text("demo/{}", fault.file);
    const std::string whole = read(file);
    edit(file, fault.before, fault.after);
    expect_fault("run demo --headless --ticks 5 --dump never --audio nor",
                 {fault.place, fault.cause});
    EXPECT_FALSE(stamp_of(path() / "never") || stamp_of(path() / "nor"));
    write(file, whole);
  }
  expect_fault("run nowhere --headless", {"helio.json"});
  expect_fault("run demo --headless --input none.json", {"none.json", "No such file"});
  expect_fault("replay demo demo/helio.json --headless", {"helio.json", "not a recording"});
}

TEST_F(Commands, AfterTheFirstTickAFaultIsReportedAndPlayGoesOn) {
  edit("demo/assets/player.lua", "  local move", "  assert(time.tick < 5, 'tired')\n  local move");
  const Finished run = helio("run demo --headless --ticks 30 --json");
  EXPECT_EQ(run.status, 1);
  EXPECT_TRUE(contains(run.err, "assets/player.lua:20"));
  EXPECT_EQ(*must(parse_json(run.out, "")).find("ticks"), Value(30));
}

TEST_F(Commands, ACoinThatDestroysItselfCanStillBeReadByThePlayerWhoTouchedIt) {
  write("demo/assets/coin.lua",
        "return { on_trigger_enter = function(self) self.entity:destroy() end }");
  edit("demo/assets/main.scene", R"({ "uid": "sun")", R"({ "uid": "coin", "components": {
         "Collider": { "trigger": true }, "Scripts": [{ "asset": "assets/coin.lua" }] } },
       { "uid": "sun")");
  edit("demo/assets/player.lua", "return Player",
       "function Player:on_trigger_enter(other) print(other.name, other.valid) end\nreturn Player");
  const Finished run = helio("run demo --headless --ticks 5");
  EXPECT_EQ(run.status, 0);
  EXPECT_TRUE(contains(run.err, "coin\tfalse"));
}

TEST_F(Commands, StateThatCannotBeHashedForAWhileIsAFaultInARecordedRun) {
  edit("demo/assets/player.lua", "  local move",
       "  self.seen = { [time.tick < 70 and self.entity or 1] = true }\n  local move");
  expect_fault("run demo --headless --ticks 130 --record run.rec", {"self.seen"});
}

TEST_F(Commands, AnOutputThatCannotBeWrittenLeavesTheOthers) {
  expect_fault("run demo --headless --ticks 1 --dump demo/assets --snapshot kept", {"demo/assets"});
  EXPECT_TRUE(stamp_of(path() / "kept"));
}

TEST_F(Commands, WithNoDisplayAWindowIsAFaultThatNamesTheRemedy) {
  set_environment_variable("DISPLAY", "");
  set_environment_variable("SDL_VIDEO_DRIVER", "x11");
  expect_fault("run demo --ticks 1", {"--headless"});
}

TEST_F(Commands, AReplayStopsWhereAskedAndReportsADivergence) {
  const std::string end = hash_of(text("{} --ticks 130 --record run.rec", walk));
  const Value replayed = succeeds("replay demo run.rec --headless");
  EXPECT_EQ(*replayed.find("state_hash"), Value(end));
  EXPECT_TRUE(replayed.find("diverged_at")->is_null());
  EXPECT_EQ(hash_of("replay demo run.rec --headless --to 50"),
            hash_of(text("{} --ticks 50", walk)));

  const Finished other = helio("replay demo run.rec --headless --seed 1 --json");
  EXPECT_EQ(other.status, 1);
  EXPECT_EQ(*must(parse_json(other.out, "")).find("diverged_at"), Value(0));
}

TEST_F(Commands, ARecordingOfOtherContentSaysSoAndStillFeedsItsInputs) {
  static_cast<void>(succeeds(text("{} --ticks 100 --record run.rec --snapshot end", walk)));
  edit("demo/assets/input.json", "key/space", "key/j");
  EXPECT_EQ(*succeeds("replay demo run.rec --headless").find("checked"), Value(true));
  edit("demo/assets/player.lua", "speed = 5", "speed = 2");
  const Finished run = helio("replay demo run.rec --headless --dump end.scene --json");
  EXPECT_EQ(run.status, 0);
  EXPECT_TRUE(contains(run.err, "other content"));
  EXPECT_EQ(*must(parse_json(run.out, "")).find("checked"), Value(false));
  EXPECT_NEAR(position_in("end.scene", "player").z, -2, 0.01);
  expect_fault("run demo --headless --restore end", {"end", "other content"});
}

TEST_F(Commands, ARunThatStartsFromASnapshotRecordsAndReplays) {
  static_cast<void>(succeeds(text("{} --ticks 42 --snapshot part", walk)));
  const std::string end = hash_of(text("{} --ticks 150 --restore part --record rest.rec", walk));
  EXPECT_EQ(end, hash_of(text("{} --ticks 150", walk)));
  EXPECT_EQ(end, hash_of("replay demo rest.rec --headless"));
}

TEST_F(Commands, CtrlCFinishesTheFilesAndAKillLosesOnlyTheLastSecond) {
  for (const int signal : {SIGINT, SIGKILL}) {
    const std::string file = text("{}.rec", signal);
    Child run(command(text("{} --json --record {}", walk, file)), path());
    ASSERT_TRUE(eventually([&] { return stamp_of(path() / file).value_or({}).size > 2000; }));
    run.signal(signal);
    const Finished ended = run.wait();
    const Finished replay = helio(text("replay demo {} --headless --json", file));
    const Value replayed = must(parse_json(replay.out, ""));
    EXPECT_EQ(replay.status, 0);
    EXPECT_GE(replayed.find("ticks")->number(), 60);
    if (signal == SIGINT) {
      EXPECT_EQ(*must(parse_json(ended.out, "")).find("state_hash"), *replayed.find("state_hash"));
    }
  }
}

TEST_F(Commands, RenderingChangesNoStateAndAScreenshotIsTheSameWithOrWithoutEveryFrame) {
  const std::string shot = text("{} --ticks 12 --size 96x54 --validate --screenshot", walk);
  const std::string hash = hash_of(text("{} --ticks 12", walk));
  EXPECT_EQ(hash_of(shot + " last.png"), hash);
  EXPECT_EQ(hash_of(shot + " every.png --render --fps 23"), hash);
  const Image image = must(load_png(path() / "last.png"));
  EXPECT_EQ(image.size, (Extent{96, 54}));
  EXPECT_TRUE(must(load_png(path() / "every.png")).pixels == image.pixels);
  // The orange character stands in the middle, under a blue sky.
  const std::uint8_t* const middle = &image.pixels[4 * (30 * 96 + 48)];
  EXPECT_GT(middle[0], middle[2] + 40);
  EXPECT_GT(image.pixels[2], image.pixels[0] + 10);
}

}  // namespace
}  // namespace helio::testing
