// vec2, vec3, quat and color. All are four floats in a `Box`, so most operations serve them all.
#include "helio/core/convert.hpp"
#include "helio/script/detail/constants.hpp"
#include "helio/script/detail/library.hpp"
#include "helio/script/detail/values.hpp"

namespace helio::lua {
namespace {

std::string_view part_names(Kind kind) {
  const std::size_t count = kind == Kind::Vec2 ? 2 : kind == Kind::Vec3 ? 3 : 4;
  return {kind == Kind::Color ? "rgba" : "xyzw", count};
}

/// Null-terminated, as a type's name is a literal.
const char* name_of(Kind kind) {
  return vector_type(kind).name.data();  // NOLINT(bugprone-suspicious-stringview-data-usage)
}

/// The number of the part that the value at `index` names, or `npos`.
std::size_t find_part(lua_State* lua, int index, Kind kind) {
  const std::string_view name = lua_type(lua, index) == LUA_TSTRING ? string_at(lua, index) : "";
  return name.size() == 1 ? part_names(kind).find(name[0]) : std::string_view::npos;
}

float check_float(lua_State* lua, int index) {
  return static_cast<float>(luaL_checknumber(lua, index));
}

Box check(lua_State* lua, int index, Kind kind) {
  const Box* const box = box_at(lua, index);
  if (box == nullptr || box->kind != kind) {
    luaL_error(lua, "expected a %s, not %s", name_of(kind), type_phrase(lua, index));
    std::unreachable();
  }
  return *box;
}

/// The vector that a method is called on.
Box check_self(lua_State* lua) {
  const Box* const box = box_at(lua, 1);
  if (box == nullptr || !is_vector(box->kind)) {
    luaL_error(lua, "call a vector's method with a colon, as in v:length()");
    std::unreachable();
  }
  return *box;
}

template <class T>
int give(lua_State* lua, Kind kind, const T& value) {
  Box box = Box::of(kind, value);
  std::fill(box.parts.begin() + std::ssize(part_names(kind)), box.parts.end(), 0.0F);
  push(lua, box);
  return 1;
}

int give(lua_State* lua, float number) {
  lua_pushnumber(lua, number);
  return 1;
}

Vec4 parts_at(lua_State* lua, int index, Kind kind) {
  return check(lua, index, kind).as<Vec4>();
}

Vec3 unit(Vec3 vector) {
  const float size = glm::length(vector);
  return size > 0 ? vector / size : vector;
}

/// Part by part. Where `Scales`, a number stands for a vector with that in every part.
template <Kind Of, class Operation, bool Scales>
int arithmetic(lua_State* lua) {
  const auto operand = [lua](int index) {
    if (Scales && lua_type(lua, index) == LUA_TNUMBER) {
      const float number = check_float(lua, index);
      return Vec4(number, number, number, Of == Kind::Color ? 1 : number);  // Alpha stays.
    }
    return parts_at(lua, index, Of);
  };
  const Vec4 left = operand(1);
  Vec4 result = Operation()(left, operand(2));
  if (Of == Kind::Color && !Scales) {
    result.a = left.a;  // Light adds up; opacity does not.
  }
  return give(lua, Of, result);
}

int negate(lua_State* lua) {
  const Box self = check_self(lua);
  return give(lua, self.kind, Vec4(0) - self.as<Vec4>());
}

int equal(lua_State* lua) {
  const Box* const left = box_at(lua, 1);
  const Box* const right = box_at(lua, 2);
  lua_pushboolean(lua, left->kind == right->kind && left->parts == right->parts ? 1 : 0);
  return 1;
}

Result<int> to_text(lua_State* lua) {
  const Box& self = *box_at(lua, 1);
  std::string written = name_of(self.kind);
  for (std::size_t part = 0; part < part_names(self.kind).size(); ++part) {
    written += text("{}{}", part == 0 ? "(" : ", ", self.parts[part]);
  }
  push(lua, written + ")");
  return 1;
}

Result<int> refuse_field(lua_State* lua) {
  const Kind kind = box_at(lua, 1)->kind;
  const std::string_view name = HELIO_TRY(string_argument(lua, 2, name_of(kind)));
  std::vector<std::string_view> known;
  for (const char& letter : part_names(kind)) {
    known.emplace_back(&letter, 1);
  }
  std::vector<Key> methods;
  HELIO_TRY(sort_keys(lua, lua_upvalueindex(1), methods));
  for (const Key& method : methods) {
    known.push_back(method.string);
  }
  return fail("a {} has no field \"{}\"{}", name_of(kind), name, suggest(name, known));
}

/// Its upvalue is the table of methods.
int index(lua_State* lua) {
  const Box& self = *static_cast<const Box*>(lua_touserdata(lua, 1));
  if (const std::size_t part = find_part(lua, 2, self.kind); part != std::string_view::npos) {
    return give(lua, self.parts[part]);
  }
  lua_pushvalue(lua, 2);
  return lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL ? 1 : Vm::native<refuse_field>(lua);
}

int refuse_change(lua_State* lua) {
  return luaL_error(lua, "%s cannot be changed; make a new one, as in position:with{ %s = 1 }",
                    type_phrase(lua, 1), luaL_checkstring(lua, 2));
}

int with(lua_State* lua) {
  Box changed = check_self(lua);
  luaL_checktype(lua, 2, LUA_TTABLE);
  push_contents(lua, 2);
  for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) {
    const std::size_t part = find_part(lua, -2, changed.kind);
    if (part == std::string_view::npos || lua_type(lua, -1) != LUA_TNUMBER) {
      push(lua, part_names(changed.kind));
      return luaL_error(lua, "with{} takes numbers for some of \"%s\"", lua_tostring(lua, -1));
    }
    changed.parts[part] = check_float(lua, -1);
  }
  push(lua, changed);
  return 1;
}

int length(lua_State* lua) {
  return give(lua, glm::length(check_self(lua).as<Vec4>()));
}

int normalized(lua_State* lua) {
  const Box self = check_self(lua);
  const float size = glm::length(self.as<Vec4>());
  return give(lua, self.kind, self.as<Vec4>() / (size > 0 ? size : 1));
}

int dot(lua_State* lua) {
  const Box self = check_self(lua);
  return give(lua, glm::dot(self.as<Vec4>(), parts_at(lua, 2, self.kind)));
}

int distance(lua_State* lua) {
  const Box self = check_self(lua);
  return give(lua, glm::length(self.as<Vec4>() - parts_at(lua, 2, self.kind)));
}

int lerp(lua_State* lua) {
  const Box self = check_self(lua);
  const Vec4 from = self.as<Vec4>();
  const Vec4 to = parts_at(lua, 2, self.kind);
  const float fraction = check_float(lua, 3);
  return give(lua, self.kind, fraction == 1 ? to : from + (to - from) * fraction);
}

Vec3 check_vec3(lua_State* lua, int index) {
  return check(lua, index, Kind::Vec3).as<Vec3>();
}

Quat check_quat(lua_State* lua, int index) {
  return check(lua, index, Kind::Quat).as<Quat>();
}

int cross(lua_State* lua) {
  return give(lua, Kind::Vec3, glm::cross(check_vec3(lua, 1), check_vec3(lua, 2)));
}

int turn(lua_State* lua) {
  const Box* const right = box_at(lua, 2);
  return right != nullptr && right->kind == Kind::Quat
             ? give(lua, Kind::Quat, check_quat(lua, 1) * right->as<Quat>())
             : give(lua, Kind::Vec3, check_quat(lua, 1) * check_vec3(lua, 2));
}

int invert(lua_State* lua) {
  return give(lua, Kind::Quat, glm::inverse(check_quat(lua, 1)));
}

int turn_towards(lua_State* lua) {
  return give(lua, Kind::Quat,
              helio::slerp(check_quat(lua, 1), check_quat(lua, 2), check_float(lua, 3)));
}

int from_axis_angle(lua_State* lua) {
  const Vec3 axis = unit(check_vec3(lua, 1));
  return give(lua, Kind::Quat, axis_angle(axis, axis == Vec3(0) ? 0 : check_float(lua, 2)));
}

int from_yaw_pitch_roll(lua_State* lua) {
  const auto angle = [lua](int at) { return lua_isnoneornil(lua, at) ? 0 : check_float(lua, at); };
  return give(lua, Kind::Quat, yaw_pitch_roll(check_float(lua, 1), angle(2), angle(3)));
}

int from_look(lua_State* lua) {
  const Vec3 up = lua_isnoneornil(lua, 2) ? Vec3(0, 1, 0) : check_vec3(lua, 2);
  return give(lua, Kind::Quat, look_rotation(check_vec3(lua, 1), up));
}

/// The turn of twice the angle from `from` to the direction half way.
int between_directions(lua_State* lua) {
  const Vec3 from = unit(check_vec3(lua, 1));
  const Vec3 to = unit(check_vec3(lua, 2));
  if (from == Vec3(0) || to == Vec3(0)) {
    return give(lua, Kind::Quat, quat_xyzw(0, 0, 0, 1));
  }
  const bool opposite = glm::length(from + to) < 1e-3F;
  const Vec3 aside = std::abs(from.y) < 0.9F ? Vec3(0, 1, 0) : Vec3(1, 0, 0);
  const Vec3 half_way = unit(opposite ? glm::cross(from, aside) : from + to);
  const Vec3 axis = glm::cross(from, half_way);
  return give(lua, Kind::Quat, quat_xyzw(axis.x, axis.y, axis.z, glm::dot(from, half_way)));
}

/// Takes every part, or none.
template <Kind Of>
int construct(lua_State* lua) {
  Box box{.parts = {0, 0, 0, Of == Kind::Quat ? 1 : 0}, .kind = Of};
  const int count = static_cast<int>(part_names(Of).size());
  if (const int given = lua_gettop(lua); given == count) {
    for (int part = 0; part < count; ++part) {
      box.parts[part] = check_float(lua, part + 1);
    }
  } else if (given != 0) {
    return luaL_error(lua, "%s takes %d numbers, not %d", name_of(Of), count, given);
  }
  push(lua, box);
  return 1;
}

int construct_quat(lua_State* lua) {
  lua_remove(lua, 1);  // The table `quat` itself.
  return construct<Kind::Quat>(lua);
}

Result<int> parse_color(lua_State* lua) {
  return give(lua, Kind::Color, HELIO_TRY(from_value<Color>(string_at(lua, 1))));
}

int construct_color(lua_State* lua) {
  if (lua_type(lua, 1) == LUA_TSTRING) {
    return Vm::native<parse_color>(lua);
  }
  return give(lua, Kind::Color,
              Color{check_float(lua, 1), check_float(lua, 2), check_float(lua, 3),
                    lua_isnoneornil(lua, 4) ? 1 : check_float(lua, 4)});
}

using Functions = std::initializer_list<luaL_Reg>;

/// Into the table on top of the stack.
void add(lua_State* lua, Functions functions) {
  for (const auto& [name, function] : functions) {
    lua_pushcfunction(lua, function);
    set_raw(lua, -2, name);
  }
}

/// Leaves the table of methods on top of the stack.
template <Kind Of>
void define(lua_State* lua, Functions methods) {
  push(lua, vector_metatable(Of));
  lua_pushstring(lua, name_of(Of));
  set_raw(lua, -2, "__name");
  add(lua, {{"__eq", equal}, {"__tostring", Vm::native<to_text>}, {"__newindex", refuse_change}});
  if constexpr (Of == Kind::Quat) {
    add(lua, {{"__mul", turn}});
  } else {
    add(lua, {{"__add", arithmetic<Of, std::plus<>, false>},
              {"__sub", arithmetic<Of, std::minus<>, false>},
              {"__mul", arithmetic<Of, std::multiplies<>, true>},
              {"__div", arithmetic<Of, std::divides<>, true>}});
  }
  if constexpr (Of == Kind::Vec2 || Of == Kind::Vec3) {
    add(lua, {{"__unm", negate}});
  }
  lua_newtable(lua);
  add(lua, {{"with", with}});
  add(lua, methods);
  lua_pushvalue(lua, -1);
  lua_pushcclosure(lua, index, 1);
  set_raw(lua, -3, "__index");
}

}  // namespace

void open_vectors(lua_State* lua) {
  const StackScope scope(lua);
  const Functions spatial = {{"length", length},
                             {"normalized", normalized},
                             {"dot", dot},
                             {"distance", distance},
                             {"lerp", lerp}};
  define<Kind::Vec2>(lua, spatial);
  define<Kind::Vec3>(lua, spatial);
  add(lua, {{"cross", cross}});
  define<Kind::Quat>(lua,
                     {{"normalized", normalized}, {"inverse", invert}, {"slerp", turn_towards}});
  define<Kind::Color>(lua, {{"lerp", lerp}});

  lua_pushglobaltable(lua);
  add(lua, {{"vec2", construct<Kind::Vec2>},
            {"vec3", construct<Kind::Vec3>},
            {"color", construct_color}});
  lua_newtable(lua);
  add(lua, {{"axis_angle", from_axis_angle},
            {"yaw_pitch_roll", from_yaw_pitch_roll},
            {"look_rotation", from_look},
            {"from_to", between_directions}});
  lua_newtable(lua);
  add(lua, {{"__call", construct_quat}});
  lua_setmetatable(lua, -2);
  set_raw(lua, -2, "quat");
}

}  // namespace helio::lua
