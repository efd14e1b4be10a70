#include "helio/core/serialize.hpp"

#include <algorithm>

namespace helio {
namespace {

void visit_entities(Value& value, const std::function<void(Entity&)>& visit) {
  if (auto* const entity = value.as<Entity>()) {
    visit(*entity);
  } else if (auto* const array = value.as<Value::Array>()) {
    for (Value& element : *array) {
      visit_entities(element, visit);
    }
  } else if (auto* const object = value.as<Value::Object>()) {
    for (Value::Member& member : *object) {
      visit_entities(member.value, visit);
    }
  }
}

void write_layout(const Type& type, ByteWriter& out) {
  out.write_text(type.name);
  out.write(type.kind);
  out.write(type.transparent);
  for (const std::string_view choice : type.choices) {
    out.write_text(choice);
  }
  for (const Field& field : type.fields) {
    out.write_text(field.name);
    out.write(field.options.min);
    out.write(field.options.max);
    out.write_text(field.options.asset_type);
    out.write(field.options.hidden);
    write_layout(*field.type, out);
  }
  if (type.element != nullptr) {
    write_layout(*type.element, out);
  }
  for (const Type* const alternative : type.alternatives) {
    write_layout(*alternative, out);
  }
  if (type.version != 1 || type.fixed_count != 0) {
    out.write(type.version);
    out.write_count(type.fixed_count);
  }
  write_binary(type, Instance(type).data(), out);
}

/// A vector gives each element at least one byte, so that a damaged count cannot ask for more
/// memory than the data is long.
bool pads_elements(const Type& type) {
  return type.kind == Kind::Array && type.fixed_count == 0 && type.element->least_bytes == 0;
}

void write_elements(const Type& type, const void* container, ByteWriter& out) {
  const std::size_t count = type.count(container);
  if (type.fixed_count == 0) {
    out.write_count(count);
  }
  if (count != 0 && type.element->packed) {
    out.write_raw(type.element_at(container, 0), count * type.element->size);
    return;
  }
  for (std::size_t i = 0; i < count; ++i) {
    write_binary(*type.element, type.element_at(container, i), out);
    if (pads_elements(type)) {
      out.write(std::byte());
    }
  }
}

/// A number below `limit`; zero if the data is damaged.
std::size_t read_choice(ByteReader& in, std::size_t limit) {
  const auto number = in.read<std::uint8_t>();
  if (number >= limit) {
    in.reject();
  }
  return in.ok() ? number : 0;
}

void read_elements(const Type& type, void* container, ByteReader& in) {
  const Type& element = *type.element;
  const std::size_t count = type.fixed_count != 0 ? type.fixed_count
                            : type.kind == Kind::Optional
                                ? read_choice(in, 2)
                                : in.read_count(std::max<std::size_t>(element.least_bytes, 1));
  type.resize(container, count);
  if (pads_elements(type)) {
    in.take(count);
  } else if (count != 0 && element.plain) {
    in.read_raw(type.element_at(container, 0), count * element.size);
  } else {
    for (std::size_t i = 0; i < count && in.ok(); ++i) {
      read_binary(element, type.element_at(container, i), in);
    }
  }
}

}  // namespace

void write_binary(const Type& type, const void* object, ByteWriter& out) {
  if (type.packed) {
    out.write_raw(object, type.size);
  } else if (type.kind == Kind::String) {
    out.write_text(*static_cast<const std::string*>(object));
  } else if (type.kind == Kind::Dynamic) {
    static_cast<const Value*>(object)->write(out);
  } else if (type.kind == Kind::Struct) {
    for (const Field& field : type.fields) {
      write_binary(*field.type, field.in(object), out);
    }
  } else if (type.kind == Kind::Variant) {
    out.write(static_cast<std::uint8_t>(type.chosen(object)));
    write_binary(type.held_type(object), type.held(object), out);
  } else {
    write_elements(type, object, out);
  }
}

void read_binary(const Type& type, void* object, ByteReader& in) {
  if (type.plain) {
    in.read_raw(object, type.size);
    return;
  }
  switch (type.kind) {
    case Kind::Bool:
    case Kind::Enum:
      *static_cast<std::uint8_t*>(object) = static_cast<std::uint8_t>(
          read_choice(in, type.kind == Kind::Bool ? 2 : type.choices.size()));
      break;
    case Kind::String:
      *static_cast<std::string*>(object) = in.read_text();
      break;
    case Kind::Dynamic:
      *static_cast<Value*>(object) = Value::read(in);
      break;
    case Kind::Struct:
      for (const Field& field : type.fields) {
        read_binary(*field.type, field.in(object), in);
      }
      break;
    case Kind::Variant: {
      const std::size_t index = read_choice(in, type.alternatives.size());
      read_binary(*type.alternatives[index], type.choose(object, index), in);
      break;
    }
    default:
      read_elements(type, object, in);
  }
}

std::uint64_t fingerprint(const Type& type) {
  ByteWriter out;
  write_layout(type, out);
  return hash_bytes(out.bytes());
}

void visit_entities(const Type& type, void* object, const std::function<void(Entity&)>& visit) {
  if (type.kind == Kind::Entity) {
    visit(*static_cast<Entity*>(object));
  } else if (type.kind == Kind::Dynamic) {
    visit_entities(*static_cast<Value*>(object), visit);
  } else if (type.may_hold_entities) {
    each_part(type, object,
              [&](const Type& inner, void* part) { visit_entities(inner, part, visit); });
  }
}

}  // namespace helio
