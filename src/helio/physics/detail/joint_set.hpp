// Keeps Jolt's constraints in step with the `Joint` components. A joint is tied while both of its
// bodies are in Jolt, and is tied again, as it was, when one of them comes back.
#pragma once

#include <vector>

#include "helio/physics/detail/bodies.hpp"
#include "helio/physics/detail/constraints.hpp"

namespace helio::detail {

class JointSet {
 public:
  struct Tie {
    Entity node;
    Joint joint;  ///< As Jolt last heard of it. It has a `rest`.
    JPH::Ref<JPH::TwoBodyConstraint> constraint;
  };

  explicit JointSet(Bodies& bodies);
  JointSet(const JointSet&) = delete;
  JointSet& operator=(const JointSet&) = delete;

  /// After the bodies. O(joints).
  void reconcile();
  /// After a step. O(joints).
  void break_overloaded(float seconds, EventQueue& events);

  [[nodiscard]] float position_of(Entity node) const;
  [[nodiscard]] std::span<const Tie> ties() const { return ties_; }

  void save(ByteWriter& out) const;
  /// Before Jolt's world is replaced.
  void forget() { ties_.clear(); }
  void restore(ByteReader& in);

 private:
  /// Its place in `ties_`, if it is tied.
  [[nodiscard]] std::optional<std::size_t> place_of(Entity node) const;
  /// Brings its `rest` up to date, and says whether it is to be tied.
  bool prepare(Entity node, const Joint& joint);
  [[nodiscard]] bool can_tie(const JointRest& rest) const;
  [[nodiscard]] JointRest take_rest(Entity node, const Joint& joint, Entity own,
                                    Entity other) const;
  void tie(Entity node, const Joint& joint);
  void untie(std::size_t place);
  void wake(const Tie& tie);

  Bodies& bodies_;
  /// In the order of Jolt's own list, which decides the order of solving and of its saved state.
  std::vector<Tie> ties_;
  std::vector<std::uint32_t> places_;  ///< By a node's index. It holds if that tie names the node.
  std::vector<std::uint32_t> counts_;  ///< By a body's node's index: how many ties it has.
};

}  // namespace helio::detail
