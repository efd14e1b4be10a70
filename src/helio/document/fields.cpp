#include "helio/document/fields.hpp"

#include "helio/document/canonical_form.hpp"

namespace helio::editing {
namespace {

/// Where a path leads.
struct Reach {
  std::vector<const Type*> types;  ///< Of the struct, and then of each field on the way.
  std::vector<std::size_t> offsets;
  std::optional<std::size_t> part;

  [[nodiscard]] std::size_t depth() const { return types.size() - 1; }
  [[nodiscard]] Value read(const void* object, std::size_t at,
                           const ReferenceWriter& writer) const {
    return to_value(*types[at], static_cast<const std::byte*>(object) + offsets[at], writer);
  }
};

Result<Reach> follow(const Type& type, Keys keys) {
  Reach reach{{&type}, {0}};
  for (const std::string_view& key : keys) {
    const Type& outer = *reach.types.back();
    reach.part = &key == &keys.back() ? part_named(outer.kind, key) : std::nullopt;
    if (reach.part) {
      break;
    }
    const Field* const field = outer.transparent ? nullptr : outer.find_field(key);
    if (field == nullptr) {
      return fail("{}: unknown field \"{}\"{}", type.name, key,
                  outer.transparent ? "" : suggest(key, outer.field_names()));
    }
    reach.types.push_back(field->type);
    reach.offsets.push_back(reach.offsets.back() + field->offset);
  }
  return reach;
}

}  // namespace

std::optional<std::size_t> part_named(Kind kind, std::string_view key) {
  const std::string_view letters = kind == Kind::Vec2    ? "xy"
                                   : kind == Kind::Vec3  ? "xyz"
                                   : kind == Kind::Color ? "rgba"
                                                         : "";
  return key.size() == 1 && letters.contains(key) ? std::optional(letters.find(key)) : std::nullopt;
}

Result<Typed> get_field(const Type& type, const void* object, Keys keys,
                        const ReferenceWriter& references) {
  const Reach reach = HELIO_TRY(follow(type, keys));
  Value value = reach.read(object, reach.depth(), references);
  return reach.part ? Typed{&type_of<float>(), value.elements()[*reach.part]}
                    : Typed{reach.types.back(), std::move(value)};
}

Result<FieldWrite> set_field(const Type& type, const void* object, Keys keys, const Value& value,
                             const ReferenceReader& reader, const ReferenceWriter& writer) {
  const Reach reach = HELIO_TRY(follow(type, keys));
  Value change = value;
  if (reach.part) {
    change = reach.read(object, reach.depth(), writer);
    (*change.as<Value::Array>())[*reach.part] = value;
  }
  // The value is of today's version of each struct, whatever its file has.
  TypeVersions current;
  std::size_t whole = reach.depth();
  for (std::size_t at = reach.depth() + 1; at-- > 0;) {
    current[reach.types[at]] = reach.types[at]->version;
    whole = reach.types[at]->version != 1 ? at : whole;
    if (at < reach.depth()) {
      change = Value::Object{{std::string(keys[at]), std::exchange(change, {})}};
    }
  }
  Instance copy(type);
  type.assign(copy.data(), object);
  HELIO_TRY(from_value(type, copy.data(), change, type.name, reader, {&current, true}));
  return FieldWrite{{std::from_range, keys.first(whole)}, reach.read(copy.data(), whole, writer)};
}

}  // namespace helio::editing
