// Reads FBX and OBJ, through Assimp, into metres with Y up.
#pragma once

#include "helio/cook/models/model_limits.hpp"
#include "helio/cook/models/source_model.hpp"

namespace helio::foreign {

/// Assimp sees no file but this one and what `read_beside` gives, which is asked only for an OBJ's
/// material libraries. Errors name no file.
Result<cooking::SourceModel> read_foreign(ByteSpan file, cooking::ModelFormat format,
                                          const cooking::ReadBeside& read_beside,
                                          cooking::Allowance& allowance);

std::string assimp_version();

}  // namespace helio::foreign
