#include <algorithm>
#include <charconv>
#include <cmath>

#include "helio/core/convert.hpp"
#include "helio/core/detail/forms.hpp"

namespace helio {
namespace {

using detail::floats_of;

std::optional<Color> parse_hex_color(std::string_view code) {
  std::uint32_t bits = 0;
  const char* const end = std::to_address(code.end());
  if (!code.starts_with('#') || (code.size() != 7 && code.size() != 9) ||
      std::from_chars(&code[1], end, bits, 16).ptr != end) {
    return std::nullopt;
  }
  bits = code.size() == 7 ? bits << 8 | 0xff : bits;
  const auto part = [&](int shift) { return static_cast<float>(bits >> shift & 0xff) / 255; };
  return Color{srgb_to_linear(part(24)), srgb_to_linear(part(16)), srgb_to_linear(part(8)),
               part(0)};
}

class Reader {
 public:
  Reader(std::string_view label, const ReferenceReader& references, const ReadOptions& options,
         bool stored)
      : path_(label),
        references_(references),
        versions_(options.versions),
        partial_(options.partial),
        stored_(stored) {}

  Status read(const Type& type, void* object, const Value& value, const FieldOptions& options) {
    HELIO_TRY(read_unchecked(type, object, value, options));
    return placed(value.place, accept_numbers(type, object, options));
  }

 private:
  Status read_unchecked(const Type& type, void* object, const Value& value,
                        const FieldOptions& options) {
    switch (type.kind) {
      case Kind::Bool:
        return store(object, value.as<bool>(), value, "true or false");
      case Kind::Int32: {
        const auto whole = value.integer();
        const bool fits = whole && std::in_range<std::int32_t>(*whole);
        return store(object, fits ? std::optional(static_cast<std::int32_t>(*whole)) : std::nullopt,
                     value, "a whole number of 32 bits");
      }
      case Kind::Int64:
        return store(object, value.integer(), value, "a whole number");
      case Kind::Float:
        return read_float(*static_cast<float*>(object), value);
      case Kind::Double:
        return store(object, value.number(), value, "a number");
      case Kind::String:
        return store(object, value.as<std::string>(), value, "a string");
      case Kind::Vec2:
        return read_floats(floats_of(type, object), value, "[x, y]");
      case Kind::Vec3:
        return read_floats(floats_of(type, object), value, "[x, y, z]");
      case Kind::Quat:
        return read_floats(floats_of(type, object), value, "a quaternion, [x, y, z, w]");
      case Kind::Color:
        return read_color(type, object, value);
      case Kind::Entity:
        *static_cast<Entity*>(object) = HELIO_TRY(read_entity(value));
        return {};
      case Kind::Asset:
        *static_cast<Guid*>(object) = HELIO_TRY(read_asset(value, options.asset_type));
        return {};
      case Kind::Dynamic:
        return resolve_references(*static_cast<Value*>(object) = value);
      case Kind::Enum:
        return read_enum(type, object, value);
      case Kind::Struct:
        return read_struct(type, object, value);
      case Kind::Array:
        return read_array(type, object, value, options);
      case Kind::Optional:
        return read_optional(type, object, value, options);
      case Kind::Variant:
        return read_variant(type, object, value);
    }
    std::unreachable();
  }

  /// `found` is a pointer or an optional.
  Status store(void* object, const auto& found, const Value& value, std::string_view wanted) {
    if (!found) {
      return mismatch(value, wanted);
    }
    *static_cast<std::remove_cvref_t<decltype(*found)>*>(object) = *found;
    return {};
  }

  Status read_float(float& number, const Value& value) {
    const auto wide = value.number();
    // Half a step above the largest float is where rounding starts to give infinity.
    if (!wide || std::abs(*wide) >= 0x1.ffffffp127) {
      return mismatch(value, wide ? "a number below 3.4e38" : "a number");
    }
    number = static_cast<float>(*wide);
    return {};
  }

  Status read_floats(std::span<float> numbers, const Value& value, std::string_view wanted) {
    if (value.elements().size() != numbers.size()) {
      return mismatch(value, wanted);
    }
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      HELIO_TRY(at_index(i, [&] { return read_float(numbers[i], value.elements()[i]); }));
    }
    return {};
  }

