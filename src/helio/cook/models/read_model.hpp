// From a model file of any format to a `SourceModel`.
#pragma once

#include "helio/cook/importer.hpp"
#include "helio/cook/models/model_limits.hpp"
#include "helio/cook/models/source_model.hpp"

namespace helio::cooking {

/// By its content. What is neither FBX nor OBJ is taken for glTF.
ModelFormat format_of(ByteSpan file);

/// It reads nothing but through `read_beside`. Errors name no file.
Result<SourceModel> read_model(ByteSpan file, const ReadBeside& read_beside, Allowance& allowance);

/// What `helio inspect` says of a model.
Result<Value> inspect_model(const Inspection& inspection);

}  // namespace helio::cooking
