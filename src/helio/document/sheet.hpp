// What an inspector shows, as plain data that is built from reflection.
#pragma once

#include "helio/document/properties.hpp"

namespace helio::editing {

/// What a value may be.
struct ValueForm {
  const Type* type = nullptr;
  double min = FieldOptions().min;
  double max = FieldOptions().max;
  std::string unit;
  std::string asset_type;
  std::vector<std::string> choices;  ///< Of a string that must be one of these.
  bool read_only = false;

  static ValueForm of(const Type& type, const FieldOptions& options);
};

struct Property {
  std::string path;  ///< What sets it.
  std::string label;
  std::string doc;
  ValueForm form;
  Value value;  ///< Of the first node.
  /// Whether the others differ: a bit for each number of a vector or colour, and otherwise all.
  std::uint8_t mixed = 0;
  bool overridden = false;  ///< In any of them.
  int depth = 0;            ///< The fields of a struct follow it, one deeper.
};

struct Section {
  enum class Role : std::uint8_t { Plain, Component, Script };

  std::string title;  ///< Empty for a node's own settings.
  std::string path;   ///< What the paths of its properties start with.
  Role role = Role::Plain;
  std::string doc;
  std::vector<Property> properties;
  bool overridden = false;
};

struct Sheet {
  std::vector<Section> sections;
  std::vector<std::string> faults;

  /// Null if there is none.
  [[nodiscard]] const Property* find(std::string_view path) const;
};

/// `value` has all the fields of `type`.
Section section_of(const Type& type, const Value& value, std::string path);

/// The properties that all the nodes have. O(nodes).
Sheet sheet_of(const Context& context, const Uids& uids);

}  // namespace helio::editing
