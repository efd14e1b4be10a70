#include "tests/audio/sounds.hpp"

#include <complex>

#include "helio/core/json.hpp"
#include "helio/core/random.hpp"

namespace helio::testing {

Samples tone(double hertz, std::uint32_t rate, std::size_t frames) {
  Samples samples(frames);
  for (std::size_t frame = 0; frame < frames; ++frame) {
    const double angle = 2 * std::numbers::pi * hertz * static_cast<double>(frame) / rate;
    samples[frame] = static_cast<std::int16_t>(std::lround(16'384 * std::sin(angle)));
  }
  return samples;
}

Samples noise(std::size_t frames, std::uint64_t seed, float peak) {
  Random random{seed};
  Samples samples(frames);
  for (std::int16_t& sample : samples) {
    sample = static_cast<std::int16_t>(random.between(-peak, peak));
  }
  return samples;
}

std::string mono_wav(const Samples& samples) {
  const auto size = static_cast<std::uint32_t>(2 * samples.size());
  ByteWriter out;
  out.write_raw("RIFF", 4);
  out.write(size + 36);
  out.write_raw("WAVEfmt \x10\0\0\0\1\0\1\0\x80\xbb\0\0\0\x77\1\0\2\0\x10\0data", 32);
  out.write(size);
  out.write_raw(samples.data(), size);
  return std::string(as_text(out.bytes()));
}

Result<BusLayout> layout_of(std::string_view members) {
  return read_bus_layout(
      must(parse_json(text(R"({{"format": "helio.mixer", "version": 1, {}}})", members), {})));
}

Mix mixed(Mixer& mixer, std::size_t frames, std::size_t buffer) {
  Mix samples(2 * frames);
  for (std::size_t at = 0; at < frames; at += buffer) {
    mixer.mix(std::span(samples).subspan(2 * at, 2 * std::min(buffer, frames - at)));
  }
  return samples;
}

Mix mixed(const MixerCommand& start, std::size_t frames, std::size_t buffer) {
  Mixer mixer;
  mixer.apply(start);
  return mixed(mixer, frames, buffer);
}

Fit fit_tone(std::span<const float> mix, double hertz) {
  const auto frames = static_cast<double>(mix.size()) / 2;
  std::complex<double> sum;
  double power = 0;
  for (std::size_t at = 0; at < mix.size(); at += 2) {
    const double sample = mix[at];
    sum += sample * std::polar(1.0, std::numbers::pi * hertz * static_cast<double>(at) / mix_rate);
    power += sample * sample / frames;
  }
  const double amplitude = 2 * std::abs(sum) / frames;
  return {amplitude, std::sqrt(std::max(2 * power - amplitude * amplitude, 0.0))};
}

float largest_step(std::span<const float> mix) {
  float largest = 0;
  for (std::size_t at = 2; at < mix.size(); ++at) {
    largest = std::max(largest, std::abs(mix[at] - mix[at - 2]));
  }
  return largest;
}

Sounds::Sounds(std::string_view mixer) {
  if (!mixer.empty()) {
    add_asset(mixer_path, asset_type::mixer, encode_bus_layout(must(layout_of(mixer))));
  }
  start();
}

std::vector<std::unique_ptr<AudioOutput>> Sounds::to_file() {
  std::vector<std::unique_ptr<AudioOutput>> outputs;
  auto wav = std::make_unique<WavOutput>(folder / "out.wav");
  must(wav->open());
  output = wav.get();
  outputs.push_back(std::move(wav));
  return outputs;
}

Guid Sounds::add_sound(const SoundData& sound) {
  return add_asset(text("assets/{}.wav", static_cast<char>('a' + sounds_added++)),
                   asset_type::sound, encode_sound(sound));
}

Samples Sounds::heard() {
  const std::string file = folder.read("out.wav");
  Samples samples((file.size() - 44) / 2);
  std::memcpy(samples.data(), &file[44], file.size() - 44);
  return samples;
}

Mix Sounds::heard_from(std::size_t tick) {
  const Samples samples = heard();
  Mix mix;
  for (const std::int16_t sample : std::span(samples).subspan(2 * tick * tick_frames)) {
    mix.push_back(static_cast<float>(sample) / 32'768);
  }
  return mix;
}

Vec3 Sounds::last_heard() {
  const Samples samples = heard();
  return {samples[samples.size() - 2], samples.back(), 0};
}

}  // namespace helio::testing
