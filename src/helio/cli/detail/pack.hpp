#pragma once

#include "helio/command/context.hpp"

namespace helio::detail {

/// Lists a pack, and reads every entry. Each that is damaged is a fault.
Result<Outcome> inspect_pack(const Path& file, const Context& context);

}  // namespace helio::detail
