#include "helio/document/prefabs.hpp"
#include "helio/document/settings.hpp"
#include "helio/editor/asset_index.hpp"
#include "helio/editor/widgets.hpp"
#include "tests/editor/editing.hpp"

namespace helio::testing {
namespace {

using Inspection = Editing;

TEST_F(Inspection, SeveralNodesShowWhatTheyShareAndMarkWhatDiffers) {
  open(
      R"({"uid": "a", "components": {"Transform": {"position": [1, 2, 3]}, "Light": {"range": 4}, "Shape": {}}},
          {"uid": "b", "components": {"Transform": {"position": [1, 5, 3]}, "Light": {"range": 4, "kind": "spot"}}})");
  const Sheet sheet = sheet_of(context(), {"a", "b"});
  EXPECT_EQ(sheet.find("Shape.size"), nullptr);
  EXPECT_EQ(sheet.find("Transform.position")->mixed, 0b010);
  EXPECT_EQ(sheet.find("Light.range")->mixed, 0);
  EXPECT_NE(sheet.find("Light.kind")->mixed, 0);
  EXPECT_EQ(sheet.find("Light.range")->form.unit, "m");
}

TEST_F(Inspection, AScriptsPropertiesHaveTheirKindsAndAreCheckedByThem) {
  open(R"({"uid": "a", "components": {"Scripts": [{"asset": "assets/flicker.lua",
          "props": {"rate": 4, "next": {"path": "assets/main.scene", "lazy": true}}}]}})");
  const Sheet sheet = sheet_of(context(), {"a"});
  EXPECT_EQ(sheet.find("Scripts.flicker.speed")->value, Value(4));  // By its former name.
  EXPECT_EQ(sheet.find("Scripts.flicker.speed")->form.max, 9);
  EXPECT_EQ(sheet.find("Scripts.flicker.mode")->form.choices, (Uids{"slow", "fast"}));
  EXPECT_EQ(sheet.find("Scripts.flicker.switch")->form.type->kind, Kind::Entity);
  const auto refusal = [&](std::string_view name, const Value& value) {
    return error_of(set_property(context(), "a", text("Scripts.flicker.{}", name), value));
  };
  EXPECT_TRUE(contains(refusal("speed", 10), "flicker.speed"));
  EXPECT_TRUE(contains(refusal("mode", "fats"), "did you mean \"fast\""));
  EXPECT_TRUE(contains(refusal("sped", 1), "did you mean \"speed\""));
  EXPECT_TRUE(contains(refusal("switch", "nobody"), "no node has the uid"));
  EXPECT_TRUE(contains(refusal("next", "assets/flicker.lua"), "scene"));
  set("a", "Scripts.flicker.speed", "5");
  set("a", "Scripts.flicker.tint.g", "0.5");
  set("a", "Scripts.flicker.next", R"("assets/lamp.scene")");
  EXPECT_EQ(get("a", "Scripts.flicker.tint"), "[1,0.5,0,1]");
  EXPECT_FALSE(bytes().contains("rate"));
  EXPECT_TRUE(contains(bytes(), R"("lazy": true, "path": "assets/lamp.scene" })"));
  must(work->play(true));
}

