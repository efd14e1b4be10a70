#include "helio/script/test_file.hpp"

#include <set>

#include "helio/script/detail/library.hpp"
#include "helio/script/detail/values.hpp"

namespace helio {
namespace lua {

extern const std::string_view references_source;
extern const std::string_view testing_source;

namespace {

/// For a test's own code, between two of its requests.
constexpr ScriptLimits test_limits{std::chrono::seconds(20), std::size_t{1} << 30};

Value plain_value(lua_State* lua, int index) {
  if (lua_type(lua, index) == LUA_TSTRING) {
    return string_at(lua, index);
  }
  return lua_type(lua, index) == LUA_TNUMBER
             ? (lua_isinteger(lua, index) != 0 ? Value(lua_tointeger(lua, index))
                                               : Value(lua_tonumber(lua, index)))
             : Value();
}

/// Gives the result, or nil and a message. It raises nothing, so a coroutine may call it.
int call_host(lua_State* lua) {
  const auto& host = *static_cast<const TestHost*>(lua_touserdata(lua, lua_upvalueindex(1)));
  std::vector<Value> arguments;
  for (int index = 2; index <= lua_gettop(lua); ++index) {
    arguments.push_back(plain_value(lua, index));
  }
  const Result<Value> result =
      Vm::of(lua).off_the_clock([&] { return host(string_at(lua, 1), arguments); });
  if (!result) {
    lua_pushnil(lua);
    push(lua, result.error().describe());
    return 2;
  }
  if (const auto* const words = result->as<std::string>()) {
    push(lua, *words);
  } else {
    lua_pushnumber(lua, result->number().value_or(0));
  }
  return 1;
}

void push_api_tables(lua_State* lua, const Registry& registry) {
  std::set<std::string_view> names = {"assets", "save"};
  for (const Function& function : registry.functions()) {
    if (!function.member) {
      names.insert(function.scope);
    }
  }
  lua_newtable(lua);
  for (lua_Integer count = 0; const std::string_view name : names) {
    push(lua, name);
    lua_rawseti(lua, -2, ++count);
  }
}

}  // namespace
}  // namespace lua

Result<std::vector<std::string>> run_test_file(const std::string& path,
                                               const std::optional<std::string>& name,
                                               const Registry& registry, const TestHost& host) {
  using namespace lua;
  Vm vm(test_limits);
  lua_State* const lua = vm.state();
  luaL_openlibs(lua);
  open_vectors(lua);
  const int handler = vm.push_handler();
  for (const std::string_view source : {testing_source, references_source}) {
    const int loaded = luaL_loadbufferx(lua, source.data(), source.size(), "=helio", "t");
    HELIO_ASSERT(loaded == LUA_OK, string_at(lua, -1));
  }
  lua_pushlightuserdata(lua, const_cast<TestHost*>(&host));
  lua_pushcclosure(lua, call_host, 1);
  lua_newtable(lua);
  for (const char* const kind : {"vec2", "vec3", "quat", "color"}) {
    lua_getglobal(lua, kind);
    set_raw(lua, -2, kind);
  }
  HELIO_TRY(vm.call(handler, 2, 1));
  push_api_tables(lua, registry);
  HELIO_TRY(vm.call(handler, 2, 1));
  push(lua, path);
  if (name) {
    push(lua, *name);
  }
  if (const Status ran = vm.call(handler, name ? 2 : 1, LUA_MULTRET); !ran) {
    // Lua's message for a syntax error starts with the file already.
    return Failure(ran.error().message.starts_with(path + ":") ? ran.error()
                                                               : ran.error().in(path));
  }
  std::vector<std::string> names;
  for (int index = handler + 1; index <= lua_gettop(lua); ++index) {
    names.emplace_back(string_at(lua, index));
  }
  return names;
}

}  // namespace helio
