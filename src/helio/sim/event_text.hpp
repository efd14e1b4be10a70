// Text in an event, which scripts get as a string. It must last to the end of the tick. Nothing but
// an event may have a field of this type.
#pragma once

#include "helio/core/type.hpp"

namespace helio {

template <>
inline const Type& type_of<std::string_view>() {
  static const Type type = detail::type_with_lifetime<std::string_view>(Kind::String, "string");
  return type;
}

}  // namespace helio
