#include <csignal>

#include <sys/resource.h>

#include "helio/document/merge.hpp"
#include "tests/editor/editing.hpp"

namespace helio::testing {
namespace {

constexpr std::string_view two_nodes = R"({"uid": "a"}, {"uid": "b"})";

struct Files : Editing {
  void pull(std::string_view nodes) const { write("assets/main.scene", scene_text(nodes)); }
};

TEST_F(Files, ACleanSceneReloadsWhenItChangesOnDisk) {
  open(two_nodes);
  pull(R"({"uid": "b"}, {"uid": "a", "parent": "b"}, {"uid": "c"})");
  file().look_at_disk();
  work->sync();
  EXPECT_EQ(tree(), "b(a) c");
  EXPECT_TRUE(work->mirror()->entity_of("c"));
  EXPECT_FALSE(document().unsaved() || file().disputed());
}

TEST_F(Files, AChangeOnDiskIsNeverOverwrittenUnaskedAndCanBeMerged) {
  open(two_nodes);
  set("a", "name", R"("mine")");
  pull(R"({"uid": "a"}, {"uid": "b", "name": "theirs"})");
  const std::string pulled = read("assets/main.scene");
  EXPECT_TRUE(contains(error_of(file().save()), "assets/main.scene: it has changed on disk"));
  EXPECT_EQ(read("assets/main.scene"), pulled);
  ASSERT_TRUE(file().disputed());
  EXPECT_EQ(file().merge_with_disk(), 0);
  EXPECT_TRUE(document().unsaved());
  must(file().save());
  reopen();
  EXPECT_EQ(tree(), "mine theirs");
}

TEST_F(Files, AFileThatIsBrokenOrGoneLeavesTheDocumentAndIsReplacedOnlyOnRequest) {
  open(two_nodes);
  write("assets/main.scene", "<<<<<<< HEAD\n");
  EXPECT_FALSE(file().save());
  ASSERT_NE(file().unreadable(), nullptr);
  EXPECT_TRUE(contains(file().unreadable()->describe(), "merge conflict"));
  must(remove_path(*this / "assets/main.scene"));
  EXPECT_FALSE(file().save());
  file().keep_mine();
  EXPECT_TRUE(document().unsaved());
  must(file().save());
  EXPECT_EQ(read("assets/main.scene"), bytes());
  EXPECT_EQ(tree(), "a b");
}

// A limit on the size of files fails a write part of the way through, as a full disk does.
TEST_F(Files, AFullDiskLeavesTheOldBytesAndTheDocumentUnsaved) {
  open(two_nodes);
  const std::string old = read("assets/main.scene");
  set("a", "name", R"("edited")");
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit full{100, usual.rlim_max};
  std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &full);
  const Status saved = file().save();
  setrlimit(RLIMIT_FSIZE, &usual);
  EXPECT_TRUE(contains(error_of(saved), "assets/main.scene: cannot write"));
  EXPECT_EQ(read("assets/main.scene"), old);
  EXPECT_TRUE(document().unsaved());
  must(file().save());
  EXPECT_TRUE(contains(read("assets/main.scene"), "edited"));
}

TEST_F(Files, UnsavedWorkIsOfferedBackAfterACrashAlsoIfTheFileHasChangedSince) {
  open(two_nodes);
  must(add_node(context(), "new", {"a"}));
  must(remove_nodes(context(), {"b"}));
  must(file().keep_recovery());
  pull(R"({"uid": "a", "name": "pulled"}, {"uid": "b"})");
  EXPECT_EQ(Recovery::list_abandoned(path()), Uids());  // Its editor is still there.
  EXPECT_FALSE(must(OpenFile::open(path(), "assets/main.scene", document().form()))->recoverable());
  reopen();
  ASSERT_TRUE(file().recoverable());
  EXPECT_EQ(tree(), "pulled b");
  must(file().recover());
  EXPECT_EQ(tree(), "pulled(new)");
  must(file().save());
  work.reset();
  EXPECT_EQ(Recovery::list_abandoned(path()), Uids());
}

TEST_F(Files, UnsavedWorkFollowsASceneThatIsRenamedAfterTheCrash) {
  open(two_nodes);
  set("a", "name", R"("edited")");
  must(file().keep_recovery());
  work.reset();
  for (const std::string_view ending : {"", ".meta"}) {
    std::filesystem::rename(*this / text("assets/main.scene{}", ending),
                            *this / text("assets/first.scene{}", ending));
  }
  EXPECT_EQ(Recovery::list_abandoned(path()), Uids{"assets/first.scene"});
  work = must(Workspace::open(options, game, console, display));
  must(work->open_scene("assets/first.scene"));
  ASSERT_TRUE(file().recoverable());
  must(file().recover());
  EXPECT_EQ(tree(), "edited b");
}

TEST_F(Files, AReadOnlySceneIsNotSavedAndASaveKeepsThePermissions) {
  using std::filesystem::perms;
  open(two_nodes);
  const Path scene = *this / "assets/main.scene";
  set("a", "name", R"("edited")");
  permissions(scene, perms::owner_read);
  EXPECT_TRUE(contains(error_of(file().save()), "assets/main.scene: it is read-only"));
  EXPECT_TRUE(document().unsaved());
  permissions(scene, perms::owner_all | perms::group_write);
  must(file().save());
  EXPECT_EQ(status(scene).permissions(), perms::owner_all | perms::group_write);
}

TEST_F(Files, UnsavedNodesFollowAnAssetThatIsMovedAndAnUndoSavesNoOldPath) {
  open(R"({"uid": "a", "prefab": "assets/lamp.scene"})");
  must(duplicate_nodes(context(), {"a"}));
  const std::uint64_t before = document().revision();
  work->move_asset("assets/lamp.scene", "assets/street.scene");
  while (document().revision() == before) {
    work->update();
  }
  EXPECT_FALSE(file().disputed() || contains(bytes(), "lamp.scene")) << bytes();
  EXPECT_EQ(document().size(), 2);
  while (document().undo()) {
  }
  EXPECT_EQ(cook_fault(), "");
  EXPECT_FALSE(contains(read("assets/main.scene"), "lamp.scene"));
}

TEST_F(Files, ADeletedAssetIsKeptInTheTrashWithItsSidecar) {
  open("");
  must(work->discard_asset("assets/lamp.scene"));
  work->wait_for_cook();
  EXPECT_EQ(work->catalog().find("assets/lamp.scene"), nullptr);
  const std::vector<std::string> kept = must(list_files(*this / ".helio/trash"));
  ASSERT_EQ(kept.size(), 2);
  EXPECT_TRUE(contains(read(".helio/trash/" + kept.front()), "bulb"));
}

TEST_F(Files, AnOpenSceneFollowsItsFileAndItsPrefabsWhenTheyAreMoved) {
  open(R"({"uid": "a", "prefab": "assets/lamp.scene"})");
  work->move_asset("assets/lamp.scene", "assets/props/street.scene");
  work->move_asset("assets/main.scene", "assets/first.scene");
  while (file().path() != "assets/first.scene") {
    work->update();
  }
  work->wait_for_cook();
  EXPECT_TRUE(contains(bytes(), "assets/props/street.scene"));
  EXPECT_TRUE(work->mirror()->entity_of("a/bulb"));
  EXPECT_FALSE(document().unsaved() || file().disputed());
}

struct Merges : Editing {
  Merges() { open(""); }

