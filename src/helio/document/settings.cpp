#include "helio/document/settings.hpp"

#include "helio/cook/file_types.hpp"
#include "helio/cook/importer.hpp"
#include "helio/cook/scenes/scene_document.hpp"
#include "helio/cook/sidecar_files.hpp"
#include "helio/scene/shader_asset.hpp"

namespace helio::editing {
namespace {

constexpr std::string_view parameters_key = "params";

struct SceneSettings {
  bool streaming = false;
  CellSettings cells;
};

void describe(Description<SceneSettings>& type) {
  type.field("streaming", &SceneSettings::streaming,
             "Whether it is cut into cells that load by distance.")
      .field("cells", &SceneSettings::cells);
}

const Type* import_settings(const Library& library, std::string_view asset) {
  const std::vector<cooking::Importer> importers = cooking::stock_importers(library.registry);
  const cooking::Importer* const importer = cooking::importer_for(asset, importers);
  return importer != nullptr ? importer->settings : nullptr;
}

/// As the cook reads them, which derives what is left out.
Result<SceneSettings> read_scene_settings(const Library& library, const Value& header) {
  Value known = Value::Object();
  for (const Field& field : type_of<SceneSettings>().fields) {
    if (const Value* const given = header.find(field.name)) {
      known.set(field.name, *given);
    }
  }
  const auto cells =
      HELIO_TRY(cooking::read_outline(write_scene({make_record(known)}), library.registry))
          .streaming;
  return SceneSettings{cells.has_value(), cells.value_or(CellSettings())};
}

/// A file's settings as their struct.
struct Settings {
  Settings(const Context& context, const std::string& file)
      : header(context.document.header()), references(context.library) {
    const bool is_sidecar = file.ends_with(cooking::sidecar_extension);
    if (file.ends_with(".scene")) {
      title = "Scene";
      const Result<SceneSettings> read = read_scene_settings(context.library, header);
      *static_cast<SceneSettings*>(object.emplace(type_of<SceneSettings>()).data()) =
          read.value_or(SceneSettings());
      faults.assign(read ? 0 : 1, read.error_or(Error()));
      return;
    }
    title = is_sidecar ? "Import settings" : file.ends_with(".material") ? "Material" : "Project";
    const Type* type =
        title == "Material" ? &cooking::material_file_type() : &cooking::project_file_type();
    if (is_sidecar) {
      type = import_settings(context.library,
                             file.substr(0, file.size() - cooking::sidecar_extension.size()));
      within = {"settings"};
    } else {
      cooking::spell_out_maps(header);
    }
    if (type == nullptr) {
      return;
    }
    Value fields = is_sidecar ? member_of(header, "settings") : header;
    for (const std::string_view key : std::array{"format", "version", "params"}) {
      fields.take(key);
    }
    read_leniently(*type, object.emplace(*type).data(), fields.is_null() ? Value::Object() : fields,
                   references.reader(faults), {}, faults);
  }

