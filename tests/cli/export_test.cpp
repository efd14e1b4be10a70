// `helio export`, and the games that it makes.
#include <csignal>

#include "helio/core/convert.hpp"
#include "helio/platform/installation.hpp"
#include "helio/platform/png.hpp"
#include "helio/platform/process.hpp"
#include "tests/cli/program.hpp"
#include "tests/support/virtual_display.hpp"

namespace helio::testing {
namespace {

using Names = std::vector<std::string>;

struct Export : Program {
  Export() { std::ignore = succeeds("new p"); }

  [[nodiscard]] Finished play(const Path& game, std::string_view words) const {
    Names arguments = command(words);
    arguments.front() = path() / game;
    return Child(arguments, path()).wait();
  }
  [[nodiscard]] Value played(const Path& game, std::string_view words) const {
    const Finished run = play(game, text("--headless --json {}", words));
    EXPECT_EQ(run.status, 0) << run.err;
    return must(parse_json(run.out, {}));
  }
  static Names names_in(const Value& report) {
    Names names;
    for (const Value& asset : report.find("assets")->elements()) {
      names.push_back(*asset.find("name")->as<std::string>());
    }
    std::ranges::sort(names);
    return names;
  }
  void paint(std::string_view file, std::uint8_t level) const {
    must(save_png(*this / file, {{4, 4}, std::vector<std::uint8_t>(64, level)}));
  }
  void add_to_script(std::string_view source) const {
    edit("p/assets/player.lua", "function Player:on_create()",
         text("function Player:on_create() {}", source));
  }
  [[nodiscard]] Names reports() const { return list_files(*this / "home/reports").value_or({}); }
};

TEST_F(Export, GlimmerIsleReplaysItsTourToTheProjectsHash) {
  copy(source_folder() / "games/glimmer-isle", "game");
  EXPECT_EQ(*succeeds("export game --out out").find("executable"), Value("out/Glimmer Isle"));
  std::filesystem::rename(*this / "out", *this / "moved");
  const Value shipped = played("moved/Glimmer Isle", "--replay game/recordings/tour.rec");
  EXPECT_EQ(*shipped.find("checked"), Value(true));
  EXPECT_EQ(*shipped.find("state_hash"),
            Value(hash_of("replay game game/recordings/tour.rec --headless")));
}

TEST_F(Export, HasWhatOnlyAScriptUsesAndNothingThatIsUnusedAndItsRecordingsHoldInTheProject) {
  paint("p/assets/scripted.png", 1);
  paint("p/assets/secret.png", 2);
  add_to_script(R"(self.picture = asset("assets/scripted.png"))");
  const Value report = succeeds("export p --out out");
  EXPECT_EQ(names_in(report), (Names{"assets/input.json", "assets/main.scene", "assets/player.lua",
                                     "assets/scripted.png"}));
  EXPECT_TRUE(
      std::ranges::contains(report.find("left_out")->elements(), Value("assets/secret.png")));
  EXPECT_FALSE(contains(helio("inspect out/game.pack").out, "secret"));
  std::ignore = played("out/p", "--ticks 80 --input p/tests/walk_and_jump.json --record r");
  EXPECT_EQ(*succeeds("replay p r --headless").find("checked"), Value(true));
}

TEST_F(Export, ASyntaxErrorGivesItsLineAndNoPackageWithAColdCacheAndAWarmOne) {
  write("p/assets/player.lua", "local a = 1\nlocal = 2\n");
  must(remove_path(*this / "p/.helio"));
  for (int time = 0; time < 2; ++time) {
    const Finished run = helio("export p --out out");
    EXPECT_EQ(run.status, 1);
    EXPECT_TRUE(contains(run.err, "assets/player.lua:2"));
    EXPECT_FALSE(is_folder(*this / "out"));
  }
}

TEST_F(Export, OverwritesOnlyAnEarlierExport) {
  write("out/lib/mine", "kept");
  EXPECT_TRUE(contains(helio("export p --out out").err, "out/lib: this is in the way"));
  EXPECT_EQ(must(list_files(*this / "out")), Names{"lib/mine"});
  for (const std::string file : {"game.pack", "patch-3.pack", "p"}) {
    write(text("with_{0}/{0}", file), "kept");
    EXPECT_TRUE(contains(helio("export p --out with_" + file).err, file + ": this is in the way"));
  }
  std::ignore = succeeds("export p --out first");
  edit("p/helio.json", R"("p")", R"("q")");
  EXPECT_TRUE(contains(helio("export p --out first").err, "game.pack: this is in the way"));
  EXPECT_TRUE(
      contains(helio("export p --patch-from first --out u").err, R"(not an export of "q")"));
  EXPECT_EQ(helio("export p --out p/assets/out").status, 2);
  edit("p/helio.json", R"("q")", R"("../p")");
  EXPECT_TRUE(contains(helio("export p --out other").err, "cannot be called"));
}

TEST_F(Export, APatchHoldsOnlyTheChangedTextureAndGoesOnInItsTurn) {
  paint("p/assets/sign.png", 1);
  add_to_script(R"(self.picture = asset("assets/sign.png") print("first"))");
  std::ignore = succeeds("export p --out out");
  paint("p/assets/sign.png", 200);
  EXPECT_EQ(names_in(succeeds("export p --patch-from out --out out")), Names{"assets/sign.png"});
  EXPECT_EQ(*succeeds("inspect out/patch-1.pack").find("files"), Value(2));  // With its catalog.
  edit("p/assets/player.lua", "first", "second");
  edit("p/assets/player.lua", R"(asset("assets/sign.png"))", "nil");
  EXPECT_TRUE(
      contains(helio("export p --patch-from out --out update").err, "sign.png is no longer in"));
  EXPECT_TRUE(
      contains(helio("export p --patch-from out --out update").err, "patch-2.pack: this exists"));
  EXPECT_EQ(must(list_files(*this / "update")), Names{"patch-2.pack"});
  EXPECT_TRUE(contains(play("out/p", "--headless --ticks 1").err, "first"));
  std::filesystem::rename(*this / "update/patch-2.pack", *this / "out/patch-2.pack");
  EXPECT_TRUE(contains(play("out/p", "--headless --ticks 1").err, "second"));

  std::filesystem::rename(*this / "out/patch-1.pack", *this / "aside");
  EXPECT_TRUE(contains(play("out/p", "--headless --ticks 1").err,
                       "patch-1.pack: this is missing, and patch-2.pack needs it"));
  std::ignore = succeeds("export p --out out");
  EXPECT_TRUE(contains(play("out/p", "--headless --ticks 1").err, "second"));
  write("out/p", "another build");
  EXPECT_TRUE(contains(helio("export p --patch-from out --out out").err, "ship a whole export"));
}

TEST_F(Export, LoadsOnlyItsOwnLibrariesAndTheCLibraryAndHasTheirNotices) {
  std::ignore = succeeds("export p --out out");
  const std::string loaded = Child({"ldd", *this / "out/p"}).wait().out;
  EXPECT_TRUE(contains(loaded, (*this / "out/lib/libSDL3").string()));
  EXPECT_FALSE(contains(loaded, source_folder().string()) || contains(loaded, "not found"))
      << loaded;
  for (const std::string_view tool : {"assimp", "shaderc", "draco", "curl", "imgui", "lvp"}) {
    EXPECT_FALSE(contains(loaded, tool));
  }
  const std::string index = read("out/licenses/README.txt");
  EXPECT_TRUE(contains(index, "libsndfile 1.2"));
  for (const auto entry : std::views::split(index.substr(index.find("\n\n") + 2), '\n')) {
    const std::string_view line(entry);
    const std::string_view name = line.substr(0, line.find(' '));
    EXPECT_TRUE(name == "libsanitizer" || !must(list_files(*this / "out/licenses" / name)).empty())
        << name;
  }
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
  ASSERT_EQ(Child({"tar", "czf", "out.tgz", "out"}, path()).wait().status, 0);
  EXPECT_LT(stamp_of(*this / "out.tgz")->size, 25'000'000);
#endif
}

TEST_F(Export, ACrashLeavesALogAndARecordingThatReplaysAndAGoodEndLeavesNothing) {
  edit("p/assets/player.lua", "function Player:on_update()",
       R"(function Player:on_update() if time.tick == 200 then print("far in") end)");
  std::ignore = succeeds("export p --out out");
  EXPECT_EQ(play("out/p", "--headless --ticks 5 --user-dir home").err, "");
  EXPECT_EQ(reports(), Names());

  Child game({*this / "out/p", "--headless", "--user-dir", "home"}, path());
  ASSERT_TRUE(eventually([&] { return game.err().contains("far in"); }));
  game.signal(SIGABRT);
  ASSERT_TRUE(eventually([&] { return game.err().contains("For a bug report, send the folder"); }));
  EXPECT_EQ(game.wait().status, 128 + SIGABRT);
  const Names files = reports();
  ASSERT_EQ(files.size(), 2);
  EXPECT_TRUE(
      contains(read("home/reports/" + files[0]), "far in\nerror: the game crashed with signal 6"));
  const Finished replay = helio(text("replay p home/reports/{} --headless --to 120", files[1]));
  EXPECT_TRUE(contains(replay.out, "the replay matches")) << replay.err;
}

TEST_F(Export, OnlyTheLatestReportsAreKept) {
  add_to_script(R"(error("at once"))");
  std::ignore = succeeds("export p --out out");
  for (int year = 1990; year < 1998; ++year) {
    write(text("home/reports/{}-01-01_00-00-00_abcd/log.txt", year), "");
  }
  write("home/reports/0 mine/log.txt", "");
  EXPECT_EQ(play("out/p", "--headless --ticks 5 --user-dir home").status, 1);
  ASSERT_EQ(reports().size(), 7);
  EXPECT_EQ(reports()[0], "0 mine/log.txt");
  EXPECT_TRUE(reports()[1].starts_with("1993"));
  EXPECT_TRUE(contains(read("home/reports/" + reports().back()), "at once"));
}

// Thai has no spaces, so its lines break by a dictionary in ICU's data, of which a game has a part.
TEST_F(Export, PlaysInAWindowWithTheSystemsDriverAndBreaksLinesAsTheProjectDoes) {
  HELIO_NEED_DISPLAY(display);
  edit("p/assets/main.scene", R"("nodes": [)",
       R"("nodes": [{"uid": "hud", "components": {"Canvas": {}}},
      {"uid": "words", "parent": "hud", "components": {"Rect": {"size": [500, 0]},
       "Text": {"size": 70, "text": "ภาษาไทยเป็นภาษาที่มีระดับเสียงของคำ 收集所有碎片。 well-known words"}}},)");
  std::ignore = succeeds("export p --out out");
  set_environment_variable("VK_ADD_DRIVER_FILES", *installed_file("share/vulkan/icd.d"));
  const std::string words = "--ticks 1 --fps 60 --seed 1 --size 320x180 --screenshot";
  Names arguments = command(words + " shipped.png");
  arguments.front() = *this / "out/p";
  const Finished run = Child(arguments, path()).wait();
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_EQ(helio(text("run p {} project.png", words)).status, 0);
  EXPECT_TRUE(read("shipped.png") == read("project.png"));
}

}  // namespace
}  // namespace helio::testing
