#include "tests/editor/editing.hpp"

namespace helio::testing {
namespace {

using Documents = Editing;

/// The lines of `after` that are not in `before`, where the two differ in one place.
std::string changed_lines(const std::string& before, const std::string& after) {
  const auto head = std::ranges::mismatch(before, after).in2 - after.begin();
  const std::size_t start = after.rfind('\n', head - 1) + 1;
  const std::size_t end = after.find('\n', start);
  const bool is_one = before.ends_with(after.substr(end)) &&
                      std::ranges::count(after, '\n') - std::ranges::count(before, '\n') <= 1;
  return is_one ? after.substr(start, end - start) : "more than one line";
}

TEST_F(Documents, AHandWrittenSceneIsSavedInTheCanonicalFormWithItsOrder) {
  open(R"({"components": {"Light": {"range": 0.30000001192092896, "kind": "spot"}}, "uid": "z"},
          {"uid": "a", "components": {"CameraRig": {"target": "z"}}}, {"uid": "m", "order": -1})");
  EXPECT_EQ(tree(), "m z a");
  must(file().save());
  const std::string saved = read("assets/main.scene");
  EXPECT_TRUE(saved.ends_with(R"(
    {
      "uid": "z",
      "order": 1,
      "components": {
        "Transform": {
          "scale": [1, 1, 1]
        },
        "Light": {
          "kind": "spot",
          "range": 0.3,
          "shadow_size": 0
        }
      }
    }
  ]
}
)")) << saved;
  EXPECT_TRUE(contains(saved, R"("target": { "node": "z" })"));
  reopen();
  EXPECT_EQ(tree(), "m z a");
  EXPECT_EQ(bytes(), saved);
}

TEST_F(Documents, SettingAnyFieldOfAnyComponentChangesOneLine) {
  open(R"({"uid": "a"})");
  int checked = 0;
  for (const Type* const type : work->library().registry.components()) {
    must(add_component(context(), "a", *type));
    for (const Field& field : type->fields) {
      if (field.type->kind == Kind::Bool && !field.options.hidden) {
        const std::string path = text("{}.{}", type->name, field.name);
        const std::string before = bytes();
        const std::string other = get("a", path) == "true" ? "false" : "true";
        set("a", path, other);
        EXPECT_TRUE(
            contains(changed_lines(before, bytes()), text("\"{}\": {}", field.name, other)));
        ++checked;
      }
    }
  }
  EXPECT_GT(checked, 20);
  const std::string before = bytes();
  set("a", "Transform.position.y", "2.5");
  EXPECT_EQ(changed_lines(before, bytes()), R"(          "position": [0, 2.5, 0],)");
}

TEST_F(Documents, UnknownComponentsAndFieldsSurviveEditsAndCopies) {
  open(
      R"({"uid": "a", "note": "mine", "components": {"Weather": {"wind": [1.0, {"z": 1, "a": null}]},
          "Light": {"flare": 7, "range": 3}, "Model": {"asset": "assets/gone.glb"}}})");
  set("a", "Light.intensity", "8");
  set("a", "Model.glow", "2");
  EXPECT_EQ(get("a", "Light.range"), "3");
  const std::string copy = must(duplicate_nodes(context(), {"a"})).front();
  must(file().save());
  reopen();
  for (const std::string& uid : Uids{"a", copy}) {
    EXPECT_EQ(get(uid, "Weather"), R"({"wind":[1.0,{"z":1,"a":null}]})");
    EXPECT_EQ(get(uid, "Light.flare"), "7");
    EXPECT_EQ(get(uid, "Model.asset"), R"("assets/gone.glb")");
    EXPECT_EQ(text_of(document().find(uid)->record->find("note")), "mine");
  }
}

TEST_F(Documents, WhatIsNoTreeIsRefusedWithItsPlace) {
  open("");
  const auto refusal = [&](std::string_view nodes) {
    return error_of(read_scene(scene_text(nodes), "x.scene", document().form()));
  };
  EXPECT_EQ(refusal("{\"uid\": \"a\"},\n{\"uid\": \"a\"}"),
            R"(x.scene:2:9: node "a": the node on line 1 has this uid too)");
  EXPECT_TRUE(
      contains(refusal(R"({"uid": "a", "parent": "b"})"), R"(parent: no node has the uid "b")"));
  EXPECT_TRUE(contains(refusal(R"({"uid": "a", "parent": "b"}, {"uid": "b", "parent": "a"})"),
                       "is its own ancestor"));
  EXPECT_TRUE(contains(refusal(R"({"uid": "a", "parent": "a"})"), "is its own ancestor"));
  EXPECT_TRUE(contains(refusal("3"), "has no \"uid\""));
  EXPECT_TRUE(
      contains(refusal(R"({"uid": "a", "components": []})"), "components: expected an object"));
}

