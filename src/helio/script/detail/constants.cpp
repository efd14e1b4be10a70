#include "helio/script/detail/constants.hpp"

#include "helio/script/detail/values.hpp"

namespace helio::lua {
namespace {

bool push_counterpart(lua_State* lua, int index, Slot map) {
  index = lua_absindex(lua, index);
  push(lua, map);
  lua_pushvalue(lua, index);
  const bool found = lua_rawget(lua, -2) != LUA_TNIL;
  if (!found) {
    lua_copy(lua, index, -1);
  }
  lua_remove(lua, -2);
  return found;
}

void set_counterpart(lua_State* lua, Slot map, int key, int value) {
  push(lua, map);
  lua_pushvalue(lua, key);
  lua_pushvalue(lua, value);
  lua_rawset(lua, -3);
  lua_pop(lua, 1);
}

const char* key_name(lua_State* lua) {
  return lua_isstring(lua, 2) != 0 ? lua_tostring(lua, 2) : "?";
}

int refuse_global_write(lua_State* lua) {
  return luaL_error(lua, "cannot set the global \"%s\" once the file has loaded; %s", key_name(lua),
                    where_state_belongs);
}

/// Calls a table's own `__index` function with the table, not with its contents.
int index_as_face(lua_State* lua) {
  lua_pushvalue(lua, lua_upvalueindex(1));
  push_face(lua, 1);
  lua_pushvalue(lua, 2);
  lua_call(lua, 2, 1);
  return 1;
}

/// Lists the tables and functions that are new in a file, breadth first and in key order. Each way
/// to a table is a name of it, and the first is its id.
class Survey {
 public:
  /// `list` and `by_name` are the indices of empty tables.
  Survey(lua_State* lua, int list, int by_name) : lua_(lua), list_(list), by_name_(by_name) {}

  /// Pops a value, and lists it if it is new.
  void add(std::uint64_t name) {
    const int top = lua_gettop(lua_);
    const bool is_table = lua_istable(lua_, top);
    const bool is_own =
        is_table ? !push_contents(lua_, top) && !push_face(lua_, top) : lua_isfunction(lua_, top);
    const bool is_new = is_own && seen_.insert(lua_topointer(lua_, top)).second;
    // Two locals may have one name.
    while (is_new && lua_rawgeti(lua_, by_name_, static_cast<lua_Integer>(name)) != LUA_TNIL) {
      name = hash_number(1, name);
      lua_pop(lua_, 1);
    }
    if (is_own && is_table &&
        lua_rawgeti(lua_, by_name_, static_cast<lua_Integer>(name)) == LUA_TNIL) {
      lua_pushvalue(lua_, top);
      lua_rawseti(lua_, by_name_, static_cast<lua_Integer>(name));
    }
    lua_settop(lua_, top);
    if (is_new) {
      names_.push_back(name);
      lua_rawseti(lua_, list_, size());
    }
    lua_settop(lua_, top - 1);
  }

  Status run() {
    for (lua_Integer next = 1; next <= size(); ++next) {
      const StackScope scope(lua_);
      const bool is_table = lua_rawgeti(lua_, list_, next) == LUA_TTABLE;
      HELIO_TRY(is_table ? visit_table(lua_gettop(lua_), name_of(next))
                         : visit_function(lua_gettop(lua_)));
    }
    return {};
  }

  [[nodiscard]] lua_Integer size() const { return std::ssize(seen_); }
  [[nodiscard]] std::uint64_t name_of(lua_Integer number) const { return names_[number - 1]; }
  [[nodiscard]] std::span<const void* const> variables() const { return variables_; }

 private:
  Status visit_table(int table, std::uint64_t name) {
    if (const Status sorted = sort_keys(lua_, table, keys_); !sorted) {
      return Failure(sorted.error().within("in a table that the file makes"));
    }
    for (const Key& key : keys_) {
      push(lua_, key);
      lua_rawget(lua_, table);
      const bool is_text = key.sort == Key::Sort::String;
      add(hash_number(hash_text(is_text ? key.string : text("[{}]", key.number)), name));
    }
    if (lua_getmetatable(lua_, table) != 0) {
      HELIO_TRY(check_metatable(lua_, -1));
      add(hash_number(hash_text("(metatable)"), name));
    }
    return {};
  }

  Status visit_function(int function) {
    if (lua_iscfunction(lua_, function) != 0) {
      // Of the C functions, only the iterators of `pairs` and `gmatch` capture a table or a string.
      const bool iterator = lua_getupvalue(lua_, function, 1) != nullptr &&
                            (lua_istable(lua_, -1) || lua_isstring(lua_, -1) != 0);
      return iterator ? fail("an iterator cannot outlast the file's load; {}", where_state_belongs)
                      : Status();
    }
    for (int number = 1; const char* const name = lua_getupvalue(lua_, function, number);
         ++number) {
      variables_.push_back(lua_upvalueid(lua_, function, number));
      add(hash_text(name));
    }
    return {};
  }

