#include "helio/audio/audio.hpp"

#include <numeric>

#include "helio/platform/process.hpp"
#include "tests/support/child.hpp"
#include "tests/support/test_world.hpp"

namespace helio::testing {
namespace {

using namespace std::string_view_literals;
using Samples = std::vector<std::int16_t>;

Samples tone(double hertz, std::uint32_t rate, std::size_t frames) {
  Samples samples(frames);
  for (std::size_t frame = 0; frame < frames; ++frame) {
    const double angle = 2 * std::numbers::pi * hertz * static_cast<double>(frame) / rate;
    samples[frame] = static_cast<std::int16_t>(std::lround(16'384 * std::sin(angle)));
  }
  return samples;
}

std::vector<float> mixed(const VoiceCommand& start, std::size_t frames, std::size_t buffer) {
  const auto mixer = std::make_unique<Mixer>();
  mixer->apply(start);
  std::vector<float> samples(2 * frames);
  for (std::size_t at = 0; at < frames; at += buffer) {
    mixer->mix(std::span(samples).subspan(2 * at, 2 * std::min(buffer, frames - at)));
  }
  return samples;
}

TEST(Mixer, AResampledLoopIsTheUnrolledToneForAnyBufferSize) {
  const Samples samples = tone(1000, 44'100, 441);
  const VoiceCommand start{.levels = {.pitch = 1.5F, .loop = true}, .sound = {44'100, 1, samples}};
  const std::vector<float> out = mixed(start, 4800, 4800);
  for (std::size_t frame = 2; frame < 4800; ++frame) {
    const double angle = 2 * std::numbers::pi * 1500 * static_cast<double>(frame) / mix_rate;
    ASSERT_NEAR(out[2 * frame], 0.5 * std::sin(angle), 1e-4) << frame;
  }
  EXPECT_EQ(mixed(start, 4800, 37), out);
}

TEST(Mixer, AToneLoopedTenTimesFromANonZeroStartIsTheUnrolledTone) {
  for (const auto& [rate, pitch] : {std::pair(48'000U, 1.0F), {44'100U, 1.0F}, {44'100U, 1.37F}}) {
    // An attack, ten periods that loop, and a tail that must never be heard.
    const std::uint32_t start = 137;
    const std::uint32_t end = start + rate / 100;
    Samples unrolled = tone(1000, rate, 20 * end);
    std::fill_n(unrolled.begin(), start, std::int16_t{-9000});
    Samples looped(unrolled.begin(), unrolled.begin() + end);
    looped.resize(end + 50, 30'000);
    const std::vector<float> expected =
        mixed({.levels = {.pitch = pitch}, .sound = {rate, 1, unrolled}}, 5200, 5200);
    const std::vector<float> out = mixed(
        {.levels = {.pitch = pitch, .loop = true}, .sound = {rate, 1, looped, {{start, end}}}},
        5200, 37);
    for (std::size_t at = 0; at < out.size(); ++at) {
      ASSERT_NEAR(out[at], expected[at], 1.5 / 32'768) << rate << " Hz, frame " << at / 2;
    }
  }
}

TEST(Mixer, AStopFadesOutInFiveMilliseconds) {
  const Samples level(4800, 16'384);
  const auto mixer = std::make_unique<Mixer>();
  mixer->apply({.voice = 1, .sound = {mix_rate, 1, level}});
  mixer->apply({VoiceCommand::Kind::Stop, 1});
  std::vector<float> out(600);
  mixer->mix(out);
  for (int frame = 0; frame < 300; ++frame) {
    ASSERT_NEAR(out[2 * frame], 0.5 * std::max(239 - frame, 0) / 240, 1e-5) << frame;
  }
  EXPECT_EQ(mixer->voices(), 0U);
}

struct Sounds : ::testing::Test, TestWorld {
  Sounds() { start(); }

  std::vector<std::unique_ptr<AudioOutput>> to_file() {
    std::vector<std::unique_ptr<AudioOutput>> outputs;
    auto wav = std::make_unique<WavOutput>(folder / "out.wav");
    must(wav->open());
    output = wav.get();
    outputs.push_back(std::move(wav));
    return outputs;
  }
  Guid add_sound(const Samples& samples, std::uint32_t channels = 1) {
    return add_asset("assets/a.wav", asset_type::sound,
                     encode_sound({mix_rate, channels, samples}));
  }
  Samples heard() {
    const std::string file = folder.read("out.wav");
    Samples samples((file.size() - 44) / 2);
    std::memcpy(samples.data(), &file[44], file.size() - 44);
    return samples;
  }
  Vec3 last_heard() {
    const Samples samples = heard();
    return {samples[samples.size() - 2], samples.back(), 0};
  }

  Folder folder;
  AudioOutput* output = nullptr;
  Audio& audio = add_module<Audio>(to_file());
};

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
  const Guid sound = add_asset("assets/a.wav", asset_type::sound,
                               encode_sound({mix_rate, 1, rising, {{2000, 5000}}}));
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
  auto recorder =
      std::make_unique<WavOutput>(folder / "rising.wav");  // Any file that it reads will do.
  must(recorder->open());
  const std::array start = {OutputCommand{{.sound = {mix_rate, 1, rising}}}};
  for (int tick = 0; tick < 20; ++tick) {
    must(recorder->play_tick(std::span(start).first(tick == 0 ? 1 : 0)));
  }
  const std::string file = folder.read("rising.wav");
  const Guid sound = add_asset("assets/a.wav", asset_type::sound,
                               encode_sound({mix_rate, 2, {}, {}, as_bytes(file), 16'000}));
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

TEST(SoundDevice, PlaysWhatItIsToldThroughSdlsDiskDriver) {
  const Folder folder;
  set_environment_variable("SDL_AUDIO_DRIVER", "disk");
  set_environment_variable("SDL_AUDIO_DISK_OUTPUT_FILE", (folder / "device.raw").string());
  const auto output = must(DeviceOutput::open());
  auto level = std::make_shared<Samples>(100, 8192);
  const std::weak_ptr<Samples> lent = level;
  EXPECT_TRUE(must(output->play_tick(std::array{
      OutputCommand{{.levels = {.loop = true}, .sound = {mix_rate, 1, *level}}, level}})));
  level.reset();
  // The driver's own format is 16-bit stereo, unless it takes on the stream's floats.
  const auto arrived = [&] {
    const std::string raw = folder.read("device.raw");
    return raw.contains(std::string("\0\x20\0\x20\0\x20", 6)) ||
           raw.contains(std::string("\0\0\x80\x3e\0\0\x80\x3e", 8));
  };
  for (int tries = 0; tries < 1000 && !arrived(); ++tries) {
    sleep_for(std::chrono::milliseconds(20));
  }
  EXPECT_TRUE(arrived());
  must(output->play_tick(std::array{OutputCommand{{VoiceCommand::Kind::StopAll}}}));
  EXPECT_FALSE(lent.expired());  // It has yet to fade out.
  EXPECT_TRUE(eventually([&] { return must(output->play_tick({})) && lent.expired(); }));
}

}  // namespace
}  // namespace helio::testing
