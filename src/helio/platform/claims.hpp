// Tells whether the process that a folder belongs to is still there.
#pragma once

#include "helio/platform/files.hpp"

namespace helio {

/// Holds the folder for as long as the result lives, which a crash ends too. It does not wait, and
/// fails if another holds it.
Result<FileDescriptor> claim_folder(const Path& folder);

}  // namespace helio
