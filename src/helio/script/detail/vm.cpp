#include "helio/script/detail/vm.hpp"

namespace helio::lua {
namespace {

/// Gives `message` the place that it starts with, or else that of the innermost Lua function, and
/// adds the calls that led there. Lua's own prefix has a shortened path, so the stack's is used.
Error locate(lua_State* lua, std::string_view message) {
  constexpr std::size_t most_frames = 12;
  std::vector<Error> frames;
  std::size_t blamed = 0;
  lua_Debug frame;
  for (int level = 0; frames.size() < most_frames && lua_getstack(lua, level, &frame) != 0;
       ++level) {
    lua_getinfo(lua, "Sl", &frame);
    if (frame.currentline <= 0 || *frame.source != '@') {  // The rest is helio's own.
      continue;
    }
    const std::string prefix = text("{}:{}: ", &frame.short_src[0], frame.currentline);
    if (message.starts_with(prefix)) {
      message.remove_prefix(prefix.size());
      blamed = frames.size();
    }
    frames.push_back({frame.source + 1, {static_cast<std::uint32_t>(frame.currentline)}});
  }
  Error error = frames.empty() ? Error() : frames[blamed];
  error.message = message;
  for (std::size_t caller = blamed + 1; caller < frames.size(); ++caller) {
    error.message += text("\n  called from {}:{}", frames[caller].file, frames[caller].place.line);
  }
  return error;
}

}  // namespace

int get_raw(lua_State* lua, int table, std::string_view key) {
  table = lua_absindex(lua, table);
  push(lua, key);
  return lua_rawget(lua, table);
}

void set_raw(lua_State* lua, int table, std::string_view key) {
  table = lua_absindex(lua, table);
  push(lua, key);
  lua_insert(lua, -2);
  lua_rawset(lua, table);
}

void copy_fields(lua_State* lua, int from, int to) {
  from = lua_absindex(lua, from);
  to = lua_absindex(lua, to);
  for (lua_pushnil(lua); lua_next(lua, from) != 0;) {
    lua_pushvalue(lua, -2);
    lua_insert(lua, -2);
    lua_rawset(lua, to);
  }
}

Failure refuse_while_loading(std::string_view what) {
  return fail(
      "{} cannot be used while a file loads, or in a migration; use it in a callback, such as "
      "on_create",
      what);
}

Vm::Vm(const ScriptLimits& limits) : limits_(limits) {
  watchdog_.emplace(limits.time, [this] { interrupt(); });
  lua_ = lua_newstate(allocate, this, /*seed=*/0);
  *static_cast<Vm**>(lua_getextraspace(lua_)) = this;
  lua_gc(lua_, LUA_GCGEN);  // Nearly all garbage is vectors, which die young.
  lua_atpanic(lua_, [](lua_State* lua) -> int {
    panic(text("a Lua error outside a protected call: {}", lua_tostring(lua, -1)));
  });
  for (int slot = LUA_RIDX_LAST + 1; slot < std::to_underlying(Slot::End); ++slot) {
    lua_newtable(lua_);
    lua_rawseti(lua_, LUA_REGISTRYINDEX, slot);
  }
}

Vm::~Vm() {
  watchdog_->reset();
  lua_close(lua_);
}

void* Vm::allocate(void* vm, void* block, std::size_t old_size, std::size_t new_size) {
  Vm& self = *static_cast<Vm*>(vm);
  if (self.watchdog_->fired()) [[unlikely]] {
    self.watchdog_->wait_for_interrupt();  // It walks Lua's call frames, so free none meanwhile.
  }
  const std::size_t others = self.used_ - (block != nullptr ? old_size : 0);
  if (new_size == 0) {
    if (block != nullptr) {
      self.pool_.give_back(block, old_size);
    }
    self.used_ = others;
    return nullptr;
  }
  // Past the cap, the hook collects the garbage and decides, with a line to blame. Only a request
  // that is far past it is refused here.
  if (others + new_size > self.limits_.memory_bytes && self.lua_ != nullptr) [[unlikely]] {
    if (self.refusing_ && others + new_size > 2 * self.limits_.memory_bytes) {
      return nullptr;
    }
    if (lua_gethook(self.lua_) == nullptr) {
      self.interrupt();
    }
  }
  self.used_ = others + new_size;
  const OwnerScope owner(self.owner_);
  return block != nullptr ? self.pool_.resize(block, old_size, new_size)
                          : self.pool_.take(new_size);
}

void Vm::interrupt() const {
  lua_sethook(lua_, check_limits, LUA_MASKCOUNT, 1);
}

void Vm::set_tracer(LineTracer tracer) {
  tracer_ = std::move(tracer);
  if (tracer_) {
    interrupt();
  }
}

int Vm::traced_call(int handler, int arguments, int results) {
  const ScriptLine caller = last_line_;
  tracer_(caller);
  const int status = lua_pcall(lua_, arguments, results, handler);
  tracer_(std::exchange(last_line_, caller));
  return status;
}

/// The hook comes before each instruction, which is after the one before.
void Vm::trace(lua_Debug* event) {
  tracer_(last_line_);
  lua_getinfo(lua_, "Sl", event);
  last_line_ = {event->source + 1, event->currentline};
}

void Vm::check_limits(lua_State* lua, lua_Debug* event) {
  Vm& self = of(lua);
  self.refusing_ = false;
  if (self.tracer_) {
    self.trace(event);
  }
  if (!self.halted() && self.watchdog_->fired()) {
    self.halt(text("scripts ran for over {} seconds in one tick, as an endless loop would",
                   std::chrono::duration<double>(self.limits_.time).count()));
  } else if (!self.halted() && self.used_ > self.limits_.memory_bytes) {
    lua_gc(lua, LUA_GCCOLLECT);
    if (self.used_ > self.limits_.memory_bytes) {
      self.halt_for_memory();
    }
  }
  if (self.halted()) {
    lua_pushnil(lua);
    self.refusing_ = true;
    lua_error(lua);
  }
  self.refusing_ = true;
  if (!self.tracer_) {
    lua_sethook(lua, nullptr, 0, 0);
  }
}

void Vm::halt_for_memory() {
  halt(text("scripts need more than their {} MiB of memory", limits_.memory_bytes >> 20));
}

void Vm::halt(std::string_view cause) {
  if (!halted()) {
    halt_ = locate(lua_, text("{}; the run ends", cause));
    interrupt();
  }
}

void Vm::resume() {
  watchdog_->reset();
  halt_.reset();
  halt_claimed_ = false;
  lua_sethook(lua_, tracer_ ? check_limits : nullptr, LUA_MASKCOUNT, 1);
}

void Vm::restart_clock() {
  if (!running_) {
    watchdog_->restart();
  }
}

int Vm::push_handler() {
  lua_pushcfunction(lua_, native<note_error>);
  return lua_gettop(lua_);
}

Result<int> Vm::note_error(lua_State* lua) {
  of(lua).last_error_ =
      locate(lua, lua_isstring(lua, 1) != 0
                      ? std::string(string_at(lua, 1))
                      : text("error() was given a {}, not a message", luaL_typename(lua, 1)));
  return 1;
}

void Vm::push_error(const Error& error) const {
  luaL_where(lua_, 1);
  push(lua_, error.describe());
  lua_concat(lua_, 2);
}

Failure Vm::take_error(int status) {
  lua_pop(lua_, 1);
  if (status == LUA_ERRMEM) {
    halt_for_memory();
  } else if (status == LUA_ERRERR) {
    last_error_ = locate(lua_, "stack overflow");
  }
  return Failure(halt_.value_or(last_error_));
}

}  // namespace helio::lua
