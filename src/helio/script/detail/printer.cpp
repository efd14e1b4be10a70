#include "helio/script/detail/printer.hpp"

#include <cmath>

#include "helio/script/detail/constants.hpp"

namespace helio::lua {
namespace {

constexpr std::size_t deepest_shown = 3;
constexpr std::size_t longest_shown = 600;
constexpr std::size_t longest_literal = std::size_t{64} << 20;

std::string lua_string(std::string_view string) {
  std::string out = "\"";
  for (const char letter : string) {
    if (letter == '"' || letter == '\\' || letter == '\n') {
      out += {'\\', letter == '\n' ? 'n' : letter};
    } else if (static_cast<unsigned char>(letter) < ' ' || letter == '\x7f') {
      out += text("\\{:03}", static_cast<int>(letter));
    } else {
      out += letter;
    }
  }
  return out + '"';
}

bool is_identifier(std::string_view name) {
  const auto fits = [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; };
  return !name.empty() && std::isdigit(static_cast<unsigned char>(name.front())) == 0 &&
         std::ranges::all_of(name, fits);
}

}  // namespace

std::string Printer::readable(int index) const {
  std::string out;
  const Status appended = append(lua_absindex(lua_, index), Wording::Readable, 0, out);
  return appended ? out : text("({})", appended.error().message);
}

Result<std::string> Printer::literal(int index) const {
  std::string out;
  HELIO_TRY(append(lua_absindex(lua_, index), Wording::Literal, 0, out));
  return out;
}

std::string Printer::number(int index, Wording wording) const {
  if (lua_isinteger(lua_, index) != 0) {
    const lua_Integer whole = lua_tointeger(lua_, index);
    return whole == LUA_MININTEGER ? "math.mininteger" : text("{}", whole);
  }
  const double value = lua_tonumber(lua_, index);
  if (!std::isfinite(value)) {
    return std::isnan(value) ? "0/0" : (value > 0 ? "math.huge" : "-math.huge");
  }
  // Most came from a field, whose float has fewer digits.
  const auto single = static_cast<float>(value);
  const std::string digits =
      wording == Wording::Readable && single == value ? text("{}", single) : text("{}", value);
  return digits.find_first_of(".e") == std::string::npos ? digits + ".0" : digits;
}

std::string Printer::box(const Box& value, Wording wording) const {
  if (value.kind == Kind::Asset) {
    return text("asset({})", lua_string(scene_.assets().path_of(value.as<Guid>())));
  }
  if (!is_vector(value.kind)) {
    return "nil";
  }
  const Type& type = vector_type(value.kind);
  std::string out = text("{}(", type.name);
  for (const float part : std::span(value.parts).first(type.size / sizeof(float))) {
    out += wording == Wording::Literal && !std::isfinite(part) ? text("{}/0, ", part > 0 ? 1 : -1)
                                                               : text("{}, ", part);
  }
  return out.replace(out.size() - 2, 2, ")");
}

std::string Printer::view(View value, Wording wording) const {
  const std::string_view scope = bindings_.name_of(value);
  const std::string shown =
      bindings_.is_handle(value)
          ? std::string(scope)
          : text("{}({})", scope,
                 scene_.valid(value.entity) ? scene_.uid_of(value.entity) : "destroyed");
  return wording == Wording::Readable
             ? shown
             : text(R"(ref('_view({}, {}, "{}")', {}))", value.entity.index,
                    value.entity.generation, scope, lua_string(shown));
}

Status Printer::append(int index, Wording wording, std::size_t depth, std::string& out) const {
  switch (lua_type(lua_, index)) {
    case LUA_TBOOLEAN:
      out += lua_toboolean(lua_, index) != 0 ? "true" : "false";
      break;
    case LUA_TNUMBER:
      out += number(index, wording);
      break;
    case LUA_TSTRING:
      out += lua_string(string_at(lua_, index));
      break;
    case LUA_TUSERDATA:
      out += box(*box_at(lua_, index), wording);
      break;
    case LUA_TLIGHTUSERDATA:
      out += view(view_at(lua_, index), wording);
      break;
    case LUA_TTABLE:
      return append_table(index, wording, depth + 1, out);
    case LUA_TFUNCTION:
      if (wording == Wording::Literal) {
        return fail("a function cannot leave the game");
      }
      out += "function";
      break;
    default:
      out += "nil";
  }
  return {};
}

Status Printer::append_table(int index, Wording wording, std::size_t depth,
                             std::string& out) const {
  const bool whole = wording == Wording::Literal;
  if (const ScriptInstance* const instance = instances_.with_self(index);
      instance != nullptr && (whole || depth > 1)) {
    const std::string shown = text("{} of {}", instance->own_name(), instances_.uid_of(*instance));
    out += whole ? text("ref('_script({})', {})", instance->serial, lua_string(shown)) : shown;
    return {};
  }
  if (depth > (whole ? Value::max_depth : deepest_shown) || out.size() > longest_literal) {
    out += "{ … }";
    return whole ? fail("the table contains itself, or is too large to copy") : Status();
  }
  HELIO_TRY(reserve_stack(lua_));
  const StackScope scope(lua_);
  push_contents(lua_, index);
  const int table = lua_gettop(lua_);
  std::vector<Key> keys;
  HELIO_TRY(sort_keys(lua_, table, keys));
  out += '{';
  for (long double count = 0; const Key& key : keys) {
    out += count++ > 0 ? ", " : " ";
    if (!whole && out.size() > longest_shown) {
      out += "…";
      break;
    }
    push(lua_, key);
    if (!whole && is_identifier(key.string)) {
      out += text("{} = ", key.string);
    } else if (whole || !key.integer || key.number != count) {
      out += '[';
      HELIO_TRY(append(table + 1, wording, depth, out));
      out += "] = ";
    }
    lua_rawget(lua_, table);
    HELIO_TRY(append(table + 1, wording, depth, out));
    lua_pop(lua_, 1);
  }
  out += keys.empty() ? "}" : " }";
  return {};
}

void Printer::flatten(int index, const std::string& path, const StateVisitor& visit) {
  constexpr std::size_t longest_path = 400;
  std::vector<Key> keys;
  if (!flattened_.insert(lua_topointer(lua_, index)).second || path.size() > longest_path ||
      !reserve_stack(lua_) || !sort_keys(lua_, index, keys)) {
    return;
  }
  for (const Key& key : keys) {
    const StackScope scope(lua_);
    push(lua_, key);
    const std::string below = is_identifier(key.string) ? text("{}.{}", path, key.string)
                                                        : text("{}[{}]", path, readable(-1));
    const bool is_table = lua_rawget(lua_, index) == LUA_TTABLE;
    const int value = lua_gettop(lua_);
    if (is_table && instances_.with_self(value) == nullptr && !push_contents(lua_, value)) {
      flatten(value, below, visit);
    } else {
      visit(below, lua_type(lua_, value) == LUA_TNUMBER ? number(value, Wording::Literal)
                                                        : readable(value));
    }
  }
}

}  // namespace helio::lua
