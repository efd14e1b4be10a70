// A reload as the journal has it. With the cooked files that a recording carries, these entries
// lead from the project as it is now back to the content that the run started with, and forwards
// again.
#pragma once

#include <map>

#include "helio/asset/asset_store.hpp"
#include "helio/sim/recording.hpp"

namespace helio::detail {

/// An `AssetRecord`, with its numbers in hex.
struct AssetVersion {
  std::string path;
  std::string type;
  std::string content;
  std::vector<std::string> dependencies;
  std::vector<std::string> former_paths;
  std::string facts;  ///< What `write_facts` gives.

  bool operator==(const AssetVersion&) const = default;
};

/// The two versions are the same for an asset that changed on disk, and that the game kept.
struct AssetChange {
  std::string guid;
  std::optional<AssetVersion> before;  ///< None for a new asset.
  AssetVersion after;
};

/// A journal entry.
struct AssetsReloaded {
  std::vector<AssetChange> changes;
};

void describe(Description<AssetVersion>& type);
void describe(Description<AssetChange>& type);
void describe(Description<AssetsReloaded>& type);

AssetChange change_of(const AssetRecord* before, const AssetRecord& after);
AssetRecord record_of(const AssetChange& change, const AssetVersion& version);

/// By GUID. None takes the asset out.
using Replacements = std::map<Guid, std::optional<AssetRecord>>;

/// Fails if two assets would have one path.
Result<Catalog> with_replacements(const Catalog& catalog, const Replacements& replacements);

/// Each asset that the recording's reloads name, as it was before `tick`.
Result<Replacements> assets_before(const Recording& recording, std::uint64_t tick);
/// Leaves the recording with its other entries.
void drop_reloads(Recording& recording);

}  // namespace helio::detail
