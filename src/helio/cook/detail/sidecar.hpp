// The `.meta` file beside each source file, which pins its GUID and holds its import settings.
#pragma once

#include "helio/cook/sidecar_files.hpp"
#include "helio/core/type.hpp"

namespace helio::cooking {

struct Sidecar {
  Guid guid;
  Value settings;  ///< As written, to be read as the importer's type. Null if there are none.
  /// Where the file has been, oldest first, if some reference still rests on that.
  std::vector<std::string> former_paths;
};

/// `path` is the name used in errors.
Result<Sidecar> parse_sidecar(std::string_view source, std::string_view path);
std::string write_sidecar(const Sidecar& sidecar);

}  // namespace helio::cooking
