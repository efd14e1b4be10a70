#include "helio/core/type.hpp"

#include <algorithm>
#include <cmath>
#include <new>
#include <utility>

namespace helio {
namespace {

template <class T>
const Type& built_in(Kind kind, std::string_view name) {
  static const Type type = detail::finished(detail::type_with_lifetime<T>(kind, name));
  return type;
}

void check_versions(Type& type) {
  HELIO_ASSERT(
      type.version == 1 || (type.version > 1 && type.kind == Kind::Struct && !type.transparent),
      text("{} cannot be version {}: versions count from 1, and are for structs that are "
           "not transparent",
           type.name, type.version));
  for (std::int64_t from = 1; from < type.version; ++from) {
    HELIO_ASSERT(std::ranges::contains(type.migrations, from, &MigrationStep::from),
                 text("{} is version {}, and has no migration from version {}", type.name,
                      type.version, from));
  }
  HELIO_ASSERT(std::ssize(type.migrations) == type.version - 1,
               text("{} is version {}, so it takes one migration from each version below that, and "
                    "no others",
                    type.name, type.version));
  std::ranges::sort(type.migrations, {}, &MigrationStep::from);
}

void finish_struct(Type& type) {
  HELIO_ASSERT(!type.transparent || type.fields.size() == 1,
               text("{} is transparent, so it must have one field", type.name));
  std::size_t covered = 0;
  bool plain = true;
  for (const Field& field : type.fields) {
    HELIO_ASSERT(std::ranges::count(type.fields, field.name, &Field::name) == 1,
                 text("{} has two fields named {}", type.name, field.name));
    if (field.type->packed && field.offset == covered) {
      covered += field.type->size;
    }
    plain = plain && field.type->plain;
    type.may_hold_entities = type.may_hold_entities || field.type->may_hold_entities;
    type.least_bytes += field.type->least_bytes;
  }
  type.packed = type.trivial && covered == type.size && type.least_bytes == type.size;
  type.plain = type.packed && plain;
}

void finish_container(Type& type) {
  const bool fixed = type.fixed_count != 0;
  type.packed = fixed && type.element->packed;
  type.plain = fixed && type.element->plain;
  type.may_hold_entities = type.element->may_hold_entities;
  type.least_bytes = fixed ? type.fixed_count * type.element->least_bytes : 1;
}

void finish_variant(Type& type) {
  for (const Type* const alternative : type.alternatives) {
    HELIO_ASSERT(
        alternative->kind == Kind::Struct &&
            !std::ranges::contains(type.choices, alternative->name),
        text("a variant holds structs of different names, so not this {}", alternative->name));
    type.choices.push_back(alternative->name);
    type.may_hold_entities = type.may_hold_entities || alternative->may_hold_entities;
  }
  type.least_bytes = 1;
}

void finish_leaf(Type& type) {
  type.packed = type.trivial;
  type.plain = type.packed && type.kind != Kind::Bool && type.kind != Kind::Enum;
  type.may_hold_entities = type.kind == Kind::Entity || type.kind == Kind::Dynamic;
  type.least_bytes = type.packed ? type.size : 1;
}

}  // namespace

// clang-format off
template <> const Type& type_of<bool>() { return built_in<bool>(Kind::Bool, "boolean"); }
template <> const Type& type_of<std::int32_t>() { return built_in<std::int32_t>(Kind::Int32, "integer"); }
template <> const Type& type_of<std::int64_t>() { return built_in<std::int64_t>(Kind::Int64, "integer"); }
template <> const Type& type_of<float>() { return built_in<float>(Kind::Float, "number"); }
template <> const Type& type_of<double>() { return built_in<double>(Kind::Double, "number"); }
template <> const Type& type_of<std::string>() { return built_in<std::string>(Kind::String, "string"); }
template <> const Type& type_of<Vec2>() { return built_in<Vec2>(Kind::Vec2, "vec2"); }
template <> const Type& type_of<Vec3>() { return built_in<Vec3>(Kind::Vec3, "vec3"); }
template <> const Type& type_of<Quat>() { return built_in<Quat>(Kind::Quat, "quat"); }
template <> const Type& type_of<Color>() { return built_in<Color>(Kind::Color, "color"); }
template <> const Type& type_of<Entity>() { return built_in<Entity>(Kind::Entity, "Entity"); }
template <> const Type& type_of<Guid>() { return built_in<Guid>(Kind::Asset, "Asset"); }
template <> const Type& type_of<Value>() { return built_in<Value>(Kind::Dynamic, "any"); }
// clang-format on

std::string Field::explanation() const {
  std::string notes = options.unit.empty() ? "" : text(" In {}.", options.unit);
  if (std::isfinite(options.min) && std::isfinite(options.max)) {
    notes += text(" From {:.7g} to {:.7g}.", options.min, options.max);
  } else if (std::isfinite(options.min)) {
    notes += text(" At least {:.7g}.", options.min);
  } else if (std::isfinite(options.max)) {
    notes += text(" At most {:.7g}.", options.max);
  }
  notes += options.read_only ? " Read-only." : "";
  return doc.empty() ? notes.erase(0, 1) : notes.insert(0, doc);
}

const Field* Type::find_field(std::string_view field_name) const {
  for (const Field& field : fields) {
    if (field.name == field_name && !field.options.hidden) {
      return &field;
    }
  }
  return nullptr;
}

std::vector<std::string_view> Type::field_names() const {
  std::vector<std::string_view> names;
  for (const Field& field : fields) {
    if (!field.options.hidden) {
      names.push_back(field.name);
    }
  }
  return names;
}

Type detail::finished(Type type) {
  check_versions(type);
  if (type.kind == Kind::Struct) {
    finish_struct(type);
  } else if (type.kind == Kind::Variant) {
    finish_variant(type);
  } else if (type.element != nullptr) {
    finish_container(type);
  } else {
    finish_leaf(type);
  }
  return type;
}

Instance::Instance(const Type& type)
    : type_(&type), data_(operator new(type.size, std::align_val_t(type.alignment))) {
  type.construct(data_);
}

Instance::Instance(Instance&& other) noexcept
    : type_(other.type_), data_(std::exchange(other.data_, nullptr)) {}

Instance& Instance::operator=(Instance&& other) noexcept {
  std::swap(type_, other.type_);
  std::swap(data_, other.data_);
  return *this;
}

Instance::~Instance() {
  if (data_ != nullptr) {
    type_->destroy(data_);
    operator delete(data_, std::align_val_t(type_->alignment));
  }
}

}  // namespace helio
