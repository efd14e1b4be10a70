// One Lua state, its limits, and the two ways across its border.
//
// Lua raises an error by jumping over C++ destructors, so there are two kinds of C function:
//   - A plain `lua_CFunction` holds nothing with a destructor, and may raise and call into Lua.
//   - A native returns `Result<int>`, and its error is raised once it has returned. It, and all
//     host code, uses only Lua's raw operations and `Vm::call`. Those cannot raise, because an
//     allocation is refused only while Lua code or a plain function is running.
#pragma once

#include <optional>
#include <utility>

#include <lua.hpp>

#include "helio/core/error.hpp"
#include "helio/core/pool.hpp"
#include "helio/platform/heap.hpp"
#include "helio/script/detail/watchdog.hpp"
#include "helio/script/script_host.hpp"

namespace helio::lua {

/// Fixed places in Lua's registry. Each starts as an empty table.
enum class Slot : int {
  Vec2Metatable = LUA_RIDX_LAST + 1,
  Vec3Metatable,
  QuatMetatable,
  ColorMetatable,
  AssetMetatable,
  Assets,       ///< By GUID, the one value for each asset.
  Contents,     ///< By constant table, the hidden table that has its fields.
  Faces,        ///< The inverse of `Contents`.
  Constants,    ///< By GUID and name, the tables that each file's load left behind.
  SelfMethods,  ///< What every script inherits.
  WorldState,
  Held,  ///< The tables that a test holds, by number, and their numbers by table.
  End,
};

inline int push_reference(lua_State* lua, int reference) {
  return lua_rawgeti(lua, LUA_REGISTRYINDEX, reference);
}
inline void push(lua_State* lua, Slot slot) {
  push_reference(lua, std::to_underlying(slot));
}
inline void push(lua_State* lua, std::string_view string) {
  lua_pushlstring(lua, string.data(), string.size());
}
/// Makes room for a value that nests as deep as data may, or for as many arguments as a call has.
inline Status reserve_stack(lua_State* lua) {
  return lua_checkstack(lua, 300) != 0 ? Status() : fail("stack overflow");
}
/// Pops the top value into the registry.
inline int take_reference(lua_State* lua) {
  return luaL_ref(lua, LUA_REGISTRYINDEX);
}
/// The value must be a string.
inline std::string_view string_at(lua_State* lua, int index) {
  std::size_t size = 0;
  const char* const characters = lua_tolstring(lua, index, &size);
  return {characters, size};
}
/// Pushes `table[key]`, with no metamethod, and returns its type.
int get_raw(lua_State* lua, int table, std::string_view key);
/// Pops the top value into `table[key]`, with no metamethod.
void set_raw(lua_State* lua, int table, std::string_view key);
/// Copies every field of one table into another.
void copy_fields(lua_State* lua, int from, int to);

/// Puts the top of the stack back where it was. Not for plain functions.
class StackScope {
 public:
  explicit StackScope(lua_State* lua) : lua_(lua), top_(lua_gettop(lua)) {}
  StackScope(const StackScope&) = delete;
  StackScope& operator=(const StackScope&) = delete;
  ~StackScope() { lua_settop(lua_, top_); }

 private:
  lua_State* lua_;
  int top_;
};

class Bindings;

class Vm {
 public:
  explicit Vm(const ScriptLimits& limits);
  Vm(const Vm&) = delete;
  Vm& operator=(const Vm&) = delete;
  ~Vm();

  static Vm& of(lua_State* lua) { return **static_cast<Vm**>(lua_getextraspace(lua)); }
  [[nodiscard]] lua_State* state() const { return lua_; }
  [[nodiscard]] std::size_t memory_bytes() const { return used_; }

  /// Pushes a native that is a member function of `owner`, which must outlive its use.
  template <auto Method, class Owner>
  void push_native(Owner* owner) {
    lua_pushlightuserdata(lua_, owner);
    lua_pushcclosure(
        lua_,
        [](lua_State* lua) {
          auto* const self = static_cast<Owner*>(lua_touserdata(lua, lua_upvalueindex(1)));
          return of(lua).run_native([self] { return (self->*Method)(); });
        },
        1);
  }

  /// `Function` as a `lua_CFunction`.
  template <Result<int> (*Function)(lua_State*)>
  static int native(lua_State* lua) {
    return of(lua).run_native([lua] { return Function(lua); });
  }

  /// Pushes what `call` needs, and returns its index. One serves for any number of calls.
  int push_handler();
  /// `lua_call`, whose error has the file, the line and a traceback.
  Status call(int handler, int arguments, int results) {
    const bool refusing = std::exchange(refusing_, true);
    const bool nested = std::exchange(running_, true);
    watchdog_->set_busy(true);
    const int status = tracer_ ? traced_call(handler, arguments, results)
                               : lua_pcall(lua_, arguments, results, handler);
    watchdog_->set_busy(running_ = nested);
    refusing_ = refusing;
    return status == LUA_OK ? Status() : take_error(status);
  }

  /// Gives the scripts their whole time again, unless one is running.
  void restart_clock();
  /// Does `work`, from within a call, on no script's time. They then have all of theirs again.
  auto off_the_clock(auto work) {
    watchdog_->set_busy(false);
    auto result = work();
    watchdog_->restart();
    watchdog_->set_busy(true);
    return result;
  }
  /// As `ScriptHost::follow_lines`.
  void set_tracer(LineTracer tracer);
  /// Whether a limit was passed. From then on every instruction fails, so nothing can catch it.
  [[nodiscard]] bool halted() const { return halt_.has_value(); }
  /// True for the first caller after a halt, who reports it.
  bool claim_halt() { return !std::exchange(halt_claimed_, true); }
  void halt_for_memory();
  void resume();

  /// While a file's top level runs it must not touch the game, because the moment at which a file
  /// loads differs between a run and its restored copy. Nor may a migration, which can be undone.
  void enter_file() { ++open_files_; }
  void leave_file() { --open_files_; }
  [[nodiscard]] bool loading() const { return open_files_ != 0; }

  /// For the hottest functions, to which an upvalue costs too much.
  Bindings* bindings = nullptr;

  /// Runs the body of a native, which gives a `Result<int>`.
  int run_native(auto body) {
    const bool refusing = std::exchange(refusing_, false);
    int results = -1;
    if (const Result<int> outcome = body()) [[likely]] {
      results = *outcome;
    } else {
      push_error(outcome.error());
    }
    refusing_ = refusing;
    return results >= 0 ? results : lua_error(lua_);
  }

 private:
  static void* allocate(void* vm, void* block, std::size_t old_size, std::size_t new_size);
  static void check_limits(lua_State* lua, lua_Debug* event);
  static Result<int> note_error(lua_State* lua);
  int traced_call(int handler, int arguments, int results);
  void trace(lua_Debug* event);
  void interrupt() const;
  void halt(std::string_view cause);
  void push_error(const Error& error) const;
  Failure take_error(int status);

  ScriptLimits limits_;
  BlockPool pool_;
  Owner owner_ = Owner::named("lua");
  std::size_t used_ = 0;
  bool refusing_ = false;
  bool running_ = false;
  int open_files_ = 0;
  Error last_error_;
  std::optional<Error> halt_;
  bool halt_claimed_ = false;
  LineTracer tracer_;
  ScriptLine last_line_;
  std::optional<Watchdog> watchdog_;
  lua_State* lua_ = nullptr;
};

/// The error for using `what` while `Vm::loading`.
Failure refuse_while_loading(std::string_view what);

}  // namespace helio::lua
