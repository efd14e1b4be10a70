// One of the `props` that a script declares.
#pragma once

#include "helio/core/type.hpp"

namespace helio {

struct ScriptProperty {
  std::string name;
  /// `Int64` takes any number, and keeps a whole one as an integer. `Dynamic` takes any table.
  Kind kind = Kind::Dynamic;
  Value initial;
  FieldOptions range;
  std::string asset_type;
  std::vector<std::string> choices;
  std::vector<std::string> former_names;  ///< Only `ScriptHost::properties_of` fills this in.
};

}  // namespace helio
