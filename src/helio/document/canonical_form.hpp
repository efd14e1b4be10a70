// The one way in which tools write a node, so that equal nodes have equal bytes. What the registry
// does not know is kept as it is.
//
// Fields are in the order declared, floats have their shortest digits, and a reference to a node is
// `{"node": …}`. Fields may be left out, except a component's last: with that always there, setting
// any other adds or changes one line, and moves no comma.
#pragma once

#include <map>

#include "helio/core/registry.hpp"

namespace helio::editing {

class CanonicalForm {
 public:
  /// `registry` must outlive it.
  explicit CanonicalForm(const Registry& registry);

  /// `node` is an object with no "uid". `versions` is its file's member of that name, or null.
  void tidy_node(Value& node, const Value& versions) const;
  /// Null if there is none.
  [[nodiscard]] const Type* find_component(std::string_view name) const;

 private:
  struct Component {
    const Type* type;
    std::optional<Value::Member> last;  ///< With its default.
  };

  void tidy_components(Value& components, const Value& versions) const;
  void tidy_overrides(Value& overrides) const;

  std::map<std::string_view, Component> components_;
};

/// The same for one value of a known type.
void tidy(const Type& given, Value& value);

/// The type that a struct is written as: that of its only field, if it is transparent.
const Type& written_type(const Type& type);

}  // namespace helio::editing
