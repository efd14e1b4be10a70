#include "helio/scene/spatial.hpp"

namespace helio {
namespace {

Box centered_box(Vec3 center, Vec3 size) {
  return {center - size * 0.5F, center + size * 0.5F};
}

bool is_finite_box(const Box& box) {
  const Vec3 largest(std::numeric_limits<float>::max());
  return glm::all(glm::lessThanEqual(glm::abs(box.min), largest)) &&
         glm::all(glm::lessThanEqual(glm::abs(box.max), largest));
}

template <class T>
void describe_filter(Description<T>& type) {
  type.field("tag", &SpatialFilter::tag, "Only nodes with this tag.")
      .field("ignore", &SpatialFilter::ignore, "A node to pass over.");
}

}  // namespace

void describe(Description<Bounds>& type) {
  type.doc("The box by which `spatial` finds the node, in place of that of its Shape or Model.")
      .field("center", &Bounds::center, "In the node's own space.", {.unit = "m"})
      .field("size", &Bounds::size, "Full extents. Zero makes it a point.",
             {.min = 0, .unit = "m"});
}

void describe(Description<SpatialFilter>& type) {
  describe_filter(type);
}

void describe(Description<NearestOptions>& type) {
  type.field("count", &NearestOptions::count, "How many to find.", {.min = 0})
      .field("max_distance", &NearestOptions::max_distance, "How far to look.",
             {.min = 0, .unit = "m"});
  describe_filter(type);
}

void describe(Description<SpatialHit>& type) {
  type.field("entity", &SpatialHit::entity)
      .field("point", &SpatialHit::point, "On its box, or the start if that is inside.")
      .field("distance", &SpatialHit::distance, "To that point.", {.unit = "m"});
}

void Spatial::declare(Registry& registry) {
  using Nodes = Result<std::span<const Entity>>;
  registry.component<Bounds>();
  registry.function("spatial", "ray", "The first node whose box is on the way, or nil.",
                    {"from", "to", "filter"},
                    [this](Vec3 from, Vec3 to, const SpatialFilter& filter) {
                      return first_along(Ray(from, to), filter);
                    });
  registry.function("spatial", "box",
                    "The nodes whose boxes touch this one, in the order they were made.",
                    {"center", "size", "filter"},
                    [this](Vec3 center, Vec3 size, const SpatialFilter& filter) -> Nodes {
                      if (std::min({size.x, size.y, size.z}) < 0) {
                        return fail("the size must not be negative");
                      }
                      return touching(centered_box(center, size), filter);
                    });
  registry.function("spatial", "sphere",
                    "The nodes whose boxes touch a sphere, in the order they were made.",
                    {"center", "radius", "filter"},
                    [this](Vec3 center, float radius, const SpatialFilter& filter) -> Nodes {
                      if (radius < 0) {
                        return fail("the radius must not be negative");
                      }
                      return touching(Sphere{center, radius}, filter);
                    });
  registry.function("spatial", "frustum",
                    "The nodes whose boxes are in a camera's view, in the order they were made. "
                    "The aspect is the picture's width over its height.",
                    {"camera", "aspect", "filter"},
                    [this](Entity camera, float aspect, const SpatialFilter& filter) {
                      return seen_by(camera, aspect, filter);
                    });
  registry.function(
      "spatial", "nearest", "The nodes whose boxes are nearest to a point, nearest first.",
      {"point", "options"},
      [this](Vec3 point, const NearestOptions& options) { return nearest(point, options); });
}

Status Spatial::start(Simulation& simulation) {
  scene_ = &simulation.module<Scene>();
  scene_->on_reloaded([this](const Reloaded& reloaded) {
    if (reloaded.has_type(asset_type::model)) {
      forget_nodes();
    }
  });
  return {};
}

Result<std::span<const Entity>> Spatial::collect(const auto& volume, const SpatialFilter& filter) {
  HELIO_TRY(catch_up());
  hits_.clear();
  bvh_.each_touching(volume, [&](Bvh::Id id) {
    if (const std::optional<std::int64_t> serial = rank(id, filter)) {
      hits_.emplace_back(0, *serial, id);
    }
  });
  std::ranges::sort(hits_, {}, &Bvh::Hit::rank);
  found_.clear();
  for (const Bvh::Hit& hit : hits_) {
    found_.push_back(slots_[hit.id].node);
  }
  return found_;
}

Result<std::span<const Entity>> Spatial::touching(const Box& box, const SpatialFilter& filter) {
  return collect(box, filter);
}

Result<std::span<const Entity>> Spatial::touching(const Sphere& sphere,
                                                  const SpatialFilter& filter) {
  return collect(sphere, filter);
}

Result<std::span<const Entity>> Spatial::seen_by(Entity camera, float aspect,
                                                 const SpatialFilter& filter) {
  const Camera* const lens = scene_->world().get<Camera>(camera);
  if (lens == nullptr) {
    return fail("the node has no Camera");
  }
  if (aspect <= 0) {
    return fail("the aspect must be above 0, not {}", aspect);
  }
  const Pose pose = scene_->hierarchy().current_world_pose(camera);
  return collect(Frustum(pose.position, pose.rotation,
                         {lens->fov, aspect, lens->near, lens->far,
                          lens->projection == Projection::Orthographic ? lens->height : 0}),
                 filter);
}

Result<std::optional<SpatialHit>> Spatial::first_along(const Ray& ray,
                                                       const SpatialFilter& filter) {
  HELIO_TRY(catch_up());
  bvh_.along(ray, 1, [&](Bvh::Id id) { return rank(id, filter); }, hits_);
  if (hits_.empty()) {
    return std::nullopt;
  }
  const Bvh::Hit& hit = hits_.front();
  return SpatialHit{slots_[hit.id].node, ray.point_at(hit.distance),
                    static_cast<float>(hit.distance)};
}

Result<std::span<const SpatialHit>> Spatial::all_along(const Ray& ray,
                                                       const SpatialFilter& filter) {
  HELIO_TRY(catch_up());
  bvh_.along(ray, bvh_.size(), [&](Bvh::Id id) { return rank(id, filter); }, hits_);
  nearest_.clear();
  for (const Bvh::Hit& hit : hits_) {
    nearest_.emplace_back(slots_[hit.id].node, ray.point_at(hit.distance),
                          static_cast<float>(hit.distance));
  }
  return nearest_;
}

Result<std::span<const SpatialHit>> Spatial::nearest(Vec3 point, const NearestOptions& options) {
  HELIO_TRY(catch_up());
  bvh_.nearest(
      point, options.max_distance ? *options.max_distance : out_of_reach, options.count,
      [&](Bvh::Id id) { return rank(id, options); }, hits_);
  nearest_.clear();
  for (const Bvh::Hit& hit : hits_) {
    const Box& box = bvh_.box_of(hit.id);
    nearest_.emplace_back(slots_[hit.id].node, glm::clamp(point, box.min, box.max),
                          static_cast<float>(hit.distance));
  }
  return nearest_;
}

std::optional<std::int64_t> Spatial::rank(Bvh::Id id, const SpatialFilter& filter) const {
  const Entity node = slots_[id].node;
  if (node == filter.ignore || !scene_->valid(node) ||
      (!filter.tag.empty() && !scene_->has_tag(node, filter.tag))) {
    return std::nullopt;
  }
  return scene_->world().get<Node>(node)->serial;
}

void Spatial::start_watching() {
  const auto mark = [this](Entity node) { mark_stale(node); };
  scene_->world().on_remove<Bounds>(mark);
  scene_->world().on_remove<Shape>(mark);
  scene_->world().on_remove<Model>(mark);
  scene_->hierarchy().on_moved([this](std::span<const Entity> moved) {
    for (const Entity node : moved) {
      if (node.index < slots_.size() && slots_[node.index].node == node) {
        mark_stale(node);
      }
    }
  });
}

void Spatial::forget_nodes() {
  bvh_.build({});
  slots_.clear();
  stale_.clear();
  bounds_seen_ = shapes_seen_ = models_seen_ = {};
}

void Spatial::mark_stale(Entity node) {
  if (node.index >= slots_.size()) {
    slots_.resize(std::size_t{node.index} + 1);
  }
  slots_[node.index].node = node;
  if (!std::exchange(slots_[node.index].stale, true)) {
    stale_.push_back(node.index);
  }
}

Status Spatial::catch_up() {
  if (const std::uint64_t restores = scene_->simulation().restores(); restores_ != restores) {
    if (!std::exchange(restores_, restores)) {
      start_watching();
    }
    forget_nodes();
  }
  scene_->hierarchy().update();
  // These also tell of a node that has become active or ceased to be.
  const auto mark = [this](Entity node, const auto& /*component*/) { mark_stale(node); };
  scene_->world().each_changed<Bounds>(bounds_seen_, mark);
  scene_->world().each_changed<Shape>(shapes_seen_, mark);
  scene_->world().each_changed<Model>(models_seen_, mark);

  // As after a load. A few are not worth the memory that a build asks for.
  constexpr std::size_t few = 64;
  if (stale_.size() > 2 * bvh_.size() + few) {
    return rebuild();
  }
  for (; !stale_.empty(); stale_.pop_back()) {
    Slot& slot = slots_[stale_.back()];
    if (const Box box = HELIO_TRY(world_box(slot.node)); box.empty()) {
      bvh_.remove(stale_.back());
    } else {
      bvh_.set(stale_.back(), box);
    }
    slot.stale = false;
  }
  return {};
}

Status Spatial::rebuild() {
  std::vector<Bvh::Item> items;
  for (const Slot& slot : slots_) {
    if (const Box box = HELIO_TRY(world_box(slot.node)); !box.empty()) {
      items.emplace_back(slot.node.index, box);
    }
  }
  bvh_.build(items);
  for (const Bvh::Id id : std::exchange(stale_, {})) {
    slots_[id].stale = false;
  }
  return {};
}

Result<Box> Spatial::world_box(Entity node) {
  const Box local = scene_->active(node) ? HELIO_TRY(local_box(node)) : Box();
  if (local.empty()) {
    return Box();
  }
  const Box placed = transformed(local, scene_->hierarchy().world_matrix(node));
  return is_finite_box(placed) ? placed : Box();
}

Result<Box> Spatial::local_box(Entity node) {
  const World& world = scene_->world();
  if (const Bounds* const bounds = world.get<Bounds>(node)) {
    return centered_box(bounds->center, bounds->size);
  }
  Box box;
  if (const Shape* const shape = world.get<Shape>(node)) {
    box = centered_box(Vec3(0), shape->size * Vec3(1, shape->kind == ShapeKind::Plane ? 0 : 1, 1));
  }
  if (const Model* const model = world.get<Model>(node); model != nullptr && model->asset) {
    box = enclosing(box, HELIO_TRY(model_box(model->asset)));
  }
  return box;
}

Result<Box> Spatial::model_box(Guid model) {
  return HELIO_TRY(scene_->assets().catalog().resolve(model, {}, asset_type::model))->facts.bounds;
}

}  // namespace helio
