#include "helio/document/sheet.hpp"

#include "helio/document/script_properties.hpp"

namespace helio::editing {
namespace {

void add_fields(const Type& type, const Value& value, const std::string& path, int depth,
                std::vector<Property>& properties) {
  for (const Field& field : type.fields) {
    if (field.options.hidden) {
      continue;
    }
    const std::string inner =
        path.empty() ? std::string(field.name) : text("{}.{}", path, field.name);
    const Value& held = member_of(value, field.name);
    properties.push_back({.path = inner,
                          .label = std::string(field.name),
                          .doc = field.explanation(),
                          .form = ValueForm::of(*field.type, field.options),
                          .value = held,
                          .depth = depth});
    if (field.type->kind == Kind::Struct && !field.type->transparent) {
      add_fields(*field.type, held, inner, depth + 1, properties);
    }
  }
}

Section own_settings(const Context& context, const Resolved& node) {
  constexpr auto settings = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{"name", "What scripts find it by."},
       {"active", "Whether it, and all below it, start switched on."},
       {"tags", "What scripts find it among others by."},
       {"persistent", "Whether it, and all below it, outlive a change of scene."},
       {"stream", "Whether it may be put in a cell, to load by distance."}});
  Section section;
  for (const auto& [key, doc] : settings) {
    if (key != "stream" || member_of(context.document.header(), "streaming") == Value(true)) {
      Typed setting = *get_property(context.library, node, key);
      section.properties.emplace_back(std::string(key), std::string(key), std::string(doc),
                                      ValueForm{setting.type}, std::move(setting.value));
    }
  }
  return section;
}

void add_scripts(Library& library, const Resolved& node, Sheet& sheet) {
  for (const NodeScript& script : scripts_of(library, node)) {
    Section& section =
        sheet.sections.emplace_back(script.name, text("{}{}", scripts_prefix, script.name),
                                    Section::Role::Script, library.assets.path_of(script.asset));
    if (!script.asset) {
      continue;
    }
    const auto declared = library.scripts.properties_of(script.asset);
    if (!declared) {
      sheet.faults.push_back(declared.error().describe());
      continue;
    }
    for (const ScriptProperty& property : *declared) {
      auto [type, value] = value_of(node, script, property);
      ValueForm form = ValueForm::of(*type, property.range);
      form.asset_type = property.asset_type;
      form.choices = property.choices;
      section.properties.emplace_back(text("{}.{}", section.path, property.name), property.name, "",
                                      std::move(form), std::move(value));
    }
  }
}

Sheet sheet_of_one(const Context& context, const Resolved& node) {
  Library& library = context.library;
  Sheet sheet{{own_settings(context, node)}};
  for (const Error& fault : node.faults) {
    sheet.faults.push_back(fault.message);
  }
  if (node.inner.empty() && node.row->has_prefab()) {
    if (const auto prefab = library.prefab(member_of(node.written(), "prefab")); !prefab) {
      sheet.faults.push_back(prefab.error().within("prefab").describe());
    }
  }
  for (const Type* const type : library.registry.components()) {
    if (node.find(*type) == nullptr || type->name == "Scripts") {
      continue;
    }
    const std::string name(type->name);
    Section& section = sheet.sections.emplace_back(
        section_of(*type, to_value(*type, node.find(*type), node.references.writer()), name));
    section.role = Section::Role::Component;
    for (Property& property : node.faults.empty() ? std::span<Property>() : section.properties) {
      property.value = get_property(library, node, property.path)->value;
    }
  }
  add_scripts(library, node, sheet);
  for (const auto& [name, written, place] : member_of(node.written(), "components").members()) {
    if (library.form.find_component(name) == nullptr) {
      sheet.sections.push_back(
          {name,
           name,
           Section::Role::Component,
           "This editor does not know it, and keeps it as it is.",
           {{name, "data", "", {.type = &type_of<Value>(), .read_only = true}, written}}});
    }
  }
  for (Section& section : sheet.sections) {
    section.overridden = !section.path.empty() && is_overridden(node, section.path);
    for (Property& property : section.properties) {
      property.overridden = is_overridden(node, property.path);
    }
  }
  return sheet;
}

std::uint8_t differences(const Property& one, const Property& other) {
  const std::span<const Value> ours = one.value.elements();
  const std::span<const Value> theirs = other.value.elements();
  const Kind kind = one.form.type->kind;
  if ((kind != Kind::Vec2 && kind != Kind::Vec3 && kind != Kind::Color) ||
      ours.size() != theirs.size()) {
    return one.value == other.value ? 0 : 0xff;
  }
  unsigned bits = 0;
  for (std::size_t part = 0; part < ours.size(); ++part) {
    bits |= ours[part] == theirs[part] ? 0 : 1U << part;
  }
  return static_cast<std::uint8_t>(bits);
}

/// Leaves `common` with what `other` has too.
void narrow(Sheet& common, const Sheet& other) {
  std::erase_if(common.sections, [&](const Section& section) {
    return !std::ranges::contains(other.sections, section.path, &Section::path);
  });
  for (Section& section : common.sections) {
    const Section& theirs = *std::ranges::find(other.sections, section.path, &Section::path);
    section.overridden |= theirs.overridden;
    std::vector<Property> shared;
    for (Property& property : section.properties) {
      const auto same = std::ranges::find(theirs.properties, property.path, &Property::path);
      if (same != theirs.properties.end() && same->form.type == property.form.type) {
        property.mixed |= differences(property, *same);
        property.overridden |= same->overridden;
        shared.push_back(std::move(property));
      }
    }
    section.properties = std::move(shared);
  }
}

}  // namespace

ValueForm ValueForm::of(const Type& type, const FieldOptions& options) {
  return {.type = &written_type(type),
          .min = options.min,
          .max = options.max,
          .unit = std::string(options.unit),
          .asset_type = std::string(options.asset_type),
          .read_only = options.read_only};
}

const Property* Sheet::find(std::string_view path) const {
  for (const Section& section : sections) {
    if (const auto found = std::ranges::find(section.properties, path, &Property::path);
        found != section.properties.end()) {
      return &*found;
    }
  }
  return nullptr;
}

Section section_of(const Type& type, const Value& value, std::string path) {
  Section section{
      .title = std::string(type.name), .path = std::move(path), .doc = std::string(type.doc)};
  if (type.transparent) {
    const Field& only = type.fields.front();
    section.properties.emplace_back(section.path, std::string(only.name), only.explanation(),
                                    ValueForm::of(*only.type, only.options), value);
  } else {
    add_fields(type, value, section.path, 0, section.properties);
  }
  return section;
}

Sheet sheet_of(const Context& context, const Uids& uids) {
  std::optional<Sheet> common;
  for (const std::string& uid : uids) {
    if (const Result<Resolved> node = resolve(context, uid); node && common) {
      narrow(*common, sheet_of_one(context, *node));
    } else if (node) {
      common = sheet_of_one(context, *node);
    }
  }
  return common.value_or(Sheet());
}

}  // namespace helio::editing
