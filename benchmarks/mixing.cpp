// 256 voices of 44.1 kHz, each at a pitch of its own, that circle the ear for a quarter of a
// second.
#include "benchmarks/peers/scalar_mix.hpp"
#include "benchmarks/race.hpp"
#include "helio/audio/mixer.hpp"
#include "helio/audio/playing_voice.hpp"
#include "helio/core/random.hpp"

namespace helio::bench {
namespace {

constexpr std::size_t voice_count = 256;
constexpr std::size_t mixed_ticks = 15;
constexpr std::uint32_t source_rate = 44'100;

struct Orbiter {
  explicit Orbiter(Random& random) {
    for (std::uint32_t frame = 0; frame < source_rate / 2; ++frame) {
      samples.push_back(static_cast<std::int16_t>(random.between(-4000, 4000)));
      as_floats.push_back(static_cast<float>(samples.back()) / 32'768);
    }
    PlayingVoice voice{.options = {.volume = 0.25F, .pitch = random.between(0.8F, 1.25F)}};
    const float radius = random.between(2, 30);
    float angle = random.between(0, 2 * pi);
    for (VoiceLevels& each : levels) {
      angle += 0.02F;
      voice.options.position = radius * Vec3(std::cos(angle), 0, std::sin(angle));
      each = voice.levels({});
    }
  }

  [[nodiscard]] ScalarVoice for_peer() const {
    const auto step = std::llround(double{levels[0].pitch} * source_rate / mix_rate * 0x1p32);
    const mixing::SincKernel& kernel = mixing::Resampler::shared().kernel_for(step);
    return {
        as_floats,
        (mixing::SincKernel::most_taps - kernel.taps / 2 + 1) * mixing::one_frame,
        step,
        kernel.taps,
        kernel.phase_bits,
        {reinterpret_cast<const float*>(kernel.rows.data()), kernel.rows.size() * mixing::lanes},
        {levels[0].gain.x, levels[0].gain.y}};
  }

  std::vector<std::int16_t> samples;
  std::vector<float> as_floats = std::vector<float>(mixing::SincKernel::most_taps);
  std::array<VoiceLevels, mixed_ticks> levels;
};

}  // namespace

void mix_voices() {
  Random random{1};
  std::vector<Orbiter> orbiters;
  while (orbiters.size() < voice_count) {
    orbiters.emplace_back(random);
  }
  std::vector<float> ours(2 * tick_frames * mixed_ticks);
  std::vector<float> theirs(ours.size());
  const auto tick_of = [](std::vector<float>& mix, std::size_t tick) {
    return std::span(mix).subspan(2 * tick_frames * tick, 2 * tick_frames);
  };
  std::optional<Mixer> mixer;
  const auto with_helio = [&] {
    for (std::size_t tick = 0; tick < mixed_ticks; ++tick) {
      for (std::int64_t id = 0; const Orbiter& orbiter : orbiters) {
        mixer->apply({tick == 0 ? MixerCommand::Kind::Start : MixerCommand::Kind::Change,
                      id++,
                      orbiter.levels[tick],
                      {{source_rate, 1, orbiter.samples}, {.mono = true}}});
      }
      mixer->mix(tick_of(ours, tick));
    }
  };
  std::vector<ScalarVoice> voices(voice_count);
  const auto with_peer = [&] {
    for (std::size_t tick = 0; tick < mixed_ticks; ++tick) {
      for (std::size_t id = 0; id < voice_count; ++id) {
        const Vec2 gain = orbiters[id].levels[tick].gain;
        mix_scalar(voices[id], {gain.x, gain.y}, tick_of(theirs, tick));
      }
    }
  };
  const auto prepare_peer = [&] {
    std::ranges::fill(theirs, 0.0F);
    std::ranges::transform(orbiters, voices.begin(), &Orbiter::for_peer);
  };
  const std::array runners = {Runner{"helio", with_helio, [&] { mixer.emplace(); }},
                              Runner{"plain scalar", with_peer, prepare_peer}};
  const std::vector<double> times = race(runners, voice_count * mixed_ticks * tick_frames, 20);
  expect_same("the mix", ours, theirs, 1e-5F);
  print_row("mix 256 spatial voices, a frame of each", times[0], runners[1].name, times[1], 4);
}

}  // namespace helio::bench
