// The polygons that a search has yet to expand, least estimate first, and of equals the lowest
// number. It is a heap of four branches, whose comparisons compile to no jumps.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

namespace helio::detail {

class OpenList {
 public:
  void clear() {
    std::fill_n(keys_.begin(), std::exchange(size_, 0), none);
    held_ = none;
  }

  [[nodiscard]] bool empty() const { return held_ == none && size_ == 0; }

  /// `estimate` is not negative, so its bits are in the order of its values.
  void push(float estimate, std::uint32_t number) {
    const Key key = Key{std::bit_cast<std::uint32_t>(estimate)} << 32 | number;
    const Key worse = std::max(key, held_);
    held_ = std::min(key, held_);
    if (worse == none) {
      return;
    }
    if (keys_.size() < size_ + 1 + branches) {
      keys_.resize(2 * (size_ + branches), none);
    }
    std::size_t place = size_++;
    for (; place > 0 && worse < keys_[(place - 1) / branches]; place = (place - 1) / branches) {
      keys_[place] = keys_[(place - 1) / branches];
    }
    keys_[place] = worse;
  }

  std::uint32_t pop() {
    Key sinking = std::exchange(held_, none);
    if (size_ == 0 || sinking < keys_[0]) {
      return static_cast<std::uint32_t>(sinking);
    }
    const Key least = keys_[0];
    sinking = sinking != none ? sinking : std::exchange(keys_[--size_], none);
    std::size_t place = 0;
    for (std::size_t first = 1; first < size_; first = branches * place + 1) {
      const std::size_t one = first + static_cast<std::size_t>(keys_[first + 1] < keys_[first]);
      const std::size_t other =
          first + 2 + static_cast<std::size_t>(keys_[first + 3] < keys_[first + 2]);
      const std::size_t child = keys_[other] < keys_[one] ? other : one;
      if (sinking < keys_[child]) {
        break;
      }
      keys_[std::exchange(place, child)] = keys_[child];
    }
    keys_[place] = size_ > 0 ? sinking : none;
    return static_cast<std::uint32_t>(least);
  }

 private:
  using Key = std::uint64_t;
  static constexpr Key none = UINT64_MAX;
  static constexpr std::size_t branches = 4;

  std::vector<Key> keys_;  ///< Beyond `size_` each is `none`, so a last branch needs no check.
  std::size_t size_ = 0;
  /// The best that was pushed since the last pop. It is often the next, and then skips the heap.
  Key held_ = none;
};

}  // namespace helio::detail
