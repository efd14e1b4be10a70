// What a document's nodes mean: the components that there are, the project's assets, the nodes of
// its prefabs and the properties of its scripts.
#pragma once

#include "helio/asset/asset_store.hpp"
#include "helio/core/convert.hpp"
#include "helio/document/canonical_form.hpp"
#include "helio/scene/scene_data.hpp"
#include "helio/script/script_host.hpp"

namespace helio::editing {

/// As it was last saved and cooked, with its own prefabs expanded.
struct Prefab {
  std::uint64_t content = 0;
  std::vector<SceneNode> nodes;  ///< Depth first.
  std::map<std::string_view, std::size_t> by_uid;
  /// Those of each node, and at the end the roots.
  std::vector<std::vector<std::size_t>> children;
};

class Library {
 public:
  /// They must outlive it.
  Library(const Registry& types, AssetStore& store, ScriptHost& host)
      : registry(types), assets(store), scripts(host), form(types) {}

  /// `type` may be empty for any. The error suggests a spelling.
  [[nodiscard]] Result<const AssetRecord*> find_asset(const Value& reference,
                                                      std::string_view type = {}) const;
  /// `reference` is a node's "prefab".
  Result<std::shared_ptr<const Prefab>> prefab(const Value& reference);

  const Registry& registry;
  AssetStore& assets;
  ScriptHost& scripts;
  const CanonicalForm form;

 private:
  std::map<Guid, std::shared_ptr<const Prefab>> prefabs_;
};

/// As tools write it, with both its GUID and its path.
Value asset_reference(const AssetRecord& asset);

}  // namespace helio::editing
