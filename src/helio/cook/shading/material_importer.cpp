// A material file is JSON. Its values for its shader are checked against that shader's uniforms.
#include <ranges>

#include "helio/cook/file_types.hpp"
#include "helio/cook/textures/requests.hpp"
#include "helio/core/convert.hpp"
#include "helio/core/json.hpp"
#include "helio/core/serialize.hpp"
#include "helio/scene/material_asset.hpp"
#include "helio/scene/shader_asset.hpp"

namespace helio {

void describe(Description<Wrap>& type) {
  type.choices({"repeat", "clamp", "mirror"});
}

void describe(Description<AlphaMode>& type) {
  type.choices({"opaque", "mask", "blend"});
}

namespace cooking {

void describe(Description<TextureUsage>& type) {
  type.choices({"color", "data", "normal"});
}

namespace {

struct WrittenMap {
  Guid texture;
  std::optional<TextureUsage> usage;
  Vec2 scale{1};
  Vec2 offset{0};
  float rotation = 0;
  Wrap wrap = Wrap::Repeat;
  bool nearest = false;
  std::int32_t uv_set = 0;
};

struct WrittenMaterial {
  Color color;
  float metallic = 0;
  float roughness = 0.7F;
  Color emissive{0, 0, 0};
  float emissive_strength = 1;
  float normal_scale = 1;
  float occlusion_strength = 1;
  AlphaMode alpha = AlphaMode::Opaque;
  float alpha_cutoff = 0.5F;
  bool double_sided = false;
  bool unlit = false;
  WrittenMap color_map;
  WrittenMap metallic_roughness_map;
  WrittenMap normal_map;
  WrittenMap occlusion_map;
  WrittenMap emissive_map;
  Guid shader;
  float reach = 0;
  bool params = false;  ///< They are read apart. This is here for a misspelling to find.
};

/// As `texture_slots`.
constexpr std::array written_maps = {
    &WrittenMaterial::color_map, &WrittenMaterial::metallic_roughness_map,
    &WrittenMaterial::normal_map, &WrittenMaterial::occlusion_map, &WrittenMaterial::emissive_map};

void describe(Description<WrittenMap>& type) {
  type.field("texture", &WrittenMap::texture, {}, {.asset_type = asset_type::texture})
      .field("usage", &WrittenMap::usage)
      .field("scale", &WrittenMap::scale)
      .field("offset", &WrittenMap::offset)
      .field("rotation", &WrittenMap::rotation)
      .field("wrap", &WrittenMap::wrap)
      .field("nearest", &WrittenMap::nearest)
      .field("uv_set", &WrittenMap::uv_set, {}, {.min = 0, .max = 1});
}

void describe(Description<WrittenMaterial>& type) {
  using Written = WrittenMaterial;
  constexpr FieldOptions unit{.min = 0, .max = 1};
  constexpr FieldOptions amount{.min = 0, .max = 1e9};
  type.field("color", &Written::color, {}, amount)
      .field("metallic", &Written::metallic, {}, unit)
      .field("roughness", &Written::roughness, {}, unit)
      .field("emissive", &Written::emissive, {}, amount)
      .field("emissive_strength", &Written::emissive_strength, {}, amount)
      .field("normal_scale", &Written::normal_scale)
      .field("occlusion_strength", &Written::occlusion_strength, {}, unit)
      .field("alpha", &Written::alpha)
      .field("alpha_cutoff", &Written::alpha_cutoff, {}, unit)
      .field("double_sided", &Written::double_sided)
      .field("unlit", &Written::unlit)
      .field("color_map", &Written::color_map)
      .field("metallic_roughness_map", &Written::metallic_roughness_map)
      .field("normal_map", &Written::normal_map)
      .field("occlusion_map", &Written::occlusion_map)
      .field("emissive_map", &Written::emissive_map)
      .field("shader", &Written::shader, {}, {.asset_type = asset_type::shader})
      .field("reach", &Written::reach, {}, amount)
      .field("params", &Written::params);
}

bool is_reference(const Value& value) {
  const auto* const string = value.as<std::string>();
  return string != nullptr ? !string->starts_with('#')
                           : value.find("guid") != nullptr || value.find("path") != nullptr;
}

/// A map may be written as its texture alone.
void spell_out_map(Value& value) {
  if (is_reference(value)) {
    const Place place = value.place;
    value = Value::Object{{"texture", std::exchange(value, {}), place}};
    value.place = place;
  }
}

class MaterialReader {
 public:
  explicit MaterialReader(Import& import) : import_(import) {}

