// Follows the world's `Particles`, and notes who is born when and where. It costs the same however
// many particles there are, and needs no GPU. So a run that draws only its last frame has the same
// particles there as one that draws them all.
#pragma once

#include <deque>
#include <map>

#include "helio/render/detail/shader_data.hpp"
#include "helio/scene/effects.hpp"
#include "helio/scene/scene.hpp"

namespace helio::detail {

/// Particles that were born in one frame.
struct Births {
  BirthData data;
  std::uint32_t count = 0;
  double all_dead = 0;  ///< By the game's time.
};

struct Emitter {
  Particles settings;
  Affine place;
  std::uint32_t seed = 0;
  std::deque<Births> births;  ///< Those that may be alive, oldest first.
  std::uint32_t made = 0;     ///< The next particle's number, which wraps round.
  double owed = 1;            ///< Towards the next birth. The first is at once.
  bool present = false;       ///< Whether its node is there and active.

  [[nodiscard]] std::uint32_t first_alive() const {
    return births.empty() ? made : births.front().data.first_number;
  }
};

class Emitters {
 public:
  /// Call once a frame. O(emitters).
  void follow(Scene& scene);
  /// So that emitters in and below `root` leave no trail along the jump.
  void note_teleport(Scene& scene, Entity root);

  /// By a number that no other has had, in the order that they appeared.
  [[nodiscard]] const std::map<std::uint64_t, Emitter>& all() const { return emitters_; }
  [[nodiscard]] double now() const { return now_; }
  void each_texture(const std::function<void(Guid)>& visit) const;

 private:
  std::map<std::uint64_t, Emitter> emitters_;
  std::map<std::int64_t, std::uint64_t> by_serial_;  ///< Of those that are present.
  std::vector<Entity> jumped_;
  std::uint64_t appeared_ = 0;
  double now_ = 0;
  std::uint64_t restores_ = 0;
};

/// A time as shaders have it.
inline float on_particle_clock(double seconds) {
  return static_cast<float>(seconds -
                            std::floor(seconds / particle_clock_length) * particle_clock_length);
}

}  // namespace helio::detail
