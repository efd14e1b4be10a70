#include "helio/editor/picking.hpp"

#include "helio/scene/shape_mesh.hpp"
#include "helio/scene/spatial.hpp"

namespace helio::editing {
namespace {

using Triangle = std::array<Vec3, 3>;
constexpr float missed = std::numeric_limits<float>::infinity();

/// In lengths of `way`, from either side. By Möller and Trumbore.
float distance_to(const Triangle& corners, Vec3 from, Vec3 way) {
  constexpr float overlap = 1e-5F;  // So that nothing passes between two.
  const Vec3 one = corners[1] - corners[0];
  const Vec3 other = corners[2] - corners[0];
  const Vec3 offset = from - corners[0];
  const Vec3 across = glm::cross(way, other);
  const Vec3 turned = glm::cross(offset, one);
  const Vec3 found =
      Vec3(glm::dot(offset, across), glm::dot(way, turned), glm::dot(other, turned)) /
      glm::dot(one, across);
  const bool inside =
      found.x >= -overlap && found.y >= -overlap && found.x + found.y <= 1 + overlap;
  return inside && found.z >= 0 ? found.z : missed;
}

float distance_to(Scene& scene, Entity node, const Sight& sight) {
  const Affine inward = inverse(scene.hierarchy().world_matrix(node));
  const Vec3 from = inward.transform_point(sight.origin);
  const Vec3 way = inward.transform_vector(sight.direction);
  float nearest = missed;
  const auto meet = [&](const Triangle& corners) {
    nearest = std::min(nearest, distance_to(corners, from, way));
  };
  if (const Shape* const shape = scene.world().get<Shape>(node);
      shape != nullptr && shape->visible) {
    const ShapeMesh mesh = make_shape_mesh(form_of(*shape));
    const auto corner = [&](std::size_t index) {
      return mesh.vertices[mesh.indices[index]].position * shape->size;
    };
    for (std::size_t first = 0; first + 2 < mesh.indices.size(); first += 3) {
      meet({corner(first), corner(first + 1), corner(first + 2)});
    }
  }
  if (const Model* const model = scene.world().get<Model>(node);
      model != nullptr && model->visible) {
    each_triangle(scene.assets(), model->asset, meet);
  }
  return nearest;
}

}  // namespace

void each_triangle(AssetStore& assets, Guid asset,
                   const std::function<void(const Triangle&)>& visit) {
  // One that cannot be read has said so where it is drawn.
  const ModelData model =
      decode_model(assets.load(asset, asset_type::model).value_or({})).value_or({});
  for (const ModelPart& part : model.parts) {
    const Mesh& mesh = model.meshes[part.mesh];
    const auto vertices = mesh.vertices.of(model.vertices);
    const auto indices = mesh.indices.of(model.indices);
    const auto corner = [&](std::size_t index) {
      return part.transform.transform_point(unpack_position(vertices[indices[index]], mesh.grid));
    };
    for (std::size_t first = 0; mesh.topology == Topology::Triangles && first + 2 < indices.size();
         first += 3) {
      visit({corner(first), corner(first + 1), corner(first + 2)});
    }
  }
}

std::optional<Hit> first_hit(Scene& scene, const Sight& sight, const Findable& findable) {
  constexpr float reach = 1e6F;
  Spatial& spatial = scene.simulation().module<Spatial>();
  std::optional<Hit> first;
  float nearest = missed;
  for (const SpatialHit& box : spatial.all_along({sight.origin, sight.at(reach)}).value_or({})) {
    if (box.distance > nearest) {
      break;
    }
    if (const float distance =
            findable(box.entity) ? distance_to(scene, box.entity, sight) : missed;
        distance < nearest) {
      nearest = distance;
      first = {box.entity, sight.at(distance)};
    }
  }
  return first;
}

bool is_at_or_below(Scene& scene, Entity node, std::span<const Entity> tops) {
  while (node && !std::ranges::contains(tops, node)) {
    node = scene.hierarchy().parent(node);
  }
  return static_cast<bool>(node);
}

Box drawn_box(Scene& scene, Entity node) {
  Box box;
  if (const Shape* const shape = scene.world().get<Shape>(node)) {
    const Vec3 half = shape->size * Vec3(0.5F, shape->kind == ShapeKind::Plane ? 0 : 0.5F, 0.5F);
    box = {-half, half};
  }
  const Model* const model = scene.world().get<Model>(node);
  if (const AssetRecord* const asset =
          model != nullptr ? scene.assets().catalog().find(model->asset) : nullptr) {
    box = enclosing(box, asset->facts.bounds);
  }
  return box.empty() ? box : transformed(box, scene.hierarchy().world_matrix(node));
}

Box subtree_box(Scene& scene, Entity node) {
  Box box;
  scene.hierarchy().each_in_subtree(
      node, [&](Entity below) { box = enclosing(box, drawn_box(scene, below)); });
  if (box.empty()) {
    box.include(scene.hierarchy().world_matrix(node).position());
  }
  return box;
}

}  // namespace helio::editing
