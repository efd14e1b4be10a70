// One world, the modules that act on it, and its clock. It advances in fixed ticks, and its state
// is a pure function of the content, the seed and the journal. Several can run in one process.
//
//   Simulation simulation(log, jobs, seed);
//   HELIO_TRY(simulation.start(std::move(modules)));
//   simulation.step();
//
// `Loop` drives it by frames.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "helio/core/arena.hpp"
#include "helio/core/log.hpp"
#include "helio/core/random.hpp"
#include "helio/core/registry.hpp"
#include "helio/ecs/commands.hpp"
#include "helio/jobs/job_pool.hpp"
#include "helio/sim/events.hpp"
#include "helio/sim/game_time.hpp"
#include "helio/sim/journal.hpp"
#include "helio/sim/module.hpp"
#include "helio/sim/schedule.hpp"

namespace helio {

/// The state that a module keeps outside the ECS. Whatever can affect a later tick belongs in it.
struct StatePart {
  std::string_view name;
  /// Equal states must give equal bytes, in any process: the state hash is the hash of these.
  std::function<Status(ByteWriter&)> save;
  /// Replaces the state with what `save` wrote, reading all of it. The world, and the parts of the
  /// modules that started earlier, are restored by then.
  std::function<Status(ByteReader&)> restore;
  /// Is charged for what `restore` allocates.
  Owner owner = current_owner();
  std::uint64_t hash = 0;  ///< Its share of the last `Simulation::state_hash`.
};

/// A share of a tick's digest: that of one type of component.
struct PartDigest {
  /// For the resources, the random state and the number of entities.
  static constexpr std::uint8_t rest = 255;

  std::uint8_t part = rest;  ///< A place in `Registry::all_components`.
  std::uint64_t digest = 0;
};

/// What presentation knows about the frame being drawn.
struct Frame {
  /// How far to draw between the tick before the last (0) and the last (1).
  float fraction = 1;
  /// Since the frame before.
  float seconds = 0;
};

class Simulation {
 public:
  Simulation(Log& log, JobPool& jobs, std::uint64_t seed);
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;
  /// Stops the modules that started, last first.
  ~Simulation();

  /// Declares and starts the modules, and orders their systems. Call it once, before the rest.
  /// If it fails, the modules that had started are stopped, last first.
  Status start(Modules modules);

  /// Runs one tick: the journal's entries, then PreUpdate, Update and PostUpdate, with a `flush`
  /// after each.
  void step();
  /// Applies the command buffers, in the order they were added, and delivers the events, until
  /// nothing of either is left. Only an exclusive system may call it.
  void flush();
  /// The number of the tick that is running or runs next, from 0.
  [[nodiscard]] std::uint64_t tick() const { return tick_; }

  /// Ends the run after this tick.
  void quit() { quitting_ = true; }
  [[nodiscard]] bool quitting() const { return quitting_; }

  /// A module that has started. `T::module_name` must be what its `name` returns.
  template <class T>
  [[nodiscard]] T& module() const {
    return static_cast<T&>(find_module(T::module_name));
  }

  [[nodiscard]] Log& log() const { return log_; }
  [[nodiscard]] JobPool& jobs() const { return jobs_; }
  [[nodiscard]] const Registry& registry() const { return registry_; }
  [[nodiscard]] World& world() { return *world_; }
  [[nodiscard]] Schedule& schedule() { return schedule_; }
  [[nodiscard]] Journal& journal() { return journal_; }
  [[nodiscard]] EventQueue& events() { return events_; }
  /// The run's random numbers. Presentation must not draw from them.
  [[nodiscard]] Random& random() { return random_; }
  [[nodiscard]] GameTime& time() { return *time_; }
  [[nodiscard]] Frame& frame() { return frame_; }
  /// Memory that lasts to the end of the tick; or, if it is taken between ticks, of the next.
  [[nodiscard]] Arena& tick_arena() { return tick_arena_; }
  /// Memory for presentation, which lasts to the end of the frame.
  [[nodiscard]] Arena& frame_arena() { return frame_arena_; }

  /// A buffer for one system to keep, and to write its structural changes in.
  [[nodiscard]] Commands& add_commands() { return commands_.emplace_back(); }

  void add_state(StatePart part) { parts_.push_back(std::move(part)); }
  [[nodiscard]] std::span<const StatePart> state_parts() const { return parts_; }
  /// `hook` runs as each tick starts, before the journal's entries. It may do all that may be done
  /// between ticks, even `save` and `restore`.
  void before_each_tick(std::function<void()> hook) { tick_hooks_.push_back(std::move(hook)); }

  /// All state, between ticks. It holds for this version of the simulation and of the content.
  Result<Bytes> save();
  /// After a failure the state is unusable until a `restore` succeeds.
  Status restore(ByteSpan snapshot);
  /// Goes up with each `restore`, which tells presentation to drop what it has built.
  [[nodiscard]] std::uint64_t restores() const { return restores_; }

  /// The hash of all state, between ticks. O(state).
  Result<std::uint64_t> state_hash();
  /// The hash of the components that the last tick wrote, the resources and the random state.
  /// O(written).
  std::uint64_t digest();
  /// What the last `digest` was made of, in order.
  [[nodiscard]] std::span<const PartDigest> part_digests() const { return part_digests_; }
  [[nodiscard]] std::string_view digest_name(std::uint8_t part) const;

 private:
  static constexpr std::size_t arena_start = 64 * 1024;

  [[nodiscard]] Module& find_module(std::string_view name) const;
  void add_own_state();
  void stop_modules();

  Log& log_;
  JobPool& jobs_;
  Registry registry_;
  std::optional<World> world_;
  Schedule schedule_;
  Journal journal_;
  EventQueue events_;
  std::deque<Commands> commands_;
  std::vector<StatePart> parts_;
  std::vector<std::function<void()>> tick_hooks_;
  Modules modules_;
  std::size_t started_ = 0;

  std::uint64_t tick_ = 0;
  Random random_;
  bool quitting_ = false;
  GameTime* time_ = nullptr;  ///< The world has it.

  Frame frame_;
  std::uint64_t restores_ = 0;
  ChangeCursor tick_start_;
  Arena tick_arena_{arena_start};
  Arena frame_arena_{arena_start};
  Hasher hasher_;
  ByteWriter hashed_{hasher_};
  std::vector<PartDigest> part_digests_;
};

}  // namespace helio
