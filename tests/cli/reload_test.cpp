// Files that are saved, as tools really save them, while the program runs.
#include <csignal>
#include <fstream>

#include "helio/platform/png.hpp"
#include "helio/sim/recording.hpp"
#include "tests/cli/program.hpp"
#include "tests/cook/support/test_models.hpp"
#include "tests/cook/support/test_project.hpp"
#include "tests/support/virtual_display.hpp"

namespace helio::testing {
namespace {

namespace fs = std::filesystem;

/// With no length in its header, as from a pipe, so that any part of it imports.
std::string endless_wav(std::int16_t level) {
  const std::string file = wav_file(1, std::vector<std::int16_t>(4000, level));
  return file.substr(0, 4) + "\xff\xff\xff\x7f" + file.substr(8, 32) + "\xff\xff\xff\x7f" +
         file.substr(44);
}

struct Reload : Program {
  Reload() {
    write("p/helio.json", R"({"format": "helio.project", "version": 1, "name": "Reloading",
                              "start_scene": "assets/main.scene"})");
    write("p/assets/hum.wav", endless_wav(1));
    write("p/assets/hello.lua", R"(return { on_update = function()
        if time.tick == 0 then print("running") end end })");
    write_nodes("");
  }

  /// `more` is nodes, each with a comma after it.
  void write_nodes(std::string_view more) const {
    write("p/assets/main.scene", scene_file(text(R"({} {{"uid": "main", "components": {{
        "AudioSource": {{"asset": "assets/hum.wav", "autoplay": true, "loop": true}},
        "Scripts": [{{"asset": "assets/hello.lua"}}]}}}})",
                                                 more)));
  }
  void start(std::string_view options = "--headless --reload") {
    game.emplace(command(text("run p --record rec --dump dump --snapshot state {}", options)),
                 path());
    await("running");
  }
  /// Until the game says this, later than what was awaited before.
  void await(std::string_view words) {
    if (!eventually([&] { return game->err().find(words, heard) != std::string::npos; })) {
      throw std::runtime_error(text("no \"{}\" in:\n{}", words, game->err()));
    }
    heard = game->err().find(words, heard) + words.size();
  }
  /// Until every earlier save has been dealt with.
  void await_cook() {
    const std::string marker = text("assets/{}.scene", ++markers);  // First in the log's list.
    write("p/" + marker, scene_file(""));
    await(marker);
  }
  Finished stop() {
    game->signal(SIGINT);
    return game->wait();
  }
  [[nodiscard]] std::string sidecars() const {
    std::string names;
    for (const std::string& file : must(list_files(*this / "p/assets"))) {
      names += file.ends_with(".wav.meta") ? file + " " : "";
    }
    return names;
  }
  void expect_replay_to_match(std::string_view options = {}) const {
    const Finished replay = helio(text("replay p rec --headless --dump replayed{}", options));
    EXPECT_TRUE(contains(replay.out, "the replay matches")) << replay.err;
    EXPECT_EQ(read("replayed"), read("dump"));
  }

  std::optional<Child> game;
  std::size_t heard = 0;
  int markers = 0;
};

TEST_F(Reload, AFileThatIsTruncatedAndWrittenSlowlyIsTakenOnlyWhenWhole) {
  start();
  for (const std::string_view file : {"assets/hum.wav", "assets/new/folder/late.wav"}) {
    const std::string whole = endless_wav(static_cast<std::int16_t>(file.size()));
    fs::create_directories((path() / "p" / file).parent_path());
    std::ofstream out(path() / "p" / file, std::ios::binary);
    out << whole.substr(0, 4044) << std::flush;
    await(text("{}: waiting for the program that is writing it", file));
    out << whole.substr(4044);
    out.close();
    await(text("reloaded {}", file));
  }
  EXPECT_EQ(stop().status, 0);
  const Attachments versions = must(read_recording(*this / "rec")).attachments;
  EXPECT_EQ(versions.size(), 3U);
  for (const auto& [hash, cooked] : versions) {
    EXPECT_GT(cooked.size(), 8000U);
  }
}

TEST_F(Reload, ATableArrivesThoughItsSpreadsheetAndOtherFilesStayOpen) {
  write("p/assets/prices.csv", "price\n3\n");
  write("p/assets/shop.lua", R"(return { on_update = function(self)
      local price = assets.read(asset("assets/prices.csv"), 1, "price")
      if price ~= self.price then print("it costs " .. price) self.price = price end end })");
  write_nodes(R"({"uid": "shop", "components": {"Scripts": [{"asset": "assets/shop.lua"}]}},)");
  start();
  std::ofstream recorder(*this / "p/assets/takes.aup3");
  recorder << "half" << std::flush;
  write("p/assets/prices.csv", "price\n45\n");
  const std::ofstream lock(*this / "p/assets/prices.csv", std::ios::app);
  await("it costs 45");
  EXPECT_EQ(stop().status, 0);
  expect_replay_to_match();
}

