// The project's own scenes, drawn through the command line.
//
// After a change that is meant to alter them, run these with HELIO_UPDATE_PICTURES set, and look at
// what that writes into tests/cli/pictures.
#include "helio/platform/png.hpp"
#include "helio/platform/process.hpp"
#include "tests/cli/program.hpp"

namespace helio::testing {
namespace {

struct Pictures : Program {
  Pictures() {
    copy(source_folder() / "games/glimmer-isle", "game");
    copy(source_folder() / "examples/showroom", "showroom");
  }

  /// Drivers differ in rounding, and at the edges of triangles.
  [[nodiscard]] ::testing::AssertionResult matches(std::string_view name,
                                                   std::string_view words) const {
    static_cast<void>(
        succeeds(text("{} --headless --validate --size 320x180 --screenshot shot.png", words)));
    const Image image = must(load_png(path() / "shot.png"));
    const Path file = source_folder() / text("tests/cli/pictures/{}.png", name);
    if (environment_variable("HELIO_UPDATE_PICTURES")) {
      must(save_png(file, image));
    }
    const Image expected = must(load_png(file));
    double mean = 0;
    double far_off = 0;
    const auto count = static_cast<double>(image.pixels.size());
    for (std::size_t at = 0; at < image.pixels.size(); ++at) {
      const int apart = std::abs(image.pixels[at] - expected.pixels.at(at));
      mean += apart / count;
      far_off += apart > 24 ? 1 / count : 0;
    }
    return ::testing::AssertionResult(mean < 0.5 && far_off < 0.002)
           << name << " is off by " << mean << " on average, and far off in " << 100 * far_off
           << "%";
  }
};

TEST_F(Pictures, OfGlimmerIsleAreAsTheyWere) {
  EXPECT_TRUE(matches("isle", "run game --ticks 60 --quality low"));
  write("in", taps("down enter up up enter down enter") +
                  R"({"tick": 0, "control": "key/z", "value": 0}])");
  EXPECT_TRUE(matches("controls", "run game --input in --ticks 30 --quality low"));
  EXPECT_TRUE(matches("cave", "run game --scene assets/cave.scene --ticks 60 --quality low"));
  EXPECT_TRUE(matches("ending", "replay game game/recordings/tour.rec --quality high"));
}

TEST_F(Pictures, OfTheExamplesAreAsTheyWereAndASmallChangeIsNoticed) {
  copy(source_folder() / "examples/gallery", "gallery");
  EXPECT_TRUE(matches("gallery", "run gallery --ticks 30 --quality low"));
  EXPECT_TRUE(matches("showroom", "run showroom --ticks 140 --quality high"));
  copy(source_folder() / "examples/couch", "couch");
  EXPECT_TRUE(matches("couch", "run couch --ticks 2 --quality low"));
  if (!environment_variable("HELIO_UPDATE_PICTURES")) {
    edit("showroom/assets/main.scene", R"("range": 16, "shadow_size": 1024)", R"("range": 16)");
    EXPECT_FALSE(matches("showroom", "run showroom --ticks 140 --quality high"));
  }
}

TEST_F(Pictures, AWholePlayThroughBuildsNoPipelineAndValidates) {
  const Value drawn = *succeeds(
                           "replay game game/recordings/tour.rec --headless --render --validate "
                           "--fps 1 --size 64x36")
                           .find("render");
  EXPECT_GT(drawn.find("pipelines")->integer(), 40);
  EXPECT_EQ(drawn.find("late_pipelines")->integer(), 0);
  EXPECT_TRUE(stamp_of(path() / "game/.helio/pipelines"));
}

TEST_F(Pictures, AliasingSavesThreeTenthsOfGlimmerIslesTransientMemory) {
  const Value drawn =
      *succeeds("run game --headless --ticks 1 --quality low --frame-graph g.dot").find("render");
  const std::int64_t bytes = drawn.find("transient_bytes")->integer().value_or(0);
  const std::int64_t unaliased = drawn.find("unaliased_bytes")->integer().value_or(0);
  EXPECT_LE(10 * bytes, 7 * unaliased);
  EXPECT_TRUE(contains(read("g.dot"),
                       text("take {} bytes, and would take {} unaliased", bytes, unaliased)));
  EXPECT_TRUE(contains(read("g.dot"), "light 1280x720"));
}

TEST_F(Pictures, TheTraceHasTheGpusTimeForEachPassOfEachFrame) {
  static_cast<void>(
      succeeds("run showroom --headless --render --validate --size 64x36 --ticks 3 --trace t"));
  const Value trace = must(parse_json(read("t"), "t"));
  int tone_maps = 0;
  double busy_until = 0;
  double total = 0;
  for (const Value& event : trace.find("traceEvents")->elements()) {
    if (const Value* const kind = event.find("cat"); kind != nullptr && *kind == Value("gpu")) {
      const double start = event.find("ts")->number().value_or(0);
      const double length = event.find("dur")->number().value_or(0);
      EXPECT_GE(start, busy_until - 0.01);
      busy_until = start + length;
      total += length;
      tone_maps += *event.find("name") == Value("tone map") ? 1 : 0;
    }
  }
  EXPECT_EQ(tone_maps, 3 * 2);  // The main view's, and the inset's.
  EXPECT_GT(total, 0);
}

TEST_F(Pictures, SwitchesChangeWhatIsDrawnAndNotTheGame) {
  const auto run = [&](std::string_view options) {
    return succeeds(
        text("run game --headless --ticks 3 --render --size 160x90 --screenshot s.png{}", options));
  };
  const auto triangles = [](const Value& answer) {
    return answer.find("render")->find("triangles_shaded")->integer();
  };
  const Value usual = run("");
  for (const char* const list : {"frustum", "occlusion", "lod"}) {
    const Value without = run(text(" --without {} --show normals", list));
    EXPECT_GT(triangles(without), triangles(usual)) << list;
    EXPECT_EQ(*without.find("state_hash"), *usual.find("state_hash"));
  }
  EXPECT_TRUE(
      contains(helio("run game --without lod,oclusion").err, R"(did you mean "occlusion"?)"));
}

TEST_F(Pictures, TheShowroomGoesOnFromASnapshotToTheSameHash) {
  static_cast<void>(succeeds("run showroom --headless --ticks 70 --snapshot s"));
  EXPECT_EQ(
      hash_of("run showroom --headless --ticks 140 --restore s --screenshot s.png --size 32x32"),
      hash_of("run showroom --headless --ticks 140"));
}

}  // namespace
}  // namespace helio::testing