TEST_F(Inspection, AnOverrideIsMarkedAndCanBeRevertedOrApplied) {
  open(
      R"({"uid": "a", "prefab": "assets/lamp.scene"}, {"uid": "b", "prefab": "assets/lamp.scene"})");
  const std::string plain = bytes();
  set("a/bulb", "Light.intensity", "9");
  set("a/bulb", "Shape.kind", R"("sphere")");
  set("a/post", "Shape", "null");
  const Sheet sheet = sheet_of(context(), {"a/bulb"});
  EXPECT_TRUE(sheet.find("Light.intensity")->overridden);
  EXPECT_FALSE(sheet.find("Light.range")->overridden);
  EXPECT_EQ(cook_fault(), "");
  must(revert_property(context(), "a/post", "Shape"));
  EXPECT_EQ(get("a/post", "Shape.size.y"), "2");

  OpenFile& prefab = *must(work->file_at(must(prefab_path_of(context(), "a/bulb"))));
  set("a/bulb", "Scripts.flicker.switch", R"("b")");
  const std::vector<Override> both = {{"a/bulb", "Light.intensity"},
                                      {"a/bulb", "Scripts.flicker.switch"}};
  EXPECT_TRUE(contains(error_of(apply_overrides(context(), both, prefab)), "outside the prefab"));
  EXPECT_EQ(prefab.document().history().done(), 0);
  const auto apply_all = [&] {
    must(
        apply_overrides(context(), applicable_overrides(context(), *document().find("a")), prefab));
    cook();
  };
  apply_all();
  EXPECT_EQ(get("a/bulb", "Scripts.flicker.switch"), R"({"node":"b"})");
  set("a/bulb", "Scripts.flicker.switch", R"("a/bulb")");
  apply_all();
  EXPECT_EQ(bytes(), plain);
  EXPECT_EQ(get("b/bulb", "Light.intensity") + get("b/bulb", "Shape.kind"), R"(9"sphere")");
  EXPECT_EQ(get("b/bulb", "Scripts.flicker.switch"), R"({"node":"b/bulb"})");
  EXPECT_EQ(
      work->stage().scene().world().get<Light>(work->mirror()->entity_of("b/bulb"))->intensity, 9);
}

TEST_F(Inspection, OverridesOfWhatAPrefabHasLostAreListedAndRemovedOneByOne) {
  open(R"({"uid": "a", "prefab": "assets/lamp.scene", "overrides": {
          "bulb": {"Light.range": 2}, "post": {"name": "kept", "Shape.roughness": 0}}})");
  write("assets/lamp.scene", scene_text(R"({"uid": "post"})"));
  cook();
  EXPECT_NE(work->cook_fault(), "");
  std::string listed;
  for (const auto& [uid, path] : stale_overrides(context(), *document().find("a"))) {
    listed += text("{} {}; ", uid, path);
    must(revert_property(context(), uid, path));
  }
  EXPECT_EQ(listed, "a/bulb Light.range; a/post Shape.roughness; ");
  EXPECT_EQ(cook_fault(), "");
  EXPECT_EQ(get("a/post", "name"), R"("kept")");
  EXPECT_FALSE(revert_property(context(), "a/bulb", "name"));
  EXPECT_FALSE(revert_property(context(), "a", ""));
  EXPECT_TRUE(revert_property(context(), "a/post", "name."));
}

TEST_F(Inspection, APrefabOfTheSelectionKeepsItsPlaceAndTheReferencesAcrossItsBorder) {
  open(R"({"uid": "out", "components": {"CameraRig": {"target": "wheel"}}},
          {"uid": "cart", "components": {"Transform": {"position": [5, 0, 0]}, "CameraRig": {"target": "wheel"}}},
          {"uid": "wheel", "parent": "cart", "components": {"Transform": {"position": [1, 0, 0]},
           "Scripts": [{"asset": "assets/flicker.lua", "props": {"switch": {"node": "out"}}}]}})");
  const std::string before = bytes();
  EXPECT_TRUE(
      contains(error_of(make_prefab(context(), {"cart"}, path(), "assets/lamp.scene")), "exists"));
  const std::string holder = must(make_prefab(context(), {"cart"}, path(), "assets/wagon.scene"));
  EXPECT_EQ(cook_fault(), "");
  EXPECT_EQ(tree(), "out wagon");
  const std::string wheel = text(R"({{"node":"{}/wheel"}})", holder);
  EXPECT_EQ(get("out", "CameraRig.target"), wheel);
  EXPECT_EQ(get(holder + "/cart", "CameraRig.target"), wheel);
  EXPECT_EQ(get(holder + "/wheel", "Scripts.flicker.switch"), R"({"node":"out"})");
  EXPECT_EQ(must(world_matrix(context(), holder + "/wheel")).position(), Vec3(6, 0, 0));
  document().undo();
  EXPECT_EQ(bytes(), before);
}

