// Skins, morph targets, clips, and what else nodes carry.
#include "helio/anim/clip_data.hpp"
#include "helio/physics/components.hpp"
#include "helio/scene/node.hpp"
#include "helio/scene/skeleton_data.hpp"
#include "helio/scene/visuals.hpp"
#include "tests/cook/models/model_files.hpp"

namespace helio::testing {
namespace {

struct ModelRig : ModelProject {
  /// Mesh 0 is the triangle (0, 0), (1, 0), (0, 1), with `rest` after its attributes' first.
  ModelData cook_rig(std::string_view rest, std::string_view members,
                     const std::vector<int>& indices = {}, std::string_view settings = {}) {
    return cook_model(path, rig(rest, members, indices), settings);
  }
  [[nodiscard]] std::string rig(std::string_view rest, std::string_view members,
                                const std::vector<int>& indices) const {
    return file.glb(text(R"("meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0{}}}], {})",
                         rest.empty() ? "}}]" : rest, members),
                    indices);
  }
  void expect_drawn(const std::vector<Vec3>& points) const {
    EXPECT_TRUE(same_points(drawn_by(model(path)), points));
    EXPECT_TRUE(same_points(drawn_by_prefab(path), points));
  }

  const char* path = "assets/a.glb";
  GltfFile file;
  int triangle = file.floats("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0});
};

constexpr std::string_view skinned =
    R"(, "JOINTS_0": $, "WEIGHTS_0": $, "JOINTS_1": $, "WEIGHTS_1": $}}])";

/// The first vertex follows joint 0, the second joint 1, and the third both, by 1 to 4.
std::vector<int> add_two_sets(GltfFile& file) {
  return {file.integers<std::uint8_t>("VEC4", {0, 9, 9, 9, 9, 9, 9, 9, 0, 0, 0, 0}),
          file.integers<std::uint8_t>("VEC4", {255, 0, 0, 0, 0, 0, 0, 0, 0, 51, 0, 0}, true),
          file.integers<std::uint16_t>("VEC4", {0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 0}),
          file.floats("VEC4", {0, 0, 0, 0, 0, 0, 0, 1, 0.8F, 0, 0, 0})};
}

TEST_F(ModelRig, ASkinFollowsItsJointsAndNotItsOwnNode) {
  const ModelData whole = cook_rig(skinned, R"("skins": [{"joints": [1, 2]}], "nodes": [
    {"mesh": 0, "skin": 0, "translation": [50, 0, 0], "scale": [2, 3, 4]},
    {"name": "Hip", "translation": [0, 0, 1], "children": [2]},
    {"name": "Knee", "translation": [0, 0, 5]}])",
                                   add_two_sets(file));
  expect_drawn({{0, 0, 1}, {1, 0, 6}, {0, 1, 5}});

  const Mesh& mesh = whole.meshes[0];
  EXPECT_EQ(unpack_position(mesh.bind_vertices.of(whole.vertices)[2], mesh.bind_grid),
            Vec3(0, 1, 0));
  ASSERT_EQ(mesh.influences.count, 6);
  EXPECT_EQ(whole.influences[4].joint, 1);
  EXPECT_NEAR(whole.influences[4].weight, 0.8 * 0xffff, 1);
  EXPECT_EQ(whole.influences[4].weight + whole.influences[5].weight, 0xffff);
  const SkeletonData skeleton = must(decode_skeleton(cooked("assets/a.glb#skeleton")));
  const SkeletonNode& knee =
      skeleton.nodes[skeleton.skins[whole.parts[0].skin].of(skeleton.joints)[1].node];
  EXPECT_EQ(knee.uid.of(skeleton.names), "Knee");
  EXPECT_EQ(knee.rest.position, Vec3(0, 0, 5));
  EXPECT_EQ(skeleton.nodes[knee.parent].uid.of(skeleton.names), "Hip");
}

