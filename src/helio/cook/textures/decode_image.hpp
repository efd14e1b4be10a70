#pragma once

#include <string>

#include "helio/core/bytes.hpp"
#include "helio/core/error.hpp"
#include "helio/core/image.hpp"

namespace helio::cooking {

using SourceImage = Image;

/// Reads a PNG or a JPEG, told apart by content. Stored values are kept as they are, as glTF asks:
/// gamma, colour profiles and orientation are ignored.
Result<SourceImage> decode_image(ByteSpan file);

/// The versions of the libraries that `decode_image` uses.
std::string decoder_versions();

}  // namespace helio::cooking