TEST_F(Reload, ATemporaryFileThatIsRenamedOverKeepsTheIdAndLeavesNoSidecar) {
  start();
  const std::string sidecar = read("p/assets/hum.wav.meta");
  for (const bool slowly : {false, true}) {
    write("p/assets/tmp1.wav", endless_wav(slowly ? 2 : 3));
    if (slowly) {
      await("reloaded assets/tmp1.wav");
    }
    fs::rename(*this / "p/assets/tmp1.wav", *this / "p/assets/hum.wav");
    await("assets/hum.wav");
  }
  const Finished run = stop();
  EXPECT_EQ(run.status, 0);
  EXPECT_FALSE(run.err.contains("warning")) << run.err;
  EXPECT_EQ(sidecars(), "hum.wav.meta ");
  EXPECT_EQ(read("p/assets/hum.wav.meta"), sidecar);
  expect_replay_to_match();
}

TEST_F(Reload, ABackupThatIsSetAsideDuringASaveGivesTheIdBack) {
  start();
  const std::string sidecar = read("p/assets/hum.wav.meta");
  fs::rename(*this / "p/assets/hum.wav", *this / "p/assets/hum.old.wav");
  await("reloaded assets/hum.old.wav");
  write("p/assets/hum.wav", endless_wav(2));
  await("assets/hum.wav\n");
  fs::remove(*this / "p/assets/hum.old.wav");
  await_cook();
  EXPECT_EQ(stop().status, 0);
  EXPECT_EQ(sidecars(), "hum.wav.meta ");
  EXPECT_EQ(read("p/assets/hum.wav.meta"), sidecar);
}

TEST_F(Reload, AFileThatIsDeletedAndCreatedKeepsItsIdAndPlaysMeanwhile) {
  start();
  const std::string sidecar = read("p/assets/hum.wav.meta");
  fs::remove(*this / "p/assets/hum.wav");
  await(R"(there is no file "assets/hum.wav")");
  write("p/assets/hum.wav", endless_wav(2));
  await("reloaded assets/hum.wav");
  const Finished run = stop();
  EXPECT_EQ(run.status, 1);
  EXPECT_EQ(run.err.find("error:"), run.err.rfind("error:")) << run.err;
  EXPECT_EQ(read("p/assets/hum.wav.meta"), sidecar);
  expect_replay_to_match();
}

TEST_F(Reload, FilesThatAreBrokenAtTheStartAreLeftOutAndLoadWhenMended) {
  write("p/assets/ask.lua", R"(local hum = asset("assets/hum.wav")
      return { on_update = function(self)
        local voice = audio.play(hum)
        local from, to = vec3(0.2, 0.5, 1), vec3(0.2, 0.5, -1)
        local now = ("sound %s, solid %s, bounds %s"):format(audio.playing(voice),
            physics.raycast(from, to) ~= nil, spatial.ray(from, to) ~= nil)
        audio.stop(voice)
        if now ~= self.said then print(now) self.said = now end
      end })");
  write_nodes(R"({"uid": "wall", "components": {"Model": {"asset": "assets/wall.glb"},
      "Collider": {"shape": "mesh"}, "Scripts": [{"asset": "assets/ask.lua"}]}},
      {"uid": "box", "components": {"Transform": {"position": [-2, 0, 0]},
                                    "Shape": {"texture": "assets/paint.png"}}},)");
  for (const std::string_view file : {"hum.wav", "wall.glb", "paint.png"}) {
    write(text("p/assets/{}", file), "broken");
  }
  EXPECT_TRUE(contains(helio("run p --headless").err, "cannot run, as 3 of its files failed"));
  const Finished broken =
      helio("run p --headless --reload --ticks 2 --screenshot s.png --size 8x8 --json");
  EXPECT_EQ(must(parse_json(broken.out, {})).find("errors")->elements().size(), 3U) << broken.err;
  EXPECT_TRUE(contains(broken.err, "sound false, solid false, bounds false"));

  start();
  write("p/assets/hum.wav", endless_wav(1));
  await("sound true, solid false, bounds false");
  write("p/assets/wall.glb", square_glb(grey_png(9)));
  await("sound true, solid true, bounds true");
  write("p/assets/paint.png", grey_png(9));
  await("reloaded assets/paint.png");
  EXPECT_EQ(stop().status, 1);
  expect_replay_to_match();
}

TEST_F(Reload, AStartSceneThatCannotCookEndsTheRunAndAReplayTakesNoReloads) {
  EXPECT_EQ(helio("replay p rec --reload").status, 2);
  EXPECT_EQ(helio("run p --reload --no-reload").status, 2);
  write("p/assets/main.scene", "{");
  const Finished run = helio("run p --headless --reload");
  EXPECT_EQ(run.status, 1);
  EXPECT_TRUE(contains(run.err, "its start scene failed to cook"));
}

