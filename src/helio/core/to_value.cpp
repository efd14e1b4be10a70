#include <algorithm>
#include <cmath>

#include "helio/core/convert.hpp"
#include "helio/core/detail/forms.hpp"

namespace helio {
namespace {

/// A field has its own type, so unlike dynamic data it need not tell 2.0 from 2.
Value without_point(Value number) {
  const std::optional<std::int64_t> whole = number.integer();
  return whole && (*whole != 0 || !std::signbit(*number.number())) ? Value(*whole)
                                                                   : std::move(number);
}

class Writer {
 public:
  Writer(const ReferenceWriter& references, bool stored)
      : references_(references), stored_(stored) {}

  Value write(const Type& type, const void* object) const {
    switch (type.kind) {
      case Kind::Bool:
        return *static_cast<const bool*>(object);
      case Kind::Int32:
        return *static_cast<const std::int32_t*>(object);
      case Kind::Int64:
        return *static_cast<const std::int64_t*>(object);
      case Kind::Float:
        return without_point(*static_cast<const float*>(object));
      case Kind::Double:
        return without_point(*static_cast<const double*>(object));
      case Kind::String:
        return *static_cast<const std::string*>(object);
      case Kind::Vec2:
      case Kind::Vec3:
      case Kind::Quat:
      case Kind::Color: {
        const std::span<float> numbers = detail::floats_of(type, const_cast<void*>(object));
        Value::Array parts(numbers.size());
        std::ranges::transform(numbers, parts.begin(), without_point);
        return parts;
      }
      case Kind::Entity:
        return name_entity(*static_cast<const Entity*>(object));
      case Kind::Asset:
        return name_asset(*static_cast<const Guid*>(object));
      case Kind::Dynamic: {
        Value copy = *static_cast<const Value*>(object);
        name_references(copy);
        return copy;
      }
      case Kind::Enum:
        return type.choices.at(*static_cast<const std::uint8_t*>(object));
      case Kind::Struct:
        return write_struct(type, object);
      case Kind::Array: {
        Value::Array elements(type.count(object));
        for (std::size_t i = 0; i < elements.size(); ++i) {
          elements[i] = write(*type.element, type.element_at(object, i));
        }
        return elements;
      }
      case Kind::Optional:
        return type.count(object) == 0 ? Value() : write(*type.element, type.element_at(object, 0));
      case Kind::Variant: {
        Value tagged;
        tagged.set(type.held_type(object).name, write(type.held_type(object), type.held(object)));
        return tagged;
      }
    }
    std::unreachable();
  }

 private:
  Value write_struct(const Type& type, const void* object) const {
    if (type.transparent) {
      return write(*type.fields.front().type, type.fields.front().in(object));
    }
    Value::Object members;
    if (type.version != 1) {
      members.emplace_back(std::string(version_key), type.version);
    }
    for (const Field& field : type.fields) {
      if (stored_ || !field.options.hidden) {
        members.emplace_back(std::string(field.name), write(*field.type, field.in(object)));
      }
    }
    return members;
  }

  [[nodiscard]] Value name_entity(Entity entity) const {
    if (stored_ && !references_.uid) {
      return entity;
    }
    const std::string uid = entity && references_.uid ? references_.uid(entity) : "";
    Value reference;
    if (!uid.empty()) {
      reference.set("node", uid);
    }
    return reference;
  }

  [[nodiscard]] Value name_asset(Guid guid) const {
    if (stored_) {
      return guid;
    }
    const std::string path = guid && references_.path ? references_.path(guid) : "";
    Value reference;
    if (!path.empty()) {
      reference.set("guid", to_hex(guid.value));
      reference.set("path", path);
    }
    return reference;
  }

  void name_references(Value& value) const {
    if (const auto* const entity = value.as<Entity>()) {
      value = name_entity(*entity);
    } else if (const auto* const guid = value.as<Guid>()) {
      value = name_asset(*guid);
    } else if (auto* const array = value.as<Value::Array>()) {
      for (Value& element : *array) {
        name_references(element);
      }
    } else if (auto* const object = value.as<Value::Object>()) {
      for (Value::Member& member : *object) {
        name_references(member.value);
      }
    }
  }

  const ReferenceWriter& references_;
  bool stored_;
};

}  // namespace

Value to_value(const Type& type, const void* object, const ReferenceWriter& references) {
  return Writer(references, false).write(type, object);
}

Value detail::to_stored_value(const Type& type, const void* object,
                              const ReferenceWriter& references) {
  return Writer(references, true).write(type, object);
}

}  // namespace helio
