#include <algorithm>
#include <array>
#include <cmath>

#include "helio/core/portable_math.hpp"
#include "helio/script/detail/library.hpp"

namespace helio::lua {
namespace {

template <double (*Function)(double)>
int unary(lua_State* lua) {
  lua_pushnumber(lua, Function(luaL_checknumber(lua, 1)));
  return 1;
}

int arc_tangent(lua_State* lua) {
  lua_pushnumber(lua, portable::atan2(luaL_checknumber(lua, 1), luaL_optnumber(lua, 2, 1)));
  return 1;
}

int logarithm(lua_State* lua) {
  const double number = luaL_checknumber(lua, 1);
  double result = portable::log(number);
  if (!lua_isnoneornil(lua, 2)) {
    const double base = luaL_checknumber(lua, 2);
    result /= portable::log(base);
    if (portable::pow(base, std::round(result)) == number) {
      result = std::round(result);  // So that the logarithm of 1000 to base 10 is 3.
    }
  }
  lua_pushnumber(lua, result);
  return 1;
}

int clamp(lua_State* lua) {
  const double number = luaL_checknumber(lua, 1);
  const double low = luaL_checknumber(lua, 2);
  const double high = luaL_checknumber(lua, 3);
  luaL_argcheck(lua, low <= high, 3, "the maximum is below the minimum");
  lua_pushvalue(lua, number < low ? 2 : number > high ? 3 : 1);  // An integer stays one.
  return 1;
}

int lerp_numbers(lua_State* lua) {
  const double from = luaL_checknumber(lua, 1);
  const double to = luaL_checknumber(lua, 2);
  const double fraction = luaL_checknumber(lua, 3);
  lua_pushnumber(lua, fraction == 1 ? to : from + (to - from) * fraction);
  return 1;
}

int random(lua_State* lua) {
  if (Vm::of(lua).loading()) {
    return Vm::native<[](lua_State*) -> Result<int> {
      return refuse_while_loading("math.random");
    }>(lua);
  }
  Random& numbers = *static_cast<Random*>(lua_touserdata(lua, lua_upvalueindex(1)));
  const int count = lua_gettop(lua);
  if (count == 0) {
    lua_pushnumber(lua, numbers.fraction());
    return 1;
  }
  luaL_argcheck(lua, count <= 2, 3, "too many arguments");
  const lua_Integer high = luaL_checkinteger(lua, count);
  const bool all_bits = count == 1 && high == 0;
  const lua_Integer low = count == 2 ? luaL_checkinteger(lua, 1) : 1;
  luaL_argcheck(lua, low <= high || all_bits, count, "interval is empty");
  const auto first = static_cast<std::uint64_t>(low);
  const std::uint64_t choices = static_cast<std::uint64_t>(high) - first + 1;  // Zero is 2^64.
  lua_pushinteger(lua, static_cast<lua_Integer>(choices == 0 ? numbers.next()
                                                             : first + numbers.below(choices)));
  return 1;
}

int random_seed(lua_State* lua) {
  return luaL_error(lua, "math.random is seeded by the run; give the seed with --seed");
}

constexpr auto math_functions = std::to_array<luaL_Reg>({
    {"sin", unary<portable::sin>},
    {"cos", unary<portable::cos>},
    {"tan", unary<portable::tan>},
    {"asin", unary<portable::asin>},
    {"acos", unary<portable::acos>},
    {"atan", arc_tangent},
    {"exp", unary<portable::exp>},
    {"log", logarithm},
    {"clamp", clamp},
    {"lerp", lerp_numbers},
    {"randomseed", random_seed},
    {nullptr, nullptr},
});

}  // namespace

int power_operator(lua_State* lua) {
  lua_settop(lua, 2);
  if (lua_isnumber(lua, 1) != 0 && lua_isnumber(lua, 2) != 0) {
    lua_pushnumber(lua, portable::pow(lua_tonumber(lua, 1), lua_tonumber(lua, 2)));
  } else {
    lua_arith(lua, LUA_OPPOW);
  }
  return 1;
}

void open_math_library(lua_State* lua, Random& numbers) {
  const StackScope scope(lua);
  luaL_requiref(lua, "math", luaopen_math, 1);
  luaL_setfuncs(lua, math_functions.data(), 0);
  lua_pushlightuserdata(lua, &numbers);
  lua_pushcclosure(lua, random, 1);
  set_raw(lua, -2, "random");
}

}  // namespace helio::lua
