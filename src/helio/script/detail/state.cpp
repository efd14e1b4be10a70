#include "helio/script/detail/state.hpp"

#include <algorithm>

namespace helio::lua {
namespace {

static_assert(std::to_underlying(Kind::Vec2) == 6 && std::to_underlying(Kind::Asset) == 11,
              "saves hold the kinds of boxes by number");

enum class Tag : std::uint8_t {
  None,
  False,
  True,
  Integer,
  Number,
  String,
  View,
  Box,
  Table,
  Constant,
  Script,  ///< Only as a metatable: that of a script's instances.
};

constexpr std::size_t no_parent = std::numeric_limits<std::size_t>::max();
constexpr Key metatable_key{.sort = Key::Sort::String, .string = "(metatable)"};

int push_new_table(lua_State* lua) {
  lua_newtable(lua);
  return lua_gettop(lua);
}

}  // namespace

Status check_data(lua_State* lua, int index) {
  const Box* const box = box_at(lua, index);
  if (lua_isfunction(lua, index)) {
    return fail("state is data, not a function; keep the name of a method instead");
  }
  if (box != nullptr && box->kind == Kind::Dynamic) {
    return fail("state is data, not a property's declaration");
  }
  return {};
}

Failure damaged_state() {
  return fail("the snapshot's state for \"{}\" is damaged", ScriptHost::module_name);
}

StateWriter::StateWriter(const Files& files, const Bindings& bindings, ByteWriter& out,
                         bool entities)
    : lua_(files.state()),
      constants_(files.constants()),
      bindings_(bindings),
      out_(out),
      entities_(entities),
      scope_(lua_),
      tables_(push_new_table(lua_)) {}

Status StateWriter::write(int reference, const Root& root) {
  const StackScope scope(lua_);
  root_ = root;
  push_reference(lua_, reference);
  write_table_reference(lua_gettop(lua_), {no_parent});
  while (written_ < origins_.size()) {
    HELIO_TRY(write_fields(written_++));
  }
  return {};
}

Status StateWriter::write_value(int index, const Origin& origin) {
  if (const Status data = check_data(lua_, index); !data) {
    return refusal(origin, data.error().message);
  }
  const auto write = [&](Tag tag, auto payload) {
    out_.write(tag);
    out_.write(payload);
  };
  switch (lua_type(lua_, index)) {
    case LUA_TBOOLEAN:
      out_.write(lua_toboolean(lua_, index) != 0 ? Tag::True : Tag::False);
      break;
    case LUA_TNUMBER:
      if (lua_isinteger(lua_, index) != 0) {
        write(Tag::Integer, lua_tointeger(lua_, index));
      } else {
        write(Tag::Number, lua_tonumber(lua_, index));
      }
      break;
    case LUA_TSTRING:
      out_.write(Tag::String);
      out_.write_text(string_at(lua_, index));
      break;
    case LUA_TLIGHTUSERDATA:
      if (!entities_) {
        return refusal(origin, "an entity lasts only for its run; keep its uid or its name");
      }
      write(Tag::View, view_at(lua_, index).entity);
      out_.write_text(view_at(lua_, index).scope != 0 ? bindings_.name_of(view_at(lua_, index))
                                                      : "");
      break;
    case LUA_TUSERDATA:
      write(Tag::Box, box_at(lua_, index)->kind);
      out_.write(box_at(lua_, index)->parts);
      break;
    default:
      write_table_reference(index, origin);
  }
  return {};
}

void StateWriter::write_table_reference(int index, const Origin& origin) {
  if (const std::optional<ConstantId> id = constants_.id_of(index)) {
    out_.write(Tag::Constant);
    out_.write(id->file);
    out_.write(id->name);
    return;
  }
  const auto [entry, is_new] = numbers_.try_emplace(lua_topointer(lua_, index), origins_.size());
  if (is_new) {
    origins_.push_back(origin);
    lua_pushvalue(lua_, index);
    lua_rawseti(lua_, tables_, std::ssize(origins_));
  }
  out_.write(Tag::Table);
  out_.write_count(entry->second);
}

Status StateWriter::write_fields(std::size_t number) {
  const StackScope scope(lua_);
  lua_rawgeti(lua_, tables_, static_cast<lua_Integer>(number) + 1);
  const int table = lua_gettop(lua_);
  const auto allowed = [](const Key& key) { return key.integer || key.sort == Key::Sort::String; };
  if (!sort_keys(lua_, table, keys_) || !std::ranges::all_of(keys_, allowed)) {
    return refusal(origins_[number], "its keys must be strings or integers, such as entity.uid");
  }
  out_.write_count(keys_.size());
  for (const Key& key : keys_) {
    push(lua_, key);
    HELIO_TRY(write_value(table + 1, {}));
    lua_rawget(lua_, table);
    HELIO_TRY(write_value(table + 1, {number, key}));
    lua_pop(lua_, 1);
  }
  write_metatable(table, number);
  return {};
}

void StateWriter::write_metatable(int table, std::size_t number) {
  if (lua_getmetatable(lua_, table) == 0) {
    out_.write(Tag::None);
  } else if (get_raw(lua_, table + 1, "__script") == LUA_TNUMBER) {
    out_.write(Tag::Script);
    out_.write(lua_tointeger(lua_, -1));
  } else {
    push_face(lua_, table + 1);
    write_table_reference(lua_gettop(lua_), {number, metatable_key});
  }
}

Failure StateWriter::refusal(Origin origin, std::string_view cause) const {
  constexpr std::size_t longest_path = 200;
  std::string path;
  for (; origin.parent != no_parent && path.size() < longest_path;
       origin = origins_[origin.parent]) {
    path.insert(0, origin.key.integer ? text("[{}]", static_cast<lua_Integer>(origin.key.number))
                                      : text(".{}", origin.key.string));
  }
  path.erase(0, root_.name.empty() ? 1 : 0);  // Its first key then names it.
  return fail_at(root_.file, {}, "{}{}{}{} cannot be saved: {}",
                 root_.node.empty() ? "" : text("node \"{}\": ", root_.node), root_.name,
                 origin.parent != no_parent ? "…" : "", path, cause);
}

StateReader::StateReader(Files& files, const Bindings& bindings, ByteReader& in, EntityMap now)
    : lua_(files.state()),
      files_(files),
      bindings_(bindings),
      in_(in),
      now_(std::move(now)),
      scope_(lua_),
      tables_(push_new_table(lua_)) {}

Status StateReader::read(std::string_view root) {
  root_ = root;
  path_.clear();
  HELIO_TRY(push_value());
  if (!lua_istable(lua_, -1)) {
    return damaged_state();
  }
  while (filled_ < made_) {
    const StackScope scope(lua_);
    lua_rawgeti(lua_, tables_, ++filled_);
    HELIO_TRY(read_fields(lua_gettop(lua_)));
  }
  return {};
}

Status StateReader::push_value() {
  switch (const auto tag = in_.read<Tag>()) {
    case Tag::None:
      lua_pushnil(lua_);
      break;
    case Tag::False:
    case Tag::True:
      lua_pushboolean(lua_, tag == Tag::True ? 1 : 0);
      break;
    case Tag::Integer:
      lua_pushinteger(lua_, in_.read<lua_Integer>());
      break;
    case Tag::Number:
      lua_pushnumber(lua_, in_.read<lua_Number>());
      break;
    case Tag::String:
      push(lua_, in_.read_text());
      break;
    case Tag::View:
      return push_view();
    case Tag::Box:
      return push_box();
    case Tag::Table: {
      const std::uint64_t number = in_.read_number();
      if (std::cmp_greater(number, made_)) {
        return damaged_state();
      }
      if (std::cmp_equal(number, made_)) {
        lua_newtable(lua_);
        lua_rawseti(lua_, tables_, ++made_);
        paths_.push_back(path_);
      }
      lua_rawgeti(lua_, tables_, static_cast<lua_Integer>(number) + 1);
      break;
    }
    case Tag::Constant:
      return push_constant();
    case Tag::Script:
      return push_script();
    default:
      return damaged_state();
  }
  return in_.ok() ? Status() : damaged_state();
}

Status StateReader::push_view() {
  const auto entity = in_.read<Entity>();
  const std::string_view name = in_.read_text();
  if (!in_.ok() || entity.index >= View::index_limit) {
    return damaged_state();
  }
  std::optional<View> view = name.empty() ? View{entity} : bindings_.view_named(name, entity);
  if (!view) {
    return push_lost(text("a {}", name));
  }
  view->entity = now_ && !bindings_.is_handle(*view) ? now_(entity) : entity;
  push(lua_, *view);
  return {};
}

Status StateReader::push_box() {
  const auto kind = in_.read<Kind>();
  const Box box{in_.read<decltype(Box::parts)>(), kind};
  if (!in_.ok() || (!is_vector(kind) && kind != Kind::Asset)) {
    return damaged_state();
  }
  if (kind == Kind::Asset && is_lost(box.as<Guid>())) {
    return push_lost("an asset");
  }
  push(lua_, box);
  return {};
}

Status StateReader::push_constant() {
  const ConstantId id{in_.read<Guid>(), in_.read<std::uint64_t>()};
  if (id.file && is_lost(id.file)) {
    return push_lost("a table of a Lua file");
  }
  if (id.file) {
    HELIO_TRY(files_.load(id.file));
  }
  files_.constants().push_constant(id);
  if (lua_istable(lua_, -1)) {
    return {};
  }
  lua_pop(lua_, 1);
  return push_lost("a table of " + files_.assets().path_of(id.file));
}

Status StateReader::push_script() {
  const auto file = in_.read<Guid>();
  if (is_lost(file)) {
    return push_lost("a script");
  }
  push_reference(lua_, HELIO_TRY(files_.script(file))->metatable);
  return {};
}

bool StateReader::is_lost(Guid asset) const {
  return now_ && files_.assets().catalog().find(asset) == nullptr;
}

Status StateReader::push_lost(std::string_view what) {
  if (!now_) {
    return damaged_state();
  }
  const std::string warning =
      text("{}{} was {} that the game no longer has; it is nil", root_, path_, what);
  if (losses_.insert(warning).second) {
    files_.log().warn(warning);
  }
  lua_pushnil(lua_);
  return {};
}

Status StateReader::read_fields(int table) {
  const auto go_to = [&](std::string_view step) {
    constexpr std::size_t longest_path = 200;
    path_ = (paths_[filled_ - 1] + std::string(step)).substr(0, longest_path);
  };
  for (std::size_t left = in_.read_count(); left > 0; --left) {
    HELIO_TRY(push_value());
    if (lua_type(lua_, -1) != LUA_TSTRING && lua_isinteger(lua_, -1) == 0) {
      return damaged_state();
    }
    if (now_) {
      go_to(lua_isinteger(lua_, -1) != 0 ? text("[{}]", lua_tointeger(lua_, -1))
                                         : text(".{}", string_at(lua_, -1)));
    }
    HELIO_TRY(push_value());
    lua_rawset(lua_, table);
  }
  go_to(now_ ? "'s metatable" : "");
  HELIO_TRY(push_value());
  if (!lua_istable(lua_, -1)) {
    return lua_isnil(lua_, -1) ? Status() : damaged_state();
  }
  push_contents(lua_, -1);
  lua_setmetatable(lua_, table);
  return {};
}

}  // namespace helio::lua