  Status read_color(const Type& type, void* object, const Value& value) {
    constexpr std::string_view wanted = "a colour: [r, g, b], [r, g, b, a] or \"#rrggbb\"";
    if (const auto* const code = value.as<std::string>()) {
      return store(object, parse_hex_color(*code), value, wanted);
    }
    *static_cast<Color*>(object) = {};
    return read_floats(floats_of(type, object).first(value.elements().size() == 3 ? 3 : 4), value,
                       wanted);
  }

  Result<Entity> read_entity(const Value& value) {
    if (value.is_null()) {
      return Entity();
    }
    if (const auto* const handle = value.as<Entity>()) {
      return *handle;
    }
    const Value* const inner = value.members().size() == 1 ? value.find("node") : &value;
    const auto* const uid = inner != nullptr ? inner->as<std::string>() : nullptr;
    if (uid == nullptr || !references_.entity) {
      return mismatch(value, references_.entity ? R"(a node: {"node": "uid"})" : "null");
    }
    return placed(value.place, references_.entity(*uid));
  }

  Result<Guid> read_asset(const Value& value, std::string_view asset_type) {
    if (value.is_null()) {
      return Guid();
    }
    if (const auto* const resolved = value.as<Guid>()) {
      return *resolved;
    }
    const Value* const guid = value.find("guid");
    const Value* const path = value.as<std::string>() != nullptr ? &value : value.find("path");
    const std::size_t known = (guid != nullptr ? 1 : 0) + (path != nullptr ? 1 : 0);
    if (known == 0 || value.members().size() > known || !references_.asset) {
      return mismatch(value, R"(an asset: a path, or {"guid": "…", "path": "…"})");
    }
    Guid id;
    if (guid != nullptr) {
      const auto* const digits = guid->as<std::string>();
      HELIO_TRY(store(&id.value, digits != nullptr ? from_hex(*digits) : std::nullopt, *guid,
                      "a GUID of 16 hex digits"));
    }
    std::string name;
    if (path != nullptr) {
      HELIO_TRY(store(&name, path->as<std::string>(), *path, "a path"));
    }
    return placed(value.place, references_.asset(id, name, asset_type));
  }

  Status resolve_references(Value& value) {
    if (references_.entity && value.members().size() == 1 && value.find("node") != nullptr) {
      value = HELIO_TRY(read_entity(value));
    } else if (references_.asset && value.members().size() <= 2 && value.find("guid") != nullptr) {
      value = HELIO_TRY(read_asset(value, {}));
    } else if (auto* const array = value.as<Value::Array>()) {
      for (std::size_t i = 0; i < array->size(); ++i) {
        HELIO_TRY(at_index(i, [&] { return resolve_references((*array)[i]); }));
      }
    } else if (auto* const object = value.as<Value::Object>()) {
      for (Value::Member& member : *object) {
        HELIO_TRY(at_key(member.key, [&] { return resolve_references(member.value); }));
      }
    }
    return {};
  }

  Status read_enum(const Type& type, void* object, const Value& value) {
    const auto* const name = value.as<std::string>();
    if (name == nullptr) {
      return mismatch(value, "one of " + join(type.choices, ", "));
    }
    *static_cast<std::uint8_t*>(object) = HELIO_TRY(find_choice(type, *name, value.place));
    return {};
  }

  Result<std::uint8_t> find_choice(const Type& type, std::string_view name, Place place) {
    const auto found = std::ranges::find(type.choices, name);
    if (found == type.choices.end()) {
      return refuse(place, text("unknown value \"{}\"{}", name, suggest(name, type.choices)));
    }
    return static_cast<std::uint8_t>(found - type.choices.begin());
  }

  Status read_variant(const Type& type, void* object, const Value& value) {
    const auto* const name = value.as<std::string>();
    if (name == nullptr && value.members().size() != 1) {
      return mismatch(value,
                      text("an object with one key, which is one of {}", join(type.choices, ", ")));
    }
    const Value::Member bare{name != nullptr ? *name : "", Value::Object(), value.place};
    const Value::Member& given = name != nullptr ? bare : value.members().front();
    const std::size_t index = HELIO_TRY(find_choice(type, given.key, given.key_place));
    const bool fresh = type.chosen(object) != index;
    return at_key(given.key, [&] {
      return read_part(fresh, *type.alternatives[index], type.choose(object, index), given.value,
                       {});
    });
  }

