#include "helio/script/detail/marshal.hpp"

#include <algorithm>

#include "helio/core/convert.hpp"
#include "helio/script/detail/constants.hpp"

namespace helio::lua {
namespace {

bool is_list(std::span<const Key> sorted) {
  return sorted.empty() || (std::ranges::all_of(sorted, &Key::integer) &&
                            sorted.front().number == 1 && sorted.back().number == sorted.size());
}

/// Nothing unless its keys are 1, 2, 3 and so on. It allocates nothing.
std::optional<std::size_t> length_of_list(lua_State* lua, int table) {
  lua_Integer count = 0;
  lua_Integer highest = 0;
  bool numbered = true;
  for (lua_pushnil(lua); lua_next(lua, table) != 0; lua_pop(lua, 1), ++count) {
    const lua_Integer key = lua_isinteger(lua, -2) != 0 ? lua_tointeger(lua, -2) : 0;
    numbered = numbered && key > 0;
    highest = std::max(highest, key);
  }
  return numbered && highest == count ? std::optional<std::size_t>(count) : std::nullopt;
}

/// Pushes the table that holds the contents of the one at `index`, and returns its keys in order.
Result<std::vector<Key>> open_table(lua_State* lua, int index) {
  HELIO_TRY(reserve_stack(lua));
  push_contents(lua, index);
  std::vector<Key> keys;
  HELIO_TRY(sort_keys(lua, lua_gettop(lua), keys));
  return keys;
}

}  // namespace

std::optional<Box> vector_in(const Value& value) {
  for (const Kind kind : {Kind::Vec2, Kind::Vec3, Kind::Quat, Kind::Color}) {
    const Type& type = vector_type(kind);
    const Value* const parts = value.members().size() == 1 ? value.find(type.name) : nullptr;
    if (Box box{.kind = kind}; parts != nullptr && from_value(type, box.parts.data(), *parts)) {
      return box;
    }
  }
  return std::nullopt;
}

Marshal::Marshal(lua_State* lua, Scene& scene) : lua_(lua), scene_(scene), world_(scene.world()) {
  for (const Function& function : scene.simulation().registry().functions()) {
    const Type* const receiver = function.member ? function.parameters.front().type : nullptr;
    if (receiver != nullptr && receiver->kind == Kind::Struct &&
        !std::ranges::contains(handles_, receiver)) {
      handles_.push_back(receiver);
    }
  }
}

void Marshal::push_object(const Type& type, const void* object) const {
  switch (type.kind) {
    case Kind::Bool:
      return lua_pushboolean(lua_, *static_cast<const bool*>(object) ? 1 : 0);
    case Kind::Int32:
      return lua_pushinteger(lua_, *static_cast<const std::int32_t*>(object));
    case Kind::Int64:
      return lua_pushinteger(lua_, *static_cast<const std::int64_t*>(object));
    case Kind::Float:
      return lua_pushnumber(lua_, *static_cast<const float*>(object));
    case Kind::Double:
      return lua_pushnumber(lua_, *static_cast<const double*>(object));
    case Kind::String:
      return push(lua_, *static_cast<const std::string*>(object));
    case Kind::Vec2:
    case Kind::Vec3:
    case Kind::Quat:
    case Kind::Color: {
      Box box{.kind = type.kind};
      std::memcpy(box.parts.data(), object, type.size);
      return push(lua_, box);
    }
    case Kind::Entity:
      return push(lua_, *static_cast<const Entity*>(object));
    case Kind::Asset:
      return push(lua_, *static_cast<const Guid*>(object));
    case Kind::Dynamic:
      return push_value(*static_cast<const Value*>(object));
    case Kind::Enum:
      return push(lua_, type.choices[*static_cast<const std::uint8_t*>(object)]);
    case Kind::Struct:
      if (const auto handle = std::ranges::find(handles_, &type); handle != handles_.end()) {
        const std::size_t scope =
            scene_.simulation().registry().components().size() + 1 + (handle - handles_.begin());
        return push(lua_,
                    View{*static_cast<const Entity*>(object), static_cast<std::uint8_t>(scope)});
      }
      lua_createtable(lua_, 0, static_cast<int>(type.fields.size()));
      for (const Field& field : type.fields) {
        if (!field.options.hidden) {
          push_object(*field.type, field.in(object));
          set_raw(lua_, -2, field.name);
        }
      }
      return;
    case Kind::Array:
      lua_createtable(lua_, static_cast<int>(type.count(object)), 0);
      for (std::size_t i = 0; i < type.count(object); ++i) {
        push_object(*type.element, type.element_at(object, i));
        lua_rawseti(lua_, -2, static_cast<lua_Integer>(i) + 1);
      }
      return;
    case Kind::Optional:
      return type.count(object) == 0 ? lua_pushnil(lua_)
                                     : push_object(*type.element, type.element_at(object, 0));
    case Kind::Variant:
      lua_createtable(lua_, 0, 1);
      push_object(type.held_type(object), type.held(object));
      return set_raw(lua_, -2, type.held_type(object).name);
  }
}

void Marshal::push_value(const Value& value) const {
  if (const auto* const flag = value.as<bool>()) {
    lua_pushboolean(lua_, *flag ? 1 : 0);
  } else if (const auto* const integer = value.as<std::int64_t>()) {
    lua_pushinteger(lua_, *integer);
  } else if (const auto* const number = value.as<double>()) {
    lua_pushnumber(lua_, *number);
  } else if (const auto* const string = value.as<std::string>()) {
    push(lua_, *string);
  } else if (const auto* const entity = value.as<Entity>()) {
    push(lua_, *entity);
  } else if (const auto* const asset = value.as<Guid>()) {
    push(lua_, *asset);
  } else if (const std::optional<Box> vector = vector_in(value)) {
    push(lua_, *vector);
  } else if (value.is_null()) {
    lua_pushnil(lua_);
  } else {
    lua_newtable(lua_);
    for (lua_Integer count = 0; const Value& element : value.elements()) {
      push_value(element);
      lua_rawseti(lua_, -2, ++count);
    }
    for (const Value::Member& member : value.members()) {
      push_value(member.value);
      set_raw(lua_, -2, member.key);
    }
  }
}

Status Marshal::read_object(int index, const Type& type, void* object,
                            const FieldOptions& options) const {
  HELIO_TRY(read_unchecked(index, type, object, options));
  return accept_numbers(type, object, options);
}

Status Marshal::read_unchecked(int index, const Type& type, void* object,
                               const FieldOptions& options) const {
  const int given = lua_type(lua_, index);
  switch (type.kind) {
    case Kind::Bool:
      *static_cast<bool*>(object) = lua_toboolean(lua_, index) != 0;
      return given == LUA_TBOOLEAN ? Status() : mismatch(lua_, index, "true or false");
    case Kind::Int32:
      return read_integer<std::int32_t>(index, object);
    case Kind::Int64:
      return read_integer<std::int64_t>(index, object);
    case Kind::Float:
      *static_cast<float*>(object) = static_cast<float>(lua_tonumber(lua_, index));
      return given == LUA_TNUMBER ? Status() : mismatch(lua_, index, "a number");
    case Kind::Double:
      *static_cast<double*>(object) = lua_tonumber(lua_, index);
      return given == LUA_TNUMBER ? Status() : mismatch(lua_, index, "a number");
    case Kind::String:
      if (given == LUA_TNUMBER) {
        return fail("expected a string, not a number; use tostring or string.format");
      }
      if (given != LUA_TSTRING) {
        return mismatch(lua_, index, "a string");
      }
      *static_cast<std::string*>(object) = string_at(lua_, index);
      return {};
    case Kind::Vec2:
    case Kind::Vec3:
    case Kind::Quat:
    case Kind::Color:
      return read_vector(index, type, object);
    case Kind::Entity:
      return read_entity(index, *static_cast<Entity*>(object));
    case Kind::Asset:
      return read_asset(index, *static_cast<Guid*>(object), options.asset_type);
    case Kind::Dynamic:
      *static_cast<Value*>(object) = HELIO_TRY(read_value(index));
      return {};
    case Kind::Enum:
      return read_choice(index, type, object);
    case Kind::Struct:
      return read_struct(index, type, object);
    case Kind::Array:
      return read_array(index, type, object, options);
    case Kind::Variant:
      return read_variant(index, type, object);
    case Kind::Optional:
      type.resize(object, given <= LUA_TNIL ? 0 : 1);
      return given <= LUA_TNIL
                 ? Status()
                 : read_object(index, *type.element, type.element_at(object, 0), options);
  }
  std::unreachable();
}

template <class Integer>
Status Marshal::read_integer(int index, void* object) const {
  if (lua_type(lua_, index) != LUA_TNUMBER) {
    return mismatch(lua_, index, "a whole number");
  }
  int whole = 0;
  const lua_Integer number = lua_tointegerx(lua_, index, &whole);
  if (whole == 0 || !std::in_range<Integer>(number)) {
    return fail("expected a whole number of {} bits, not {}", 8 * sizeof(Integer),
                lua_tonumber(lua_, index));
  }
  *static_cast<Integer*>(object) = static_cast<Integer>(number);
  return {};
}

Status Marshal::read_vector(int index, const Type& type, void* object) const {
  const Box* const box = box_at(lua_, index);
  if (box == nullptr || box->kind != type.kind) {
    return mismatch(lua_, index, text("a {}", type.name));
  }
  std::memcpy(object, box->parts.data(), type.size);
  return {};
}

Status Marshal::read_entity(int index, Entity& entity) const {
  if (lua_isnoneornil(lua_, index)) {
    entity = {};
    return {};
  }
  if (!lua_islightuserdata(lua_, index) || view_at(lua_, index).scope != 0) {
    return mismatch(lua_, index, "an entity");
  }
  entity = view_at(lua_, index).entity;
  return usable(entity) ? Status()
                        : fail("the entity is destroyed or streamed out; check its `valid` first");
}

Status Marshal::read_asset(int index, Guid& asset, std::string_view wanted_type) const {
  if (lua_isnoneornil(lua_, index)) {
    asset = {};
    return {};
  }
  const Box* const box = box_at(lua_, index);
  if (box == nullptr || box->kind != Kind::Asset) {
    return mismatch(lua_, index, "an asset, from asset(\"path\")");
  }
  asset = box->as<Guid>();
  if (!wanted_type.empty()) {
    HELIO_TRY(scene_.assets().catalog().resolve(asset, {}, wanted_type));
  }
  return {};
}

Status Marshal::read_choice(int index, const Type& type, void* object) const {
  if (lua_type(lua_, index) != LUA_TSTRING) {
    return mismatch(lua_, index, "one of " + join(type.choices, ", "));
  }
  return from_value(type, object, string_at(lua_, index));
}

Status Marshal::read_struct(int index, const Type& type, void* object) const {
  if (!lua_istable(lua_, index)) {
    return lua_isnoneornil(lua_, index) ? Status() : mismatch(lua_, index, "a table");
  }
  HELIO_TRY(reserve_stack(lua_));
  const StackScope scope(lua_);
  push_contents(lua_, index);
  const int table = lua_gettop(lua_);
  // By the type's fields, so that which error comes first does not depend on the table's history.
  int unread = 0;
  for (lua_pushnil(lua_); lua_next(lua_, table) != 0; lua_pop(lua_, 1)) {
    ++unread;
  }
  for (const Field& field : type.fields) {
    if (!field.options.hidden && get_raw(lua_, table, field.name) != LUA_TNIL) {
      HELIO_TRY(within(field.name,
                       field.options.read_only
                           ? Status(fail("it is read-only"))
                           : read_object(table + 1, *field.type, field.in(object), field.options)));
      --unread;
    }
    lua_settop(lua_, table);
  }
  if (unread == 0) {
    return {};
  }
  std::vector<Key> keys;
  HELIO_TRY(sort_keys(lua_, table, keys));
  const Key& unknown =
      *std::ranges::find_if(keys, [&](const Key& key) { return !type.find_field(key.string); });
  return unknown.sort == Key::Sort::String
             ? fail("unknown field \"{}\"{}", unknown.string,
                    suggest(unknown.string, type.field_names()))
             : fail("expected named fields, of {}", join(type.field_names(), ", "));
}

Status Marshal::read_variant(int index, const Type& type, void* object) const {
  const auto wanted = [&] {
    return "a table with one key, which is one of " + join(type.choices, ", ");
  };
  if (!lua_istable(lua_, index)) {
    return mismatch(lua_, index, wanted());
  }
  const StackScope scope(lua_);
  const std::vector<Key> keys = HELIO_TRY(open_table(lua_, index));
  const int table = lua_gettop(lua_);
  if (keys.size() != 1 || keys.front().sort != Key::Sort::String) {
    return fail("expected {}", wanted());
  }
  const std::string_view name = keys.front().string;
  const auto found = std::ranges::find(type.choices, name);
  if (found == type.choices.end()) {
    return fail("unknown value \"{}\"{}", name, suggest(name, type.choices));
  }
  const std::size_t choice = found - type.choices.begin();
  get_raw(lua_, table, name);
  return within(name,
                read_object(table + 1, *type.alternatives[choice], type.choose(object, choice)));
}

Status Marshal::read_array(int index, const Type& type, void* object,
                           const FieldOptions& options) const {
  if (!lua_istable(lua_, index)) {
    return mismatch(lua_, index, "a list");
  }
  const StackScope scope(lua_);
  HELIO_TRY(reserve_stack(lua_));
  push_contents(lua_, index);
  const int table = lua_gettop(lua_);
  const std::optional<std::size_t> length = length_of_list(lua_, table);
  if (!length) {
    return fail("expected a list, with keys from 1 and no holes");
  }
  if (type.fixed_count != 0 && *length != type.fixed_count) {
    return fail("expected a list of {}, not of {}", type.fixed_count, *length);
  }
  type.resize(object, 0);
  type.resize(object, *length);
  for (std::size_t i = 0; i < *length; ++i, lua_pop(lua_, 1)) {
    lua_rawgeti(lua_, table, static_cast<lua_Integer>(i) + 1);
    if (Status read = read_object(table + 1, *type.element, type.element_at(object, i), options);
        !read) {
      return within(text("item {}", i + 1), std::move(read));
    }
  }
  return {};
}

Result<Value> Marshal::read_value(int index, std::size_t depth) const {
  const Box* const box = box_at(lua_, index);
  if (box != nullptr && is_vector(box->kind)) {
    const Type& type = vector_type(box->kind);
    Box checked = *box;
    HELIO_TRY(accept_numbers(type, checked.parts.data(), {}));
    const auto parts = std::span(checked.parts).first(type.size / sizeof(float));
    return Value::Object{{std::string(type.name), Value::Array(parts.begin(), parts.end())}};
  }
  if (box != nullptr && box->kind == Kind::Asset) {
    return box->as<Guid>();
  }
  if (lua_islightuserdata(lua_, index) && view_at(lua_, index).scope == 0) {
    return view_at(lua_, index).entity;
  }
  switch (lua_type(lua_, index)) {
    case LUA_TNONE:
    case LUA_TNIL:
      return Value();
    case LUA_TBOOLEAN:
      return lua_toboolean(lua_, index) != 0;
    case LUA_TNUMBER:
      return lua_isinteger(lua_, index) != 0 ? Value(lua_tointeger(lua_, index))
                                             : Value(lua_tonumber(lua_, index));
    case LUA_TSTRING:
      return string_at(lua_, index);
    case LUA_TTABLE:
      return read_table(index, depth + 1);
    default:
      return mismatch(lua_, index, "data");
  }
}

Result<Value> Marshal::read_table(int index, std::size_t depth) const {
  if (depth >= Value::max_depth) {
    return fail("the table contains itself, or nests over {} deep", Value::max_depth);
  }
  const StackScope scope(lua_);
  const std::vector<Key> keys = HELIO_TRY(open_table(lua_, index));
  const int table = lua_gettop(lua_);
  const bool list = is_list(keys);
  Value::Array elements;
  Value::Object members;
  for (const Key& key : keys) {
    if (!list && key.sort != Key::Sort::String) {
      return fail("expected a table that is a list, or has only string keys");
    }
    push(lua_, key);
    lua_rawget(lua_, table);
    Value value = HELIO_TRY(read_value(table + 1, depth));
    lua_pop(lua_, 1);
    if (list) {
      elements.push_back(std::move(value));
    } else {
      members.emplace_back(std::string(key.string), std::move(value));
    }
  }
  return list ? Value(std::move(elements)) : Value(std::move(members));
}

}  // namespace helio::lua
