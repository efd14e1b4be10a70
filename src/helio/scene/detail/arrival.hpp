// Brings the nodes of a scene or a cell into the world over several ticks. First all are made, and
// are `arriving`; then the modules hear of them, and scripts get `on_create`; then `on_start`.
#pragma once

#include <limits>
#include <vector>

#include "helio/scene/scene.hpp"

namespace helio::detail {

/// How much a tick does is counted, not timed, so that runs repeat.
namespace work {
inline constexpr std::int64_t to_make = 1;
inline constexpr std::int64_t to_announce = 4;
inline constexpr std::int64_t to_start = 1;
inline constexpr std::int64_t to_take_out = 4;
inline constexpr std::int64_t per_tick = 512;
/// While a change is under way, no game is running to share the tick with.
inline constexpr std::int64_t per_tick_of_change = 8 * per_tick;
inline constexpr std::int64_t unlimited = std::numeric_limits<std::int64_t>::max();
}  // namespace work

/// Nodes that are made, and that the modules have yet to hear all about.
class Introduction {
 public:
  /// Takes what it does from `work`, and gives whether it has finished. Unless it is `strict`, what
  /// is wrong with a node is a fault in the log, and the rest go on.
  Result<bool> advance(Scene& scene, std::int64_t& work, bool strict);

  void save(ByteWriter& out) const;
  void restore(ByteReader& in);

  std::vector<Entity> made;
  std::vector<Entity> woken;

 private:
  /// Up to `cost` each of `nodes` from `next` on, without those that are no longer valid.
  static std::vector<Entity> take(Scene& scene, std::span<const Entity> nodes, std::uint64_t& next,
                                  std::int64_t& work, std::int64_t cost);

  std::uint64_t announced_ = 0;
  std::uint64_t welcomed_ = 0;  ///< Of `woken`.
  std::uint64_t started_ = 0;
};

/// Makes the nodes of one cooked scene or cell.
class Making {
 public:
  /// The handle of a node that several parts of a streaming scene know, by `Mark::id`. If the node
  /// is alive already, that is the second argument.
  using Directory = std::function<Entity(std::uint64_t id, Entity alive)>;

  /// What a cell does with its units.
  struct Units {
    std::function<bool(const CookedScene::Mark&)> wanted;
    std::function<void(const CookedScene::Mark&, Entity root)> made;
  };

  Making() = default;
  /// `load` is for `Node::load`. O(marks); O(nodes of the world) if it has persistent ones.
  Making(Scene& scene, const Scene::Template& source, std::int32_t load,
         const Directory& directory);

  /// Takes what it does from `work`, and gives whether it has finished. A unit is made whole.
  Result<bool> advance(Scene& scene, const Scene::Template& source, std::int64_t& work,
                       std::vector<Entity>& made, const Units& units = {});
  /// Gives up the handles of the nodes that it has not made.
  void abandon(World& world) const;

  void save(ByteWriter& out) const;
  void restore(ByteReader& in);

 private:
  void match_persistent(Scene& scene, const CookedScene& cooked);
  void make_node(Scene& scene, const Scene::Template& source, ByteReader& in,
                 std::vector<Entity>& made);

  std::int32_t load_ = 0;
  std::vector<Entity> nodes_;        ///< By index. Each is reserved when it is first needed.
  std::vector<std::int32_t> alive_;  ///< The persistent nodes that are not to be made again.
  std::uint64_t next_ = 0;
  std::uint64_t offset_ = 0;  ///< Of that node, in the body.
};

}  // namespace helio::detail
