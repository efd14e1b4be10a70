#include <numeric>

#include "tests/audio/sounds.hpp"

namespace helio::testing {
namespace {

using namespace std::string_view_literals;

TEST_F(Sounds, TheWavFileHoldsASoundSampleForSampleFromItsTick) {
  const Samples stereo = tone(440, mix_rate, 2 * 1000);
  step(2);
  must(audio.play(add_sound(stereo, 2), {}));
  step(3);
  Samples expected(2 * 800 * 5);
  std::ranges::copy(stereo, expected.begin() + 2 * 800 * 2);
  EXPECT_EQ(heard(), expected);
  EXPECT_EQ(folder.read("out.wav").substr(0, 44),
            std::string("RIFF\xa4\x3e\0\0WAVEfmt \x10\0\0\0\1\0\2\0\x80\xbb\0\0\0\xee\2\0\4\0\x10\0"
                        "data\x80\x3e\0\0",
                        44));
}

TEST_F(Sounds, AVoiceEndsAtATickThatItsPitchDecides) {
  const std::int64_t voice = must(audio.play(add_sound(Samples(mix_rate)), {.pitch = 2}));
  step(29);
  EXPECT_TRUE(audio.playing(voice));
  step();
  EXPECT_FALSE(audio.playing(voice));
}

TEST_F(Sounds, ASourceIsHeardFromItsSideAndFadesWithDistanceUntilItsNodeGoes) {
  const Entity eye = add_node("eye", {}, Camera());
  const Entity node = add_node(
      "hum", {10, 0, 0},
      AudioSource{.asset = add_sound(Samples(100, 16'000)), .loop = true, .autoplay = true});
  step();
  const float level = 16'000 * 0.75F * 0.75F;
  EXPECT_TRUE(near(last_heard(), {0, level, 0}, 1));
  world().edit<Transform>(eye)->rotation = look_rotation({1, 0, 0});
  step();
  EXPECT_TRUE(near(last_heard(), Vec3(level, level, 0) / std::sqrt(2.0F), 1));
  scene.destroy(node);
  step();
  EXPECT_EQ(last_heard(), Vec3(0));
}

TEST_F(Sounds, ASourceIsSilentWhileItsNodeIsSwitchedOffAndThenAutoplaysAgain) {
  const Guid hum = add_sound(Samples(100, 16'000));
  const Entity node = add_node(
      "hum", {}, AudioSource{.asset = hum, .loop = true, .autoplay = true, .spatial = false});
  for (const bool on : {true, false, false, true}) {
    scene.set_active(node, on);
    step();
    EXPECT_EQ(last_heard().x, on ? 16'000 : 0);
  }
}

TEST_F(Sounds, ASourceThatIsStoppedBeforeItStartsStaysSilent) {
  Entity node =
      add_node("hum", {}, AudioSource{.asset = add_sound(Samples(9000, 99)), .autoplay = true});
  const auto functions = simulation.registry().functions();
  const auto stop = std::ranges::find(
      functions, std::pair("AudioSource"sv, "stop"sv),
      [](const Function& function) { return std::pair(function.scope, function.name); });
  const std::array<void*, 1> arguments = {&node};
  must(stop->invoke(arguments, nullptr));
  step();
  EXPECT_EQ(last_heard(), Vec3(0));
}

TEST_F(Sounds, ARestoredVoiceGoesOnFromWhereItWas) {
  Samples rising(8000);
  std::ranges::iota(rising, std::int16_t{0});
  must(audio.play(add_sound(rising), {}));
  step(3);
  const Bytes snapshot = must(simulation.save());
  step(20);
  must(simulation.restore(snapshot));
  step();
  EXPECT_NEAR(last_heard().x, 4 * 800 - 1, 1);
}

TEST_F(Sounds, TheTicksFollowALoopAndItsTailPlaysOnceItIsLetGo) {
  Samples rising(8000);
  std::ranges::iota(rising, std::int16_t{0});
  const Guid sound = add_sound({mix_rate, 1, rising, {{2000, 5000}}});
  const Entity node = add_node(
      "hum", {}, AudioSource{.asset = sound, .loop = true, .autoplay = true, .spatial = false});
  step(20);
  must(simulation.restore(must(simulation.save())));  // The mixer now goes by the ticks' count.
  step();
  EXPECT_NEAR(last_heard().x, 2000 + (21 * 800 - 1 - 2000) % 3000, 1);
  world().edit<AudioSource>(node)->loop = false;
  step(3);  // From frame 4800.
  EXPECT_NEAR(last_heard().x, 7199, 1);
  EXPECT_TRUE(audio.playing(world().get<AudioSource>(node)->voice));
  step();
  EXPECT_FALSE(audio.playing(world().get<AudioSource>(node)->voice));
}

TEST_F(Sounds, VoicesOfOneCompressedSoundKeepTheirOwnPlacesThroughARestore) {
  Samples rising(16'000);
  std::ranges::iota(rising, std::int16_t{0});
  const std::string file = mono_wav(rising);
  const Guid sound = add_sound({mix_rate, 1, {}, {}, as_bytes(file), 16'000});
  must(audio.play(sound, {}));
  step(7);
  must(audio.play(sound, {}));
  step(4);
  const Bytes snapshot = must(simulation.save());
  EXPECT_EQ(output->streams(), 2U);
  step(20);
  EXPECT_EQ(output->streams(), 0U);
  must(simulation.restore(snapshot));
  step();
  EXPECT_NEAR(last_heard().x, (12 * 800 - 1) + (5 * 800 - 1), 2);
}

TEST_F(Sounds, OneVoiceTooManyEndsTheOldestThatIsNoLoop) {
  const Guid sound = add_sound(Samples(mix_rate));
  const std::int64_t music = must(audio.play(sound, {.loop = true}));
  const std::int64_t oldest = must(audio.play(sound, {}));
  for (std::size_t count = 2; count <= Audio::max_voices; ++count) {
    EXPECT_TRUE(audio.playing(oldest));
    must(audio.play(sound, {}));
  }
  EXPECT_FALSE(audio.playing(oldest));
  EXPECT_TRUE(audio.playing(music));
}

struct SoundMemory : Sounds {
  /// With no room for a cache.
  Guid add_uncached(const Samples& samples) {
    const Guid sound = add_sound(samples);
    Catalog catalog = assets.catalog();
    catalog.limits.memory_budget = 10 * size_of(sound);
    assets.set_catalog(catalog);
    return sound;
  }
  std::int64_t size_of(Guid sound) {
    return static_cast<std::int64_t>(assets.catalog().find(sound)->facts.size);
  }
  void replace(Guid sound, const Bytes& file) {
    AssetRecord record = *assets.catalog().find(sound);
    record.content = hash_bytes(file);
    record.facts.size = file.size();
    Catalog catalog;
    catalog.limits = assets.catalog().limits;
    must(catalog.add(record));
    scene.reload(catalog);
  }
  void frames(int count = 1) {
    for (; count > 0; --count) {
      step();
      assets.end_frame();
    }
  }
};

TEST_F(SoundMemory, AVoiceHoldsItsSoundUntilItEndsAndAgainAfterARestore) {
  const Guid sound = add_uncached(Samples(8000, 1000));
  const std::int64_t voice = must(audio.play(sound, {.loop = true}));
  frames(3);
  const Bytes snapshot = must(simulation.save());
  audio.stop_voice(voice);
  frames();
  EXPECT_EQ(assets.ledger().total(), 0);

  must(simulation.restore(snapshot));
  frames(3);
  EXPECT_EQ(last_heard().x, 1000);
  const MemoryReport report = assets.report();
  ASSERT_EQ(report.assets.size(), 1U);
  EXPECT_EQ(report.assets[0].holders, std::vector<std::string>{"a sound that plays"});
}

TEST_F(SoundMemory, AnOldVersionIsFreedOnceItHasFadedOut) {
  const Guid sound = add_uncached(Samples(8000, 1000));
  must(audio.play(sound, {.loop = true}));
  frames(2);
  const std::int64_t old_size = size_of(sound);
  const Samples louder(9000, 2000);
  const Bytes file = wrap_cooked({asset_type::sound, encode_sound({mix_rate, 1, louder})});
  must(assets.give(file));
  replace(sound, file);
  assets.end_frame();
  EXPECT_EQ(assets.report().leaving.cpu, old_size);
  frames();
  EXPECT_EQ(last_heard().x, 2000);
  EXPECT_EQ(assets.ledger().total(), size_of(sound));
}

TEST_F(SoundMemory, ASoundThatCannotBeReadIsOneFaultAndSilence) {
  const Guid sound = add_sound(Samples(8000, 1000));
  replace(sound, wrap_cooked({asset_type::sound, as_bytes("which no mount has")}));
  add_node("hum", {}, AudioSource{.asset = sound, .autoplay = true});
  for (int frame = 0; frame < 3; ++frame) {
    EXPECT_FALSE(audio.playing(must(audio.play(sound, {}))));
    frames();
  }
  EXPECT_EQ(log.faults(), 1U) << lines;
  EXPECT_TRUE(contains(lines, "assets/a.wav"));
  EXPECT_EQ(heard(), Samples(2 * 800 * 3));
}

TEST_F(SoundMemory, StartingAndEndingAHeldSoundAllocatesNothing) {
  const Guid sound = add_sound(Samples(2000));
  const AssetRef held = assets.acquire({sound}, "a script");
  std::uint64_t before = 0;
  for (int frame = 0; frame < 300; ++frame) {
    before = frame == 10 ? jobs.allocations() : before;
    must(audio.play(sound, {}));
    frames();
  }
  EXPECT_EQ(jobs.allocations(), before);
}

}  // namespace
}  // namespace helio::testing