  /// Leaves the result in the document, and gives its conflicts.
  std::string merged(std::string_view base, std::string_view ours, std::string_view theirs) {
    const auto table = [&](std::string_view nodes) {
      return must(read_scene(scene_text(nodes), {}, document().form()));
    };
    const Merged result = merge(table(base), table(ours), table(theirs), document().form());
    write("assets/main.scene", write_scene(result.table));
    file().look_at_disk();
    EXPECT_FALSE(file().disputed());
    std::string lines;
    for (const Value& conflict : result.conflicts) {
      lines += describe_conflict(conflict) + "\n";
    }
    return lines;
  }
};

TEST_F(Merges, ChangesToDifferentPropertiesTagsScriptsAndOverridesAllHold) {
  const auto side = [](std::string_view tags, std::string_view light, std::string_view props,
                       std::string_view overrides) {
    return text(R"({{"uid": "a", "tags": [{}], "components": {{"Light": {{{}}},
                     "Scripts": [{{"asset": "assets/flicker.lua", "props": {{{}}}}}]}}}},
                   {{"uid": "l", "prefab": "assets/lamp.scene"{}}})",
                tags, light, props, overrides);
  };
  EXPECT_EQ(
      merged(side(R"("old", "kept")", "", "", R"(, "overrides": {"bulb": {"Light.range": 1}})"),
             side(R"("kept", "x")", R"("range": 2)", R"("speed": 3)", ""),
             side(R"("old", "kept", "y")", R"("shadow_size": 256)", R"("mode": "fast")",
                  R"(, "overrides": {"bulb": {"Light.range": 1, "name": "n"}})")),
      "");
  EXPECT_EQ(get("a", "tags"), R"(["kept","x","y"])");
  EXPECT_EQ(get("a", "Light.range") + get("a", "Light.shadow_size"), "2256");
  EXPECT_EQ(get("a", "Scripts.flicker.speed") + get("a", "Scripts.flicker.mode"), R"(3"fast")");
  EXPECT_EQ(get("l/bulb", "Light.range") + get("l/bulb", "name"), R"(10"n")");
}

TEST_F(Merges, NodesThatBothSidesTypeInAmongOthersAreNoConflict) {
  EXPECT_EQ(merged(R"({"uid": "a"}, {"uid": "b"}, {"uid": "c"})",
                   R"({"uid": "x"}, {"uid": "w"}, {"uid": "a"}, {"uid": "b"}, {"uid": "c"})",
                   R"({"uid": "a"}, {"uid": "y"}, {"uid": "b"})"),
            "");
  EXPECT_EQ(document().size(), 5);
  EXPECT_EQ(document().find("c"), nullptr);
}

