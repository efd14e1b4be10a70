// Three things in Lua would break replays and have no hook in its VM, so the cook turns them into
// calls. Lines keep their numbers.
//
//   x = 1     write("x"); x = 1    Where `x` is a local of an enclosing function. The call fails if
//                                  the variable is left over from loading a file.
//   a ^ b     power(a, b)          Lua's calls the C library, whose last bit varies.
//   #t        length(t, "t")       Lua's depends on the table's history if it has holes.
//
// The rewritten chunk takes those three functions as its arguments, in that order.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "helio/script/compile.hpp"
#include "helio/script/detail/lexer.hpp"

namespace helio::lua {

/// A cooked script is this number, then the rewritten source.
inline constexpr std::uint32_t cooked_script_version = 1;

struct FileReference {
  NamedBy by = NamedBy::Asset;
  Token literal;
};

struct Rewritten {
  std::string source;
  std::vector<FileReference> references;
};

/// Gives the Lua that takes the place of the literal in `assets.folder("…")`.
using ExpandFolder = std::function<Result<std::string>(const Token& literal)>;

/// `source` is as `tokenize` needs it. Fails if a function that names assets has no literal.
Result<Rewritten> rewrite(std::string_view source, const ExpandFolder& expand_folder);

/// The file that `require(name)` means: `a.b`, `a/b` and `a/b.lua` are all `a/b.lua`.
std::string module_path(std::string_view name);

}  // namespace helio::lua
