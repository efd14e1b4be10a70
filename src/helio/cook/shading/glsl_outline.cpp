#include "helio/cook/shading/glsl_outline.hpp"

#include <algorithm>
#include <charconv>
#include <ranges>

namespace helio::cooking {
namespace {

bool is_glsl_digit(char letter) {
  return letter >= '0' && letter <= '9';
}

bool is_in_glsl_word(char letter) {
  return is_glsl_digit(letter) || letter == '_' || ((letter | 32) >= 'a' && (letter | 32) <= 'z');
}

std::size_t token_length(std::string_view rest) {
  const bool number = is_glsl_digit(rest[rest.size() > 1 && rest[0] == '.' ? 1 : 0]);
  std::size_t length = 1;
  const auto goes_on = [&](char letter) {
    const bool signs_exponent = (letter == '-' || letter == '+') &&
                                (rest[length - 1] | 32) == 'e' && !rest.starts_with("0x") &&
                                !rest.starts_with("0X");
    return is_in_glsl_word(letter) || (number && (letter == '.' || signs_exponent));
  };
  while ((number || is_in_glsl_word(rest[0])) && length < rest.size() && goes_on(rest[length])) {
    ++length;
  }
  return length;
}

/// `#line 12 "3"`, or without the file. `place` is left at the line before.
void follow_line_directive(std::string_view directive, GlslToken& place) {
  const auto read_after = [&](char mark, auto& number) {
    const std::string_view rest = directive.substr(directive.find(mark) + 1);
    std::from_chars(rest.data(), rest.data() + rest.size(), number);
  };
  read_after(' ', place.line);
  read_after('"', place.file);
  --place.line;
}

/// Whether the word at the start of `rest` is being declared, given that it comes where it could.
bool ends_declarator(std::span<const GlslToken> rest) {
  std::size_t next = 1;
  while (next < rest.size() && rest[next].text == "[") {  // A type may have a length too.
    next = std::ranges::find(rest.subspan(next), "]", &GlslToken::text) - rest.begin() + 1;
  }
  return rest[0].is_word && next < rest.size() &&
         std::string_view("(=;,{").contains(rest[next].text);
}

void mark_members(std::span<GlslToken> tokens) {
  bool in_struct = false;
  bool in_body = false;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const std::string_view word = tokens[at].text;
    in_struct = word == "struct" || (in_struct && word != "}");
    in_body = in_struct && (in_body || word == "{");
    tokens[at].is_member =
        (at > 0 && tokens[at - 1].text == ".") || (in_body && ends_declarator(tokens.subspan(at)));
  }
}

/// The one that starts `rest`.
GlslDeclaration read_declaration(std::span<const GlslToken> rest) {
  GlslDeclaration declaration{rest};
  int depth = 0;
  bool in_value = false;
  for (std::size_t at = 0; at < rest.size(); ++at) {
    const std::string_view word = rest[at].text;
    if (depth == 0 && at > 0) {
      in_value = word == "=" || (in_value && word != ",");
      declaration.is_function |= word == "{" && rest[at - 1].text == ")";
      if (!in_value && rest[0].text != "precision" && ends_declarator(rest.subspan(at))) {
        declaration.names.push_back(word);
      }
    }
    depth += nesting_change(rest[at]);
    if (depth <= 0 && (word == ";" || (word == "}" && declaration.is_function))) {
      declaration.tokens = rest.first(at + 1);
      break;
    }
  }
  return declaration;
}

}  // namespace

int nesting_change(const GlslToken& token) {
  return static_cast<int>(std::string_view("([{").contains(token.text)) -
         static_cast<int>(std::string_view(")]}").contains(token.text));
}

std::vector<GlslToken> read_glsl_tokens(std::string_view source) {
  std::vector<GlslToken> tokens;
  GlslToken place;
  for (const auto whole_line : std::views::split(source, '\n')) {
    ++place.line;
    std::string_view rest(whole_line);
    const auto skip_blanks = [&] {
      rest.remove_prefix(std::min(rest.find_first_not_of(" \t\r"), rest.size()));
    };
    skip_blanks();
    if (rest.starts_with("#line ")) {
      follow_line_directive(rest, place);
    } else if (rest.starts_with("#extension") && !rest.contains("GL_GOOGLE_")) {
      tokens.push_back({"#extension", place.file, place.line});
    }
    for (; !rest.empty() && !rest.starts_with('#'); skip_blanks()) {
      const std::string_view token = rest.substr(0, token_length(rest));
      tokens.push_back(
          {token, place.file, place.line, is_in_glsl_word(token[0]) && !is_glsl_digit(token[0])});
      rest.remove_prefix(token.size());
    }
  }
  mark_members(tokens);
  return tokens;
}

std::vector<GlslDeclaration> outline_glsl(std::span<const GlslToken> tokens) {
  std::vector<GlslDeclaration> declarations;
  while (!tokens.empty()) {
    tokens = tokens.subspan(declarations.emplace_back(read_declaration(tokens)).tokens.size());
  }
  return declarations;
}

}  // namespace helio::cooking
