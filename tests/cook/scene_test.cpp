#include "helio/scene/dump.hpp"
#include "helio/script/scripts.hpp"
#include "tests/cook/support/test_project.hpp"
#include "tests/support/test_world.hpp"

namespace helio::testing {
namespace {

Paths uids_of(const std::vector<SceneNode>& nodes) {
  Paths uids;
  for (const SceneNode& node : nodes) {
    uids.push_back(node.uid);
  }
  return uids;
}

struct CookScene : ::testing::Test, TestProject {
  CookScene() {
    write("assets/flicker.lua", "return {}");
    write("assets/hum.wav", wav_file(1, {1}));
    write_scene("assets/lamp.scene", R"(
      {"uid": "bulb", "parent": "post", "components": {
        "Light": {"intensity": 2, "range": 7},
        "Scripts": [{"asset": "assets/flicker.lua", "props": {"post": {"node": "post"}}}]}},
      {"uid": "post"})");
  }

  std::vector<SceneNode> cook_nodes(std::string_view nodes) {
    write_scene("assets/a.scene", nodes);
    must_cook();
    return scene("assets/a.scene");
  }
};

TEST_F(CookScene, NodesAreDepthFirstByOrderThenPlace) {
  const auto nodes = cook_nodes(R"(
    {"uid": "c", "parent": "b"}, {"uid": "d", "parent": "b", "order": -0.5},
    {"uid": "b", "order": 1, "name": "B", "tags": ["x", "y"]}, {"uid": "z"}, {"uid": "a"})");
  ASSERT_EQ(uids_of(nodes), (Paths{"z", "a", "b", "d", "c"}));
  EXPECT_EQ(nodes[4].parent, cooked_reference(2));
  EXPECT_EQ(nodes[0].name, "z");
  EXPECT_EQ(nodes[2].name, "B");
  EXPECT_EQ(nodes[2].tags, (Paths{"x", "y"}));
}

TEST_F(CookScene, EachCopyOfAPrefabHasItsOwnReferencesAndOverrides) {
  const auto nodes = cook_nodes(R"(
    {"uid": "moth", "parent": "two/bulb"},
    {"uid": "one", "prefab": "assets/lamp.scene"},
    {"uid": "two", "prefab": "assets/lamp.scene", "overrides": {
      "bulb": {"Light.intensity": 5, "Scripts.flicker.switch": {"node": "one/post"}},
      "post": {"Transform.position": [1, 2, 3], "name": "Post", "Shape": {"kind": "cone"}}}})");
  ASSERT_EQ(uids_of(nodes),
            (Paths{"one", "one/post", "one/bulb", "two", "two/post", "two/bulb", "moth"}));
  EXPECT_EQ(component_of<Light>(nodes[2]).intensity, 2);
  EXPECT_EQ(component_of<Light>(nodes[5]).intensity, 5);
  EXPECT_EQ(component_of<Light>(nodes[5]).range, 7);
  EXPECT_EQ(component_of<Scripts>(nodes[2]).list[0].props,
            Value(Value::Object{{"post", cooked_reference(1)}}));
  EXPECT_EQ(component_of<Scripts>(nodes[5]).list[0].props,
            Value(Value::Object{{"post", cooked_reference(4)}, {"switch", cooked_reference(1)}}));
  EXPECT_EQ(component_of<Transform>(nodes[4]).position, Vec3(1, 2, 3));
  EXPECT_EQ(component_of<Shape>(nodes[4]).kind, ShapeKind::Cone);
  EXPECT_EQ(nodes[4].name, "Post");
  EXPECT_EQ(nodes[4].source, record("assets/lamp.scene").guid);
}

TEST_F(CookScene, TheOutermostOverrideWins) {
  write_scene("assets/street.scene", R"({"uid": "lamp", "prefab": "assets/lamp.scene",
    "overrides": {"bulb": {"Light.intensity": 5, "Light.range": 8}}})");
  const auto nodes = cook_nodes(R"({"uid": "street", "prefab": "assets/street.scene",
    "overrides": {"lamp/bulb": {"Light.intensity": 9, "Scripts": null}}})");
  ASSERT_EQ(nodes.back().uid, "street/lamp/bulb");
  EXPECT_EQ(component_of<Light>(nodes.back()).intensity, 9);
  EXPECT_EQ(component_of<Light>(nodes.back()).range, 8);
  EXPECT_EQ(nodes.back().components.size(), 1);
}

TEST_F(CookScene, ANodeIsActiveUnlessItOrAnOverrideSaysOtherwise) {
  write_scene("assets/pair.scene", R"({"uid": "on"}, {"uid": "off", "active": false})");
  const auto nodes = cook_nodes(R"({"uid": "a", "prefab": "assets/pair.scene", "active": false},
    {"uid": "b", "prefab": "assets/pair.scene",
     "overrides": {"on": {"active": false}, "off": {"active": true}}})");
  std::vector<bool> active(nodes.size());
  std::ranges::transform(nodes, active.begin(), &SceneNode::active);
  EXPECT_EQ(active, (std::vector{false, true, false, true, false, true}));
}

