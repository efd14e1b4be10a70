// Which bodies touch. Jolt's threads note contacts in any order, and none between sleeping bodies.
// Events are the difference between two sorted lists of pairs, from which a sleeping pair is not
// dropped. So enters and exits pair up, sleep is no exit, and the order does not depend on threads.
//
// Only pairs with a body that `listens` are kept, so a pile that no one asks about costs nothing.
#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include <Jolt/Physics/Collision/ContactListener.h>

#include "helio/physics/detail/bodies.hpp"

namespace helio::detail {

/// Has no default values, so that the room for a step's contacts is not touched until it is used.
struct BodyTouch {
  std::uint32_t one;  ///< Ids in Jolt, as the next.
  std::uint32_t other;
  std::array<float, 3> point;
  std::array<float, 3> normal;  ///< Out of `other`.
  float speed;
  bool grazes;  ///< They are only close, which keeps a contact going and starts none.
};

class ContactPairs final : private JPH::ContactListener {
 public:
  explicit ContactPairs(Bodies& bodies);

  /// Any thread may call it, up to `end_step`.
  void note(JPH::BodyID one, JPH::BodyID other, JPH::Vec3 point, JPH::Vec3 normal, float speed,
            bool grazes = false);
  /// Just before Jolt steps.
  void begin_step();
  /// O(n log n) in the contacts that were noted.
  void end_step(EventQueue& events, bool tell_of_stays);

  /// Calls `visit(Entity, Entity)` for each pair that touches.
  void each_pair(const auto& visit) const {
    for (const Pair& pair : pairs_) {
      visit(pair.one, pair.other);
    }
  }

  void save(ByteWriter& out) const;
  void restore(ByteReader& in);

 private:
  struct Pair {
    Entity one;  ///< The lesser.
    Entity other;
    Vec3 point;
    Vec3 normal;  ///< Out of `other`.

    [[nodiscard]] std::pair<Entity, Entity> nodes() const { return {one, other}; }
  };

  struct Found : Pair {
    float speed = 0;
    bool grazes = false;
  };

  void OnContactAdded(const JPH::Body& one, const JPH::Body& other,
                      const JPH::ContactManifold& manifold,
                      JPH::ContactSettings& settings) override;
  void OnContactPersisted(const JPH::Body& one, const JPH::Body& other,
                          const JPH::ContactManifold& manifold,
                          JPH::ContactSettings& settings) override {
    OnContactAdded(one, other, manifold, settings);
  }
  [[nodiscard]] bool is_asleep(const Pair& pair) const;
  /// Leaves one of `found_` for each pair, in order.
  void sort_found();

  Bodies& bodies_;
  std::vector<Pair> pairs_;  ///< Sorted.

  // Within a step.
  std::unique_ptr<BodyTouch[]> noted_;  // NOLINT(*-avoid-c-arrays): its room is left untouched.
  std::atomic<std::size_t> noted_count_ = 0;
  std::vector<Found> found_;
};

}  // namespace helio::detail