  Value header;
  std::string title;
  std::vector<std::string_view> within;  ///< The keys from the header to the struct.
  std::optional<Instance> object;
  References references;
  std::vector<Error> faults;
};

Value parameter_value(const Type& type, Vec4 numbers) {
  if (type.kind == Kind::Bool) {
    return numbers.x != 0;
  }
  if (type.kind == Kind::Int32) {
    return static_cast<std::int32_t>(numbers.x);
  }
  return to_value(type, &numbers);
}

/// Those of a material's shader, as the material has them.
std::vector<Property> shader_parameters(Library& library, const Value& material) {
  const std::array types = {&type_of<bool>(), &type_of<std::int32_t>(), &type_of<float>(),
                            &type_of<Vec2>(), &type_of<Vec3>(),         &type_of<Color>(),
                            &type_of<Guid>()};
  const Result<const AssetRecord*> asset = library.find_asset(member_of(material, "shader"));
  const Result<ShaderAsset> shader = decode_shader(
      asset ? library.assets.load((*asset)->guid, asset_type::shader).value_or({}) : ByteSpan());
  std::vector<Property> properties;
  if (!shader) {
    return properties;
  }
  for (const auto& [name, kind, initial] : shader->interface.parameters) {
    const Type& type = *types[std::to_underlying(kind)];
    const Value& written = member_of(member_of(material, parameters_key), name);
    Value value = written.find("texture") != nullptr ? *written.find("texture") : written;
    if (kind != ParameterKind::Texture) {
      ParameterValues values{};
      const Status read = shader->interface.set(Value::Object{{name, written}}, values);
      value =
          parameter_value(type, read && !written.is_null() ? values[properties.size()] : initial);
    }
    properties.emplace_back(
        text("{}.{}", parameters_key, name), name, "",
        ValueForm{.type = &type, .asset_type = std::string(asset_type::texture)}, std::move(value));
  }
  return properties;
}

Status set_parameter(const Context& context, Settings& settings, Keys keys, const Value& value) {
  const std::vector<Property> parameters = shader_parameters(context.library, settings.header);
  const auto found = std::ranges::find(parameters, keys[1], &Property::label);
  if (found == parameters.end()) {
    return fail("its shader has no parameter \"{}\"", keys[1]);
  }
  const Type& type = *found->form.type;
  Instance old(type);
  const ReferenceReader reader = settings.references.strict_reader(context);
  std::ignore = from_value(type, old.data(), found->value, {}, reader);  // Or it has the default.
  const Value checked = HELIO_TRY(set_field(type, old.data(), keys.subspan(2), value, reader,
                                            settings.references.writer()))
                            .value;
  if (checked.is_null()) {
    erase_below(settings.header, keys.first(2));
  } else {
    Value& written = make_below(settings.header, keys.first(2));
    (written.find("texture") != nullptr ? *written.find("texture") : written) = checked;
  }
  return {};
}

}  // namespace

std::string settings_file_of(const Library& library, const std::string& asset) {
  if (asset == "helio.json" || asset.ends_with(".material")) {
    return asset;
  }
  return import_settings(library, asset) != nullptr
             ? asset + std::string(cooking::sidecar_extension)
             : "";
}

Sheet settings_sheet(const Context& context, const std::string& file) {
  const Settings settings(context, file);
  Sheet sheet;
  for (const Error& fault : settings.faults) {
    sheet.faults.push_back(fault.message);
  }
  if (!settings.object) {
    return sheet;
  }
  const Type& type = settings.object->type();
  const Value value = to_value(type, settings.object->data(), settings.references.writer());
  Section& section = sheet.sections.emplace_back(section_of(type, value, ""));
  section.title = settings.title;
  std::erase_if(section.properties, [&](const Property& property) {
    return property.path == parameters_key ||
           (property.path.starts_with("cells") && member_of(value, "streaming") == Value(false));
  });
  if (std::vector<Property> parameters = shader_parameters(context.library, settings.header);
      !parameters.empty()) {
    sheet.sections.push_back({.title = "Shader", .properties = std::move(parameters)});
  }
  return sheet;
}

Status set_setting(const Context& context, const std::string& file, std::string_view path,
                   const std::optional<Value>& value) {
  Settings settings(context, file);
  std::vector<std::string_view> keys = split_path(path);
  if (!settings.object || keys.empty()) {
    return fail_at(file, {}, "there is no such setting");
  }
  if (!value) {
    keys.insert_range(keys.begin(), settings.within);
    erase_below(settings.header, keys);
  } else if (keys.size() > 1 && keys.front() == parameters_key) {
    HELIO_TRY(set_parameter(context, settings, keys, *value));
  } else {
    FieldWrite write = HELIO_TRY(set_field(settings.object->type(), settings.object->data(), keys,
                                           *value, settings.references.strict_reader(context),
                                           settings.references.writer()));
    write.keys.insert_range(write.keys.begin(), settings.within);
    make_below(settings.header, write.keys) = std::move(write.value);
  }
  if (file.ends_with(".scene")) {
    if (member_of(settings.header, "streaming") != Value(true)) {
      settings.header.take("streaming");
      settings.header.take("cells");
    }
    HELIO_TRY(read_scene_settings(context.library, settings.header));
  }
  return context.document.change(text("Set {}", path), [&] {
    context.document.put_header(settings.header);
    return Status();
  });
}

}  // namespace helio::editing
