// A tick of all the agents: where they stand, their paths, their velocities, and their moves.
#pragma once

#include "helio/nav/detail/avoidance.hpp"
#include "helio/nav/detail/following.hpp"
#include "helio/nav/detail/meshes.hpp"
#include "helio/nav/detail/planner.hpp"

namespace helio::detail {

class Crowd {
 public:
  Crowd(Scene& scene, const Meshes& meshes);

  /// The meshes must be up to date.
  void tick();

 private:
  /// Where a `Character` has what `Legs` needs.
  struct CharacterFields {
    const Type* type;
    const Field* velocity;
    const Field* grounded;
    const Field* gravity;
  };

  void gather();
  Legs legs_of(Entity node);
  void follow_target(const Walker& walker);
  void let_go(const Walker& walker);
  void note_footing(const Walker& walker);
  void move(Walker& walker, float seconds);
  void turn(const Walker& walker, float seconds);
  void tell(const Walker& walker);

  Scene& scene_;
  const Meshes& meshes_;
  std::optional<CharacterFields> character_;
  std::vector<Walker> walkers_;
  Planner planner_;
  Avoidance avoidance_;
};

}  // namespace helio::detail