TEST_F(Documents, ATransactionIsTakenBackWholeWhenAStepFails) {
  open(R"({"uid": "a"}, {"uid": "b", "parent": "a"})");
  const std::string before = bytes();
  const Status failed = document().change("Several", [&]() -> Status {
    HELIO_TRY(set_property(context(), "a", "name", "first"));
    HELIO_TRY(remove_nodes(context(), {"b"}));
    HELIO_TRY(add_node(context(), "new", {"a"}));
    return set_property(context(), "a", "Light.range", -1);
  });
  EXPECT_TRUE(contains(error_of(failed), "Light.range"));
  EXPECT_EQ(bytes(), before);
  EXPECT_FALSE(document().unsaved() || document().undo());
}

TEST_F(Documents, AGestureIsOneStepUntilItEndsAndCanBeCancelled) {
  open(R"({"uid": "a"})");
  const auto type = [&](std::string_view name) {
    must(document().change("Type", [&] { return set_property(context(), "a", "name", name); },
                           {"name"}));
  };
  type("l");
  type("la");
  document().history().end_gesture();
  type("lam");
  type("lamp");
  EXPECT_EQ(document().history().steps().size(), 2);
  document().cancel_gesture();
  EXPECT_EQ(tree(), "la");
  EXPECT_FALSE(document().redo());
  document().undo();
  EXPECT_EQ(tree(), "a");
  // One that is cancelled leaves what could be redone.
  type("x");
  document().cancel_gesture();
  EXPECT_TRUE(document().redo());
  EXPECT_EQ(tree(), "la");
}

