// Keeps a stage's world in step with a document, by its change records.
#pragma once

#include "helio/document/resolve.hpp"
#include "helio/scene/scene.hpp"

namespace helio::editing {

using UidSet = std::set<std::string, std::less<>>;

class Mirror {
 public:
  /// Makes every node. All three must outlive it. `hidden` nodes are switched off.
  Mirror(const Context& context, Scene& scene, const UidSet& hidden);
  Mirror(const Mirror&) = delete;
  Mirror& operator=(const Mirror&) = delete;
  ~Mirror();

  /// O(the nodes that changed, and what is below those that moved).
  void follow(std::span<const Change> changes);
  /// Call when there is a new catalog. O(prefabs, and nodes that had a fault).
  void follow_assets();
  /// Call when the node has been hidden or shown.
  void refresh(std::string_view uid);

  /// Null if there is no such node.
  [[nodiscard]] Entity entity_of(std::string_view uid) const;

 private:
  struct Shown {
    Entity node;
    Record record;  ///< That the prefab's nodes were filled from.
    std::shared_ptr<const Prefab> prefab;
    std::vector<Entity> inner;
  };

  void show_prefab(const Row& row);
  void fill(const Row& row);
  void fill(Entity entity, Resolved& node);
  void link(const Row& row);
  void relink(Entity node, Entity parent);

  Context context_;
  Scene& scene_;
  const UidSet& hidden_;
  std::vector<Shown> shown_;        ///< By `Row::index`.
  std::set<const Row*> unsettled_;  ///< Those that another catalog may change.
};

}  // namespace helio::editing
