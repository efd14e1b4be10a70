// The part of scripting that the cook uses: checking a Lua file, and finding the assets it names.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "helio/core/bytes.hpp"
#include "helio/core/error.hpp"
#include "helio/core/ids.hpp"

namespace helio {

/// The functions that name assets: `asset`, `require`, `assets.lazy` and `assets.folder`.
enum class NamedBy : std::uint8_t { Asset, Require, Lazy, Folder };

/// A use of one of those, with the path of the file or folder that it means.
struct AssetLiteral {
  std::string path;
  Place place;
  NamedBy by = NamedBy::Asset;
  // The bytes of the source that spell it, quotes included.
  std::size_t begin = 0;
  std::size_t end = 0;
};

struct CompiledScript {
  Bytes cooked;
  std::vector<AssetLiteral> assets;
};

/// The assets that `assets.folder` is to give for a path.
using ListFolder = std::function<Result<std::vector<Guid>>(std::string_view folder)>;

/// Does not run the script. A syntax error names `path` and the line. Without `list_folder`, each
/// folder is empty.
Result<CompiledScript> compile_script(std::string_view source, std::string_view path,
                                      const ListFolder& list_folder = {});

}  // namespace helio
