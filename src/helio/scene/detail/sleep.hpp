// Takes a subtree out of the world with all its state, and puts it back under the same handles.
#pragma once

#include "helio/scene/scene.hpp"

namespace helio::detail {

class Sleeper {
 public:
  /// Changes with anything that `Sleeper` would keep of the subtree.
  static std::uint64_t digest(Scene& scene, Entity root, ByteWriter& scratch);

  Sleeper() = default;
  /// The modules hear of it first, and their scripts may destroy some or all of it. No script may
  /// be running.
  Sleeper(Scene& scene, Entity root);

  /// Parents first. Empty if nothing was left to sleep.
  [[nodiscard]] std::span<const Entity> nodes() const { return nodes_; }
  /// Appends them to `woken`, as `arriving`. If play has destroyed the root's parent, it is
  /// forgotten.
  void wake(Scene& scene, std::vector<Entity>& woken) const;
  /// Ends it for good.
  void forget(Scene& scene) const;

  void save(ByteWriter& out) const;
  void restore(ByteReader& in);

 private:
  static void write_subtree(Scene& scene, Entity root, ByteWriter& out);

  std::vector<Entity> nodes_;
  Bytes state_;
};

}  // namespace helio::detail
