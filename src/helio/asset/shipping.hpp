// The catalog of an exported game, which leaves out what the game cannot reach.
#pragma once

#include <functional>

#include "helio/asset/catalog.hpp"

namespace helio {

/// Of all that the project has cooked but its input map. An exported game has its project's, so
/// that a recording of either is checked in the other.
std::uint64_t assets_hash(const Catalog& catalog);

Result<Catalog> shipped_catalog(const Catalog& project,
                                const std::function<bool(const AssetRecord&)>& is_shipped);

}  // namespace helio
