// The editor in a real window, with nothing but the mouse and the keys.
#include <csignal>

#include "helio/core/convert.hpp"
#include "helio/platform/process.hpp"
#include "tests/cli/program.hpp"
#include "tests/support/virtual_display.hpp"

namespace helio::testing {
namespace {

struct EditorWindow : Program {
  EditorWindow() {
    std::ignore = succeeds("new p");
    write("p/assets/tent.obj", "v -1 0 1\nv 1 0 1\nv 0 0 -1\nv 0 2 0\nf 1 2 4\nf 2 3 4\nf 3 1 4\n");
  }

  [[nodiscard]] Value landmarks() const {
    if (!stamp_of(*this / "marks")) {
      return Value::Object{{"frames", 0}};
    }
    return must(parse_json(read("marks"), {}));
  }
  [[nodiscard]] std::int64_t frames() const { return *landmarks().find("frames")->integer(); }
  [[nodiscard]] bool shows(std::string_view name) const {
    const Value all = landmarks();
    return all.find("places") != nullptr && all.find("places")->find(name) != nullptr;
  }
  [[nodiscard]] Vec2 place(std::string_view name) const {
    if (!eventually([&] { return shows(name); })) {
      throw std::runtime_error(text("the editor shows no {}\n{}", name, editor->err()));
    }
    return must(from_value<Vec2>(*landmarks().find("places")->find(name)));
  }

  void start() {
    must(remove_path(*this / "marks"));
    editor.emplace(command("edit p --size 1000x660 --landmarks marks"), path());
    std::ignore = place("viewport");
    act("search --name helio windowmove 0 0 windowfocus mousemove 500 200");
  }
  /// Waits until the editor has come to rest; or, if it cannot, until it has drawn a few frames.
  void act(const std::string& words, bool rests = true) const {
    const std::int64_t before = frames();
    ASSERT_TRUE(VirtualDisplay::xdotool(words));
    ASSERT_TRUE(eventually([&] {
      const Value all = landmarks();
      return all.find("frames")->integer() > before + 2 &&
             (!rests || *all.find("settled") == Value(true));
    })) << words
        << "\n"
        << editor->err();
  }
  static std::string move_to(Vec2 at) { return text("mousemove {:.0f} {:.0f}", at.x, at.y); }
  void click(std::string_view name) const { act(move_to(place(name)) + " click 1"); }
  void drag(Vec2 from, Vec2 to) const {
    act(move_to(from));
    act("mousedown 1", false);
    act(move_to(glm::mix(from, to, 0.3F)), false);
    act(move_to(to), false);
    act("mouseup 1");
  }
  void type_into(std::string_view field, std::string_view keys) const {
    click(field);
    act(text("key {} Return", keys));
  }
  /// Of the saved scene.
  [[nodiscard]] Value saved(std::string_view name, std::string_view component,
                            std::string_view field) const {
    const Value scene = must(parse_json(read("p/assets/main.scene"), {}));
    for (const Value& node : scene.find("nodes")->elements()) {
      if (*node.find(node.find("name") != nullptr ? "name" : "uid") == Value(name)) {
        const Value* const value = node.find("components")->find(component)->find(field);
        return value != nullptr ? *value : Value();
      }
    }
    return "no such node";
  }

