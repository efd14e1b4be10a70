// Gives Lua all that is in the registry: entities and their components as live views, and a global
// table for each other scope, such as `input`.
//
// Lua keeps one copy of each short string, so a member is found by the address of its name and the
// number of its scope, in one probe.
#pragma once

#include <deque>
#include <map>

#include "helio/script/detail/bound_function.hpp"

namespace helio::lua {

class Bindings {
 public:
  Bindings(Vm& vm, Scene& scene, const Marshal& marshal);

  /// Pops a function into a scope: "Entity", a component's name, or a global table's.
  void add_function(std::string_view scope, std::string_view name);
  /// A member that is whatever the slot holds at the time. A file cannot read it while it loads.
  void add_slot(std::string_view scope, std::string_view name, Slot slot);
  /// Call once, after the last addition.
  void finish();
  /// Lets scripts write what has a setter in the global tables. Call once they are constant.
  void allow_setters();

  /// The entity that a method of "Entity" is called on.
  [[nodiscard]] Result<Entity> receiver(std::string_view method) const {
    return receiver(0, method);
  }
  /// Of its component or handle.
  [[nodiscard]] std::string_view name_of(View view) const { return scopes_[view.scope].name; }
  [[nodiscard]] std::optional<View> view_named(std::string_view name, Entity entity) const;
  /// Whether its `entity` is only a key.
  [[nodiscard]] bool is_handle(View view) const { return view.scope > components_.size(); }
  /// One more than the highest `View::scope`.
  [[nodiscard]] std::size_t view_scopes() const {
    return registry_.components().size() + 1 + marshal_.handles().size();
  }

 private:
  struct Member {
    enum class Sort : std::uint8_t { Function, Component, Field, Property, Slot, Valid };

    const void* key = nullptr;
    std::uint32_t scope = 0;
    Sort sort = Sort::Function;
    int number = 0;  ///< A function's or slot's reference, or a component's scope.
    std::string_view name;
    const Field* field = nullptr;
    const BoundFunction* getter = nullptr;
    const BoundFunction* setter = nullptr;
  };

  /// "Entity", then each component, each handle and the global tables.
  struct Scope {
    Bindings& bindings;
    std::uint32_t number;
    std::string_view name;
    const Type* component = nullptr;

    Result<int> index_table();
    Result<int> assign_table();
  };

  struct Call {
    const Bindings& bindings;
    BoundFunction bound;
    std::uint32_t scope;

    Result<int> invoke();
    /// For a method that takes only floats and gives nothing, such as `translate`. It leaves all
    /// that is out of the ordinary to `invoke`.
    static int invoke_with_floats(lua_State* lua);
  };

  std::uint32_t scope_named(std::string_view name);
  Member& add_member(std::uint32_t scope, std::string_view name, Member::Sort sort);
  void add_registered(const Function& function);
  void make_table(Scope& scope);

  [[nodiscard]] std::size_t first_probe(const void* key, std::uint32_t scope) const;
  /// The member that the key at index 2 names, or null.
  [[nodiscard]] const Member* find(std::uint32_t scope) const;
  /// For a long name, of which Lua may have several copies.
  [[nodiscard]] const Member* find_by_text(std::uint32_t scope) const;
  [[nodiscard]] Result<int> unknown_member(std::uint32_t scope) const;
  [[nodiscard]] bool exists(View view) const;
  [[nodiscard]] Failure missing(View view) const;
  [[nodiscard]] Result<Entity> receiver(std::uint32_t scope, std::string_view method) const;
  [[nodiscard]] Result<const Type*> component_argument(std::string_view method) const;
  Status write_field(View view, const Field& field);

  /// Finds a method or a component at once, and leaves the rest to `index_view`.
  static int index_quickly(lua_State* lua);
  Result<int> index_view(View view, const Member* member);
  Result<int> assign_view();
  Result<int> describe_view();
  Result<int> describe_asset();
  Result<int> add_component();
  Result<int> remove_component();

  Vm& vm_;
  lua_State* lua_;
  Scene& scene_;
  World& world_;
  const Registry& registry_;
  const Marshal& marshal_;
  std::span<const Type* const> components_ = registry_.components();
  std::deque<Scope> scopes_;
  std::deque<Call> calls_;
  std::vector<Member> members_;
  std::vector<const Member*> by_key_;  ///< Open addressing; its size is a power of two.
  // For `write_field`, and kept for their memory.
  std::map<const Type*, Instance> copies_;
  ByteWriter before_;
  ByteWriter after_;
};

}  // namespace helio::lua
