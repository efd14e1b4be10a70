#pragma once

#include "helio/asset/catalog.hpp"
#include "helio/command/command.hpp"
#include "helio/cook/database/database.hpp"

namespace helio::detail {

/// What takes the space in an export, and what was left out. `executable` is empty for a patch.
Result<Outcome> describe_export(const AssetDatabase& database, const Catalog& shipped,
                                const Path& pack, const Path& executable);

}  // namespace helio::detail
