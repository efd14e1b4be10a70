// Chords, contexts, players and timing.
#include "tests/input/controlled_world.hpp"

namespace helio::testing {
namespace {

using MaybePlayer = std::optional<std::int32_t>;

struct Rules : ::testing::Test, ControlledWorld {
  Rules()
      : ControlledWorld(R"({
    "players": 2,
    "actions": {
      "aim": ["mouse/position", "touch/position"],
      "back": ["key/s"],
      "choose": ["key/space"],
      "jump": ["key/space", "pad/south", {"control": "key/enter", "player": 2}],
      "look": ["touch/delta", "mouse/right+mouse/delta"],
      "move": ["pad/left_stick"],
      "save": ["key/left_ctrl + key/s"]},
    "contexts": {"play": ["jump", "move"], "menu": ["choose"]}})") {
    start();
  }

  void set_context(std::string name) {
    call<std::string>("context", std::optional(std::move(name)), MaybePlayer());
  }

  /// The ticks in which a jump starts, of a body that is on the ground in the given ones.
  std::vector<int> jumps(int pressed_at, int first_grounded, int last_grounded) {
    std::vector<int> started;
    int now = 0;
    in_tick = [&] {
      if (call("grace", std::string("jump"), now >= first_grounded && now <= last_grounded,
               GraceOptions{.buffer = 4, .coyote = 3})) {
        started.push_back(now);
      }
    };
    for (; now < 40; ++now) {
      now == pressed_at ? tap("pad/south") : tick();
    }
    in_tick = {};
    return started;
  }
};

TEST_F(Rules, AChordTakesThePlaceOfItsLastKeyWhicheverComesUpFirst) {
  tap("key/s");
  EXPECT_EQ(edges(), "+back-back");
  for (const auto& [control, level] : {std::pair("key/left_ctrl", 1), std::pair("key/s", 1),
                                       std::pair("key/left_ctrl", 0), std::pair("key/s", 0)}) {
    send(control, static_cast<float>(level));
    tick();
  }
  EXPECT_EQ(edges(), "+save-save");
  send("key/s", 1);
  tap("key/left_ctrl");
  EXPECT_EQ(edges(), "+back");
}

TEST_F(Rules, MotionInAChordCountsOnlyWhileItsButtonIsHeld) {
  Vec2 looked(0);
  in_tick = [&] { looked += state("look").motion; };
  send("mouse/delta", 100, 0);
  send("mouse/right", 1);
  send("mouse/delta", 3, 4);
  tick();
  EXPECT_EQ(looked, Vec2(3, -4));
}

TEST_F(Rules, AChangeOfContextReleasesWhatLeavesAndDoesNotPressWhatComesIn) {
  send("key/space", 1);
  tick();
  EXPECT_EQ(edges(), "+jump");
  set_context("menu");
  tick(3);
  EXPECT_EQ(edges(), "-jump");
  EXPECT_EQ(state("choose").level, Vec2(1, 0));
  send("key/space", 0);
  tap("key/space key/s");
  EXPECT_EQ(edges(), "+choose-choose+back-back");
  EXPECT_THROW(set_context("mneu"), std::runtime_error);
}

TEST_F(Rules, EachPlayerHasTheirOwnGamepadAndKeys) {
  const auto held = [&] {
    tick();
    return std::pair(state("jump", 1).level.x, state("jump", 2).level.x);
  };
  send("pad/south", 1, 0, 1);
  EXPECT_EQ(held(), std::pair(0.0F, 1.0F));
  call("assign", 2, 1);
  EXPECT_EQ(held(), std::pair(1.0F, 0.0F));
  send("pad/south", 0, 0, 1);
  send("pad/south", 1, 0, 2);  // A third gamepad is nobody's.
  EXPECT_EQ(held(), std::pair(0.0F, 0.0F));
  send("key/enter", 1);
  EXPECT_EQ(held(), std::pair(0.0F, 1.0F));
  EXPECT_TRUE(contains(error_of(input.actions().find("jump", 3)), "there is no player 3"));
}

