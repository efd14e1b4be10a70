// Describes one file, which needs no project.
#pragma once

#include "helio/cook/importer.hpp"

namespace helio {

/// An object: `file`, `type` and `bytes`, then what the file's importer says of it. A cooked file
/// is known by its header and checked. `inspection.source` is filled in here.
Result<Value> inspect_file(cooking::Inspection inspection);

}  // namespace helio
