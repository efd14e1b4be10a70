// Other people's files, against results that were worked out without helio.
#include "tests/cook/sounds/test_sounds.hpp"

namespace helio::testing {
namespace {

TEST(CookSamples, EverySoundCooks) {
  HELIO_NEED_SAMPLES(samples);
  TestProject project;
  copy_assets(samples / "audio", project / "assets");
  const Paths sounds = project.must_cook(2);
  EXPECT_GT(sounds.size(), 20);
  for (const std::string& path : sounds) {
    EXPECT_EQ(error_of(decode_sound(project.cooked(path))), "(no error)") << path;
  }
}

TEST(CookSamples, AJumpIntoACompressedSoundGivesWhatDecodingFromItsStartDoes) {
  HELIO_NEED_SAMPLES(samples);
  for (const std::string_view name :
       {"raylib/country.mp3", "sfml/ding.mp3", "raylib/target.ogg", "sglib/looptrack.ogg",
        "sglib/sweep.ogg", "flac/41 - 6 channels (5.1).flac", "rodio/lmms24bit.wav"}) {
    TestProject project;
    const std::string path = text("assets/{}", name);
    project.write(path, as_text(must(read_file(samples / "audio" / name))));
    EXPECT_LE(largest_error_after_jumps(project, path), 1) << name;
  }
}

}  // namespace
}  // namespace helio::testing
