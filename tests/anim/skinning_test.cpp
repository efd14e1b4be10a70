// Posed models on the GPU: their vertices, their boxes, their shadows, and frames between ticks.
#include "helio/scene/skinning.hpp"

#include "helio/sim/loop.hpp"
#include "tests/anim/puppet.hpp"
#include "tests/cook/models/model_files.hpp"

namespace helio::testing {
namespace {

struct Skinning : ::testing::Test, PuppetProject {
  /// Holds each vertex of the one posed model to the CPU's, and to its box. Gives how many it has.
  std::size_t compare_with_cpu(PuppetWorld& world, std::string_view path) const {
    const std::vector<Vertex> on_gpu = must(world.renderer->deformed_vertices());
    const DrawnPose pose = world.scene.pose_source()().front();
    const ModelData data = model(path);
    std::size_t next = 0;
    for (const ModelPart& part : data.parts) {
      const Mesh& mesh = data.meshes[part.mesh];
      std::vector<Affine> joints;
      if (part.skin != no_index) {
        append_joints(part, *pose.skeleton, pose.nodes, joints);
      } else if (mesh.targets.count == 0) {
        continue;
      }
      std::vector<Vertex> vertices;
      for (const PackedVertex& vertex : mesh.bind_vertices.of(data.vertices)) {
        vertices.push_back(unpack(vertex, mesh.bind_grid));
      }
      const auto weights = pose.skeleton->nodes[part.node].weights.of(pose.weights);
      deform_vertices(data, mesh, weights, joints, vertices);
      const Box box = PoseBounds(data, mesh).around(weights, joints);
      const float tolerance = 1e-5F * glm::length(glm::max(-box.min, box.max));
      for (const Vertex& vertex : vertices) {
        const Vertex& other = on_gpu.at(next++);
        EXPECT_TRUE(near(other.position, vertex.position, tolerance));
        EXPECT_TRUE(
            near(glm::clamp(vertex.position, box.min, box.max), vertex.position, tolerance));
        EXPECT_TRUE(near(other.normal, glm::normalize(vertex.normal), 1e-3F));
        EXPECT_TRUE(near(other.tangent, glm::normalize(Vec3(vertex.tangent)), 1e-3F));
        EXPECT_EQ(other.tangent.w, vertex.tangent.w);
        if (HasFailure()) {
          return 0;
        }
      }
    }
    EXPECT_EQ(next, on_gpu.size());
    return next;
  }
};

std::vector<Vec3> deformed_points(PuppetWorld& world) {
  return {std::from_range,
          std::views::transform(must(world.renderer->deformed_vertices()), &Vertex::position)};
}

/// Those for which `counts(red, green)`.
int count_pixels(const Image& image, bool (*counts)(int, int)) {
  int count = 0;
  for (std::size_t at = 0; at < image.pixels.size(); at += 4) {
    count += counts(image.pixels[at], image.pixels[at + 1]) ? 1 : 0;
  }
  return count;
}

bool is_red(int red, int green) {
  return red > green + 60;
}

TEST_F(Skinning, AVertexIsMorphedAndThenSkinned) {
  PuppetWorld world(*this, 1, true);
  const Entity puppet = world.add_puppet({.start = "Nod", .wrap = ClipWrap::Clamp});
  must(world.animation.set_morph(puppet, "Wide", 0.5F));
  world.show_after(60);
  EXPECT_TRUE(same_points(
      deformed_points(world),
      {{-0.75F, 1, 0}, {0.75F, 1, 0}, {-0.75F, 1, 1}, {0.75F, 1, 1}, {-0.75F, 1, 2}, {0.75F, 1, 2}},
      2e-3F));
  EXPECT_TRUE(near(must(world.renderer->deformed_vertices())[0].normal, {0, -1, 0}, 2e-3F));
  EXPECT_EQ(compare_with_cpu(world, "assets/puppet.glb"), 6);
  EXPECT_TRUE(
      contains(error_of(world.animation.set_morph(puppet, "Wid", 1)), R"(did you mean "Wide"?)"));
}

TEST_F(Skinning, TheGpuAndTheCpuAgreeOnEveryVertexOfRealModels) {
  HELIO_NEED_SAMPLES(samples);
  const std::vector<Path> files = {
      "gltf/khronos/AnimatedMorphCube/glTF-Binary/AnimatedMorphCube.glb",
      "gltf/khronos/CesiumMan/glTF-Binary/CesiumMan.glb", "gltf/khronos/Fox/glTF-Binary/Fox.glb",
      "kits/kaykit-adventurers/Knight.glb",
      "other-models/ufbx/maya_kenney_character_7700_binary.fbx"};
  for (const Path& file : files) {
    std::filesystem::copy(samples / file, path() / "assets");
  }
  PuppetWorld world(*this, 1, true);
  for (const Path& file : files) {
    const std::string path = "assets/" + file.filename().string();
    const Entity figure = world.add_puppet({}, {}, path);
    for (const int ticks : {7, 31}) {
      world.show_after(ticks);
      EXPECT_GT(compare_with_cpu(world, path), 20) << path;
    }
    world.scene.destroy(figure);
  }
}

TEST_F(Skinning, AFrameShowsThePoseBetweenTwoTicks) {
  PuppetWorld world(*this, 1, true);
  world.add_puppet({.start = "Puff"});
  Loop(world.simulation).frame(virtual_frame_length(0, ticks_per_second / 10.25));
  EXPECT_NEAR(std::abs(deformed_points(world)[0].x), 0.25 + 9.25 / 60, 2e-4);
}

TEST_F(Skinning, AClipThatCarriesAMeshIntoViewGivesTheSamePixelsAsWithCullingOff) {
  PuppetWorld world(*this, 1, true);
  const Entity puppet = world.add_puppet({.start = "Far", .wrap = ClipWrap::Clamp}, {100, 0, 0});
  world.show_after(30);
  EXPECT_EQ(count_pixels(must(world.renderer->capture()), is_red), 0);
  EXPECT_EQ(world.renderer->stats().instances_in_view, 0);
  world.show_after(30);
  const Image culled = must(world.renderer->capture());
  EXPECT_EQ(count_pixels(culled, is_red), 4 * 16);  // At 8 pixels a metre.
  Camera& lens = *world.world().edit<Camera>(world.camera);
  lens.frustum_culling = lens.occlusion_culling = false;
  world.show_after(1);
  EXPECT_EQ(must(world.renderer->capture()).pixels, culled.pixels);

  world.world().edit<Animator>(puppet)->hide = {"strip"};
  EXPECT_EQ(count_pixels(must(world.renderer->capture()), is_red), 0);
  world.world().edit<Animator>(puppet)->hide = {};
  EXPECT_EQ(must(world.renderer->capture()).pixels, culled.pixels);
  world.world().remove<Animator>(puppet);
  world.show_after(1);
  EXPECT_EQ(count_pixels(must(world.renderer->capture()), is_red), 0);
}

TEST_F(Skinning, AMeshWithNoNormalsIsShadedByItsFacesAsTheyAreMoved) {
  GltfFile file;
  write("assets/tilt.glb", file.glb(R"("scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
      "meshes": [{"primitives": [{"attributes": {"POSITION": $}, "targets": [{"POSITION": $}]}]}])",
                                    {file.floats("VEC3", {-2, 0, 0, 2, 0, 0, 0, 4, 0}),
                                     file.floats("VEC3", {0, 0, 0, 0, 0, 0, 0, 0, -3})}));
  PuppetWorld world(*this, 1, true);
  must(world.animation.set_morph(world.add_puppet({}, {}, "assets/tilt.glb"), "0", 1));
  world.world().edit<Camera>(world.camera)->show = Showing::Normals;
  world.show_after(1);
  const Image image = must(world.renderer->capture());
  const std::span middle = std::span(image.pixels).subspan(4UZ * (32 * 64 + 32));
  EXPECT_TRUE(near(Vec3(middle[0], middle[1], middle[2]) / 127.5F - 1.0F, {0, 0.6F, 0.8F}, 0.02F));
}

TEST_F(Skinning, AShadowFollowsThePose) {
  PuppetWorld world(*this, 1, true);
  // The puppet comes to stand behind the camera, in the light of a sun that shines along -Z.
  world.add_puppet({.start = "Far", .wrap = ClipWrap::Clamp}, {100, 0, 12});
  world.add_node("sun", {}, Light{.kind = LightKind::Directional, .shadow_distance = 20});
  world.add_node("wall", {},
                 Shape{.size = {20, 20, 1}, .color = {0.5F, 0.5F, 0.5F}, .roughness = 1});
  world.world().each<Sky>([](Sky& sky) { sky.ambient = 0; });
  const auto shaded_after = [&](int ticks) {
    world.show_after(ticks);
    return count_pixels(must(world.renderer->capture()),
                        [](int red, int /*green*/) { return red < 130; });
  };
  EXPECT_EQ(shaded_after(30), 0);
  EXPECT_NEAR(shaded_after(30), 4 * 16, 12);
}

}  // namespace
}  // namespace helio::testing
