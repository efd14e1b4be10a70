// Keeps the draw list in step with the world's `Model` and `Shape` components.
#pragma once

#include "helio/render/detail/instances.hpp"
#include "helio/render/detail/library.hpp"

namespace helio::detail {

class SceneMirror {
 public:
  SceneMirror(Scene& scene, Library& library, BuiltIns& built_ins, DrawList& draws)
      : scene_(scene), library_(library), built_ins_(built_ins), draws_(draws) {}

  /// Call when a node is about to lose a `Model` or a `Shape`. It only makes a note.
  void forget(Entity node);
  /// O(nodes that went since the last call). Until then the library's users may be dead.
  void take_departures();
  /// O(components that were added or changed since the last call).
  void take_changes();
  /// O(nodes that moved since the last call).
  void take_moves();
  /// Places a live node's parts anew.
  void refresh(Entity node);

 private:
  struct Shown {
    Entity node;  ///< Null if it has nothing here.
    Drawable* model = nullptr;
    Drawable* texture = nullptr;
    Instances instances;
    bool forgotten = false;
  };

  void clear(Shown& shown);

  Scene& scene_;
  Library& library_;
  BuiltIns& built_ins_;
  DrawList& draws_;
  std::vector<Shown> shown_;  ///< By entity index.
  std::vector<std::uint32_t> forgotten_;
  std::vector<Entity> survivors_;  ///< Forgotten, and they may have the other component still.
  ChangeCursor models_;
  ChangeCursor shapes_;
  std::uint64_t restores_ = 0;
};

}  // namespace helio::detail
