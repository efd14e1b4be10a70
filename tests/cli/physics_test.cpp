// Physics as a user meets it: the playground example, the cook's errors, and Lua.
#include "tests/cli/program.hpp"

namespace helio::testing {
namespace {

struct Playground : Program {
  Playground() { copy(source_folder() / "examples/playground", "park"); }

  /// What the cook says once `before` is `after` in a file, which is then put back.
  [[nodiscard]] std::string refusal(std::string_view file, std::string_view before,
                                    std::string_view after) const {
    const std::string path = text("park/assets/{}", file);
    const std::string sound = read(path);
    edit(path, before, after);
    const Finished run = helio("cook park");
    EXPECT_EQ(run.status, 1) << after;
    write(path, sound);
    return run.err;
  }
  /// As errors name the line of the scene that has `part`.
  [[nodiscard]] std::string place_of(std::string_view part) const {
    const std::string scene = read("park/assets/main.scene");
    const auto before = std::string_view(scene).substr(0, scene.find(part));
    return text("assets/main.scene:{}:", 1 + std::ranges::count(before, '\n'));
  }
  /// Makes this the lift's script, which has a `RigidBody`, a `Collider` and a `Joint`.
  void script(std::string_view functions) const {
    write("park/assets/lift.lua", text("local Lift = {{}}\n{}\nreturn Lift", functions));
  }
};

TEST_F(Playground, EachExhibitDoesWhatItsReadmeSays) {
  static_cast<void>(succeeds("run park --headless --ticks 30 --dump early"));
  static_cast<void>(succeeds("run park --headless --ticks 240 --dump late"));
  EXPECT_FALSE(node_in("early", "crate").is_null());
  EXPECT_TRUE(node_in("late", "crate").is_null());
  EXPECT_FALSE(node_in("late", "spare_crate").is_null());
  EXPECT_TRUE(contains(read("late"), "/splinter"));
  EXPECT_NEAR(glm::distance(position_in("late", "wrecker"), {3, 4.7F, -2}), 4, 0.02);
  EXPECT_NEAR(position_in("late", "marble").y, 2.35, 0.021);
  EXPECT_NEAR(position_in("late", "ghost").y, 0.3, 0.021);
  EXPECT_NEAR(position_in("early", "lift").y, 0.2 + 0.5, 0.03);
  EXPECT_NEAR(position_in("late", "lift").y, 0.2 + 3 - 1, 0.1);
  EXPECT_GT(position_in("late", "boulder").z, -1);  // It has rolled down the hill.
  EXPECT_TRUE(near(position_in("late", "lantern"), {4.4F, 2, 3}, 0.01F));
}

TEST_F(Playground, ItHasOneHashOnAnyThreadsFromASnapshotFromAPackAndWithOutlines) {
  write("in", R"([{"tick": 0, "control": "key/w", "value": 1},
                  {"tick": 40, "control": "key/e", "value": 1},
                  {"tick": 50, "control": "key/c", "value": 1}])");
  const auto run = [&](std::string_view options) {
    return hash_of(text("run {} --headless --input in", options));
  };
  const std::string straight = run("park --ticks 200 --threads 1");
  static_cast<void>(run("park --ticks 70 --threads 4 --snapshot s"));
  EXPECT_EQ(run("park --ticks 200 --restore s --show-colliders"), straight);
  static_cast<void>(succeeds("pack park --out park.pack"));
  EXPECT_EQ(run("park.pack --ticks 200"), straight);
}

TEST_F(Playground, ShowingCollidersChangesThePicture) {
  const auto picture = [&](std::string_view options) {
    static_cast<void>(
        succeeds(text("run park --headless --ticks 2 --size 96x54 --screenshot s.png{}", options)));
    return read("s.png");
  };
  EXPECT_NE(picture(" --show-colliders"), picture(""));
}

TEST_F(Playground, AMistakeFailsWhenCookedWithItsPlace) {
  using Mistake = std::array<std::string_view, 3>;
  for (const auto& [before, after, message] : {
           Mistake{R"("Collider": { "size": [60, 1, 60])", R"("Collider": { "size": [60, 0, 60])",
                   "0 is below the minimum"},
           Mistake{R"("radius": 0.35)", R"("radius": 0)", "0 is below the minimum"},
           Mistake{R"("layer": "glass")", R"("layer": "glas")", R"(did you mean "glass"?)"},
           Mistake{"!debris", "!derbis", R"("hero": Character: mask: there is no layer "derbis")"},
           Mistake{R"("min": 0, "max": 3)", R"("min": 1, "max": 3)",
                   R"("lift": Joint: the limits)"},
       }) {
    const std::string said = refusal("main.scene", before, after);
    EXPECT_TRUE(contains(said, place_of(before)));
    EXPECT_TRUE(contains(said, message));
  }
  EXPECT_TRUE(contains(refusal("hill.json", "0.00", "7"), "assets/hill.json: row 1, column 1"));
  EXPECT_TRUE(contains(refusal("layers.json", "glass", "window"), place_of(R"("layer": "glass")")));
  static_cast<void>(succeeds("cook park"));
}

TEST_F(Playground, ANanOrAWrongNameFromAScriptIsRefusedWhereItIsSet) {
  std::string functions = R"(function Lift:on_start()
    local nan, node = 0 / 0, self.entity
    local bad, zero, body, joint = vec3(0, nan, 0), vec3(), node.RigidBody, node.Joint
    local function try(act) print(select(2, pcall(act))) end
  )";
  constexpr std::array statements = {
      "body.velocity = bad",
      "body.mass = nan",
      "body.damping = math.huge",
      "node.Collider.offset = bad",
      "node.Transform.position = bad",
      "world.find('hero').Character.platform_velocity = bad",
      "joint.max = nan",
      "node:add('Joint', { anchor = bad })",
      "body:impulse(bad)",
      "body:impulse(zero, bad)",
      "body:angular_impulse(bad)",
      "body:add_force(zero, bad)",
      "body:add_torque(bad)",
      "physics.raycast(zero, bad)",
      "physics.shapecast({ radius = nan }, zero, zero)",
      "physics.overlap({}, bad)",
  };
  for (const char* const statement : statements) {
    functions += text("try(function() {} end)\n", statement);
  }
  script(functions + "try(function() physics.raycast(zero, zero, { mask = { 'glas' } }) end) end");
  const Finished run = helio("run park --headless --ticks 30 --dump d");
  EXPECT_EQ(run.status, 0);
  for (std::size_t index = 0; index < statements.size(); ++index) {
    const std::size_t start = run.err.find(text("lift.lua:{}:", 6 + index));
    ASSERT_NE(start, std::string::npos) << statements[index] << run.err;
    EXPECT_TRUE(contains(run.err.substr(start, run.err.find('\n', start) - start),
                         "is not a finite number"));
  }
  EXPECT_TRUE(contains(run.err, R"(physics.raycast: mask: there is no layer "glas")"));
  EXPECT_NEAR(position_in("d", "lift").y, 0.7, 0.03);
}

