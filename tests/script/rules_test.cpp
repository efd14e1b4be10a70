#include "helio/core/portable_math.hpp"
#include "tests/script/script_world.hpp"

namespace helio::testing {
namespace {

constexpr std::string_view where_state_belongs = "state belongs on self or in world.state";

TEST(ScriptRules, NothingThatAFileMadeCanBeWrittenOnceItHasLoaded) {
  constexpr std::string_view top =
      "old = 1 local count, list, deep = 0, {2, 1}, {a = {b = 1}} "
      "local function counter() local n = 0 return function() n = n + 1 end end "
      "local bump = counter() bump() count = 1 function S.helper() end";
  for (const char* const write : {"new = 1",
                                  "old = 2",
                                  "_G.old = 2",
                                  "function late() end",
                                  "S.x = 1",
                                  "S.helper = nil",
                                  "count = 2",
                                  "local a; a, count = 1, 2",
                                  "function count() end",
                                  "list[1] = 0",
                                  "deep.a.b = 2",
                                  "table.insert(list, 3)",
                                  "table.remove(list)",
                                  "table.sort(list)",
                                  "table.move({1}, 1, 1, 1, list)",
                                  "rawset(list, 1, 0)",
                                  "math.pi = 3",
                                  "string.x = 1",
                                  "world.state = {}",
                                  "_ENV = {}",
                                  "getmetatable(self).x = 1"}) {
    const std::string output = output_of(write, top);
    EXPECT_HAS(output, "main.lua:2: node \"hero\": cannot set") << write;
    EXPECT_HAS(output, where_state_belongs) << write;
  }
  EXPECT_EQ(output_of("bump()", top),
            text("main.lua:1: node \"hero\": cannot set the file-level local \"n\" once the file "
                 "has loaded; {}\n  called from main.lua:2\n",
                 where_state_belongs));
  EXPECT_HAS(output_of("setmetatable(list, nil)", top), "metatable of a constant table");
  EXPECT_HAS(output_of("setmetatable(self, nil)"), "metatable of self");
  EXPECT_HAS(output_of("it()", "local it = ('ab'):gmatch('.')"), "an iterator cannot outlast");
  EXPECT_HAS(output_of("it()", "local it = pairs({1})"), "an iterator cannot outlast");
}

TEST(ScriptRules, ClosuresMadeDuringACallbackWriteTheirVariables) {
  EXPECT_EQ(output_of("local bump = counter() bump() print(bump())",
                      "local function counter() local n = 0 "
                      "return function() n = n + 1 return n end end"),
            "2\n");
}

TEST(ScriptRules, ConstantTablesReadAsOrdinaryOnes) {
  EXPECT_EQ(output_of(R"lua(
    print(#list, list[2], rawget(list, 1), rawlen(list), table.concat(list), table.unpack(list))
    for key, value in pairs(named) do print(key, value, next(named)) end
    print(getmetatable(list), getmetatable(origin) == Point, origin:sum(), lazy.k == lazy)
    print((origin + Point.new(2)):sum(), getmetatable(Point.new(1)) == Point)
  )lua",
                      "local list, named, Point = {'a', 'b'}, {k = 1}, {} Point.__index = Point "
                      "function Point.new(x) return setmetatable({x = x}, Point) end "
                      "function Point:sum() return self.x end "
                      "function Point.__add(a, b) return Point.new(a.x + b.x) end "
                      "local origin = Point.new(5) "
                      "local lazy = setmetatable({}, {__index = function(t) return t end})"),
            "2\tb\ta\t2\tab\ta\tb\nk\t1\tk\t1\nnil\ttrue\t5\ttrue\n7\ttrue\n");
}

TEST(ScriptRules, ALoadingFileCannotTouchTheGame) {
  for (const char* const use : {"world.find('hero')", "local state = world.state", "math.random()",
                                "local now = time.now", "world.emit('x')"}) {
    const std::string output = output_of("", use);
    EXPECT_HAS(output, "main.lua:1: ");
    EXPECT_HAS(output, "cannot be used while a file loads");
  }
}

TEST(ScriptRules, NothingReachesFilesTheClockOrTheCollector) {
  EXPECT_EQ(output_of("print(coroutine or io or os or debug or package or load or loadfile or "
                      "dofile or collectgarbage or string.dump or getmetatable(''))"),
            "nil\n");
  EXPECT_HAS(output_of("setmetatable({}, {__mode = 'k'})"), "no weak tables");
  EXPECT_HAS(output_of("setmetatable({}, {__gc = print})"), "no weak tables");
  EXPECT_HAS(output_of("print(t)", "local m = {} local t = setmetatable({}, m) m.__mode = 'v'"),
             "no weak tables");
  EXPECT_EQ(output_of("local m = {} local t = setmetatable({{}}, m) m.__mode = 'v' "
                      "for i = 1, 100000 do local garbage = {} end print(t[1])"),
            "table\n");
}

TEST(ScriptRules, NoAddressIsPrinted) {
  EXPECT_EQ(output_of("print({}, print, tostring(S), ('%s %5s %%p'):format({}, S.on_start), "
                      "self.entity, self.entity.Transform, asset('cry.wav'))"),
            "table\tfunction\ttable\ttable function %p\tEntity(hero)\tTransform(hero)\t"
            "asset(cry.wav)\n");
  EXPECT_HAS(output_of("print(string.format('%-20p', {}))"), "would print an address");
}

TEST(ScriptRules, PairsAndNextGoInKeyOrder) {
  EXPECT_EQ(output_of(R"lua(
    local t = {b = 0, [10] = 0, a = 0, [-1] = 0, [2.5] = 0, B = 0, [true] = 0, [2] = 0}
    for _, iterate in ipairs{pairs, function(x) return next, x end} do
      local keys = {}
      for key in iterate(t) do keys[#keys + 1] = tostring(key); t.b = nil end
      print(table.concat(keys, " "))
    end
  )lua"),
            "-1 2 2.5 10 B a true\n-1 2 2.5 10 B a true\n");
  EXPECT_HAS(output_of("pairs({[{}] = 1})"), "a key is a table, which has no order");
}

TEST(ScriptRules, LengthDependsOnlyOnTheKeysAndIsABorder) {
  EXPECT_EQ(output_of(R"lua(
    for _ = 1, 300 do
      local holed, built = {}, {}
      for i = 1, 40 do holed[i] = i end
      for _ = 1, math.random(0, 6) do holed[math.random(40)] = nil end
      for i = 40, 1, -1 do built[i] = holed[i] end
      assert(#holed == #built and (#holed == 0 or holed[#holed]) and not holed[#holed + 1])
      assert(select("#", table.unpack(holed)) == #built)
      table.insert(holed, 0); table.insert(built, 0)
      assert(table.remove(holed, 1) == table.remove(built, 1))
      for i = 1, 41 do assert(holed[i] == built[i]) end
    end
    print(#self.items)
  )lua"),
            "main.lua:14: node \"hero\": attempt to get the length of self.items, which is nil\n");
}

TEST(ScriptRules, InsertAndRemoveShiftAsLuasManualSays) {
  EXPECT_EQ(output_of("local t = {'b'} table.insert(t, 'd') table.insert(t, 1, 'a') "
                      "table.insert(t, 3, 'c') print(table.concat(t), table.remove(t, 2), "
                      "table.remove(t), table.concat(t, ','), table.remove({}), "
                      "(pcall(table.insert, t, 9, 1)), (pcall(table.remove, t, 9)))"),
            "abcd\tb\td\ta,c\tnil\tfalse\tfalse\n");
}

TEST(ScriptRules, SortIsStable) {
  EXPECT_EQ(output_of(R"lua(
    for size = 0, 70 do
      local list = {}
      for i = 1, size do list[i] = {rank = math.random(5), place = i} end
      table.sort(list, function(a, b) return a.rank < b.rank end)
      assert(#list == size)
      for i = 2, size do
        local a, b = list[i - 1], list[i]
        assert(a.rank < b.rank or (a.rank == b.rank and a.place < b.place))
      end
    end
    local words = {"c", "a", "b"} table.sort(words) print(table.concat(words))
  )lua"),
            "abc\n");
}

TEST(ScriptRules, RandomNumbersComeFromTheRunsSeed) {
  ScriptWorld world(7);
  must(world.load_script(script_of("print(math.random(0), math.random(10, 15), math.random(4))")));
  Random expected{7};
  const auto bits = static_cast<std::int64_t>(expected.next());
  const std::uint64_t second = 10 + expected.below(6);
  EXPECT_EQ(world.lines, text("{}\t{}\t{}\n", bits, second, 1 + expected.below(4)));
  EXPECT_HAS(output_of("math.randomseed(1)"), "seeded by the run");
  EXPECT_HAS(output_of("math.random(2, 1)"), "interval is empty");
}

TEST(ScriptRules, MathIsThePortableOne) {
  std::string body;
  for (const double x : {0.1, 0.37, 0.83}) {
    body += text(
        "assert(math.sin({0}) == {1} and math.cos({0}) == {2} and math.tan({0}) == {3} and "
        "math.asin({0}) == {4} and math.acos({0}) == {5} and math.atan({0}, -2) == {6} and "
        "math.exp({0}) == {7} and math.log({0}) == {8} and {0}^7.3 == {9})\n",
        x, portable::sin(x), portable::cos(x), portable::tan(x), portable::asin(x),
        portable::acos(x), portable::atan2(x, -2), portable::exp(x), portable::log(x),
        portable::pow(x, 7.3));
  }
  EXPECT_EQ(output_of(body + "print(math.log(1000, 10), math.log(8, 2), math.clamp(7, 0, 5), "
                             "math.lerp(2, 4, 0.25))"),
            "3.0\t3.0\t5\t2.5\n");
}

TEST(ScriptRules, VectorsAreImmutableValues) {
  EXPECT_HAS(output_of("self.entity.Transform.position.x = 1"), "position:with{ x = 1 }");
  EXPECT_HAS(output_of("print(vec3().lenght)"), "did you mean \"length\"?");
  EXPECT_HAS(output_of("print(vec2().z)"), "a vec2 has no field \"z\"");
  EXPECT_HAS(output_of("print(vec3() + vec2())"), "expected a vec3, not a vec2");
  EXPECT_HAS(output_of("print(vec3(1, 2))"), "vec3 takes 3 numbers, not 2");
  EXPECT_HAS(output_of("print(vec3():with{w = 1})"), "some of \"xyz\"");
  EXPECT_EQ(output_of(R"lua(
    local v = vec3(3, 0, 4)
    print(v:with{y = 1}, -v + 2 * v, v / 2, v:length(), v:normalized(), vec2(1, 2) / 0)
    print(v == vec3(3, 0, 4), vec3():normalized(), v:cross(vec3(0, 1, 0)), v:dot(v))
    print(vec2(0, 0):lerp(vec2(2, 4), 0.5), vec2(1, 1):distance(vec2(4, 5)), vec2(1, 1) / 2)
    print(color("#ff000000"), color(1, 0.5, 0) * 2, color(1, 0, 0) + color(0, 1, 0), quat())
    local quarter = quat.axis_angle(vec3(0, 2, 0), math.pi / 2)
    local function near(a, b) assert(a:distance(b) < 1e-6, tostring(a)) end
    near(quarter * vec3(1, 0, 0), vec3(0, 0, -1))
    near(quarter * quarter:inverse() * v, v)
    near(quat.yaw_pitch_roll(math.pi / 2) * v, vec3(4, 0, -3))
    near(quat.look_rotation(v) * vec3(0, 0, -1), v / 5)
    near(quat.from_to(vec3(2, 0, 0), vec3(0, 0, -3)) * v, quarter * v)
    near(quat.from_to(v, -v) * v, -v)
    near(quat.from_to(vec3(), v) * v, v)
    near(quat():slerp(quarter, 0.5) * vec3(1, 0, 0), vec3(1, 0, -1):normalized())
  )lua"),
            "vec3(3, 1, 4)\tvec3(3, 0, 4)\tvec3(1.5, 0, 2)\t5.0\tvec3(0.6, 0, 0.8)\t"
            "vec2(inf, inf)\n"
            "true\tvec3(0, 0, 0)\tvec3(-4, 0, 3)\t25.0\n"
            "vec2(1, 2)\t5.0\tvec2(0.5, 0.5)\n"
            "color(1, 0, 0, 0)\tcolor(2, 1, 0, 1)\tcolor(1, 1, 0, 1)\tquat(0, 0, 0, 1)\n");
}

/// Runs `body` in a tick, after another script has started it, and expects the run to end.
std::string last_words(std::string_view body, const ScriptLimits& limits) {
  ScriptWorld world(0, limits);
  must(
      world.load_script(text("local S = {{}} function S:on_go()\n{}\nend "
                             "function S:on_update() self.entity:send('go') print('after') end "
                             "return S",
                             body)));
  world.step(2);
  EXPECT_TRUE(world.simulation.quitting()) << body;
  EXPECT_EQ(world.log.faults(), 1U) << body;
  EXPECT_FALSE(world.lines.contains("after")) << body;
  return world.lines;
}

TEST(ScriptRules, AnEndlessLoopEndsTheRunEvenIfErrorsAreCaught) {
  for (const char* const loop :
       {"while true do end", "local function f() return f() end f()",
        "while true do pcall(function() while true do local t = {} end end) end",
        "local function f() while true do end end xpcall(f, f)"}) {
    EXPECT_HAS(last_words(loop, {.time = std::chrono::milliseconds(40)}),
               "main.lua:2: node \"hero\": scripts ran for over 0.04 seconds");
  }
}

TEST(ScriptRules, RunawayMemoryEndsTheRunEvenIfErrorsAreCaught) {
  for (const char* const hoard :
       {"local t = {} while true do t[#t + 1] = {} end", "local s = 'x' while true do s = s..s end",
        "pcall(string.rep, 'x', 1 << 40)", "local s = ('x'):rep(1 << 40)"}) {
    EXPECT_HAS(last_words(hoard, {.memory_bytes = 2 << 20}), "more than their 2 MiB of memory");
  }
}

TEST(ScriptRules, GarbageDoesNotCountAgainstTheCap) {
  ScriptWorld world(0, {.memory_bytes = 2 << 20});
  must(world.load_script(
      script_of("self.kept = ('x'):rep(1400000) "
                "for i = 1, 200 do local s = ('y'):rep(100000) end print('ok')")));
  EXPECT_EQ(world.lines, "ok\n");
}

TEST(ScriptRules, OrdinaryErrorsCanBeCaught) {
  EXPECT_EQ(output_of("print(pcall(error, 'x')) print(pcall(math.max, 1, 2))"
                      "print(xpcall(error, function(e) return e .. '!' end, 'y'))"
                      "print(xpcall(math.max, print, 3, 4)) print(pcall(world.find))"),
            "false\tx\ntrue\t2\nfalse\ty!\ntrue\t4\n"
            "false\tworld.find: name: expected a string, not nil\n");
}

}  // namespace
}  // namespace helio::testing
