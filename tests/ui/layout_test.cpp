#include "helio/ui/theme.hpp"
#include "tests/ui/ui_world.hpp"

namespace helio::testing {
namespace {

using Place4 = std::array<float, 4>;
using ui::Rect;
using ui::Stack;

struct Layout : UiWorld {};

TEST_F(Layout, AnAnchorPutsItsPointOnTheSamePointOfTheParent) {
  const Entity corner =
      add("a", canvas, Rect{.anchor = {1, 1}, .offset = {-20, -10}, .size = {200, 100}});
  const Entity middle = add("b", corner, Rect{.size = {50, 20}});
  const Entity bar =
      add("c", canvas, Rect{.anchor = {0.5F, 0}, .size = {-80, 30}, .stretch = {1, 0}});
  EXPECT_EQ(box_of(corner), (Place4{1060, 610, 200, 100}));
  EXPECT_EQ(box_of(middle), (Place4{1135, 650, 50, 20}));
  EXPECT_EQ(box_of(bar), (Place4{40, 0, 1200, 30}));
}

TEST_F(Layout, ACanvasScalesWithTheWindowAndItsAnchorsReachTheEdges) {
  const Entity node = add("a", canvas, Rect{.anchor = {1, 0}, .size = {200, 100}});
  input.set_picture_size({2520, 1080});
  EXPECT_EQ(box_of(node), (Place4{2220, 0, 300, 150}));
  input.set_picture_size({640, 1080});
  EXPECT_EQ(box_of(node), (Place4{540, 0, 100, 50}));
  world().edit<ui::Canvas>(canvas)->scaling = ui::Scaling::Height;
  EXPECT_EQ(box_of(node), (Place4{340, 0, 300, 150}));
  world().edit<ui::Canvas>(canvas)->scaling = ui::Scaling::Pixels;
  shared().scale = 2;
  EXPECT_EQ(box_of(node), (Place4{240, 0, 400, 200}));
}

TEST_F(Layout, AColumnFitsItsChildrenAndLeavesOutThoseThatAreOff) {
  const Entity column =
      add("column", canvas, Rect{.anchor = {0, 0}, .padding = Vec2(5, 7)}, Stack{.gap = 10});
  add("a", column, Rect{.size = {100, 20}});
  const Entity off = add("b", column, Rect{.size = {300, 30}});
  const Entity last = add("c", column, Rect{.anchor = {1, 0}, .size = {40, 40}});
  EXPECT_EQ(box_of(column), (Place4{0, 0, 310, 124}));
  scene.set_active(off, false);
  EXPECT_EQ(box_of(column), (Place4{0, 0, 110, 84}));
  EXPECT_EQ(box_of(last), (Place4{65, 37, 40, 40}));
}

TEST_F(Layout, ARowSharesItsSpareRoomByWeight) {
  const Entity row = add("row", canvas, Rect{.anchor = {0, 0}, .size = {520, 50}},
                         Stack{.direction = ui::Direction::Row, .gap = 10, .fill = true});
  add("a", row, Rect{.size = {100, 0}});
  const Entity one = add("b", row, Rect{.stretch = {1, 0}});
  const Entity three = add("c", row, Rect{.stretch = {3, 0}});
  EXPECT_EQ(box_of(one), (Place4{110, 0, 100, 50}));
  EXPECT_EQ(box_of(three), (Place4{220, 0, 300, 50}));
}

TEST_F(Layout, ATextThatWrapsMakesItsParentTaller) {
  const Entity box = add("box", canvas, Rect{.size = {1000, 0}});
  add("text", box, ui::Text{.text = "abcdefgh abcdefgh abcdefgh", .size = 20});
  EXPECT_EQ(box_of(box)[3], 26);
  world().edit<Rect>(box)->size.x = 120;
  EXPECT_EQ(box_of(box)[3], 3 * 26);
}

TEST_F(Layout, ALabelLiesOverItsPointAndHidesBehindTheCameraOrOutOfRange) {
  add_node("eye", {}, Camera{.fov = pi / 2});
  const Entity target = add_node("target", {5, 0, -10});
  const Entity label = add("label", canvas, Rect{.anchor = {0.5F, 1}, .size = {40, 10}},
                           ui::WorldAnchor{.target = target, .offset = {0, 2.5F, 0}, .range = 30});
  tick(2);
  EXPECT_EQ(box_of(label), (Place4{640 + 180 - 20, 360 - 90 - 10, 40, 10}));
  for (const float z : {10.0F, -40.0F}) {
    scene.teleport(target, {0, 0, z});
    tick(2);
    EXPECT_FALSE(user_interface.area_of(label)) << z;
  }
}

TEST_F(Layout, AThemeIsLaidOverThePlainOneByKindStyleAndState) {
  const auto cook = [](std::string_view styles) {
    return ui::cook_theme(must(parse_json(text(R"({{"format": "helio.theme", "version": 1,
"styles": {}}})",
                                               styles),
                                          "")),
                          {});
  };
  ui::Theme theme = must(ui::Theme::decode(must(cook(R"({
    "base": {"size": 10}, "button": {"radius": 1, "shadow": 2}, "big": {"size": 40, "shadow": 3},
    "widget:focus": {"radius": 4}})"))));
  const ui::Style& big = theme.resolve(nullptr, "button", "big", {});
  EXPECT_EQ((Place4{big.size, big.radius, big.shadow, big.padding.x}), (Place4{40, 1, 3, 16}));
  EXPECT_EQ(theme.resolve(nullptr, "button", "big", {.focus = true}).radius, 4);
  const ui::Style& child = theme.resolve(&big, "text", "", {});
  EXPECT_EQ(std::pair(child.size, child.shadow), std::pair(40.0F, 0.0F));
  EXPECT_TRUE(contains(error_of(theme.check_style("bgi")), "did you mean \"big\""));
  EXPECT_TRUE(contains(error_of(cook(R"({"a": {"raduis": 1}})")), "2:18"));
  EXPECT_TRUE(contains(error_of(cook(R"({"a:hover": {}})")), "unknown state \"hover\""));
}

// Whatever a scene or a script can set, each quad is finite and each glyph lies in its buffer.
TEST_F(Layout, RandomTreesAndEventsGiveOnlySoundQuads) {
  Random random{8};
  const auto pick = [&](const auto& choices) { return choices[random.below(choices.size())]; };
  const auto length = [&] { return pick(std::array{0.0F, 0.0F, 0.0F, 1.0F, -50.0F, 90.0F, 1e5F}); };
  const std::array words = {"", "a", "fi\n\n x ", "אב 12 cd", "e\u0301\xff微", "{@jump} {", " "};
  const std::array controls = {"key/down",  "key/left",   "key/tab",
                               "key/enter", "mouse/left", "key/delete"};
  std::vector nodes = {canvas};
  world().edit<ui::Canvas>(canvas)->modal = true;
  std::size_t glyphs = 0;
  for (int round = 0; round < 150; ++round) {
    const Entity node =
        add(text("n{}", round), pick(nodes), ui::Text{.text = pick(words)},
            Rect{.size = {length(), length()}, .stretch = {random.below(2), random.below(2)}});
    const std::array types = {&type_of<ui::Button>(),     &type_of<ui::Slider>(),
                              &type_of<ui::Toggle>(),     &type_of<ui::TextField>(),
                              &type_of<ui::ScrollList>(), &type_of<Stack>(),
                              &type_of<ui::Panel>(),      &type_of<ui::VirtualButton>()};
    world().add(node, *pick(types));
    world().add(node, *pick(types));
    nodes.push_back(node);
    if (round % 3 == 0) {
      world().remove<ui::Text>(node);
      tap("touch/contact");
    }
    point_at({random.below(1280), random.below(720)});
    send(pick(controls), static_cast<float>(random.below(2)));
    type(pick(words), pick(std::array{"text/typed", "text/composing"}));
    if (round % 7 == 6) {
      scene.destroy(nodes[1 + random.below(nodes.size() - 1)]);
      std::erase_if(nodes, [&](Entity each) { return !scene.valid(each); });
      tick();
    }
    const Overlay& overlay = user_interface.overlay({1280, 720});
    for (const OverlayQuad& quad : overlay.quads) {
      const Vec2 size = quad.area.size();
      ASSERT_TRUE(std::isfinite(size.x + size.y)) << round;
      if (quad.kind == QuadKind::Glyph) {
        ASSERT_LE(quad.source + static_cast<std::size_t>(size.x * size.y), overlay.coverage.size());
        ++glyphs;
      }
    }
  }
  EXPECT_GT(glyphs, 500U);
}

}  // namespace
}  // namespace helio::testing
