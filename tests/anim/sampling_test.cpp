// Cooked clips against glTF's formulas.
#include "helio/anim/sampling.hpp"

#include "helio/cook/animations/compress_clip.hpp"
#include "helio/cook/models/read_model.hpp"
#include "helio/core/random.hpp"
#include "tests/anim/formulas.hpp"
#include "tests/anim/puppet.hpp"

namespace helio::testing {
namespace {

using cooking::SourceClip;
using cooking::SourceTrack;

glm::dvec4 as_vector(std::span<const double> parts) {
  glm::dvec4 vector(0);
  std::ranges::copy(parts, &vector.x);
  return vector;
}

/// The worst of the clip's errors at its keys, just before them and at random times, as a share of
/// what the manual allows.
double worst_error(const SourceClip& clip, ByteSpan cooked, const Skeleton& skeleton,
                   Random& random) {
  const ClipData data = must(decode_clip(cooked));
  const FittedClip fitted(data, skeleton);
  std::vector<PoseGroup> pose(skeleton.rest().size());
  double worst = 0;
  for (const SourceTrack& track : clip.tracks) {
    std::vector<float> times = {-1, clip.duration + 1};
    for (int count = 0; count < 24; ++count) {
      const float key = track.times[random.below(track.times.size())];
      times.insert(times.end(), {random.between(0, clip.duration), key, key - 1e-4F});
    }
    const bool weights = track.target == TrackTarget::Weights;
    double largest = weights ? 1 : 1e-12;
    double error = 0;
    for (const float time : times) {
      fitted.sample(time, pose);
      const std::vector<double> truth = by_the_specification(track, time);
      const Pose joint = get_joint(pose, track.node);
      if (weights) {
        for (std::size_t part = 0; part < truth.size(); ++part) {
          const std::size_t first = skeleton.data().nodes[track.node].weights.first;
          error = std::max(
              error, std::abs(number_at(PoseSpan(pose), skeleton.place_of_weight(first + part)) -
                              truth[part]));
          largest = std::max(largest, std::abs(truth[part]));
        }
      } else if (track.target == TrackTarget::Rotation) {
        const glm::dvec4 ours(std::bit_cast<Vec4>(joint.rotation));
        const double cosine =
            std::abs(glm::dot(glm::normalize(ours), glm::normalize(as_vector(truth))));
        worst = std::max(worst, 2 * std::acos(std::min(cosine, 1.0)) / 0.001);
      } else {
        const Vec3 ours = track.target == TrackTarget::Position ? joint.position : joint.scale;
        error = std::max(error, glm::distance(glm::dvec4(ours, 0), as_vector(truth)));
        largest = std::max(largest, glm::length(as_vector(truth)));
      }
    }
    for (const float time :
         weights || track.target == TrackTarget::Rotation ? std::vector<float>() : track.times) {
      largest = std::max(largest, glm::length(as_vector(by_the_specification(track, time))));
    }
    worst = std::max(worst, error / (largest / 5000));
  }
  return worst;
}

SourceTrack random_track(Random& random, std::size_t node, TrackTarget target, std::size_t width) {
  SourceTrack track{node, target, static_cast<TrackCurve>(random.below(3)), width};
  const float size = target == TrackTarget::Position ? std::pow(10.0F, random.between(-3, 3)) : 1;
  float time = random.between(0, 0.5F);
  while (time < 2) {
    track.times.push_back(time);
    for (int which = 0; which < (track.curve == TrackCurve::Cubic ? 3 : 1); ++which) {
      Vec4 value(random.between(-1, 1), random.between(-1, 1), random.between(-1, 1),
                 random.between(-1, 1));
      // A cubic rotation that passed through zero would have no direction there.
      value.w += track.curve == TrackCurve::Cubic && which == 1 ? 2.0F : 0.0F;
      value = target == TrackTarget::Rotation ? glm::normalize(value) : value * size;
      track.values.append_range(std::span(&value.x, width));
    }
    time += random.between(0.05F, 1.2F);
  }
  return track;
}

TEST(Sampling, RandomCurvesOfEveryKindAreWithinTheStatedError) {
  std::vector<SkeletonNode> nodes(11);
  nodes[3].weights = {0, 2};
  const std::vector<float> weights(2);
  const Skeleton skeleton({.nodes = nodes, .weights = weights});
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    Random random{seed};
    SourceClip clip{.duration = 2, .tracks = {random_track(random, 3, TrackTarget::Weights, 2)}};
    for (std::size_t node = 0; node < nodes.size(); ++node) {
      const auto target = static_cast<TrackTarget>(random.below(3));
      clip.tracks.push_back(
          random_track(random, node, target, target == TrackTarget::Rotation ? 4 : 3));
    }
    EXPECT_LE(worst_error(clip, must(compress_clip(clip, skeleton)), skeleton, random), 1) << seed;
  }
}

TEST(Sampling, KhronossModelsAndTheKnightAreWithinTheStatedError) {
  HELIO_NEED_SAMPLES(samples);
  Random random{1};
  for (const Path file :
       {"gltf/khronos/InterpolationTest/glTF-Binary/InterpolationTest.glb",
        "gltf/khronos/SimpleSkin/glTF/SimpleSkin.gltf",
        "gltf/khronos/SimpleMorph/glTF/SimpleMorph.gltf",
        "gltf/khronos/AnimatedMorphCube/glTF-Binary/AnimatedMorphCube.glb",
        "gltf/khronos/CesiumMan/glTF-Binary/CesiumMan.glb", "gltf/khronos/Fox/glTF-Binary/Fox.glb",
        "kits/kaykit-adventurers/Knight.glb"}) {
    const Path folder = (samples / file).parent_path();
    TestProject project;
    copy_assets(folder, project / "assets");
    project.must_cook();
    cooking::Allowance allowance;
    const cooking::SourceModel source = must(cooking::read_model(
        must(read_file(samples / file)),
        [&](const std::string& name) { return read_file(folder / name); }, allowance));
    const std::string path = "assets/" + file.filename().string();
    const Skeleton skeleton(must(decode_skeleton(project.cooked(path + "#skeleton"))));
    ASSERT_FALSE(source.clips.empty());
    for (std::size_t clip = 0; clip < source.clips.size(); clip += 1 + source.clips.size() / 10) {
      const std::string part =
          text("{}#animation/{}", path, skeleton.data().clips[clip].of(skeleton.data().names));
      EXPECT_LE(worst_error(source.clips[clip], project.cooked(part), skeleton, random), 1) << part;
    }
  }
}

TEST(Sampling, AStraightTrackTakesTwoKeysAndAStillOneNone) {
  const std::vector<SkeletonNode> nodes(9);
  const Skeleton skeleton({.nodes = nodes});
  SourceClip clip{.duration = 10, .tracks = {{.node = 0}, {.node = 8}}};
  for (int key = 0; key <= 80; ++key) {
    const float time = static_cast<float>(key) / 8;
    for (SourceTrack& track : clip.tracks) {
      track.times.push_back(time);
      track.values.insert(track.values.end(), {track.node == 0 ? time : 7, 1, 2});
    }
  }
  const Bytes cooked = must(compress_clip(clip, skeleton));
  EXPECT_EQ(must(decode_clip(cooked)).keys.size(), 2 * pose_lanes);

  clip.tracks[0].times.assign_range(std::views::iota(0, 100'001));
  EXPECT_TRUE(contains(error_of(compress_clip(clip, skeleton)), "over the limit of 100000"));
}

TEST(Poses, BlendOnTheShorterArcAndMultiplyOutAsGlmDoes) {
  Random random{2};
  const auto vector = [&] {
    return Vec3(random.between(0.5F, 1), random.between(-1, 1), random.between(0.5F, 1));
  };
  const auto any_pose = [&] {
    return Pose{vector(), axis_angle(glm::normalize(vector()), random.between(-6, 6)), vector()};
  };
  std::vector<SkeletonNode> nodes;
  nodes.reserve(21);
  for (std::uint32_t joint = 0; joint < 21; ++joint) {
    nodes.push_back(
        {any_pose(), joint % 10 == 0 ? no_index : static_cast<std::uint32_t>(random.below(joint))});
  }
  const Skeleton skeleton({.nodes = nodes});
  std::vector pose(std::from_range, skeleton.rest());
  std::vector other = pose;
  std::vector<Mat4> expected;
  for (std::size_t joint = 0; const SkeletonNode& node : nodes) {
    const Pose to = any_pose();
    set_joint(other, joint++, to);
    const Pose& from = node.rest;
    Mat4 local = glm::mat4_cast(glm::slerp(from.rotation, to.rotation, 0.5F));
    for (int axis = 0; axis < 3; ++axis) {
      local[axis] *= (from.scale[axis] + to.scale[axis]) / 2;
    }
    local[3] = Vec4((from.position + to.position) / 2.0F, 1);
    expected.push_back(node.parent != no_index ? expected[node.parent] * local : local);
  }
  blend(skeleton, pose, other, 0.5F);
  std::vector<Affine> matrices(24);
  to_matrices(skeleton, pose, matrices);
  for (std::uint32_t joint = 0; joint < nodes.size(); ++joint) {
    const Vec3 point = vector();
    EXPECT_TRUE(near(matrices[joint].transform_point(point), expected[joint] * Vec4(point, 1)));
    EXPECT_TRUE(near(matrix_of(skeleton, pose, joint).transform_point(point),
                     expected[joint] * Vec4(point, 1)));
  }
}

}  // namespace
}  // namespace helio::testing
