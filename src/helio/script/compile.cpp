#include "helio/script/compile.hpp"

#include <algorithm>
#include <charconv>
#include <memory>

#include <lua.hpp>

#include "helio/core/hash.hpp"
#include "helio/script/detail/rewriter.hpp"

namespace helio {
namespace {

/// Without a byte order mark or the text of a `#!` line, and with every line break as `\n`.
/// `origins` gets the place in `file` of each byte.
std::string normalized(std::string_view file, std::vector<std::size_t>& origins) {
  std::string_view source = without_bom(file);
  if (source.starts_with("#!")) {
    source.remove_prefix(std::min(source.find_first_of("\r\n"), source.size()));
  }
  std::string clean;
  for (std::size_t i = 0; i < source.size(); ++i) {
    if (source.substr(i, 2) != "\r\n") {
      clean += source[i] == '\r' ? '\n' : source[i];
      origins.push_back(file.size() - source.size() + i);
    }
  }
  return clean;
}

/// Leaves the compiled chunk on the stack.
Status parse(lua_State* lua, std::string_view source) {
  if (luaL_loadbufferx(lua, source.data(), source.size(), "=", "t") == LUA_OK) {
    return {};
  }
  std::string_view message = lua_tostring(lua, -1);  // ":line: cause", as the chunk has no name.
  Place place;
  if (message.starts_with(':')) {
    std::from_chars(&message[1], std::to_address(message.end()), place.line);
    message.remove_prefix(message.find(' ') + 1);
  }
  return fail_at({}, place, "{}", message);
}

Result<std::string> value_of_literal(lua_State* lua, std::string_view literal) {
  HELIO_TRY(parse(lua, text("return {}", literal)));
  lua_call(lua, 0, 1);
  std::size_t size = 0;
  const char* const characters = lua_tolstring(lua, -1, &size);
  std::string value(characters, size);
  lua_pop(lua, 1);
  return value;
}

/// A table of the GUIDs in the folder that `literal` names, on as many lines as that has.
Result<std::string> folder_table(lua_State* lua, const lua::Token& literal,
                                 const ListFolder& list_folder) {
  const std::string folder = HELIO_TRY(value_of_literal(lua, literal.text));
  const Result<std::vector<Guid>> assets = list_folder ? list_folder(folder) : std::vector<Guid>();
  if (!assets) {
    return fail_at({}, literal.place, "{}", assets.error().message);
  }
  std::string table = "{";
  for (const Guid asset : *assets) {
    table += text("0x{},", to_hex(asset.value));
  }
  return table.append(std::ranges::count(literal.text, '\n'), '\n') + "}";
}

Result<CompiledScript> compile(std::string_view file, const ListFolder& list_folder) {
  if (file.starts_with("\xff\xfe") || file.starts_with("\xfe\xff")) {
    return fail("the file is UTF-16; save it as UTF-8");
  }
  const std::unique_ptr<lua_State, decltype(&lua_close)> state(luaL_newstate(), lua_close);
  std::vector<std::size_t> origins;
  const std::string source = normalized(file, origins);
  HELIO_TRY(parse(state.get(), source));
  const lua::Rewritten rewritten = HELIO_TRY(lua::rewrite(source, [&](const lua::Token& literal) {
    return folder_table(state.get(), literal, list_folder);
  }));
  HELIO_TRY(parse(state.get(), rewritten.source));  // It may have gone past a limit of Lua's.

  CompiledScript script;
  for (const auto& [by, literal] : rewritten.references) {
    const std::string name = HELIO_TRY(value_of_literal(state.get(), literal.text));
    const auto first = static_cast<std::size_t>(literal.text.data() - source.data());
    script.assets.push_back({by == NamedBy::Require ? lua::module_path(name) : name, literal.place,
                             by, origins[first], origins[first + literal.text.size() - 1] + 1});
  }
  ByteWriter out;
  out.write(lua::cooked_script_version);
  out.write_text(rewritten.source);
  script.cooked = out.take();
  return script;
}

}  // namespace

Result<CompiledScript> compile_script(std::string_view source, std::string_view path,
                                      const ListFolder& list_folder) {
  return in_file(path, compile(source, list_folder));
}

}  // namespace helio
