#include "helio/cook/shading/user_glsl.hpp"

#include <algorithm>
#include <charconv>
#include <map>
#include <set>

#include "helio/cook/shading/glsl_outline.hpp"

namespace helio::cooking {
namespace {

using Tokens = std::span<const GlslToken>;
using GlslNames = std::set<std::string_view>;

/// A function that the engine calls, if the user has it.
struct Hook {
  std::string_view name;
  std::string_view signature;
  std::array<std::string_view, 5> first_words;
  std::string_view caller;  ///< Its head, as shaders/user.glsl has it.
  std::string_view call;
};

constexpr Hook vertex_hook{"vertex",
                           "void vertex(inout Vertex v)",
                           {"void", "vertex", "(", "inout", "Vertex"},
                           "void move_vertex(inout Vertex it)",
                           "vertex(it);"};
constexpr Hook surface_hook{"surface",
                            "void surface(inout Surface s)",
                            {"void", "surface", "(", "inout", "Surface"},
                            "void paint_surface(inout Surface it)",
                            "surface(it);"};
constexpr Hook post_hook{"post",
                         "vec3 post(vec2 uv)",
                         {"vec3", "post", "(", "vec2"},
                         "void paint_pixel(vec2 uv, inout vec3 it)",
                         "post(uv);"};

/// `1.5`, `-2`, `true`, `vec3(1, 0, 0.5)` or `vec3(1)`.
std::optional<Vec4> read_initial(Tokens tokens, ParameterKind kind) {
  std::vector<float> numbers;
  float sign = 1;
  for (const GlslToken& token : tokens) {
    const std::string_view word = token.text;
    float number = word == "true" ? 1 : 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    const std::string_view suffix(end, word.data() + word.size());
    if (word == "true" || word == "false" ||
        (error == std::errc() && !token.is_word && std::string_view("fF").contains(suffix))) {
      numbers.push_back(std::exchange(sign, 1) * number);
    } else if (word == "-") {
      sign = -sign;
    } else if (word != parameter_kind_names[std::to_underlying(kind)] &&
               !std::string_view("(,)").contains(word)) {
      return std::nullopt;
    }
  }
  const auto width = static_cast<std::size_t>(width_of(kind));
  if (kind == ParameterKind::Texture || (numbers.size() != 1 && numbers.size() != width)) {
    return std::nullopt;
  }
  Vec4 initial(0);
  for (std::size_t part = 0; part < width; ++part) {
    initial[static_cast<int>(part)] = numbers[part % numbers.size()];
  }
  return initial;
}

class Adapter {
 public:
  explicit Adapter(const ExpandedGlsl& written)
      : written_(written),
        tokens_(read_glsl_tokens(written.source)),
        declarations_(outline_glsl(tokens_)) {}

  Result<UserGlsl> run() && {
    HELIO_TRY(refuse_what_the_engine_owns());
    HELIO_TRY(refuse_unclosed_braces());
    for (const GlslDeclaration& declaration : declarations_) {
      for (const std::string_view name : declaration.names) {
        declared_.emplace(name, &declaration);
      }
      if (declaration.tokens[0].text == "uniform") {
        HELIO_TRY(add_uniform(declaration));
      }
    }

    const bool moves = HELIO_TRY(has(vertex_hook));
    const bool paints = HELIO_TRY(has(surface_hook));
    interface_.post = HELIO_TRY(has(post_hook));
    if (interface_.post == (moves || paints)) {
      return written_.fault(
          0, 0,
          text("a shader has `{}`, `{}` or both; or else `{}`", surface_hook.signature,
               vertex_hook.signature, post_hook.signature));
    }
    const GlslNames used = reached_from(interface_.post ? post_hook.name : surface_hook.name);
    interface_.reads_scene_color = used.contains("scene_color");
    interface_.reads_scene_depth = used.contains("scene_depth") || used.contains("scene_position");
    const GlslNames for_vertices = reached_from(vertex_hook.name);
    return UserGlsl{interface_, write(nullptr), write(&for_vertices)};
  }

 private:
  [[nodiscard]] Failure fault(const GlslToken& at, std::string_view cause) const {
    return written_.fault(at.file, at.line, cause);
  }

