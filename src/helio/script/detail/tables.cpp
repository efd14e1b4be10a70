#include "helio/script/detail/tables.hpp"

#include "helio/asset/table_data.hpp"

namespace helio::lua {

Tables::Tables(Vm& vm, AssetStore& assets, const Marshal& marshal)
    : lua_(vm.state()), assets_(assets), marshal_(marshal) {
  lua_getglobal(lua_, "assets");
  vm.push_native<&Tables::read>(this);
  set_raw(lua_, -2, "read");
  lua_pop(lua_, 1);
}

Result<int> Tables::read() {
  // A file's constants would keep what a reload replaces, and a restored run's would not.
  if (Vm::of(lua_).loading()) {
    return refuse_while_loading("assets.read");
  }
  const Box* const table = box_at(lua_, 1);
  if (table == nullptr || table->kind != Kind::Asset) {
    return mismatch(lua_, 1, "a table asset, from asset(\"path\"), to read");
  }
  const Value* value =
      HELIO_TRY(assets_.load_decoded<Value>(table->as<Guid>(), asset_type::table, decode_table));
  for (int key = 2; key <= lua_gettop(lua_) && value != nullptr; ++key) {
    int is_whole = 0;
    if (lua_type(lua_, key) == LUA_TSTRING) {
      value = value->find(string_at(lua_, key));
    } else if (const lua_Integer number = lua_tointegerx(lua_, key, &is_whole); is_whole != 0) {
      const std::span<const Value> elements = value->elements();
      value = number >= 1 && number <= std::ssize(elements) ? &elements[number - 1] : nullptr;
    } else {
      return mismatch(lua_, key, "a string or an integer as a key to read");
    }
  }
  HELIO_TRY(reserve_stack(lua_));
  if (value != nullptr) {
    marshal_.push_value(*value);
  } else {
    lua_pushnil(lua_);
  }
  return 1;
}

}  // namespace helio::lua
