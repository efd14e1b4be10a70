#include "helio/script/detail/files.hpp"

#include <algorithm>

#include "helio/script/detail/library.hpp"
#include "helio/script/detail/rewriter.hpp"
#include "helio/script/detail/state.hpp"

namespace helio::lua {
namespace {

Result<std::string_view> decode_script(ByteSpan cooked) {
  ByteReader in(cooked);
  const auto version = in.read<std::uint32_t>();
  const std::string_view source = in.read_text();
  if (version != cooked_script_version || !in.finished()) {
    return fail("the cooked script is damaged or from another version; cook the project again");
  }
  return source;
}

/// The `__newindex` of `self`, which finds most state that cannot be saved at the line to blame.
Result<int> add_to_self(lua_State* lua) {
  if (lua_type(lua, 2) != LUA_TSTRING && lua_isinteger(lua, 2) == 0) {
    return mismatch(lua, 2, "a string or an integer as a key of self");
  }
  if (const Status data = check_data(lua, 3); !data) {
    return fail("cannot set self.{}: {}", lua_tostring(lua, 2), data.error().message);
  }
  lua_rawset(lua, 1);
  return 0;
}

}  // namespace

const Value* Script::given(const Property& property, const Value& props) const {
  const Value* value = props.find(property.name);
  for (const auto& [former, name] : renamed) {
    value = value == nullptr && name == property.name ? props.find(former) : value;
  }
  return value;
}

Files::Files(Vm& vm, AssetStore& assets, Log& log, Constants& constants,
             const Properties& properties)
    : vm_(vm),
      lua_(vm.state()),
      assets_(assets),
      log_(log),
      constants_(constants),
      properties_(properties) {
  vm.push_native<&Files::find_asset>(this);
  lua_setglobal(lua_, "asset");
  vm.push_native<&Files::require>(this);
  lua_setglobal(lua_, "require");
  lua_newtable(lua_);
  vm.push_native<&Files::find_asset>(this);
  set_raw(lua_, -2, "lazy");
  vm.push_native<&Files::find_folder>(this);
  set_raw(lua_, -2, "folder");
  lua_setglobal(lua_, "assets");
}

void Files::seal_globals() {
  const StackScope scope(lua_);
  lua_pushglobaltable(lua_);
  const int globals = lua_gettop(lua_);
  HELIO_ASSERT(constants_.freeze({}, globals, globals), "the engine's globals cannot be frozen");
}

Result<int> Files::load(Guid file) {
  if (const auto found = loaded_.find(file); found != loaded_.end()) {
    return found->second;
  }
  const std::string path = assets_.path_of(file);
  if (const auto first = std::ranges::find(loading_, file); first != loading_.end()) {
    std::string ring;
    for (const Guid member : std::span(first, loading_.end())) {
      ring += assets_.path_of(member) + " -> ";
    }
    return fail("files require each other in a ring: {}{}", ring, path);
  }
  loading_.push_back(file);
  vm_.enter_file();
  const Result<int> returned = in_file(path, run(file, path));
  vm_.leave_file();
  loading_.pop_back();
  loaded_[file] = HELIO_TRY(returned);
  contents_[file] = assets_.catalog().find(file)->content;
  return *returned;
}

bool Files::outdated() const {
  return std::ranges::any_of(contents_, [&](const auto& loaded) {
    const AssetRecord* const record = assets_.catalog().find(loaded.first);
    return record == nullptr || record->content != loaded.second;
  });
}

Result<int> Files::run(Guid file, const std::string& path) {
  const ByteSpan cooked = HELIO_TRY(assets_.load(file, asset_type::script));
  HELIO_TRY(reserve_stack(lua_));
  const StackScope scope(lua_);
  push_new_globals();
  const int globals = lua_gettop(lua_);
  HELIO_TRY(run(cooked, path, globals, 0, 1));
  HELIO_TRY(constants_.freeze(file, globals, globals + 1));
  return take_reference(lua_);
}

Status Files::run(ByteSpan cooked, const std::string& path, int globals, int arguments,
                  int results) {
  const std::string_view source = HELIO_TRY(decode_script(cooked));
  const int handler = lua_gettop(lua_) - arguments + 1;
  vm_.push_handler();
  if (luaL_loadbufferx(lua_, source.data(), source.size(), ("@" + path).c_str(), "t") != LUA_OK) {
    return fail("{}", string_at(lua_, -1));
  }
  lua_pushvalue(lua_, globals);
  lua_setupvalue(lua_, -2, 1);
  vm_.push_native<&Constants::check_write>(&constants_);
  lua_pushcfunction(lua_, power_operator);
  lua_pushcfunction(lua_, length_operator);
  lua_rotate(lua_, handler, -arguments);
  HELIO_TRY(vm_.call(handler, 3 + arguments, results));
  lua_remove(lua_, handler);
  return {};
}

Status Files::read_versioning(Script& script, int methods) const {
  const StackScope scope(lua_);
  // A script from before there were migrations may have any field of these names.
  if (get_raw(lua_, methods, "version") == LUA_TNUMBER && lua_isinteger(lua_, -1) != 0) {
    script.version = lua_tointeger(lua_, -1);
  }
  if (get_raw(lua_, methods, "renamed") != LUA_TTABLE) {
    return {};
  }
  push_contents(lua_, -1);
  const int table = lua_gettop(lua_);
  std::vector<Key> keys;
  HELIO_TRY(sort_keys(lua_, table, keys));
  for (const Key& key : keys) {
    const bool is_name = get_raw(lua_, table, key.string) == LUA_TSTRING;
    if (!is_name ||
        !std::ranges::contains(script.properties, string_at(lua_, -1), &Property::name) ||
        std::ranges::contains(script.properties, key.string, &Property::name)) {
      return fail(R"(renamed.{}: write {{ former = "new" }}, where only the new is in `props`)",
                  key.string);
    }
    script.renamed.emplace(key.string, string_at(lua_, -1));
    lua_settop(lua_, table);
  }
  return {};
}

void Files::push_new_globals() const {
  lua_newtable(lua_);
  lua_pushglobaltable(lua_);
  push_contents(lua_, -1);
  copy_fields(lua_, -1, -3);
  lua_pop(lua_, 2);
  lua_pushvalue(lua_, -1);
  set_raw(lua_, -2, "_G");
}

Result<const Script*> Files::script(Guid file) {
  if (const auto found = scripts_.find(file); found != scripts_.end()) {
    return &found->second;
  }
  HELIO_TRY(reserve_stack(lua_));
  Script script{.guid = file, .path = assets_.path_of(file)};
  const StackScope scope(lua_);
  if (push_reference(lua_, HELIO_TRY(load(file))) != LUA_TTABLE) {
    return fail_at(script.path, {},
                   "a script must end by returning its table, as in `return Door`");
  }
  const int returned = lua_gettop(lua_);
  push_methods(returned);
  const int methods = returned + 1;
  get_raw(lua_, methods, "props");
  script.properties =
      HELIO_TRY(in_file(script.path, within("props", properties_.read(methods + 1))));
  for (const Property& property : script.properties) {
    if (property.name == "entity" || get_raw(lua_, methods, property.name) == LUA_TFUNCTION) {
      return fail_at(script.path, {}, "props: the name \"{}\" is taken on self", property.name);
    }
    lua_settop(lua_, methods);
  }

  HELIO_TRY(in_file(script.path, read_versioning(script, methods)));
  script.always = get_raw(lua_, methods, "always") == LUA_TBOOLEAN && lua_toboolean(lua_, -1) != 0;
  get_raw(lua_, methods, "on_update");
  script.on_update = take_reference(lua_);
  get_raw(lua_, methods, "on_late_update");
  script.on_late_update = take_reference(lua_);
  lua_pushvalue(lua_, methods);
  script.methods = take_reference(lua_);

  lua_newtable(lua_);
  lua_pushvalue(lua_, methods);
  set_raw(lua_, -2, "__index");
  lua_pushcfunction(lua_, Vm::native<add_to_self>);
  set_raw(lua_, -2, "__newindex");
  lua_pushvalue(lua_, returned);
  set_raw(lua_, -2, "__metatable");
  lua_pushinteger(lua_, static_cast<lua_Integer>(file.value));
  set_raw(lua_, -2, "__script");
  script.metatable = take_reference(lua_);
  return &(scripts_[file] = std::move(script));
}

/// Flattens the chain of `__index` tables, so that a method is one look-up away.
void Files::push_methods(int returned) const {
  constexpr int deepest_chain = 16;
  lua_newtable(lua_);
  const int methods = lua_gettop(lua_);
  const StackScope scope(lua_);
  push_contents(lua_, returned);
  // A constant's contents have a metatable with only the `__index` that the table was given.
  while (lua_gettop(lua_) < methods + deepest_chain && lua_getmetatable(lua_, -1) != 0) {
    const bool inherits = get_raw(lua_, -1, "__index") == LUA_TTABLE;
    push_contents(lua_, -1);
    lua_replace(lua_, -3);
    lua_pop(lua_, inherits ? 1 : 2);
    if (!inherits) {
      break;
    }
  }
  push(lua_, Slot::SelfMethods);
  for (; lua_gettop(lua_) > methods; lua_pop(lua_, 1)) {
    copy_fields(lua_, -1, methods);
  }
}

Result<int> Files::find_asset() {
  const std::string_view path = HELIO_TRY(string_argument(lua_, 1, "asset"));
  push(lua_, HELIO_TRY(assets_.catalog().resolve({}, path, {}))->guid);
  return 1;
}

/// The cook has put a table of the folder's GUIDs in place of its path.
Result<int> Files::find_folder() {
  if (!lua_istable(lua_, 1)) {
    return fail("write assets.folder(\"assets/…\") in full, so that the cook can find the folder");
  }
  lua_newtable(lua_);
  for (lua_Integer index = 1; lua_rawgeti(lua_, 1, index) == LUA_TNUMBER; ++index) {
    const Guid asset{static_cast<std::uint64_t>(lua_tointeger(lua_, -1))};
    lua_pop(lua_, 1);
    push(lua_, HELIO_TRY(assets_.catalog().resolve(asset, {}, {}))->guid);
    lua_rawseti(lua_, -2, index);
  }
  lua_pop(lua_, 1);
  return 1;
}

Result<int> Files::require() {
  const std::string path = module_path(HELIO_TRY(string_argument(lua_, 1, "require")));
  const Guid file = HELIO_TRY(assets_.catalog().resolve({}, path, asset_type::script))->guid;
  push_reference(lua_, HELIO_TRY(load(file)));
  return 1;
}

}  // namespace helio::lua
