#include "helio/core/random.hpp"
#include "tests/editor/editing.hpp"

namespace helio::testing {
namespace {

struct RandomCommands : Editing, ::testing::WithParamInterface<int> {
  /// A node of the file, or now and then one of a prefab.
  std::string any_uid() {
    const std::vector<const Row*> rows = document().subtree(document().root());
    const Row* const row = rows.empty() ? nullptr : rows[random.below(rows.size())];
    return row == nullptr                              ? ""
           : row->has_prefab() && random.below(2) == 0 ? row->uid + "/bulb"
                                                       : row->uid;
  }
  Uids some_uids() { return random.below(2) == 0 ? Uids{any_uid()} : Uids{any_uid(), any_uid()}; }
  Spot any_spot() {
    const Row* const beside = document().find(any_uid());
    return beside != nullptr && random.below(2) == 0
               ? Spot{std::string(beside->parent_path()), beside->uid}
               : Spot{random.below(3) == 0 ? "" : any_uid()};
  }

  Status command() {
    const auto done = [](const auto& result) {
      return result ? Status() : Failure(result.error());
    };
    const auto vector = [&] {
      return Value::Array{random.between(-9, 9), random.between(0.5F, 2), 1};
    };
    const bool is_crowded = document().size() > 40;
    switch (is_crowded ? 0 : random.below(13)) {
      case 0:
        return remove_nodes(context(), some_uids());
      case 1:
        return done(add_node(context(), "plain", any_spot()));
      case 2:
        return done(
            add_node(context(), "lamp", any_spot(), json(R"({"prefab": "assets/lamp.scene"})")));
      case 3:
        return done(duplicate_nodes(context(), some_uids()));
      case 4:
      case 5:
        return move_nodes(context(), some_uids(), any_spot());
      case 6:
        return done(group_nodes(context(), some_uids()));
      case 7:
        return done(
            paste_nodes(context(), HELIO_TRY(copy_nodes(context(), some_uids())), any_spot()));
      case 8:
        return set_property(context(), any_uid(), "Transform.position", vector());
      case 9:
        return set_property(context(), any_uid(), "CameraRig.target", any_uid());
      case 10:
        return set_property(context(), any_uid(), "Light",
                            random.below(2) == 0 ? Value() : json(R"({"range": 2})"));
      case 11:
        return set_property(context(), any_uid(), "active", random.below(2) == 0);
      default:
        return revert_property(context(), any_uid(), "Transform.position");
    }
  }

  /// What is kept up to date by change records must be what is worked out afresh.
  void check_followers() {
    work->sync();
    Outline& outline = work->tab()->outline;
    const std::vector followed(std::from_range, outline.lines());
    outline.rebuild();
    ASSERT_TRUE(std::ranges::equal(followed, outline.lines()));
    if (!followed.empty()) {
      outline.set_open(random.below(followed.size()), random.below(4) != 0);
    }
    Scene& scene = work->stage().scene();
    std::size_t count = 0;
    for (const Row* const row : document().subtree(document().root())) {
      for (const std::string& uid : row->has_prefab()
                                        ? Uids{row->uid, row->uid + "/post", row->uid + "/bulb"}
                                        : Uids{row->uid}) {
        const Resolved node = must(resolve(context(), uid));
        const Entity shown = work->mirror()->entity_of(uid);
        ASSERT_EQ(scene.hierarchy().parent(shown), work->mirror()->entity_of(node.parent));
        ASSERT_EQ(Pose(*scene.world().get<Transform>(shown)), node.pose());
        ASSERT_EQ(scene.world().has<Light>(shown), node.find(type_of<Light>()) != nullptr);
        ++count;
      }
    }
    ASSERT_EQ(scene.world().size(), count);
    ASSERT_EQ(document().root().unsaved_below, document().unsaved_rows().size());
  }

  Random random{static_cast<std::uint64_t>(GetParam())};
};

TEST_P(RandomCommands, AllUndoneGiveTheFirstBytesAndAllRedoneTheLast) {
  constexpr std::size_t commands = 10'000;
  open(R"({"uid": "a"}, {"uid": "b", "parent": "a", "components": {"Mystery": {"x": [1.5]}}},
          {"uid": "c", "prefab": "assets/lamp.scene"})");
  const std::string first = bytes();
  for (std::size_t tries = 0; document().history().done() < commands; ++tries) {
    const std::string before = tries % 50 == 0 ? bytes() : "";
    if (!command() && !before.empty()) {
      ASSERT_EQ(bytes(), before) << "a command that failed left a trace";
    }
    if (tries % 400 < 8) {
      ASSERT_NO_FATAL_FAILURE(check_followers());
    }
  }
  const std::string last = bytes();
  EXPECT_EQ(write_scene(must(read_scene(last, {}, document().form()))), last);
  for (std::size_t step = 0; step < commands; ++step) {
    ASSERT_TRUE(document().undo());
    if (step % 400 < 4) {
      ASSERT_NO_FATAL_FAILURE(check_followers());
    }
  }
  EXPECT_EQ(bytes(), first);
  EXPECT_FALSE(document().unsaved() || document().undo());
  while (document().redo()) {
  }
  EXPECT_EQ(bytes(), last);
  check_followers();
  EXPECT_EQ(cook_fault(), "");
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomCommands, ::testing::Values(1, 2, 3));

}  // namespace
}  // namespace helio::testing