TEST_F(Merges, AConflictKeepsBothSidesStopsTheCookAndIsSettledEitherWay) {
  const auto side = [](int number) {
    return text(R"({{"uid": "a", "components": {{"Light": {{"range": {0}}},
        "Scripts": [{{"asset": "assets/flicker.lua", "props": {{"speed": {0}}}}}]}}}})",
                number);
  };
  EXPECT_EQ(merged(side(1), side(2), side(3)),
            "node \"a\": Light.range: ours is 2, and theirs is 3\n"
            "node \"a\": Scripts.flicker.speed: ours is 2, and theirs is 3\n");
  EXPECT_TRUE(contains(cook_fault(), "a merge left conflicts"));
  must(settle_conflict(context(), 1, true));
  must(settle_conflict(context(), 0, false));
  EXPECT_EQ(get("a", "Light.range") + get("a", "Scripts.flicker.speed"), "23");
  EXPECT_EQ(cook_fault(), "");
}

TEST_F(Merges, ANodeThatOneSideRemovesAndTheOtherChangesOrNeedsIsKept) {
  EXPECT_EQ(
      merged(R"({"uid": "a"}, {"uid": "b"}, {"uid": "c", "parent": "b"}, {"uid": "d"})", "",
             R"({"uid": "a", "name": "x"}, {"uid": "b"}, {"uid": "c", "parent": "b"}, {"uid": "d"},
                      {"uid": "e", "components": {"CameraRig": {"target": "c"}}})"),
      "node \"a\": ours removed it, and theirs changed or needs it\n"
      "node \"c\": ours removed it, and theirs changed or needs it\n"
      "node \"b\": ours removed it, and theirs changed or needs it\n");
  EXPECT_EQ(tree(), "x b(c) e");
  must(settle_conflict(context(), 0, false));
  EXPECT_EQ(tree(), "b(c) e");
}

TEST_F(Merges, AKeptNodeHasItsChildrenAndTheReferencesToItUntilItsRemovalIsChosen) {
  const auto side = [](std::string_view name) {
    return text(
        R"({{"uid": "a", "name": "{}"}}, {{"uid": "b", "parent": "a"}}, {{"uid": "c", "parent": "b"}},
                   {{"uid": "eye", "components": {{"CameraRig": {{"target": "b"}}}}}})",
        name);
  };
  EXPECT_EQ(merged(side("a"), side("x"),
                   R"({"uid": "eye", "components": {"CameraRig": {"target": null}}})"),
            "node \"a\": theirs removed it, and ours changed or needs it\n");
  must(settle_conflict(context(), 0, false));
  EXPECT_NE(document().find("c"), nullptr);
  EXPECT_EQ(get("eye", "CameraRig.target"), R"({"node":"b"})");
  document().undo();
  must(settle_conflict(context(), 0, true));
  EXPECT_EQ(tree() + " " + get("eye", "CameraRig.target"), "eye null");
}

TEST_F(Merges, EveryWayToSettleAReferenceToARemovedNodeCooks) {
  const auto side = [](std::string_view target, std::string_view more) {
    return text(R"({{"uid": "eye", "components": {{"CameraRig": {{"target": "{}"}}}}}},
                   {{"uid": "a"}}, {{"uid": "b"}}{})",
                target, more);
  };
  merged(side("a", R"(, {"uid": "c"})"), side("b", ""), side("c", R"(, {"uid": "c"})"));
  for (const bool keeps_node : {false, true}) {
    must(settle_conflict(context(), 1, keeps_node));
    must(settle_conflict(context(), 0, true));
    EXPECT_EQ(get("eye", "CameraRig.target"), keeps_node ? R"({"node":"c"})" : "null");
    EXPECT_EQ(cook_fault(), "");
    document().undo();
    document().undo();
  }
}

TEST_F(Merges, AnOverrideOfAComponentThatTheOtherSideTakesAwayIsAConflict) {
  const auto side = [](std::string_view overrides) {
    return text(R"({{"uid": "l", "prefab": "assets/lamp.scene", "overrides": {{{}}}}})", overrides);
  };
  EXPECT_TRUE(contains(
      merged(side(""), side(R"("bulb": {"Light": null})"), side(R"("bulb": {"Light.range": 2})")),
      "overrides.bulb: ours is"));
  must(settle_conflict(context(), 0, true));
  EXPECT_EQ(cook_fault(), "");
  EXPECT_EQ(get("l/bulb", "Light.range"), "2");
}

TEST_F(Merges, TwoNodesThatEachSidePutsBelowTheOtherStayATree) {
  EXPECT_EQ(merged(two_nodes, R"({"uid": "a", "parent": "b"}, {"uid": "b"})",
                   R"({"uid": "a"}, {"uid": "b", "parent": "a"})"),
            "node \"b\": parent: ours is left out, and theirs is \"a\"\n");
  EXPECT_EQ(tree(), "b(a)");
}

}  // namespace
}  // namespace helio::testing
