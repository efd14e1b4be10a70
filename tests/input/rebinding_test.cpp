#include "tests/input/controlled_world.hpp"

namespace helio::testing {
namespace {

constexpr std::string_view game_bindings = R"({
  "actions": {
    "attack": ["key/f", "mouse/left"],
    "choose": ["key/enter"],
    "jump": ["key/space", "pad/south"],
    "move": [{"up": "key/w", "down": "key/s"}, "pad/left_stick"]},
  "contexts": {"play": ["attack", "jump", "move"], "menu": ["choose"]}})";

struct Player : ControlledWorld {
  explicit Player(const Folder& folder, std::string_view bindings = game_bindings)
      : ControlledWorld(bindings, folder.path()) {
    start();
  }

  /// How it ended, and any action that was in the way.
  std::string rebind(std::string action, std::string_view presses, RebindOptions options = {}) {
    std::string ending = "(still waiting)";
    const Subscription subscription =
        simulation.events().subscribe<Rebound>([&](const Rebound& event) {
          ending =
              text("{} {}", type_of<RebindOutcome>().choices[std::to_underlying(event.outcome)],
                   event.conflict);
        });
    call("rebind", std::move(action), options);
    tap(presses);
    return ending;
  }
  std::string pressing(std::string_view controls) {
    tap(controls);
    return edges();
  }
};

TEST(Rebinding, TheNextPressIsBoundUnseenByTheGameAndIsKeptForTheNextRun) {
  const Folder folder;
  {
    Player player(folder);
    EXPECT_EQ(player.rebind("jump", "pad/south key/j"), "bound ");
    EXPECT_EQ(player.edges(), "");
    EXPECT_EQ(player.pressing("key/space key/j"), "+jump-jump");
  }
  Player later(folder);
  EXPECT_EQ(later.pressing("key/space key/j pad/south"), "+jump-jump+jump-jump");
  later.call("reset_bindings");
  EXPECT_EQ(Player(folder).pressing("key/j key/space"), "+jump-jump");
}

TEST(Rebinding, AConflictIsReportedAndSwappedRefusedOrShared) {
  const Folder folder;
  Player player(folder);
  EXPECT_EQ(player.rebind("jump", "mouse/left", {.on_conflict = OnConflict::Refuse}),
            "refused attack");
  EXPECT_EQ(player.pressing("mouse/left key/space"), "+attack-attack+jump-jump");
  EXPECT_EQ(player.rebind("jump", "mouse/left"), "swapped attack");
  EXPECT_EQ(player.pressing("mouse/left key/space key/f"),
            "+jump-jump+attack-attack+attack-attack");
  EXPECT_EQ(player.rebind("jump", "key/f", {.on_conflict = OnConflict::Share}), "shared attack");
  EXPECT_EQ(player.pressing("key/f"), "+attack-attack+jump-jump");
  EXPECT_EQ(player.rebind("jump", "key/enter"), "bound ");  // `choose` is of another context.
}

TEST(Rebinding, APartKeepsItsDirectionAndAStickTakesOnlyAStick) {
  const Folder folder;
  Player player(folder);
  EXPECT_EQ(player.rebind("move", "key/s", {.part = BindingPart::Up}), "swapped move");
  player.send("key/w", 1);
  player.tick();
  EXPECT_EQ(player.state("move").level, Vec2(0, -1));
  EXPECT_EQ(player.rebind("move", "pad/north", {.device = DeviceKind::Pad}), "(still waiting)");
  EXPECT_EQ(player.rebind("move", "pad/right_stick", {.device = DeviceKind::Pad}), "bound ");
}

TEST(Rebinding, AnActionWithNoBindingOnADeviceGetsOneButNotAnothersOnlyOne) {
  const Folder folder;
  const RebindOptions pad{.device = DeviceKind::Pad};
  EXPECT_EQ(Player(folder).rebind("attack", "pad/south", pad), "refused jump");
  EXPECT_EQ(Player(folder).rebind("attack", "pad/west", pad), "bound ");
  EXPECT_EQ(Player(folder).pressing("pad/south pad/west"), "+jump-jump+attack-attack");
}

TEST(Rebinding, OnePlayersGamepadAnswersForThemAndChangesNobodyElses) {
  const Folder folder;
  Player game(folder, R"({"players": 2, "actions": {"attack": "pad/west", "jump": "pad/south"}})");
  EXPECT_EQ(game.rebind("jump", "pad/north", {.device = DeviceKind::Pad, .player = 2}),
            "(still waiting)");
  for (const float level : {1.0F, 0.0F, 1.0F}) {
    game.send("pad/west", level, 0, 1);
    game.send("pad/west", level, 0, 0);
    game.tick();
  }
  EXPECT_EQ(game.state("attack", 1).level + game.state("jump", 2).level, Vec2(2, 0));
  EXPECT_EQ(game.state("jump", 1).level + game.state("attack", 2).level, Vec2(0));
}

TEST(Rebinding, EscapeAndTheTimeoutCancelItAndWriteNothing) {
  const Folder folder;
  Player player(folder);
  EXPECT_EQ(player.rebind("jump", "key/escape"), "cancelled ");
  EXPECT_EQ(player.rebind("jump", "pad/west pad/west pad/west", {.timeout = 3}), "(still waiting)");
  player.tick();
  EXPECT_FALSE(player.call("rebinding"));
  EXPECT_FALSE(stamp_of(folder / "bindings.json"));
}

TEST(Rebinding, ADamagedFileIsSetAsideWholeAndTheDefaultsAreUsed) {
  const Folder folder;
  Player(folder).rebind("jump", "key/j");
  const std::string good = folder.read("bindings.json");
  std::string misspelt = good;
  misspelt.replace(good.find("key/j"), 5, "key/jj");
  int number = 0;
  for (const std::string& bad : {good.substr(0, good.size() / 2), std::string(), misspelt,
                                 std::string(R"({"format": "helio.bindings", "version": 1})")}) {
    folder.write("bindings.json", bad);
    Player player(folder);
    EXPECT_EQ(player.pressing("key/j key/space"), "+jump-jump");
    EXPECT_EQ(folder.read(text("bindings.json.damaged-{}", ++number)), bad);
    EXPECT_TRUE(contains(player.lines, text("set aside as bindings.json.damaged-{}", number)));
    EXPECT_EQ(player.log.faults(), 0U);
  }
}

TEST(Rebinding, AFileOfALaterVersionIsNeitherMovedNorOverwritten) {
  const Folder folder;
  const std::string later = R"({"format": "helio.bindings", "version": 2, "new": true})";
  folder.write("bindings.json", later);
  Player player(folder);
  EXPECT_EQ(player.rebind("jump", "key/j"), "bound ");
  EXPECT_EQ(folder.read("bindings.json"), later);
  EXPECT_TRUE(contains(player.lines, "update helio"));
}

TEST(Rebinding, ChangesOutliveAVersionOfTheGameThatLacksTheirAction) {
  const Folder folder;
  Player(folder).rebind("jump", "key/j");
  Player(folder, R"({"actions": {"attack": ["key/g"]}})").rebind("attack", "key/k");
  EXPECT_EQ(Player(folder).pressing("key/j key/k key/f"), "+jump-jump+attack-attack");
}

}  // namespace
}  // namespace helio::testing
