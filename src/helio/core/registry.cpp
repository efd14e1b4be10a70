#include "helio/core/registry.hpp"

#include <algorithm>

#include "helio/core/serialize.hpp"

namespace helio {

void Registry::add_component(const Type& type, bool visible) {
  HELIO_ASSERT(type.kind == Kind::Struct, text("the component {} is not a struct", type.name));
  HELIO_ASSERT(component_with_id(type.id) == nullptr,
               text("two components are named {}", type.name));
  all_components_.push_back(&type);
  if (visible) {
    components_.push_back(&type);
  }
}

void Registry::add_event(EventType event) {
  const std::vector<Field>& fields = event.type->fields;
  HELIO_ASSERT(!fields.empty() && fields.front().type->kind == Kind::Entity,
               text("the event {} must start with the entity that it happens to", event.name));
  events_.push_back(event);
}

void Registry::add_function(Function function, Names parameters) {
  std::span<Parameter> unnamed = function.parameters;
  if (function.member) {
    const auto is_receiver = [&](const Type& type) {
      return type.kind == Kind::Entity || (type.name == function.scope && type.fields.size() == 1 &&
                                           type.fields.front().type->kind == Kind::Entity);
    };
    HELIO_ASSERT(!unnamed.empty() && is_receiver(*unnamed.front().type),
                 text("{}.{} must take its entity or handle first", function.scope, function.name));
    unnamed.front().name = "self";
    unnamed = unnamed.subspan(1);
  }
  HELIO_ASSERT(unnamed.size() == parameters.size(),
               text("{}.{} must name each parameter", function.scope, function.name));
  for (std::size_t i = 0; i < unnamed.size(); ++i) {
    unnamed[i].name = parameters.begin()[i];
  }
  functions_.push_back(std::move(function));
}

void Registry::expose(const ResourceType& resource, void* value) {
  for (const Field& field : resource.type->fields) {
    if (field.options.hidden || resource.scope.empty()) {
      continue;
    }
    void* const place = field.in(value);
    Function access{resource.scope, field.name, field.doc, Function::Role::Getter};
    access.result = field.type;
    access.invoke = [&field, place](std::span<void* const> /*arguments*/, void* result) {
      field.type->assign(result, place);
      return Status();
    };
    functions_.push_back(access);
    if (field.options.read_only) {
      continue;
    }
    access.role = Function::Role::Setter;
    access.result = nullptr;
    access.parameters = {{"value", field.type, field.options}};
    access.invoke = [&field, place](std::span<void* const> arguments, void* /*result*/) {
      field.type->assign(place, arguments[0]);
      return Status();
    };
    functions_.push_back(access);
  }
}

Result<const Type*> Registry::find_component(std::string_view name) const {
  if (const auto found = std::ranges::find(components_, name, &Type::name);
      found != components_.end()) {
    return *found;
  }
  std::vector<std::string_view> names(components_.size());
  std::ranges::transform(components_, names.begin(), &Type::name);
  return fail("unknown component \"{}\"{}", name, suggest(name, names));
}

const Type* Registry::component_with_id(std::uint64_t id) const {
  const auto found = std::ranges::find(all_components_, id, &Type::id);
  return found != all_components_.end() ? *found : nullptr;
}

std::uint64_t Registry::fingerprint() const {
  std::uint64_t hash = 0;
  for (const Type* const type : all_components_) {
    hash = hash_number(helio::fingerprint(*type), hash);
  }
  for (const ResourceType& resource : resources_) {
    hash = hash_number(helio::fingerprint(*resource.type), hash);
  }
  return hash;
}

}  // namespace helio
