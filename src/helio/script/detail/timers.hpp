// `self:after`, `self:every` and `self:cancel`. A timer is data, so it is saved with the rest.
// It goes by the game's time, and waits while its node is not active.
#pragma once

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

 private:
  struct Timer {
    ScriptInstance* owner = nullptr;
    std::pmr::string method;
    /// By its owner's `GameClock`, so that a repeating timer does not drift. While the owner is not
    /// active, how long it has left.
    double due = 0;
    double period = 0;          ///< Zero fires once.
    int arguments = LUA_NOREF;  ///< A list, which may have holes.
    int count = 0;
  };

  using ById = std::pmr::map<std::int64_t, Timer>;
  using Queue = std::pmr::set<std::pair<double, std::int64_t>>;  ///< When each is due, and its id.

  [[nodiscard]] const GameClock& clock_of(const ScriptInstance& owner) const;
  [[nodiscard]] Queue& queue_of(const ScriptInstance& owner) {
    return owner.script->always ? unpaused_queue_ : game_queue_;
  }
  void fire_one(ById::iterator timer);
  void enter(std::int64_t id, Timer timer);
  ById::iterator erase(ById::iterator timer);
  Result<int> start(std::string_view function, bool repeats);

  Result<int> after() { return start("after", false); }
  Result<int> every() { return start("every", true); }
  Result<int> cancel();

  lua_State* lua_;
  Scene& scene_;
  Instances& instances_;
  BlockPool memory_;
  ById timers_{&memory_};
  Queue game_queue_{&memory_};  ///< Those whose owners are active, as the next.
  Queue unpaused_queue_{&memory_};
  std::pmr::set<std::pair<std::int64_t, std::int64_t>> by_owner_{&memory_};  ///< Serial and id.
  std::int64_t last_id_ = 0;
};

}  // namespace helio::lua
