// Mouse, touch, keyboard and gamepad, and what the game is left with.
#include "tests/ui/ui_world.hpp"

namespace helio::testing {
namespace {

struct Operating : UiWorld {
  Operating() {
    in_tick = [this] {
      const EventQueue& events = simulation.events();
      for (std::size_t index = 0; index < events.size(); ++index) {
        const EventQueue::Event event = events.at(index);
        const auto nodes = ByteReader(event.data).read<std::array<Entity, 2>>();
        const std::string_view name =
            std::ranges::find(simulation.registry().events(), event.type, &EventType::type)->name;
        if (nodes[0] == canvas && name != "focus") {
          told += text("{} {};", name, scene.uid_of(nodes[1]));
        }
      }
    };
  }

  void open_menu() {
    world().edit<ui::Canvas>(canvas)->modal = true;
    tick();
  }
  /// The events that reached the canvas since the last call.
  std::string heard() { return std::exchange(told, {}); }
  Entity add_button(std::string_view uid, Entity parent) {
    return add(uid, parent, ui::Button(), ui::Rect{.size = {200, 50}});
  }
  Entity add_list(int buttons) {
    const Entity list =
        add("list", column, ui::ScrollList(), ui::Rect{.size = {216, 200}}, ui::Stack{.gap = 0});
    for (int number = 0; number < buttons; ++number) {
      rows.push_back(add_button(text("row{}", number), list));
    }
    return list;
  }
  void touch(Vec2 point, std::optional<bool> down = {}, std::uint8_t finger = 0) {
    send("touch/position", point.x, point.y, finger);
    if (down) {
      send("touch/contact", *down ? 1 : 0, 0, finger);
    }
    tick();
  }

