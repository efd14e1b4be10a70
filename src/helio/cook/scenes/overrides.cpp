#include "helio/cook/scenes/overrides.hpp"

#include <algorithm>
#include <map>
#include <ranges>

#include "helio/cook/scenes/node_access.hpp"
#include "helio/cook/scenes/scene_document.hpp"
#include "helio/platform/files.hpp"
#include "helio/scene/node.hpp"
#include "helio/script/scripts.hpp"

namespace helio::cooking {
namespace {

constexpr auto node_changes =
    std::to_array<std::string_view>({"name", "tags", "active", "persistent", "stream"});

/// Sets the given fields, and adds the component if the node lacks it.
Status set_fields(const NodeEditor& editor, SceneNode& node, const Type& type,
                  const Value& fields) {
  void* const found = find_component(node, type);
  return from_value(type, found != nullptr ? found : node.components.emplace_back(type).data(),
                    fields, type.name, editor.references,
                    {.versions = &editor.versions, .partial = found != nullptr});
}

/// A script whose file was renamed behind the scene's back is still addressed as the scene has it.
void keep_written_names(const NodeEditor& editor, Scripts& scripts, const Value& written) {
  for (auto [script, entry] : std::views::zip(scripts.list, written.elements())) {
    const Value* const asset = entry.find("asset");
    const auto* const path = asset != nullptr ? asset->as<std::string>() : nullptr;
    if (path != nullptr && script.name.empty() &&
        Path(*path).stem() != Path(editor.path_of(script.asset)).stem()) {
      script.name = Path(*path).stem();
    }
  }
}

/// Sets what a path such as `a.b` names below `root`, and leaves the rest. Errors in what it has to
/// add will point at `place`.
void set_below(Value& root, std::string_view path, Value value, Place place) {
  Value* at = &root;
  for (const auto piece : std::views::split(path, '.')) {
    if (at->as<Value::Object>() == nullptr) {
      *at = Value::Object();
      at->place = place;
    }
    const std::string_view key(piece);
    Value* const inner = at->find(key);
    at = inner != nullptr
             ? inner
             : &at->as<Value::Object>()->emplace_back(std::string(key), Value(), place).value;
  }
  *at = std::move(value);
}

/// `path` is what follows `Scripts.` in the member's key.
Status override_script(const NodeEditor& editor, Scripts& scripts, std::string_view path,
                       const Value::Member& member) {
  // A name may have dots in it, so the longest that fits is the one meant.
  std::vector<std::string> names;
  std::optional<std::size_t> best;
  for (const ScriptUse& script : scripts.list) {
    const std::string& name = names.emplace_back(
        script.name.empty() && script.asset ? Path(editor.path_of(script.asset)).stem().string()
                                            : script.name);
    if (path.starts_with(name + ".") && (!best || name.size() > names[*best].size())) {
      best = names.size() - 1;
    }
  }
  if (!best) {
    const std::string_view name = path.substr(0, path.find('.'));
    const std::vector<std::string_view> known(names.begin(), names.end());
    return std::ranges::contains(known, path)
               ? fail_at({}, member.key_place, "name a property, as in \"{}.speed\"", member.key)
               : fail_at({}, member.key_place, "it has no script \"{}\"{}", name,
                         suggest(name, known));
  }
  Value value = HELIO_TRY(from_value<Value>(member.value, member.key, editor.references));
  set_below(scripts.list[*best].props, path.substr(names[*best].size() + 1), std::move(value), {});
  return {};
}

Status check_field_path(const Value::Member& member) {
  constexpr std::ptrdiff_t most_dots = 16;
  if (member.key.ends_with('.') || member.key.contains("..") ||
      std::ranges::count(member.key, '.') > most_dots) {
    return fail_at({}, member.key_place, "\"{}\" is not a path such as \"Light.intensity\"",
                   member.key);
  }
  return {};
}

/// What stands before the first dot of a change's key.
std::string_view subject_of(const Value::Member& change) {
  return std::string_view(change.key).substr(0, change.key.find('.'));
}

Result<const Type*> find_overridden(const Registry& registry, const Value::Member& change) {
  const std::string_view name = subject_of(change);
  if (const Result<const Type*> type = registry.find_component(name)) {
    return type;
  }
  std::vector<std::string_view> known(std::from_range, node_changes);
  known.append_range(std::views::transform(registry.components(), &Type::name));
  return fail_at({}, change.key_place, "unknown key or component \"{}\"{}",
                 std::ranges::contains(node_changes, name) ? std::string_view(change.key) : name,
                 suggest(name, known));
}

/// `changes` are all to one component, and sorted, so one to the whole of it is first.
Status override_component(const NodeEditor& editor, SceneNode& node,
                          std::span<const Value::Member* const> changes) {
  const Type& type = *HELIO_TRY(find_overridden(editor.registry, *changes.front()));
  // Gathered into one object, as a migration may have to see several at once.
  Value fields;
  if (changes.front()->key == type.name) {
    fields = changes.front()->value;
    changes = changes.subspan(1);
    if (fields.is_null()) {
      std::erase_if(node.components, [&](const Instance& one) { return &one.type() == &type; });
    } else if (type.transparent || fields.as<Value::Object>() == nullptr) {
      HELIO_TRY(set_fields(editor, node, type, std::exchange(fields, {})));
    }
  }
  for (const Value::Member* const change : changes) {
    HELIO_TRY(check_field_path(*change));
    void* const component = find_component(node, type);
    const bool of_script = type.id == type_id<Scripts>;
    if (component == nullptr &&
        (of_script || (fields.is_null() && type.id != type_id<Transform>))) {
      return fail_at({}, change->key_place, "it has no {0}; to add one, write \"{0}\": {{…}}",
                     type.name);
    }
    const std::string_view path = std::string_view(change->key).substr(type.name.size() + 1);
    if (of_script) {
      HELIO_TRY(override_script(editor, *static_cast<Scripts*>(component), path, *change));
    } else {
      set_below(fields, path, change->value, change->key_place);
    }
  }
  return fields.is_null() ? Status() : set_fields(editor, node, type, fields);
}

void sort_keys(Value& value) {
  if (auto* const object = value.as<Value::Object>()) {
    std::ranges::sort(*object, {}, &Value::Member::key);
    std::ranges::for_each(*object, sort_keys, &Value::Member::value);
  } else if (auto* const array = value.as<Value::Array>()) {
    std::ranges::for_each(*array, sort_keys);
  }
}

void sort_keys_within(const Type& type, void* object) {
  if (type.kind == Kind::Dynamic) {
    sort_keys(*static_cast<Value*>(object));
  } else if (!type.trivial) {
    each_part(type, object, sort_keys_within);
  }
}

}  // namespace

void sort_dynamic_data(SceneNode& node) {
  for (Instance& component : node.components) {
    sort_keys_within(component.type(), component.data());
  }
}

Status NodeEditor::set_component(SceneNode& node, const Value::Member& member) const {
  const Result<const Type*> type = registry.find_component(member.key);
  if (!type) {
    return fail_at({}, member.key_place, "{}", type.error().message);
  }
  HELIO_TRY(set_fields(*this, node, **type, member.value));
  if (*type == &type_of<Scripts>()) {
    keep_written_names(*this, *static_cast<Scripts*>(find_component(node, **type)), member.value);
  }
  return {};
}

Status NodeEditor::apply_overrides(SceneNode& node, const Value& changes) const {
  HELIO_TRY(read_node_settings(changes, node));
  std::map<std::string_view, std::vector<const Value::Member*>> by_component;
  for (const Value::Member& change : changes.members()) {
    if (!std::ranges::contains(node_changes, change.key)) {
      by_component[subject_of(change)].push_back(&change);
    }
  }
  for (auto& [name, its_changes] : by_component) {
    std::ranges::sort(its_changes, {}, &Value::Member::key);
    HELIO_TRY(override_component(*this, node, its_changes));
  }
  return {};
}

}  // namespace helio::cooking
