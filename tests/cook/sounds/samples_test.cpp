// Other people's files, against results that were worked out without helio.
#include "helio/audio/sound_data.hpp"
#include "tests/cook/support/test_project.hpp"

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

}  // namespace
}  // namespace helio::testing
