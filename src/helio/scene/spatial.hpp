// The module that finds nodes by where they are. It knows each node that has a `Bounds`, a `Shape`
// or a `Model` by the axis-aligned box around that in the world.
//
// It keeps nothing until the first query. From then on it notes which nodes change, and each query
// first catches up with those. Answers follow from the world alone, so none of this is saved.
#pragma once

#include "helio/scene/bvh.hpp"
#include "helio/scene/scene.hpp"

namespace helio {

struct Bounds {
  Vec3 center{0};
  Vec3 size{1};
};

struct SpatialFilter {
  std::string tag;
  Entity ignore;
};

struct NearestOptions : SpatialFilter {
  std::int32_t count = 1;
  std::optional<float> max_distance;
};

struct SpatialHit {
  Entity entity;
  Vec3 point{0};
  float distance = 0;
};

void describe(Description<Bounds>& type);
void describe(Description<SpatialFilter>& type);
void describe(Description<NearestOptions>& type);
void describe(Description<SpatialHit>& type);

/// A query brings the world matrices up to date, so a system that makes one writes `Hierarchy`. It
/// finds only active nodes, and fails if a model is no asset. A span lasts until the next one.
class Spatial final : public Module {
 public:
  static constexpr std::string_view module_name = "spatial";

  [[nodiscard]] std::string_view name() const override { return module_name; }
  [[nodiscard]] std::vector<std::string_view> needs() const override {
    return {Scene::module_name};
  }
  void declare(Registry& registry) override;
  Status start(Simulation& simulation) override;

  // The nodes whose boxes touch a volume, in the order they were made.
  Result<std::span<const Entity>> touching(const Box& box, const SpatialFilter& filter = {});
  Result<std::span<const Entity>> touching(const Sphere& sphere, const SpatialFilter& filter = {});
  Result<std::span<const Entity>> seen_by(Entity camera, float aspect,
                                          const SpatialFilter& filter = {});

  // Of two nodes that are as far, these take the one that was made first.
  Result<std::optional<SpatialHit>> first_along(const Ray& ray, const SpatialFilter& filter = {});
  /// Nearest first.
  Result<std::span<const SpatialHit>> all_along(const Ray& ray, const SpatialFilter& filter = {});
  Result<std::span<const SpatialHit>> nearest(Vec3 point, const NearestOptions& options = {});

  /// As of the last query.
  [[nodiscard]] std::size_t indexed() const { return bvh_.size(); }

 private:
  /// What is known of the entities with one index, which is also their id in the tree.
  struct Slot {
    Entity node;
    bool stale = false;
  };

  void start_watching();
  void forget_nodes();
  void mark_stale(Entity node);
  Status catch_up();
  Status rebuild();
  /// Empty for a node that is not to be in the tree.
  Result<Box> world_box(Entity node);
  Result<Box> local_box(Entity node);
  Result<Box> model_box(Guid model);

  /// The node's serial, if the filter takes it.
  [[nodiscard]] std::optional<std::int64_t> rank(Bvh::Id id, const SpatialFilter& filter) const;
  Result<std::span<const Entity>> collect(const auto& volume, const SpatialFilter& filter);

  Scene* scene_ = nullptr;
  Bvh bvh_;
  std::vector<Slot> slots_;
  std::vector<Bvh::Id> stale_;
  std::optional<std::uint64_t> restores_;  ///< At the last query.
  ChangeCursor bounds_seen_;
  ChangeCursor shapes_seen_;
  ChangeCursor models_seen_;

  // Kept for their memory.
  std::vector<Bvh::Hit> hits_;
  std::vector<Entity> found_;
  std::vector<SpatialHit> nearest_;
};

}  // namespace helio
