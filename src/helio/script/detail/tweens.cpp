// The part of `Timers` that is `self:tween`. It reads and writes its field as a script would, so it
// reaches computed ones too, and is held to the same ranges.
#include <charconv>

#include "helio/script/detail/constants.hpp"
#include "helio/script/detail/timers.hpp"

namespace helio::lua {
namespace {

/// The places in a tween's list.
enum TweenItem : std::uint8_t { Target = 1, ComponentName, FieldName, From, To, EaseName };

enum class Ease : std::uint8_t { Linear, In, Out, InOut };

struct TweenOptions {
  Ease ease = Ease::Linear;
  std::string done;
};

void describe(Description<Ease>& type) {
  type.choices({"linear", "in", "out", "in_out"});
}

void describe(Description<TweenOptions>& type) {
  type.field("ease", &TweenOptions::ease).field("done", &TweenOptions::done);
}

double eased(std::string_view ease, double share) {
  if (ease == "in") {
    return share * share;
  }
  if (ease == "out") {
    return share * (2 - share);
  }
  return ease == "in_out" ? share * share * (3 - 2 * share) : share;
}

/// Pushes the component, or nil, of the tween whose list is at `list`.
void push_component(lua_State* lua, int list) {
  lua_rawgeti(lua, list, Target);
  lua_rawgeti(lua, list, ComponentName);
  lua_gettable(lua, -2);
}

/// If the tween is of a uniform, as in `Materials.sway` or `Materials.2.sway`, this pushes
/// `method`, the component and the uniform's name, and gives the number of the entry.
std::optional<lua_Integer> push_uniform_call(lua_State* lua, int list, int component,
                                             const char* method) {
  lua_rawgeti(lua, list, ComponentName);
  lua_rawgeti(lua, list, FieldName);
  const std::string_view type = string_at(lua, -2);
  std::string_view name = string_at(lua, -1);
  lua_pop(lua, 2);  // The list keeps them.
  if (type != "Materials" && type != "PostProcess") {
    return std::nullopt;
  }
  lua_Integer entry = 1;
  if (const std::size_t dot = name.find('.');
      dot != std::string_view::npos &&
      std::from_chars(&name.front(), &name[dot], entry).ptr == &name[dot]) {
    name.remove_prefix(dot + 1);
  }
  lua_getfield(lua, component, method);
  lua_pushvalue(lua, component);
  push(lua, name);
  return entry;
}

/// Pushes what the tween moves.
void push_tweened(lua_State* lua, int list, int component) {
  if (const std::optional<lua_Integer> entry = push_uniform_call(lua, list, component, "get")) {
    lua_pushinteger(lua, *entry);
    lua_call(lua, 3, 1);
  } else {
    lua_rawgeti(lua, list, FieldName);
    lua_gettable(lua, component);
  }
}

void set_tweened(lua_State* lua, int list, int component, int value) {
  if (const std::optional<lua_Integer> entry = push_uniform_call(lua, list, component, "set")) {
    lua_pushvalue(lua, value);
    lua_pushinteger(lua, *entry);
    lua_call(lua, 4, 0);
  } else {
    lua_rawgeti(lua, list, FieldName);
    lua_pushvalue(lua, value);
    lua_settable(lua, component);
  }
}

bool same_item(lua_State* lua, int left, int right, TweenItem item) {
  const StackScope scope(lua);
  lua_rawgeti(lua, left, item);
  lua_rawgeti(lua, right, item);
  return lua_rawequal(lua, -1, -2) != 0;
}

}  // namespace

/// Takes `self, entity, path, to, seconds, options`. Reading the field may raise an error, so this
/// makes the list, and leaves the rest to `enter_tween`, which is its upvalue.
int Timers::start_tween(lua_State* lua) {
  lua_settop(lua, 6);
  const std::string_view path = lua_type(lua, 3) == LUA_TSTRING ? string_at(lua, 3) : "";
  const std::size_t dot = path.find('.');
  if (!lua_islightuserdata(lua, 2) || view_at(lua, 2).scope != 0 || dot == std::string_view::npos) {
    return luaL_error(lua, R"(write self:tween(entity, "Transform.position", to, seconds))");
  }
  lua_createtable(lua, EaseName, 0);
  const int list = lua_gettop(lua);
  lua_pushvalue(lua, 2);
  push(lua, path.substr(0, dot));
  push(lua, path.substr(dot + 1));
  for (const TweenItem item : {FieldName, ComponentName, Target}) {
    lua_rawseti(lua, list, item);
  }
  push_component(lua, list);
  if (lua_isnil(lua, -1)) {
    return luaL_error(lua, "tween: the entity has no component for %s", lua_tostring(lua, 3));
  }
  const int component = lua_gettop(lua);
  push_tweened(lua, list, component);
  const Box* const from = box_at(lua, -1);
  const Box* const to = box_at(lua, 4);
  if (from != nullptr ? !is_vector(from->kind) || to == nullptr || to->kind != from->kind
                      : lua_type(lua, -1) != LUA_TNUMBER || lua_type(lua, 4) != LUA_TNUMBER) {
    return luaL_error(lua, "tween: %s is %s, which cannot go over into %s", lua_tostring(lua, 3),
                      type_phrase(lua, -1), type_phrase(lua, 4));
  }
  // Writing both ends finds, at this line, a field that is read-only or a value out of its range.
  for (const int end : {4, lua_gettop(lua)}) {
    set_tweened(lua, list, component, end);
  }
  lua_rawseti(lua, list, From);
  lua_pushvalue(lua, 4);
  lua_rawseti(lua, list, To);
  lua_settop(lua, list);
  lua_pushvalue(lua, lua_upvalueindex(1));
  lua_insert(lua, 1);
  lua_call(lua, list, 1);
  return 1;
}

Result<int> Timers::enter_tween() {
  constexpr int list = 7;
  ScriptInstance* const owner = HELIO_TRY(instances_.receiver("tween"));
  const double ticks = HELIO_TRY(within("tween", ticks_at(5)));
  TweenOptions options;
  HELIO_TRY(
      within("tween", instances_.marshal().read_object(6, type_of<TweenOptions>(), &options)));
  if (!options.done.empty()) {
    HELIO_TRY(within("tween", instances_.check_method(*owner, options.done)));
  }
  push(lua_, type_of<Ease>().choices[std::to_underlying(options.ease)]);
  lua_rawseti(lua_, list, EaseName);

  for (auto entry = by_owner_.lower_bound({owner->serial, 0});
       entry != by_owner_.end() && entry->first == owner->serial;) {
    const auto other = timers_.find((entry++)->second);
    push_reference(lua_, other->second.arguments);
    const auto is_same = [&](TweenItem item) { return same_item(lua_, list, list + 1, item); };
    if (other->second.kind == TimerKind::Tween &&
        std::ranges::all_of(std::array{Target, ComponentName, FieldName}, is_same)) {
      erase(other);
    }
    lua_settop(lua_, list);
  }
  enter(++last_id_, {.owner = owner,
                     .kind = TimerKind::Tween,
                     .method = std::pmr::string(options.done, &memory_),
                     .due = now_for(*owner) + ticks,
                     .period = ticks,
                     .arguments = take_reference(lua_)});
  lua_pushinteger(lua_, last_id_);
  return 1;
}

/// Takes the list, and how much of the time has passed.
int Timers::move_tween(lua_State* lua) {
  const double passed = lua_tonumber(lua, 2);
  lua_rawgeti(lua, 1, EaseName);
  const double share = eased(luaL_checkstring(lua, -1), passed);
  push_component(lua, 1);
  if (lua_isnil(lua, -1)) {
    return 0;
  }
  const int component = lua_gettop(lua);
  lua_rawgeti(lua, 1, From);
  lua_rawgeti(lua, 1, To);
  const int from = component + 1;
  if (const Box* const box = box_at(lua, from); passed < 1 && box != nullptr) {
    lua_getfield(lua, from, box->kind == Kind::Quat ? "slerp" : "lerp");
    lua_insert(lua, from);
    lua_pushnumber(lua, share);
    lua_call(lua, 3, 1);
  } else if (passed < 1) {
    const double start = lua_tonumber(lua, from);
    const double value = start + (lua_tonumber(lua, from + 1) - start) * share;
    lua_pushnumber(lua, lua_isinteger(lua, from) != 0 ? std::round(value) : value);
  }
  set_tweened(lua, 1, component, lua_gettop(lua));
  return 0;
}

void Timers::fire_tween(ById::iterator timer) {
  const std::int64_t id = timer->first;
  ScriptInstance& owner = *timer->second.owner;
  const std::pmr::string done(timer->second.method, &memory_);
  const double left = timer->second.due - clock_of(owner).now;
  const StackScope scope(lua_);
  lua_pushcfunction(lua_, move_tween);
  push_reference(lua_, timer->second.arguments);
  lua_rawgeti(lua_, -1, Target);
  if (!lua_islightuserdata(lua_, -1) || !scene_.valid(view_at(lua_, -1).entity) || owner.stopped ||
      !scene_.valid(owner.node)) {
    erase(timer);
    return;
  }
  lua_pop(lua_, 1);
  lua_pushnumber(lua_, left <= slack ? 1 : std::max(1 - left / timer->second.period, 0.0));
  instances_.call_for(owner, 2);
  if (timer = timers_.find(id); timer != timers_.end() && left <= slack) {
    erase(timer);
    instances_.call(owner, done);
  }
}

}  // namespace helio::lua
