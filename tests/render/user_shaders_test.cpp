// Material files and users' shaders, from their text to pixels.
#include "helio/scene/effects.hpp"
#include "tests/cook/support/test_models.hpp"
#include "tests/cook/support/test_project.hpp"
#include "tests/render/stage.hpp"

namespace helio::testing {
namespace {

struct Shaded : ::testing::Test, Stage {
  /// `members` go into the file `assets/NAME.material`.
  Guid material(std::string_view name, std::string_view members) {
    const std::string path = text("assets/{}.material", name);
    project.write(path, text(R"({{"format": "helio.material", "version": 1, {}}})", members));
    return derive_guid(path);
  }
  /// A shader, and a material that has it and `members`.
  Guid shader(std::string_view name, std::string_view glsl,
              std::string_view members = R"("unlit": true)") {
    project.write(text("assets/{}.shader", name), glsl);
    return material(name, text(R"("shader": "assets/{}.shader", {})", name, members));
  }
  void cook() {
    project.must_cook();
    must(assets.mount(cooked_folder(project.path())));
  }
  Entity add_box(Vec3 place, Guid asset, Value params = {}) {
    return add_node("box", place, Shape(), Materials{{{asset, "", std::move(params)}}});
  }
  Vec3 middle() { return pixel_at(picture(), {}); }

  TestProject project;
};

TEST_F(Shaded, AMaterialFileReplacesAShapesLookAndMatchesTheBrdf) {
  project.write("assets/half.png", grey_png(128));
  const Guid brass = material("brass", R"("color": [0.9, 0.6, 0.2], "metallic": 1, "roughness": 0.8,
      "metallic_roughness_map": "assets/half.png", "emissive": [0, 0, 1], "emissive_strength": 0.1)");
  cook();
  add_sun({0.3F, 0.2F, 1}, 1);
  add_box({0, 0, -0.5F}, brass);
  const float half = 128.0F / 255;  // As data, not as a colour.
  const Vec3 light =
      reflected({0.9F, 0.6F, 0.2F}, half, 0.8F * half, {0, 0, 1}, {0.3F, 0.2F, 1}, {0, 0, 1});
  EXPECT_TRUE(near(middle(), displayed(light + Vec3(0, 0, 0.1F)), tolerance));
}

TEST_F(Shaded, ANodeReplacesAModelsMaterialByNameAndAWrongNameIsReported) {
  project.write("assets/square.bin", square_buffer());
  project.write(
      "assets/sign.gltf",
      square_gltf(R"(, "material": 0)",
                  R"(, "materials": [{"name": "Paint", "emissiveFactor": [0.5, 0, 0]}])"));
  const Guid green = material("green", R"("emissive": [0, 0.5, 0])");
  const Guid blue = material("blue", R"("emissive": [0, 0, 0.5])");
  cook();
  const Entity node = add_node("sign", {-0.5F, -0.5F, 0}, Model{derive_guid("assets/sign.gltf")});
  const auto shows = [&](std::vector<MaterialUse> list, Vec3 light) {
    world().add(node, Materials{std::move(list)});
    return near(middle(), displayed(light), tolerance);
  };
  EXPECT_TRUE(shows({{green, "Paint"}}, {0, 0.5F, 0}));
  EXPECT_TRUE(shows({{green, "Paint"}, {blue}}, {0, 0, 0.5F}));
  EXPECT_TRUE(shows({{blue}, {green, "Pant"}}, {0, 0, 0.5F}));
  EXPECT_TRUE(contains(lines, R"(it has no material named "Pant")"));
  expected_faults = 1;
  world().remove<Materials>(node);
  EXPECT_TRUE(near(middle(), displayed({0.5F, 0, 0}), tolerance));
}

TEST_F(Shaded, AUniformHasItsDefaultThenItsMaterialsValueThenItsNodes) {
  project.write("assets/grey.png", grey_png(188));
  const Guid tinted = shader("tinted", R"(
      uniform vec3 color = vec3(0.1, .2, 3e-1);
      uniform float gain = 1;
      uniform int halvings;
      uniform bool swapped = false;
      uniform sampler2D given;
      uniform sampler2D left_out;
      const float pi = 0.5;  // The engine has these names too.
      float squared(float color) { return color; }
      vec3 corner_of(sampler2D given) { return texelFetch(
          given, textureSize(given, 0) - 1, 0).rgb; }
      void surface(inout Surface s) {
        vec3 given = texture(given, s.uv).rgb;
        s.color.rgb = (swapped ? color.bgr : color) * gain / (1 << halvings) * squared(pi) *
                      given * corner_of(left_out);
      })",
                             R"("unlit": true, "params": {"gain": 4, "given": "assets/grey.png"})");
  cook();
  const float scale = 4 * 0.5F * 0.503F;
  add_box({-1.2F, 0, 0}, tinted);
  const Entity own =
      add_box({1.2F, 0, 0}, tinted, Value::Object{{"swapped", true}, {"halvings", 1}});
  const Image image = picture();
  EXPECT_TRUE(
      near(pixel_at(image, {-1.2F, 0, 0}), displayed(Vec3(0.1F, 0.2F, 0.3F) * scale), tolerance));
  EXPECT_TRUE(near(pixel_at(image, {1.2F, 0, 0}), displayed(Vec3(0.3F, 0.2F, 0.1F) * scale / 2.0F),
                   tolerance));

