// Menus, settings and text entry, through the command line.
#include <csignal>

#include "helio/sim/recording.hpp"
#include "tests/cli/program.hpp"
#include "tests/support/virtual_display.hpp"

namespace helio::testing {
namespace {

struct Menus : Program {
  Menus() { copy(source_folder() / "examples/couch", "couch"); }

  [[nodiscard]] Value field_in(std::string_view dump, std::string_view uid,
                               std::string_view component, std::string_view field) const {
    return *node_in(dump, uid).find(component)->find(field);
  }
  /// Whether a run's recording has, so far, a journal entry with this text in one of its fields.
  [[nodiscard]] bool recorded(std::string_view words) const {
    const Result<Recording> recording = read_recording(path() / "live.rec");
    return recording && std::ranges::any_of(recording->ticks, [&](const RecordedTick& tick) {
             return words.empty() || std::ranges::any_of(tick.entries, [&](const auto& entry) {
                      return std::ranges::contains(entry.fields.members(), Value(words),
                                                   &Value::Member::value);
                    });
           });
  }
};

TEST_F(Menus, ARunThroughThemReplaysToItsHashAtAnotherSizeAndWithOtherBindingsAndSettings) {
  copy(source_folder() / "games/glimmer-isle", "game");
  // Options, the middle of the music slider, Chinese, Controls, jump on J, and play.
  write("in",
        taps("down enter") + R"(
    {"tick": 8, "control": "mouse/position", "value": [790, 258]},
    {"tick": 9, "control": "mouse/left", "value": 1}, {"tick": 10, "control": "mouse/left", "value": 0},)" +
            taps("down down down down enter down enter enter j escape escape up enter j p", 12)
                .substr(1) +
            R"({"tick": 0, "control": "key/w", "value": 1}])");
  const std::string run = "run game --headless --input in --ticks 70";
  const std::string hash = hash_of(run + " --user-dir me --record a.rec --dump d");
  const double music = field_in("d", "ui/music", "Slider", "value").number().value_or(0);
  EXPECT_NEAR(music, 50, 10);
  EXPECT_GT(field_in("d", "hero", "Character", "velocity").elements()[1].number(), 4);
  EXPECT_TRUE(contains(read("me/settings.json"), R"("language": "zh")"));
  const std::string settings = read("me/settings.json");

  write("you/bindings.json", R"({"format": "helio.bindings", "version": 1, "bindings": [
    {"action": "pause", "control": "key/j"}]})");
  const std::string bindings = read("you/bindings.json");
  edit("game/assets/input.json", "key/space", "key/x");
  for (const char* const options :
       {"--size 320x136 --user-dir you --screenshot s.png", "--size 99x200 --user-dir me"}) {
    const Value replayed = succeeds(text("replay game a.rec --headless {}", options));
    EXPECT_EQ(*replayed.find("checked"), Value(true));
    EXPECT_EQ(*replayed.find("state_hash"), Value(hash));
  }
  EXPECT_EQ(read("you/bindings.json") + read("me/settings.json"), bindings + settings);
  EXPECT_FALSE(stamp_of(path() / "you/settings.json"));

  for (const int tick : {11, 35, 50}) {  // In the options, at the prompt, and on the title screen.
    static_cast<void>(succeeds(text("replay game a.rec --headless --to {} --snapshot s", tick)));
    EXPECT_EQ(hash_of("replay game a.rec --headless --restore s"), hash) << tick;
  }

  // A run that starts from the player's settings has them in its recording.
  const std::string later =
      hash_of("run game --headless --ticks 5 --user-dir me --record b.rec --dump d");
  EXPECT_EQ(field_in("d", "ui/music", "Slider", "value").number(), music);
  EXPECT_NE(hash_of("run game --headless --ticks 5"), later);
  EXPECT_EQ(hash_of("replay game b.rec --headless"), later);
}

TEST_F(Menus, SettingsKeepDataRefuseTheRestAndSurviveADamagedFile) {
  edit("couch/assets/chat.lua", "function Chat:on_update()", R"(function Chat:on_create()
    local runs = settings.get("runs", { count = 0, at = vec2(1, 2) })
    print("run", runs.count, runs.at.y, pcall(settings.set, "bad", self.entity))
    settings.set("runs", { count = runs.count + 1, at = runs.at })
  end function Chat:on_update())");
  const auto said = [&] { return helio("run couch --headless --ticks 1 --user-dir me").err; };
  EXPECT_TRUE(contains(said(), "run\t0\t2.0\tfalse"));
  EXPECT_TRUE(contains(said(), "run\t1\t2.0\tfalse"));
  write("me/settings.json", "{\"format\": \"helio.set");
  EXPECT_TRUE(contains(said(), "set aside as settings.json.damaged-1"));
  EXPECT_TRUE(contains(said(), "run\t1"));
  EXPECT_TRUE(contains(helio("run couch --headless --ticks 1").err, "run\t0"));
}

TEST_F(Menus, OnePlayerTypesWhileAnotherPlaysOnAlsoAcrossASnapshot) {
  write("in", R"([{"tick": 1, "control": "mouse/position", "value": [1000, 650]},
    {"tick": 8, "control": "mouse/left", "value": 1}, {"tick": 9, "control": "mouse/left", "value": 0},
    {"tick": 10, "control": "key/d", "value": 1}, {"tick": 10, "control": "text/typed", "value": "d"},
    {"tick": 10, "control": "pad/left_stick", "value": [1, 0], "device": 2}])");
  const std::string run = "run couch --headless --input in --ticks ";
  const std::string hash = hash_of(run + "22 --dump d");
  EXPECT_EQ(field_in("d", "field", "TextField", "value"), Value("d"));
  EXPECT_EQ(position_in("d", "one").x, -3);
  EXPECT_NEAR(position_in("d", "two").x, 2, 1e-4);
  for (const char* const tick : {"5", "15"}) {
    static_cast<void>(succeeds(run + tick + " --snapshot s"));
    EXPECT_EQ(hash_of(run + "22 --restore s"), hash) << tick;
  }
}

