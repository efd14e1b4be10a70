#include "helio/script/tool_script.hpp"

#include "helio/script/detail/library.hpp"
#include "helio/script/detail/marshal.hpp"

namespace helio {
namespace lua {
namespace {

constexpr ScriptLimits tool_limits{std::chrono::days(1), std::size_t{4} << 30};

/// The errors of the tool's functions are raised here, where no destructor is jumped over.
constexpr std::string_view tool_source = R"(
  local name, functions, write = ...
  _G[name] = {}
  for key, call in pairs(functions) do
    _G[name][key] = function(...)
      local result, message = call(...)
      if message then error(name .. "." .. key .. ": " .. message, 2) end
      return result
    end
  end
  function print(...)
    local words = table.pack(...)
    for index = 1, words.n do words[index] = tostring(words[index]) end
    write(table.concat(words, "\t"))
  end)";

/// Gives the result, or nil and a message.
int call_tool(lua_State* lua) {
  const auto& function =
      *static_cast<const ToolFunction*>(lua_touserdata(lua, lua_upvalueindex(1)));
  const Marshal marshal(lua, *static_cast<Scene*>(lua_touserdata(lua, lua_upvalueindex(2))));
  const Result<Value> result = [&]() -> Result<Value> {
    HELIO_TRY(reserve_stack(lua));
    std::vector<Value> arguments;
    for (int index = 1, count = lua_gettop(lua); index <= count; ++index) {
      arguments.push_back(HELIO_TRY(marshal.read_value(index)));
    }
    return function.call(arguments);
  }();
  marshal.push_value(result.value_or(Value()));
  marshal.push_value(result ? Value() : Value(result.error().describe()));
  return 2;
}

void push(lua_State* lua, const ToolFunction& function, Scene& scene) {
  lua_pushlightuserdata(lua, const_cast<ToolFunction*>(&function));
  lua_pushlightuserdata(lua, &scene);
  lua_pushcclosure(lua, call_tool, 2);
}

}  // namespace
}  // namespace lua

Status run_tool_script(const Path& file, std::string_view table,
                       std::span<const ToolFunction> functions, Scene& scene, Log& log) {
  using namespace lua;
  HELIO_TRY(read_file(file));
  Vm vm(tool_limits);
  lua_State* const lua = vm.state();
  luaL_openlibs(lua);
  open_vectors(lua);
  const int handler = vm.push_handler();

  const ToolFunction write{"print", [&](std::span<const Value> line) {
                             log.info(*line.front().as<std::string>());
                             return Value();
                           }};
  const int loaded = luaL_loadbufferx(lua, tool_source.data(), tool_source.size(), "=helio", "t");
  HELIO_ASSERT(loaded == LUA_OK, string_at(lua, -1));
  push(lua, table);
  lua_newtable(lua);
  for (const ToolFunction& function : functions) {
    push(lua, function, scene);
    set_raw(lua, -2, function.name);
  }
  push(lua, write, scene);
  HELIO_TRY(vm.call(handler, 3, 0));

  if (luaL_loadfilex(lua, file.c_str(), "t") != LUA_OK) {
    return fail("{}", string_at(lua, -1));
  }
  return in_file(file.string(), vm.call(handler, 0, 0));
}

}  // namespace helio