TEST_F(Reload, MovedFoldersAndACheckoutOfManyFilesArrive) {
  const auto check_out = [&](int version) {  // As git does: each file is unlinked, then written.
    std::string nodes;
    for (int number = 0; number < 40; ++number) {
      const std::string file = text("assets/kit{}/{}.scene", number % (2 + version), number);
      fs::remove(path() / "p" / file);
      write("p/" + file,
            scene_file(
                text(R"({{"uid": "a", "components": {{"Transform": {{"position": [{}, 0, 0]}}}}}})",
                     version)));
      nodes += text(R"({{"uid": "n{}", "prefab": "{}"}},)", number, file);
    }
    write_nodes(nodes);
  };
  check_out(0);
  start();
  check_out(1);
  await_cook();
  fs::rename(*this / "p/assets/kit0", *this / "p/assets/moved");
  await("reloaded assets/moved/");
  edit("p/assets/moved/0.scene", "[1,", "[7,");
  await("reloaded assets/main.scene, assets/moved/0.scene");
  EXPECT_EQ(stop().status, 0);
  for (int number = 0; number < 40; ++number) {
    EXPECT_EQ(position_in("dump", text("n{}/a", number)).x, number == 0 ? 7 : 1) << number;
  }
}

TEST_F(Reload, ARecordingReplaysFromEitherVersionAndNeverChecksOtherContent) {
  const std::string first_scene = read("p/assets/main.scene");
  write("p/assets/spare.wav", endless_wav(5));
  start();
  write_nodes(R"({"uid": "ball", "components": {"RigidBody": {"gravity_scale": 0}}},)");
  await("reloaded assets/main.scene");
  const std::string tick = game->err().substr(game->err().rfind("tick ") + 5);
  edit("p/assets/hello.lua", "running", "changed");
  await("reloaded assets/hello.lua");
  write("p/assets/hum.wav", endless_wav(2));
  await("reloaded assets/hum.wav");
  ASSERT_EQ(stop().status, 0);

  fs::remove_all(*this / "p/.helio");
  expect_replay_to_match(" --record again");
  EXPECT_EQ(read("again"), read("rec"));
  write("p/assets/main.scene", first_scene);
  EXPECT_EQ(
      helio(text("replay p rec --headless --to {} --snapshot middle", std::stoll(tick) + 1)).status,
      0);
  expect_replay_to_match(" --restore middle");
  EXPECT_TRUE(contains(helio("run p --headless --restore state").err, "cannot be restored"));

  write("p/assets/spare.wav", endless_wav(6));
  const Finished other = helio("replay p rec --headless");
  EXPECT_EQ(other.status, 0);
  EXPECT_TRUE(contains(other.err, "its hashes not checked"));
}

TEST_F(Reload, ASnapshotFromAfterAReloadIsOfTheProjectAsItIsThen) {
  start();
  write_nodes(R"({"uid": "new"},)");
  await("reloaded assets/main.scene");
  const Finished run = stop();
  const std::string ticks = std::to_string(std::stoll(run.out));
  EXPECT_TRUE(contains(run.out, hash_of("run p --headless --restore state --ticks " + ticks)));
}

TEST_F(Reload, ASavedShaderOrIncludeShowsAndABrokenOneLeavesTheLastGoodOne) {
  write("p/assets/ink.glsl", "const vec3 ink = vec3(1, 0, 0);");
  write("p/assets/flat.shader",
        "#include \"ink.glsl\"\nvoid surface(inout Surface s) { s.color.rgb = ink; }");
  write(
      "p/assets/flat.material",
      R"({"format": "helio.material", "version": 1, "shader": "assets/flat.shader", "unlit": true})");
  write_nodes(
      R"({"uid": "box", "components": {"Shape": {}, "Materials": [{"asset": "assets/flat.material"}]}},)");
  start("--headless --reload --render --validate --size 16x16 --screenshot shot.png");
  write("p/assets/ink.glsl", "uniform vec3 ink = vec3(0, 0.5, 0);");
  await("reloaded assets/flat.shader");
  write("p/assets/ink.glsl", "\nconst vec3 ink = vec3(0, 0, blue);");
  await("assets/ink.glsl:2: 'blue' : undeclared identifier");
  await_cook();
  const Finished finished = stop();
  EXPECT_FALSE(finished.err.contains("Vulkan validation")) << finished.err;
  const Image image = must(load_png(path() / "shot.png"));
  const std::span middle = std::span(image.pixels).subspan(4UZ * (8 * 16 + 8), 3);
  EXPECT_GT(middle[1], 150);
  EXPECT_LT(middle[0] + middle[2], 20);
}

TEST_F(Reload, AWindowReloadsUnaskedAndHasAnErrorInItsTitleUntilItIsMended) {
  HELIO_NEED_DISPLAY(display);
  start("--size 64x36 --validate");
  write("p/assets/hum.wav", "broken");
  EXPECT_TRUE(
      eventually([&] { return display.xdotool("search --name ^Reloading.*error.*hum.wav"); }));
  write("p/assets/hum.wav", endless_wav(2));
  await("reloaded assets/hum.wav");
  EXPECT_TRUE(eventually([&] { return display.xdotool("search --name ^Reloading$"); }));
  EXPECT_EQ(stop().status, 1);
}

}  // namespace
}  // namespace helio::testing
