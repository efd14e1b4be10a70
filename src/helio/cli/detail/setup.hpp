#pragma once

#include "helio/command/context.hpp"

namespace helio::detail {

struct Setup {
  Path stubs;
  bool merge_driver = false;  ///< Whether git has it. Outside a repository it cannot.
};

/// Installs what a clone needs and git does not carry.
Result<Setup> set_up(const Path& project, const Context& context);

}  // namespace helio::detail
