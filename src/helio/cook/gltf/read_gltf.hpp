// Reads glTF 2.0, by its specification. It knows nothing of projects.
#pragma once

#include "helio/cook/models/model_limits.hpp"
#include "helio/cook/models/source_model.hpp"

namespace helio::gltf {

/// `read_beside` gives a buffer, by its path relative to the file. Errors name no file.
Result<cooking::SourceModel> read_gltf(ByteSpan file, const cooking::ReadBeside& read_beside,
                                       cooking::Allowance& allowance);

/// About the most bytes that importing the file holds at once, judged by its JSON, and by what
/// `for_image` says of each image file in a GLB.
std::uint64_t estimate_memory(ByteSpan file, std::uint64_t (*for_image)(ByteSpan));

std::string draco_version();

}  // namespace helio::gltf
