// `position += velocity * dt` over a million entities, in one archetype and in 32.
#include <algorithm>

#include "benchmarks/peers/movers.hpp"
#include "benchmarks/race.hpp"
#include "helio/ecs/query.hpp"
#include "tests/support/random_values.hpp"

namespace helio::bench {

void describe(Description<Position>& type) {
  type.field("value", &Position::value);
}

void describe(Description<Velocity>& type) {
  type.field("value", &Velocity::value);
}

namespace {

constexpr std::size_t mover_count = 1'000'000;

template <int Number>
struct Tag {
  std::int32_t value = 0;
};

template <int Number>
void describe(Description<Tag<Number>>& type) {
  type.field("value", &Tag<Number>::value);
}

std::span<const float> floats(const std::vector<Vec3>& vectors) {
  return {reinterpret_cast<const float*>(vectors.data()), 3 * vectors.size()};
}

void iterate_in(std::size_t archetypes, const std::vector<Vec3>& velocities) {
  const std::array types = {&type_of<Tag<0>>(),  &type_of<Tag<1>>(), &type_of<Tag<2>>(),
                            &type_of<Tag<3>>(),  &type_of<Tag<4>>(), &type_of<Position>(),
                            &type_of<Velocity>()};
  World world(types);
  std::vector<Entity> entities;
  for (std::size_t index = 0; index < mover_count; ++index) {
    entities.push_back(world.create(Position(), Velocity{velocities[index]}));
    for (int tag = 0; tag < tag_count; ++tag) {
      if (((index % archetypes >> tag) & 1) != 0) {
        world.add(entities.back(), *types[tag]);
      }
    }
  }
  const std::unique_ptr<Movers> array = array_movers(velocities);
  const std::unique_ptr<Movers> entt = entt_movers(velocities, archetypes);
  Query<Position, const Velocity> movers(world);
  const auto step = [&] {
    movers.each([](Position& position, const Velocity& velocity) {
      position.value += velocity.value * step_seconds;
    });
  };
  const std::array<Runner, 3> runners = {{{"helio", step},
                                          {"plain array", [&] { array->step(); }},
                                          {"EnTT group", [&] { entt->step(); }}}};
  const std::vector<double> times = race(runners, mover_count, 150);

  std::vector<Vec3> ours(mover_count);
  std::ranges::transform(entities, ours.begin(),
                         [&](Entity entity) { return world.get<Position>(entity)->value; });
  expect_same(runners[1].name, floats(ours), floats(array->positions()), 1e-4F);
  expect_same(runners[2].name, floats(ours), floats(entt->positions()), 1e-4F);
  const std::string workload =
      text("Iterate 1M entities, {} archetype{}", archetypes, archetypes == 1 ? "" : "s");
  print_row(workload, times[0], runners[1].name, times[1], 1 / 1.1);
  print_row(workload, times[0], runners[2].name, times[2], 0);
}

}  // namespace

void iterate() {
  Random random{1};
  std::vector<Vec3> velocities(mover_count);
  std::ranges::generate(velocities, [&] { return testing::random_vector(random, 1); });
  iterate_in(1, velocities);
  iterate_in(32, velocities);
}

}  // namespace helio::bench
