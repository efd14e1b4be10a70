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
  reopen();
  EXPECT_EQ(OpenFile::list_recoverable(path()), Uids{"assets/main.scene"});
  ASSERT_TRUE(file().recoverable());
  EXPECT_EQ(tree(), "pulled b");
  must(file().recover());
  EXPECT_EQ(tree(), "pulled(new)");
  must(file().save());
  EXPECT_EQ(OpenFile::list_recoverable(path()), Uids());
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

TEST_F(Merges, TwoNodesThatEachSidePutsBelowTheOtherStayATree) {
  EXPECT_EQ(merged(two_nodes, R"({"uid": "a", "parent": "b"}, {"uid": "b"})",
                   R"({"uid": "a"}, {"uid": "b", "parent": "a"})"),
            "node \"b\": parent: ours is left out, and theirs is \"a\"\n");
  EXPECT_EQ(tree(), "b(a)");
}

}  // namespace
}  // namespace helio::testing
