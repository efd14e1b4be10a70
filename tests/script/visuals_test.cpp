// What scripts can do to a node's looks.
#include "helio/scene/material_asset.hpp"
#include "helio/scene/shader_asset.hpp"
#include "tests/script/script_world.hpp"

namespace helio::testing {
namespace {

std::string after_setting(std::string_view arguments) {
  return output_of(
      text(R"lua(local looks = self.entity:add("Materials", {{ list = {{ {{}}, {{}} }} }})
    looks:set({}) print(looks.list[1].params, looks.list[2].params.sway))lua",
           arguments));
}

TEST(ScriptVisuals, AUniformIsSetInItsOwnEntryUnlessItIsNotFinite) {
  EXPECT_EQ(after_setting("'sway', 0.5, 2"), "nil\t0.5\n");
  EXPECT_HAS(after_setting("'sway', 0.5, 3"), "there is no entry 3");
  EXPECT_HAS(after_setting("'sway', 0/0"), "sway must be finite");
  EXPECT_HAS(after_setting("'sway', {1, math.huge}"), "sway must be finite");
}

/// "leaf.material" has a shader with `sway` (0.25), `tint` and `count`, and sets `count` to 4.
struct Uniforms : ScriptWorld {
  explicit Uniforms(std::string_view body, std::string_view component = "Materials") {
    const std::array<std::uint32_t, 1> code{};
    const ShaderInterface declared{.parameters = {{"sway", ParameterKind::Float, Vec4(0.25F)},
                                                  {"tint", ParameterKind::Vec3, Vec4(1)},
                                                  {"count", ParameterKind::Int}}};
    const Guid shader =
        add_asset("leaf.shader", asset_type::shader, encode_shader({declared, code, code, code}));
    add_asset("leaf.material", asset_type::material,
              encode_material({.shader = shader, .params = Value::Object{{"count", 4}}}));
    add_asset("plain.material", asset_type::material, encode_material({}));
    must(load_script(
        script_of(text(R"(local e = self.entity local looks = e:add("{}", {{ list = list }}) {})",
                       component, body),
                  R"(local leaf = { asset = asset("leaf.material") } )"
                  R"(local list = { leaf, leaf, { asset = asset("plain.material") } } )"
                  R"(function S:say() local m = self.entity.Materials )"
                  R"(print(m:get("sway"), m:get("tint", 2), m:get("count")) end)")));
    step();
  }
};

TEST(ScriptVisuals, AWrongUniformIsAnErrorAtTheCallWithNothingDrawn) {
  for (const std::string_view component : {"Materials", "PostProcess"}) {
    const std::string typo = Uniforms("looks:set('swya', 1)", component).lines;
    EXPECT_HAS(typo, "main.lua:2:");
    EXPECT_HAS(typo, R"(the shader has no uniform "swya"; did you mean "sway"?)");
  }
  EXPECT_HAS(Uniforms("looks:set('sway', true)").lines, "sway: expected a number");
  EXPECT_HAS(Uniforms("looks:set('sway', 1, 3)").lines, "plain.material has no shader");
  const std::string tween = Uniforms("self:tween(e, 'Materials.swya', 1, 1)").lines;
  EXPECT_HAS(tween, "main.lua:2:");
  EXPECT_HAS(tween, R"(no uniform "swya")");
}

TEST(ScriptVisuals, AUniformIsTweenedFromTheValueOfItsShaderOrItsMaterial) {
  Uniforms game(R"(self:tween(e, "Materials.sway", 1.25, 1) self:tween(e, "Materials.count", 8, 1)
      self:tween(e, "Materials.2.tint", vec3(1, 0, 3), 1) self:after(0.5, "say") self:say())");
  game.step(40);
  EXPECT_EQ(game.lines, "0.25\tvec3(1, 1, 1)\t4\n0.75\tvec3(1, 0.5, 2)\t6\n");
}

TEST(ScriptVisuals, ANumberThatIsGivenForAStringIsToldOfTostring) {
  EXPECT_HAS(output_of("self.entity.name = 100"), "not a number; use tostring");
}

}  // namespace
}  // namespace helio::testing
