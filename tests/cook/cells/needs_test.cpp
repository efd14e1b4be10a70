// What loads with a scene or a script.
#include "helio/cook/database/move.hpp"
#include "helio/script/scripts.hpp"
#include "tests/cook/cells/streaming_project.hpp"

namespace helio::testing {
namespace {

struct CookNeeds : ::testing::Test, StreamingProject {
  static constexpr std::string_view main = "assets/main.scene";

  CookNeeds() {
    write("assets/steps/b.wav", wav_file(1, {1}));
    write("assets/steps/a/z.wav", wav_file(1, {2}));
    write("assets/steps/notes.txt", "not an asset");
    write("assets/steps.wav", wav_file(1, {3}));
    write_scene("assets/next.scene", "");
  }

  static std::string with_props(std::string_view props) {
    return node_at("door", 0, 0,
                   text(R"(, "Scripts": [{{"asset": "assets/idle.lua", "props": {}}}])", props));
  }

  void move_asset(std::string_view from, std::string_view to) {
    JobPool jobs(1);
    must(move_assets(path(), from, to, registry, jobs));
    must_cook();
    EXPECT_EQ(said, "");
  }
};

TEST_F(CookNeeds, ASceneNeedsWhatItsExpandedNodesReferToAndNotItsPrefabs) {
  write("assets/old.png", grey_png(1));
  write("assets/new.png", grey_png(2));
  write_scene("assets/door.scene",
              with_props(R"({"creak": ["assets/steps.wav"], "word": "assets"})") + "," +
                  node_at("leaf", 0, 0, R"(, "Shape": {"texture": "assets/old.png"})"));
  write_scene(main, R"({"uid": "a", "prefab": "assets/door.scene",
                        "overrides": {"leaf": {"Shape.texture": "assets/new.png"}}})");
  must_cook();
  EXPECT_EQ(needs_of(main), (Paths{"assets/idle.lua", "assets/new.png", "assets/steps.wav"}));
  EXPECT_TRUE(depends(main, "assets/door.scene"));
}

TEST_F(CookNeeds, AModelIsNeededInEachFormThatIsUsedAndNoOther) {
  const auto needs_with = [&](std::string_view components) {
    write_scene(main, node_at("a", 0, 0, components));
    must_cook();
    return needs_of(main);
  };
  EXPECT_EQ(
      needs_with(R"(, "Model": {"asset": "assets/square.gltf"}, "Collider": {"shape": "mesh"})"),
      (Paths{"assets/square.gltf", "assets/square.gltf as mesh"}));
  EXPECT_EQ(needs_with(R"(, "Collider": {"shape": "convex", "asset": "assets/square.gltf"})"),
            Paths{"assets/square.gltf as hull"});
  EXPECT_EQ(needs_with(R"(, "Model": {"asset": "assets/square.gltf", "visible": false},
                            "Collider": {"shape": "mesh"})"),
            Paths{"assets/square.gltf as mesh"});
  EXPECT_EQ(needs_with(R"(, "Collider": {"asset": "assets/square.gltf"})"), Paths{});

  edit("assets/square.gltf.meta", R"("collider": "none")", R"("collider": "convex")");
  must_cook();
  const std::string mesh =
      store->path_of(component_of<Model>(scene("assets/square.gltf#scene").back()).asset);
  EXPECT_EQ(needs_of("assets/square.gltf#scene"), (Paths{mesh, mesh + " as hull"}));
}

TEST_F(CookNeeds, ALazyReferenceIsAPlainOneThatIsNotLoadedEvenThroughAPrefabAndAMove) {
  const Guid next = derive_guid("assets/next.scene");
  for (const std::string& guid : {std::string(), text(R"("guid": "{}", )", to_hex(next.value))}) {
    write_scene("assets/door.scene",
                with_props(text(R"({{"to": {{{}"path": "assets/next.scene", "lazy": true}},
                                     "guard": {{"lazy": true, "path": "north"}}}})",
                                guid)));
    write_scene(main, R"({"uid": "a", "prefab": "assets/door.scene", "overrides": {"door": {
      "Scripts.idle.far": {"path": "assets/steps.wav", "lazy": true},
      "Scripts.idle.near": {"path": "assets/steps/b.wav", "lazy": false}}}})");
    move_asset("assets/next.scene", "assets/later.scene");
    EXPECT_EQ(needs_of(main), (Paths{"assets/idle.lua", "assets/steps/b.wav"}));
    EXPECT_TRUE(depends("assets/door.scene", "assets/later.scene"));
    EXPECT_TRUE(contains(read("assets/door.scene"), R"("assets/later.scene", "lazy": true)"));
    const Value props = component_of<Scripts>(scene(main)[1]).list[0].props;
    EXPECT_EQ(*props.find("to"), Value(next));
    EXPECT_EQ(*props.find("guard"), Value(Value::Object{{"lazy", true}, {"path", "north"}}));
    move_asset("assets/later.scene", "assets/next.scene");
  }
}

TEST_F(CookNeeds, ALazyReferenceIsChecked) {
  const auto fault = [&](std::string_view reference) {
    return fault_of(main, scene_file(with_props(text(R"({{"to": {}}})", reference))));
  };
  EXPECT_TRUE(contains(fault(R"({"path": "assets/nxt.scene", "lazy": true})"),
                       R"(did you mean "assets/next.scene")"));
  EXPECT_TRUE(contains(fault(R"({"path": "assets/next.scene", "lazy": 1})"),
                       "lazy: expected true or false"));
}

