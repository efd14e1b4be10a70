// The words of a user's expanded shader, and what it declares at its top level. It takes any text:
// what is not GLSL is left for the compiler to refuse.
#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace helio::cooking {

struct GlslToken {
  std::string_view text;  ///< A word, a number, or one other character.
  std::size_t file = 0;
  std::uint32_t line = 0;
  bool is_word = false;
  bool is_member = false;  ///< It names a field, where that is declared or used.
};

struct GlslDeclaration {
  std::span<const GlslToken> tokens;
  std::vector<std::string_view> names;
  bool is_function = false;  ///< With its body.
};

/// 1 for a bracket that opens, and -1 for one that closes.
int nesting_change(const GlslToken& token);

/// Of the directives it follows `#line`, and gives any other that a shader may not have as one
/// token. The tokens point into `source`.
std::vector<GlslToken> read_glsl_tokens(std::string_view source);
std::vector<GlslDeclaration> outline_glsl(std::span<const GlslToken> tokens);

}  // namespace helio::cooking
