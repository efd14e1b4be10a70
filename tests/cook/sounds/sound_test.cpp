// Sound files, from source to cooked samples.
#include "helio/cook/importer.hpp"
#include "helio/cook/sounds/flac_encoder.hpp"
#include "helio/core/json.hpp"
#include "helio/core/random.hpp"
#include "tests/cook/sounds/test_sounds.hpp"

namespace helio::testing {
namespace {

TEST(CookSound, SamplesAreKeptExactlyOrAveraged) {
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

TEST(CookSound, TagsBeforeAndAfterASoundChangeNoSample) {
  const Samples samples = chirps(9000, 1);
  const std::string before = std::string("ID3\3\0\0\0\0\0\x14", 10) + std::string(20, '\0');
  const std::string after = "TAG" + std::string(125, ' ');
  for (const std::string_view extension : {"wav", "flac"}) {
    TestProject project;
    const std::string path = text("assets/a.{}", extension);
    const std::string file = encoded(extension, samples, 1);
    for (const std::string& tagged :
         {before + file, file + after, text("{0}{0}{1}{2}", before, file, after)}) {
      project.write(path, tagged);
      EXPECT_TRUE(std::ranges::equal(cook_sound(project, path).samples, samples)) << extension;
      EXPECT_EQ(largest_error_after_jumps(project, path), 0) << extension;
    }
    EXPECT_NE(project.fault_of(path, before + file.substr(0, file.size() - 20)), "");
  }
}

TEST(CookSound, OfChainedOggStreamsTheFirstIsUsedWithAWarning) {
  for (const std::string_view extension : {"ogg", "opus"}) {
    TestProject project;
    const std::string path = text("assets/a.{}", extension);
    const std::string first = encoded(extension, chirps(9000, 1), 1);
    for (const std::string& second : {first, encoded(extension, chirps(4000, 2), 2)}) {
      project.write(path, first + second);
      EXPECT_EQ(cook_sound(project, path).frames(), 9000U);
      EXPECT_TRUE(contains(project.said, "a chain of Ogg streams, and only the first is used"));
    }
  }
}

/// With a sampler's chunk after the samples, where editors put it. `last` is part of the loop.
std::string wav_with_loop(std::size_t frames, std::uint32_t first, std::uint32_t last) {
  std::string file =
      wav_file(1, Samples(frames)) + "note" + bytes_of({1U}) + "xx" + "smpl" +
      bytes_of({60U, 0U, 0U, 0U, 60U, 0U, 0U, 0U, 1U, 0U, 7U, 0U, first, last, 0U, 0U});
  return file.replace(4, 4, bytes_of({static_cast<std::uint32_t>(file.size() - 8)}));
}

TEST(CookSound, LoopPointsComeFromTheFileUnlessTheSidecarHasThem) {
  TestProject project;
  project.write("assets/a.wav", wav_with_loop(100, 20, 59));
  EXPECT_EQ(cook_sound(project, "assets/a.wav").loop(), (LoopPoints{20, 60}));
  EXPECT_EQ(cook_sound(project, "assets/a.wav", R"("loop_end": 90)").loop(), (LoopPoints{20, 90}));
  EXPECT_EQ(cook_sound(project, "assets/a.wav", R"("loop_start": 0)").loop(), (LoopPoints{0, 60}));
  project.write("assets/a.wav", wav_with_loop(100, 20, 100));
  EXPECT_EQ(cook_sound(project, "assets/a.wav").loop(), (LoopPoints{20, 100}));
  EXPECT_EQ(project.said, "");
}

TEST(CookSound, CommentsGiveLoopPointsInOggAndFlac) {
  const Samples samples = chirps(9000, 1);
  for (const std::string_view extension : {"ogg", "opus", "flac"}) {
    TestProject project;
    const std::string path = text("assets/a.{}", extension);
    const auto loop_with = [&](const std::vector<std::string>& comments) {
      project.write(path, encoded(extension, samples, 1, comments));
      return cook_sound(project, path).loop();
    };
    EXPECT_EQ(loop_with({"LOOPLENGTH=5000", "LOOPSTART=1234"}), (LoopPoints{1234, 6234}));
    EXPECT_EQ(loop_with({"loop_start=1234", "LoopEnd= 5000"}), (LoopPoints{1234, 5000}));
    EXPECT_EQ(loop_with({"LOOPSTART=1234"}), (LoopPoints{1234, 9000}));
    EXPECT_EQ(loop_with({"LOOPSTART=soon"}), (LoopPoints{0, 9000}));
    EXPECT_TRUE(contains(project.said, R"(its comment LOOPSTART is "soon")"));
  }
}

TEST(CookSound, ALoopThatDoesNotFitIsAWarningInTheFileAndAnErrorInTheSidecar) {
  TestProject project;
  project.write("assets/a.wav", wav_with_loop(100, 20, 499));
  EXPECT_EQ(cook_sound(project, "assets/a.wav").loop(), (LoopPoints{0, 100}));
  EXPECT_TRUE(contains(project.said, "from frame 20 to 500 does not fit its 100 frames"));
  EXPECT_ANY_THROW(cook_sound(project, "assets/a.wav", R"("loop_start": 100)"));
  EXPECT_TRUE(contains(project.said, "in its sidecar make a loop from frame 100 to 100"));
}

TEST(CookSound, OverTenSecondsStaysCompressedUnlessTheSidecarSaysOtherwise) {
  TestProject project;
  project.write("assets/a.wav", wav_file(1, chirps(80'000, 1)));
  EXPECT_TRUE(cook_sound(project, "assets/a.wav").compressed.empty());
  EXPECT_TRUE(cook_sound(project, "assets/a.wav", R"("compress": "always")").samples.empty());
  project.write("assets/a.wav", wav_file(1, chirps(80'001, 1)));
  EXPECT_TRUE(cook_sound(project, "assets/a.wav", R"("compress": "never")").compressed.empty());
  EXPECT_EQ(cook_sound(project, "assets/a.wav").frames(), 80'001U);
  EXPECT_LT(project.cooked("assets/a.wav").size(), 90'000U);  // Of 160,002 bytes.
}

// The reader decodes with libFLAC, which also checks each frame's CRCs.
TEST(FlacEncoder, LosesNothingOfAnySound) {
  Random random{1};
  const std::array<std::function<float(std::size_t)>, 5> kinds = {
      [](std::size_t) { return 0.0F; }, [](std::size_t) { return -7.0F; },
      [](std::size_t at) { return at % 3 == 0 ? -32'768.0F : 32'767.0F; },
      [](std::size_t at) { return at % 1000 == 9 ? 32'767.0F : 0; },
      [&](std::size_t at) { return static_cast<float>(at / 2 % 9000) + random.between(-3, 3); }};
  const auto check = [](const Samples& samples, std::uint32_t channels) {
    const Bytes flac = cooking::encode_flac({44'100, channels, samples});
    SoundReader reader = must(SoundReader::open(flac, false));
    Samples decoded(samples.size() + channels);
    decoded.resize(reader.read(decoded) * channels);
    EXPECT_TRUE(decoded == samples) << samples.size() << " samples in " << channels;
  };
  for (const std::size_t frames : {1, 2, 5, 4095, 4096, 4097, 9000}) {
    for (const std::uint32_t channels : {1U, 2U}) {
      for (const auto& level : kinds) {
        Samples samples(frames * channels);
        for (std::size_t at = 0; at < samples.size(); ++at) {
          samples[at] = static_cast<std::int16_t>(level(at));
        }
        check(samples, channels);
      }
    }
  }
  check(Samples(4096 * 2050, 1), 1);  // Its frames' numbers take up to three bytes.
}

TEST(CookSound, ACompressedSoundPlaysLoopsAndIsJoinedAsThePlainOneIs) {
  const Samples samples = chirps(90'000, 2);
  for (const std::string_view extension : {"wav", "flac", "ogg", "opus", "mp3"}) {
    TestProject project;
    const std::string path = text("assets/a.{}", extension);
    project.write(path, encoded(extension, samples, 2));
    const auto play = [&](std::string_view compress) {
      const SoundData sound =
          cook_sound(project, path,
                     text(R"("loop_start": 30001, "loop_end": 81920, "compress": "{}")", compress));
      EXPECT_EQ(sound.frames(), 90'000U) << extension;
      EXPECT_EQ(sound.samples.empty(), compress == "always");
      std::vector<float> out = played({sound, {.loop = true}}, 1.7F, 120'000);
      out.append_range(played({.sound = sound, .from_seconds = 1.5}, 1, 20'000));
      return out;
    };
    EXPECT_LE(largest_difference(play("never"), play("always")), 1.5F) << extension;
    EXPECT_LE(largest_error_after_jumps(project, path), 1) << extension;
  }
}

TEST(CookSound, AnEdgeThatIsNotSilentIsMarkedUnlessTheSidecarSaysNot) {
  TestProject project;
  for (const bool at_start : {true, false}) {
    Samples samples(2 * 5000);
    samples[at_start ? 1 : samples.size() - 1] = -200;
    project.write("assets/a.wav", encoded("wav", samples, 2));
    const SoundData sound = cook_sound(project, "assets/a.wav", R"("voice_limit": 3)");
    EXPECT_EQ(std::tuple(sound.cut_start, sound.cut_end, sound.voice_limit),
              std::tuple(at_start, !at_start, 3U));
    const SoundData raw = cook_sound(project, "assets/a.wav", R"("declick": false)");
    EXPECT_FALSE(raw.cut_start || raw.cut_end);
  }
}

TEST(CookSound, FivePointOneBecomesStereoByItuBs775InEitherOrderOfChannels) {
  const float down = std::sqrt(0.5F);
  const std::map<char, Vec2> shares = {{'L', {1, 0}},    {'R', {0, 1}},    {'C', {down, down}},
                                       {'l', {down, 0}}, {'r', {0, down}}, {'F', {0, 0}}};
  constexpr std::size_t each = 9600;
  for (const auto& [extension, order] :
       {std::pair("wav", "LRCFlr"), {"flac", "LRCFlr"}, {"ogg", "LCRlrF"}}) {
    Samples samples(6 * 6 * each);  // A tone in one channel after another.
    for (std::size_t frame = 0; frame < 6 * each; ++frame) {
      samples[6 * frame + frame / each] = static_cast<std::int16_t>(
          20'000 * std::sin(static_cast<double>(frame) * std::numbers::pi / 120));
    }
    TestProject project;
    const std::string path = text("assets/a.{}", extension);
    project.write(path, encoded(extension, samples, 6));
    const SoundData sound = cook_sound(project, path);
    ASSERT_EQ(sound.channels, 2U);
    for (std::size_t channel = 0; channel < 6; ++channel) {
      const std::size_t crest = channel * each + each / 2 + 60;
      const Vec2 heard(sound.samples[2 * crest], sound.samples[2 * crest + 1]);
      const Vec2 expected = 20'000.0F * shares.at(order[channel]) / (1 + 2 * down);
      EXPECT_TRUE(near({heard, 0}, {expected, 0}, extension[0] == 'o' ? 800 : 2))
          << path << channel;
    }
  }
}

TEST(CookSound, InspectDescribesTheSourceAndMemoryCoversItsSamples) {
  const std::string file = encoded("flac", Samples(6 * 24'000), 6, {"LOOPSTART=100"});
  const cooking::Importer importer = cooking::sound_importer();
  EXPECT_EQ(write_json(must(importer.inspect({.source = as_bytes(file)})), JsonLayout::Compact),
            R"({"format":"flac","sample_rate":48000,"channels":6,"frames":24000,"seconds":0.5,)"
            R"("loop_start":100,"loop_end":24000})");
  EXPECT_GT(importer.memory(as_bytes(file)), 3U * 24'000 * 4);
}

}  // namespace
}  // namespace helio::testing