  Status read_struct(const Type& type, void* object, const Value& value) {
    if (type.transparent) {
      const Field& only = type.fields.front();
      return read(*only.type, only.in(object), value, only.options);
    }
    if (value.as<Value::Object>() == nullptr) {
      return mismatch(value, "an object");
    }
    const std::int64_t version = HELIO_TRY(version_of(type, value));
    if (version == type.version) {
      return read_fields(type, object, value);
    }
    Value fields = value;
    HELIO_TRY(placed(value.place, migrate(type, fields, version, partial_)));
    Status status = read_fields(type, object, fields);
    if (!status) {
      Error& error = status.error();
      error.place = error.place.line != 0 ? error.place : value.place;  // A migration made it.
      error.message +=
          text(" (read as version {} of {}, which is now at {})", version, type.name, type.version);
    }
    return status;
  }

  Result<std::int64_t> version_of(const Type& type, const Value& value) {
    if (const Value* const stated = value.find(version_key)) {
      return placed(stated->place, read_version(type, *stated));
    }
    return versions_ != nullptr && versions_->contains(&type) ? versions_->at(&type) : 1;
  }

  Status read_fields(const Type& type, void* object, const Value& value) {
    for (const Value::Member& member : value.members()) {
      if (member.key == version_key) {
        continue;
      }
      const auto field = std::ranges::find(type.fields, member.key, &Field::name);
      if (field == type.fields.end() || (field->options.hidden && !stored_)) {
        return refuse(member.key_place, text("unknown field \"{}\"{}", member.key,
                                             suggest(member.key, type.field_names())));
      }
      HELIO_TRY(at_key(member.key, [&] {
        return read(*field->type, field->in(object), member.value, field->options);
      }));
    }
    return {};
  }

  Status read_array(const Type& type, void* object, const Value& value,
                    const FieldOptions& options) {
    if (type.fixed_count != 0 && value.elements().size() != type.fixed_count) {
      return mismatch(value, text("an array of {}", type.fixed_count));
    }
    if (value.as<Value::Array>() == nullptr) {
      return mismatch(value, "an array");
    }
    type.resize(object, 0);
    type.resize(object, value.elements().size());
    for (std::size_t i = 0; i < value.elements().size(); ++i) {
      HELIO_TRY(at_index(i, [&] {
        return read_part(true, *type.element, type.element_at(object, i), value.elements()[i],
                         options);
      }));
    }
    return {};
  }

  Status read_optional(const Type& type, void* object, const Value& value,
                       const FieldOptions& options) {
    const bool fresh = type.count(object) == 0;
    type.resize(object, value.is_null() ? 0 : 1);
    return value.is_null()
               ? Status()
               : read_part(fresh, *type.element, type.element_at(object, 0), value, options);
  }

  /// A part that was just made is given whole, even by an override.
  Status read_part(bool fresh, const Type& type, void* object, const Value& value,
                   const FieldOptions& options) {
    const bool outer = std::exchange(partial_, partial_ && !fresh);
    Status status = read(type, object, value, options);
    partial_ = outer;
    return status;
  }

  Status at_key(std::string_view key, const auto& step) {
    const std::size_t length = path_.size();
    path_.append(path_.empty() ? "" : ".").append(key);
    Status status = step();
    path_.resize(length);
    return status;
  }

  Status at_index(std::size_t index, const auto& step) {
    const std::size_t length = path_.size();
    path_.append("[").append(std::to_string(index)).append("]");
    Status status = step();
    path_.resize(length);
    return status;
  }

  template <class T>
  Result<T> placed(Place place, Result<T> result) {
    return result ? result : refuse(place, result.error().message);
  }

  Failure mismatch(const Value& value, std::string_view wanted) {
    return refuse(value.place, text("expected {}, not {}", wanted, value.describe()));
  }

  Failure refuse(Place place, std::string_view message) {
    return fail_at({}, place, "{}{}{}", path_, path_.empty() ? "" : ": ", message);
  }

  std::string path_;
  const ReferenceReader& references_;
  const TypeVersions* versions_;
  bool partial_;
  bool stored_;  ///< Hidden fields are read too.
};

}  // namespace

Status from_value(const Type& type, void* object, const Value& value, std::string_view label,
                  const ReferenceReader& references, const ReadOptions& options) {
  return Reader(label, references, options, false).read(type, object, value, {});
}

Status detail::from_stored_value(const Type& type, void* object, const Value& value,
                                 const ReferenceReader& references) {
  return Reader(type.name, references, {}, true).read(type, object, value, {});
}

}  // namespace helio
