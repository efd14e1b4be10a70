#include "helio/cook/shading/glsl_compiler.hpp"

#include <algorithm>
#include <charconv>
#include <deque>
#include <ranges>

#include <shaderc/shaderc.hpp>

#include "helio/cook/detail/neighbours.hpp"
#include "helio/cook/shading/user_glsl.hpp"

namespace helio::cooking {
namespace {

/// A file's name and text; or no name, and why not.
using Included = std::pair<std::string, std::string>;

class Includer final : public shaderc::CompileOptions::IncluderInterface {
 public:
  using Find = std::function<Included(std::string_view requested, std::string_view from)>;

  explicit Includer(Find find) : find_(std::move(find)) {}

  shaderc_include_result* GetInclude(const char* requested, shaderc_include_type /*type*/,
                                     const char* from, std::size_t /*depth*/) override {
    const auto& [name, source] = files_.emplace_back(find_(requested, from));
    return &results_.emplace_back(name.data(), name.size(), source.data(), source.size());
  }
  void ReleaseInclude(shaderc_include_result* /*result*/) override {}

 private:
  Find find_;
  std::deque<Included> files_;
  std::deque<shaderc_include_result> results_;
};

/// Any threads may share it. While there is one, glslang keeps the tables that take it longest to
/// make.
const shaderc::Compiler& compiler() {
  static const shaderc::Compiler shared;
  return shared;
}

shaderc::CompileOptions options_with(Includer::Find find) {
  shaderc::CompileOptions options;
  options.SetTargetEnvironment(shaderc_target_env_vulkan, shaderc_env_version_vulkan_1_3);
  options.SetForcedVersionProfile(460, shaderc_profile_none);
  options.SetSuppressWarnings();
  options.SetIncluder(std::make_unique<Includer>(std::move(find)));
  return options;
}

/// The number at the start of `rest`, which is taken off with the character after it.
std::optional<std::uint32_t> take_number(std::string_view& rest) {
  std::uint32_t number = 0;
  const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), number);
  rest.remove_prefix(std::min<std::size_t>(end - rest.data() + 1, rest.size()));
  return error == std::errc() ? std::optional(number) : std::nullopt;
}

/// The first of the compiler's messages, which read "FILE:LINE: error: CAUSE".
Failure first_fault(std::string_view messages, const ExpandedGlsl& user) {
  constexpr std::string_view mark = "error: ";
  std::string_view line = messages.substr(0, messages.find('\n'));
  std::string cause(line.contains(mark) ? line.substr(line.find(mark) + mark.size()) : line);
  if (cause.starts_with("Linking")) {  // The next line ends with the function that is at fault.
    const std::string_view next = messages.substr(0, messages.find('(', line.size()));
    cause = text("{} {}", cause.substr(cause.find(':') + 1, cause.rfind(':') - cause.find(':')),
                 next.substr(next.rfind(' ') + 1));
  }
  cause.erase(std::min(cause.find(" for header name: "), cause.size()));
  for (const std::string_view noise : {user_prefix, std::string_view("'' : ")}) {
    for (std::size_t at = cause.find(noise); at != std::string::npos; at = cause.find(noise)) {
      cause.erase(at, noise.size());
    }
  }
  cause.erase(0, cause.find_first_not_of(' '));
  const std::optional<std::uint32_t> file = take_number(line);
  const std::optional<std::uint32_t> number = take_number(line);
  return file && number ? user.fault(*file, *number, cause) : user.fault(0, 0, cause);
}

Result<std::string> glsl_text(ByteSpan bytes) {
  std::string_view source = as_text(bytes);
  if (source.size() > max_glsl_size) {
    return fail("it is over the limit of {} for GLSL", describe_size(max_glsl_size));
  }
  if (source.contains('\0')) {
    return fail("it is not UTF-8 text; save it as that");
  }
  return std::string(without_bom(source)) + '\n';
}

/// A module starts with five words, and then says what it needs of the GPU.
bool runs_on_any_gpu(std::span<const std::uint32_t> spirv) {
  constexpr std::uint32_t op_capability = 2 << 16 | 17;
  // Matrix, Shader, ImageQuery, DerivativeControl; and those of bindless textures, buffer addresses
  // and demotion, which every device that helio takes has.
  constexpr std::array<std::uint32_t, 9> known = {0, 1, 50, 51, 5301, 5302, 5307, 5347, 5379};
  for (std::size_t at = 5; spirv[at] == op_capability; at += 2) {
    if (!std::ranges::contains(known, spirv[at + 1])) {
      return false;
    }
  }
  return true;
}

}  // namespace

Failure ExpandedGlsl::fault(std::size_t file, std::uint32_t line, std::string_view cause) const {
  return fail_at(paths[file < paths.size() ? file : 0], {line}, "{}", cause);
}

Result<ExpandedGlsl> expand_glsl(std::string_view path, ByteSpan source, const ReadInclude& read) {
  ExpandedGlsl expanded{.paths = {std::string(path)}};
  std::vector<std::string> as_read = {Path(path).filename()};
  const auto find = [&](std::string_view requested, std::string_view from) -> Included {
    constexpr std::string_view from_project = "assets/";
    const std::size_t parent =
        std::min<std::size_t>(take_number(from).value_or(0), as_read.size() - 1);
    const std::string wanted =
        path_beside(requested.starts_with(from_project) ? "" : as_read[parent], requested);
    const std::string in_project =
        wanted.starts_with(from_project) ? wanted : path_beside(path, wanted);
    if (std::ranges::contains(expanded.paths, in_project)) {
      return {"again", "\n"};
    }
    const bool watched =
        std::ranges::contains(glsl_include_endings, Path(wanted).extension().string());
    Result<std::string> content =
        watched ? read(wanted).and_then(glsl_text)
                : fail("its name must end in one of {}", join(glsl_include_endings, ", "));
    if (!content) {
      return {{}, text("\"{}\": {}", requested, content.error().message)};
    }
    expanded.paths.push_back(in_project);
    as_read.push_back(wanted);
    return {std::to_string(as_read.size() - 1), *std::move(content)};
  };
  const auto result = compiler().PreprocessGlsl(HELIO_TRY(glsl_text(source)),
                                                shaderc_fragment_shader, "0", options_with(find));
  if (result.GetCompilationStatus() != shaderc_compilation_status_success) {
    return first_fault(result.GetErrorMessage(), expanded);
  }
  expanded.source.assign(result.begin(), result.end());
  return expanded;
}

Result<std::vector<std::uint32_t>> compile_glsl(std::string_view stage, const ExpandedGlsl& user) {
  const auto find = [&](std::string_view name, std::string_view /*from*/) -> Included {
    const auto own = std::ranges::find(engine_shaders(), name, &GlslFile::name);
    HELIO_ASSERT(own != engine_shaders().end(), text("the engine has no shader {}", name));
    return {std::string(name), std::string(name == "user.glsl" ? user.source : own->source)};
  };
  // It is not optimised: drivers do that, and each input of the vertex stage must stay in use.
  const auto [name, source] = find(stage, {});
  const auto result = compiler().CompileGlslToSpv(
      source, stage.ends_with(".vert") ? shaderc_vertex_shader : shaderc_fragment_shader,
      name.c_str(), options_with(find));
  if (result.GetCompilationStatus() != shaderc_compilation_status_success) {
    return first_fault(result.GetErrorMessage(), user);
  }
  std::vector<std::uint32_t> spirv(result.begin(), result.end());
  if (!runs_on_any_gpu(spirv)) {
    return user.fault(0, 0, "it uses something that not every GPU has, such as `double`");
  }
  return spirv;
}

}  // namespace helio::cooking
