#include "helio/scene/detail/uniform_functions.hpp"

#include "helio/scene/effects.hpp"
#include "helio/scene/material_asset.hpp"
#include "helio/scene/shader_asset.hpp"

namespace helio::detail {
namespace {

using EntryNumber = std::optional<std::int64_t>;

/// They last to the end of the frame. Both are null if either is missing, or has never cooked.
struct Shading {
  const MaterialAsset* material = nullptr;
  const ShaderInterface* shader = nullptr;
};

Result<Shading> shading_of(AssetStore& assets, Guid asset) {
  if (!asset || assets.left_out(asset)) {
    return Shading();
  }
  const MaterialAsset* const material =
      HELIO_TRY(assets.load_decoded<MaterialAsset>(asset, asset_type::material, decode_material));
  if (!material->shader) {
    return fail("{} has no shader, and so no uniforms", assets.path_of(asset));
  }
  if (assets.left_out(material->shader)) {
    return Shading();
  }
  const ShaderAsset* const shader = HELIO_TRY(
      assets.load_decoded<ShaderAsset>(material->shader, asset_type::shader, decode_shader));
  return Shading{material, &shader->interface};
}

/// An error has no place, as that would be one in some other file than the script.
Status apply_params(const ShaderInterface& shader, const Value& params, ParameterValues& values) {
  const Status set = shader.set(params, values);
  return set ? Status() : fail("{}", set.error().message);
}

bool is_all_finite(const Value& value) {
  const auto* const number = value.as<double>();
  const auto* const elements = value.as<Value::Array>();
  return (number == nullptr || std::isfinite(*number)) &&
         (elements == nullptr || std::ranges::all_of(*elements, is_all_finite)) &&
         std::ranges::all_of(value.members(), is_all_finite, &Value::Member::value);
}

Status set_uniform(AssetStore& assets, Guid asset, Value& params, const std::string& name,
                   const Value& value) {
  if (!is_all_finite(value)) {
    return fail("{} must be finite", name);
  }
  if (const ShaderInterface* const shader = HELIO_TRY(shading_of(assets, asset)).shader) {
    ParameterValues unused{};
    HELIO_TRY(apply_params(*shader, Value::Object{{name, value}}, unused));
  }
  if (params.as<Value::Object>() == nullptr) {
    params = Value();
  }
  params.set(name, value);
  return {};
}

Value script_value_of(ParameterKind kind, Vec4 numbers) {
  switch (kind) {
    case ParameterKind::Bool:
      return numbers.x != 0;
    case ParameterKind::Int:
      return static_cast<std::int64_t>(numbers.x);
    case ParameterKind::Float:
      return numbers.x;
    case ParameterKind::Vec2:
      return Value::Object{{"vec2", Value::Array{numbers.x, numbers.y}}};
    case ParameterKind::Vec3:
      return Value::Object{{"vec3", Value::Array{numbers.x, numbers.y, numbers.z}}};
    case ParameterKind::Vec4:
      return Value::Object{{"color", Value::Array{numbers.x, numbers.y, numbers.z, numbers.w}}};
    case ParameterKind::Texture:
      break;
  }
  return {};
}

Result<Value> get_uniform(AssetStore& assets, Guid asset, const Value& params,
                          const std::string& name) {
  const Shading shading = HELIO_TRY(shading_of(assets, asset));
  if (shading.shader == nullptr) {
    const Value* const own = params.find(name);
    return own != nullptr ? *own : Value();
  }
  const std::vector<ShaderParameter>& uniforms = shading.shader->parameters;
  ParameterValues values{};
  std::ranges::transform(uniforms, values.begin(), &ShaderParameter::initial);
  for (const Value* const layer : {&shading.material->params, &params}) {
    const Value* const given = layer->find(name);  // A null has its name checked, and sets nothing.
    HELIO_TRY(apply_params(*shading.shader,
                           Value::Object{{name, given != nullptr ? *given : Value()}}, values));
  }
  const auto found = std::ranges::find(uniforms, name, &ShaderParameter::name);
  return script_value_of(found->kind, values[found - uniforms.begin()]);
}

Result<std::size_t> entry_index(EntryNumber number, std::size_t count) {
  const std::int64_t place = number.value_or(1);
  if (place < 1 || std::cmp_greater(place, count)) {
    return fail("there is no entry {}: the list has {}", place, count);
  }
  return static_cast<std::size_t>(place - 1);
}

/// `T` is a component with a `list` of things that have an `asset` and `params`.
template <class T>
void declare_uniforms_of(Registry& registry, Scene& scene) {
  registry.method(type_of<T>().name, "set",
                  "Sets a uniform of the entry at `index`, or else of the first.",
                  {"name", "value", "index"},
                  [&scene](Entity self, const std::string& name, const Value& value,
                           EntryNumber index) -> Status {
                    auto& list = scene.world().edit<T>(self)->list;
                    auto& entry = list[HELIO_TRY(entry_index(index, list.size()))];
                    return set_uniform(scene.assets(), entry.asset, entry.params, name, value);
                  });
  registry.method(
      type_of<T>().name, "get",
      "That uniform: the node's own value, or else the material's, or else the shader's.",
      {"name", "index"},
      [&scene](Entity self, const std::string& name, EntryNumber index) -> Result<Value> {
        const auto& list = scene.world().get<T>(self)->list;
        const auto& entry = list[HELIO_TRY(entry_index(index, list.size()))];
        return get_uniform(scene.assets(), entry.asset, entry.params, name);
      });
}

}  // namespace

void declare_uniform_functions(Registry& registry, Scene& scene) {
  declare_uniforms_of<Materials>(registry, scene);
  declare_uniforms_of<PostProcess>(registry, scene);
}

}  // namespace helio::detail
