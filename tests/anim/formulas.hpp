// glTF 2.0's appendix C, "Animation Sampler Interpolation Modes", in double precision and with the
// C library's trigonometry. It shares no code with the engine's sampling.
#pragma once

#include <cmath>

#include "helio/cook/models/source_model.hpp"

namespace helio::testing {

inline std::vector<double> by_the_specification(const cooking::SourceTrack& track, double time) {
  const bool cubic = track.curve == TrackCurve::Cubic;
  const bool rotation = track.target == TrackTarget::Rotation;
  // Of key `k`: 0 is the slope in, 1 the value and 2 the slope out.
  const auto stored = [&](std::size_t k, std::size_t which, std::size_t part) -> double {
    return track.values[(cubic ? 3 * k + which : k) * track.width + part];
  };
  std::size_t k = 0;
  while (k + 1 < track.times.size() && track.times[k + 1] <= time) {
    ++k;
  }
  const bool held =
      time <= track.times[k] || k + 1 == track.times.size() || track.curve == TrackCurve::Step;
  const double gap = held ? 1 : double{track.times[k + 1]} - track.times[k];
  const double t = (time - track.times[k]) / gap;
  double of_first = 1 - t;
  double of_second = t;
  if (!held && !cubic && rotation) {
    double cosine = 0;
    for (std::size_t part = 0; part < 4; ++part) {
      cosine += stored(k, 1, part) * stored(k + 1, 1, part);
    }
    if (const double angle = std::acos(std::min(std::abs(cosine), 1.0)); angle > 1e-6) {
      of_first = std::sin(angle * (1 - t)) / std::sin(angle);
      of_second = std::sin(angle * t) / std::sin(angle);
    }
    of_second *= cosine < 0 ? -1 : 1;
  }
  std::vector<double> value(track.width);
  for (std::size_t part = 0; part < track.width; ++part) {
    if (held) {
      value[part] = stored(k, 1, part);
    } else if (cubic) {
      value[part] = (2 * t * t * t - 3 * t * t + 1) * stored(k, 1, part) +
                    gap * (t * t * t - 2 * t * t + t) * stored(k, 2, part) +
                    (-2 * t * t * t + 3 * t * t) * stored(k + 1, 1, part) +
                    gap * (t * t * t - t * t) * stored(k + 1, 0, part);
    } else {
      value[part] = of_first * stored(k, 1, part) + of_second * stored(k + 1, 1, part);
    }
  }
  return value;
}

}  // namespace helio::testing
