#include "helio/core/convert.hpp"
#include "helio/platform/png.hpp"
#include "tests/cli/program.hpp"
#include "tests/cook/support/test_project.hpp"

namespace helio::testing {
namespace {

struct TestCommand : Program {
  TestCommand() { static_cast<void>(succeeds("new demo")); }

  /// Each body is a test of its own, on a line of its own, named by that line's number.
  void write_tests(std::initializer_list<std::string_view> bodies) const {
    std::string file;
    for (int line = 0; const std::string_view body : bodies) {
      file += text("test('{}', function(t) {} end)\n", ++line, replaced_breaks(body));
    }
    write("demo/tests/player.lua", file);
  }
  static std::string replaced_breaks(std::string_view body) {
    std::string line(body);
    std::ranges::replace(line, '\n', ' ');
    return line;
  }

  /// Of each test; empty for one that passed.
  [[nodiscard]] std::vector<std::string> failures(std::string_view options = "--threads 2") const {
    const Finished run = helio(text("test demo --json {}", options));
    const Value report = must(parse_json(run.out, ""));
    std::vector<std::string> found;
    for (const Value& test : report.find("tests")->elements()) {
      found.push_back(from_value<std::string>(*test.find("failure")).value_or(""));
    }
    EXPECT_EQ(report.find("passed")->integer(), std::ranges::count(found, ""));
    EXPECT_EQ(run.status, report.find("failed")->integer() == 0 ? 0 : 1);
    return found;
  }
  using Failures = std::vector<std::string>;
};

TEST_F(TestCommand, TheStartersTestsPassAndNoticeABrokenJump) {
  EXPECT_EQ(failures(), Failures(2));
  EXPECT_TRUE(contains(read("demo/.github/workflows/test.yml"), "${{ vars.HELIO_COMMIT }}"));
  edit("demo/assets/player.lua", "2 * character.gravity", "character.gravity");
  EXPECT_EQ(failures("--filter walks"), Failures(1));
  EXPECT_EQ(helio("test demo --filter wlaks").status, 1);
  EXPECT_TRUE(contains(failures().back(), "tests/player.lua:22: expected 1.6 within 0.1, not 0."));
}

TEST_F(TestCommand, ATestReadsAndWritesTheGameAsAScriptWouldAndIsOrdinaryLua) {
  write("demo/tests/lib/helper.lua", "\xef\xbb\xbfreturn { six = 6 }\r\n");
  write_tests({R"(local ball = world.find("ball")
                  ball.Transform.position = vec3(9, 8, 7) t:equal(ball.Transform.position.y, 8)
                  t:equal(ball, world.with("RigidBody")[1]) t:equal(ball.Light, nil)
                  t:equal(ball:add("Light", { intensity = 3 }).intensity, 3)
                  ball:destroy() t:equal(ball.valid, false))",
               R"(local player = world.find("player")
                  player:script("player").speed = 10 t:hold("move", vec2(1, 0)) t:step(30)
                  t:near(player.Transform.position.x, 5, 0.2)
                  t:release("move") t:step() t:equal(input.held("move"), false))",
               R"(world.state.bag = { 1, 2.5, k = "\0\255\n", who = world.find("sun") }
                  table.insert(world.state.bag, 0/0 ~= 0/0)
                  t:equal(world.state.bag, { 1, 2.5, true, k = "\0\255\n", who = world.find("sun") })
                  t:equal(#world.state.bag, 3) t:equal(world.scene, asset("assets/main.scene")))",
               R"(local children = world.find("player").children
                  children[1]:destroy() t:step() t:equal(#children, 2))",
               R"(count = (count or 0) + 1 t:equal(count, 1) t:equal(save.list(), {})
                  save.write("s", 1) t:load("assets/main.scene", { seed = 4 })
                  t:equal(save.read("s"), 1) t:equal(time.tick, 0))",
               R"(count = (count or 0) + 1 t:equal(count, 1) t:equal(save.list(), {})
                  coroutine.wrap(function() t:step(require("tests.lib.helper").six) end)()
                  t:equal(time.tick, 6) t:equal(type(os.time()), "number"))"});
  EXPECT_EQ(failures(), Failures(6));
  EXPECT_TRUE(must(list_files(path() / "demo/.helio/tests")).empty());
}

TEST_F(TestCommand, EachKindOfFailureHasItsLineAndItsCause) {
  write_tests({"t:equal({ a = 1 }, { a = 1, b = 2 }, 'the bag')",
               "t:near(world.find('sun').Transform.scale, vec3(1, 1, 1.1))",
               "t:near(0/0, 0, math.huge)", "t:wait(function() return time.tick > 5 end, 5)",
               "t:press('jumb')", "t:load('assets/man.scene')",
               "local _ = world.find('sun').Transform.postion",
               "world.find('player'):script('player').camera = nil t:step(99) error('not reached')",
               "world.find('player'):script('player').camera = nil pcall(t.step, t)",
               "t:click(world.find('sun'))", "t:step(-1)", "os.exit(0)", "t.step(30)",
               "local s = world.state s.b = { 1 } local was = s.b s.b = {} t:equal(s.b, was)",
               "world.state.b = { 1 } local was = world.state.b world.state.b = {} was[1] = 2",
               "world.state.b = { 7 } t:equal({ next(world.state.b) }, {})",
               "local sun = world.find('sun') t:load() local _ = sun.valid"});
  const Failures causes = {R"(1: the bag: expected { ["a"] = 1, ["b"] = 2 }, not { ["a"] = 1 })",
                           "2: expected vec3(1, 1, 1.1) within 0.001, not vec3(1, 1, 1)",
                           "3: expected 0 within inf",
                           "4: the condition did not hold within 5 ticks",
                           R"(did you mean "jump")",
                           R"(did you mean "assets/main.scene")",
                           R"(7: Transform has no field "postion")",
                           "8: the game has a fault: assets/player.lua:21:",
                           "the game has a fault: assets/player.lua:21:",
                           "10: click: the node is not on the screen",
                           "11: expected a whole number of ticks",
                           "12: a test cannot end the whole program",
                           "13: call t:step with a colon",
                           "14: expected { 1 }, not {}",
                           "15: the table is no longer at world.state.b",
                           "16: expected {}, not { 1, 7 }",
                           "17: Entity(sun) is of the run before the last t:load"};
  const Failures found = failures();
  ASSERT_EQ(found.size(), causes.size());
  for (const auto& [failure, cause] : std::views::zip(found, causes)) {
    EXPECT_TRUE(contains(failure, cause));
  }
  write("demo/tests/player.lua", "\ntest('a', function(t)");
  EXPECT_TRUE(failures("--filter other").at(0).starts_with("tests/player.lua:2: 'end' expected"));
}

TEST_F(TestCommand, AFailureLeavesARecordingWithItsPressesAndWrites) {
  write_tests(
      {R"(t:step(5) t:press("jump") t:step(9) world.find("ball").Transform.scale = vec3(2, 2, 2)
                  t:step(70) world.find("sun").name = "moon" error("so"))"});
  ASSERT_EQ(failures().size(), 1U);
  const Value replay = succeeds(
      "replay demo demo/.helio/tests/player-1.rec --headless --watch ball.Transform.scale.x "
      "--watch player.Character.grounded --dump end");
  EXPECT_EQ(*replay.find("checked"), Value(true));
  const std::string watched = write_json(*replay.find("watched"), JsonLayout::Compact);
  EXPECT_TRUE(contains(watched, R"({"tick":5,"path":"player.Character.grounded","value":"false")"));
  EXPECT_TRUE(contains(watched, R"({"tick":14,"path":"ball.Transform.scale.x","value":"2")"));
  EXPECT_TRUE(contains(read("end"), "moon"));
}

TEST_F(TestCommand, ScreenshotsAreTakenComparedAndShownWhereTheyDiffer) {
  write_tests(
      {"t:step() t:screenshot('start')", "t:step() t:screenshot('start', { tolerance = 0.1 })"});
  EXPECT_TRUE(contains(failures("--filter 1").at(0), "run `helio test --update`"));
  EXPECT_EQ(failures("--update --filter 1"), Failures(1));
  edit("demo/assets/main.scene", "#f0a030", "#3050f0");
  const Failures found = failures();
  EXPECT_TRUE(contains(found[0], "of the picture differs from tests/screenshots/start.png"));
  EXPECT_EQ(found[1], "");
  const Image marked = must(load_png(path() / "demo/.helio/tests/start.difference.png"));
  const auto green_at = [&](int x, int y) { return marked.pixels[4 * (640 * y + x) + 1]; };
  EXPECT_EQ(green_at(320, 200), 0);  // The player's body.
  EXPECT_GT(green_at(20, 20), 150);
}

TEST_F(TestCommand, AMissingDotOrAChangedDigitFailsAScreenshotUnlessItIsOutsideTheRegion) {
  edit("demo/assets/main.scene", R"("nodes": [)", R"("nodes": [
      { "uid": "hud", "components": { "Canvas": {} } },
      { "uid": "dot", "parent": "hud",
        "components": { "Rect": { "size": [4, 4] }, "Text": { "text": "+" } } },
      { "uid": "score", "parent": "hud",
        "components": { "Rect": { "anchor": [0, 0], "offset": [20, 20] }, "Text": { "text": "8" } } },)");
  const std::string corner = "t:screenshot('corner', { region = { 0, 0, 40, 30 } })";
  write_tests({"t:screenshot('hud') " + corner});
  EXPECT_EQ(failures("--update"), Failures(1));
  EXPECT_EQ(must(load_png(path() / "demo/tests/screenshots/corner.png")).size, (Extent{40, 30}));
  write_tests({"world.find('dot').active = false t:screenshot('hud')",
               "world.find('score').Text.text = '3' t:screenshot('hud')",
               "world.find('dot').active = false " + corner,
               "t:screenshot('hud', { region = { 600, 0, 41, 30 } })",
               "t:screenshot('hud', { tolerence = 1 })"});
  const Failures found = failures();
  EXPECT_TRUE(contains(found[0], "a patch of the picture near (3"));
  EXPECT_TRUE(contains(found[1], "a patch of the picture near"));
  EXPECT_EQ(found[2], "");
  EXPECT_TRUE(contains(found[3], "in whole pixels of 640x360"));
  EXPECT_TRUE(contains(found[4], "the options are"));
}

TEST_F(TestCommand, AnEdgeThatIsAPixelOffPassesAScreenshot) {
  write_tests({"t:screenshot('start')"});
  EXPECT_EQ(failures("--update"), Failures(1));
  const Path file = path() / "demo/tests/screenshots/start.png";
  Image image = must(load_png(file));
  const Image drawn = image;
  int moved = 0;
  for (std::size_t at = 4 * 640; at < image.pixels.size() && moved < 400; at += 4) {
    // The first strong edge of each column moves down.
    const auto is_edge = [&](std::size_t place) {
      return std::abs(drawn.pixels[place] - drawn.pixels[place - 4 * 640]) > 16;
    };
    bool first = is_edge(at);
    for (std::size_t above = at - 4 * 640; first && above >= 4 * 640; above -= 4 * 640) {
      first = !is_edge(above);
    }
    if (first) {
      std::copy_n(&drawn.pixels[at - 4 * 640], 4, &image.pixels[at]);
      ++moved;
    }
  }
  EXPECT_EQ(moved, 400);
  must(save_png(file, image));
  EXPECT_EQ(failures(), Failures(1));
}

TEST_F(TestCommand, WhatAPassingTestPrintsIsShownOnRequest) {
  write_tests({"print('HELLO', 2)"});
  EXPECT_FALSE(contains(helio("test demo").err, "HELLO"));
  EXPECT_TRUE(contains(helio("test demo --verbose").err, "\n    HELLO\t2\n"));
}

TEST_F(TestCommand, SoundsAreHeardAndMeasured) {
  std::vector<std::int16_t> tone(8000);
  for (int at = 0; std::int16_t& sample : tone) {
    sample = static_cast<std::int16_t>(8192 * std::sin(2 * pi * static_cast<float>(at++) / 16));
  }
  std::vector<std::int16_t> both;
  for (const std::int16_t sample : tone) {
    both.insert(both.end(), 2, sample);
  }
  write("demo/assets/tone.wav", wav_file(2, both));
  // A sine of a quarter of full scale has 20 log(0.25 / √2) = −15.05 dBFS.
  write_tests({R"(t:equal(t:loudness(5), -math.huge) audio.play(asset("assets/tone.wav"))
                  t:step(5) t:near(t:loudness(30), -15.05, 0.1) t:heard(asset("assets/tone.wav")))",
               R"(audio.play(asset("assets/tone.wav")) t:step()
                  t:heard("assets/tone.wav") t:step() t:heard("assets/tone.wav"))"});
  EXPECT_EQ(failures(), (Failures{"", "tests/player.lua:2: assets/tone.wav was not heard"}));
}

TEST_F(TestCommand, TheJunitFileKeepsAnyTextAsText) {
  write("demo/tests/player.lua", R"(test("<a> & \"b\"", function() print("]]>\1\255") end)
                                    test("c", function() error("</failure>") end))");
  EXPECT_EQ(helio("test demo --junit out.xml").status, 1);
  const std::string xml = read("out.xml");
  EXPECT_TRUE(contains(xml, R"(<testsuite name="tests/player.lua" tests="2" failures="1")"));
  EXPECT_TRUE(contains(xml, R"(name="&#60;a&#62; &#38; &#34;b&#34;")"));
  EXPECT_TRUE(contains(xml, "<system-out>]]&#62;?\xef\xbf\xbd&#10;</system-out>"));
  EXPECT_TRUE(contains(xml, R"(<failure message="tests/player.lua:2: &#60;/failure&#62;">)"));
}

TEST_F(TestCommand, TheMonkeyFindsAPlantedFaultAndShrinksItToWhatItNeeds) {
  EXPECT_EQ(failures("--monkey 2 --ticks 600"), Failures(2));
  edit("demo/assets/player.lua", "rise = math.sqrt(", R"(self.jumps = (self.jumps or 0) + 1
      assert(self.jumps < 3 or move.x <= 0, "planted") rise = math.sqrt()");
  const Failures found = failures("--monkey 3");
  EXPECT_TRUE(contains(found[0], R"(assets/player.lua:30: node "player": planted)"));
  EXPECT_TRUE(contains(found[0], "with 4 of its inputs"));  // Three jumps, and a step to the right.
  EXPECT_EQ(found[2], "the same fault as with seed 0");

  const Finished replay = helio("replay demo demo/.helio/tests/monkey-0.rec --headless --json");
  EXPECT_TRUE(contains(replay.err, "planted"));
  // Two jumps of 1.6 m are in the air for 2 × 2√(2h/g), or 96 ticks at the character's 20 m/s².
  EXPECT_LT(must(parse_json(replay.out, "")).find("ticks")->integer(), 130);
}

TEST_F(TestCommand, TheMonkeyStartsAGameThatQuitsAgainWithItsSaves) {
  edit("demo/assets/player.lua", "function Player:on_update()", R"(function Player:on_update()
      if time.tick == 99 then save.write("lives", (save.read("lives") or 0) + 1) world.quit() end
      assert(time.tick < 9 or save.read("lives") ~= 3, "planted"))");
  EXPECT_TRUE(contains(helio("test demo --monkey 1 --ticks 250").err, "the game quit 2 times"));
  const Value played = succeeds("test demo --monkey 1 --ticks 250").find("tests")->elements()[0];
  EXPECT_EQ(*played.find("ticks"), Value(250));
  EXPECT_EQ(*played.find("quits"), Value(2));
  EXPECT_TRUE(contains(failures("--monkey 1 --ticks 400").at(0), "planted"));
  EXPECT_TRUE(
      contains(helio("replay demo demo/.helio/tests/monkey-0.rec --headless").err, "planted"));
}

}  // namespace
}  // namespace helio::testing