TEST_F(ModelRig, InverseBindMatricesApplyAndAMirroredSkinFacesOutwards) {
  std::vector<int> indices = add_two_sets(file);
  indices.push_back(file.floats("MAT4", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -2, 0, 1,  //
                                         1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -2, 0, 1}));
  const ModelData whole =
      cook_rig(skinned, R"("skins": [{"joints": [1, 2], "inverseBindMatrices": $}],
    "nodes": [{"mesh": 0, "skin": 0}, {"scale": [1, -1, 1], "children": [2]}, {}])",
               indices);
  expect_drawn({{0, 2, 0}, {1, 2, 0}, {0, 1, 0}});
  EXPECT_LT(whole.parts[0].transform.determinant(), 0);
  EXPECT_TRUE(near(corners_in(whole, whole.meshes[0])[0].normal, {0, 0, 1}));
}

TEST_F(ModelRig, AJointThatTheSkinLacksIsAnError) {
  const std::string glb =
      rig(skinned, R"("skins": [{"joints": [0]}], "nodes": [{"mesh": 0, "skin": 0}])",
          add_two_sets(file));
  EXPECT_TRUE(
      contains(fault_of(path, glb), "nodes[0].skin: it has 1 joints, and the mesh uses joint 1"));
}

TEST_F(ModelRig, MorphTargetsTakeTheWeightsOfTheMeshTheNodeOrTheClip) {
  const std::vector indices = {file.floats("VEC3", {0, 0, 0, 0, 0, 0, 0, 0, 2}), triangle,
                               file.floats("SCALAR", {0, 1}),
                               file.integers<std::uint8_t>("SCALAR", {0, 0, 0, 255}, true)};
  constexpr std::string_view targets = R"(}, "targets": [{"POSITION": $}, {"POSITION": $}]}],
    "weights": [0.5, 0], "extras": {"targetNames": ["lift", "grow"]})";
  const auto members = [](std::string_view node) {
    return text(
        R"("nodes": [{{"mesh": 0{}}}], "animations": [{{"samplers": [{{"input": $, "output": $}}],
      "channels": [{{"sampler": 0, "target": {{"node": 0, "path": "weights"}}}}]}}])",
        node);
  };
  const ModelData whole = cook_rig(targets, members(""), indices);
  expect_drawn({{0, 0, 0}, {1, 0, 0}, {0, 1, 1}});
  EXPECT_TRUE(
      near(corners_in(whole, whole.meshes[0])[0].normal, glm::normalize(Vec3(0, -1, 1)), 0.002F));
  EXPECT_EQ(whole.targets[1].name.of(whole.names), "grow");
  ASSERT_EQ(whole.targets[0].deltas.count, 1);
  EXPECT_EQ(whole.deltas[0].position, Vec3(0, 0, 2));

  cook_rig(targets, members(R"(, "weights": [1, 1])"), indices);
  expect_drawn({{0, 0, 0}, {2, 0, 0}, {0, 2, 2}});
  cook_rig(targets, members(""), indices, R"("animation": "0", "time": 0.25)");
  expect_drawn({{0, 0, 0}, {1.25F, 0, 0}, {0, 1.25F, 0}});
}