  world().edit<Materials>(own)->list[0].params = Value::Object{{"color", "#00ff00"}, {"gain", 1}};
  EXPECT_TRUE(near(pixel_at(picture(), {1.2F, 0, 0}), displayed({0, scale / 4, 0}), tolerance));
  world().edit<Materials>(own)->list[0].params = Value::Object{{"gian", 1}};
  static_cast<void>(picture());
  EXPECT_TRUE(contains(lines, R"(no uniform "gian"; did you mean "gain"?)"));
  expected_faults = 1;
  EXPECT_EQ(renderer->stats().late_pipelines, 0);
}

TEST_F(Shaded, MovedVerticesCastTheirShadowAndAreNotCulledWithinTheirReach) {
  const Guid shifted = shader("shifted", R"(
      void vertex(inout Vertex v) { v.position.x -= 20 * sign(seconds()); v.custom = vec4(v.origin, 1); }
      void surface(inout Surface s) { s.color.rgb = s.custom.xyz / 40 + dFdx(s.custom.w); })",
                              R"("unlit": true, "reach": 20)");
  cook();
  look({0, 3, 5}, {});
  add_sun(up);
  add_floor();
  add_box({20, 2, 0}, shifted);
  const Image image = picture();
  EXPECT_TRUE(near(pixel_at(image, {0, 2, 0}), displayed({0.5F, 0.05F, 0}), tolerance));
  EXPECT_EQ(pixel_at(image, {}), Vec3(0));
  EXPECT_GT(pixel_at(image, {1.5F, 0, 0}).r, 100);
}

TEST_F(Shaded, ItsAlphaMasksTheSurfaceAndItsShadow) {
  const Guid halved =
      shader("halved",
             "void surface(inout Surface s) { s.color = vec4(0, 0.5, 0, step(0, s.position.x)); }",
             R"("unlit": true, "alpha": "mask")");
  cook();
  look({0, 3, 5}, {});
  add_sun(up);
  add_floor();
  add_box({0, 2, 0}, halved);
  const Image image = picture();
  EXPECT_TRUE(near(pixel_at(image, {0.3F, 2, 0.5F}), displayed({0, 0.5F, 0}), tolerance));
  EXPECT_GT(pixel_at(image, {-0.3F, 2, 0.5F}).r, 100);
  EXPECT_EQ(pixel_at(image, {0.3F, 0, 0}), Vec3(0));
  EXPECT_GT(pixel_at(image, {-0.3F, 0, 0}).r, 100);
}

TEST_F(Shaded, ASeeThroughSurfaceReadsThePlaceAndLightOfWhatIsBehindIt) {
  const Guid glass = shader("glass", R"(
      void surface(inout Surface s) {
        s.color.rgb = scene_color(to_screen(s.position).xy).bgr;
        s.color.g = distance(s.position, scene_position(s.screen_uv)) / 10;
      })",
                            R"("unlit": true, "alpha": "blend")");
  cook();
  Stage fine({.size = {65, 65}, .every_frame = false, .quality = RenderQuality::High});
  must(fine.assets.mount(cooked_folder(project.path())));
  for (Stage* const stage : {static_cast<Stage*>(this), &fine}) {
    stage->lens().exposure = 2;
    stage->add_node("wall", {0, 0, -2}, Shape{.emissive = {0.3F, 0, 0}});
    stage->add_node("glass", {}, Shape(), Materials{{{glass}}});
    EXPECT_TRUE(near(stage->pixel_at(stage->picture(), {}), displayed({0, 0.4F, 0.6F}), tolerance));
  }
}

TEST_F(Shaded, PostProcessPassesRunInOrderOnLightAndDepth) {
  const Guid add = shader("add",
                          "uniform float amount; vec3 post(vec2 uv) { return scene_color(uv) + "
                          "vec3(0, amount, scene_depth(uv) / 100); }");
  const Guid flip = shader("flip", "vec3 post(vec2 uv) { return 2 * scene_color(1 - uv); }");
  cook();
  add_node("box", {1, 1, -0.5F}, Shape{.emissive = {0.2F, 0, 0}});
  world().add(camera, PostProcess{{{add, Value::Object{{"amount", 0.1}}}, {flip}}});
  EXPECT_TRUE(near(pixel_at(picture(), {-1, -1, 0}), displayed({0.4F, 0.2F, 0.08F}), tolerance));
}

TEST_F(Shaded, AMaterialOfTheWrongKindIsReportedAndTheGameGoesOn) {
  const Guid pass = shader("pass", "vec3 post(vec2 uv) { return vec3(0); }");
  const Guid plain = material("plain", R"("roughness": 1)");
  cook();
  add_box({}, pass);
  world().add(camera, PostProcess{{{plain}}});
  const Image image = picture();
  EXPECT_GT(
      std::ranges::count_if(image.pixels, [](int level) { return level > 200 && level < 255; }),
      50);
  EXPECT_TRUE(contains(lines, "assets/pass.material is for a PostProcess"));
  EXPECT_TRUE(contains(lines, "assets/plain.material has no shader with `post`"));
  expected_faults = 2;
}

}  // namespace
}  // namespace helio::testing
