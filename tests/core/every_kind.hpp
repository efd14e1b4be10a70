// A type that uses every kind that reflection has, and random values of it.
#pragma once

#include <bit>

#include "helio/core/convert.hpp"
#include "tests/support/random_values.hpp"

namespace helio::testing {

enum class Season : std::uint8_t { Spring, Summer, Autumn };

struct Marker {};

struct Ball {
  float radius = 1;
};

struct Leash {
  Entity holder;
  std::vector<std::string> knots;
};

using Figure = std::variant<Ball, Leash, Marker>;

/// It is packed, and not every byte is a value of it.
struct Switches {
  bool on = false;
  Season season = Season::Spring;
};

struct EveryKind {
  std::int32_t small = 0;
  std::int64_t large = 0;
  float single = 0;
  double wide = 0;
  std::string words;
  Vec2 flat{0};
  std::vector<Vec3> path;
  std::optional<Quat> facing;
  std::array<Color, 2> tints;
  Entity friendly;
  Guid picture;
  Value anything;
  std::vector<Switches> switches;
  std::vector<Marker> markers;
  std::optional<Marker> marked;
  Figure figure;
  std::vector<std::array<Figure, 2>> pairs;
  std::int32_t secret = 0;
};

inline void describe(Description<Season>& type) {
  type.choices({"spring", "summer", "autumn"});
}

inline void describe(Description<Marker>& /*type*/) {}

inline void describe(Description<Ball>& type) {
  type.field("radius", &Ball::radius, "How big.", {.min = 0, .max = 5, .unit = "m"});
}

inline void describe(Description<Leash>& type) {
  type.field("holder", &Leash::holder).field("knots", &Leash::knots);
}

inline void describe(Description<Switches>& type) {
  type.field("on", &Switches::on).field("season", &Switches::season);
}

inline void describe(Description<EveryKind>& type) {
  type.field("small", &EveryKind::small)
      .field("large", &EveryKind::large)
      .field("single", &EveryKind::single)
      .field("wide", &EveryKind::wide)
      .field("words", &EveryKind::words)
      .field("flat", &EveryKind::flat)
      .field("path", &EveryKind::path)
      .field("facing", &EveryKind::facing)
      .field("tints", &EveryKind::tints)
      .field("friendly", &EveryKind::friendly)
      .field("picture", &EveryKind::picture)
      .field("anything", &EveryKind::anything)
      .field("switches", &EveryKind::switches)
      .field("markers", &EveryKind::markers)
      .field("marked", &EveryKind::marked)
      .field("figure", &EveryKind::figure)
      .field("pairs", &EveryKind::pairs)
      .field("secret", &EveryKind::secret, {}, {.hidden = true});
}

class RandomKinds {
 public:
  explicit RandomKinds(std::uint64_t seed) : random_{seed} {}

  EveryKind next() {
    return {
        .small = static_cast<std::int32_t>(random_.next()),
        .large = static_cast<std::int64_t>(random_.next()),
        .single = single(),
        .wide = finite<double, std::uint64_t>(),
        .words = words(),
        .flat = Vec2{single(), single()},
        .path = some([&] { return Vec3{single(), single(), single()}; }),
        .facing = coin() ? std::optional(random_pose(random_).rotation) : std::nullopt,
        .tints = {Color{single(), single(), single(), single()}, Color{single()}},
        .friendly = coin() ? entity() : Entity(),
        .picture = {coin() ? random_.next() : 0},
        .anything = anything(3),
        .switches = some([&] { return Switches{coin(), static_cast<Season>(random_.below(3))}; }),
        .markers = some([] { return Marker(); }),
        .marked = coin() ? std::optional(Marker()) : std::nullopt,
        .figure = figure(),
        .pairs = some([&] { return std::array{figure(), figure()}; }),
        .secret = static_cast<std::int32_t>(random_.next()),
    };
  }

 private:
  bool coin() { return random_.below(2) == 0; }
  Entity entity() { return {static_cast<std::uint32_t>(random_.next()), 1}; }

  /// Of any size, and now and then one of the awkward ones.
  template <class Number, class Bits>
  Number finite() {
    using Limits = std::numeric_limits<Number>;
    constexpr auto awkward =
        std::to_array<Number>({0, -0.0, 3, Limits::lowest(), Limits::denorm_min()});
    const auto number = std::bit_cast<Number>(static_cast<Bits>(random_.next()));
    return std::isfinite(number) && random_.below(8) != 0 ? number
                                                          : awkward[random_.below(awkward.size())];
  }
  float single() { return finite<float, std::uint32_t>(); }

  template <class Make>
  std::vector<std::invoke_result_t<Make>> some(Make make) {
    std::vector<std::invoke_result_t<Make>> made(random_.below(4));
    std::ranges::generate(made, make);
    return made;
  }

  std::string words() {
    constexpr auto pieces =
        std::to_array<std::string_view>({"a", "\"", "\\", "\n", {"\0", 1}, "光", "🦋"});
    return join(some([&] { return pieces[random_.below(pieces.size())]; }), "");
  }

  Figure figure() {
    if (coin()) {
      return Leash{entity(), some([&] { return words(); })};
    }
    return coin() ? Figure(Ball{random_.between(0, 5)}) : Figure(Marker());
  }

  Value anything(int depth) {
    switch (random_.below(depth == 0 ? 7 : 11)) {
      case 0:
        return {};
      case 1:
        return coin();
      case 2:
        return random_.next();
      case 3:
        return coin() ? random_.fraction() : 2.0;
      case 4:
        return words();
      case 5:
        return entity();
      case 6:
        return Guid{random_.next()};
      case 7:
      case 8:
        return some([&] { return anything(depth - 1); });
      default:
        return Value::Object{{words(), anything(depth - 1)}, {"last", anything(depth - 1)}};
    }
  }

  Random random_;
};

}  // namespace helio::testing