TEST_F(Rules, APlayerKnowsOfTheirGamepadComingAndGoing) {
  const auto connected = [&] {
    tick();
    return std::pair(call("connected", MaybePlayer(1)), call("connected", MaybePlayer(2)));
  };
  send("pad/connected", 1, 0, 1);
  EXPECT_EQ(connected(), std::pair(false, true));
  send("pad/connected", 0, 0, 1);
  EXPECT_EQ(connected(), std::pair(false, false));
}

TEST_F(Rules, AJumpIsBufferedAndHasCoyoteTimeToTheTick) {
  EXPECT_EQ(jumps(16, 20, 39), std::vector{20});
  EXPECT_EQ(jumps(15, 20, 39), std::vector<int>());
  EXPECT_EQ(jumps(13, 0, 10), std::vector{13});
  EXPECT_EQ(jumps(14, 0, 10), std::vector<int>());
}

TEST_F(Rules, LatencyMovesAPressBackByItsTicks) {
  world().resource<InputTiming>().latency = 2;
  EXPECT_EQ(jumps(15, 0, 10), std::vector{15});
  EXPECT_EQ(call<std::optional<std::int64_t>>("pressed_at", std::string("jump"), MaybePlayer()),
            13);
  EXPECT_EQ(jumps(16, 0, 10), std::vector<int>());
}

TEST_F(Rules, ContextsAndBufferedPressesAreInASnapshot) {
  tap("pad/south");
  const Bytes snapshot = must(simulation.save());
  set_context("menu");
  tick(2);
  EXPECT_FALSE(call("buffered", std::string("jump"), 10, MaybePlayer()));
  must(simulation.restore(snapshot));
  tick(2);
  EXPECT_TRUE(call("buffered", std::string("jump"), 10, MaybePlayer()));
}

TEST_F(Rules, AFingerMovesAnActionOnlyWhileItIsDown) {
  Vec2 looked(0);
  in_tick = [&] { looked += state("look").motion; };
  for (const float x : {100.0F, 500.0F}) {
    send("touch/position", x, 100, 3);
    send("touch/contact", 1, 0, 3);
    send("touch/position", x + 10, 95, 3);
    send("touch/contact", 0, 0, 3);
    tick();
  }
  EXPECT_EQ(looked, Vec2(20, 10));
}

TEST_F(Rules, APositionIsFromTheCentreInHalvesOfTheHeightAtAnySize) {
  for (const std::uint32_t height : {360, 1080}) {
    input.set_picture_size({2 * height, height});
    send("touch/position", 7, 7);  // Only the last to move counts.
    send("mouse/position", 2.0F * static_cast<float>(height), 0.25F * static_cast<float>(height));
    tick();
    EXPECT_EQ(state("aim").level, Vec2(2, 0.5F));
  }
}

TEST(InputFiles, AFaultInAChordAContextOrAPlayerIsNamed) {
  const auto fault = [](std::string_view rest) {
    return error_of(cook_bindings(text(R"({{"actions": {{"jump": {}}})", rest)));
  };
  EXPECT_TRUE(contains(fault(R"("mouse/delta+key/a"})"), "mouse/delta cannot be held"));
  EXPECT_TRUE(contains(fault(R"("key/a+pad/south"})"), "not of one device"));
  EXPECT_TRUE(contains(fault(R"("key/a+"})"), "unknown control"));
  EXPECT_TRUE(contains(fault(R"(""})"), "unknown control"));
  EXPECT_TRUE(contains(fault(R"({"control": "key/a", "player": 2}})"), R"("players" is 1)"));
  EXPECT_TRUE(contains(fault(R"([]}, "contexts": {"play": ["jmup"]})"), R"(1:49: context "play")"));
}

}  // namespace
}  // namespace helio::testing
