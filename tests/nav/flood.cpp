#include "tests/nav/flood.hpp"

namespace helio::testing {

Flood::Flood(const Storeys& storeys, float side, float step_height)
    : count_(static_cast<int>(side / spacing)) {
  const auto middle = [](int index) { return (static_cast<float>(index) + 0.5F) * spacing; };
  for (int column = 0; column < count_ * count_; ++column) {
    const auto [low, high] = storeys(middle(column % count_), middle(column / count_));
    heights_.push_back(low);
    heights_.push_back(high);
  }
  neighbours_.assign(heights_.size(), {-1, -1, -1, -1});
  const auto join = [&](int point, int column, int way) {
    for (int other = 2 * column; other < 2 * column + 2; ++other) {
      if (std::abs(heights_[point] - heights_[other]) <= step_height) {
        neighbours_[point][way] = other;
        neighbours_[other][way + 1] = point;
      }
    }
  };
  for (int point = 0; point < size(); ++point) {
    if (const int column = point / 2;
        !std::isnan(heights_[point]) && column % count_ > 0 && column >= count_) {
      join(point, column - 1, 0);
      join(point, column - count_, 2);
    }
  }

  // Each point that lacks a neighbour spreads out, and claims those that it is nearest to.
  clearances_.assign(heights_.size(), 1);
  std::vector<std::pair<int, int>> claims;
  for (int point = 0; point < size(); ++point) {
    const auto& [a, b, c, d] = neighbours_[point];
    if (std::isnan(heights_[point])) {
      clearances_[point] = 0;
    } else if (a < 0 || b < 0 || c < 0 || d < 0) {
      clearances_[point] = spacing / 2;
      claims.emplace_back(point, point / 2);
    }
  }
  for (std::size_t next = 0; next < claims.size(); ++next) {
    const auto [point, source] = claims[next];
    for (const int other : neighbours_[point]) {
      const int across = other / 2 % count_ - source % count_;
      const int along = other / 2 / count_ - source / count_;
      const float distance =
          (std::sqrt(static_cast<float>(across * across + along * along)) + 0.5F) * spacing;
      if (other >= 0 && distance < 0.6F && distance < clearances_[other]) {
        clearances_[other] = distance;
        claims.emplace_back(other, source);
      }
    }
  }
}

std::vector<int> Flood::regions(float radius) const {
  std::vector<int> numbers(heights_.size());
  std::vector<int> waiting;
  for (int seed = 0; seed < size(); ++seed) {
    if (numbers[seed] == 0 && clearances_[seed] >= radius) {
      numbers[seed] = seed + 1;
      waiting.push_back(seed);
    }
    while (!waiting.empty()) {
      const int point = waiting.back();
      waiting.pop_back();
      for (const int other : neighbours_[point]) {
        if (other >= 0 && numbers[other] == 0 && clearances_[other] >= radius) {
          numbers[other] = seed + 1;
          waiting.push_back(other);
        }
      }
    }
  }
  return numbers;
}

Vec3 Flood::place_of(int point) const {
  const Vec2 place = (Vec2(point / 2 % count_, point / 2 / count_) + 0.5F) * spacing;
  return {place.x, heights_[point], place.y};
}

}  // namespace helio::testing