  Status run() && {
    Value document = HELIO_TRY(parse_json(as_text(import_.source()), {}));
    HELIO_TRY(take_format(document, "helio.material", 1));
    Value params = document.take("params").value_or(Value());
    spell_out_maps(document);
    read(HELIO_TRY(from_value<WrittenMaterial>(document, {}, references_)));
    HELIO_TRY(read_params(std::move(params)));
    return import_.emit({}, asset_type::material, encode_material(asset_), dependencies_);
  }

 private:
  void read(const WrittenMaterial& written) {
    const Color glow = written.emissive;
    asset_ = {.material = {.base_color = written.color,
                           .emissive = Vec3(glow.r, glow.g, glow.b) * written.emissive_strength,
                           .metallic = written.metallic,
                           .roughness = written.roughness,
                           .normal_scale = written.normal_scale,
                           .occlusion_strength = written.occlusion_strength,
                           .alpha_cutoff = written.alpha_cutoff,
                           .alpha_mode = written.alpha,
                           .double_sided = written.double_sided,
                           .unlit = written.unlit},
              .shader = written.shader,
              .reach = written.reach};
    for (std::size_t slot = 0; slot < texture_slots.size(); ++slot) {
      asset_.material.*texture_slots[slot] = use_of(written.*written_maps[slot], slot_usages[slot],
                                                    slot == 0 ? texel_cutoff(asset_.material) : 0);
    }
    if (written.shader) {
      dependencies_.insert(written.shader);
    }
  }

  TextureUse use_of(const WrittenMap& map, TextureUsage usage, float alpha_cutoff) {
    if (!map.texture) {
      return {};
    }
    TextureUse use{
        .texture = parts_.contains(map.texture)
                       ? map.texture
                       : request_use(import_, map.texture, map.usage.value_or(usage), alpha_cutoff),
        .wrap_u = map.wrap,
        .wrap_v = map.wrap,
        .nearest = map.nearest,
        .uv_set = static_cast<std::uint8_t>(map.uv_set)};
    use.set_transform(map.offset, map.rotation, map.scale);
    dependencies_.insert(use.texture);
    return use;
  }

  Status read_params(Value params) {
    if (!asset_.shader && !params.members().empty()) {
      return fail_at({}, params.place, "params: these are for a \"shader\", and it has none");
    }
    // A shader that does not cook has said so itself, and its last good version may be in use.
    const Bytes cooked =
        asset_.shader ? import_.read_cooked(asset_.shader).value_or(Bytes()) : Bytes();
    const Result<ShaderAsset> shader = decode_shader(cooked);
    for (auto [name, value, place] : std::vector(std::from_range, params.members())) {
      spell_out_map(value);
      if ((!shader || shader->interface.find_texture(name)) && value.find("texture") != nullptr) {
        const WrittenMap map = HELIO_TRY(from_value<WrittenMap>(value, name, references_));
        asset_.textures.emplace_back(name, use_of(map, TextureUsage::Color, 0));
        params.take(name);
      }
    }
    if (ParameterValues values{}; shader) {
      const ShaderInterface& declared = shader->interface;
      HELIO_TRY(declared.set(params, values));
      if ((declared.reads_scene_color || declared.reads_scene_depth) && !declared.post &&
          asset_.material.alpha_mode != AlphaMode::Blend) {
        import_.warn({}, R"(its shader reads the scene behind it, which takes "alpha": "blend")");
      }
    }
    asset_.params = std::move(params);
    return {};
  }

  Import& import_;
  MaterialAsset asset_;
  std::set<Guid> dependencies_;
  std::set<Guid> parts_;  ///< Of other files, which are cooked as they are.
  ReferenceReader references_{
      .asset = [this](Guid guid, std::string_view path, std::string_view type) -> Result<Guid> {
        const Target target = HELIO_TRY(import_.resolve_own({guid, path, type}));
        if (target.part) {
          parts_.insert(target.guid);
        }
        return target.guid;
      }};
};

}  // namespace

const Type& material_file_type() {
  return type_of<WrittenMaterial>();
}

void spell_out_maps(Value& material) {
  for (auto& [key, value, key_place] : *material.as<Value::Object>()) {
    if (key.ends_with("_map")) {
      spell_out_map(value);
    }
  }
}

Importer material_importer() {
  return {.type = asset_type::material,
          .matches = {".material"},
          .version = text("2 {} {}", fingerprint(type_of<WrittenMaterial>()),
                          hash_bytes(encode_material({}))),
          .stage = Stage::Materials,
          .run = [](Import& import) { return MaterialReader(import).run(); }};
}

}  // namespace cooking
}  // namespace helio
