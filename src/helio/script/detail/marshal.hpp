// Reflected values to and from Lua's stack. A value is coerced only where nothing is lost.
//
// Dynamic data has no kind for a vector, so it holds one as `{"vec3": [x, y, z]}`, and likewise
// `vec2`, `quat` and `color`. A variant is a table with one key, the name of the struct that it
// holds: `{ Sphere = { radius = 2 } }`.
#pragma once

#include "helio/scene/scene.hpp"
#include "helio/script/detail/values.hpp"

namespace helio::lua {

class Marshal {
 public:
  Marshal(lua_State* lua, Scene& scene);

  /// The structs that have methods or properties of their own, and so are views in Lua. Each holds
  /// only a key, in the form of an `Entity`. Their scopes follow those of the components.
  [[nodiscard]] std::span<const Type* const> handles() const { return handles_; }

  /// A struct or an array is copied into a new table. For these two, the caller owes a
  /// `reserve_stack` unless the type is trivial.
  void push_object(const Type& type, const void* object) const;
  void push_value(const Value& value) const;

  /// Overwrites the parts of `object` that the Lua value gives; after a failure, perhaps only some.
  Status read_object(int index, const Type& type, void* object,
                     const FieldOptions& options = {}) const;
  [[nodiscard]] Result<Value> read_value(int index) const { return read_value(index, 0); }

  /// Whether a script may use the entity.
  [[nodiscard]] bool usable(Entity entity) const {
    const Node* const node = world_.get<Node>(entity);
    return node != nullptr && (!node->destroyed || freeing_ || entity == spared_);
  }
  /// While nodes are being freed they stay usable, so that `on_destroy` can look at its own.
  void set_freeing(bool freeing) { freeing_ = freeing; }
  /// Keeps one destroyed node usable, or with null none, while a script hears of what it did.
  void spare(Entity entity) { spared_ = entity; }

 private:
  Status read_unchecked(int index, const Type& type, void* object,
                        const FieldOptions& options) const;
  template <class Integer>
  Status read_integer(int index, void* object) const;
  Status read_vector(int index, const Type& type, void* object) const;
  Status read_entity(int index, Entity& entity) const;
  Status read_asset(int index, Guid& asset, std::string_view wanted_type) const;
  Status read_choice(int index, const Type& type, void* object) const;
  Status read_struct(int index, const Type& type, void* object) const;
  Status read_variant(int index, const Type& type, void* object) const;
  Status read_array(int index, const Type& type, void* object, const FieldOptions& options) const;
  [[nodiscard]] Result<Value> read_value(int index, std::size_t depth) const;
  [[nodiscard]] Result<Value> read_table(int index, std::size_t depth) const;

  lua_State* lua_;
  Scene& scene_;
  const World& world_;
  std::vector<const Type*> handles_;
  bool freeing_ = false;
  Entity spared_;
};

/// The vector that dynamic data holds, if it is one.
std::optional<Box> vector_in(const Value& value);

/// `result`, with `context: ` before its error's message.
template <class T>
Result<T> within(std::string_view context, Result<T> result) {
  if (!result) [[unlikely]] {
    return Failure(result.error().within(context));
  }
  return result;
}

}  // namespace helio::lua
