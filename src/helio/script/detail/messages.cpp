// The part of `Instances` that scripts call: finding each other, and sending messages.
#include "helio/script/detail/instances.hpp"

namespace helio::lua {

std::string_view ScriptInstance::own_name() const {
  const std::string_view file = std::string_view(script->path).substr(script->path.rfind('/') + 1);
  return name.empty() ? file.substr(0, file.rfind('.')) : name;
}

std::pmr::string Instances::callback_for(std::string_view event) {
  std::pmr::string method("on_", &memory_);
  method.append(event);
  return method;
}

ScriptInstance* Instances::with_self(int index) const {
  const auto found =
      lua_istable(lua_, index) ? by_self_.find(lua_topointer(lua_, index)) : by_self_.end();
  return found != by_self_.end() ? found->second : nullptr;
}

Result<ScriptInstance*> Instances::receiver(std::string_view function) const {
  if (vm_.loading()) {
    return refuse_while_loading(text("self:{}", function));
  }
  ScriptInstance* const self = with_self(1);
  if (self == nullptr) {
    return fail("call {0} with a colon, as self:{0}(…), on a script whose node exists", function);
  }
  return self;
}

const ScriptInstance* Instances::named(Entity node, std::string_view name) const {
  const ScriptInstance* instance = first_on(node);
  while (instance != nullptr && instance->own_name() != name) {
    instance = instance->next_on_node;
  }
  return instance;
}

Status Instances::check_method(const ScriptInstance& instance, std::string_view method) const {
  const StackScope scope(lua_);
  push_reference(lua_, instance.script->methods);
  const int methods = lua_gettop(lua_);
  if (get_raw(lua_, methods, method) == LUA_TFUNCTION) {
    return {};
  }
  std::vector<Key> keys;
  HELIO_TRY(sort_keys(lua_, methods, keys));
  std::vector<std::string_view> known;
  for (const Key& key : keys) {
    if (get_raw(lua_, methods, key.string) == LUA_TFUNCTION && lua_iscfunction(lua_, -1) == 0) {
      known.push_back(key.string);
    }
    lua_pop(lua_, 1);
  }
  return fail("the script has no method \"{}\"{}", method, suggest(method, known));
}

Result<int> Instances::find_script() {
  const Entity node = HELIO_TRY(bindings_.receiver("script"));
  const std::string_view name = HELIO_TRY(string_argument(lua_, 2, "Entity:script"));
  const ScriptInstance* const instance = named(node, name);
  push_reference(lua_, instance != nullptr ? instance->self : LUA_REFNIL);
  return 1;
}

Result<int> Instances::send() {
  const Entity node = HELIO_TRY(bindings_.receiver("send"));
  const std::pmr::string method = callback_for(HELIO_TRY(string_argument(lua_, 2, "Entity:send")));
  for (ScriptInstance* instance = first_on(node); instance != nullptr;
       instance = instance->next_on_node) {
    heard(instance, method);
    call(*instance, method, lua_gettop(lua_) - 2);
  }
  return 0;
}

Result<int> Instances::emit_from_lua() {
  if (vm_.loading()) {
    return refuse_while_loading("world.emit");
  }
  emit(HELIO_TRY(string_argument(lua_, 1, "world.emit")), lua_gettop(lua_) - 1);
  return 0;
}

void Instances::emit(std::string_view event, int arguments) {
  const std::pmr::string method = callback_for(event);
  heard(nullptr, method);
  if (const auto found = listeners_.find(method); found != listeners_.end()) {
    const std::pmr::set<std::int64_t>& serials = found->second;
    // Only `sweep` erases, so the iterator survives the calls. Scripts that they make do not hear.
    for (const std::int64_t limit = next_serial_; const std::int64_t serial : serials) {
      if (serial >= limit) {
        break;
      }
      call(*with_serial(serial), method, arguments);
    }
  }
}

Result<int> Instances::listen() {
  const ScriptInstance& instance = *HELIO_TRY(receiver("listen"));
  const std::pmr::string method = callback_for(HELIO_TRY(string_argument(lua_, 2, "listen")));
  HELIO_TRY(within("listen", check_method(instance, method)));
  listeners_[method].insert(instance.serial);
  return 0;
}

}  // namespace helio::lua
