// Sound files, from source to cooked samples.
#include "helio/audio/sound_data.hpp"
#include "tests/cook/support/test_project.hpp"

namespace helio::testing {
namespace {

TEST(CookSound, SamplesAreKeptExactlyOrAveraged) {
  using Samples = std::vector<std::int16_t>;
  TestProject project;
  const auto cook = [&] {
    project.must_cook();
    const SoundData sound = must(decode_sound(project.cooked("assets/a.wav")));
    return std::tuple(sound.sample_rate, sound.channels,
                      Samples(sound.samples.begin(), sound.samples.end()));
  };
  const Samples stereo = {-32768, -32768, 32767, 1, 10, -20};
  project.write("assets/a.wav", wav_file(2, stereo));
  EXPECT_EQ(cook(), std::tuple(8000U, 2U, stereo));
  project.write("assets/a.wav.meta", replaced(project.read("assets/a.wav.meta"), "false", "true"));
  EXPECT_EQ(cook(), std::tuple(8000U, 1U, Samples{-32768, 16384, -5}));
}

TEST(CookSound, ABadSoundNamesTheCause) {
  TestProject project;
  EXPECT_TRUE(contains(project.fault_of("assets/a.wav", "words"), "not a sound that can be read"));
  EXPECT_TRUE(contains(project.fault_of("assets/a.wav", wav_file(1, {})), "has no samples"));
  EXPECT_EQ(
      project.fault_of("assets/a.wav", wav_file(1, std::vector<std::int16_t>(50)).substr(0, 90)),
      "assets/a.wav: the sound is cut short: it has 90 of its 144 bytes\n");
}

}  // namespace
}  // namespace helio::testing
