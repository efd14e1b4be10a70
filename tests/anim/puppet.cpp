#include "tests/anim/puppet.hpp"

#include "helio/physics/physics.hpp"
#include "helio/sim/loop.hpp"
#include "tests/cook/models/model_files.hpp"

namespace helio::testing {

std::string puppet_file(float lower_length, bool spare_joint) {
  GltfFile file;
  const float half = std::sqrt(0.5F);
  std::string clips;
  const auto add_clip =
      [&](std::string_view name, float length,
          const std::vector<std::tuple<int, std::string_view, std::vector<float>>>& tracks) {
        std::string samplers;
        std::string channels;
        for (int index = 0; const auto& [node, path, values] : tracks) {
          const std::string_view type = path == "weights"    ? "SCALAR"
                                        : path == "rotation" ? "VEC4"
                                                             : "VEC3";
          const std::string_view comma = index > 0 ? "," : "";
          samplers += text(R"({}{{"input": {}, "output": {}}})", comma,
                           file.floats("SCALAR", {0, length}), file.floats(type, values));
          channels += text(R"({}{{"sampler": {}, "target": {{"node": {}, "path": "{}"}}}})", comma,
                           index++, node, path);
        }
        clips += text(R"({}{{"name": "{}", "samplers": [{}], "channels": [{}]}})",
                      clips.empty() ? "" : ",", name, samplers, channels);
      };
  add_clip("Slide", 1, {{4, "translation", {0, 0, 0, 1, 0, 0}}});
  add_clip("Rise", 2, {{4, "translation", {0, 0, 0, 0, 2, 0}}});
  add_clip("Back", 1, {{4, "translation", {0, 0, 4, 0, 0, 4}}});
  add_clip("Far", 1, {{1, "translation", {0, 0, 0, -100, 0, 0}}});
  add_clip("Walk", 1, {{0, "translation", {0, 1, 0, 0, 1, -2}}});
  add_clip(
      "Curve", 1,
      {{0, "translation", {0, 1, 0, -1, 1, -1}}, {0, "rotation", {0, 0, 0, 1, 0, half, 0, half}}});
  add_clip("Nod", 1,
           {{1, "rotation", {0, 0, 0, 1, half, 0, 0, half}},
            {2, "translation", {0, lower_length, 0, 0, lower_length, 0}}});
  add_clip("Puff", 1, {{5, "weights", {0, 1}}});
  return file.glb(text(R"("animations": [{}], "scenes": [{{"nodes": [{}0, 5]}}], "nodes": [
        {{"name": "hips", "translation": [0, 1, 0], "children": [1, 4]}},
        {{"name": "upper", "children": [2]}},
        {{"name": "lower", "translation": [0, {}, 0], "children": [3]}},
        {{"name": "hand", "translation": [0, 1, 0]}}, {{"name": "tail"}},
        {{"name": "strip", "mesh": 0, "skin": 0}}, {{"name": "spare"}}],
      "skins": [{{"joints": [1, 2], "inverseBindMatrices": $}}],
      "materials": [{{"doubleSided": true, "pbrMetallicRoughness": {{"baseColorFactor": [1, 0, 0, 1], "metallicFactor": 0}}}}],
      "meshes": [{{"extras": {{"targetNames": ["Wide"]}}, "primitives": [{{"mode": 5, "material": 0,
        "attributes": {{"POSITION": $, "NORMAL": $, "JOINTS_0": $, "WEIGHTS_0": $}}, "targets": [{{"POSITION": $}}]}}]}}])",
                       clips, spare_joint ? "6, " : "", lower_length),
                  {file.floats("MAT4", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1,  //
                                        1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -2, 0, 1}),
                   file.floats("VEC3", {-0.25F, 1, 0, 0.25F, 1, 0, -0.25F, 2, 0, 0.25F, 2, 0,
                                        -0.25F, 3, 0, 0.25F, 3, 0}),
                   file.floats("VEC3", {0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1}),
                   file.integers<std::uint8_t>("VEC4", {0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0,
                                                        0, 1, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}),
                   file.floats("VEC4", {1,    0,    0, 0, 1, 0, 0, 0, 0.5F, 0.5F, 0, 0,
                                        0.5F, 0.5F, 0, 0, 1, 0, 0, 0, 1,    0,    0, 0}),
                   file.floats("VEC3", {-1, 0, 0, 1, 0, 0, -1, 0, 0, 1, 0, 0, -1, 0, 0, 1, 0, 0})});
}

std::string machine_file(std::string_view members) {
  return text(
      "{{\"format\": \"helio.animator\", \"version\": 1, \"model\": \"assets/puppet.glb\",\n{}}}",
      members);
}

std::string clip_file(std::string_view members) {
  return text("{{\"format\": \"helio.clip\", \"version\": 1,\n{}}}", members);
}

PuppetProject::PuppetProject() {
  registry.component<Animator>();
  write("assets/puppet.glb", puppet_file());
}

PuppetWorld::PuppetWorld(PuppetProject& project, unsigned threads, bool drawn)
    : TestWorld(threads) {
  project.must_cook();
  must(assets.mount(cooked_folder(project.path())));
  add_module<Physics>();
  if (drawn) {
    prepare_vulkan();
    renderer = &add_module<Renderer>(RenderOptions{.size = {64, 64},
                                                   .every_frame = false,
                                                   .validate = true,
                                                   .antialias = false,
                                                   .quality = RenderQuality::Low});
  }
  start();
  subscriptions = {simulation.events().subscribe<AnimationEvent>(
                       [this](const AnimationEvent& event) { events += text("{} ", event.name); }),
                   simulation.events().subscribe<AnimationEnd>(
                       [this](const AnimationEnd& event) { events += text("/{} ", event.state); })};
  if (drawn) {
    camera = add_node("camera", {0, 2, 9},
                      Camera{.bloom = 0,
                             .ambient_occlusion = 0,
                             .projection = Projection::Orthographic,
                             .height = 8});
    add_node("sky", {}, Sky{{}, {}, {}, 1});
  }
}

PuppetWorld::~PuppetWorld() {
  if (renderer != nullptr) {
    renderer->stop();
  }
  EXPECT_EQ(log.faults(), expected_faults) << lines;
}

Guid PuppetWorld::asset(std::string_view path) const {
  return must(assets.catalog().resolve({}, path, {}))->guid;
}

Entity PuppetWorld::add_puppet(Animator animator, Vec3 position, std::string_view model) {
  return add_node("puppet", position, Model{asset(model)}, std::move(animator));
}

Entity PuppetWorld::add_machine(Vec3 position) {
  return add_puppet({.machine = asset("assets/m.animator")}, position);
}

void PuppetWorld::show_after(int ticks) {
  Loop loop(simulation);
  loop.stop_at(simulation.tick() + ticks);
  loop.frame(std::chrono::minutes(1));
}

}  // namespace helio::testing
