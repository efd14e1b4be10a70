#include "helio/scene/shader_asset.hpp"

#include <ranges>

#include "helio/core/convert.hpp"

namespace helio {
namespace {

constexpr std::string_view shader_magic = "helio.shader 1";

Result<Vec4> read_parameter(const ShaderParameter& parameter, const Value& written) {
  // A script's vector or colour is an object with one member.
  const bool boxed = parameter.kind >= ParameterKind::Vec2 && written.members().size() == 1;
  const Value& value = boxed ? written.members()[0].value : written;
  const std::string& name = parameter.name;
  switch (parameter.kind) {
    case ParameterKind::Bool:
      return Vec4(HELIO_TRY(from_value<bool>(value, name)), 0, 0, 0);
    case ParameterKind::Int: {
      const std::int64_t number = HELIO_TRY(from_value<std::int32_t>(value, name));
      if (std::abs(number) >= int_parameter_limit) {
        return fail_at({}, value.place, "{}: an int is below {} either way", name,
                       int_parameter_limit);
      }
      return Vec4(number, 0, 0, 0);
    }
    case ParameterKind::Float:
      return Vec4(HELIO_TRY(from_value<float>(value, name)), 0, 0, 0);
    case ParameterKind::Vec2:
      return Vec4(HELIO_TRY(from_value<Vec2>(value, name)), 0, 0);
    case ParameterKind::Vec3:
    case ParameterKind::Vec4:
      return std::bit_cast<Vec4>(HELIO_TRY(from_value<Color>(value, name)));
    case ParameterKind::Texture:
      break;
  }
  return fail_at({}, written.place, "{}: a texture is set by its path, in a material file", name);
}

}  // namespace

std::optional<std::size_t> ShaderInterface::find_texture(std::string_view name) const {
  const auto found = std::ranges::find(parameters, name, &ShaderParameter::name);
  return found != parameters.end() && found->kind == ParameterKind::Texture
             ? std::optional(found - parameters.begin())
             : std::nullopt;
}

Status ShaderInterface::set(const Value& given, ParameterValues& values) const {
  // A script's empty table is an array.
  if (!given.is_null() && given.as<Value::Object>() == nullptr && given != Value::Array()) {
    return fail_at({}, given.place, "params: expected an object, not {}", given.describe());
  }
  for (const auto& [name, value, place] : given.members()) {
    const auto found = std::ranges::find(parameters, name, &ShaderParameter::name);
    if (found == parameters.end()) {
      const std::vector<std::string_view> names(
          std::from_range, std::views::transform(parameters, &ShaderParameter::name));
      return fail_at({}, place, "the shader has no uniform \"{}\"{}", name, suggest(name, names));
    }
    if (!value.is_null()) {
      values[found - parameters.begin()] = HELIO_TRY(read_parameter(*found, value));
    }
  }
  return {};
}

Bytes encode_shader(const ShaderAsset& shader) {
  const auto& [post, reads_scene_depth, reads_scene_color, parameters] = shader.interface;
  ByteWriter out;
  out.write_text(shader_magic);
  out.write(std::array{post, reads_scene_depth, reads_scene_color});
  out.write_count(parameters.size());
  for (const ShaderParameter& parameter : parameters) {
    out.write_text(parameter.name);
    out.write(parameter.kind);
    out.write(parameter.initial);
  }
  for (const auto code : {shader.vertex, shader.fragment, shader.cutout}) {
    out.write_array(code);
  }
  return out.take();
}

Result<ShaderAsset> decode_shader(ByteSpan cooked) {
  ByteReader in(cooked);
  const bool recognised = in.read_text() == shader_magic;
  const auto flag = [&] { return in.read<std::uint8_t>() != 0; };
  ShaderAsset shader{{flag(), flag(), flag()}};
  std::vector<ShaderParameter>& parameters = shader.interface.parameters;
  parameters.resize(in.read_count(sizeof(Vec4)));
  for (ShaderParameter& parameter : parameters) {
    parameter = {std::string(in.read_text()), in.read<ParameterKind>(), in.read<Vec4>()};
    if (parameter.kind > ParameterKind::Texture) {
      in.reject();
    }
  }
  for (auto* const code : {&shader.vertex, &shader.fragment, &shader.cutout}) {
    *code = in.read_array<std::uint32_t>();
  }
  if (!recognised || !in.finished() || parameters.size() > max_shader_parameters ||
      shader.fragment.empty() || shader.vertex.empty() != shader.interface.post ||
      shader.cutout.empty() != shader.interface.post) {
    return fail("this is not a cooked shader");
  }
  return shader;
}

}  // namespace helio
