// What a bus can do to its sound. Each works in place on one block after another, and allocates
// only when it is made.
#pragma once

#include <vector>

#include "helio/audio/block.hpp"
#include "helio/audio/bus_layout.hpp"

namespace helio::mixing {

/// A Butterworth filter of the second order. It has the state-variable form, with trapezoidal
/// integrators, which stays stable while its cut-off moves.
class Filter {
 public:
  enum class Pass : std::uint8_t { Low, High };

  /// At 0 Hz it is off.
  Filter(Pass pass, float hertz);

  /// Takes a tick to get there.
  void tune(float hertz);
  void process(StereoBlock& block);

 private:
  using Pair = double __attribute__((vector_size(16)));

  Pass pass_;
  Ramp wet_;
  Ramp tuning_;
  Pair band_{};
  Pair low_{};
};

/// A feedback delay network: eight delay lines, one in each lane, whose outputs are damped, mixed
/// by a Hadamard matrix, and fed back. All-pass filters first smear the input.
class Reverb {
 public:
  /// Primes, so that echoes seldom coincide. Even lines are the left's, and odd ones the right's.
  static constexpr std::array<int, lanes> line_frames = {1153, 1361, 1559, 1783,
                                                         1999, 2221, 2437, 2659};
  static constexpr std::array<std::array<int, 3>, 2> smear_frames = {
      {{113, 337, 557}, {131, 311, 599}}};
  static constexpr float smear_gain = 0.625F;

  explicit Reverb(const ReverbSettings& settings);

  void process(StereoBlock& block);

 private:
  static constexpr int ring_frames = 4096;

  float smear(std::size_t side, float sample);

  ReverbSettings settings_;
  Floats feedback_{};
  Floats damped_{};
  float wet_ = 0;
  int now_ = 0;
  std::vector<Floats> lines_ = std::vector<Floats>(ring_frames);
  std::vector<Floats> smears_ = std::vector<Floats>(ring_frames);  ///< A lane for each filter.
};

/// Turns one sound down while another is loud.
class Ducker {
 public:
  /// The time constant in which the other's last peak is forgotten.
  static constexpr double peak_seconds = 0.05;

  explicit Ducker(const Ducking& settings);

  void process(const StereoBlock& other, StereoBlock& block);

 private:
  Ducking settings_;
  double peak_kept_;
  double attack_kept_;
  double release_kept_;
  double peak_ = 0;
  double gain_ = 1;
};

/// Keeps samples within a ceiling, and leaves alone a sound that never passes it. The gain drops at
/// once, so it needs no delay to look ahead in.
class Limiter {
 public:
  /// The time constant in which the gain comes back.
  static constexpr double release_seconds = 0.25;

  Limiter();

  void process(float ceiling, StereoBlock& block);

 private:
  double peak_kept_;
  double peak_ = 0;
};

}  // namespace helio::mixing
