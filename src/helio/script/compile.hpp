// The part of scripting that the cook uses: checking a Lua file, and finding the assets it names.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "helio/core/bytes.hpp"
#include "helio/core/error.hpp"

namespace helio {

/// A use of `asset("path")`, or of `require`, with the path of the file that it means.
struct AssetLiteral {
  std::string path;
  Place place;
  bool required = false;
  // The bytes of the source that spell it, quotes included.
  std::size_t begin = 0;
  std::size_t end = 0;
};

struct CompiledScript {
  Bytes cooked;
  std::vector<AssetLiteral> assets;
};

/// Does not run the script. A syntax error names `path` and the line.
Result<CompiledScript> compile_script(std::string_view source, std::string_view path);

}  // namespace helio
