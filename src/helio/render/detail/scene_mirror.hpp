// Keeps the draw list in step with the world's `Model`, `Shape`, `Materials` and `Foreground`.
#pragma once

#include "helio/render/detail/deformer.hpp"
#include "helio/render/detail/foregrounds.hpp"
#include "helio/render/detail/overrides.hpp"

namespace helio::detail {

class SceneMirror {
 public:
  SceneMirror(Scene& scene, Library& library, BuiltIns& built_ins, DrawList& draws)
      : scene_(scene),
        library_(library),
        built_ins_(built_ins),
        draws_(draws),
        overrides_(scene, library),
        deformer_(scene.assets()),
        foregrounds_(scene) {}

  /// Call when a node is about to lose one of those. It only makes a note.
  void forget(Entity node);
  /// Call first in a frame. The nodes that are posed are left to `place_posed`.
  void take_poses();
  /// O(nodes that went since the last call). Until then the library's users may be dead.
  void take_departures();
  /// O(components that were added or changed since the last call).
  void take_changes();
  /// O(nodes that moved since the last call).
  void take_moves();
  /// Call last in a frame. O(the parts and joints of those nodes).
  void place_posed();
  /// Places a live node's parts anew.
  void refresh(Entity node);

  [[nodiscard]] const Deformer& deformer() const { return deformer_; }
  [[nodiscard]] const Foregrounds& foregrounds() const { return foregrounds_; }
  [[nodiscard]] Instances instances_of(std::span<const Entity> nodes) const;

 private:
  struct Shown {
    Entity node;  ///< Null if it has nothing here.
    Drawable* model = nullptr;
    Drawable* texture = nullptr;
    std::vector<HeldMaterial> materials;
    Instances instances;
    bool forgotten = false;
  };

  /// `pose` is null if it has none.
  void show(Entity node, const DrawnPose* pose);
  /// Gives the position after the shape's instance, if it has one.
  std::size_t place_shape(Shown& shown, std::size_t position, const Shape& shape, Look look);
  void clear(Shown& shown);

  Scene& scene_;
  Library& library_;
  BuiltIns& built_ins_;
  DrawList& draws_;
  Overrides overrides_;
  Deformer deformer_;
  Foregrounds foregrounds_;
  std::span<const DrawnPose> poses_;
  std::vector<Entity> posed_;  ///< In the last frame.
  std::vector<Shown> shown_;   ///< By entity index.
  std::vector<std::uint32_t> forgotten_;
  std::vector<Entity> survivors_;  ///< Forgotten, and they may have another component still.
  ChangeCursor models_;
  ChangeCursor shapes_;
  ChangeCursor materials_;
  std::uint64_t restores_ = 0;
};

}  // namespace helio::detail
