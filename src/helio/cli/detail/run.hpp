#pragma once

#include "helio/command/playing.hpp"

namespace helio::detail {

Result<Outcome> cook_and_play(Arguments given, const Context& context);

}  // namespace helio::detail
