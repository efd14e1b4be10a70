#include "helio/platform/png.hpp"
#include "tests/cli/program.hpp"

namespace helio::testing {
namespace {

struct EditorScripts : Program {
  EditorScripts() { std::ignore = succeeds("new p"); }

  [[nodiscard]] Finished script(std::string_view code, std::string_view more = "") const {
    write("script.lua", code);
    return helio(text("edit p --headless --script script.lua{}", more));
  }
  void runs(std::string_view code) const {
    const Finished run = script(code);
    ASSERT_EQ(run.status, 0) << run.err;
  }
  Finished git(std::vector<std::string> words) const {
    words.insert(words.begin(),
                 {"git", "-c", "user.name=test", "-c", "user.email=test@example.com"});
    return Child(words, *this / "p").wait();
  }
  void commit() const {
    git({"add", "-A"});
    ASSERT_EQ(git({"commit", "-m", "work"}).status, 0);
  }
  void start_repository() const {
    git({"init", "--initial-branch=main"});
    ASSERT_EQ(*succeeds("setup p").find("merge_driver"), Value(true));
    commit();
    git({"checkout", "-b", "other"});
  }
};

TEST_F(EditorScripts, EachFunctionDoesWhatItSaysAndEachEditIsOneStep) {
  runs(R"(editor.open("assets/main.scene")
      local count = #editor.nodes()
      local lamp = editor.add("灯", "ledge")
      editor.set(lamp, "Transform.position", vec3(1, 2, 3))
      editor.set(lamp, "Transform.position", vec3(1, 2, 3))
      editor.set(lamp, "Light", { color = color(1, 0, 0), range = 4 })
      local copy = editor.duplicate(lamp)
      editor.reparent(copy, nil)
      editor.remove("ramp")
      assert(#editor.nodes() == count + 1)
      assert(editor.get(copy, "Transform.position") == vec3(5, 2.75, -3.5))
      assert(editor.get(copy, "Light").color == color(1, 0, 0) and editor.get(copy, "Model") == nil)
      assert(editor.get(lamp, "parent") == "ledge" and editor.get("eye", "CameraRig.target") == "player")
      for _ = 1, 7 do assert(editor.unsaved() and editor.undo()) end
      assert(not editor.undo() and not editor.unsaved() and #editor.nodes() == count)
      while editor.redo() do end
      assert(coroutine.wrap(editor.play)(30) == 30)
      assert(editor.live("ball", "Transform.position").y < 2 and editor.get("ball", "Transform.position").y == 3)
      editor.stop()
      editor.save())");
  std::ignore = succeeds("run p --headless --ticks 1 --dump end");
  EXPECT_TRUE(contains(read("end"), "灯"));
  EXPECT_TRUE(node_in("end", "ramp").is_null());
}

TEST_F(EditorScripts, AScriptThatMakesASceneWithItsOwnUidsWritesTheSameFileEachTime) {
  const std::string_view build = R"(editor.new("assets/level.scene")
      assert(#editor.nodes() == 0 and editor.find("Level") == nil)
      assert(editor.add("Level", nil, { uid = "top" }) == "top" and editor.find("Level") == "top")
      assert(editor.instantiate("assets/main.scene", "top", { uid = "all" }) == "all")
      editor.set("all", "Transform.position.x", 2)
      editor.save())";
  runs(build);
  const std::string first = read("p/assets/level.scene");
  runs(build);
  EXPECT_EQ(read("p/assets/level.scene"), first);
  EXPECT_TRUE(contains(script("editor.add('a', nil, { uid = 'sun' })").err, "another node has"));
  EXPECT_TRUE(contains(script("editor.add('a', nil, { uid = 'a/b' })").err, "must not be empty"));
  EXPECT_TRUE(contains(script("editor.add('a', nil, { id = 'a' })").err, "the options are"));
}

TEST_F(EditorScripts, ErrorsAboutAPlacedPrefabPointToTheNodeThatIsMeant) {
  write("p/assets/level.scene", R"({"format": "helio.scene", "version": 1, "nodes": [
      {"uid": "all", "prefab": "assets/main.scene"}]})");
  const std::string_view hint =
      R"(node "all" has no script "player"; "all/player", which is below it, has)";
  EXPECT_TRUE(contains(
      script("editor.open('assets/level.scene') editor.set('all', 'Scripts.player.speed', 1)").err,
      hint));
  EXPECT_TRUE(contains(
      helio("run p --scene assets/level.scene --headless --ticks 1 --watch all.player.speed").err,
      hint));
  const Finished run = script(R"(editor.add("Rock", nil, { uid = "a1" })
      editor.set("a1", "Collider.shape", "convex") editor.play(1))");
  EXPECT_TRUE(contains(run.err, R"(node "a1" (Rock): Collider: this shape needs)"));
}

TEST_F(EditorScripts, AnErrorGivesTheLineAndTheCauseAndSavesNothing) {
  const std::string before = read("p/assets/main.scene");
  const Finished run =
      script("editor.remove('ball')\neditor.set('sun', 'Light.rnge', 1)\neditor.save()");
  EXPECT_EQ(run.status, 1);
  EXPECT_TRUE(contains(
      run.err, R"(script.lua:2: editor.set: Light: unknown field "rnge"; did you mean "range"?)"));
  EXPECT_EQ(read("p/assets/main.scene"), before);
  EXPECT_TRUE(contains(script("editor.open('../x.scene')").err, "under assets/"));
  EXPECT_TRUE(contains(script("editor.instantiate('assets/main.scene')").err, "contain itself"));
  edit("p/assets/player.lua", "function Player:on_update()",
       "function Player:on_update() error('fell')");
  EXPECT_EQ(script("editor.play(1)").status, 1);
}

TEST_F(EditorScripts, OpenPlayStopAndSaveTenTimesGiveTheSameBytes) {
  runs("editor.save()");
  const std::string first = read("p/assets/main.scene");
  for (int round = 0; round < 10; ++round) {
    runs("editor.open('assets/main.scene') editor.play(20) editor.stop() editor.save()");
    ASSERT_EQ(read("p/assets/main.scene"), first);
  }
}

TEST_F(EditorScripts, TheGamesOwnScenesPlayTheSameOnceTheEditorHasSavedThem) {
  copy(source_folder() / "games/glimmer-isle", "game");
  const std::string_view run =
      "run game --headless --ticks 300 --input game/recordings/tour.json --dump end";
  std::ignore = succeeds(run);
  const std::string before = read("end");
  std::string code;
  for (const std::string& file : must(list_files(*this / "game/assets"))) {
    code += file.ends_with(".scene") ? text("editor.open('assets/{}') editor.save()\n", file) : "";
  }
  write("script.lua", code);
  std::ignore = succeeds("edit game --headless --script script.lua");
  EXPECT_TRUE(contains(read("game/assets/main.scene"), "\"order\": 0,"));
  std::ignore = succeeds(run);
  EXPECT_TRUE(read("end") == before);
}

TEST_F(EditorScripts, TheExampleBuildsAStaircaseThatPlays) {
  copy(source_folder() / "examples/playground", "playground");
  std::ignore = succeeds("edit playground --headless --script playground/tools/staircase.lua");
  std::ignore = succeeds("run playground --headless --ticks 1 --dump end");
  EXPECT_TRUE(contains(read("end"), "Step 16"));
}

TEST_F(EditorScripts, AScreenshotHasThePanelsAndAnOutlineRoundTheSelection) {
  const Finished run = script(
      R"(editor.screenshot("plain.png") editor.select("floor") editor.screenshot("chosen.png")
                                 editor.play(2) editor.screenshot("played.png"))",
      " --size 800x500 --validate");
  ASSERT_EQ(run.status, 0) << run.err;
  const auto orange_in = [&](std::string_view name) {
    const Image image = must(load_png(*this / name));
    EXPECT_EQ(image.size, (Extent{800, 500}));
    return std::ranges::count_if(std::views::chunk(image.pixels, 4), [](auto pixel) {
      return pixel[0] == 255 && std::abs(pixel[1] - 158) < 2 && std::abs(pixel[2] - 26) < 2;
    });
  };
  EXPECT_EQ(orange_in("plain.png"), 0);
  EXPECT_GT(orange_in("chosen.png"), 30);
  EXPECT_GT(orange_in("played.png"), 30);
}

TEST_F(EditorScripts, TheNavigationMeshAndAnAgentsPathFollowUnsavedEdits) {
  copy(source_folder() / "examples/maze", "maze");
  write("script.lua", R"(local scout = editor.add("scout")
      editor.set(scout, "Transform.position", vec3(-3, 0, -3))
      editor.set("leader", "NavAgent.target", scout)
      editor.select("bridge")
      editor.screenshot("walled.png")  -- Which frames the selection.
      editor.select("leader")
      editor.screenshot("walled.png")
      editor.remove("divide_north")
      editor.screenshot("open.png"))");
  std::ignore = succeeds("edit maze --headless --script script.lua --size 900x600");
  const auto pixels_of_pure = [&](std::string_view name, int channel) {
    const Image image = must(load_png(*this / name));
    return std::ranges::count_if(std::views::chunk(image.pixels, 4), [&](auto pixel) {
      return pixel[channel] > 200 && pixel[1 - channel] < 120 && pixel[2] < 120;
    });
  };
  // A path that falls short is red, and one that arrives is green.
  EXPECT_GT(pixels_of_pure("walled.png", 0), pixels_of_pure("open.png", 0) + 15);
  EXPECT_GT(pixels_of_pure("open.png", 1), pixels_of_pure("walled.png", 1) + 15);
}

TEST_F(EditorScripts, GitMergesTwoBranchesThatEachAddANodeAndAnAsset) {
  start_repository();
  for (const std::string_view name : {"theirs", "ours"}) {
    write(text("p/assets/{}.obj", name), "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    runs(
        text("editor.set(editor.add('{0}'), 'Model.asset', 'assets/{0}.obj') editor.save()", name));
    commit();
    git({"checkout", "main"});
  }
  const Finished merged = git({"merge", "other", "-m", "merge"});
  ASSERT_EQ(merged.status, 0) << merged.out << merged.err;
  runs(R"(local found = {}
      for _, uid in ipairs(editor.nodes()) do
        found[editor.get(uid, "name")] = editor.get(uid, "Model")
      end
      assert(found.ours.asset == "assets/ours.obj" and found.theirs.asset == "assets/theirs.obj"))");
  std::ignore = succeeds("run p --headless --ticks 1");
}

TEST_F(EditorScripts, GitStopsAtAConflictWhichNamesItsNodeAndPropertyAndHasBothSides) {
  start_repository();
  for (const int intensity : {71, 52}) {
    runs(text("editor.set('sun', 'Light.intensity', {}) editor.save()", intensity));
    commit();
    git({"checkout", "main"});
  }
  const Finished merged = git({"merge", "other"});
  EXPECT_NE(merged.status, 0);
  EXPECT_TRUE(
      contains(merged.err,
               R"(assets/main.scene: node "sun": Light.intensity: ours is 52, and theirs is 71)"));
  EXPECT_TRUE(contains(read("p/assets/main.scene"), R"("theirs": 71)"));
  EXPECT_TRUE(contains(helio("cook p").err, "a merge left conflicts"));
}

TEST_F(EditorScripts, AMergeOfWhatIsNoSceneLeavesOursAsItIs) {
  const std::string before = read("p/assets/main.scene");
  write("bad", "{\"format\": ");
  const Finished run = helio("merge p/assets/main.scene p/assets/main.scene bad");
  EXPECT_EQ(run.status, 1);
  EXPECT_TRUE(contains(run.err, "bad:1:"));
  EXPECT_EQ(read("p/assets/main.scene"), before);
}

}  // namespace
}  // namespace helio::testing
