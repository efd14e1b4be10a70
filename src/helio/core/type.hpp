// Reflection: what the engine knows about a C++ type. Describe a type once, and scenes, cooked
// data, snapshots, the state hash, Lua and the reference manual all follow from that.
//
//   struct Health { float points = 100; };          // In the header, with
//   void describe(Description<Health>& type);       // this, in the same namespace.
//
//   void describe(Description<Health>& type) {      // In the source file.
//     type.doc("What is left before the node dies.")
//         .field("points", &Health::points, "Zero is dead.", {.min = 0});
//   }
//
// Describe every member: one that is left out is neither saved nor hashed. A type's name is its
// C++ name without namespaces, and its id is the hash of that name.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "helio/core/hash.hpp"
#include "helio/core/ids.hpp"
#include "helio/core/math.hpp"
#include "helio/core/migration.hpp"
#include "helio/core/type_info.hpp"
#include "helio/core/value.hpp"

namespace helio {

template <class T>
const Type& type_of();

namespace detail {

template <class T>
consteval std::string_view unqualified_name() {
  std::string_view name = __PRETTY_FUNCTION__;  // "… [with T = helio::Light; …]"
  name.remove_prefix(name.find("T = ") + 4);
  name = name.substr(0, name.find_first_of(";]"));
  return name.substr(name.rfind(':') + 1);
}

}  // namespace detail

/// The id of a described struct or enum.
template <class T>
inline constexpr std::uint64_t type_id = hash_name(detail::unqualified_name<T>());

/// What a type's `describe` function fills in. All text must outlive the process: use literals.
template <class T>
class Description {
 public:
  explicit Description(Type& type) : type_(type) {}

  Description& doc(std::string_view sentence) {
    type_.doc = sentence;
    return *this;
  }

  template <class Member, class Owner>
  Description& field(std::string_view name, Member Owner::* member, std::string_view sentence = {},
                     const FieldOptions& options = {}) {
    const auto offset = reinterpret_cast<const std::byte*>(&(sample_.*member)) -
                        reinterpret_cast<const std::byte*>(&sample_);
    type_.fields.push_back(
        {name, sentence, &type_of<Member>(), static_cast<std::size_t>(offset), options});
    return *this;
  }

  /// The names of an enum's values, in order.
  Description& choices(std::initializer_list<std::string_view> names) {
    type_.choices = names;
    return *this;
  }

  /// Scenes write this struct as the value of its only field.
  Description& transparent() {
    type_.transparent = true;
    return *this;
  }

  /// Raise it when a field is renamed or removed, or changes its meaning or its default. Each
  /// earlier version needs a `migrate`. A struct starts at 1, and a new field needs no new version.
  Description& version(std::int64_t number) {
    type_.version = number;
    return *this;
  }

  /// `Step` is a lambda with no captures. It takes a `Migration&` that holds the fields of version
  /// `from`, leaves those of the next, and returns nothing or a `Status`.
  template <class Step>
  Description& migrate(std::int64_t from, Step /*step*/) {
    type_.migrations.emplace_back(from, [](Migration& old) -> Status {
      if constexpr (std::is_void_v<std::invoke_result_t<Step, Migration&>>) {
        Step()(old);
        return {};
      } else {
        return Step()(old);
      }
    });
    return *this;
  }