TEST_F(CookScene, AFaultGivesItsPlaceAndCause) {
  const auto lamp = [](std::string_view overrides) {
    return text(R"({{"uid": "a", "prefab": "assets/lamp.scene", "overrides": {}}})", overrides);
  };
  const auto with = [](std::string_view components) {
    return text(R"({{"uid": "a", "components": {}}})", components);
  };
  const std::pair<std::string, std::string_view> cases[] = {
      {R"({"uid": "a",})", "2:13: not valid JSON"},
      {R"({"name": "a"})", R"(2:1: this node has no "uid")"},
      {R"({"uid": "a/b"})", R"(2:9: node "a/b": a uid must not have a "/")"},
      {"{\"uid\": \"a\"},\n{\"uid\": \"a\"}", R"(3:9: node "a": the node on line 2 has this uid)"},
      {R"({"uid": "a", "parnet": "b"})", R"(2:14: node "a": unknown field "parnet"; did you)"},
      {R"({"uid": "a", "parent": "b"})", R"(2:24: node "a": parent: no node has the uid "b")"},
      {R"({"uid": "a", "parent": "b"}, {"uid": "b", "parent": "a"})",
       "2:24: a node is its own ancestor: a -> b -> a"},
      {R"({"uid": "a", "tags": "x"})", R"(2:22: node "a": tags: expected an array)"},
      {with(R"({"Ligth": {}})"), R"(2:29: node "a": unknown component "Ligth"; did you mean)"},
      {with(R"({"Light": {"rnge": 1}})"), R"(2:39: node "a": Light: unknown field "rnge"; did)"},
      {with(R"({"Light": {"range": "1"}})"), R"(2:48: node "a": Light.range: expected a number)"},
      {with(R"({"Light": {"range": "nan"}})"), R"(2:48: node "a": Light.range: expected a number)"},
      {with(R"({"Light": {"range": 1e39}})"),
       R"(2:48: node "a": Light.range: expected a number below)"},
      {with(R"({"Light": {"range": 1e999}})"),
       R"(2:48: node "a": components.Light.range: 1e999 is not a finite)"},
      {R"({"components": {"Transform": {"scale": [1, NaN, NaN]}}, "uid": "a"})",
       R"(2:44: node "a": components.Transform.scale[1]: NaN is not a finite number)"},
      {with(R"({"Light": {}, "Light": {}})"), R"(2:42: node "a": "Light" is given twice)"},
      {with(R"({"Light": {"kind": "Pont"}})"),
       R"(2:47: node "a": Light.kind: unknown value "Pont"; did you mean "point"?)"},
      {R"({"uid": "a", "Light": {}})", R"(2:14: node "a": unknown field "Light"; it goes under)"},
      {R"({"uid": "a", "parent": "flor"}, {"uid": "floor"})",
       R"(2:24: node "a": parent: no node has the uid "flor"; did you mean "floor"?)"},
      {R"({"uid": "a", "prefab": "assets/lamp.scene"}, {"uid": "a/bulb", "order": 0})",
       R"(2:9: node "a": another node has the uid "a/bulb")"},
      {lamp(R"({"bulb": {"nmae": "x"}})"),
       R"(2:68: node "a": override of "bulb": unknown key or component "nmae"; did you mean "name"?)"},
      {lamp(R"({"bulb": {"Light": null, "Light.range": 1}})"),
       R"(2:83: node "a": override of "bulb": it has no Light)"},
      {with(R"({"Model": {"asset": "assets/hum.wav"}})"),
       R"(2:48: node "a": Model.asset: assets/hum.wav is an asset of type sound)"},
      {R"({"uid": "a", "prefab": "Assets/LAMP.scene"})",
       R"(2:24: node "a": prefab: there is no file "Assets/LAMP.scene"; did you mean "assets/l)"},
      {R"({"uid": "a", "prefab": "lamp.scene"})",
       R"(2:24: node "a": prefab: there is no file "lamp.scene"; did you mean "assets/lamp)"},
      {R"({"uid": "a", "prefab": "assets/hum.wav"})",
       R"(2:24: node "a": prefab: assets/hum.wav is an asset of type sound)"},
      {lamp(R"({"blub": {}})"),
       R"(2:59: node "a": overrides: in the prefab, no node has the uid "blub"; did you mean "bulb"?)"},
      {lamp(R"({"post": {"Light.range": 1}})"),
       R"(2:68: node "a": override of "post": it has no Light)"},
      {lamp(R"({"bulb": {"Light.rnge": 1}})"),
       R"(2:68: node "a": override of "bulb": Light: unknown field "rnge"; did you mean)"},
      {lamp(R"({"bulb": {"Scripts.flickr.a": 1}})"),
       R"(2:68: node "a": override of "bulb": it has no script "flickr"; did you mean)"},
  };
  for (const auto& [nodes, expected] : cases) {
    EXPECT_TRUE(contains(fault_of("assets/a.scene", scene_file(nodes)),
                         text("assets/a.scene:{}", expected)));
  }
}

