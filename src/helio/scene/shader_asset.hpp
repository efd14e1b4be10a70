// A user's shader, cooked: SPIR-V of the engine's stages with the user's functions in them, and the
// uniforms that it declares.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "helio/core/type.hpp"

namespace helio {

inline constexpr std::size_t max_shader_parameters = 32;
/// An `int` is below this either way, as it travels as a float.
inline constexpr std::int32_t int_parameter_limit = 1 << 24;

/// Each is named as in GLSL.
enum class ParameterKind : std::uint8_t { Bool, Int, Float, Vec2, Vec3, Vec4, Texture };

inline constexpr auto parameter_kind_names =
    std::to_array<std::string_view>({"bool", "int", "float", "vec2", "vec3", "vec4", "sampler2D"});

/// How many numbers it has.
constexpr int width_of(ParameterKind kind) {
  return kind < ParameterKind::Vec2 ? 1 : std::to_underlying(kind) - 1;
}

struct ShaderParameter {
  std::string name;
  ParameterKind kind = ParameterKind::Float;
  Vec4 initial{0};
};

/// One for each parameter, as a shader reads them. A texture's has its image and its sampler.
using ParameterValues = std::array<Vec4, max_shader_parameters>;

/// What a shader declares, without its code.
struct ShaderInterface {
  bool post = false;               ///< It is a post-process pass, and not a surface.
  bool reads_scene_depth = false;  ///< Of what is behind it, as the next.
  bool reads_scene_color = false;
  std::vector<ShaderParameter> parameters;

  /// Its index, if it has a texture of this name.
  [[nodiscard]] std::optional<std::size_t> find_texture(std::string_view name) const;
  /// Overwrites the values that the object `given` names, none of which may be a texture. A vector
  /// is an array, a script's vector, or a colour as in a scene.
  Status set(const Value& given, ParameterValues& values) const;
};

struct ShaderAsset {
  ShaderInterface interface;
  // Views of arrays that something else owns. A post-process pass has only the second.
  std::span<const std::uint32_t> vertex;
  std::span<const std::uint32_t> fragment;
  std::span<const std::uint32_t> cutout;
};

Bytes encode_shader(const ShaderAsset& shader);
/// The result points into `cooked`.
Result<ShaderAsset> decode_shader(ByteSpan cooked);

}  // namespace helio
