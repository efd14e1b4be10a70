#include "helio/platform/heap.hpp"
#include "tests/audio/sounds.hpp"

namespace helio::testing {
namespace {

using Kind = MixerCommand::Kind;

double decibels(double ratio) {
  return 20 * std::log10(ratio);
}

/// A tenth of a second, after the start has died away.
Fit resampled_tone(double hertz, std::uint32_t rate, float pitch, double heard_hertz) {
  const Samples samples = tone(hertz, rate, 2 * rate);
  const Mix out = mixed({.levels = {.pitch = pitch}, .start = {{rate, 1, samples}}}, 5600);
  return fit_tone(std::span(out).subspan(2 * 800), heard_hertz);
}

TEST(Mixer, TonesResampledFrom44To48KilohertzHaveNoiseAndDistortionUnderEightyDecibels) {
  for (const double hertz : {1000, 15'000}) {
    const Fit fit = resampled_tone(hertz, 44'100, 1, hertz);
    std::printf("%.0f Hz: %.1f dB\n", hertz, decibels(fit.rest / fit.amplitude));
    EXPECT_NEAR(fit.amplitude, 0.5, 1e-4) << hertz;
    EXPECT_LT(decibels(fit.rest / fit.amplitude), -80) << hertz;
  }
}

TEST(Mixer, AtAnyPitchWhatFitsIsKeptAndWhatDoesNotIsRemoved) {
  for (const float pitch : {0.25F, 1.25F, 1.5F, 1.75F, 2.0F, 2.5F, 3.0F, 4.0F, 5.0F, 8.0F}) {
    const Fit kept = resampled_tone(2000, 48'000, pitch, 2000 * pitch);
    EXPECT_NEAR(kept.amplitude, 0.5, 1e-3) << pitch;
    EXPECT_LT(decibels(kept.rest / 0.5), -80) << pitch;
    if (pitch >= 1.25) {
      // At 29 kHz, it would come back at 19.
      EXPECT_LT(decibels(resampled_tone(29'000 / pitch, 48'000, pitch, 1000).rest / 0.5), -80)
          << pitch;
    }
  }
}

TEST(Mixer, AResampledLoopIsTheUnrolledTone) {
  const Samples samples = tone(1000, 44'100, 441);
  const Mix out =
      mixed({.levels = {.pitch = 1.5F}, .start = {{44'100, 1, samples}, {.loop = true}}}, 4800);
  for (std::size_t frame = 20; frame < 4800; ++frame) {
    const double angle = 2 * std::numbers::pi * 1500 * static_cast<double>(frame) / mix_rate;
    ASSERT_NEAR(out[2 * frame], 0.5 * std::sin(angle), 1e-4) << frame;
  }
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
    const Mix expected = mixed({.levels = {.pitch = pitch}, .start = {{rate, 1, unrolled}}}, 5200);
    const Mix out = mixed(
        {.levels = {.pitch = pitch}, .start = {{rate, 1, looped, {{start, end}}}, {.loop = true}}},
        5200, 37);
    for (std::size_t at = 0; at < out.size(); ++at) {
      ASSERT_NEAR(out[at], expected[at], 1.5 / 32'768) << rate << " Hz, frame " << at / 2;
    }
  }
}

TEST(Mixer, AStopFadesOutInFiveMilliseconds) {
  const Samples level(4800, 16'384);
  Mixer mixer;
  mixer.apply({.target = 1, .start = {{mix_rate, 1, level}}});
  mixed(mixer, 800);
  mixer.apply({Kind::Stop, 1});
  const Mix out = mixed(mixer, 320);
  for (int frame = 0; frame < 320; ++frame) {
    ASSERT_NEAR(out[2 * frame], 0.5 * std::max(239 - frame, 0) / 240, 1e-6) << frame;
  }
  EXPECT_EQ(mixer.voices(), 0U);
}

TEST(Mixer, AResampledSoundStartsOnItsSampleAndIsTheSameWhereverThatIs) {
  const Samples samples = noise(500, 1);
  const Mix at_once = mixed({.start = {{44'100, 2, samples}}}, 400);
  for (const std::int64_t wait : {1, 159, 160, 161, 777}) {
    Mix expected(2 * wait);
    expected.append_range(at_once);
    EXPECT_EQ(mixed({.start = {.sound = {44'100, 2, samples}, .wait = wait}}, wait + 400), expected)
        << wait;
  }
}

TEST(Mixer, TheWidestStepStaysWithinItsBuffers) {
  const Samples level(2 * 1000, 8192);
  const Mix out = mixed(
      {.levels = {.pitch = most_pitch}, .start = {{max_sample_rate, 2, level}, {.loop = true}}},
      800);
  EXPECT_NEAR(out.back(), 0.25, 1e-5);
}

struct Streaming : ::testing::Test {
  Samples samples = tone(100, mix_rate, 3 * mix_rate);
  std::string file = mono_wav(samples);
  SoundData sound{mix_rate, 1, {}, {}, as_bytes(file), 3 * mix_rate};
  std::unique_ptr<SoundStream> stream = must(SoundStream::open(sound, false, 0));
  Mixer mixer;
};

TEST_F(Streaming, OneThatRunsDryIsCountedOnceDoesNotClickAndComesBackInItsPlace) {
  mixer.apply({.start = {.sound = sound, .stream = stream.get()}});
  Mix out = mixed(mixer, mix_rate + 160);
  EXPECT_EQ(mixer.underruns(), 1U);
  EXPECT_EQ(out.back(), 0);
  stream->fill();
  out.append_range(mixed(mixer, 4800));
  EXPECT_EQ(mixer.underruns(), 1U);
  EXPECT_LT(largest_step(out), 0.01);  // The tone's own is 0.0065.
  for (std::size_t frame = mix_rate + 320; frame < out.size() / 2; ++frame) {
    ASSERT_EQ(out[2 * frame] * 32'768, samples[frame]) << frame;
  }
}

TEST_F(Streaming, TheMixerAllocatesNothingWhateverItIsTold) {
  const BusLayout layout = must(layout_of(R"("buses": {"hall": {"reverb": {}},
      "effects": {"low_pass": 900, "sends": {"hall": 1}, "duck": {"by": "music"}}})"));
  std::array graphs = {BusGraph(layout), BusGraph(layout)};
  Mix out(2 * 700);
  const std::uint64_t before = thread_allocations();
  for (BusGraph& graph : graphs) {
    mixer.apply({.kind = Kind::SetGraph, .graph = &graph});
    for (int voice = 0; voice < 600; ++voice) {
      const bool streams = voice == 0 && &graph == graphs.data();
      mixer.apply({.target = voice,
                   .levels = {.pitch = 0.5F + static_cast<float>(voice) / 64},
                   .start = streams ? VoiceStart{.sound = sound, .stream = stream.get()}
                                    : VoiceStart{{44'100, 1, samples}}});
    }
    mixer.mix(out);
    mixer.apply({Kind::Change, 3, {.pitch = 3}});
    mixer.apply({.kind = Kind::SetBus, .bus = {.high_pass = 100, .solo = true}});
    mixer.apply({Kind::StopAll});
    mixer.mix(out);
  }
  EXPECT_EQ(thread_allocations(), before);
  EXPECT_NE(out.back(), 0);  // The reverb rings on.
}

}  // namespace
}  // namespace helio::testing
