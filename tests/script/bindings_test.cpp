#include "tests/script/script_world.hpp"

namespace helio::testing {
namespace {

std::string with_health(std::string_view body) {
  return output_of(text("local e = self.entity local h = e:add('Health') {}", body));
}

TEST(ScriptBindings, ComponentsAreLiveViews) {
  ScriptWorld world;
  must(world.load_script(R"lua(
    local S = {}
    function S:on_create()
      print(self.entity.Health)
      self.health = self.entity:add("Health", { lives = 2.0, wounds = { "arm" } })
      self.health.mood, self.health.attacker = "angry", self.entity
      self.health.cry = asset("cry.wav")
      self.entity:add("Light")  -- Moves the entity's components in memory.
    end
    function S:on_update()
      local h = self.health
      print(h == self.entity.Health, h.points, h.lives, h.mood, h.attacker, h.cry, h.wounds[1])
      h.attacker, h.wounds = nil, { "leg", "ear" }
      print(h:heal(1))
    end
    return S)lua"));
  const Entity hero = world.node("hero");
  world.world().edit<Health>(hero)->points = 7;
  world.step();
  EXPECT_EQ(world.lines, "nil\ntrue\t7.0\t2\tangry\tEntity(hero)\tasset(cry.wav)\tarm\n8.0\n");
  const Health& health = *world.world().get<Health>(hero);
  EXPECT_EQ(health.attacker, Entity());
  EXPECT_EQ(health.wounds, (std::vector<std::string>{"leg", "ear"}));
}

TEST(ScriptBindings, EachMistakeIsNamed) {
  for (const auto& [code, cause] : std::initializer_list<std::pair<const char*, const char*>>{
           {"print(h.pionts)", R"(Health has no field "pionts"; did you mean "points"?)"},
           {"h.secret = 1", R"(Health has no field "secret")"},
           {"print(e.Helth)", R"(did you mean "Health"?)"},
           {"print(e[1])", "Entity: expected a name, not a number"},
           {"world.fnd('x')", R"(world has no field "fnd"; did you mean "find"?)"},
           {"h.dead = true", "Health.dead is read-only"},
           {"e.Health = {}", "use :add and :remove"},
           {"e.Transform.forward = vec3()", "Transform.forward is read-only"},
           {"h.points = -1", "Health.points: -1 is below the minimum, 0"},
           {"h.points = '1'", "Health.points: expected a number, not a string"},
           {"h.points = 0/0", "not a finite number"},
           {"h.lives = 1.5", "expected a whole number of 32 bits, not 1.5"},
           {"h.lives = 1 << 31", "expected a whole number of 32 bits"},
           {"h.mood = 'angy'", R"(did you mean "angry"?)"},
           {"h.attacker = h", "expected an entity, not a component"},
           {"h.cry = 'cry.wav'", R"(expected an asset, from asset("path"), not a string)"},
           {"h.cry = asset('main.lua')", "sound"},
           {"h.wounds = {'a', 2}", "Health.wounds: item 2: expected a string"},
           {"h.wounds = {[2] = 'a'}", "expected a list"},
           {"e.Transform.scale = vec2()", "expected a vec3, not a vec2"},
           {"e.Transform.rotation = quat(0, 0, 0, 0)", "this is no rotation"},
           {"e.Transform:translate(1e39, 0, 0)", "Transform:translate: x: inf is not a finite"},
           {"e.Transform:translate(1, 2)", "z: expected a number, not nil"},
           {"e.Transform.translate(1, 2, 3)", "call Transform:translate with a colon"},
           {"h:heal(-1)", "Health:heal: that would hurt"},
           {"h:heal(1, 2)", "too many arguments: it takes 1"},
           {"combat.strike(e)", "combat.strike: by: expected an entity, not nil"},
           {"combat.aim(vec3(), {rnage = 1})", R"(options: unknown field "rnage"; did you mean)"},
           {"combat.aim(vec3(), {1})", "expected named fields, of range, ignore"},
           {"e:add('Helth')", R"(unknown component "Helth")"},
           {"e:add('Health', {dead = true})", "Health: dead: it is read-only"},
           {"e:add('Scripts')", "fixed by its scene"},
           {"e:remove('Transform')", "every node has a Transform"},
           {"e:remove('Health') print(h.points)", "no longer has a Health"},
           {"e:remove('Health') h:heal(1)", "no longer has a Health"},
           {"e:destroy() print(e.name)", "the entity is destroyed"},
           {"e:destroy() h.points = 1", "the entity is destroyed"},
           {"e:destroy() combat.strike(e, e)", "target: the entity is destroyed"},
           {"asset('cry.wave')", "cry.wav"}}) {
    const std::string output = with_health(code);
    EXPECT_HAS(output, "main.lua:2: node \"hero\": ") << code;
    EXPECT_HAS(output, cause) << code;
  }
}

TEST(ScriptBindings, ARefusedWriteChangesNothing) {
  EXPECT_EQ(with_health("pcall(function() h.points = -1 end) "
                        "pcall(e.add, e, 'Health', {points = 1, lives = 'x'}) "
                        "pcall(e.add, e, 'Light', {kind = 'x'}) print(h.points, e.Light)"),
            "100.0\tnil\n");
}

TEST(ScriptBindings, OnlyARealChangeMarksAComponent) {
  ScriptWorld world;
  must(world.load_script(R"lua(
    local S = {}
    function S:on_create() self.entity:add("Health") end
    function S:on_update()
      local h = self.entity.Health
      h.points, h.wounds = time.tick == 1 and 5 or h.points, time.tick == 3 and {"a"} or h.wounds
    end
    return S)lua"));
  ChangeCursor cursor;
  world.world().advance(cursor);
  std::string changes;
  for (int tick = 0; tick < 5; ++tick) {
    world.step();
    world.world().each_changed<Health>(
        cursor, [&](Entity, const Health&) { changes += std::to_string(tick); });
  }
  EXPECT_EQ(changes, "13");
}

TEST(ScriptBindings, ANodeThatIsPutWhereItIsHasNotMoved) {
  ScriptWorld world;
  must(world.load_script(R"lua(
    local S = {}
    function S:on_update()
      local t = self.entity.Transform
      t:translate(time.tick == 2 and 1 or 0, 0, 0)
      t.world_position = time.tick == 4 and vec3(0, 3, 0) or t.world_position
      t:look_at(t.position + vec3(time.tick >= 6 and 1 or 0, 0, -1))
    end
    return S)lua"));
  ChangeCursor cursor;
  world.world().advance(cursor);
  std::string changes;
  for (int tick = 0; tick < 8; ++tick) {
    world.step();
    world.world().each_changed<Transform>(
        cursor, [&](Entity, const Transform&) { changes += std::to_string(tick); });
  }
  EXPECT_EQ(changes, "246");
}

TEST(ScriptBindings, FunctionsTakeOptionsAndGiveTablesOrNil) {
  EXPECT_EQ(output_of("local aim = combat.aim(vec3(0, 1, 0)) print(aim.point, aim.note) "
                      "aim = combat.aim(vec3(0, 1, 0), near) print(aim.point, aim.note) "
                      "print(combat.aim(vec3(), {ignore = self.entity}).note, "
                      "combat.aim(vec3(), {range = 0}))",
                      "local near = {range = 2}"),
            "vec3(0, 10, 0)\tall\nvec3(0, 2, 0)\tall\nsome\tnil\n");
}

TEST(ScriptBindings, ScriptsFindAndMoveNodes) {
  ScriptWorld world;
  world.add_script("main.lua", script_of(R"lua(
    local e, hand = self.entity, self.entity:find("arm/hand")
    print(world.find("hand") == hand, world.find("foot"), world.tagged("arm_tag")[1], e.parent)
    print(e.children[1].name, hand.parent:has_tag("arm_tag"), #world.with("Scripts"), time.tick)
    e.Transform:translate(1, 2, 3)
    hand.Transform.world_position = vec3(1, 0, 3)
    print(hand.Transform.position)
    hand.parent, hand.name = nil, "stump"
    print(hand.Transform.position, world.find("stump").uid)
    e.children[1]:destroy()
    print(#e.children, hand.valid)
    world.quit())lua"));
  must(world.scene.load(
      world.add_scene("a.scene", {{"hero", "main.lua"}, {"arm", "", 0}, {"hand", "", 1}})));
  EXPECT_EQ(world.lines,
            "true\tnil\tEntity(arm)\tnil\narm\ttrue\t1\t0\nvec3(0, -2, 0)\nvec3(1, 0, 3)\thand\n"
            "0\ttrue\n");
  EXPECT_TRUE(world.simulation.quitting());
}

TEST(ScriptBindings, MovingANodeAllocatesNothing) {
  ScriptWorld world;
  must(world.load_script(R"lua(
    local S = {}
    function S:on_update(dt)
      self.entity.Transform:translate(dt, time.tick, 0)
      self.entity.Health.points = self.entity.Health.points + 1
    end
    function S:on_create() self.entity:add("Health") end
    return S)lua"));
  world.step();
  const std::size_t before = world.host.memory_bytes();
  world.step(59);
  EXPECT_EQ(world.host.memory_bytes(), before);
  EXPECT_TRUE(near(world.world().get<Transform>(world.node("hero"))->position, {1, 59 * 30, 0}));
}

constexpr std::string_view script_with_properties = R"lua(
  local S = { props = {
    count = 1, rate = 1.0, on = false, label = "a", at = vec3(), tint = color(1, 1, 1),
    route = { vec2(1, 2) }, cry = asset("cry.wav"), skin = prop.asset(), friend = prop.entity(),
    speed = prop.number(2, { min = 0, max = 9 }), gait = prop.enum{ "walk", "run" },
  } }
  function S:on_create()
    print(self.count, self.rate, self.on, self.label, self.at, self.tint, self.route[1], self.cry,
          self.skin, self.friend, self.speed, self.gait)
    self.route[1] = "changed"
  end
  return S)lua";

std::string output_with_properties(std::string_view props) {
  ScriptWorld world;
  world.add_script("p.lua", script_with_properties);
  const Status loaded = world.scene.load(world.add_scene(
      "a.scene",
      {{"hero", text(R"([{{"asset": "p.lua", "props": {}}}])", props)}, {"b", "p.lua"}}));
  return loaded ? world.lines : error_of(loaded);
}

TEST(ScriptProperties, ScenesSetThemAndEachInstanceHasItsOwnDefaults) {
  const std::string defaults =
      "1\t1.0\tfalse\ta\tvec3(0, 0, 0)\tcolor(1, 1, 1, 1)\tvec2(1, "
      "2)\tasset(cry.wav)\tnil\tnil\t2\t"
      "walk\n";
  EXPECT_EQ(output_with_properties("{}"), defaults + defaults);
  EXPECT_EQ(output_with_properties(R"({"count": 3.0, "rate": 2, "on": true, "label": "é",
      "at": [1, 2, 3], "tint": "#00ff00", "route": [{"vec3": [4, 5, 6]}], "cry": null,
      "skin": "p.lua", "friend": {"node": "b"}, "speed": 2.5, "gait": "run"})"),
            "3\t2.0\ttrue\té\tvec3(1, 2, 3)\tcolor(0, 1, 0, 1)\tvec3(4, 5, 6)\tnil\tasset(p.lua)\t"
            "Entity(b)\t2.5\trun\n" +
                defaults);
}

TEST(ScriptProperties, AValueThatDoesNotFitFailsTheLoad) {
  for (const auto& [props, cause] : std::initializer_list<std::pair<const char*, const char*>>{
           {R"({"sped": 1})", R"(unknown property "sped"; did you mean "speed"?)"},
           {R"({"speed": 10})", "props.speed: 10 is above the maximum, 9"},
           {R"({"count": "1"})", R"(props.count: expected a number, not the string "1")"},
           {R"({"on": 1})", "props.on: expected true or false"},
           {R"({"label": 1})", "props.label: expected a string"},
           {R"({"at": [1, 2]})", "props.at: expected [x, y, z]"},
           {R"({"route": 1})", "props.route: expected a table"},
           {R"({"cry": "p.lua"})", "props.cry: "},
           {R"({"friend": "b"})", R"({"node": "uid"})"},
           {R"({"gait": "ran"})", R"(did you mean "run"?)"},
           {"[1]", "props: expected named values"}}) {
    const std::string output = output_with_properties(props);
    EXPECT_HAS(output, "a.scene: node \"hero\": p.lua: ");
    EXPECT_HAS(output, cause);
  }
}

TEST(ScriptProperties, ABadDeclarationFailsTheLoad) {
  EXPECT_EQ(output_of("", "S.props = {f = print}"),
            "main.lua: props: f: expected data, not a function");
  EXPECT_HAS(output_of("", "S.props = {after = 1}"), "the name \"after\" is taken");
  EXPECT_HAS(output_of("", "S.props = {t = {}} S.props.t.t = S.props.t"), "contains itself");
  EXPECT_HAS(output_of("", "S.props = {n = prop.number(5, {max = 1})}"),
             "main.lua:1: the default: 5 is above the maximum, 1");
  EXPECT_HAS(output_of("prop.entity()"), "`prop` declares a property");
}

TEST(ScriptProperties, SpawnSetsThoseOfTheRoot) {
  ScriptWorld world;
  world.add_script("p.lua", script_with_properties);
  world.add_scene("p.scene", {{"p", R"([{"asset": "p.lua", "props": {"count": 5, "on": true}}])"}});
  must(world.load_script(script_of(R"lua(
    local made = world.spawn(asset("p.scene"), { position = vec3(1, 0, 0), parent = self.entity,
      props = { count = 7, at = vec3(0.1, 0, 0), route = { quat() }, friend = self.entity } })
    print(made.Transform.position, made.parent, made:script("p").count)
    print(pcall(world.spawn, asset("p.scene"), { props = { cuont = 1 } }))
    print(#world.with("Scripts")))lua")));
  EXPECT_EQ(
      world.lines,
      "7\t1.0\ttrue\ta\tvec3(0.1, 0, 0)\tcolor(1, 1, 1, 1)\tquat(0, 0, 0, 1)\tasset(cry.wav)\t"
      "nil\tEntity(hero)\t2\twalk\nvec3(1, 0, 0)\tEntity(hero)\t7\n"
      "false\tworld.spawn: unknown property \"cuont\"; did you mean \"count\"?\n2\n");
}

}  // namespace
}  // namespace helio::testing
