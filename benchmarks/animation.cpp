// Characters of 67 joints, in which every position, rotation and scale moves, with 31 keys each.
#include "helio/anim/animation.hpp"

#include <ranges>

#include "benchmarks/peers/glm_poses.hpp"
#include "benchmarks/race.hpp"
#include "helio/anim/machine_data.hpp"
#include "helio/anim/sampling.hpp"
#include "helio/cook/animations/compress_clip.hpp"
#include "helio/render/renderer.hpp"
#include "helio/scene/skinning.hpp"
#include "helio/sim/loop.hpp"

namespace helio::bench {
namespace {

constexpr std::uint32_t joint_count = 67;
constexpr std::size_t characters = 1000;

Vec3 any_vector(Random& random) {
  return {random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)};
}

/// The same character, for helio and for its peer.
struct Character {
  Character() {
    // A spine of seven, with limbs of five on it.
    for (int joint = 0; joint < int{joint_count}; ++joint) {
      parents.push_back(joint >= 7 && (joint - 7) % 5 == 0 ? joint % 7 : joint - 1);
      nodes.push_back({.parent = static_cast<std::uint32_t>(parents.back())});
      joints.push_back({.node = static_cast<std::uint32_t>(joint)});
    }
    skeleton = Skeleton({.nodes = nodes, .skins = skins, .joints = joints});
    for (std::size_t clip = 0; clip < cooked.size(); ++clip) {
      cooked[clip] = must(compress_clip(make_clip(plain[clip]), skeleton));
    }
  }

  cooking::SourceClip make_clip(std::vector<GlmJoint>& for_glm) {
    cooking::SourceClip clip{.duration = 1};
    for (std::size_t joint = 0; joint < joint_count; ++joint) {
      const Vec3 axis = glm::normalize(any_vector(random));
      const float lag = random.between(0, 2 * pi);
      GlmJoint& tracks = for_glm.emplace_back();
      for (int key = 0; key <= 30; ++key) {
        const float time = static_cast<float>(key) / 30;
        const float wave = std::sin(2 * pi * time + lag);
        const auto add = [time](auto& track, auto value) {
          track.times.push_back(time);
          track.values.push_back(value);
        };
        add(tracks.position, Vec3(0, 0.1F, 0) + axis * 0.02F * wave);
        add(tracks.rotation, axis_angle(axis, 0.4F * wave));
        add(tracks.scale, 1.0F + axis * 0.03F * wave);
      }
      const auto add = [&]<class T>(TrackTarget target, const GlmTrack<T>& track) {
        constexpr std::size_t width = T::length();
        const std::span numbers(&track.values.front().x, width * track.values.size());
        clip.tracks.push_back(
            {joint, target, TrackCurve::Linear, width, track.times, {std::from_range, numbers}});
      };
      add(TrackTarget::Position, tracks.position);
      add(TrackTarget::Rotation, tracks.rotation);
      add(TrackTarget::Scale, tracks.scale);
    }
    return clip;
  }

  Random random{7};
  std::vector<int> parents;
  std::vector<SkeletonNode> nodes;
  std::vector<SkinJoint> joints;
  std::array<Slice, 1> skins = {{{0, joint_count}}};
  Skeleton skeleton;
  std::array<std::vector<GlmJoint>, 2> plain;
  std::array<Bytes, 2> cooked;
};

/// Loose triangles, with four influences on each vertex.
Bytes skinned_model(std::uint32_t count, Random& random) {
  const Box bounds{Vec3(-1), Vec3(1)};
  const VertexGrid grid = grid_over(bounds, finest_step(bounds));
  std::vector<PackedVertex> vertices;
  std::vector<Influence> influences;
  for (std::uint32_t vertex = 0; vertex < count; ++vertex) {
    vertices.push_back(pack({any_vector(random)}, grid));
    for (std::uint32_t index = 0; const int weight : {32768, 16384, 8192, 8191}) {
      influences.emplace_back((vertex * joint_count / count + index++) % joint_count, weight);
    }
  }
  const std::vector indices(std::from_range, std::views::iota(0U, count));
  const Mesh mesh{.indices = {0, count},
                  .vertices = {0, count},
                  .bounds = bounds,
                  .grid = grid,
                  .bind_vertices = {0, count},
                  .bind_grid = grid,
                  .influences = {0, 4 * count}};
  const Material material;
  const ModelPart part{.node = 0, .skin = 0};
  return encode_model(ModelData{.vertices = vertices,
                                .indices = indices,
                                .meshes = {&mesh, 1},
                                .materials = {&material, 1},
                                .parts = {&part, 1},
                                .influences = influences});
}

/// Animators that blend the two clips, behind the camera.
struct Crowd {
  Crowd(const Character& character, ByteSpan model, std::size_t count, bool drawn) {
    const auto add = [&](Guid guid, std::string_view type, ByteSpan cooked) {
      must(assets.add({guid, to_hex(guid.value), std::string(type)}, cooked));
      return guid;
    };
    add(part_guid({1}, skeleton_part), asset_type::skeleton,
        encode_skeleton(character.skeleton.data()));
    const MachineState state{"move",
                             {{add({2}, asset_type::animation, character.cooked[0]), {-1, 0}},
                              {add({3}, asset_type::animation, character.cooked[1]), {2, 0}}}};
    const Guid machine = add({4}, asset_type::animator, encode_machine({.layers = {{{state}}}}));
    const Model look{add({1}, asset_type::model, model)};
    Modules modules;
    modules.push_back(std::make_unique<Scene>(assets));
    modules.push_back(std::make_unique<Animation>());
    if (drawn) {
      modules.push_back(std::make_unique<Renderer>(RenderOptions{.size = {16, 16}}));
    }
    must(simulation.start(std::move(modules)));
    for (std::size_t index = 0; index < count; ++index) {
      const Entity node = simulation.module<Scene>().create_node("figure", {}, {{0, 0, 100}});
      simulation.world().add(node, look);
      simulation.world().add(
          node, Animator{.machine = machine, .speed = simulation.random().between(0.5F, 2)});
    }
  }

