// The part of `Timers` that is `self:sequence`: a list of steps, and how many of them are done.
#include "helio/script/detail/constants.hpp"
#include "helio/script/detail/library.hpp"
#include "helio/script/detail/timers.hpp"

namespace helio::lua {
namespace {

/// Replaces the list on top of the stack by the fields of one of its items, or by nil.
bool open_step(lua_State* lua, lua_Integer number) {
  const int list = lua_gettop(lua);
  push_contents(lua, list);
  const bool found = lua_istable(lua, list) && lua_rawgeti(lua, -1, number) != LUA_TNIL;
  push_contents(lua, -1);
  lua_copy(lua, -1, list);
  lua_settop(lua, list);
  return found;
}

}  // namespace

Status Timers::check_step(const ScriptInstance& owner) const {
  const StackScope scope(lua_);
  const int step = lua_gettop(lua_);
  int kinds = 0;
  for (const char* const kind : {"call", "await", "wait"}) {
    kinds += lua_istable(lua_, step) && get_raw(lua_, step, kind) != LUA_TNIL ? 1 : 0;
  }
  if (kinds != 1) {
    return fail(
        R"(expected {{ call = "method", … }}, {{ await = "event" }} or {{ wait = seconds }})");
  }
  if (!lua_isnil(lua_, step + 3)) {
    return ticks_at(step + 3).transform([](double /*ticks*/) {});
  }
  if (!lua_isnil(lua_, step + 2)) {
    return string_argument(lua_, step + 2, "await").transform([](std::string_view /*event*/) {});
  }
  const lua_Integer count = raw_length(lua_, step);
  if (count > most_arguments) {
    return fail("a call takes at most {} arguments", most_arguments);
  }
  for (lua_Integer argument = 1; argument <= count; ++argument, lua_pop(lua_, 1)) {
    lua_rawgeti(lua_, step, argument);
    HELIO_TRY(check_data(lua_, -1));
  }
  return instances_.check_method(owner, HELIO_TRY(string_argument(lua_, step + 1, "call")));
}

Result<int> Timers::sequence() {
  ScriptInstance* const owner = HELIO_TRY(instances_.receiver("sequence"));
  if (!lua_istable(lua_, 2)) {
    return within<int>("sequence", mismatch(lua_, 2, "a list of steps"));
  }
  push_contents(lua_, 2);
  for (const char* const kind : {"call", "await", "wait"}) {
    if (get_raw(lua_, -1, kind) != LUA_TNIL) {
      return fail("sequence: each step has braces of its own, as in {{ {{ {} = … }} }}", kind);
    }
    lua_pop(lua_, 1);
  }
  for (lua_Integer number = 1;; ++number) {
    const StackScope scope(lua_);
    lua_pushvalue(lua_, 2);
    if (!open_step(lua_, number)) {
      break;
    }
    if (const Status step = check_step(*owner); !step) {
      return fail("sequence: step {}: {}", number, step.error().message);
    }
  }
  lua_createtable(lua_, 1, 0);
  lua_pushvalue(lua_, 2);
  lua_rawseti(lua_, -2, 1);
  const std::int64_t id = ++last_id_;
  enter(id, {.owner = owner,
             .kind = TimerKind::Sequence,
             .method = std::pmr::string(&memory_),
             .due = now_for(*owner),
             .arguments = take_reference(lua_)});
  go_on(id);
  lua_pushinteger(lua_, id);
  return 1;
}

void Timers::go_on(std::int64_t id) {
  // A step may cancel it.
  for (auto found = timers_.find(id); found != timers_.end(); found = timers_.find(id)) {
    Timer& timer = found->second;
    ScriptInstance& owner = *timer.owner;
    if (owner.stopped || vm_.halted()) {
      return;  // It goes on from here if a reload mends its owner.
    }
    const StackScope scope(lua_);
    push_reference(lua_, timer.arguments);
    lua_rawgeti(lua_, -1, 1);
    if (!open_step(lua_, ++timer.count)) {
      erase(found);
      return;
    }
    const int step = lua_gettop(lua_);
    // The list may have been changed, or be a constant that a reload has replaced.
    if (const Status checked = check_step(owner); !checked) {
      instances_.report(owner, checked.error().within(text("sequence: step {}", timer.count)));
      erase(found);
      return;
    }
    if (get_raw(lua_, step, "call") != LUA_TNIL) {
      const auto count = static_cast<int>(raw_length(lua_, step));
      push_items(step, 1, count);
      instances_.call(owner, string_at(lua_, step + 1), count);
      continue;
    }
    dequeue(id, timer);
    if (get_raw(lua_, step, "await") != LUA_TNIL) {
      timer.method = instances_.callback_for(string_at(lua_, -1));
    } else {
      get_raw(lua_, step, "wait");
      timer.due = now_for(owner) + *ticks_at(-1);
    }
    enqueue(id, timer);
    return;
  }
}

void Timers::hear(const ScriptInstance* instance, std::string_view method) {
  for (auto next = awaiting_.begin(); next != awaiting_.end();) {
    const std::int64_t id = *next++;
    Timer& timer = timers_.at(id);
    if (timer.method == method && (instance == nullptr || timer.owner == instance)) {
      dequeue(id, timer);
      timer.method.clear();
      timer.due = now_for(*timer.owner);
      enqueue(id, timer);
    }
  }
}

}  // namespace helio::lua
