// How scripts reach the kinds of field, and the modules, that the shared test world has none of.
#include "helio/scene/spatial.hpp"
#include "helio/script/compile.hpp"
#include "helio/script/stubs.hpp"
#include "tests/script/script_world.hpp"

namespace helio::testing {
namespace {

struct Blast {
  float radius = 2;
  bool spent = false;
  std::int32_t fuse = 0;
};

struct Dud {};

struct Trap {
  std::variant<Dud, Blast> effect;
  std::array<float, 2> delays{};
};

void describe(Description<Blast>& type) {
  type.field("radius", &Blast::radius, "How far it reaches.", {.min = 0, .unit = "m"})
      .field("spent", &Blast::spent, {}, {.read_only = true})
      .field("fuse", &Blast::fuse, {}, {.hidden = true});
}

void describe(Description<Dud>& /*type*/) {}

void describe(Description<Trap>& type) {
  type.field("effect", &Trap::effect).field("delays", &Trap::delays, {}, {.max = 9});
}

struct Traps final : Module {
  [[nodiscard]] std::string_view name() const override { return "traps"; }
  void declare(Registry& registry) override { registry.component<Trap>(); }
  Status start(Simulation& /*simulation*/) override { return {}; }
};

struct TrapWorld : TestWorld {
  TrapWorld() {
    add_module<Traps>();
    add_module<Spatial>();
    add_module<ScriptHost>();
    start();
  }

  /// What `body` logs as the script of the node `e`, in a scene that also has `a` and `b`.
  std::string output(std::string_view body) {
    const std::string source =
        script_of(text("local e, a, b = self.entity, world.find('a'), world.find('b') {}", body));
    const Guid script =
        add_asset("main.lua", asset_type::script, must(compile_script(source, "main.lua")).cooked);
    std::array<SceneNode, 3> nodes = {{{"e", "e"}, {"a", "a"}, {"b", "b", {"loot"}}}};
    static_cast<Scripts*>(nodes[0].components.emplace_back(type_of<Scripts>()).data())->list = {
        {.asset = script}};
    const Status loaded =
        scene.load(add_asset("main.scene", asset_type::scene, encode_scene(nodes)));
    return loaded ? lines : error_of(loaded);
  }
};

TEST(ScriptVariants, AVariantIsATableWithOneKey) {
  EXPECT_EQ(TrapWorld().output(R"lua(
    local trap = e:add("Trap", { delays = { 1, 2 } })
    print(trap.effect.Dud ~= nil, trap.effect.Blast, trap.delays[2])
    trap.effect = { Blast = { radius = 5 } }
    trap.effect = { Blast = {} }
    print(trap.effect.Dud, trap.effect.Blast.radius, trap.effect.Blast.fuse))lua"),
            "true\tnil\t2.0\nnil\t5.0\tnil\n");
}

TEST(ScriptVariants, RangesAndReadOnlyAndHiddenFieldsHoldAtAnyDepth) {
  for (const auto& [code, cause] : std::initializer_list<std::pair<const char*, const char*>>{
           {"effect = 'Dud'",
            "Trap.effect: expected a table with one key, which is one of Dud, Blast"},
           {"effect = { Dud = {}, Blast = {} }", "expected a table with one key"},
           {"effect = { Blats = {} }", R"(did you mean "Blast"?)"},
           {"effect = { Blast = { radius = -1 } }", "Blast: radius: -1 is below the minimum"},
           {"effect = { Blast = { spent = true } }", "Blast: spent: it is read-only"},
           {"effect = { Blast = { fuse = 1 } }", R"(unknown field "fuse")"},
           {"delays = { 1 }", "expected a list of 2, not of 1"},
           {"delays = { 1, 10 }", "item 2: 10 is above the maximum"},
       }) {
    EXPECT_HAS(TrapWorld().output(text("e:add('Trap').{}", code)), cause);
  }
}

TEST(ScriptVariants, TheStubsGiveAlternativesUnitsAndRanges) {
  const std::string stubs = lua_stubs(TrapWorld().simulation.registry());
  EXPECT_HAS(stubs, "---@field effect { Dud?: Dud, Blast?: Blast }\n");
  EXPECT_HAS(stubs, "---@field radius number # How far it reaches. In m. At least 0.\n");
  EXPECT_HAS(stubs, "---@class (exact) Blast.Fields\n");
  EXPECT_FALSE(stubs.contains("fuse"));
}

TEST(ScriptSpatial, EachQueryFindsWhatTheScriptHasJustPlaced) {
  EXPECT_EQ(TrapWorld().output(R"lua(
    e:add("Camera")
    a:add("Shape")
    b:add("Bounds", { size = vec3(2, 2, 2) })
    a.Transform.position, b.Transform.position = vec3(0, 0, -3), vec3(0, 0, -8)
    local hit = spatial.ray(vec3(), vec3(0, 0, -20))
    print(hit.entity, hit.distance, spatial.ray(vec3(), vec3(0, 0, -20), { tag = "loot" }).point.z)
    print(spatial.ray(vec3(), vec3(0, 9, 0)), #spatial.sphere(vec3(), 7), #spatial.sphere(vec3(), 6))
    print(table.unpack(spatial.box(vec3(0, 0, -5), vec3(1, 1, 4), { ignore = a })))
    print(table.unpack(spatial.frustum(e, 16 / 9)))
    local near = spatial.nearest(vec3(0, 0, -9), { count = 5 })
    print(#near, near[1].entity, near[2].distance, #spatial.nearest(vec3(), { max_distance = 2 }))
    a:destroy()
    print(spatial.nearest(vec3())[1].entity))lua"),
            "Entity(a)\t2.5\t-7.0\n"
            "nil\t2\t1\n"
            "Entity(b)\n"
            "Entity(a)\tEntity(b)\n"
            "2\tEntity(b)\t5.5\t0\n"
            "Entity(b)\n");
}

TEST(ScriptSpatial, EachMistakeIsNamed) {
  for (const auto& [code, cause] : std::initializer_list<std::pair<const char*, const char*>>{
           {"spatial.frustum(a, 1)", "spatial.frustum: the node has no Camera"},
           {"e:add('Camera') spatial.frustum(e, 0)", "the aspect must be above 0"},
           {"spatial.sphere(vec3(), -1)", "the radius must not be negative"},
           {"spatial.box(vec3(), vec3(1, -1, 1))", "the size must not be negative"},
           {"spatial.nearest(vec3(), { count = -1 })", "count: -1 is below the minimum"},
           {"spatial.nearest(vec3(), { tags = 'x' })", R"(did you mean "tag"?)"},
       }) {
    EXPECT_HAS(TrapWorld().output(code), cause);
  }
}

}  // namespace
}  // namespace helio::testing