  [[nodiscard]] Status refuse_what_the_engine_owns() const {
    constexpr auto at_top =
        std::to_array<std::string_view>({"in", "out", "flat", "buffer", "shared"});
    for (const GlslToken& token : tokens_) {
      if (token.text == "texture2D" || token.text == "texture2DLod") {
        return fault(token, text("`{}` is of older GLSL; leave out the `2D`", token.text));
      }
      if (token.text == "discard") {
        return fault(token,
                     "in place of `discard`, lower the surface's `color.a`, and give the "
                     "material \"alpha\": \"mask\"");
      }
      if (token.text == "layout" || token.text == "#extension" || token.text == "gl_Position" ||
          token.text == "gl_FragDepth") {
        return fault(token, text("a shader has no `{}`: the engine sees to that", token.text));
      }
    }
    for (const GlslDeclaration& declaration : declarations_) {
      if (std::ranges::contains(at_top, declaration.tokens[0].text)) {
        return fault(declaration.tokens[0],
                     "a shader has no inputs or outputs of its own; pass values in `custom`");
      }
    }
    return {};
  }

  /// The compiler would find the fault in the engine's words that follow the user's.
  [[nodiscard]] Status refuse_unclosed_braces() const {
    std::vector<const GlslToken*> open;
    for (const GlslToken& token : tokens_) {
      if (token.text == "{") {
        open.push_back(&token);
      } else if (token.text == "}" && !open.empty()) {
        open.pop_back();
      }
    }
    return open.empty() ? Status() : fault(*open.back(), "this `{` is never closed");
  }

  Status add_uniform(const GlslDeclaration& declaration) {
    std::vector<GlslToken> words(std::from_range, declaration.tokens);
    std::erase_if(words, [](const GlslToken& token) {
      return token.text == "lowp" || token.text == "mediump" || token.text == "highp";
    });
    const Tokens tokens = words;
    if (tokens.size() < 4 || !tokens[2].is_word || tokens.back().text != ";" ||
        declaration.names.size() != 1 || (tokens.size() > 4 && tokens[3].text != "=")) {
      return fault(tokens[0], "declare one uniform at a time, as `uniform float speed = 2;`");
    }
    const auto* const type = std::ranges::find(parameter_kind_names, tokens[1].text);
    if (type == parameter_kind_names.end()) {
      return fault(tokens[1], text("a uniform is one of {}; not {}",
                                   join(parameter_kind_names, ", "), tokens[1].text));
    }
    const auto kind = static_cast<ParameterKind>(type - parameter_kind_names.begin());
    const std::optional<Vec4> initial =
        tokens.size() > 4 ? read_initial(tokens.subspan(4, tokens.size() - 5), kind) : Vec4(0);
    if (!initial) {
      return fault(tokens[3],
                   "a uniform's default is decimal numbers, in one constructor at most, such as "
                   "`vec3(1, 0.5, 0)`; a texture has none");
    }
    if (kind == ParameterKind::Int && std::abs(initial->x) >= int_parameter_limit) {
      return fault(tokens[3], text("an int uniform is below {} either way", int_parameter_limit));
    }
    if (declared_.count(tokens[2].text) > 1) {
      return fault(tokens[2], text("`{}` is declared twice", tokens[2].text));
    }
    if (interface_.parameters.size() == max_shader_parameters) {
      return fault(tokens[0], text("a shader has at most {} uniforms", max_shader_parameters));
    }
    interface_.parameters.push_back({std::string(tokens[2].text), kind, *initial});
    return {};
  }

  [[nodiscard]] Result<bool> has(const Hook& hook) const {
    const auto [first, last] = declared_.equal_range(hook.name);
    const auto found =
        std::find_if(first, last, [](auto& entry) { return entry.second->is_function; });
    if (found == last) {
      return false;
    }
    const Tokens tokens = found->second->tokens;
    for (std::size_t at = 0; at < hook.first_words.size() && !hook.first_words[at].empty(); ++at) {
      if (at == tokens.size() || tokens[at].text != hook.first_words[at]) {
        return fault(tokens[0], text("declare it as `{}`", hook.signature));
      }
    }
    return true;
  }

  /// The words of what is declared as `name`, and of all that those name in turn.
  [[nodiscard]] GlslNames reached_from(std::string_view name) const {
    GlslNames reached = {name};
    for (std::vector waiting = {name}; !waiting.empty();) {
      auto [next, last] = declared_.equal_range(waiting.back());
      for (waiting.pop_back(); next != last; ++next) {
        for (const GlslToken& token : next->second->tokens) {
          if (token.is_word && !token.is_member && reached.insert(token.text).second) {
            waiting.push_back(token.text);
          }
        }
      }
    }
    return reached;
  }