 private:
  Type& type_;
  T sample_{};
};

namespace detail {

template <class T>
Type type_with_lifetime(Kind kind, std::string_view name) {
  Type type{.name = name, .id = hash_name(name), .kind = kind};
  type.size = sizeof(T);
  type.alignment = alignof(T);
  type.trivial = std::is_trivially_copyable_v<T>;
  type.construct = [](void* at) { new (at) T(); };
  type.destroy = [](void* object) { static_cast<T*>(object)->~T(); };
  type.assign = [](void* to, const void* from) {
    *static_cast<T*>(to) = *static_cast<const T*>(from);
  };
  type.relocate = [](void* to, void* from) {
    T* const source = static_cast<T*>(from);
    new (to) T(std::move(*source));
    source->~T();
  };
  return type;
}

/// Checks a description, and works out what follows from it.
Type finished(Type type);

template <class T>
Type array_type() {
  Type type = type_with_lifetime<T>(Kind::Array, "array");
  type.element = &type_of<typename T::value_type>();
  type.count = [](const void* array) { return static_cast<const T*>(array)->size(); };
  type.element_at = [](const void* array, std::size_t index) -> void* {
    return &(*static_cast<T*>(const_cast<void*>(array)))[index];
  };
  return type;
}

template <class Element>
Type build_type(std::type_identity<std::vector<Element>> /*tag*/) {
  using T = std::vector<Element>;
  Type type = array_type<T>();
  type.resize = [](void* array, std::size_t count) { static_cast<T*>(array)->resize(count); };
  return type;
}

template <class Element, std::size_t Count>
Type build_type(std::type_identity<std::array<Element, Count>> /*tag*/) {
  static_assert(Count > 0);
  using T = std::array<Element, Count>;
  Type type = array_type<T>();
  type.fixed_count = Count;
  type.resize = [](void* array, std::size_t count) {
    if (count == 0) {
      static_cast<T*>(array)->fill(Element());
    }
  };
  return type;
}

template <class Element>
Type build_type(std::type_identity<std::optional<Element>> /*tag*/) {
  using T = std::optional<Element>;
  Type type = type_with_lifetime<T>(Kind::Optional, "optional");
  type.element = &type_of<Element>();
  type.count = [](const void* maybe) -> std::size_t {
    return static_cast<const T*>(maybe)->has_value() ? 1 : 0;
  };
  type.resize = [](void* maybe, std::size_t count) {
    T& optional = *static_cast<T*>(maybe);
    if (count == 0) {
      optional.reset();
    } else if (!optional) {
      optional.emplace();
    }
  };
  type.element_at = [](const void* maybe, std::size_t /*index*/) -> void* {
    return &**static_cast<T*>(const_cast<void*>(maybe));
  };
  return type;
}

template <class Alternative, class Variant>
void* choose_alternative(Variant& variant) {
  Alternative* const held = std::get_if<Alternative>(&variant);
  return held != nullptr ? held : &variant.template emplace<Alternative>();
}

template <class... Alternatives>
Type build_type(std::type_identity<std::variant<Alternatives...>> /*tag*/) {
  using T = std::variant<Alternatives...>;
  Type type = type_with_lifetime<T>(Kind::Variant, "variant");
  type.alternatives = {&type_of<Alternatives>()...};
  type.chosen = [](const void* variant) { return static_cast<const T*>(variant)->index(); };
  type.choose = [](void* variant, std::size_t index) {
    static constexpr std::array choosers = {&choose_alternative<Alternatives, T>...};
    return choosers[index](*static_cast<T*>(variant));
  };
  return type;
}

template <class T>
Type build_type(std::type_identity<T> /*tag*/) {
  static_assert(!std::is_enum_v<T> || sizeof(T) == 1, "a described enum must be one byte");
  Type type =
      type_with_lifetime<T>(std::is_enum_v<T> ? Kind::Enum : Kind::Struct, unqualified_name<T>());
  Description<T> description(type);
  describe(description);
  return type;
}

}  // namespace detail

template <class T>
const Type& type_of() {
  static const Type type = detail::finished(detail::build_type(std::type_identity<T>()));
  return type;
}

// clang-format off
template <> const Type& type_of<bool>();
template <> const Type& type_of<std::int32_t>();
template <> const Type& type_of<std::int64_t>();
template <> const Type& type_of<float>();
template <> const Type& type_of<double>();
template <> const Type& type_of<std::string>();
template <> const Type& type_of<Vec2>();
template <> const Type& type_of<Vec3>();
template <> const Type& type_of<Quat>();
template <> const Type& type_of<Color>();
template <> const Type& type_of<Entity>();
template <> const Type& type_of<Guid>();
template <> const Type& type_of<Value>();
// clang-format on

}  // namespace helio