TEST_F(Documents, TheHistoryDropsItsOldestStepsPastEitherLimit) {
  open(R"({"uid": "a"})");
  History& history = document().history();
  history.limits.steps = 3;
  for (const char* const name : {"1", "2", "3", "4", "5"}) {
    must(set_property(context(), "a", "name", name));
  }
  while (document().undo()) {
  }
  EXPECT_EQ(tree(), "2");
  history.limits = {.bytes = 50'000};
  for (const char letter : std::string("abcdef")) {
    must(set_property(context(), "a", "name", std::string(10'000, letter)));
  }
  EXPECT_EQ(history.steps().size(), 2);  // Each holds two names.
  EXPECT_LE(history.bytes(), 50'000);
}

TEST_F(Documents, MarksTravelUpTheParentsAndUndoingToTheSavedStateClearsThem) {
  open(R"({"uid": "a"}, {"uid": "b", "parent": "a"}, {"uid": "c", "parent": "b"}, {"uid": "d"})");
  const auto below = [&](std::string_view uid) { return document().find(uid)->unsaved_below; };
  set("c", "name", R"("x")");
  EXPECT_EQ(std::tuple(below("a"), below("b"), below("d")), std::tuple(1, 1, 0));
  must(move_nodes(context(), {"b"}, {"d"}));
  EXPECT_EQ(std::tuple(below("a"), below("d")), std::tuple(0, 2));
  must(file().save());
  must(remove_nodes(context(), {"c"}));
  EXPECT_EQ(below("d"), 1);
  document().undo();
  EXPECT_FALSE(document().unsaved());
  EXPECT_EQ(below("d"), 0);
  document().undo();
  EXPECT_TRUE(document().unsaved());
}

TEST_F(Documents, ASelectionAtMixedDepthsTakesOneUndoForEachCommand) {
  open(
      R"({"uid": "z"}, {"uid": "y", "parent": "z"}, {"uid": "x", "parent": "z"}, {"uid": "w", "parent": "x"},
          {"uid": "v"}, {"uid": "u", "parent": "v"}, {"uid": "t", "parent": "v"}, {"uid": "s"})");
  const std::string before = bytes();
  const Uids selection = {"u", "w", "s", "x"};
  const auto expect = [&](std::string_view after) {
    EXPECT_EQ(tree(), after);
    document().undo();
    EXPECT_EQ(bytes(), before);
  };
  must(duplicate_nodes(context(), selection));
  expect("z(y x(w) x(w)) v(u u t) s s");
  must(move_nodes(context(), selection, {"z", "y"}));
  expect("z(x(w) u s y) v(t)");
  must(remove_nodes(context(), selection));
  expect("z(y) v(t)");
  EXPECT_TRUE(
      contains(error_of(move_nodes(context(), {"s", "z"}, {"w"})), "cannot go below itself"));
  EXPECT_EQ(bytes(), before);
}

TEST_F(Documents, ANodeGoesBetweenTwoHoweverOftenThatIsDone) {
  open(R"({"uid": "a"}, {"uid": "b"})");
  std::string expected = "a";
  for (int count = 0; count < 60; ++count) {
    must(add_node(context(), std::to_string(count), {"", "b"}));
    expected += text(" {}", count);
  }
  EXPECT_EQ(tree(), expected + " b");
}

TEST_F(Documents, ReferencesInsideACopyLeadIntoItAndThoseLeavingItStay) {
  open(R"({"uid": "top", "components": {"CameraRig": {"target": "lamp/bulb"}}}, {"uid": "out"},
          {"uid": "lamp", "parent": "top", "prefab": "assets/lamp.scene",
           "overrides": {"bulb": {"Scripts.flicker.switch": {"node": "top"}}}},
          {"uid": "moth", "parent": "lamp/bulb", "components": {"CameraRig": {"target": "out"}}})");
  const std::string top = must(duplicate_nodes(context(), {"top"})).front();
  const Row& lamp = **document().find(top)->children.begin();
  const Row& moth = **lamp.children.begin();
  EXPECT_EQ(get(top, "CameraRig.target"), text(R"({{"node":"{}/bulb"}})", lamp.uid));
  EXPECT_EQ(get(lamp.uid + "/bulb", "Scripts.flicker.switch"), text(R"({{"node":"{}"}})", top));
  EXPECT_EQ(moth.parent_path(), lamp.uid + "/bulb");
  EXPECT_EQ(get(moth.uid, "CameraRig.target"), R"({"node":"out"})");

  const std::string clipboard = must(copy_nodes(context(), {"moth"}));
  must(remove_nodes(context(), {"out", "lamp"}));
  EXPECT_EQ(get("top", "CameraRig.target"), "null");
  const std::string pasted = must(paste_nodes(context(), clipboard, {})).front();
  EXPECT_EQ(get(pasted, "CameraRig.target"), "null");
  EXPECT_EQ(get(pasted, "Transform.position"), "[0,1,0]");  // Where the bulb is.
  EXPECT_EQ(cook_fault(), "");
}

TEST_F(Documents, ANodeKeepsItsPlaceInTheWorldUnderANewParent) {
  open(R"({"uid": "p", "components": {"Transform": {"position": [1, 0, 0], "scale": [2, 2, 2],
                                                     "rotation": [0, 0.70710678, 0, 0.70710678]}}},
          {"uid": "c", "components": {"Transform": {"position": [1, 0, -4]}}})");
  must(move_nodes(context(), {"c"}, {"p"}));
  EXPECT_EQ(get("c", "Transform.position"), "[2,0,0]");
  EXPECT_EQ(get("c", "Transform.scale"), "[0.5,0.5,0.5]");
}

TEST_F(Documents, PlayHasTheUnsavedEditsAndLeavesTheDocumentAlone) {
  open(R"({"uid": "ball", "components": {"Collider": {}, "RigidBody": {}}})");
  set("ball", "Transform.position.x", "7");
  const std::string before = bytes();
  must(work->play(true));
  for (int tick = 0; tick < 60; ++tick) {
    work->run()->step();
  }
  const auto place = [&] {
    return work->shown_scene()
        .world()
        .get<Transform>(work->shown_entities({"ball"}).front())
        ->position;
  };
  EXPECT_TRUE(near(place(), {7, -9.81F / 2, 0}, 0.1F));
  must(work->run()->seek(30));
  EXPECT_TRUE(near(place(), {7, -9.81F / 8, 0}, 0.1F));
  EXPECT_EQ(work->run()->last_tick(), 60);
  work->stop();
  work->sync();
  EXPECT_EQ(place(), Vec3(7, 0, 0));
  EXPECT_EQ(bytes(), before);
  EXPECT_FALSE(read("assets/main.scene").contains('7'));
}

}  // namespace
}  // namespace helio::testing
