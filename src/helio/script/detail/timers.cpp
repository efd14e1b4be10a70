#include "helio/script/detail/timers.hpp"

#include <algorithm>
#include <cmath>

namespace helio::lua {
namespace {

constexpr int most_arguments = 250;
constexpr double longest_wait = 1e15;  ///< In ticks: half a million years.

/// Keeps a time such as 0.1, which is a hair over six ticks as a float, from being seven.
constexpr double slack = 1e-3;

}  // namespace

Timers::Timers(Vm& vm, Scene& scene, Instances& instances)
    : lua_(vm.state()), scene_(scene), instances_(instances) {
  const StackScope scope(lua_);
  push(lua_, Slot::SelfMethods);
  vm.push_native<&Timers::after>(this);
  set_raw(lua_, -2, "after");
  vm.push_native<&Timers::every>(this);
  set_raw(lua_, -2, "every");
  vm.push_native<&Timers::cancel>(this);
  set_raw(lua_, -2, "cancel");
}

const GameClock& Timers::clock_of(const ScriptInstance& owner) const {
  const GameTime& time = scene_.simulation().time();
  return owner.script->always ? time.unpaused : time.game;
}

void Timers::enter(std::int64_t id, Timer timer) {
  if (timer.owner->active) {
    queue_of(*timer.owner).emplace(timer.due, id);
  }
  by_owner_.emplace(timer.owner->serial, id);
  timers_.emplace(id, std::move(timer));
}

Timers::ById::iterator Timers::erase(ById::iterator timer) {
  queue_of(*timer->second.owner).erase({timer->second.due, timer->first});
  by_owner_.erase({timer->second.owner->serial, timer->first});
  luaL_unref(lua_, LUA_REGISTRYINDEX, timer->second.arguments);
  return timers_.erase(timer);
}

Result<int> Timers::start(std::string_view function, bool repeats) {
  ScriptInstance* const owner = HELIO_TRY(instances_.receiver(function));
  const double seconds = lua_tonumber(lua_, 2);
  if (lua_type(lua_, 2) != LUA_TNUMBER || !std::isfinite(seconds) || seconds < 0) {
    return fail("{}: expected a time in seconds, zero or more", function);
  }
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
  const double ticks = std::clamp(seconds * ticks_per_second, 1.0, longest_wait);
  enter(++last_id_, {.owner = owner,
                     .method = std::pmr::string(string_at(lua_, 3), &memory_),
                     .due = (owner->active ? clock_of(*owner).now : 0) + ticks,
                     .period = repeats ? ticks : 0,
                     .arguments = take_reference(lua_),
                     .count = count});
  lua_pushinteger(lua_, last_id_);
  return 1;
}

Result<int> Timers::cancel() {
  const ScriptInstance* const owner = HELIO_TRY(instances_.receiver("cancel"));
  if (!lua_isnoneornil(lua_, 2) && lua_isinteger(lua_, 2) == 0) {
    return within<int>("cancel", mismatch(lua_, 2, "what after or every returned"));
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
    if (const auto timer = timers_.find(id);
        timer != timers_.end() && timer->second.owner->active) {
      fire_one(timer);
    }
  }
}

void Timers::fire_one(ById::iterator timer) {
  Timer& fired = timer->second;
  ScriptInstance& owner = *fired.owner;
  const std::pmr::string method(fired.method, &memory_);
  const int count = fired.count;
  const StackScope scope(lua_);
  lua_checkstack(lua_, most_arguments + LUA_MINSTACK);
  push_reference(lua_, fired.arguments);
  for (int argument = 1; argument <= count; ++argument) {
    lua_rawgeti(lua_, -argument, argument);
  }
  if (fired.period == 0 || owner.stopped) {
    erase(timer);
  } else {
    queue_of(owner).erase({fired.due, timer->first});
    // When time goes faster than it can fire, it runs up no debt.
    fired.due = std::max(fired.due + fired.period, clock_of(owner).now);
    queue_of(owner).emplace(fired.due, timer->first);
  }
  instances_.call(owner, method, count);
}

void Timers::follow(const ScriptInstance& owner) {
  const double now = clock_of(owner).now;
  for (auto entry = by_owner_.lower_bound({owner.serial, 0});
       entry != by_owner_.end() && entry->first == owner.serial; ++entry) {
    double& due = timers_.at(entry->second).due;
    if (owner.active) {
      queue_of(owner).emplace(due += now, entry->second);
    } else {
      queue_of(owner).erase({due, entry->second});
      due -= now;
    }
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
    out.write_text(timer.method);
    out.write(timer.due);
    out.write(timer.period);
    out.write(static_cast<std::uint8_t>(timer.count));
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
                .method = std::pmr::string(in.read_text(), &memory_),
                .due = in.read<double>(),
                .period = in.read<double>(),
                .count = in.read<std::uint8_t>()};
    const bool advances = timer.period == 0 || timer.period >= 1;
    if (timer.owner == nullptr || timers_.contains(id) || !std::isfinite(timer.due) || !advances) {
      return damaged_state();
    }
    HELIO_TRY(tables.read());
    timer.arguments = take_reference(lua_);
    enter(id, std::move(timer));
  }
  return {};
}

void Timers::clear() {
  while (!timers_.empty()) {
    erase(timers_.begin());
  }
}

}  // namespace helio::lua
