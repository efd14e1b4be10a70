// Brings the cells of one streaming scene into the world and takes them out, by their distance from
// the observers. Nothing here costs more in a larger world, but for a binary search.
//
// When a cell goes, each of its units that play has not touched is simply freed, and is made again
// from the content next time. The others sleep in the cell where they then stand.
#pragma once

#include <map>
#include <set>

#include "helio/scene/detail/arrival.hpp"
#include "helio/scene/detail/loads.hpp"
#include "helio/scene/detail/sleep.hpp"

namespace helio::detail {

/// A scene with its cells put back into it.
struct WholeScene {
  static Result<WholeScene> read(Scene& scene, Guid asset);

  std::vector<SceneNode> nodes;
  std::vector<Guid> homes;  ///< For each node, its cell; null if it is always there.
  std::optional<CellSettings> streaming;
  std::vector<CellInfo> cells;
};

/// For each node, the id of its unit; zero if it is in none.
std::vector<std::uint64_t> unit_ids(std::span<const SceneNode> nodes);

struct SavedUnit;

class Streamer {
 public:
  /// `load` is for `Node::load`.
  Streamer(Scene& scene, Loads& loads, SceneCounts& counts, std::int32_t load)
      : scene_(scene), loads_(loads), counts_(counts), load_(load) {}

  void set_grid(CellSettings settings, std::span<const CellInfo> cells);
  /// For `Making`.
  Entity handle_of(std::uint64_t id, Entity alive = {});

  // While the scene itself arrives, its first cells arrive as a part of it.
  void request_first(Guid scene);
  bool make_first(std::int64_t& work, Introduction& introduction);
  void finish_first();

  void tick(std::int64_t& work);
  /// Finishes what has begun; and with `loading`, blocks until the observers have all their cells.
  /// With `strict`, a fault in a node is the error.
  Status settle(bool loading, bool strict);
  /// Forgets all that is not in the world. The caller frees what is.
  void abandon();

  [[nodiscard]] bool lacks_ground(Vec3 point, float radius) const;
  /// Whether `lacks_ground` may have changed since the last call.
  bool take_ground_changed() { return std::exchange(ground_changed_, false); }
  void add_stand_ins(Vec3 eye, std::vector<StandIn>& found) const;
  void add_counts(SceneCounts& counts) const;

  // streamer_reload.cpp. `edit` goes from `before` to `after`, and has taken their nodes.
  /// Wakes what the edit may touch, and tells it which nodes are not to be there.
  void prepare_patch(SceneEdit& edit, const WholeScene& before, const WholeScene& after,
                     std::span<const Guid> changed, std::vector<Entity>& nodes);
  void finish_patch(const SceneEdit& edit, const WholeScene& after);

  // streamer_saves.cpp.
  /// A unit that a restore has made, in place of its cell.
  struct MadeUnit {
    Entity root;
    const SceneNode& content;
    Guid home;
    Entity group;
  };
  /// Whether its nodes are in the world, asleep or destroyed. So are those of no unit.
  [[nodiscard]] bool has_made(std::uint64_t unit) const {
    return unit == 0 || taken_.contains(unit);
  }
  /// As `handle_of`, but null if there is none yet.
  [[nodiscard]] Entity known_handle(std::uint64_t id) const;
  void copy_sleepers(std::vector<NodeCopy>& copies) const;
  [[nodiscard]] std::vector<SavedUnit> saved_units() const;
  void set_taken(std::set<std::uint64_t> units) { taken_ = std::move(units); }
  /// `saved` is null if it was no unit then.
  void adopt(const MadeUnit& made, const SavedUnit* saved);
  /// Those of the adopted that were asleep.
  void put_back_to_sleep();

  void save(ByteWriter& out) const;
  void restore(ByteReader& in);

 private:
  struct Unit {
    Entity root;
    Entity parent;  ///< The group that it was made below, if any.
    std::uint64_t id = 0;
    std::uint64_t digest = 0;  ///< As it was made. Zero if it is remembered in any case.
    Guid home;                 ///< The cell that it is cooked in.
    Vec2 offset{0};            ///< From its root to the point that says which cell it is in.
  };

