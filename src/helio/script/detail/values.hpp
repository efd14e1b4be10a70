// The engine's own kinds of Lua value.
//
// An entity, or a view of one of its components, is a light userdata with the handle in its bits,
// so it allocates nothing and compares by value. Every full userdata is a `Box`.
#pragma once

#include <array>
#include <bit>
#include <vector>

#include "helio/core/type.hpp"
#include "helio/script/detail/vm.hpp"

namespace helio::lua {

struct View {
  static constexpr std::uint32_t index_limit = 1 << 24;

  Entity entity;
  /// Zero for the entity itself; then one for each of `Registry::components`, and of
  /// `Marshal::handles`.
  std::uint8_t scope = 0;
};

inline void push(lua_State* lua, View view) {
  HELIO_ASSERT(view.entity.index < View::index_limit, "scripts can name only 2^24 entities");
  const std::uint64_t bits = std::uint64_t{view.entity.index} << 40 |
                             std::uint64_t{view.entity.generation} << 8 | view.scope;
  lua_pushlightuserdata(lua, std::bit_cast<void*>(bits));
}

/// The value must be a light userdata.
inline View view_at(lua_State* lua, int index) {
  const auto bits = std::bit_cast<std::uint64_t>(lua_touserdata(lua, index));
  return {{static_cast<std::uint32_t>(bits >> 40), static_cast<std::uint32_t>(bits >> 8)},
          static_cast<std::uint8_t>(bits)};
}

/// Nil for a null one.
void push(lua_State* lua, Entity entity);
void push(lua_State* lua, Guid asset);

struct Box {
  /// Parts that a vector lacks are zero.
  std::array<float, 4> parts{};
  /// `Vec2`, `Vec3`, `Quat`, `Color` or `Asset`; or `Dynamic`, for the result of a `prop` function.
  Kind kind = Kind::Vec3;

  /// `T` is the C++ type of `kind`.
  template <class T>
  static Box of(Kind kind, const T& value) {
    Box box{.kind = kind};
    std::memcpy(box.parts.data(), &value, sizeof(T));
    return box;
  }
  template <class T>
  [[nodiscard]] T as() const {
    T value;
    std::memcpy(static_cast<void*>(&value), parts.data(), sizeof(T));
    return value;
  }
};

constexpr bool is_vector(Kind kind) {
  return kind >= Kind::Vec2 && kind <= Kind::Color;
}
/// `kind` must be a vector's.
const Type& vector_type(Kind kind);
Slot vector_metatable(Kind kind);

void push(lua_State* lua, const Box& box);
/// Null if the value is not one.
inline const Box* box_at(lua_State* lua, int index) {
  return lua_type(lua, index) == LUA_TUSERDATA ? static_cast<Box*>(lua_touserdata(lua, index))
                                               : nullptr;
}

/// For messages: "a vec3", "an entity", "nil".
const char* type_phrase(lua_State* lua, int index);
/// "expected `wanted`, not …".
Failure mismatch(lua_State* lua, int index, std::string_view wanted);
/// A string that is an argument of `function`.
Result<std::string_view> string_argument(lua_State* lua, int index, std::string_view function);

/// A table's key, in a form that has an order.
struct Key {
  enum class Sort : std::uint8_t { Number, String, Boolean, View, Asset };

  Sort sort = Sort::Number;
  bool integer = false;
  long double number = 0;   ///< Exact for any 64-bit integer, double or handle.
  std::string_view string;  ///< Lasts while the table has the key.

  friend bool operator<(const Key& left, const Key& right) {
    if (left.sort != right.sort) {
      return left.sort < right.sort;
    }
    return left.sort == Sort::String ? left.string < right.string : left.number < right.number;
  }
};

/// Fails for a value that only its address tells from others.
Result<Key> key_at(lua_State* lua, int index);
void push(lua_State* lua, const Key& key);
/// Replaces `keys` with the table's raw keys, in order.
Status sort_keys(lua_State* lua, int table, std::vector<Key>& keys);

}  // namespace helio::lua
