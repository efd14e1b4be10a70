// The names that a run knows: its components, resources, events and functions. Modules fill it in,
// and the cook, Lua and the reference manual read it, so none of those includes a feature.
//
//   registry.component<Health>();
//   registry.function("weather", "set", "Changes the weather.", {"kind"},
//                     [this](WeatherKind kind) { kind_ = kind; });
//   registry.method("Health", "heal", "Adds points.", {"points"},
//                   [this](Entity self, float points) -> Status { … });
//
// Parameters and results are reflected types. A function that returns `Result<T>` or `Status` may
// fail, which is an error in the script that called it. A parameter that is a `std::optional` or a
// struct may be left out. A result may also be a `string_view`, a `span` or a `pmr::vector`, which
// is copied into memory that the caller reuses.
#pragma once

#include <functional>
#include <initializer_list>
#include <memory_resource>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "helio/core/error.hpp"
#include "helio/core/type.hpp"

namespace helio {

struct Parameter {
  std::string_view name;
  const Type* type;
  FieldOptions options;
};

struct Function {
  enum class Role : std::uint8_t {
    Call,    ///< `audio.play(…)`, `transform:look_at(…)`
    Getter,  ///< `time.tick`, `transform.forward`
    Setter,  ///< `transform.world_position = …`; its last parameter is the value
  };

  /// A table such as "audio"; or, for a member, "Entity" or a component's name.
  std::string_view scope;
  std::string_view name;
  std::string_view doc;
  Role role = Role::Call;
  /// Whether the first parameter is the entity that it is called on. The caller owes a live one,
  /// which has the component that `scope` names.
  bool member = false;
  std::vector<Parameter> parameters;
  const Type* result = nullptr;  ///< Null for none.
  /// Takes a pointer to a value for each parameter, and assigns to the value at `result`.
  std::function<Status(std::span<void* const> arguments, void* result)> invoke;
};

/// Something that happens to an entity during a tick. Its first field is that entity, whose scripts
/// get a call to `on_<name>` with the other fields as arguments.
struct EventType {
  std::string_view name;
  const Type* type;
};

/// A value that a world has one of. Scripts reach its fields in the table `scope`, unless that is
/// empty.
struct ResourceType {
  std::string_view scope;
  const Type* type;
};

namespace detail {

template <class T>
struct Unwrapped {
  using Type = T;
};
template <class T>
struct Unwrapped<Result<T>> {
  using Type = T;
};

/// The reflected type that a result is handed over as.
template <class T>
struct Stored {
  using Type = T;
  static void assign(T& to, T from) { to = std::move(from); }
};
template <class Container>
struct StoredByCopy {
  using Type = Container;
  static void assign(Container& to, const auto& from) { to.assign(from.begin(), from.end()); }
};
template <>
struct Stored<std::string_view> : StoredByCopy<std::string> {};
template <class T>
struct Stored<std::span<const T>> : StoredByCopy<std::vector<T>> {};
template <class T>
struct Stored<std::pmr::vector<T>> : StoredByCopy<std::vector<T>> {};

template <class T>
void store_result(void* result, T&& value) {
  using Store = Stored<std::remove_cvref_t<T>>;
  Store::assign(*static_cast<Store::Type*>(result), std::forward<T>(value));
}

template <class Callable, class Returned, class... Arguments>
void bind(Function& function, Callable callable, Returned (Callable::*)(Arguments...) const) {
  using Payload = Unwrapped<Returned>::Type;
  function.parameters = {Parameter{{}, &type_of<std::remove_cvref_t<Arguments>>()}...};
  if constexpr (!std::is_void_v<Payload>) {
    function.result = &type_of<typename Stored<Payload>::Type>();
  }
  function.invoke = [callable](std::span<void* const> arguments,
                               [[maybe_unused]] void* result) -> Status {
    const auto call = [&]<std::size_t... Index>(std::index_sequence<Index...>) {
      return callable(*static_cast<std::remove_cvref_t<Arguments>*>(arguments[Index])...);
    };
    constexpr std::index_sequence_for<Arguments...> indices;
    if constexpr (std::is_void_v<Returned>) {
      call(indices);
    } else if constexpr (std::is_void_v<Payload>) {
      return call(indices);
    } else if constexpr (std::is_same_v<Returned, Payload>) {
      store_result(result, call(indices));
    } else {
      store_result(result, HELIO_TRY(call(indices)));
    }
    return {};
  };
}

}  // namespace detail

class Registry {
 public:
  using Names = std::initializer_list<std::string_view>;