TEST_F(Playground, AScriptGetsContactsAndQueriesAndItsSteadyTicksAllocateNothing) {
  script(R"(
    function Lift:on_start()
      self.stays = 0
      self.entity.Joint.motor_speed = 0
      world.find("wrecker"):destroy()
      world.find("boulder"):destroy()
      world.find("spare_crate").Transform:teleport(vec3(8, 1.3, 0))
    end
    function Lift:on_contact_enter(other, point, normal, speed)
      print("enter", other.name, math.floor(point.x + 0.5), math.floor(normal.y + 0.5), speed // 1)
    end
    function Lift:on_contact_stay() self.stays = self.stays + 1 end
    function Lift:on_update()
      local hit = physics.shapecast({ shape = "box" }, vec3(6, 9, -6), vec3(6, 0, -6), { mask = { "glass" } })
      local near = physics.overlap({ radius = 0.5 }, vec3(8, 0.6, 0), { mask = { "!debris" } })
      if time.tick == 299 then
        print(hit.entity.name, string.format("%.2f", hit.distance), #near, self.stays > 250)
        print("asleep", self.entity.RigidBody.sleeping)
      end
    end)");
  const Finished run = helio("run park --headless --ticks 300");
  EXPECT_TRUE(contains(run.err, "enter\tspare_crate\t8\t-1\t3.0"));  // √(2 × 9.81 × 0.5) = 3.1
  EXPECT_TRUE(contains(run.err, "pane\t6.45\t2\ttrue"));
  EXPECT_TRUE(contains(run.err, "asleep\ttrue"));
  const Value counted = *succeeds("run park --headless --ticks 290").find("tick_allocations");
  EXPECT_LT(counted.find("last_tick")->integer(), 150);
}

}  // namespace
}  // namespace helio::testing
