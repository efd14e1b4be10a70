#include "helio/player/timings.hpp"

#include <algorithm>
#include <bit>

namespace helio {
namespace {

// Buckets are spaced like floating-point numbers: this many to each doubling.
constexpr int bucket_bits = 8;
constexpr std::uint64_t buckets_per_doubling = 1 << bucket_bits;

constexpr std::uint64_t bucket_of(std::uint64_t nanoseconds) {
  const int shift = std::max(std::bit_width(nanoseconds) - (bucket_bits + 1), 0);
  return shift * buckets_per_doubling + (nanoseconds >> shift);
}

constexpr std::uint64_t longest_in(std::uint64_t bucket) {
  const std::uint64_t shift = std::max<std::uint64_t>(bucket / buckets_per_doubling, 1) - 1;
  return ((bucket - shift * buckets_per_doubling + 1) << shift) - 1;
}

static_assert(longest_in(bucket_of(511)) == 511 && longest_in(bucket_of(512)) == 513);
static_assert(longest_in(bucket_of(1 << 20)) == (1 << 20) + (1 << 12) - 1);

}  // namespace

Timings::Timings() : counts_(bucket_of(Duration::max().count()) + 1) {}

void Timings::add(Duration taken) {
  const auto nanoseconds = static_cast<std::uint64_t>(std::max(taken, Duration(0)).count());
  ++counts_[bucket_of(nanoseconds)];
  ++total_;
  longest_ = std::max(longest_, nanoseconds);
}

Spread Timings::spread() const {
  const auto percentile = [&](std::uint64_t percent) {
    const std::uint64_t rank = (total_ * percent + 99) / 100;
    std::uint64_t bucket = 0;
    for (std::uint64_t seen = counts_[0]; seen < rank;) {
      seen += counts_[++bucket];
    }
    return static_cast<float>(static_cast<double>(std::min(longest_in(bucket), longest_)) / 1e6);
  };
  return {percentile(50), percentile(99), percentile(100)};
}

}  // namespace helio