  lua_State* lua_;
  int list_;
  int by_name_;
  std::vector<std::uint64_t> names_;  ///< Of each in the list.
  std::unordered_set<const void*> seen_;
  std::vector<const void*> variables_;
  std::vector<Key> keys_;
};

void move_to_contents(lua_State* lua, int table) {
  lua_newtable(lua);
  const int contents = lua_gettop(lua);
  copy_fields(lua, table, contents);
  for (lua_pushnil(lua); lua_next(lua, contents) != 0;) {
    lua_copy(lua, -2, -1);
    lua_pushnil(lua);
    lua_rawset(lua, table);
  }
  set_counterpart(lua, Slot::Contents, table, contents);
  set_counterpart(lua, Slot::Faces, contents, table);
}

/// Carries the metatable on top of the stack over to a constant table's new one.
void inherit_metatable(lua_State* lua, int contents, int metatable) {
  push_face(lua, -1);
  set_raw(lua, metatable, "__metatable");
  push_contents(lua, -1);
  copy_fields(lua, -1, metatable);
  lua_newtable(lua);
  if (get_raw(lua, metatable, "__index") == LUA_TFUNCTION) {
    lua_pushcclosure(lua, index_as_face, 1);
  }
  set_raw(lua, -2, "__index");
  lua_setmetatable(lua, contents);
}

void protect(lua_State* lua, int table, lua_CFunction refusal) {
  push_contents(lua, table);
  lua_createtable(lua, 0, 2);
  const int metatable = lua_gettop(lua);
  const int contents = metatable - 1;
  if (lua_getmetatable(lua, table) != 0) {
    inherit_metatable(lua, contents, metatable);
  }
  lua_settop(lua, metatable);
  lua_pushvalue(lua, contents);
  set_raw(lua, metatable, "__index");
  lua_pushcfunction(lua, refusal);
  set_raw(lua, metatable, "__newindex");
  lua_setmetatable(lua, table);
}

}  // namespace

bool push_contents(lua_State* lua, int index) {
  return push_counterpart(lua, index, Slot::Contents);
}

bool push_face(lua_State* lua, int index) {
  return push_counterpart(lua, index, Slot::Faces);
}

Status check_metatable(lua_State* lua, int index) {
  const StackScope scope(lua);
  push_contents(lua, index);
  const int contents = lua_gettop(lua);
  if (get_raw(lua, contents, "__mode") != LUA_TNIL || get_raw(lua, contents, "__gc") != LUA_TNIL) {
    return fail("scripts have no weak tables (__mode) or __gc: they would differ from run to run");
  }
  return {};
}

int refuse_write(lua_State* lua) {
  return luaL_error(lua, "cannot set \"%s\": a file's tables are constant once it has loaded; %s",
                    key_name(lua), where_state_belongs);
}

Status Constants::freeze(Guid file, int globals, int returned) {
  const StackScope scope(lua_);
  lua_newtable(lua_);
  lua_newtable(lua_);
  const int list = lua_gettop(lua_);
  const int by_name = list - 1;
  Survey survey(lua_, list, by_name);
  for (const int root : {globals, returned}) {
    lua_pushvalue(lua_, root);
    survey.add(hash_text(root == globals ? "_ENV" : "return"));
  }
  HELIO_TRY(survey.run());

  const auto each_table = [&](auto visit) {
    for (std::uint32_t number = 1; number <= survey.size(); ++number) {
      if (lua_rawgeti(lua_, list, number) == LUA_TTABLE) {
        visit(list + 1, number);
      }
      lua_settop(lua_, list);
    }
  };
  // In two passes, since a table's metatable may come before it in the list, or after.
  each_table([&](int table, std::uint32_t number) {
    move_to_contents(lua_, table);
    ids_[lua_topointer(lua_, table)] = {file, survey.name_of(number)};
  });
  each_table([&](int table, std::uint32_t number) {
    protect(lua_, table, number == 1 ? refuse_global_write : refuse_write);
  });
  variables_.insert(survey.variables().begin(), survey.variables().end());
  push(lua_, Slot::Constants);
  lua_pushvalue(lua_, by_name);
  lua_rawseti(lua_, -2, static_cast<lua_Integer>(file.value));
  return {};
}

std::optional<ConstantId> Constants::id_of(int index) const {
  const auto found = ids_.find(lua_topointer(lua_, index));
  return found != ids_.end() ? std::optional(found->second) : std::nullopt;
}

void Constants::push_constant(ConstantId id) const {
  push(lua_, Slot::Constants);
  lua_rawgeti(lua_, -1, static_cast<lua_Integer>(id.file.value));
  lua_rawgeti(lua_, -1, static_cast<lua_Integer>(id.name));
  lua_replace(lua_, -3);
  lua_pop(lua_, 1);
}

Result<int> Constants::check_write() {
  const std::string_view name = HELIO_TRY(string_argument(lua_, 1, "an assignment"));
  lua_Debug caller;
  if (lua_getstack(lua_, 1, &caller) == 0) {
    return 0;
  }
  lua_getinfo(lua_, "f", &caller);
  for (int number = 1; const char* const captured = lua_getupvalue(lua_, -1, number); ++number) {
    lua_pop(lua_, 1);
    if (captured == name && variables_.contains(lua_upvalueid(lua_, -1, number))) {
      return fail("cannot set the file-level local \"{}\" once the file has loaded; {}", name,
                  where_state_belongs);
    }
  }
  return 0;
}

}  // namespace helio::lua
