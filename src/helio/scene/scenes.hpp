// Which scenes are in the world, and those that are on their way: what `world.change`, `add`,
// `remove` and `preload` do. It is all simulation state. A call only asks; things happen at the
// start of a tick.
#pragma once

#include <memory>
#include <vector>

#include "helio/asset/asset_store.hpp"
#include "helio/core/registry.hpp"
#include "helio/scene/cells.hpp"
#include "helio/scene/node.hpp"

namespace helio {

class Scene;

namespace detail {
class Loads;
class SceneSlot;
struct SceneEdit;
struct WholeScene;
class WorldReader;
class WorldWriter;
}  // namespace detail

struct LoadOptions {
  Entity owner;
};

struct SceneEvent {
  Entity entity;
  Guid scene;
};

struct SceneLoaded : SceneEvent {};
struct SceneLoadFailed : SceneEvent {};

/// A journal entry: these loads, by number, do not advance in this tick.
struct LoadsLate {
  std::vector<std::int64_t> loads;
};

void describe(Description<LoadOptions>& type);
void describe(Description<SceneLoaded>& type);
void describe(Description<SceneLoadFailed>& type);
void describe(Description<LoadsLate>& type);

/// For reports. The last three only go up.
struct SceneCounts {
  std::size_t cells_loaded = 0;
  std::size_t cells_loading = 0;
  std::size_t units_remembered = 0;
  std::uint64_t nodes_in = 0;
  std::uint64_t nodes_out = 0;
  std::uint64_t late = 0;  ///< One for each load and each tick that it was late in.
};

/// What streaming needs to know of physics.
struct Solids {
  /// In the world, of what things can rest on. May be empty.
  std::function<Box(Entity)> ground_of = [](Entity) { return Box(); };
  std::function<void(const std::function<void(Entity)>&)> each_character = [](const auto&) {};
};

class Scenes {
 public:
  explicit Scenes(Scene& scene);
  Scenes(const Scenes&) = delete;
  Scenes& operator=(const Scenes&) = delete;
  ~Scenes();

  /// Adds a scene at once, between ticks, with the cells round its observers. The first is the
  /// current one. Any fault in its nodes is the error.
  Status load(Guid scene);

  /// Once the scene is read, it takes the place of all that is not persistent.
  Status change(Guid scene, const LoadOptions& options);
  /// Does nothing if the scene is there or on its way.
  Status add(Guid scene, const LoadOptions& options);
  Status preload(Guid scene, const LoadOptions& options);
  /// Cancels the scene's load or preload, or else takes it out of the world: O(nodes), at the next
  /// tick. A change that has begun to clear the world goes on.
  void remove(Guid scene);

  /// In bytes, by the simulation's own pace. It is exactly 1 once all is read.
  [[nodiscard]] double progress(Guid scene) const;
  /// Null while there is none.
  [[nodiscard]] Guid current() const;
  /// Whether a change has taken the old nodes away, and has not brought all the new ones yet.
  [[nodiscard]] bool changing() const { return changing_; }

  /// Whether the node's body must be held still at `point`, as what it may rest on has not arrived.
  /// It reaches `radius` from there. O(log cells).
  [[nodiscard]] bool lacks_ground(const Node& node, Vec3 point, float radius = 0) const;
  /// Changes whenever `lacks_ground` may have.
  [[nodiscard]] std::uint64_t ground_version() const { return ground_version_; }

  // Outside the simulation.
  /// Live, a load that the disk is behind with is journaled as late. Otherwise the tick waits.
  void set_live(bool live);
  /// Keeps each scene's own cooked data in memory, for a reload to compare the next version with.
  void keep_for_reloads();
  /// Replaces `found` with the cells within their scenes' `stand_in_radius`, in order.
  /// O(those cells).
  void stand_ins(Vec3 eye, std::vector<StandIn>& found) const;
  [[nodiscard]] SceneCounts counts() const;

  Solids solids;  ///< The physics module sets it.

 private:
  friend class Scene;
  friend class detail::WorldReader;
  friend class detail::WorldWriter;
  using Slot = detail::SceneSlot;

  /// What a persistent node refers to, once its scene may be gone.
  struct Kept {
    Entity node;
    AssetRef asset;
  };

  void start();
  void tick();
  void advance(Slot& slot, bool may_arrive, std::int64_t& work);
  /// Whether the scene can be made. If not, it says why and drops the slot.
  bool open(Slot& slot);
  void give_up(Slot& slot, const Error& error);
  template <class Event>
  void tell_owners(const Slot& slot);
  /// One that joins a load which is done hears so in this tick.
  void add_owner(Slot& slot, Entity owner);
  /// Null if there is none.
  [[nodiscard]] Slot* latest(Guid scene) const;
  /// It takes over what has been read for the scene so far.
  Slot& new_slot(Guid scene, std::string holder, float priority);
  void clear_for(const Slot& next);
  void drop_slots();
  /// Frees the nodes that `load` made, or all if none is given, but for persistent ones.
  void clear_nodes(std::optional<std::int32_t> load);
  void keep_assets_of(Entity node, std::vector<Kept>& kept);
  void note_ground();

  // For a reload.
  void finish_arrivals();
  /// Takes the loaded copy to the new version, if it is of this scene.
  void patch(Guid scene, detail::SceneEdit& edit, const detail::WholeScene& before,
             const detail::WholeScene& after, std::span<const Guid> changed);

  void save(ByteWriter& out) const;
  Status restore(ByteReader& in);

  Scene& scene_;
  std::unique_ptr<detail::Loads> loads_;
  std::vector<std::unique_ptr<Slot>> slots_;  ///< In the order in which they were asked for.
  std::int32_t last_number_ = 0;

  bool changing_ = false;
  std::uint64_t ground_version_ = 0;
  std::vector<Kept> kept_;
  bool keeps_sources_ = false;
  SceneCounts counts_;
};

}  // namespace helio