TEST_F(CookNeeds, ASceneStopsBeingNeededWhenItStreamsThoughItsUsersAreNotCookedAgain) {
  write_scene(world, "");
  write_scene(main, with_props(R"({"to": "assets/world.scene"})"));
  write("assets/go.lua", R"(return { asset("assets/world.scene") })");
  must_cook();
  EXPECT_EQ(needs_of(main), (Paths{"assets/idle.lua", "assets/world.scene"}));
  EXPECT_EQ(needs_of("assets/go.lua"), Paths{"assets/world.scene"});
  write(world, world_file({}));
  EXPECT_EQ(must_cook(), Paths{"assets/world.scene"});
  EXPECT_EQ(needs_of(main), Paths{"assets/idle.lua"});
  EXPECT_EQ(needs_of("assets/go.lua"), Paths{});
  EXPECT_TRUE(depends(main, world));
}

TEST_F(CookNeeds, AScriptNeedsItsFoldersAndNotItsLazyAssets) {
  write("assets/go.lua",
        R"(return { assets.lazy("assets/next.scene"), assets.folder 'assets/steps' })");
  must_cook();
  EXPECT_EQ(needs_of("assets/go.lua"), (Paths{"assets/steps/a/z.wav", "assets/steps/b.wav"}));
  EXPECT_TRUE(depends("assets/go.lua", "assets/next.scene"));

  write("assets/steps/b.wav", wav_file(1, {9}));
  EXPECT_EQ(must_cook(), Paths{"assets/steps/b.wav"});
  write("assets/steps/c.wav", wav_file(1, {9}));
  EXPECT_EQ(must_cook(), (Paths{"assets/go.lua", "assets/steps/c.wav"}));
  EXPECT_EQ(needs_of("assets/go.lua").size(), 3U);

  move_asset("assets/steps", "assets/sounds/feet");
  move_asset("assets/sounds", "assets/audio");
  move_asset("assets/next.scene", "assets/later.scene");
  EXPECT_EQ(read("assets/go.lua"),
            R"(return { assets.lazy("assets/later.scene"), assets.folder 'assets/audio/feet' })");
}

TEST_F(CookNeeds, LazyAndFolderTakeOnlyLiteralsThatLeadSomewhere) {
  for (const auto& [code, message] : std::initializer_list<std::pair<const char*, const char*>>{
           {"assets.lazy(x)", "go.lua:1:8: `assets.lazy` takes one literal path"},
           {"assets.folder('a' .. 'b')", "`assets.folder` takes one literal path"},
           {"assets.lazy('assets/none.wav')", R"(there is no file "assets/none.wav")"},
           {"assets.folder('assets/step')", R"(go.lua:1:22: there is no folder "assets/step")"},
           {"assets.folder('assets/steps.wav')", "is a file, not a folder"}}) {
    EXPECT_TRUE(contains(fault_of("assets/go.lua", text("return {}", code)), message)) << said;
  }
  write("assets/go.lua", "local assets = {} return assets.folder(x)");
  must_cook();
}

TEST_F(CookNeeds, PersistentIsWrittenAndOverriddenAsActiveIs) {
  write_scene("assets/pair.scene", R"({"uid": "a", "persistent": true, "stream": false},
                                      {"uid": "b", "persistent": true}, {"uid": "c"})");
  write_scene(main, R"({"uid": "p", "prefab": "assets/pair.scene",
                        "overrides": {"b": {"persistent": false}, "c": {"persistent": true}}})");
  must_cook();
  const std::vector<SceneNode> nodes = scene(main);
  for (std::size_t index = 0; index < 4; ++index) {
    EXPECT_EQ(nodes.at(index).roles, NodeRoles{.persistent = index % 2 == 1}) << index;
  }
  EXPECT_TRUE(contains(fault_of(main, scene_file(R"({"uid": "a", "persistent": "yes"})")),
                       "persistent: expected true or false"));
}

TEST_F(CookNeeds, TheProjectsLimitsAreCheckedAndReachTheCatalog) {
  const auto cook_with = [&](std::string_view members) {
    write("helio.json", text(R"({{"format": "helio.project", "version": 1, {}}})", members));
    KeptLog kept;
    JobPool jobs(1);
    return cook_project(path(), registry, jobs, kept.log);
  };
  must(cook_with(R"("memory_budget_mib": 3000, "load_kib_per_frame": 5)"));
  must_cook();
  EXPECT_EQ(store->catalog().limits.memory_budget, std::int64_t{3000} * 1024 * 1024);
  EXPECT_EQ(store->catalog().limits.bytes_per_frame, 5120);
  for (const char* const key : {"memory_budget_mib", "load_kib_per_frame"}) {
    for (const char* const number : {"0", "-1", "1.5", "1e15", "\"64\""}) {
      const Result<CookReport> report = cook_with(text(R"("{}": {})", key, number));
      ASSERT_FALSE(report) << key << number;
      EXPECT_TRUE(contains(report.error().describe(), key));
    }
  }
}

}  // namespace
}  // namespace helio::testing
