#include "helio/script/detail/timers.hpp"

#include <algorithm>
#include <cmath>

namespace helio::lua {

Timers::Timers(Vm& vm, Scene& scene, Instances& instances)
    : vm_(vm), lua_(vm.state()), scene_(scene), instances_(instances) {
  const StackScope scope(lua_);
  push(lua_, Slot::SelfMethods);
  vm.push_native<&Timers::after>(this);
  set_raw(lua_, -2, "after");
  vm.push_native<&Timers::every>(this);
  set_raw(lua_, -2, "every");
  vm.push_native<&Timers::cancel>(this);
  set_raw(lua_, -2, "cancel");
  vm.push_native<&Timers::sequence>(this);
  set_raw(lua_, -2, "sequence");
  vm.push_native<&Timers::enter_tween>(this);
  lua_pushcclosure(lua_, start_tween, 1);
  set_raw(lua_, -2, "tween");
  instances.heard = [this](const ScriptInstance* instance, std::string_view method) {
    hear(instance, method);
  };
}

const GameClock& Timers::clock_of(const ScriptInstance& owner) const {
  const GameTime& time = scene_.simulation().time();
  return owner.script->always ? time.unpaused : time.game;
}

double Timers::queued_at(const Timer& timer) {
  constexpr double never = std::numeric_limits<double>::infinity();
  if (timer.kind == TimerKind::Tween) {
    return -never;
  }
  return timer.kind == TimerKind::Sequence && !timer.method.empty() ? never : timer.due;
}

void Timers::enqueue(std::int64_t id, const Timer& timer) {
  if (timer.owner->active) {
    queue_of(*timer.owner).emplace(queued_at(timer), id);
  }
  if (timer.kind == TimerKind::Sequence && !timer.method.empty()) {
    awaiting_.insert(id);
  }
}

void Timers::dequeue(std::int64_t id, const Timer& timer) {
  queue_of(*timer.owner).erase({queued_at(timer), id});
  awaiting_.erase(id);
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): it is moved, through the map's allocator.
void Timers::enter(std::int64_t id, Timer timer) {
  enqueue(id, timer);
  by_owner_.emplace(timer.owner->serial, id);
  timers_.emplace(id, std::move(timer));
}

Timers::ById::iterator Timers::erase(ById::iterator timer) {
  dequeue(timer->first, timer->second);
  by_owner_.erase({timer->second.owner->serial, timer->first});
  luaL_unref(lua_, LUA_REGISTRYINDEX, timer->second.arguments);
  return timers_.erase(timer);
}

Result<double> Timers::ticks_at(int index) const {
  constexpr double longest_wait = 1e15;  // Half a million years.
  const double seconds = lua_tonumber(lua_, index);
  if (lua_type(lua_, index) != LUA_TNUMBER || !std::isfinite(seconds) || seconds < 0) {
    return fail("expected a time in seconds, zero or more");
  }
  return std::clamp(seconds * ticks_per_second, 1.0, longest_wait);
}

void Timers::push_items(int list, int first, int count) const {
  list = lua_absindex(lua_, list);
  lua_checkstack(lua_, count + LUA_MINSTACK);
  for (int item = first; item < first + count; ++item) {
    lua_rawgeti(lua_, list, item);
  }
}

Result<int> Timers::start(std::string_view function, bool repeats) {
  ScriptInstance* const owner = HELIO_TRY(instances_.receiver(function));
  const double ticks = HELIO_TRY(within(function, ticks_at(2)));
  if (lua_type(lua_, 3) != LUA_TSTRING) {
    return within<int>(function, mismatch(lua_, 3, "the name of a method"));
  }
  HELIO_TRY(within(function, instances_.check_method(*owner, string_at(lua_, 3))));
  const int count = lua_gettop(lua_) - 3;
  if (count > most_arguments) {
    return fail("{}: a timer takes at most {} arguments", function, most_arguments);
  }
  lua_createtable(lua_, count, 0);
  for (int argument = 1; argument <= count; ++argument) {
    HELIO_TRY(within(function, check_data(lua_, 3 + argument)));
    lua_pushvalue(lua_, 3 + argument);
    lua_rawseti(lua_, -2, argument);
  }
  enter(++last_id_, {.owner = owner,
                     .method = std::pmr::string(string_at(lua_, 3), &memory_),
                     .due = now_for(*owner) + ticks,
                     .period = repeats ? ticks : 0,
                     .arguments = take_reference(lua_),
                     .count = count});
  lua_pushinteger(lua_, last_id_);
  return 1;
}

Result<int> Timers::cancel() {
  const ScriptInstance* const owner = HELIO_TRY(instances_.receiver("cancel"));
  if (!lua_isnoneornil(lua_, 2) && lua_isinteger(lua_, 2) == 0) {
    return within<int>("cancel",
                       mismatch(lua_, 2, "what after, every, tween or sequence returned"));
  }
  const auto found = timers_.find(lua_tointeger(lua_, 2));
  const bool pending = found != timers_.end() && found->second.owner == owner;
  if (pending) {
    erase(found);
  }
  lua_pushboolean(lua_, pending ? 1 : 0);
  return 1;
}

void Timers::fire() {
  const GameTime& time = scene_.simulation().time();
  std::pmr::vector<std::int64_t> due(&scene_.simulation().tick_arena());
  const auto collect = [&](const Queue& queue, const GameClock& clock) {
    for (const auto& [when, id] : queue) {
      if (clock.step == 0 || when - slack > clock.now) {
        break;
      }
      due.push_back(id);
    }
  };
  collect(game_queue_, time.game);
  collect(unpaused_queue_, time.unpaused);
  std::ranges::sort(due);
  for (const std::int64_t id : due) {
    // An earlier one may have cancelled it, or switched its node off.
    const auto timer = timers_.find(id);
    if (timer == timers_.end() || !timer->second.owner->active || vm_.halted()) {
      continue;
    }
    switch (timer->second.kind) {
      case TimerKind::Call:
        fire_call(timer);
        break;
      case TimerKind::Tween:
        fire_tween(timer);
        break;
      case TimerKind::Sequence:
        go_on(id);
        break;
    }
  }
}

void Timers::fire_call(ById::iterator timer) {
  Timer& fired = timer->second;
  ScriptInstance& owner = *fired.owner;
  const std::pmr::string method(fired.method, &memory_);
  const int count = fired.count;
  const StackScope scope(lua_);
  push_reference(lua_, fired.arguments);
  push_items(-1, 1, count);
  if (fired.period == 0) {
    erase(timer);
  } else {  // Also if its owner is stopped, which a reload may mend.
    dequeue(timer->first, fired);
    // When time goes faster than it can fire, it runs up no debt.
    fired.due = std::max(fired.due + fired.period, clock_of(owner).now);
    enqueue(timer->first, fired);
  }
  instances_.call(owner, method, count);
}

void Timers::follow(const ScriptInstance& owner) {
  const double now = clock_of(owner).now;
  for (auto entry = by_owner_.lower_bound({owner.serial, 0});
       entry != by_owner_.end() && entry->first == owner.serial; ++entry) {
    Timer& timer = timers_.at(entry->second);
    dequeue(entry->second, timer);
    timer.due += owner.active ? now : -now;
    enqueue(entry->second, timer);
  }
}

void Timers::drop(const ScriptInstance& owner) {
  for (auto entry = by_owner_.lower_bound({owner.serial, 0});
       entry != by_owner_.end() && entry->first == owner.serial;) {
    erase(timers_.find((entry++)->second));
  }
}

Status Timers::save(ByteWriter& out, StateWriter& tables) const {
  out.write(last_id_);
  out.write_count(timers_.size());
  for (const auto& [id, timer] : timers_) {
    out.write(id);
    out.write(timer.owner->serial);
    out.write(timer.kind);
    out.write_text(timer.method);
    out.write(timer.due);
    out.write(timer.period);
    out.write(timer.count);
    HELIO_TRY(tables.write(timer.arguments, {"a timer's arguments", timer.owner->script->path,
                                             instances_.uid_of(*timer.owner)}));
  }
  return {};
}

Status Timers::restore(ByteReader& in, StateReader& tables) {
  last_id_ = in.read<std::int64_t>();
  for (std::size_t left = in.read_count(); left > 0; --left) {
    const auto id = in.read<std::int64_t>();
    Timer timer{.owner = instances_.with_serial(in.read<std::int64_t>()),
                .kind = in.read<TimerKind>(),
                .method = std::pmr::string(in.read_text(), &memory_),
                .due = in.read<double>(),
                .period = in.read<double>(),
                .count = in.read<int>()};
    HELIO_TRY(tables.read());
    HELIO_TRY(enter_read(id, std::move(timer)));
  }
  return {};
}

/// Pops its table.
Status Timers::enter_read(std::int64_t id, Timer timer) {
  const bool advances = timer.period >= 1 || (timer.period == 0 && timer.kind != TimerKind::Tween);
  if (timer.owner == nullptr || timers_.contains(id) || id > last_id_ ||
      !std::isfinite(timer.due) || !advances || timer.kind > TimerKind::Sequence ||
      timer.count < 0 || (timer.kind == TimerKind::Call && timer.count > most_arguments)) {
    return damaged_state();
  }
  timer.arguments = take_reference(lua_);
  enter(id, std::move(timer));
  return {};
}

Status Timers::carry_out(CarriedScripts& carried, StateWriter& tables) const {
  carried.last_timer = last_id_;
  for (const auto& [id, timer] : timers_) {
    const ScriptInstance& owner = *timer.owner;
    if (std::ranges::binary_search(carried.instances, owner.serial, {}, &CarriedInstance::serial)) {
      carried.timers.emplace_back(id, owner.serial, timer.kind, std::string(timer.method),
                                  timer.due - now_for(owner), timer.period, timer.count);
      HELIO_TRY(tables.write(
          timer.arguments, {"a timer's arguments", owner.script->path, instances_.uid_of(owner)}));
    }
  }
  return {};
}

Status Timers::carry_in(const CarriedScripts& carried, StateReader& tables, Log& log) {
  std::set<std::string> warned;
  last_id_ = carried.last_timer;
  for (const CarriedTimer& was : carried.timers) {
    const StackScope scope(lua_);
    ScriptInstance* const owner = instances_.with_serial(was.owner);
    const std::string file = owner != nullptr ? owner->script->path + ": " : "";
    HELIO_TRY(tables.read(
        file + (was.kind == TimerKind::Sequence ? "a sequence's steps" : "a timer's arguments")));
    if (owner != nullptr) {
      const bool calls = was.kind != TimerKind::Sequence && !was.method.empty();
      if (const Status there = calls ? instances_.check_method(*owner, was.method) : Status();
          !there && warned.insert(file + was.method).second) {
        log.warn(text("{}a timer will call nothing, as {}", file, there.error().message));
      }
      HELIO_TRY(enter_read(was.id, {.owner = owner,
                                    .kind = was.kind,
                                    .method = std::pmr::string(was.method, &memory_),
                                    .due = now_for(*owner) + was.left,
                                    .period = was.period,
                                    .count = was.count}));
    }
  }
  return {};
}

void Timers::clear() {
  while (!timers_.empty()) {
    erase(timers_.begin());
  }
}

}  // namespace helio::lua
