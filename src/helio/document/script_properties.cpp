#include "helio/document/script_properties.hpp"

#include "helio/script/scripts.hpp"

namespace helio::editing {
namespace {

struct Addressed {
  std::size_t index = 0;  ///< Among the node's scripts.
  NodeScript script;
  ScriptProperty property;
  std::optional<std::size_t> part;
};

/// A placed prefab's scripts are on the nodes below the one that names it, so this looks there too.
Failure no_script_for(Library& library, const Resolved& node, std::string_view path) {
  const std::string uid = node.row->uid + (node.inner.empty() ? "" : "/" + node.inner);
  const std::string_view name = path.substr(0, path.find('.'));
  if (std::ranges::contains(scripts_of(library, node), path, &NodeScript::name)) {
    return fail(R"("{}" is a script; a property's path is such as "Scripts.hop.speed")", path);
  }
  const Prefab none;
  const auto prefab = library.prefab(member_of(*node.row->record, "prefab"));
  const Prefab& placed = prefab ? **prefab : none;
  for (std::size_t index = 0; index < placed.nodes.size(); ++index) {
    const Resolved below = resolve_inner(library, *node.row, placed, index);
    if (below.node.uid.starts_with(uid + "/") &&
        std::ranges::contains(scripts_of(library, below), name, &NodeScript::name)) {
      return fail(R"(node "{}" has no script "{}"; "{}", which is below it, has)", uid, name,
                  below.node.uid);
    }
  }
  return fail(R"(node "{}" has no script "{}"; a property's path is such as "Scripts.hop.speed")",
              uid, name);
}

Result<Addressed> address(Library& library, const Resolved& node, std::string_view path) {
  path.remove_prefix(scripts_prefix.size());
  const std::vector<NodeScript> scripts = scripts_of(library, node);
  // A name may have dots in it, so the longest that fits is the one meant.
  const auto fit = [&](const NodeScript& script) {
    return path.starts_with(script.name + ".") ? script.name.size() + 1 : 0;
  };
  const auto script = std::ranges::max_element(scripts, {}, fit);
  if (script == scripts.end() || fit(*script) == 0) {
    return no_script_for(library, node, path);
  }
  const std::vector<std::string_view> keys = split_path(path.substr(fit(*script)));
  const std::string_view name = keys.empty() ? "" : keys.front();
  const std::vector<ScriptProperty> declared =
      HELIO_TRY(library.scripts.properties_of(script->asset));
  const auto property = std::ranges::find(declared, name, &ScriptProperty::name);
  const auto part = keys.size() == 2 && property != declared.end()
                        ? part_named(property->kind, keys.back())
                        : std::nullopt;
  if (property == declared.end() || (keys.size() > 1 && !part)) {
    const std::vector<std::string_view> names(
        std::from_range, std::views::transform(declared, &ScriptProperty::name));
    return fail("{}: unknown property \"{}\"{}", script->name, join(keys, "."),
                suggest(name, names));
  }
  return Addressed{static_cast<std::size_t>(script - scripts.begin()), *script, *property, part};
}

const Type& type_for(Kind kind) {
  const std::array types = {&type_of<bool>(),   &type_of<std::string>(), &type_of<Vec2>(),
                            &type_of<Vec3>(),   &type_of<Quat>(),        &type_of<Color>(),
                            &type_of<Entity>(), &type_of<Guid>(),        &type_of<Value>()};
  const auto* const found =
      std::ranges::find(types, kind == Kind::Enum ? Kind::String : kind, &Type::kind);
  return found != types.end() ? **found : type_of<double>();
}

bool is_vector(Kind kind) {
  return kind >= Kind::Vec2 && kind <= Kind::Color;
}

/// Dynamic data has `{"vec3": [1, 2, 3]}` where a scene has the array alone.
Value bare(const Type& type, const Value& value) {
  const Value* const inner = is_vector(type.kind) ? value.find(type.name) : nullptr;
  return inner != nullptr ? *inner : value;
}

/// The entry of `Scripts` as the file has it, or null.
Value* written_script(Value& record, std::size_t index) {
  auto* const list = record.find("components")->find("Scripts")->as<Value::Array>();
  return list != nullptr && index < list->size() ? &(*list)[index] : nullptr;
}

void erase_property(Value& script, const ScriptProperty& property) {
  for (const std::string& name : property.former_names) {
    erase_below(script, std::array<std::string_view, 2>{"props", name});
  }
  erase_below(script, std::array<std::string_view, 2>{"props", property.name});
}

/// An own node's list is edited as it is written, so nothing that this editor cannot read is lost.
Status change_list(
    const Context& context, std::string_view uid, std::string_view label,
    const std::function<Status(Value::Array&, std::span<const NodeScript>)>& change) {
  const Resolved node = HELIO_TRY(resolve(context, uid));
  const Value list = node.inner.empty()
                         ? member_of(member_of(node.written(), "components"), "Scripts")
                         : HELIO_TRY(get_property(context.library, node, "Scripts")).value;
  Value::Array scripts(std::from_range, list.elements());
  HELIO_TRY(change(scripts, scripts_of(context.library, node)));
  return context.document.change(label, [&] {
    if (scripts.empty() || !node.inner.empty()) {
      return set_property(context, uid, "Scripts", scripts.empty() ? Value() : Value(scripts));
    }
    return rewrite(context, node,
                   [&](Value& record) { record.find("components")->set("Scripts", scripts); });
  });
}

}  // namespace

std::vector<NodeScript> scripts_of(const Library& library, const Resolved& node) {
  std::vector<NodeScript> found;
  const auto* const scripts = static_cast<const Scripts*>(node.find(type_of<Scripts>()));
  const std::span<const Value> written =
      member_of(member_of(node.written(), "components"), "Scripts").elements();
  for (const ScriptUse& use :
       scripts != nullptr ? std::span(scripts->list) : std::span<const ScriptUse>()) {
    std::string name =
        use.name.empty() ? Path(library.assets.path_of(use.asset)).stem().string() : use.name;
    if (name.empty() && found.size() < written.size()) {  // Its file is missing.
      name = script_name(written[found.size()]);
    }
    found.emplace_back(std::move(name), use.asset, &use.props);
  }
  return found;
}

Typed value_of(const Resolved& node, const NodeScript& script, const ScriptProperty& property) {
  const Value* given = script.props->find(property.name);
  for (const std::string& name : property.former_names) {
    given = given != nullptr ? given : script.props->find(name);
  }
  const Type& type = type_for(property.kind);
  Value value =
      to_value(bare(type, given != nullptr ? *given : property.initial), node.references.writer());
  if (Instance typed(type); is_vector(type.kind) && from_value(type, typed.data(), value)) {
    value = to_value(type, typed.data());  // A colour may have been a code.
  }
  return {&type, std::move(value)};
}

Result<Typed> get_script_property(Library& library, const Resolved& node, std::string_view path) {
  const auto [index, script, property, part] = HELIO_TRY(address(library, node, path));
  Typed found = value_of(node, script, property);
  return part && *part < found.value.elements().size()
             ? Typed{&type_of<float>(), found.value.elements()[*part]}
             : found;
}

Status set_script_property(const Context& context, Resolved& node, std::string_view path,
                           const Value& value) {
  const auto [index, script, property, part] = HELIO_TRY(address(context.library, node, path));
  auto [type, given] = value_of(node, script, property);
  const bool lazy = given.find("lazy") != nullptr;
  if (part && *part < given.elements().size()) {
    (*given.as<Value::Array>())[*part] = value;
  } else {
    given = bare(*type, value);
  }
  given.take("lazy");
  const ReferenceReader reader = node.references.strict_reader(context);
  const std::string label = text("{}.{}", script.name, property.name);
  if (type->kind != Kind::Dynamic) {
    Instance typed(*type);
    HELIO_TRY(from_value(*type, typed.data(), given, label, reader));
    given = to_value(*type, typed.data(), node.references.writer());
  }
  const Value resolved = HELIO_TRY(from_value<Value>(given, label, reader));
  if (const Status fits = context.library.scripts.check_property(property, resolved); !fits) {
    return Failure(fits.error().within(label));
  }
  if (lazy && type->kind == Kind::Asset && !given.is_null()) {
    given.set("lazy", true);
  }
  return rewrite(context, node, [&](Value& written) {
    if (!node.inner.empty()) {
      written.set(text("{}{}", scripts_prefix, label), std::move(given));
    } else if (Value* const entry = written_script(written, index)) {
      erase_property(*entry, property);
      make_below(*entry, std::array<std::string_view, 2>{"props", property.name}) =
          std::move(given);
    }
  });
}

Status revert_script_property(const Context& context, const Resolved& node, std::string_view path) {
  const Addressed found = HELIO_TRY(address(context.library, node, path));
  return rewrite(context, node, [&](Value& record) {
    if (Value* const entry = written_script(record, found.index)) {
      erase_property(*entry, found.property);
    }
  });
}

Status add_script(const Context& context, std::string_view uid, const AssetRecord& script) {
  return change_list(
      context, uid, "Add a script",
      [&](Value::Array& list, std::span<const NodeScript> scripts) -> Status {
        if (std::ranges::contains(scripts, Path(script.path).stem().string(), &NodeScript::name)) {
          return fail("it has a script called \"{}\" already", Path(script.path).stem().string());
        }
        list.emplace_back(Value::Object{{"asset", asset_reference(script)}});
        return {};
      });
}

Status remove_script(const Context& context, std::string_view uid, std::string_view name) {
  return change_list(context, uid, "Remove a script",
                     [&](Value::Array& list, std::span<const NodeScript> scripts) -> Status {
                       const auto found = std::ranges::find(scripts, name, &NodeScript::name);
                       if (found - scripts.begin() >= std::ssize(list)) {
                         return fail("it has no script \"{}\"", name);
                       }
                       list.erase(list.begin() + (found - scripts.begin()));
                       return {};
                     });
}

}  // namespace helio::editing