TEST_F(CookScene, APrefabCycleShowsItsChain) {
  write_scene("assets/a.scene", R"({"uid": "x", "prefab": "assets/b.scene"})");
  write_scene("assets/b.scene", R"({"uid": "x", "prefab": "assets/a.scene"})");
  EXPECT_EQ(cook().failed, 2);
  EXPECT_TRUE(contains(said, "assets/a.scene -> assets/b.scene -> assets/a.scene"));
}

TEST_F(CookScene, AsWindowsSavesItGivesTheSameBytes) {
  const std::string file = read("assets/lamp.scene");
  std::string saved = "\xef\xbb\xbf";
  for (const char letter : file) {
    saved += letter == '\n' ? "\r\n" : std::string(1, letter);
  }
  must_cook();
  const std::uint64_t clean = record("assets/lamp.scene").content;
  write("assets/lamp.scene", saved);
  must_cook();
  EXPECT_EQ(record("assets/lamp.scene").content, clean);
}

TEST_F(CookScene, TheOrderOfKeysDoesNotChangeTheBytes) {
  cook_nodes(R"({"uid": "a", "components": {"Light": {},
    "Scripts": [{"props": {"a": 1, "b": [{"c": 2, "d": 3}]}}]}})");
  const std::uint64_t first = record("assets/a.scene").content;
  cook_nodes(R"({"components": {"Scripts": [{"props": {"b": [{"d": 3, "c": 2}], "a": 1}}],
    "Light": {}}, "uid": "a"})");
  EXPECT_EQ(record("assets/a.scene").content, first);
}

TEST_F(CookScene, TheOrderOfOverridesDoesNotChangeTheBytes) {
  std::array<std::string_view, 4> changes = {R"("Scripts": [{"name": "s"}])", R"("Scripts.s.a": 1)",
                                             R"("Shape": {"metallic": 0.5})",
                                             R"("Shape.metallic": 1)"};
  std::set<std::uint64_t> contents;
  do {
    const auto nodes = cook_nodes(
        text(R"({{"uid": "a", "prefab": "assets/lamp.scene", "overrides": {{"post": {{{}}}}}}})",
             join(changes, ", ")));
    EXPECT_EQ(component_of<Shape>(nodes[1]).metallic, 1);
    contents.insert(record("assets/a.scene").content);
  } while (std::ranges::next_permutation(changes).found);
  EXPECT_EQ(contents.size(), 1);
}

TEST_F(CookScene, AParentAfterItsChildrenAndAHeaderAfterTheNodesGiveTheSameBytes) {
  cook_nodes(R"({"uid": "a"}, {"uid": "b", "parent": "a"}, {"uid": "c", "parent": "b"})");
  const std::uint64_t first = record("assets/a.scene").content;
  write("assets/a.scene", R"({"nodes": [{"parent": "b", "uid": "c"}, {"parent": "a", "uid": "b"},
    {"uid": "a"}], "version": 1, "format": "helio.scene"})");
  must_cook();
  EXPECT_EQ(record("assets/a.scene").content, first);
}

TEST_F(CookScene, AMisspeltKeyOfTheFileSuggestsTheRightOne) {
  for (const std::string_view key : {"format", "version", "nodes"}) {
    const std::string file = replaced(scene_file(""), key, text("{}x", key));
    EXPECT_TRUE(contains(fault_of("assets/a.scene", file), text("did you mean \"{}\"?", key)));
  }
}

TEST_F(CookScene, ADumpLoadsAsTheWorldThatItShows) {
  write("assets/brick.png", grey_png(1));
  write_scene("assets/lamp.scene", R"({"uid": "z"}, {"uid": "bulb", "tags": ["hot"], "components":
    {"Light": {"color": "#ff8000"}, "Shape": {"texture": "assets/brick.png"}}})");
  write_scene("assets/a.scene", R"({"uid": "lamp", "prefab": "assets/lamp.scene",
    "components": {"Transform": {"rotation": [0, 1, 0, 2]}}}, {"uid": "first", "order": -1})");
  const auto dump_of = [&](std::string_view file, bool spawn) {
    must_cook();
    TestWorld world;
    must(world.assets.mount(cooked_folder(path())));
    world.start();
    must(world.scene.load(record(file).guid));
    if (spawn) {
      must(world.scene.spawn(record("assets/lamp.scene").guid, {}));
    }
    return dump_scene(world.scene);
  };
  const std::string dump = dump_of("assets/a.scene", true);
  EXPECT_TRUE(contains(dump, "lamp/bulb"));
  write("assets/dump.scene", dump);
  EXPECT_EQ(dump_of("assets/dump.scene", false), dump);
}

}  // namespace
}  // namespace helio::testing
