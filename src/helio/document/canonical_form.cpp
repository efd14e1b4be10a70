#include "helio/document/canonical_form.hpp"

#include "helio/core/convert.hpp"
#include "helio/document/values.hpp"
#include "helio/scene/node.hpp"

namespace helio::editing {
namespace {

/// Members are sorted by `rank(key)`, and then by key.
void sort_members(Value& object, const auto& rank) {
  const auto place = [&](const Value::Member& member) {
    return std::pair(rank(member.key), std::string_view(member.key));
  };
  if (!std::ranges::is_sorted(members_in(object), {}, place)) {
    std::ranges::sort(members_in(object), {}, place);
  }
}

void sort_members(Value& object) {
  sort_members(object, [](std::string_view /*key*/) { return 0; });
}

void tidy_data(Value& data) {
  sort_members(data);
  for (Value::Member& member : members_in(data)) {
    tidy_data(member.value);
  }
  if (auto* const array = data.as<Value::Array>()) {
    std::ranges::for_each(*array, tidy_data);
  }
}

void tidy_float(Value& value) {
  constexpr double exact_below = 1 << 24;
  const std::optional<double> number = value.number();
  const bool is_tidy =
      !number || (value.as<double>() == nullptr && std::abs(*number) < exact_below);
  if (!is_tidy && std::abs(*number) <= std::numeric_limits<float>::max()) {
    value = to_value(static_cast<float>(*number));
  }
}

void tidy_struct(const Type& type, Value& value) {
  for (auto& [key, member, place] : members_in(value)) {
    const Field* const field = type.find_field(key);
    field != nullptr ? tidy(*field->type, member) : tidy_data(member);
  }
  sort_members(value, [&](std::string_view key) {
    const Field* const field = type.find_field(key);
    return field != nullptr ? field - type.fields.data() : -1;
  });
}

}  // namespace

const Type& written_type(const Type& type) {
  const Type* written = &type;
  while (written->transparent) {
    written = written->fields.front().type;
  }
  return *written;
}

void tidy(const Type& given, Value& value) {
  const Type& type = written_type(given);
  auto* const array = value.as<Value::Array>();
  if (type.kind == Kind::Float) {
    tidy_float(value);
  } else if (type.kind >= Kind::Vec2 && type.kind <= Kind::Color && array != nullptr) {
    std::ranges::for_each(*array, tidy_float);
  } else if (type.kind == Kind::Entity && !text_of(&value).empty()) {
    value = node_reference(text_of(&value));
  } else if (type.kind == Kind::Struct) {
    tidy_struct(type, value);
  } else if (type.kind == Kind::Optional) {
    tidy(*type.element, value);
  } else if (type.kind == Kind::Array && array != nullptr) {
    for (Value& element : *array) {
      tidy(*type.element, element);
    }
  } else if (type.kind == Kind::Variant) {
    for (auto& [name, held, place] : members_in(value)) {
      if (const auto found = std::ranges::find(type.choices, name); found != type.choices.end()) {
        tidy(*type.alternatives[found - type.choices.begin()], held);
      }
    }
  } else {
    tidy_data(value);
  }
}

CanonicalForm::CanonicalForm(const Registry& registry) {
  for (const Type* const type : registry.components()) {
    Component& component = components_[type->name] = {type};
    const Value defaults = to_value(*type, Instance(*type).data());
    if (!type->transparent && !defaults.members().empty()) {
      component.last = defaults.members().back();
    }
  }
}

const Type* CanonicalForm::find_component(std::string_view name) const {
  const auto found = components_.find(name);
  return found != components_.end() ? found->second.type : nullptr;
}

void CanonicalForm::tidy_node(Value& node, const Value& versions) const {
  constexpr auto keys =
      std::to_array<std::string_view>({"name", "parent", "order", "tags", "active", "persistent",
                                       "stream", "prefab", "overrides", "components"});
  std::erase_if(*node.as<Value::Object>(), [&](const Value::Member& member) {
    return member.value.is_null() && std::ranges::contains(keys, member.key);
  });
  if (Value* const order = node.find("order"); order != nullptr && order->number()) {
    *order = to_value(*order->number());
  }
  if (Value* const prefab = node.find("prefab")) {
    tidy_data(*prefab);
  }
  if (Value* const overrides = node.find("overrides")) {
    tidy_overrides(*overrides);
  }
  Value* const components = node.find("components");
  tidy_components(components != nullptr ? *components : node.set("components", Value::Object()),
                  versions);
  sort_members(node, [&](std::string_view key) {
    const auto* const found = std::ranges::find(keys, key);
    return found != keys.end() ? found - keys.begin() : -1;
  });
}

void CanonicalForm::tidy_components(Value& components, const Value& versions) const {
  const std::string_view transform = type_of<Transform>().name;
  if (components.as<Value::Object>() != nullptr && components.find(transform) == nullptr) {
    components.set(transform, Value::Object());
  }
  for (auto& [name, fields, place] : members_in(components)) {
    const auto found = components_.find(name);
    if (found == components_.end()) {
      continue;
    }
    const auto& [type, last] = found->second;
    const std::int64_t version = member_of(fields, version_key)
                                     .integer()
                                     .value_or(member_of(versions, name).integer().value_or(1));
    if (last && version == type->version && fields.as<Value::Object>() != nullptr &&
        fields.find(last->key) == nullptr) {
      fields.set(last->key, last->value);
    }
    tidy(*type, fields);
  }
  sort_members(components, [&](std::string_view name) { return name != transform; });
}

void CanonicalForm::tidy_overrides(Value& overrides) const {
  sort_members(overrides);
  for (Value::Member& target : members_in(overrides)) {
    sort_members(target.value);
    for (auto& [path, value, place] : members_in(target.value)) {
      const std::vector<std::string_view> keys = split_path(path);
      const Type* type = keys.empty() ? nullptr : find_component(keys.front());
      for (const std::string_view key : keys | std::views::drop(1)) {
        const Field* const field = type != nullptr ? type->find_field(key) : nullptr;
        type = field != nullptr ? field->type : nullptr;
      }
      type != nullptr ? tidy(*type, value) : tidy_data(value);
    }
  }
}

}  // namespace helio::editing