  /// A component that scenes and scripts can name.
  template <class T>
  void component() {
    add_component(type_of<T>(), true);
  }

  /// A component that only C++ sees. It is saved and hashed like any other.
  template <class T>
  void internal_component() {
    add_component(type_of<T>(), false);
  }

  /// The world gets one `T`, which is saved and hashed. Scripts see its fields in `scope`.
  template <class T>
  void resource(std::string_view scope = {}) {
    resources_.push_back({scope, &type_of<T>()});
  }

  template <class T>
  void event(std::string_view name) {
    add_event({name, &type_of<T>()});
  }

  void function(std::string_view scope, std::string_view name, std::string_view doc,
                Names parameters, auto callable) {
    add({scope, name, doc, Function::Role::Call, false}, parameters, callable);
  }

  /// A read-only value in a table, such as `time.tick`.
  void variable(std::string_view scope, std::string_view name, std::string_view doc, auto getter) {
    add({scope, name, doc, Function::Role::Getter, false}, {}, getter);
  }

  /// `callable` takes the entity first; `parameters` names the others.
  void method(std::string_view scope, std::string_view name, std::string_view doc, Names parameters,
              auto callable) {
    add({scope, name, doc, Function::Role::Call, true}, parameters, callable);
  }

  /// A computed field of a component or of every entity. `getter` takes the entity.
  void property(std::string_view scope, std::string_view name, std::string_view doc, auto getter) {
    add({scope, name, doc, Function::Role::Getter, true}, {}, getter);
  }

  void property(std::string_view scope, std::string_view name, std::string_view doc, auto getter,
                auto setter) {
    property(scope, name, doc, getter);
    add({scope, name, doc, Function::Role::Setter, true}, {"value"}, setter);
  }

  /// Gives scripts the fields of a resource, once the world that holds it is there.
  void expose(const ResourceType& resource, void* value);

  /// All components, in the order registered.
  [[nodiscard]] std::span<const Type* const> all_components() const { return all_components_; }
  /// Those that scenes and scripts can name.
  [[nodiscard]] std::span<const Type* const> components() const { return components_; }
  /// One that scenes and scripts can name; the error suggests a spelling.
  [[nodiscard]] Result<const Type*> find_component(std::string_view name) const;
  /// Any component, or null.
  [[nodiscard]] const Type* component_with_id(std::uint64_t id) const;

  [[nodiscard]] std::span<const ResourceType> resources() const { return resources_; }
  [[nodiscard]] std::span<const EventType> events() const { return events_; }
  [[nodiscard]] std::span<const Function> functions() const { return functions_; }

  /// Changes when any component's or resource's fields, limits or defaults do.
  [[nodiscard]] std::uint64_t fingerprint() const;

 private:
  template <class Callable>
  void add(Function function, Names parameters, Callable callable) {
    detail::bind(function, callable, &Callable::operator());
    add_function(std::move(function), parameters);
  }

  void add_component(const Type& type, bool visible);
  void add_event(EventType event);
  void add_function(Function function, Names parameters);

  std::vector<const Type*> all_components_;
  std::vector<const Type*> components_;
  std::vector<ResourceType> resources_;
  std::vector<EventType> events_;
  std::vector<Function> functions_;
};

}  // namespace helio