  std::optional<Child> editor;
};

TEST_F(EditorWindow, DragsInAModelMovesItEditsThreeNodesUndoesPlaysAndSaves) {
  HELIO_NEED_DISPLAY(display);
  start();
  click("tool:Snap");
  drag(place("asset:assets/tent.obj"), place("viewport") + Vec2(-40, 60));
  act("key ctrl+s");
  const Vec3 dropped = must(from_value<Vec3>(saved("tent", "Transform", "position")));
  EXPECT_EQ(dropped, glm::round(dropped * Vec3(2, 0, 2)) / 2.0F);  // On the floor, and on the grid.
  EXPECT_EQ(*saved("tent", "Model", "asset").find("path"), Value("assets/tent.obj"));

  // With no snapping and no perspective, the gizmo goes as far as the mouse.
  click("tool:Snap");
  act("key 5");
  const Vec2 origin = place("gizmo:middle x");
  const Vec2 pull = glm::round(glm::normalize(place("gizmo:axis y") - origin) * 30.0F);
  drag(place("gizmo:axis y"), place("gizmo:axis y") + pull);
  EXPECT_NEAR(glm::distance(place("gizmo:middle x"), origin), 30, 1);

  click("node:floor");
  act(text("keydown shift {} click 1 keyup shift", move_to(place("node:ledge"))));
  type_into("field:Shape.roughness", "0 period 2 5");
  type_into("field:Shape.metallic", "1");
  act("key ctrl+z");

  act("key F5", false);
  std::ignore = place("timeline");
  act("key F9");
  act("key F5");
  EXPECT_FALSE(shows("timeline"));
  act("key ctrl+s");

  const Vec3 moved = must(from_value<Vec3>(saved("tent", "Transform", "position")));
  EXPECT_EQ(moved * Vec3(1, 0, 1), dropped);
  EXPECT_GT(moved.y, 1);
  for (const std::string_view name : {"floor", "ramp", "ledge"}) {
    EXPECT_EQ(saved(name, "Shape", "roughness"), Value(0.25)) << name;
    EXPECT_TRUE(saved(name, "Shape", "metallic").is_null()) << name;
  }
  EXPECT_EQ(saved("ball", "Shape", "roughness"), Value(0.3));
  EXPECT_EQ(must(from_value<Vec3>(saved("ball", "Transform", "position"))), Vec3(-3, 3, -3));
  VirtualDisplay::xdotool("key ctrl+q");
  const Finished ended = editor->wait();
  EXPECT_EQ(ended.status, 0) << ended.err;
  std::ignore = succeeds("run p --headless --ticks 1");
}

TEST_F(EditorWindow, KeepsTheSelectionUnderADragEachNodesOtherAnglesAndWhatIsBeingTyped) {
  HELIO_NEED_DISPLAY(display);
  const auto rotation_of = [&](std::string_view name) {
    return must(from_value<Quat>(saved(name, "Transform", "rotation")));
  };
  const Quat sun = rotation_of("sun");
  start();
  click("node:sun");
  act(text("keydown ctrl {} click 1 keyup ctrl", move_to(place("node:ball"))));
  // Over the viewport, and out of it again.
  act(move_to(place("asset:assets/tent.obj")));
  act("mousedown 1", false);
  act(move_to(place("viewport")), false);
  act(move_to(place("viewport") + 9.0F), false);
  act(move_to(place("label:Transform.scale")), false);
  act("mouseup 1");
  click("field:Transform.rotation.z");
  act("key 9 0 ctrl+s");
  const Quat roll = glm::angleAxis(glm::radians(90.0F), Vec3(0, 0, 1));
  EXPECT_NEAR(std::abs(glm::dot(rotation_of("ball"), roll)), 1, 1e-5);
  EXPECT_NEAR(std::abs(glm::dot(rotation_of("sun"), glm::normalize(sun) * roll)), 1, 1e-4);
  EXPECT_EQ(saved("tent", "Model", "asset"), Value("no such node"));

  click("node:ledge");
  act("key F2");
  act("key t o p ctrl+q");
  VirtualDisplay::xdotool("key Return");
  EXPECT_EQ(editor->wait().status, 0);
  EXPECT_TRUE(contains(read("p/assets/main.scene"), R"("name": "top")"));
}

TEST_F(EditorWindow, RestsWhenIdleAsksBeforeQuittingAndOffersWorkBackAfterAKill) {
  HELIO_NEED_DISPLAY(display);
  start();
  drag(place("splitter:left"), place("splitter:left") - Vec2(60, 0));
  const Vec2 splitter = place("splitter:left");
  drag(place("node:ball"), place("node:ledge"));
  click("node:ball");
  act("key F2");
  act("key o r b Return");
  act("key ctrl+q");
  click("button:Cancel");
  // A tooltip, and the viewport's last look at what has loaded, come within a second.
  std::int64_t before = -1;
  EXPECT_TRUE(eventually([&] {
    sleep_for(std::chrono::milliseconds(1200));
    return std::exchange(before, frames()) == frames();
  }));
  editor->signal(SIGKILL);
  editor->wait();

  start();
  click("button:Recover it");
  EXPECT_EQ(place("splitter:left"), splitter);
  act("key ctrl+q");
  VirtualDisplay::xdotool("key Return");
  EXPECT_EQ(editor->wait().status, 0);
  EXPECT_TRUE(
      contains(read("p/assets/main.scene"), "\"name\": \"orb\",\n      \"parent\": \"ledge\""));
}

}  // namespace
}  // namespace helio::testing