TEST_F(ModelRig, AModelIsFrozenAsEachKindOfCurveHasIt) {
  const int times = file.floats("SCALAR", {1, 3});
  const int line = file.floats("VEC3", {0, 0, 0, 0, 0, 8});
  const int spline = file.floats("VEC3", {9, 9, 9, 0, 0, 0, 4, 0, 0, 0, 4, 0, 0, 0, 8, 9, 9, 9});
  const int turn =
      file.integers<std::int16_t>("VEC4", {0, 0, 0, 32767, 0, 0, -23170, -23170}, true);
  const auto corner_at = [&](std::string_view curve, std::string_view property, int output,
                             float time) {
    const std::string members = text(R"("nodes": [{{"mesh": 0}}], "animations": [{{"name": "a/b",
      "samplers": [{{"input": $, "output": $, "interpolation": "{}"}}],
      "channels": [{{"sampler": 0, "target": {{"node": 0, "path": "{}"}}}}]}}])",
                                     curve, property);
    return drawn_by(cook_rig({}, members, {times, output},
                             text(R"("scale": 2, "animation": "a/b", "time": {})", time)))[1] /
           2.0F;
  };
  EXPECT_TRUE(near(corner_at("LINEAR", "translation", line, 0), {1, 0, 0}));
  EXPECT_TRUE(near(corner_at("LINEAR", "translation", line, 1.5F), {1, 0, 2}));
  EXPECT_TRUE(near(corner_at("LINEAR", "translation", line, 9), {1, 0, 8}));
  EXPECT_TRUE(near(corner_at("STEP", "translation", line, 2.9F), {1, 0, 0}));
  // A quarter of the way, Hermite's weights are 9/64 and -3/64 for the slopes, and 10/64 for the
  // end.
  EXPECT_TRUE(near(corner_at("CUBICSPLINE", "translation", spline, 1.5F),
                   Vec3(1, 0, 0) + Vec3(9 * 4 * 2, -3 * 4 * 2, 10 * 8) / 64.0F));
  EXPECT_TRUE(
      near(corner_at("LINEAR", "rotation", turn, 1.5F), {std::cos(pi / 8), std::sin(pi / 8), 0}));

  const ClipData clip = must(decode_clip(cooked("assets/a.glb#animation/a_b")));
  EXPECT_EQ(clip.layout, Skeleton(must(decode_skeleton(cooked("assets/a.glb#skeleton")))).layout());
  EXPECT_EQ(clip.duration, 3);
  EXPECT_EQ(clip.targets[0].target, TrackTarget::Rotation);
  EXPECT_TRUE(contains(error_of(inspect_file(*this / path, "Run")),
                       "there is no animation \"Run\"; the file has a_b"));
  for (const char* const name : {"a/b", "0"}) {
    EXPECT_TRUE(near(bounds_in(must(inspect_file(*this / path, name, 3))).min, {-1, 0, 0}));
  }
}

TEST_F(ModelRig, InstancesAndShearAreDrawnByThePrefabToo) {
  cook_rig(
      {},
      R"("nodes": [{"mesh": 0, "translation": [0, 0, 1], "extensions": {"EXT_mesh_gpu_instancing":
    {"attributes": {"TRANSLATION": $, "SCALE": $}}}},
    {"mesh": 0, "matrix": [1,0,0,0, 7,1,0,0, 0,0,1,0, 0,0,0,1]}])",
      {file.floats("VEC3", {0, 0, 0, 5, 0, 0}), file.floats("VEC3", {1, 1, 1, 2, 2, 2})});
  expect_drawn({{0, 0, 1},
                {1, 0, 1},
                {0, 1, 1},
                {5, 0, 1},
                {7, 0, 1},
                {5, 2, 1},
                {0, 0, 0},
                {1, 0, 0},
                {7, 1, 0}});
}

TEST_F(ModelRig, CamerasAndLightsAreComponentsAndNoCameraIsEnabled) {
  cook_rig(
      {},
      R"("cameras": [{"type": "perspective", "perspective": {"yfov": 0.7, "znear": 0.5, "zfar": 40}}],
    "extensions": {"KHR_lights_punctual": {"lights": [{"type": "spot", "color": [1, 0.5, 0], "intensity": 8,
      "spot": {"outerConeAngle": 0.5}}]}},
    "nodes": [{"camera": 0, "extensions": {"KHR_lights_punctual": {"light": 0}}}])",
      {}, R"("light_scale": 0.5)");
  const auto nodes = scene("assets/a.glb#scene");
  const auto& camera = component_of<Camera>(nodes[0]);
  EXPECT_EQ(std::tuple(camera.enabled, camera.fov, camera.near, camera.far),
            std::tuple(false, 0.7F, 0.5F, 40.0F));
  const auto& light = component_of<Light>(nodes[0]);
  EXPECT_EQ(
      std::tuple(light.kind, light.color.g, light.intensity, light.inner_angle, light.outer_angle),
      std::tuple(LightKind::Spot, 0.5F, 4.0F, 0.0F, 0.5F));
  EXPECT_FLOAT_EQ(light.intensity / (light.range * light.range), 0.01F);
}

