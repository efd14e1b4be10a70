// Shaders and material files: what is reflected, what is cooked again, and what errors say.
#include "helio/cook/database/move.hpp"
#include "helio/scene/material_asset.hpp"
#include "helio/scene/shader_asset.hpp"
#include "tests/cook/support/test_project.hpp"

namespace helio::testing {
namespace {

constexpr std::string_view empty_surface = "void surface(inout Surface s) {}\n";

std::string material_file(std::string_view members) {
  return text("{{\"format\": \"helio.material\", \"version\": 1,\n{}}}", members);
}

struct Shading : ::testing::Test, TestProject {};

TEST_F(Shading, UniformsAreReflectedThroughMacrosAndIncludesInTheirOrder) {
  write("assets/lib/wind.glsl", "uniform vec2 wind = vec2(-1.5, 2);\n#include \"wind.glsl\"");
  write("assets/a.shader", R"(#version 460
      #define GAIN 2.5f
      #include "lib/wind.glsl"
      #include "assets/lib/wind.glsl"
      #if 0
      uniform float never;
      #endif
      /* uniform float nor_this; */ uniform float gain = GAIN;
      uniform highp vec4 tint = vec4(0.5);
      uniform sampler2D noise;
      struct Wave { float gain; vec2 wind[2]; };
      const vec2[2] ways = vec2[2](vec2(1), vec2(-1)), more = ways;
      float twice = 2 * gain, thrice;
      void surface(inout Surface s) {
        Wave wave = Wave(twice, more);
        s.roughness = wave.gain - -wave.wind[0].x + 1.e-3;
        s.color *= tint * texture(noise, wind);
      })");
  must_cook();
  const ShaderInterface found = must(decode_shader(cooked("assets/a.shader"))).interface;
  std::string list;
  for (const auto& [name, kind, initial] : found.parameters) {
    list += text("{} {} {} {} {}; ", parameter_kind_names[std::to_underlying(kind)], name,
                 initial.x, initial.y, initial.w);
  }
  EXPECT_EQ(
      list,
      "vec2 wind -1.5 2 0; float gain 2.5 0 0; vec4 tint 0.5 0.5 0.5; sampler2D noise 0 0 0; ");
  EXPECT_FALSE(found.post || found.reads_scene_color || found.reads_scene_depth);
}

TEST_F(Shading, AnIncludeIsADependencyHoweverDeep) {
  write("assets/lib/outer.glsl", "#include \"../inner.glsl\"");
  write("assets/a.shader",
        "#include \"lib/outer.glsl\"\nvoid surface(inout Surface s) { s.metallic = level; }");
  write("assets/b.shader", empty_surface);
  EXPECT_EQ(cook().failed, 1);
  EXPECT_TRUE(contains(said, "assets/lib/outer.glsl:1: "));
  write("assets/inner.glsl", "const float level = 1;");
  EXPECT_EQ(must_cook(), Paths{"assets/a.shader"});
  const std::uint64_t before = record("assets/a.shader").content;
  EXPECT_EQ(must_cook(), Paths{});
  write("assets/inner.glsl", "const float level = 0.5;");
  EXPECT_EQ(must_cook(), Paths{"assets/a.shader"});
  EXPECT_NE(record("assets/a.shader").content, before);
}

TEST_F(Shading, AMovedShaderKeepsItsIncludeUntilThereIsOneBesideIt) {
  write("assets/level.glsl", "const float level = 1;");
  write("assets/a.shader",
        "#include \"level.glsl\"\nvoid surface(inout Surface s) { s.metallic = level; }");
  must_cook();
  JobPool jobs(1);
  must(move_assets(path(), "assets/a.shader", "assets/fx/a.shader", registry, jobs));
  must_cook();
  EXPECT_TRUE(contains(fault_of("assets/fx/level.glsl", "const float level = none;"),
                       "assets/fx/level.glsl:1: 'none'"));
}

TEST_F(Shading, AnOpaqueMaterialWhoseShaderReadsTheSceneIsWarnedOf) {
  write("assets/a.shader", "void surface(inout Surface s) { s.emissive = scene_color(s.uv); }");
  write("assets/m.material", material_file(R"("shader": "assets/a.shader")"));
  must_cook();
  EXPECT_TRUE(contains(said, R"(which takes "alpha": "blend")"));
}

TEST_F(Shading, AFileAsWindowsSavesItCooksToTheSameBytes) {
  write("assets/a.shader",
        "// caf\xc3\xa9\nuniform float a = 1;\nvoid surface(inout Surface s) {\n}\n");
  write("assets/b.shader",
        "\xef\xbb\xbf// caf\xe9\r\nuniform\tfloat a = 1; \r\nvoid surface(inout Surface s) {\r\n}");
  must_cook();
  EXPECT_EQ(record("assets/a.shader").content, record("assets/b.shader").content);
}

TEST_F(Shading, AnErrorGivesTheOriginalFileAndLineInTheUsersOwnNames) {
  write("assets/my \"lib\"/ok.glsl", "\n\n\nfloat one() { return 1; }\n");
  write("assets/lib/bad.glsl", "// A comment.\n\nfloat two() {\n  return nothing;\n}\n");
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"#include \"lib/bad.glsl\"\n", "assets/lib/bad.glsl:4: 'nothing' : undeclared identifier"},
      {"#include <my \"lib\"/ok.glsl>\n\nfloat x = one(2);\n",
       "assets/a.shader:3: 'one' : no matching"},
      {"/*\n\n*/\n#define A \\\n  b\nfloat x = A;\n", "assets/a.shader:6: 'b' : undeclared"},
      {"\nvoid vertex(inout Vertex v) {\n  v.uv = dFdx(v.uv);\n}\n", "assets/a.shader:3: "},
      {"\n#include \"gone.glsl\"\n", "assets/a.shader:2: "},
      {"#include \"../../outside.glsl\"\n", "assets/a.shader:1: "},
      {"#include \"notes.txt\"\n", "its name must end in one of .glsl"},
      {"\nvoid open() {\n if (true) {}\n", "assets/a.shader:2: this `{` is never closed"},
      {"uniform sampler2D a;\nvec4 b = texture2D(a, vec2(0));\n",
       "assets/a.shader:2: `texture2D` is of older GLSL"},
      {"float absent();\nvoid vertex(inout Vertex v) { absent(); }\n",
       "No function definition (body) found: absent"},
      {"void again() { again(); }\nvoid vertex(inout Vertex v) { again(); }\n",
       "Recursion detected: again"},
      {"uniform int n = 16777217;\n", "assets/a.shader:1: an int uniform is below 16777216"},
      {"#error not yet\n", "assets/a.shader:1: '#error' : not yet"},
      {"\nuniform mat4 m;\n", "assets/a.shader:2: a uniform is one of bool, int"},
      {"uniform float a, b;\n", "assets/a.shader:1: declare one uniform at a time"},
      {"uniform float a = 1 + 2;\n", "assets/a.shader:1: a uniform's default is decimal numbers"},
      {"uniform float a;\nuniform int a;\n", "assets/a.shader:2: `a` is declared twice"},
      {"void cut() {\n discard; }\n", "assets/a.shader:2: in place of `discard`"},
      {"layout(location = 9) out vec4 mine;\n", "assets/a.shader:1: a shader has no `layout`"},
      {"\nvec3 vertex(vec3 p) { return p; }\n",
       "assets/a.shader:2: declare it as `void vertex(inout Vertex v)`"},
      {"vec3 post(vec2 uv) { return vec3(0); }\n", "assets/a.shader: a shader has `void surface"},
      {"double wide = double(seconds());\n",
       "assets/a.shader: it uses something that not every GPU has"},
      {std::string("/\0/\0\n", 5), "assets/a.shader: it is not UTF-8 text"},
      {std::string(300'000, ' '), "assets/a.shader: it is over the limit of 256"}};
  for (const auto& [start, message] : cases) {
    EXPECT_TRUE(contains(fault_of("assets/a.shader", start + std::string(empty_surface)), message));
  }
}

TEST_F(Shading, AMaterialsFaultsNameTheirPlace) {
  write("assets/a.shader",
        text("uniform float speed;\nuniform sampler2D noise;\n{}", empty_surface));
  write("assets/n.png", grey_png(1));
  const std::vector<std::pair<std::string, std::string>> cases = {
      {R"("rougness": 1)", R"(did you mean "roughness"?)"},
      {R"("alpha": "glass")", "opaque, mask, blend"},
      {R"("color_map": "assets/m.png")", "assets/m.png"},
      {R"("color_map": "assets/a.shader")", "texture"},
      {R"("params": {"speed": 1})", "it has none"},
      {R"("shader": "assets/a.shader", "params": {"sped": 1})", R"(did you mean "speed"?)"},
      {R"("shader": "assets/a.shader", "params": {"speed": [1, 2]})", "speed: expected a number"},
      {R"("shader": "assets/a.shader", "params": {"noise": 1})", "a texture is set by its path"},
      {R"("shader": "assets/a.shader", "params": 3)", "expected an object"}};
  for (const auto& [members, message] : cases) {
    const std::string fault = fault_of("assets/m.material", material_file(members));
    EXPECT_TRUE(contains(fault, "assets/m.material:2:"));
    EXPECT_TRUE(contains(fault, message));
  }
}

TEST_F(Shading, AMaterialGetsEachImageCookedForItsUseAndFollowsAMove) {
  write("assets/a.shader", text("uniform sampler2D flow;\n{}", empty_surface));
  write("assets/n.png", grey_png(1));
  write("assets/m.material",
        material_file(R"("shader": "assets/a.shader", "color_map": "assets/n.png",
      "normal_map": {"texture": "assets/n.png", "scale": [2, 3]},
      "params": {"flow": {"texture": "assets/n.png", "usage": "data"}})"));
  must_cook();
  const MaterialAsset asset = must(decode_material(cooked("assets/m.material")));
  EXPECT_EQ(asset.material.base_color_texture.texture, record("assets/n.png").guid);
  EXPECT_EQ(asset.material.normal_texture.texture, record("assets/n.png#normal").guid);
  EXPECT_EQ(asset.material.normal_texture.v_row, Vec3(0, 3, 0));
  EXPECT_EQ(asset.textures.at(0).use.texture, record("assets/n.png#data").guid);
  EXPECT_EQ(record("assets/m.material").dependencies.size(), 4);

  JobPool jobs(1);
  must(move_assets(path(), "assets/n.png", "assets/art/n.png", registry, jobs));
  must_cook();
  EXPECT_EQ(said, "");
  EXPECT_FALSE(read("assets/m.material").contains("assets/n.png"));
}

}  // namespace
}  // namespace helio::testing
