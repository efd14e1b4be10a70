#include "benchmarks/peers/entt_world.hpp"

#include <entt/entity/registry.hpp>

namespace helio::bench {

struct EnttWorld::Registry : entt::basic_registry<std::uint32_t> {};

EnttWorld::EnttWorld() : registry_(std::make_unique<Registry>()) {}
EnttWorld::~EnttWorld() = default;

void EnttWorld::create_each(std::span<std::uint32_t> entities) {
  for (std::size_t index = 0; index < entities.size(); ++index) {
    entities[index] = registry_->create();
    registry_->emplace<Position>(entities[index], Vec3(index, 0, 0));
    registry_->emplace<Velocity>(entities[index]);
  }
}

void EnttWorld::create_in_bulk(std::span<std::uint32_t> entities) {
  registry_->create(entities.begin(), entities.end());
  registry_->insert<Position>(entities.begin(), entities.end(), Position{Vec3(1, 0, 0)});
  registry_->insert<Velocity>(entities.begin(), entities.end());
}

void EnttWorld::destroy_each(std::span<const std::uint32_t> entities) {
  for (const std::uint32_t entity : entities) {
    registry_->destroy(entity);
  }
}

void EnttWorld::destroy_in_bulk() {
  const auto view = registry_->view<Position>();
  registry_->destroy(view.begin(), view.end());
}

void EnttWorld::add_health_to_each(std::span<const std::uint32_t> entities) {
  for (const std::uint32_t entity : entities) {
    registry_->emplace<Health>(entity);
  }
}

void EnttWorld::remove_health_from_each(std::span<const std::uint32_t> entities) {
  for (const std::uint32_t entity : entities) {
    registry_->remove<Health>(entity);
  }
}

void EnttWorld::add_health_in_bulk() {
  const auto view = registry_->view<Position>();
  registry_->insert<Health>(view.begin(), view.end());
}

void EnttWorld::remove_health_in_bulk() {
  registry_->clear<Health>();
}

double EnttWorld::sum_of_x(std::span<const std::uint32_t> entities) const {
  double sum = 0;
  for (const std::uint32_t entity : entities) {
    sum += registry_->get<Position>(entity).value.x;
  }
  return sum;
}

Census EnttWorld::census() const {
  Census census{registry_->storage<std::uint32_t>().free_list(), registry_->view<Health>().size()};
  registry_->view<Position, Velocity>().each(
      [&](const Position& position, const Velocity&) { census.sum_of_x += position.value.x; });
  return census;
}

}  // namespace helio::bench