TEST_F(Menus, AClickInTheWorldLandsWhereItWasAimedAtAnySize) {
  for (const int height : {360, 1080}) {
    write("in", text(R"([{{"tick": 1, "control": "mouse/position", "value": [{}, {}]}},
                        {{"tick": 2, "control": "mouse/left", "value": 1}}])",
                     height, height / 2));
    static_cast<void>(succeeds(text(
        "run couch --headless --input in --ticks 4 --dump d --size {}x{}", 2 * height, height)));
    // The eye is at (0, 8, 10), and its pitch is twice the angle of its quaternion.
    EXPECT_TRUE(near(position_in("d", "one"),
                     {0, 0.9F, 10 - 8 / std::tan(2 * std::atan2(0.32F, 0.947F))}, 1e-3F));
  }
}

TEST_F(Menus, AMoveOfAFontRewritesTheThemeAndFaultsNameTheirFile) {
  copy(source_folder() / "games/glimmer-isle/assets/ui", "game/assets/ui");
  for (const std::string& file : must(list_files(path() / "game"))) {
    if (!file.contains(".theme") && !file.contains(".ttf")) {
      must(remove_path(path() / "game" / file));
    }
  }
  write("game/helio.json", read("couch/helio.json"));
  write("game/assets/main.scene", R"({"format": "helio.scene", "version": 1, "nodes": [
    {"uid": "a", "components": {"Canvas": {"theme": "assets/ui/isle.theme"},
     "Rect": {"style": "chpi"}, "Text": {"key": "ก"}}}]})");
  static_cast<void>(succeeds("assets move game assets/ui/noto_sans_sc_subset.ttf assets/cjk.ttf"));
  EXPECT_TRUE(contains(read("game/assets/ui/isle.theme"), "assets/cjk.ttf"));
  const std::string warned =
      helio("run game --headless --ticks 1 --size 64x36 --screenshot s.png").err;
  for (const char* const part :
       {"did you mean \"chip\"", "strings have no \"ก\"", "no font has U+0E01"}) {
    EXPECT_TRUE(contains(warned, part));
  }
  write("game/assets/cjk.ttf", "<html>");
  EXPECT_TRUE(contains(helio("cook game").err, "assets/cjk.ttf: this is not a TrueType"));
}

TEST_F(Menus, ARealMouseAndKeysFocusAFieldAndTypeInItAndMoveNobody) {
  HELIO_NEED_DISPLAY(display);
  Child live(command("run couch --size 320x180 --record live.rec --dump end --json"), path());
  ASSERT_TRUE(eventually([&] { return recorded(""); })) << live.err();
  ASSERT_TRUE(display.xdotool(
      "search --name Couch windowfocus --sync mousemove --window %1 260 163 click 1"));
  ASSERT_TRUE(eventually([&] { return recorded("field"); }));
  ASSERT_TRUE(display.xdotool("key W a s d space x BackSpace 1 Return"));
  ASSERT_TRUE(eventually([&] { return recorded("submit"); }));
  live.signal(SIGINT);
  const Finished played = live.wait();
  ASSERT_EQ(played.status, 0) << played.err;
  EXPECT_TRUE(contains(read("end"), R"("message": "Wasd 1")"));
  EXPECT_EQ(position_in("end", "one"), Vec3(-3, 0.9F, 0));
  EXPECT_EQ(hash_of("replay couch live.rec --headless"),
            *must(parse_json(played.out, "")).find("state_hash")->as<std::string>());
}

TEST_F(Menus, AKeyThatIsLetGoAfterTheFocusIsLostIsReleasedOnceAlsoInTheReplay) {
  HELIO_NEED_DISPLAY(display);
  edit("couch/assets/pawn.lua", "  local move",
       R"(if input.pressed("move", self.player) then print("down") end
    if input.released("move", self.player) then print("up") end local move)");
  const auto story = [](const std::string& log) {
    std::string lines;
    for (const auto line : std::views::split(log, '\n')) {
      lines +=
          std::string_view(line) == "down" || std::string_view(line) == "up" ? line.front() : ' ';
    }
    std::erase(lines, ' ');
    return lines;
  };
  Child live(command("run couch --size 160x90 --record live.rec"), path());
  ASSERT_TRUE(eventually([&] { return recorded(""); })) << live.err();
  ASSERT_TRUE(display.xdotool("search --name Couch windowfocus --sync keydown w"));
  ASSERT_TRUE(eventually([&] { return story(live.err()) == "d"; })) << live.err();
  ASSERT_TRUE(display.xdotool("search --name Couch windowunmap --sync"));
  ASSERT_TRUE(eventually([&] { return story(live.err()) == "du"; })) << live.err();
  ASSERT_TRUE(display.xdotool("keyup w search --name Couch windowmap --sync windowfocus --sync"));
  ASSERT_TRUE(eventually([&] { return display.xdotool("key t") && recorded("talk"); }));
  live.signal(SIGINT);
  EXPECT_EQ(story(live.wait().err), "du");
  EXPECT_EQ(story(helio("replay couch live.rec --headless").err), "du");
}

}  // namespace
}  // namespace helio::testing
