#include "benchmarks/peers/bare_lua.hpp"

#include <cstdlib>

#include <lua.hpp>

namespace helio::bench {
namespace {

constexpr const char* bare_script = R"(
local get_position, set_position = ...
return function(self, dt)
  local x, y, z = get_position(self.id)
  set_position(self.id, x + self.speed * dt, y, z)
end)";

float* position_of(lua_State* lua) {
  return static_cast<float*>(lua_touserdata(lua, lua_upvalueindex(1))) +
         3 * luaL_checkinteger(lua, 1);
}

int get_position(lua_State* lua) {
  for (const float part : std::span(position_of(lua), 3)) {
    lua_pushnumber(lua, part);
  }
  return 3;
}

int set_position(lua_State* lua) {
  for (int argument = 2; float& part : std::span(position_of(lua), 3)) {
    part = static_cast<float>(luaL_checknumber(lua, argument++));
  }
  return 0;
}

}  // namespace

BareLua::BareLua(std::span<const double> speeds)
    : lua_(luaL_newstate()), positions_(3 * speeds.size()) {
  luaL_loadstring(lua_, bare_script);
  for (const lua_CFunction function : {get_position, set_position}) {
    lua_pushlightuserdata(lua_, positions_.data());
    lua_pushcclosure(lua_, function, 1);
  }
  lua_call(lua_, 2, 1);
  update_ = luaL_ref(lua_, LUA_REGISTRYINDEX);
  for (const double speed : speeds) {
    lua_createtable(lua_, 0, 2);
    lua_pushinteger(lua_, std::ssize(selves_));
    lua_setfield(lua_, -2, "id");
    lua_pushnumber(lua_, speed);
    lua_setfield(lua_, -2, "speed");
    selves_.push_back(luaL_ref(lua_, LUA_REGISTRYINDEX));
  }
}

BareLua::~BareLua() {
  lua_close(lua_);
}

void BareLua::update(double seconds) {
  for (const int self : selves_) {
    lua_rawgeti(lua_, LUA_REGISTRYINDEX, update_);
    lua_rawgeti(lua_, LUA_REGISTRYINDEX, self);
    lua_pushnumber(lua_, seconds);
    if (lua_pcall(lua_, 2, 0, 0) != LUA_OK) {
      std::abort();
    }
  }
}

}  // namespace helio::bench
