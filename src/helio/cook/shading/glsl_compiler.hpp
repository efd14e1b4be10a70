// GLSL to SPIR-V, by shaderc. Errors name the user's own file and line.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "helio/core/bytes.hpp"
#include "helio/core/error.hpp"

namespace helio::cooking {

/// Of each file.
inline constexpr std::size_t max_glsl_size = 256 << 10;

/// Of what a shader may include. A running game watches only files whose kinds it knows.
inline constexpr auto glsl_include_endings =
    std::to_array<std::string_view>({".glsl", ".h", ".inc", ".shader"});

struct GlslFile {
  std::string_view name;
  std::string_view source;
};

/// Those of src/helio/render/shaders.
std::span<const GlslFile> engine_shaders();

/// A user's shader, with its includes and macros expanded.
struct ExpandedGlsl {
  std::string source;  ///< Its `#line` directives name each file by its index in `paths`.
  std::vector<std::string> paths;

  [[nodiscard]] Failure fault(std::size_t file, std::uint32_t line, std::string_view cause) const;
};

/// Reads a file by its path from the shader's folder, or from the project's if it starts `assets/`.
using ReadInclude = std::function<Result<Bytes>(const std::string& path)>;

/// Each file is included once, however often it is named.
Result<ExpandedGlsl> expand_glsl(std::string_view path, ByteSpan source, const ReadInclude& read);

/// Compiles one of `engine_shaders`, with `user` in place of its "user.glsl".
Result<std::vector<std::uint32_t>> compile_glsl(std::string_view stage, const ExpandedGlsl& user);

}  // namespace helio::cooking
