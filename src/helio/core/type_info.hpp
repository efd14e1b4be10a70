// What a description comes to: a `Type`, by which code handles values that it was not compiled for.
// See type.hpp for how one is made.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "helio/core/error.hpp"

namespace helio {

/// Each kind is one C++ type, or one family of them.
enum class Kind : std::uint8_t {
  Bool,      ///< bool
  Int32,     ///< std::int32_t
  Int64,     ///< std::int64_t
  Float,     ///< float
  Double,    ///< double
  String,    ///< std::string
  Vec2,      ///< Vec2
  Vec3,      ///< Vec3
  Quat,      ///< Quat
  Color,     ///< Color
  Entity,    ///< Entity
  Asset,     ///< Guid
  Dynamic,   ///< Value
  Enum,      ///< A described enum of one byte, numbered from 0
  Struct,    ///< A described struct
  Array,     ///< std::array of any of these, or std::vector of any but bool
  Optional,  ///< std::optional of any of these
  Variant,   ///< std::variant of described structs
};

class Migration;
struct Type;

struct FieldOptions {
  /// The range of a number, or of each part of a vector or colour.
  double min = -std::numeric_limits<double>::infinity();
  double max = std::numeric_limits<double>::infinity();
  /// What it is measured in, for the manual and the stubs: "m", "rad/s".
  std::string_view unit;
  /// The type of asset that a `Guid` must refer to. Empty for any.
  std::string_view asset_type;
  bool read_only = false;  ///< Scripts cannot write it.
  bool hidden = false;     ///< It is saved and hashed, but scenes and scripts do not see it.
};

struct Field {
  std::string_view name;
  std::string_view doc;
  const Type* type;
  std::size_t offset;
  FieldOptions options;

  [[nodiscard]] void* in(void* object) const { return static_cast<std::byte*>(object) + offset; }
  [[nodiscard]] const void* in(const void* object) const {
    return static_cast<const std::byte*>(object) + offset;
  }
  /// `doc`, and then what the options say: "How far it reaches. In m. From 0 to 5. Read-only."
  [[nodiscard]] std::string explanation() const;
};

/// Turns a struct's fields from those of version `from` into those of the next.
struct MigrationStep {
  std::int64_t from;
  Status (*run)(Migration& old);
};

/// Immutable once built, and alive for the whole process.
struct Type {
  std::string_view name;
  std::string_view doc;
  std::uint64_t id = 0;
  Kind kind = Kind::Struct;
  std::size_t size = 0;
  std::size_t alignment = 0;
  bool trivial = false;            ///< `memcpy` copies it, and it needs no destructor.
  bool packed = false;             ///< Trivial, and each of its bytes belongs to a described field.
  bool transparent = false;        ///< A struct that is written as its only field.
  bool plain = false;              ///< Packed, with no bool or enum: any bytes are a value.
  bool may_hold_entities = false;  ///< It has an `Entity` or a `Value` in it, at some depth.
  std::size_t least_bytes = 0;     ///< The shortest that its compact binary form can be.

  void (*construct)(void* at) = nullptr;
  void (*destroy)(void* object) = nullptr;
  void (*assign)(void* to, const void* from) = nullptr;
  /// Moves `from` into the raw memory at `to`, and destroys `from`.
  void (*relocate)(void* to, void* from) = nullptr;

  std::vector<Field> fields;              ///< Of a struct.
  std::vector<std::string_view> choices;  ///< Of an enum or a variant, by number.

  std::int64_t version = 1;               ///< Of a struct.
  std::vector<MigrationStep> migrations;  ///< From each earlier version, in order.

  // An array, or an optional seen as an array of none or one.
  const Type* element = nullptr;
  std::size_t fixed_count = 0;  ///< Of a `std::array`, which `resize(0)` only sets to defaults.
  std::size_t (*count)(const void* container) = nullptr;
  void (*resize)(void* container, std::size_t count) = nullptr;
  void* (*element_at)(const void* container, std::size_t index) = nullptr;

  // A variant.
  std::vector<const Type*> alternatives;
  std::size_t (*chosen)(const void* variant) = nullptr;
  /// The alternative `index`, which is made with its defaults unless the variant holds it already.
  void* (*choose)(void* variant, std::size_t index) = nullptr;

  [[nodiscard]] const Type& held_type(const void* variant) const {
    return *alternatives[chosen(variant)];
  }
  [[nodiscard]] const void* held(const void* variant) const {
    return choose(const_cast<void*>(variant), chosen(variant));
  }

  /// Null if there is no such field, or it is hidden.
  [[nodiscard]] const Field* find_field(std::string_view field_name) const;
  /// Of the fields that are not hidden.
  [[nodiscard]] std::vector<std::string_view> field_names() const;
};

/// Calls `visit(type, part)` on each field, element or alternative that `object` directly holds.
void each_part(const Type& type, void* object, const auto& visit) {
  for (const Field& field : type.fields) {
    visit(*field.type, field.in(object));
  }
  if (type.element != nullptr) {
    for (std::size_t i = 0, count = type.count(object); i < count; ++i) {
      visit(*type.element, type.element_at(object, i));
    }
  } else if (type.kind == Kind::Variant) {
    visit(type.held_type(object), type.choose(object, type.chosen(object)));
  }
}

/// Owns one value, on the heap, of a type that is chosen at run time.
class Instance {
 public:
  /// With the type's default value.
  explicit Instance(const Type& type);
  Instance(Instance&& other) noexcept;
  Instance& operator=(Instance&& other) noexcept;
  ~Instance();

  [[nodiscard]] const Type& type() const { return *type_; }
  [[nodiscard]] void* data() { return data_; }
  [[nodiscard]] const void* data() const { return data_; }

 private:
  const Type* type_;
  void* data_;
};

}  // namespace helio
