#include "helio/asset/shipping.hpp"

#include "helio/core/hash.hpp"

namespace helio {
namespace {

/// Of a record with no content, whose GUID is the project's `assets_hash`. No file has this path.
constexpr std::string_view origin_path = "helio.origin";

}  // namespace

std::uint64_t assets_hash(const Catalog& catalog) {
  if (const AssetRecord* const origin = catalog.find(origin_path)) {
    return origin->guid.value;
  }
  std::uint64_t hash = 1;
  for (const AssetRecord* const asset : catalog.all()) {
    if (asset->type != asset_type::input_map && asset->content != 0) {
      hash = hash_number(asset->content, hash_number(asset->guid.value, hash));
    }
  }
  return hash;
}

Result<Catalog> shipped_catalog(const Catalog& project,
                                const std::function<bool(const AssetRecord&)>& is_shipped) {
  Catalog shipped = project.without_assets();
  for (const AssetRecord* const asset : project.all()) {
    if (is_shipped(*asset)) {
      HELIO_TRY(shipped.add(*asset));
    }
  }
  HELIO_TRY(shipped.add({{assets_hash(project)}, std::string(origin_path), "origin"}));
  return shipped;
}

}  // namespace helio
