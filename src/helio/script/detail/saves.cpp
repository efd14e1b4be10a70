#include "helio/script/detail/saves.hpp"

#include "helio/scene/saved_world.hpp"

namespace helio::lua {

Saves::Saves(Vm& vm, Scene& scene, Bindings& bindings, Files& files, SaveSlots& slots,
             PendingRestore& pending)
    : vm_(vm),
      lua_(vm.state()),
      scene_(scene),
      bindings_(bindings),
      files_(files),
      slots_(slots),
      pending_(pending) {
  vm.push_native<&Saves::write>(this);
  bindings.add_function("save", "write");
  vm.push_native<&Saves::read>(this);
  bindings.add_function("save", "read");
  vm.push_native<&Saves::snapshot>(this);
  bindings.add_function("save", "snapshot");
  vm.push_native<&Saves::restore>(this);
  bindings.add_function("save", "restore");
  vm.push_native<&Saves::list>(this);
  bindings.add_function("save", "list");
  vm.push_native<&Saves::remove>(this);
  bindings.add_function("save", "delete");
}

Result<std::string> Saves::slot_for(std::string_view function) const {
  if (vm_.loading()) {
    return refuse_while_loading(function);
  }
  HELIO_TRY(reserve_stack(lua_));
  return std::string(lua_isinteger(lua_, 1) != 0 ? text("{}", lua_tointeger(lua_, 1))
                                                 : HELIO_TRY(string_argument(lua_, 1, function)));
}

int Saves::answer(std::string_view slot, const Status& status) const {
  if (status) {
    lua_pushboolean(lua_, 1);
    return 1;
  }
  lua_pushnil(lua_);
  push(lua_, text("save \"{}\": {}", slot, status.error().describe()));
  return 2;
}

// The data is the one item of a table, so that it can be any value.
Result<int> Saves::write() {
  const std::string slot = HELIO_TRY(slot_for("save.write"));
  if (lua_isnoneornil(lua_, 2)) {
    return fail("save.write takes a slot and the data to keep in it");
  }
  lua_createtable(lua_, 0, 1);
  lua_pushvalue(lua_, 2);
  set_raw(lua_, -2, "data");
  const int holder = take_reference(lua_);
  ByteWriter out;
  const Status written = StateWriter(files_, bindings_, out, false).write(holder, {});
  luaL_unref(lua_, LUA_REGISTRYINDEX, holder);
  HELIO_TRY(within("save.write", written));
  return answer(slot, SaveSlots::check_name(slot).and_then([&] {
    return vm_.off_the_clock([&] { return slots_.write(slot, SaveKind::Data, out.bytes()); });
  }));
}

Result<int> Saves::read() {
  const std::string slot = HELIO_TRY(slot_for("save.read"));
  const Status found = [&]() -> Status {
    HELIO_TRY(SaveSlots::check_name(slot));
    const Bytes content = HELIO_TRY(slots_.read(slot, SaveKind::Data));
    ByteReader in(content);
    StateReader tables(files_, bindings_, in, [](Entity /*old*/) { return Entity(); });
    HELIO_TRY(tables.read(text("save \"{}\"", slot)));
    get_raw(lua_, -1, "data");
    lua_copy(lua_, -1, 1);
    return {};
  }();
  lua_settop(lua_, 1);
  return found ? 1 : answer(slot, found);
}

Result<int> Saves::snapshot() {
  const std::string slot = HELIO_TRY(slot_for("save.snapshot"));
  return answer(slot, vm_.off_the_clock([&]() -> Status {
    HELIO_TRY(SaveSlots::check_name(slot));
    return slots_.write(slot, SaveKind::World, HELIO_TRY(save_world(scene_)));
  }));
}

Result<int> Saves::restore() {
  const std::string slot = HELIO_TRY(slot_for("save.restore"));
  return answer(slot, vm_.off_the_clock([&]() -> Status {
    HELIO_TRY(SaveSlots::check_name(slot));
    Bytes world = HELIO_TRY(slots_.read(slot, SaveKind::World));
    HELIO_TRY(check_saved_world(scene_, world));
    pending_ = {slot, std::move(world)};
    return {};
  }));
}

Result<int> Saves::list() {
  if (vm_.loading()) {
    return refuse_while_loading("save.list");
  }
  lua_newtable(lua_);
  // A folder that cannot be read has no save that can.
  for (lua_Integer count = 0;
       const std::string& slot : slots_.list().value_or(std::vector<std::string>())) {
    push(lua_, slot);
    lua_rawseti(lua_, -2, ++count);
  }
  return 1;
}

Result<int> Saves::remove() {
  const std::string slot = HELIO_TRY(slot_for("save.delete"));
  return answer(slot, SaveSlots::check_name(slot).and_then([&] { return slots_.remove(slot); }));
}

}  // namespace helio::lua