  struct Sleeping {
    Unit unit;
    Sleeper nodes;
  };

  /// What sleeps in one cell.
  struct Sleepers {
    std::vector<Sleeping> units;
    Box ground;  ///< As `CellInfo::ground`.
  };

  enum class State : std::uint8_t { Requested, Making, Waking, Introducing, Loaded, Leaving };

  struct Cell {
    State state = State::Requested;
    bool broken = false;      ///< Its own data failed to load.
    bool groundless = false;  ///< That, or one of its colliders did.
    LoadId load = 0;
    std::vector<Unit> units;
    Making making;
    Introduction introduction;
    mutable bool drawable = false;  ///< All of it has been, once. Not for the simulation.
    float distance = 0;             ///< As of this tick, in units of each observer's reach.
  };

  struct Eye {
    Vec3 position;
    float reach;
  };

  /// Null if the content has nothing there.
  [[nodiscard]] const CellInfo* info_at(CellPlace place) const;
  /// Calls `visit(const CellInfo&)` for each that may be within `radius` of the point, and others.
  void each_info_near(Vec3 point, float radius, auto visit) const {
    const Vec3 span(radius + settings_.size);
    const CellPlace low = cell_at(point - span, settings_.size);
    const CellPlace high = cell_at(point + span, settings_.size);
    auto info = infos_.begin();
    for (std::int32_t x = low.x; x <= high.x; ++x) {
      info =
          std::ranges::lower_bound(info, infos_.end(), CellPlace{x, low.z}, {}, &CellInfo::place);
      for (; info != infos_.end() && info->place <= CellPlace{x, high.z}; ++info) {
        visit(*info);
      }
    }
  }
  /// The same, as `visit(place, ground)`, for the places where units sleep.
  void each_sleeping_near(Vec3 point, float radius, auto visit) const;
  [[nodiscard]] Box square_of(CellPlace place) const;
  /// Its square, all that the content has in it, and the ground that sleeps there.
  [[nodiscard]] Box extent_of(CellPlace place, const CellInfo* info) const;
  /// Of a subtree that stands in `place`, as far as one cell beyond it.
  [[nodiscard]] Box ground_of(Entity root, CellPlace place) const;
  [[nodiscard]] float distance_to(CellPlace place) const;
  [[nodiscard]] CellPlace place_of(const Unit& unit) const;
  /// For a unit that stands where the content has it.
  [[nodiscard]] Unit new_unit(Entity root, std::uint64_t id, CellPlace home) const;

  void find_eyes();
  void choose_cells();
  Cell& request(CellPlace place);
  /// Advances the cells, nearest first.
  Status work_on_cells(std::int64_t& work, bool strict);
  /// Takes it as far as `Introducing`, and gives whether it got there.
  bool fill(CellPlace place, Cell& cell, std::int64_t& work, Introduction& introduction);
  Result<bool> make(const CellInfo& info, Cell& cell, std::int64_t& work,
                    Introduction& introduction);
  void wake(Sleeping& sleeping, std::vector<Unit>& units, Introduction& introduction);
  void take_out(CellPlace place, Unit unit, std::int64_t& work);
  void set_state(Cell& cell, State state);

  Scene& scene_;
  Loads& loads_;
  SceneCounts& counts_;
  std::int32_t load_;
  CellSettings settings_;
  std::vector<CellInfo> infos_;

  std::map<CellPlace, Cell> cells_;
  std::map<CellPlace, Sleepers> sleeping_;
  /// The units that the content is not to make: they are in the world, asleep or destroyed.
  std::set<std::uint64_t> taken_;
  std::map<std::uint64_t, Entity> handles_;  ///< Of the nodes that others refer to.

  bool ground_changed_ = true;
  std::size_t sleeping_count_ = 0;
  // Scratch.
  std::vector<Eye> eyes_;
  std::vector<std::pair<float, CellPlace>> busy_;
  std::vector<Unit> were_asleep_;
  ByteWriter digested_;
};

}  // namespace helio::detail
