// What a game with C++ of its own defines, for the programs that `helio_add_game` makes.
#pragma once

#include "helio/sim/module.hpp"

namespace helio {

/// Makes its modules, anew at each call.
Modules game_modules();

}  // namespace helio
