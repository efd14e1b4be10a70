// What scripts can ask of navigation.
#pragma once

#include "helio/nav/navigation.hpp"

namespace helio::detail {

void declare_nav_functions(Registry& registry, Navigation& navigation);

}  // namespace helio::detail
