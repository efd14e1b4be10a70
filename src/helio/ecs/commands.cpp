#include "helio/ecs/commands.hpp"

namespace helio {

std::span<const std::unique_ptr<Commands>> Commands::fork(std::size_t count) {
  const std::size_t first = forks_in_use_;
  forks_in_use_ += count;
  while (forks_.size() < forks_in_use_) {
    Commands& added = *forks_.emplace_back(std::make_unique<Commands>());
    added.parent_ = this;
    added.stand_in_generation_ = stand_in_generation_ - 2;
  }
  defer([this, first, count](World& world) {
    for (std::size_t index = first; index < first + count; ++index) {
      forks_[index]->apply(world);
    }
  });
  return std::span(forks_).subspan(first, count);
}

void Commands::drain(World* world) {
  // NOLINTNEXTLINE(modernize-loop-convert): a command may write more.
  for (std::size_t next = 0; next < commands_.size(); ++next) {
    const Command command = commands_[next];
    command.finish(command.call, world);
  }
  for (; forks_in_use_ > 0; --forks_in_use_) {
    forks_[forks_in_use_ - 1]->clear();
  }
  commands_.clear();
  created_.clear();
  creations_ = 0;
  arena_.reset();
}

Entity Commands::resolve(Entity entity) const {
  if (entity.generation == stand_in_generation_) {
    HELIO_ASSERT(entity.index < created_.size(), "a stand-in was used in another buffer");
    return created_[entity.index];
  }
  return parent_ != nullptr ? parent_->resolve(entity) : entity;
}

}  // namespace helio
