#include <numeric>

#include "helio/core/random.hpp"
#include "tests/audio/sounds.hpp"

namespace helio::testing {
namespace {

struct Voices : Sounds {
  Voices() : Sounds(R"("buses": {"steps": {"output": "effects", "volume": 0.5}})") {}

  Guid level = add_sound(Samples(100, 16'000));
};

TEST_F(Voices, ADelayedSoundStartsOnItsSampleAlsoThroughARestore) {
  const Samples samples = noise(900, 1);
  step();
  const std::int64_t voice = must(audio.play(add_sound(samples), {.delay = 2077.0 / mix_rate}));
  step();
  EXPECT_DOUBLE_EQ(audio.position(voice).value(), -1277.0 / mix_rate);
  must(simulation.restore(must(simulation.save())));
  step(3);
  Samples expected(2 * 5 * 800);
  for (std::size_t at = 0; at < 2 * samples.size(); ++at) {
    expected[2 * (800 + 2077) + at] = samples[at / 2];
  }
  EXPECT_EQ(heard(), expected);
  EXPECT_FALSE(audio.position(voice));
}

TEST_F(Voices, MusicCrossFadesAtConstantPowerAndTheSamePieceGoesOn) {
  const Guid left = add_sound(Samples{16'000, 0}, 2);
  const Guid right = add_sound(Samples{0, 16'000}, 2);
  const std::int64_t first = must(audio.play_music(left, {}));
  step();
  EXPECT_EQ(must(audio.play_music(left, {})), first);
  const std::int64_t second = must(audio.play_music(right, {.fade = 0.5}));
  for (int tick = 1; tick <= 30; ++tick) {
    EXPECT_TRUE(audio.playing(first));
    step();
    const float angle = static_cast<float>(tick) / 30 * pi / 2;
    EXPECT_TRUE(near(last_heard(), 16'000.0F * Vec3(std::cos(angle), std::sin(angle), 0), 1));
  }
  EXPECT_FALSE(audio.playing(first));
  must(audio.play_music({}, {}));
  EXPECT_FALSE(audio.playing(second));
}

TEST_F(Voices, VolumeAndPitchGlide) {
  const std::int64_t voice = must(audio.play(level, {.loop = true}));
  const std::int64_t timed = must(audio.play(add_sound(Samples(mix_rate)), {}));
  audio.change_voice(voice, {.volume = 0.2F, .fade = 4.0F / 60});
  audio.change_voice(timed, {.pitch = 3, .fade = 4.0F / 60});
  for (const float expected : {0.8F, 0.6F, 0.4F, 0.2F, 0.2F}) {
    step();
    EXPECT_NEAR(last_heard().x, 16'000 * expected, 1);
  }
  EXPECT_NEAR(audio.position(timed).value(), (1.5 + 2 + 2.5 + 3 + 3) / 60, 1e-9);
}

TEST_F(Voices, ASourceWithAFadeOutlastsItsNodeByThatLong) {
  const Entity node = add_node(
      "hum", {},
      AudioSource{.asset = level, .loop = true, .autoplay = true, .spatial = false, .fade = 0.1F});
  step(3);
  EXPECT_NEAR(last_heard().x, 16'000 / std::sqrt(2), 1);
  step(3);
  scene.destroy(node);
  step(3);
  EXPECT_NEAR(last_heard().x, 16'000 / std::sqrt(2), 1);
  step(3);
  EXPECT_EQ(last_heard().x, 0);
}

TEST_F(Voices, TheLowestPriorityGivesWayAndOneThatIsLowerStillIsRefused) {
  const Guid sound = add_sound(Samples(mix_rate));
  const std::int64_t oldest = must(audio.play(sound, {.priority = 2}));
  const std::int64_t lowest = must(audio.play(sound, {.loop = true, .priority = 1}));
  const std::int64_t leaving = must(audio.play(sound, {.priority = 9}));
  for (std::size_t count = 3; count < Audio::max_voices; ++count) {
    must(audio.play(sound, {.priority = 2}));
  }
  EXPECT_FALSE(audio.playing(must(audio.play(sound, {}))));
  audio.stop_voice(leaving, 1);
  for (const std::int64_t next : {leaving, lowest, oldest}) {
    EXPECT_TRUE(audio.playing(next));
    EXPECT_TRUE(audio.playing(must(audio.play(sound, {.priority = 2}))));
    EXPECT_FALSE(audio.playing(next));
  }
}

TEST_F(Voices, ASoundWithALimitTakesFromItsOwnVoices) {
  const Samples samples(mix_rate);
  const Guid limited =
      add_sound({.sample_rate = mix_rate, .channels = 1, .samples = samples, .voice_limit = 2});
  const std::int64_t other = must(audio.play(level, {.priority = -1}));
  const std::array voices = {must(audio.play(limited, {})), must(audio.play(limited, {})),
                             must(audio.play(limited, {}))};
  EXPECT_FALSE(audio.playing(voices[0]));
  EXPECT_TRUE(audio.playing(other) && audio.playing(voices[1]) && audio.playing(voices[2]));
}

// The sound is one level throughout, so every step in the mix is of the engine's making.
TEST_F(Voices, NoStartStopTheftChangeOrRestoreClicks) {
  const Samples samples(5000, 8000);
  const Guid sound = add_sound({.sample_rate = 44'100,
                                .channels = 1,
                                .samples = samples,
                                .voice_limit = 2,
                                .cut_start = true,
                                .cut_end = true});
  Random random{1};
  std::int64_t voice = 0;
  for (int tick = 0; tick < 600; ++tick, step()) {
    switch (random.below(8)) {
      case 0:
      case 1:
        voice = must(audio.play(sound, {.volume = random.between(0, 1),
                                        .loop = tick % 2 == 0,
                                        .delay = random.between(0, 0.02F)}));
        break;
      case 2:
        audio.stop_voice(voice, static_cast<float>(tick % 2) / 10);
        break;
      case 3:
        audio.change_voice(voice, {.volume = random.between(0, 1)});
        break;
      case 4:
        audio.change_voice(voice, {.position = Vec3(random.between(-9, 9), 0, 0)});
        break;
      case 5:
        must(simulation.restore(must(simulation.save())));
        break;
      case 6:
        bus("effects").paused = tick % 3 == 0;
        break;
      default:
        bus("effects").volume = random.between(0.5, 1);
    }
  }
  const Mix mix = heard_from(0);
  EXPECT_GT(std::ranges::max(mix), 0.2);
  EXPECT_LT(largest_step(mix), 0.006);  // Two edges of 2 ms at once. A cut would be up to 0.24.
}

TEST_F(Voices, ThoseOfAPausedBusAndOfItsBusesStandStill) {
  Samples rising(8000);
  std::ranges::iota(rising, std::int16_t{0});
  const std::int64_t voice = must(audio.play(add_sound(rising), {.bus = "steps"}));
  step(2);
  bus("effects").paused = true;
  step(20);
  EXPECT_EQ(last_heard().x, 0);
  EXPECT_DOUBLE_EQ(audio.position(voice).value(), 2.0 / 60);
  const Bytes snapshot = must(simulation.save());
  bus("effects").paused = false;
  step();
  EXPECT_NEAR(last_heard().x, 0.5 * (3 * 800 - 1), 1);
  must(simulation.restore(snapshot));
  EXPECT_TRUE(bus("effects").paused);
}

TEST_F(Voices, AFadeThatIsAskedForInEveryTickStillEnds) {
  const std::int64_t voice = must(audio.play(level, {.loop = true}));
  for (int tick = 0; tick < 6; ++tick, step()) {
    audio.stop_voice(voice, 0.1F);
  }
  EXPECT_FALSE(audio.playing(voice));
}

TEST_F(Voices, OneThatIsTurnedDownWhileItWaitsIsNeverHeard) {
  const std::int64_t voice = must(audio.play(level, {.loop = true, .delay = 0.02}));
  step();
  audio.change_voice(voice, {.volume = 0});
  step();
  EXPECT_EQ(heard(), Samples(2 * 2 * 800));
}

TEST_F(Voices, ALoopThatResumesAtItsVeryStartFadesIn) {
  must(audio.play(add_sound(Samples(800, 16'000)), {.loop = true}));
  for (const bool paused : {false, true, false}) {
    bus("effects").paused = paused;
    step();
  }
  EXPECT_LT(largest_step(heard_from(0)), 0.5 / 240);
}

TEST_F(Voices, ALoopIsHeardThoughTheMixerIsFullOfVoicesThatHaveEnded) {
  const Guid blip = add_sound(Samples(1));
  for (int tick = 0; tick < 3; ++tick, step()) {
    for (std::size_t count = 0; count < Audio::max_voices; ++count) {
      must(audio.play(blip, {.pitch = 0.01F}));
    }
  }
  must(audio.play(level, {.loop = true}));
  step();
  EXPECT_EQ(last_heard().x, 16'000);
}

TEST_F(Voices, OneThatIsNoNumberOrDoesNotDecodeLeavesTheOthersAlone) {
  bus("effects").low_pass = 5000;
  const Entity huge =
      add_node("huge", {3, 4, 5},
               AudioSource{.asset = add_sound(Samples(9)), .loop = true, .autoplay = true});
  world().edit<Transform>(huge)->rotation = axis_angle({0, 1, 0}, 1);
  world().edit<Transform>(huge)->scale = Vec3(3e38F);
  must(audio.play(add_sound({mix_rate, 1, {}, {}, as_bytes("no sound"), 5000}), {}));
  must(audio.play(level, {.loop = true}));
  step(3);
  EXPECT_EQ(last_heard().x, 16'000);
  EXPECT_EQ(log.faults(), 1U);
  EXPECT_TRUE(contains(lines, "assets/c.wav"));
}

TEST_F(Voices, AShortLoopOfACompressedSoundIsThatOfThePlainOne) {
  const Samples samples = noise(3000, 1);
  const std::string file = mono_wav(samples);
  Samples inverted = samples;
  std::ranges::transform(samples, inverted.begin(), [](int sample) { return -sample; });
  for (const LoopPoints loop : {LoopPoints{700, 701}, {5, 2900}}) {
    must(audio.play(add_sound({mix_rate, 1, {}, loop, as_bytes(file), 3000}), {.loop = true}));
    must(audio.play(add_sound({mix_rate, 1, inverted, loop}), {.loop = true}));
  }
  step(80);
  EXPECT_EQ(heard(), Samples(2 * 80 * 800));
}

TEST_F(Voices, AnUnknownBusIsRefusedWithTheNode) {
  EXPECT_TRUE(contains(audio.play(level, {.bus = "step"}).error().message, R"("steps")"));
  add_node("hum", {}, AudioSource{.asset = level, .autoplay = true, .bus = "nowhere"});
  step(3);
  EXPECT_EQ(log.faults(), 1U);
  EXPECT_TRUE(contains(lines, "hum") && contains(lines, "nowhere"));
}

TEST_F(Voices, AConeGoesEvenlyFromItsInnerAngleToItsOuter) {
  add_node("eye", {}, Camera());
  const Entity horn = add_node("horn", {0, 0, 10},
                               AudioSource{.asset = level,
                                           .loop = true,
                                           .autoplay = true,
                                           .cone_inner = 1,
                                           .cone_outer = 3,
                                           .cone_volume = 0.2F});
  for (const auto& [turn, gain] :
       {std::pair(0.0F, 1.0F), {0.49F, 1}, {-1, 0.6F}, {1.25F, 0.4F}, {3, 0.2F}}) {
    world().edit<Transform>(horn)->rotation = axis_angle({0, 1, 0}, turn);
    step();
    EXPECT_NEAR(last_heard().x, 16'000 * 0.75 * 0.75 / std::sqrt(2) * gain, 1) << turn;
  }
}

TEST_F(Voices, MotionShiftsThePitchByDopplersFormulaAndAJumpDoesNot) {
  const Entity eye = add_node("eye", {}, Camera());
  const Entity siren = add_node("siren", {0, 0, -100},
                                AudioSource{.asset = add_sound(tone(900, mix_rate, 480)),
                                            .loop = true,
                                            .autoplay = true,
                                            .range = 1e6,
                                            .doppler = 1});
  struct Case {
    float ear_speed;
    float source_speed;
    double hertz;
  };
  // A tenth of the speed of sound, along Z; and last, a jump in each tick.
  for (const Case& each : {Case{0, 34.3F, 900 / 0.9}, {-34.3F, 0, 900 * 1.1}, {0, -600, 900}}) {
    const std::uint64_t first = simulation.tick();
    for (int tick = 0; tick < 7; ++tick, step()) {
      world().edit<Transform>(eye)->position.z += each.ear_speed / 60;
      world().edit<Transform>(siren)->position.z += each.source_speed / 60;
    }
    const Fit fit = fit_tone(heard_from(first + 1), each.hertz);
    EXPECT_LT(fit.rest, fit.amplitude / 100) << each.hertz;
  }
}

}  // namespace
}  // namespace helio::testing
