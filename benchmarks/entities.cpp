// Making, destroying, changing and finding a million entities, one by one and in bulk.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <numeric>

#include "benchmarks/peers/entt_world.hpp"
#include "benchmarks/race.hpp"
#include "helio/core/random.hpp"
#include "helio/ecs/query.hpp"

namespace helio::bench {

void describe(Description<Position>& type);
void describe(Description<Velocity>& type);

void describe(Description<Health>& type) {
  type.field("points", &Health::points);
}

namespace {

constexpr std::size_t count = 1'000'000;
constexpr int rounds = 15;

/// As `EnttWorld`.
class HelioWorld {
 public:
  void create_each(std::span<Entity> entities) {
    for (std::size_t index = 0; index < entities.size(); ++index) {
      entities[index] = world_.create(Position{Vec3(index, 0, 0)}, Velocity());
    }
  }
  void create_in_bulk(std::span<Entity> entities) {
    const auto fill = [](std::size_t /*index*/, Position& position, Velocity& /*velocity*/) {
      position.value.x = 1;
    };
    std::ranges::copy(world_.create_many<Position, Velocity>(entities.size(), fill),
                      entities.begin());
  }
  void destroy_each(std::span<const Entity> entities) {
    for (const Entity entity : entities) {
      world_.destroy(entity);
    }
  }
  void destroy_in_bulk() { placed_.destroy(); }
  void add_health_to_each(std::span<const Entity> entities) {
    for (const Entity entity : entities) {
      world_.add<Health>(entity);
    }
  }
  void remove_health_from_each(std::span<const Entity> entities) {
    for (const Entity entity : entities) {
      world_.remove<Health>(entity);
    }
  }
  void add_health_in_bulk() { placed_.add<Health>(); }
  void remove_health_in_bulk() { placed_.remove<Health>(); }
  [[nodiscard]] double sum_of_x(std::span<const Entity> entities) const {
    double sum = 0;
    for (const Entity entity : entities) {
      sum += world_.get<Position>(entity)->value.x;
    }
    return sum;
  }

  [[nodiscard]] Census census() {
    Census census{world_.size(), Query<With<Health>>(world_).count()};
    world_.each<const Position, With<Velocity>>(
        [&](const Position& position) { census.sum_of_x += position.value.x; });
    return census;
  }

 private:
  World world_{std::array{&type_of<Position>(), &type_of<Velocity>(), &type_of<Health>()}};
  Query<With<Position>> placed_{world_};
};

template <class AnyWorld, class AnyEntity>
struct Side {
  void empty() {
    world.reset();
    world = std::make_unique<AnyWorld>();
  }
  void fill() {
    empty();
    world->create_each(entities);
  }

  std::unique_ptr<AnyWorld> world;
  std::vector<AnyEntity> entities = std::vector<AnyEntity>(count);
  double sum = 0;
};

class Match {
 public:
  /// `prepare` and `run` take either side.
  void play(std::string_view workload, double target, auto prepare, auto run) {
    const std::array<Runner, 2> runners = {
        {{"helio", [&] { run(ours_); }, [&] { prepare(ours_); }},
         {"EnTT", [&] { run(theirs_); }, [&] { prepare(theirs_); }}}};
    const std::vector<double> times = race(runners, count, rounds);
    compare();
    print_row(workload, times[0], runners[1].name, times[1], target);
  }

  /// Does this to both sides, and compares them.
  void both(auto run) {
    run(ours_);
    run(theirs_);
    compare();
  }

 private:
  void compare() const {
    if (ours_.world->census() != theirs_.world->census() || ours_.sum != theirs_.sum) {
      std::fputs("error: helio's results differ from those of EnTT\n", stderr);
      std::exit(1);
    }
  }

  Side<HelioWorld, Entity> ours_;
  Side<EnttWorld, std::uint32_t> theirs_;
};

}  // namespace

void entities() {
  Match match;
  const auto empty = [](auto& side) { side.empty(); };
  const auto fill = [](auto& side) { side.fill(); };
  const auto nothing = [](auto& /*side*/) {};
  match.play("Create 1M with two components, singly", 1, empty,
             [](auto& side) { side.world->create_each(side.entities); });
  match.play("Create 1M with two components, in bulk", 2, empty,
             [](auto& side) { side.world->create_in_bulk(side.entities); });
  match.play("Destroy 1M, singly", 1, fill,
             [](auto& side) { side.world->destroy_each(side.entities); });
  match.play("Destroy 1M, in bulk", 2, fill, [](auto& side) { side.world->destroy_in_bulk(); });

  match.both(fill);
  match.play("Add a component to 1M and remove it, singly", 0.5, nothing, [](auto& side) {
    side.world->add_health_to_each(side.entities);
    side.world->remove_health_from_each(side.entities);
  });
  match.both([](auto& side) { side.world->add_health_to_each(side.entities); });
  match.both(fill);
  match.play("The same through one call on a query", 3, nothing, [](auto& side) {
    side.world->add_health_in_bulk();
    side.world->remove_health_in_bulk();
  });
  match.both([](auto& side) { side.world->add_health_in_bulk(); });

  match.both([](auto& side) {
    side.fill();
    Random random{3};
    for (std::size_t left = count; left > 1; --left) {
      std::swap(side.entities[left - 1], side.entities[random.below(left)]);
    }
  });
  match.play("Get a component by shuffled id", 0.8, nothing,
             [](auto& side) { side.sum = side.world->sum_of_x(side.entities); });
}

}  // namespace helio::bench
