// What scripts leave to happen later: `self:after`, `every`, `tween` and `sequence`, and
// `self:cancel` for each. A timer is data, so it is saved with the rest. It goes by the game's
// time, and waits while its node is not active.
#pragma once

#include "helio/script/detail/carried.hpp"
#include "helio/script/detail/instances.hpp"

namespace helio::lua {

class Timers {
 public:
  Timers(Vm& vm, Scene& scene, Instances& instances);

  /// Fires those that are due, in the order they were set. O(fired × log timers).
  void fire();
  /// Holds or resumes the timers of one that was just switched. O(its timers × log timers).
  void follow(const ScriptInstance& owner);
  /// Call before the instance is freed.
  void drop(const ScriptInstance& owner);
  void clear();

  Status save(ByteWriter& out, StateWriter& tables) const;
  /// Call after `clear`, and after the instances are restored.
  Status restore(ByteReader& in, StateReader& tables);
  /// Those of the instances that are in `carried` already.
  Status carry_out(CarriedScripts& carried, StateWriter& tables) const;
  /// There must be no timers, and the instances must be carried in.
  Status carry_in(const CarriedScripts& carried, StateReader& tables, Log& log);

 private:
  /// | Kind     | `method`        | `due`           | `period`          | `arguments`, `count`    |
  /// | Call     | What it calls   | When            | Zero fires once   | A list, with holes      |
  /// | Tween    | What ends it    | When it ends    | How long it takes | What tweens.cpp lists   |
  /// | Sequence | What it awaits  | When it goes on |                   | `{ steps }`, those done |
  struct Timer {
    ScriptInstance* owner = nullptr;
    TimerKind kind = TimerKind::Call;
    std::pmr::string method;
    /// By its owner's `GameClock`, so that a repeating timer does not drift. While the owner is not
    /// active, how long it has left.
    double due = 0;
    double period = 0;
    int arguments = LUA_NOREF;
    int count = 0;
  };

  static constexpr int most_arguments = 250;
  /// Keeps a time such as 0.1, which is a hair over six ticks as a float, from being seven.
  static constexpr double slack = 1e-3;

  using ById = std::pmr::map<std::int64_t, Timer>;
  using Queue = std::pmr::set<std::pair<double, std::int64_t>>;  ///< When each is due, and its id.

  [[nodiscard]] const GameClock& clock_of(const ScriptInstance& owner) const;
  [[nodiscard]] Queue& queue_of(const ScriptInstance& owner) {
    return owner.script->always ? unpaused_queue_ : game_queue_;
  }
  /// What `due` is for something that is to happen in no time.
  [[nodiscard]] double now_for(const ScriptInstance& owner) const {
    return owner.active ? clock_of(owner).now : 0;
  }
  /// A tween is due in every tick, and a sequence that awaits in none.
  [[nodiscard]] static double queued_at(const Timer& timer);
  void enqueue(std::int64_t id, const Timer& timer);
  void dequeue(std::int64_t id, const Timer& timer);
  void enter(std::int64_t id, Timer timer);
  ById::iterator erase(ById::iterator timer);
  Status enter_read(std::int64_t id, Timer timer);
  /// The seconds at `index`, as ticks: at least one.
  [[nodiscard]] Result<double> ticks_at(int index) const;
  /// Pushes `list[first]` and the `count - 1` after it.
  void push_items(int list, int first, int count) const;

  Result<int> start(std::string_view function, bool repeats);
  void fire_call(ById::iterator timer);

  // tweens.cpp.
  static int start_tween(lua_State* lua);
  static int move_tween(lua_State* lua);
  Result<int> enter_tween();
  void fire_tween(ById::iterator timer);

  // sequences.cpp.
  Result<int> sequence();
  /// Of the step on top of the stack.
  Status check_step(const ScriptInstance& owner) const;
  /// Takes steps until one waits.
  void go_on(std::int64_t id);
  void hear(const ScriptInstance* instance, std::string_view method);

  Result<int> after() { return start("after", false); }
  Result<int> every() { return start("every", true); }
  Result<int> cancel();

  Vm& vm_;
  lua_State* lua_;
  Scene& scene_;
  Instances& instances_;
  BlockPool memory_;
  ById timers_{&memory_};
  Queue game_queue_{&memory_};  ///< Those whose owners are active, as the next.
  Queue unpaused_queue_{&memory_};
  std::pmr::set<std::pair<std::int64_t, std::int64_t>> by_owner_{&memory_};  ///< Serial and id.
  std::pmr::set<std::int64_t> awaiting_{&memory_};
  std::int64_t last_id_ = 0;
};

}  // namespace helio::lua