  Log log;
  JobPool jobs{1};
  AssetStore assets;
  Simulation simulation{log, jobs, 0};
};

void race_poses(Character& character) {
  const Skeleton& skeleton = character.skeleton;
  const std::array data = {must(decode_clip(character.cooked[0])),
                           must(decode_clip(character.cooked[1]))};
  const std::array clips = {FittedClip(data[0], skeleton), FittedClip(data[1], skeleton)};
  std::vector<Vec3> asked(characters);  // Two times, and a share.
  std::ranges::generate(asked, [&] { return glm::abs(any_vector(character.random)); });
  const std::size_t room = skeleton.joint_groups() * pose_lanes;
  std::vector<Affine> ours(characters * room);
  std::vector<Mat4> theirs(characters * room);
  std::vector pose(std::from_range, skeleton.rest());
  std::vector other = pose;
  Crowd crowd(character, skinned_model(3, character.random), characters, false);
  const std::array<Runner, 3> runners = {
      {{"helio",
        [&] {
          for (std::size_t index = 0; const Vec3 each : asked) {
            clips[0].sample(each.x, pose);
            clips[1].sample(each.y, other);
            blend(skeleton, pose, other, each.z);
            to_matrices(skeleton, pose, std::span(ours).subspan(index++ * room, room));
          }
        }},
       {"glm",
        [&] {
          for (std::size_t index = 0; const Vec3 each : asked) {
            pose_with_glm(character.plain[0], each.x, character.plain[1], each.y, each.z,
                          character.parents, std::span(theirs).subspan(index++ * room, room));
          }
        }},
       {"tick", [&] { crowd.simulation.step(); }}}};
  const std::vector<double> times = race(runners, characters, 40);
  std::vector<Affine> expected = ours;
  for (std::size_t index = 0; index < ours.size(); ++index) {
    expected[index] = index % room < joint_count ? to_affine(theirs[index]) : ours[index];
  }
  // helio blends two clips' rotations along the chord, and the peer along the arc.
  expect_same("poses", {&ours[0].rows[0].x, 12 * ours.size()},
              {&expected[0].rows[0].x, 12 * ours.size()}, 0.01F);
  print_row("A character: two clips, blend, matrices", times[0], "plain glm", times[1], 6);
  print_note(
      text("A whole tick takes {:.0f} ns for each Animator. A clip of {} bytes is cooked to {}.",
           times[2], joint_count * 31 * 10 * sizeof(float), character.cooked[0].size()));
}

void race_skinning(Character& character) {
  constexpr std::size_t figures = 100;
  constexpr std::uint32_t each = 6000;
  const Bytes cooked = skinned_model(each, character.random);
  const ModelData model = must(decode_model(cooked));
  prepare_vulkan();
  Crowd crowd(character, cooked, figures, true);
  auto& renderer = crowd.simulation.module<Renderer>();
  std::vector<Vertex> bound;
  for (const PackedVertex& vertex : model.vertices) {
    bound.push_back(unpack(vertex, model.meshes[0].grid));
  }
  std::vector<Vertex> on_cpu(figures * each);
  std::vector<Affine> joints;
  const std::array<Runner, 2> runners = {
      {{"GPU",
        [&] {
          Loop(crowd.simulation).frame(virtual_frame_length(0, 50));
          must(renderer.finish());
        }},
       {"CPU", [&] {
          for (std::size_t index = 0;
               const DrawnPose& pose : crowd.simulation.module<Scene>().pose_source()()) {
            const std::span vertices = std::span(on_cpu).subspan(index++ * each, each);
            std::ranges::copy(bound, vertices.begin());
            joints.clear();
            append_joints(model.parts[0], *pose.skeleton, pose.nodes, joints);
            deform_vertices(model, model.meshes[0], {}, joints, vertices);
          }
        }}}};
  const std::vector<double> times = race(runners, on_cpu.size(), 10);
  runners.back().run();  // On the last frame's poses.
  const auto heights = [](const std::vector<Vertex>& vertices) {
    return std::vector(std::from_range, std::views::transform(vertices, [](const Vertex& vertex) {
                         return vertex.position.y;
                       }));
  };
  expect_same("skinning", heights(must(renderer.deformed_vertices())), heights(on_cpu), 1e-4F);
  print_row("Skinning a vertex on the GPU, the whole frame", times[0], "helio's CPU path", times[1],
            0);
}

}  // namespace

void animation() {
  Character character;
  race_poses(character);
  race_skinning(character);
}

}  // namespace helio::bench
