// The part of `Runtime` by which a console, a test or a debugger looks into the game.
#include "helio/script/compile.hpp"
#include "helio/script/detail/printer.hpp"
#include "helio/script/detail/runtime.hpp"

namespace helio::lua {
namespace {

const std::string console_file = "console";

}  // namespace

/// As an expression if it is one. `Printer::literal` and lua/references.lua write what uses the
/// locals.
Result<const Bytes*> Runtime::compile_line(std::string_view code) {
  constexpr std::string_view prologue = "local _view, _script, _held = select(4, ...); ";
  constexpr std::size_t most_kept = 1000;
  if (const auto found = lines_.find(code); found != lines_.end()) {
    return &found->second;
  }
  if (lines_.size() >= most_kept) {
    lines_.clear();
  }
  Result<CompiledScript> compiled =
      compile_script(text("{}return {}", prologue, code), console_file);
  if (!compiled) {
    compiled = HELIO_TRY(compile_script(text("{}{}", prologue, code), console_file));
  }
  return &lines_.emplace(code, std::move(compiled->cooked)).first->second;
}

Result<int> Runtime::make_view() {
  const Entity entity{static_cast<std::uint32_t>(lua_tointeger(lua_, 1)),
                      static_cast<std::uint32_t>(lua_tointeger(lua_, 2))};
  const auto view = bindings_.view_named(HELIO_TRY(string_argument(lua_, 3, "_view")), entity);
  if (!view || entity.index >= View::index_limit) {
    return fail("there is no such entity or component");
  }
  push(lua_, *view);
  return 1;
}

Result<int> Runtime::find_self() {
  const ScriptInstance* const instance = instances_.with_serial(lua_tointeger(lua_, 1));
  if (instance == nullptr) {
    return fail("the script's node is destroyed");
  }
  push_reference(lua_, instance->self);
  return 1;
}

Result<std::string> Runtime::evaluate(std::string_view code, Wording wording) {
  const StackScope scope(lua_);
  const int globals = lua_gettop(lua_) + 1;
  const Status ran = compile_line(code).and_then([&](const Bytes* cooked) {
    lua_pushglobaltable(lua_);
    vm_.push_native<&Runtime::make_view>(this);
    vm_.push_native<&Runtime::find_self>(this);
    push(lua_, Slot::Held);
    vm_.restart_clock();
    return files_.run(*cooked, console_file, globals, 3, LUA_MULTRET);
  });
  if (!ran) {
    Error error = ran.error();
    error.message.resize(std::min(error.message.find("\n  called from " + console_file + ":"),
                                  error.message.size()));
    error = error.file == console_file ? Error{.message = error.message} : error;
    if (vm_.halted() && vm_.claim_halt()) {
      scene_.simulation().quit();
      scene_.simulation().log().fault(error);
    }
    return Failure(error);
  }
  HELIO_TRY(reserve_stack(lua_));
  const Printer printer(lua_, scene_, bindings_, instances_);
  std::string results;
  for (int index = globals + 1, last = lua_gettop(lua_); index <= last; ++index) {
    results += results.empty() ? "" : ", ";
    results +=
        wording == Wording::Literal ? HELIO_TRY(printer.literal(index)) : printer.readable(index);
  }
  return results;
}

std::optional<std::string> Runtime::describe_state(Entity node, std::string_view script,
                                                   std::span<const std::string> keys) {
  const ScriptInstance* const instance = node ? instances_.named(node, script) : nullptr;
  if ((node && instance == nullptr) || !reserve_stack(lua_)) {
    return std::nullopt;
  }
  const StackScope scope(lua_);
  push_reference(lua_, node ? instance->self : std::to_underlying(Slot::WorldState));
  const int value = lua_gettop(lua_);
  for (const std::string& key : keys) {
    push_contents(lua_, value);
    if (lua_stringtonumber(lua_, key.c_str()) == 0) {
      push(lua_, key);
    }
    if (!lua_istable(lua_, value)) {
      return "nil";
    }
    lua_rawget(lua_, -2);
    lua_copy(lua_, -1, value);
    lua_settop(lua_, value);
  }
  return Printer(lua_, scene_, bindings_, instances_).readable(value);
}

void Runtime::list_state(const StateVisitor& visit) {
  Printer printer(lua_, scene_, bindings_, instances_);
  const auto list = [&](int reference, const std::string& path) {
    const StackScope scope(lua_);
    push_reference(lua_, reference);
    printer.flatten(lua_gettop(lua_), path, visit);
  };
  list(std::to_underlying(Slot::WorldState), "world.state");
  for (const ScriptInstance* const instance : instances_.all()) {
    list(instance->self, text("{}.{}", instances_.uid_of(*instance), instance->own_name()));
  }
}

}  // namespace helio::lua
