// Where a file's sidecar is, and which GUID it has, for tools that look at files without a cook.
#pragma once

#include <optional>

#include "helio/core/ids.hpp"
#include "helio/platform/files.hpp"

namespace helio::cooking {

inline constexpr std::string_view sidecar_extension = ".meta";

inline std::string sidecar_path(std::string_view source_path) {
  return std::string(source_path).append(sidecar_extension);
}

/// The GUID in the sidecar of `file`, if that can be read.
std::optional<Guid> guid_beside(const Path& file);

}  // namespace helio::cooking
