#include "helio/script/detail/properties.hpp"

#include <algorithm>

#include "helio/core/convert.hpp"
#include "helio/script/detail/constants.hpp"

namespace helio::lua {
namespace {

struct NumberRange {
  double min = FieldOptions().min;
  double max = FieldOptions().max;
};

void describe(Description<NumberRange>& type) {
  type.field("min", &NumberRange::min).field("max", &NumberRange::max);
}

Failure misfit(const Value& given, std::string_view wanted) {
  return fail("expected {}, not {}", wanted, given.describe());
}

Status check_choice(const Property& property, const Value& given) {
  const std::vector<std::string_view> choices(property.choices.begin(), property.choices.end());
  const auto* const name = given.as<std::string>();
  if (name == nullptr) {
    return misfit(given, "one of " + join(choices, ", "));
  }
  return std::ranges::contains(choices, *name)
             ? Status()
             : fail("unknown value \"{}\"{}", *name, suggest(*name, choices));
}

Status check_plain(const Property& property, const Value& given) {
  const auto expect = [&](bool fits, std::string_view wanted) {
    return fits ? Status() : misfit(given, wanted);
  };
  switch (property.kind) {
    case Kind::Bool:
      return expect(given.as<bool>() != nullptr, "true or false");
    case Kind::String:
      return expect(given.as<std::string>() != nullptr, "a string");
    case Kind::Entity:
      return expect(given.is_null() || given.as<Entity>() != nullptr,
                    R"(a node, which a scene writes as {"node": "uid"})");
    case Kind::Enum:
      return check_choice(property, given);
    default:
      return expect((given.as<Value::Array>() != nullptr || given.as<Value::Object>() != nullptr) &&
                        !vector_in(given),
                    "a table");
  }
}

}  // namespace

Properties::Properties(Vm& vm, const Marshal& marshal, const Catalog& catalog)
    : vm_(vm), lua_(vm.state()), marshal_(marshal), catalog_(catalog) {
  lua_newtable(lua_);
  vm.push_native<&Properties::declare_entity>(this);
  set_raw(lua_, -2, "entity");
  vm.push_native<&Properties::declare_asset>(this);
  set_raw(lua_, -2, "asset");
  vm.push_native<&Properties::declare_number>(this);
  set_raw(lua_, -2, "number");
  vm.push_native<&Properties::declare_enum>(this);
  set_raw(lua_, -2, "enum");
  lua_setglobal(lua_, "prop");
}

Result<int> Properties::give(Property property) {
  if (!vm_.loading()) {
    return fail("`prop` declares a property, in the table `props` at the top of a script");
  }
  HELIO_TRY(reserve_stack(lua_));
  HELIO_TRY(within("the default", push_fitted(property, property.initial)));
  push(lua_, Box::of(Kind::Dynamic, declared_.size()));
  declared_.push_back(std::move(property));
  return 1;
}

Result<int> Properties::declare_entity() {
  return give({.kind = Kind::Entity});
}

Result<int> Properties::declare_asset() {
  const std::string_view type =
      lua_isnoneornil(lua_, 1) ? "" : HELIO_TRY(string_argument(lua_, 1, "prop.asset"));
  return give({.kind = Kind::Asset, .asset_type = std::string(type)});
}

Result<int> Properties::declare_number() {
  if (lua_type(lua_, 1) != LUA_TNUMBER) {
    return mismatch(lua_, 1, "a number as the default of prop.number");
  }
  NumberRange range;
  HELIO_TRY(within("prop.number", marshal_.read_object(2, type_of<NumberRange>(), &range)));
  Property property = HELIO_TRY(read_one(1));
  property.range = {.min = range.min, .max = range.max};
  return give(std::move(property));
}

Result<int> Properties::declare_enum() {
  std::vector<std::string> choices;
  HELIO_TRY(within("prop.enum", marshal_.read_object(1, type_of<decltype(choices)>(), &choices)));
  if (choices.empty()) {
    return fail("prop.enum needs at least one name");
  }
  return give({.kind = Kind::Enum, .initial = choices.front(), .choices = choices});
}

Result<std::vector<Property>> Properties::read(int index) const {
  std::vector<Property> properties;
  if (lua_isnil(lua_, index)) {
    return properties;
  }
  if (!lua_istable(lua_, index)) {
    return mismatch(lua_, index, "a table");
  }
  const StackScope scope(lua_);
  push_contents(lua_, index);
  const int table = lua_gettop(lua_);
  std::vector<Key> keys;
  HELIO_TRY(sort_keys(lua_, table, keys));
  for (const Key& key : keys) {
    if (key.sort != Key::Sort::String) {
      return fail("each property needs a name, as in {{ speed = 2 }}");
    }
    get_raw(lua_, table, key.string);
    properties.push_back(HELIO_TRY(within(key.string, read_one(table + 1))));
    properties.back().name = key.string;
    lua_settop(lua_, table);
  }
  return properties;
}

Result<Property> Properties::read_one(int index) const {
  const Box* const box = box_at(lua_, index);
  if (box != nullptr && box->kind == Kind::Dynamic) {
    return declared_[box->as<std::size_t>()];
  }
  Property property{.initial = HELIO_TRY(marshal_.read_value(index))};
  if (box != nullptr) {
    property.kind = box->kind;
  } else if (lua_type(lua_, index) == LUA_TNUMBER) {
    property.kind = lua_isinteger(lua_, index) != 0 ? Kind::Int64 : Kind::Double;
  } else if (!lua_istable(lua_, index)) {
    property.kind = lua_isboolean(lua_, index) ? Kind::Bool : Kind::String;
  }
  if (const Guid* const asset = property.initial.as<Guid>()) {
    property.asset_type = catalog_.find(*asset)->type;
  }
  return property;
}

Status Properties::push_fitted(const Property& property, const Value& given) const {
  if (property.kind == Kind::Int64 || property.kind == Kind::Double) {
    return push_number(property, given);
  }
  if (property.kind == Kind::Asset) {
    return push_asset(property, given);
  }
  if (is_vector(property.kind)) {
    const Type& type = vector_type(property.kind);
    const Value* const inner = given.members().size() == 1 ? given.find(type.name) : nullptr;
    Box box{.kind = property.kind};
    HELIO_TRY(from_value(type, box.parts.data(), inner != nullptr ? *inner : given));
    push(lua_, box);
    return {};
  }
  HELIO_TRY(check_plain(property, given));
  marshal_.push_value(given);
  return {};
}

bool Properties::is_fitted(const Property& property, const Value& given) const {
  const StackScope scope(lua_);
  const Result<Value> held = marshal_.read_value(lua_gettop(lua_));
  if (!held || !push_fitted(property, given)) {
    return false;
  }
  const Result<Value> fitted = marshal_.read_value(lua_gettop(lua_));
  return fitted && *fitted == *held;
}

Status Properties::push_number(const Property& property, const Value& given) const {
  std::optional<double> number = given.number();
  if (!number) {
    return misfit(given, "a number");
  }
  if (given != property.initial || !std::isinf(*number)) {  // A default may be math.huge.
    HELIO_TRY(accept_numbers(type_of<double>(), &*number, property.range));
  }
  if (const auto whole = given.integer(); whole && property.kind == Kind::Int64) {
    lua_pushinteger(lua_, *whole);
  } else {
    lua_pushnumber(lua_, *number);
  }
  return {};
}

Status Properties::push_asset(const Property& property, const Value& given) const {
  const auto* const guid = given.as<Guid>();
  const auto* const path = given.as<std::string>();
  if (given.is_null()) {
    lua_pushnil(lua_);
  } else if (guid != nullptr || path != nullptr) {
    push(lua_, HELIO_TRY(catalog_.resolve(guid != nullptr ? *guid : Guid(),
                                          path != nullptr ? *path : "", property.asset_type))
                   ->guid);
  } else {
    return misfit(given, "an asset");
  }
  return {};
}

}  // namespace helio::lua
