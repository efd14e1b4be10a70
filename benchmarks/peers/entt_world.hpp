// Making, changing and finding entities, as EnTT does it. Entity `i` is made at (i, 0, 0), or in
// bulk at (1, 0, 0).
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "benchmarks/peers/movers.hpp"

namespace helio::bench {

struct Health {
  float points = 100;
};

/// What a world holds, to compare by.
struct Census {
  std::size_t entities = 0;
  std::size_t with_health = 0;
  double sum_of_x = 0;

  bool operator==(const Census&) const = default;
};

class EnttWorld {
 public:
  EnttWorld();
  EnttWorld(const EnttWorld&) = delete;
  EnttWorld& operator=(const EnttWorld&) = delete;
  ~EnttWorld();

  /// With a `Position` and a `Velocity`. The handles go to `entities`, whose size is the count.
  void create_each(std::span<std::uint32_t> entities);
  void create_in_bulk(std::span<std::uint32_t> entities);
  void destroy_each(std::span<const std::uint32_t> entities);
  void destroy_in_bulk();
  void add_health_to_each(std::span<const std::uint32_t> entities);
  void remove_health_from_each(std::span<const std::uint32_t> entities);
  void add_health_in_bulk();
  void remove_health_in_bulk();
  [[nodiscard]] double sum_of_x(std::span<const std::uint32_t> entities) const;

  [[nodiscard]] Census census() const;

 private:
  struct Registry;
  std::unique_ptr<Registry> registry_;
};

}  // namespace helio::bench
