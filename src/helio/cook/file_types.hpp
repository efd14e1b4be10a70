// The structs that the cook reads its own JSON files as, for a tool that edits those.
#pragma once

#include "helio/core/type.hpp"

namespace helio::cooking {

/// Of `helio.json`.
const Type& project_file_type();
/// Of a `.material`, but for its "params", which its shader declares.
const Type& material_file_type();
/// A map may be written as its texture alone. This makes each one the struct that the type has.
void spell_out_maps(Value& material);

}  // namespace helio::cooking
