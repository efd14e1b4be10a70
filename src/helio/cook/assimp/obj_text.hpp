// Assimp passes over, or misreads, much that OBJ and MTL allow. So it is given their text in one
// form: a statement to a line, single spaces, plain decimals, and indices that count from the
// start.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "helio/core/error.hpp"
#include "helio/core/math.hpp"

namespace helio::foreign {

/// The one library that a `CanonicalObj` names. It stands for all of the file's own.
inline constexpr std::string_view canonical_library = "$helio.mtl";

struct CanonicalObj {
  std::string text;
  std::vector<std::string> libraries;  ///< As they are written, with `/`.
  std::vector<Error> warnings;
};

/// Refuses a bad number, or an index out of range, with its line.
Result<CanonicalObj> canonical_obj(std::string_view file);

struct MaterialLibrary {
  std::string name;
  std::string text;
};

/// A map's `-s` and `-o`.
struct MapPlacement {
  Vec2 scale{1};
  Vec2 offset{0};
};

/// By the material's name, and the map's keyword in the canonical text.
using MapPlacements = std::map<std::pair<std::string, std::string>, MapPlacement>;

struct CanonicalMtl {
  std::string text;
  MapPlacements placements;  ///< Assimp does not read these.
  std::vector<Error> warnings;
};

/// Of libraries that define one name, the first counts. What cannot be read is a warning.
CanonicalMtl canonical_mtl(std::span<const MaterialLibrary> libraries);

}  // namespace helio::foreign