TEST_F(Inspection, SettingsOfTheProjectAMaterialAndAnImportAreWrittenAsTheCookReadsThem) {
  write("assets/dot.pgm", "P2 1 1 255 128");
  write("assets/wave.shader",
        "uniform float height = 0.5;\nvoid surface(inout Surface s) { s.roughness = height; }");
  write("assets/m.material",
        R"({"format": "helio.material", "version": 1, "color_map": "assets/dot.pgm",
                                 "shader": "assets/wave.shader"})");
  open("");
  ASSERT_EQ(work->cook_fault(), "");
  const auto change = [&](const std::string& asset, std::string_view path, std::string_view value) {
    OpenFile& settings = *must(work->file_at(
        asset.ends_with(".scene") ? asset : settings_file_of(work->library(), asset)));
    const Context within{settings.document(), work->library()};
    const Value before = settings_sheet(within, settings.path()).find(path)->value;
    must(set_setting(within, settings.path(), path, json(value)));
    EXPECT_NE(settings_sheet(within, settings.path()).find(path)->value, before) << path;
    must(work->save(settings));
    return write_json(before, JsonLayout::Compact);
  };
  EXPECT_EQ(change("helio.json", "name", R"("Dungeon")"), R"("game")");
  change("helio.json", "start_scene", R"("assets/lamp.scene")");
  EXPECT_EQ(change("assets/m.material", "color_map.wrap", R"("clamp")"), R"("repeat")");
  EXPECT_EQ(change("assets/m.material", "params.height", "2"), "0.5");
  change("assets/dot.pgm", "max_size", "64");
  change("assets/main.scene", "streaming", "true");
  EXPECT_EQ(change("assets/main.scene", "cells.size", "8"), "32");
  work->wait_for_cook();
  EXPECT_EQ(work->cook_fault(), "");
  EXPECT_EQ(work->catalog().project_name, "Dungeon");
  EXPECT_TRUE(contains(read("assets/m.material"), R"("texture": "assets/dot.pgm")"));
  EXPECT_TRUE(contains(read("assets/dot.pgm.meta"), R"("max_size": 64)"));
}

TEST_F(Inspection, AWidgetIsFoundByPathThenByTypeThenByKind) {
  WidgetTable table;
  const Widget* const by_kind = &table.find("Light.kind", type_of<LightKind>());
  EXPECT_EQ(&table.find("Shape.kind", type_of<ShapeKind>()), by_kind);
  table.set("LightKind", {});
  const Widget* const by_type = &table.find("Light.kind", type_of<LightKind>());
  table.set("Light.kind", {});
  EXPECT_NE(by_type, by_kind);
  EXPECT_NE(&table.find("Light.kind", type_of<LightKind>()), by_type);
  EXPECT_EQ(&table.find("Other.kind", type_of<LightKind>()), by_type);
}

TEST_F(Inspection, TheIndexKnowsUsesBothWaysAndNoSceneIsPutInItself) {
  open(R"({"uid": "a", "prefab": "assets/lamp.scene"})");
  const AssetIndex index(path(), work->library());
  const AssetFile& lamp = index.files().at("assets/lamp.scene");
  EXPECT_EQ(lamp.uses, std::set<std::string>{"assets/flicker.lua"});
  EXPECT_EQ(lamp.used_by, std::set<std::string>{"assets/main.scene"});
  EXPECT_TRUE(contains(error_of(add_asset(context(), *work->catalog().find("assets/main.scene"), {},
                                          index, lamp.path)),
                       "cannot contain itself"));
  const std::string copied = must(copy_nodes(context(), {"a"}));
  must(work->open_scene(lamp.path));
  EXPECT_TRUE(contains(error_of(paste_into(context(), copied, {}, index, lamp.path)),
                       "cannot contain itself"));
  EXPECT_FALSE(document().unsaved());
}

TEST_F(Inspection, AFileWithAPartsSignInItsNameHasItsUsers) {
  write("assets/take #2.lua", "return {}");
  open(R"({"uid": "a", "components": {"Scripts": [{"asset": "assets/take #2.lua"}]}})");
  EXPECT_EQ(work->assets().files().at("assets/take #2.lua").used_by,
            std::set<std::string>{"assets/main.scene"});
}

TEST(Messages, NameTheirFileLineAndNode) {
  const auto [file, line, uid] =
      subject_of(R"(assets/a b.scene:12:3: node "lamp/bulb": Light: unknown field "x")");
  EXPECT_EQ(std::tie(file, line, uid), std::tuple("assets/a b.scene", 12, "lamp/bulb"));
  EXPECT_EQ(subject_of("Shard 3 of 11").file, "");
}

}  // namespace
}  // namespace helio::testing
