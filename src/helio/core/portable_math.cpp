// Each function shrinks its argument by an identity, then sums a Taylor series from its small end.
#include "helio/core/portable_math.hpp"

#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>

namespace helio::portable {
namespace {

constexpr double pi = std::numbers::pi;
constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

// Constants split so that the first parts, times a whole number below 2^20, are exact.
constexpr double half_pi_high = 0x1.921fb544p+0;
constexpr double half_pi_middle = 0x1.0b4611a6p-34;
constexpr double half_pi_low = 0x1.3198a2e037073p-69;
constexpr double ln2_high = 0x1.62e42feep-1;
constexpr double ln2_low = 0x1.a39ef35793c76p-33;

/// 1 - x²/(n(n+1)) · (1 - x²/((n+2)(n+3)) · …): cos x from n = 1, and sin x / x from n = 2.
double alternating_series(double x, int first) {
  // Dividing would take most of the time.
  static constexpr auto reciprocals = [] {
    std::array<double, 19> all{};
    for (std::size_t n = 1; n < all.size(); ++n) {
      all[n] = 1.0 / static_cast<double>(n * (n + 1));
    }
    return all;
  }();
  double sum = 1;
  for (int n = first + 16; n >= first; n -= 2) {
    sum = 1 - x * x * reciprocals[n] * sum;
  }
  return sum;
}

/// sin(angle + quarter_turns · π/2).
double shifted_sine(double angle, int quarter_turns) {
  if (!std::isfinite(angle)) {
    return not_a_number;
  }
  if (std::abs(angle) > 1e9) {
    angle = std::fmod(angle, 2 * pi);  // fmod is exact.
  }
  const double turns = std::round(angle / (pi / 2));
  const double rest = angle - turns * half_pi_high - turns * half_pi_middle - turns * half_pi_low;
  const std::int64_t quadrant = static_cast<std::int64_t>(turns) + quarter_turns;
  const double size =
      (quadrant & 1) != 0 ? alternating_series(rest, 1) : rest * alternating_series(rest, 2);
  return (quadrant & 2) != 0 ? -size : size;
}

/// x · (1 + square/3 + square²/5 + …): atanh x if `square` is x², and atan x if it is -x².
double odd_series(double x, double square) {
  double sum = 0;
  for (int n = 25; n >= 1; n -= 2) {
    sum = sum * square + 1.0 / n;
  }
  return x * sum;
}

/// For 0 ≤ x ≤ 1.
double arctangent(double x) {
  for (int halving = 0; halving < 2; ++halving) {
    x /= 1 + std::sqrt(1 + x * x);
  }
  return 4 * odd_series(x, -x * x);
}

}  // namespace

double sin(double angle) {
  return shifted_sine(angle, 0);
}

double cos(double angle) {
  return shifted_sine(angle, 1);
}

double tan(double angle) {
  return sin(angle) / cos(angle);
}

double asin(double sine) {
  return atan2(sine, std::sqrt((1 - sine) * (1 + sine)));
}

double acos(double cosine) {
  return atan2(std::sqrt((1 - cosine) * (1 + cosine)), cosine);
}

double atan2(double y, double x) {
  if (std::isnan(x) || std::isnan(y)) {
    return not_a_number;
  }
  const double across = std::abs(x);
  const double up = std::abs(y);
  double angle = 0;
  if (up == across) {
    angle = up == 0 ? 0 : pi / 4;
  } else {
    angle = up < across ? arctangent(up / across) : pi / 2 - arctangent(across / up);
  }
  return std::copysign(std::signbit(x) ? pi - angle : angle, y);
}

double exp(double power) {
  if (std::isnan(power)) {
    return not_a_number;
  }
  if (std::abs(power) > 750) {
    return power > 0 ? infinity : 0;
  }
  const double twos = std::round(power / std::numbers::ln2);
  const double rest = power - twos * ln2_high - twos * ln2_low;
  double sum = 1;
  for (int n = 15; n >= 1; --n) {
    sum = 1 + rest * sum / n;
  }
  return std::ldexp(sum, static_cast<int>(twos));
}

double log(double number) {
  if (number == 0 || number == infinity) {
    return number == 0 ? -infinity : infinity;
  }
  if (!(number > 0)) {
    return not_a_number;
  }
  int twos = 0;
  double fraction = std::frexp(number, &twos);
  if (fraction < std::numbers::sqrt2 / 2) {
    fraction *= 2;
    --twos;
  }
  const double ratio = (fraction - 1) / (fraction + 1);
  return twos * ln2_high + (2 * odd_series(ratio, ratio * ratio) + twos * ln2_low);
}

double pow(double base, double power) {
  if (power == 0 || base == 1) {
    return 1;
  }
  const bool whole = power == std::trunc(power);
  if (whole && std::abs(power) <= 64) {  // By squaring, so that 2^10 and 10^3 come out exact.
    double result = 1;
    for (auto bits = static_cast<unsigned>(std::abs(power)); bits != 0; bits >>= 1) {
      result *= (bits & 1) != 0 ? base : 1;
      base *= base;
    }
    return power > 0 ? result : 1 / result;
  }
  if (power == 0.5) {
    return base < 0 ? not_a_number : std::sqrt(base);
  }
  if (base < 0 && whole) {
    return (std::abs(std::fmod(power, 2)) == 1 ? -1 : 1) * pow(-base, power);
  }
  return exp(power * log(base));
}

}  // namespace helio::portable
