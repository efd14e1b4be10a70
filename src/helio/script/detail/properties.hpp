// A script's `props`: what it declares, and how the values that scenes and `spawn` give must fit.
#pragma once

#include "helio/script/detail/marshal.hpp"
#include "helio/script/script_property.hpp"

namespace helio::lua {

using Property = ScriptProperty;

class Properties {
 public:
  /// Adds the global table `prop`.
  Properties(Vm& vm, const Marshal& marshal, const Catalog& catalog);

  /// Reads a script's table of `props`, or nil. They come in order of name.
  [[nodiscard]] Result<std::vector<Property>> read(int index) const;
  /// Pushes a new copy of `given`, as the property's kind has it.
  Status push_fitted(const Property& property, const Value& given) const;
  /// Whether the top value of the stack equals what that would push.
  [[nodiscard]] bool is_fitted(const Property& property, const Value& given) const;

 private:
  [[nodiscard]] Result<Property> read_one(int index) const;
  Status push_number(const Property& property, const Value& given) const;
  Status push_asset(const Property& property, const Value& given) const;
  Result<int> give(Property property);

  Result<int> declare_entity();
  Result<int> declare_asset();
  Result<int> declare_number();
  Result<int> declare_enum();

  Vm& vm_;
  lua_State* lua_;
  const Marshal& marshal_;
  const Catalog& catalog_;
  std::vector<Property> declared_;  ///< By the number in the box that a `prop` function gives.
};

}  // namespace helio::lua
