#include "benchmarks/peers/scalar_mix.hpp"

namespace helio::bench {

void mix_scalar(ScalarVoice& voice, std::array<float, 2> gain, std::span<float> out) {
  const std::size_t frames = out.size() / 2;
  const float left_step = (gain[0] - voice.gain[0]) / static_cast<float>(frames);
  const float right_step = (gain[1] - voice.gain[1]) / static_cast<float>(frames);
  for (std::size_t frame = 0; frame < frames; ++frame) {
    const auto fraction = static_cast<std::uint32_t>(voice.place);
    const float* const under = &voice.samples[voice.place >> 32];
    const float* const row = &voice.rows[(fraction >> (32 - voice.phase_bits)) * voice.taps];
    const float between = static_cast<float>(fraction << voice.phase_bits) * 0x1p-32F;
    float sum = 0;
    for (int tap = 0; tap < voice.taps; ++tap) {
      sum += under[tap] * (row[tap] + between * (row[voice.taps + tap] - row[tap]));
    }
    const auto steps = static_cast<float>(frame + 1);
    out[2 * frame] += sum * (voice.gain[0] + left_step * steps);
    out[2 * frame + 1] += sum * (voice.gain[1] + right_step * steps);
    voice.place += voice.step;
  }
  voice.gain = gain;
}

}  // namespace helio::bench