TEST_F(ModelRig, CollidersAreMadeOnRequest) {
  const auto collider = [&](std::string_view kind) {
    cook_rig({}, R"("nodes": [{"mesh": 0}])", {}, text(R"("collider": "{}")", kind));
    return component_of<Collider>(scene("assets/a.glb#scene")[0]);
  };
  EXPECT_EQ(collider("box"), (Collider{.size = {1, 1, 0.001F}, .offset = {0.5F, 0.5F, 0}}));
  EXPECT_EQ(collider("convex").shape, ColliderShape::Convex);
  EXPECT_EQ(collider("mesh").shape, ColliderShape::Mesh);
  cook_rig({}, R"("nodes": [{"mesh": 0}])");
  EXPECT_EQ(scene("assets/a.glb#scene")[0].components.size(), 2);
}

TEST_F(ModelRig, OverridesAndPartsSurviveAnExportWithNodesReorderedAndAdded) {
  write_scene("assets/a.scene", R"({"uid": "m", "prefab": "assets/a.glb", "overrides": {
    "Left:Hand": {"Model.glow": 2}, "Right:Hand": {"Model.glow": 3}, "Prop:Hat": {"Model.glow": 4},
    "Hand": {"Model.glow": 5}}})");
  const auto check = [&](std::string_view meshes_and_nodes) {
    const std::string_view primitives = R"("primitives": [{"attributes": {"POSITION": 0}}])";
    std::string members(meshes_and_nodes);
    while (members.contains('@')) {
      members = replaced(members, "@", primitives);
    }
    cook_model(path, file.glb(members));
    // Each node that is overridden stands at the x that is its glow.
    int overridden = 0;
    for (const SceneNode& node : scene("assets/a.scene")) {
      if (node.uid != "m" && component_of<Transform>(node).position.x != 0) {
        EXPECT_EQ(component_of<Model>(node).glow, component_of<Transform>(node).position.x)
            << node.uid;
        ++overridden;
      }
    }
    EXPECT_EQ(overridden, 4);
    EXPECT_EQ(model("assets/a.glb#mesh/Skin:Right:Hand").parts.size(), 2);
    EXPECT_EQ(model("assets/a.glb#mesh/Hat").parts.size(), 1);
  };
  constexpr std::string_view doubled = R"({"name": "Skin", "primitives": [
    {"attributes": {"POSITION": 0}}, {"attributes": {"POSITION": 0}}]})";
  check(replaced(R"("meshes": [{"name": "Skin", @}, #, {"name": "Hat", @}], "nodes": [
    {"name": "Left", "children": [1]}, {"name": "Hand", "mesh": 0, "translation": [2, 0, 0]},
    {"name": "Right", "children": [3]}, {"name": "Hand", "mesh": 1, "translation": [3, 0, 0]},
    {"name": "Prop", "mesh": 0}, {"name": "Prop", "mesh": 2, "translation": [4, 0, 0]},
    {"name": "Hand", "mesh": 0, "translation": [5, 0, 0]}])",
                 "#", doubled));
  check(replaced(R"("meshes": [{"name": "Hat", @}, #, {"name": "Skin", @}], "nodes": [
    {"name": "Extra", "children": [1]}, {"name": "Hand", "mesh": 2},
    {"name": "Prop", "mesh": 0, "translation": [4, 0, 0]}, {"name": "Prop", "mesh": 2},
    {"name": "Right", "children": [5]}, {"name": "Hand", "mesh": 1, "translation": [3, 0, 0]},
    {"name": "Hand", "mesh": 2, "translation": [5, 0, 0]},
    {"name": "Left", "children": [8]}, {"name": "Hand", "mesh": 2, "translation": [2, 0, 0]}])",
                 "#", doubled));
}

}  // namespace
}  // namespace helio::testing