  [[nodiscard]] std::string spelling_of(const GlslToken& token) const {
    const bool users = token.is_word && !token.is_member &&
                       (declared_.contains(token.text) || token.text == "sampler2D");
    return text("{}{}", users ? user_prefix : "", token.text);
  }

  /// Whether it is one of GLSL's functions that take a sampler first.
  [[nodiscard]] bool takes_sampler(const GlslToken& token) const {
    return (token.text.starts_with("texture") || token.text.starts_with("texelFetch")) &&
           !token.is_member && !declared_.contains(token.text);
  }

  /// The argument that starts `rest`, which is a user's sampler, as one of GLSL's. It is written on
  /// one line, as it goes into a macro. Returns how many tokens it has.
  std::size_t write_sampler(Tokens rest, std::string& out) const {
    std::size_t count = 0;
    out += "USER_TEXTURE(";
    for (int depth = 0; count < rest.size(); depth += nesting_change(rest[count++])) {
      if (depth == 0 && (rest[count].text == "," || nesting_change(rest[count]) < 0)) {
        break;
      }
      const bool touches = count > 0 && rest[count - 1].text.end() == rest[count].text.begin();
      out += text("{}{}", touches ? "" : " ", spelling_of(rest[count]));
    }
    out += ')';
    return count;
  }

  /// Tokens that touched still do, as some operators are two, and each keeps its file and line.
  void write_tokens(Tokens tokens, std::string& out) const {
    const GlslToken* last = nullptr;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
      const GlslToken& token = tokens[at];
      if (last == nullptr || last->file != token.file || last->line != token.line) {
        out += text("\n#line {} \"{}\"\n", token.line, token.file);
      } else if (last->text.end() != token.text.begin()) {
        out += ' ';
      }
      out += spelling_of(token);
      if (token.text == "(" && last != nullptr && takes_sampler(*last)) {
        at += write_sampler(tokens.subspan(at + 1), out);
      }
      last = &token;
    }
  }

  /// `kept` has the functions to write, or is null for all.
  [[nodiscard]] ExpandedGlsl write(const GlslNames* kept) const {
    std::string out = text(
        "#define USER_SHADER\n#include \"api.glsl\"\nstruct {0}sampler2D {{ vec2 {0}slots; }};\n"
        "#define USER_TEXTURE(it) TABLE_TEXTURE(uint((it).{0}slots.x), uint((it).{0}slots.y))\n",
        user_prefix);
    for (std::size_t index = 0; const auto& [name, kind, initial] : interface_.parameters) {
      const bool texture = kind == ParameterKind::Texture;
      out += text("{0}{1} {2}{3} = {0}{1}(parameter({4}){5});\n", texture ? user_prefix : "",
                  parameter_kind_names[std::to_underlying(kind)], user_prefix, name, index++,
                  texture ? ".xy" : "");
    }
    const auto is_kept = [&](std::string_view name) {
      return kept == nullptr || kept->contains(name);
    };
    for (const auto& [tokens, names, is_function] : declarations_) {
      if (tokens[0].text != "uniform" && (!is_function || std::ranges::any_of(names, is_kept))) {
        write_tokens(tokens, out);
      }
    }
    // A declaration that is left unfinished is then at fault on the user's last line.
    out += ' ';
    for (const Hook* const hook : {&vertex_hook, &surface_hook, &post_hook}) {
      const bool calls = has(*hook).value_or(false) && is_kept(hook->name);
      const std::string call =
          text("{}{}{}", hook == &post_hook ? "it = " : "", user_prefix, hook->call);
      out += text("{} {{ {} }} ", hook->caller, calls ? call : "");
    }
    return {out + '\n', written_.paths};
  }

  const ExpandedGlsl& written_;
  std::vector<GlslToken> tokens_;
  std::vector<GlslDeclaration> declarations_;
  std::multimap<std::string_view, const GlslDeclaration*> declared_;
  ShaderInterface interface_;
};

}  // namespace

Result<UserGlsl> adapt_glsl(const ExpandedGlsl& written) {
  return Adapter(written).run();
}

}  // namespace helio::cooking