  Entity column = add("column", canvas, ui::Stack());
  std::vector<Entity> rows;
  std::string told;
};

TEST_F(Operating, AClickOnAButtonIsTheUisAndOneBesideItTheGames) {
  const Entity button = add_button("ok", column);
  click(point_in(button));
  EXPECT_EQ(heard(), "click ok;");
  EXPECT_EQ(edges(), "");
  click({5, 5});
  tap("key/space");  // With no menu open, a click leaves the keys to the game.
  EXPECT_EQ(heard(), "");
  EXPECT_EQ(edges(), "+fire-fire+jump-jump");
}

TEST_F(Operating, APressThatIsDraggedOffOrOnADisabledButtonIsNoClickAndNoShot) {
  const Entity button = add_button("ok", column);
  point_at(point_in(button));
  send("mouse/left", 1);
  point_at({5, 5});
  send("mouse/left", 0);
  tick();
  world().add(column, ui::Rect{.enabled = false});
  click(point_in(button));
  EXPECT_EQ(heard() + edges(), "");
}

TEST_F(Operating, AMenuTakesItsControlsAndThePointerAndLeavesTheRest) {
  add_button("ok", column);
  open_menu();
  send("pad/left_stick", 0.9F, 0);
  click({5, 5});
  tap("key/space pad/south key/escape mouse/wheel key/f");
  EXPECT_EQ(heard(), "click ok;click ok;back canvas;");
  EXPECT_EQ(edges(), "+fire-fire");
}

TEST_F(Operating, TheFocusMovesByPlaceSkipsWhatIsDisabledAndGoesRound) {
  add_button("top", column);
  world().edit<ui::Rect>(add_button("off", column))->enabled = false;
  const Entity row = add("row", column, ui::Stack{.direction = ui::Direction::Row});
  add_button("left", row);
  add_button("right", row);
  open_menu();
  std::string path = focus();
  for (const char* const control :
       {"key/down", "pad/right", "pad/right", "key/down", "key/tab", "pad/up"}) {
    tap(control);
    path += " " + focus();
  }
  EXPECT_EQ(path, "top left right left top left top");
}

TEST_F(Operating, WhatIsHeldIsLetGoAsAMenuOpensAndOnlyAStickComesBackAsItCloses) {
  add_button("ok", column);
  send("key/space", 1);
  send("pad/left_stick", 1, 0);
  tick();
  open_menu();
  EXPECT_EQ(edges(), "+jump+move-jump-move");
  scene.set_active(canvas, false);
  tick();
  EXPECT_EQ(edges(), "+move");
}

TEST_F(Operating, AClickReachesTheRightOneOfTwoNodesWithOneUid) {
  add("same", column, ui::Toggle());
  const Entity second = add("same", column, ui::Toggle());
  click(point_in(second));
  EXPECT_TRUE(world().get<ui::Toggle>(second)->on);
}

TEST_F(Operating, WhatFollowsASubmitInOneFrameWaitsUntilScriptsHaveHeardOfIt) {
  const Entity field = add("field", column, ui::TextField());
  open_menu();
  send("key/enter", 1);
  type("x");
  EXPECT_EQ(heard() + world().get<ui::TextField>(field)->value, "submit field;");
  tick();
  EXPECT_EQ(heard() + world().get<ui::TextField>(field)->value, "change field;x");
}

TEST_F(Operating, AVirtualButtonThatIsChangedOrDisabledUnderTheFingerLetsGo) {
  const Entity button = add("button", canvas, ui::VirtualButton(), ui::Rect());
  touch({640, 360}, true);
  world().edit<ui::VirtualButton>(button)->button = 2;
  touch({641, 360});
  world().edit<ui::VirtualButton>(button)->button = 1;
  touch({640, 360});
  world().edit<ui::Rect>(button)->enabled = false;
  tick(2);
  EXPECT_EQ(edges(), "+fire-fire+fire-fire");
}

TEST_F(Operating, SeveralPressesInOneFrameEachCount) {
  add_list(3);
  open_menu();
  for (const char* const control : {"key/down", "key/down", "key/enter"}) {
    send(control, 1);
    send(control, 0);
  }
  tick();
  EXPECT_EQ(heard(), "click row2;");
}

TEST_F(Operating, AHeldStickRepeatsAndTheListScrollsToTheFocus) {
  const Entity list = add_list(10);
  open_menu();
  send("pad/left_stick", 0.1F, -0.9F);
  tick(24);
  EXPECT_EQ(focus(), "row1");
  tick(1 + 5 * 5);
  send("pad/left_stick", 0, 0);
  tick(30);
  EXPECT_EQ(focus(), "row7");
  EXPECT_LT(point_in(rows[7], {0, 1}).y, point_in(list, {0, 1}).y);
  EXPECT_LT(point_in(rows[0], {0, 1}).y, point_in(list, {0, 0}).y);
}

TEST_F(Operating, AModalCanvasInFrontShutsOutTheRestAndTheFocusComesBackAfterIt) {
  add_list(3);
  open_menu();
  tap("key/down");
  const Entity dialog = add_node("dialog", {}, ui::Canvas{.order = 1, .modal = true});
  world().edit<ui::Rect>(add_button("yes", dialog))->anchor = {0, 0};
  click(point_in(rows[0]));
  tap("key/down key/up key/tab");
  EXPECT_EQ(focus() + heard(), "yes");
  scene.destroy(dialog);
  tick();
  EXPECT_EQ(focus(), "row1");
}

TEST_F(Operating, TheWheelAndADragScrollAndWhatIsScrolledOutCannotBeClicked) {
  const Entity list = add_list(10);
  const Vec2 first = point_in(rows[0]);
  point_at(first);
  send("mouse/wheel", 0, -1);
  EXPECT_EQ(point_in(rows[0]), first - Vec2(0, 60));
  click(point_in(rows[0]));
  EXPECT_EQ(heard() + edges(), "+fire-fire");
  const Vec2 middle = point_in(list);
  touch(middle, true);
  touch(middle - Vec2(0, 1000));
  touch(middle - Vec2(0, 1000), false);
  EXPECT_EQ(point_in(rows[9], {0, 1}).y, point_in(list, {0, 1}).y);
  touch(point_in(rows[8]), true);
  touch(point_in(rows[8]), false);
  EXPECT_EQ(heard() + edges(), "click row8;");
}

TEST_F(Operating, ASliderStepsDragsAndStopsAtItsEndsAndAToggleFlips) {
  const Entity slider =
      add("slider", column, ui::Slider{.max = 2, .step = 0.1}, ui::Rect{.size = {400, 50}});
  const Entity toggle = add("toggle", column, ui::Toggle());
  const auto value = [&] { return world().get<ui::Slider>(slider)->value; };
  open_menu();
  tap("key/left key/right pad/right key/right");
  EXPECT_EQ(value(), 0.3);
  EXPECT_EQ(heard(), "change slider;change slider;change slider;");
  touch(point_in(slider), true);
  EXPECT_EQ(value(), 1);
  touch({5000, 0});
  touch({5000, 0}, false);
  EXPECT_EQ(value(), 2);
  tap("pad/down pad/south");
  EXPECT_TRUE(world().get<ui::Toggle>(toggle)->on);
}

TEST_F(Operating, TypingGoesToTheFieldAloneUntilItLosesTheFocus) {
  const Entity field = add("field", column, ui::TextField{.value = "mmmm"});
  const auto value = [&] { return world().get<ui::TextField>(field)->value; };
  click(point_in(field, {0.01F, 0.5F}));
  EXPECT_TRUE(user_interface.typing_area());
  tap("key/f key/space");
  type("f ");
  type("wei", "text/composing");
  EXPECT_EQ(value(), "f mmmm");
  type("微");
  tap("key/end key/backspace key/enter");
  EXPECT_EQ(value(), "f 微mmm");
  EXPECT_EQ(heard(), "change field;change field;change field;submit field;");
  world().edit<ui::TextField>(field)->value = "x";  // As a script would.
  tick();
  type("y");
  EXPECT_EQ(value(), "xy");
  EXPECT_EQ(edges(), "");
  tap("key/escape key/f");
  EXPECT_FALSE(user_interface.typing_area());
  EXPECT_EQ(edges(), "+fire-fire");
}

TEST_F(Operating, TwoFingersWorkAStickAndAButtonWhichShowOnlyForTouch) {
  const Entity stick =
      add("stick", canvas, ui::VirtualStick(), ui::Rect{.anchor = {0, 0}, .size = {200, 200}});
  add("button", canvas, ui::VirtualButton(), ui::Rect{.anchor = {1, 0}, .size = {100, 100}});
  tick();
  EXPECT_FALSE(user_interface.area_of(stick));
  touch({100, 100}, true);
  touch({100, -300});
  touch({1230, 50}, true, 1);
  EXPECT_EQ(state("move").level, Vec2(0, 1));
  EXPECT_EQ(edges(), "+move+fire");
  touch({1230, 50}, false, 1);
  scene.set_active(stick, false);
  tick(2);
  EXPECT_EQ(edges(), "-fire-move");
}

}  // namespace
}  // namespace helio::testing
