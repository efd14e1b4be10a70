#include "helio/physics/surfaces.hpp"

#include "helio/physics/detail/jolt_world.hpp"
#include "helio/physics/detail/shapes.hpp"

namespace helio {

struct ColliderSurfaces::Maker {
  ReadCooked read;
  AssetStore assets;
  detail::Shapes shapes{assets};
};

ColliderSurfaces::ColliderSurfaces(ReadCooked read) {
  detail::prepare_jolt();
  maker_ = std::make_unique<Maker>(std::move(read));
}

ColliderSurfaces::~ColliderSurfaces() = default;

Status ColliderSurfaces::add_triangles(const Collider& collider, Guid asset, const Pose& pose,
                                       std::vector<Vec3>& corners) {
  if (asset && maker_->assets.catalog().find(asset) == nullptr) {
    const Result<Bytes> cooked = maker_->read(asset);
    if (!cooked) {
      return {};
    }
    const std::string type(collider.uses_model() ? asset_type::model : asset_type::table);
    HELIO_TRY(maker_->assets.add({asset, to_hex(asset.value), type}, *cooked));
  }
  const JPH::ShapeRefC shape = HELIO_TRY(maker_->shapes.of(collider, asset, pose.scale));
  if (shape == nullptr) {
    return {};
  }
  const JPH::Quat rotation = detail::to_jolt(glm::normalize(pose.rotation));
  const JPH::TransformedShape whole(
      detail::to_jolt(pose.position) + rotation * shape->GetCenterOfMass(), rotation, shape, {});
  const JPH::AABox everywhere(JPH::Vec3::sZero(), 1e9F);
  JPH::AllHitCollisionCollector<JPH::TransformedShapeCollector> leaves;
  whole.CollectTransformedShapes(everywhere, leaves);
  for (const JPH::TransformedShape& leaf : leaves.mHits) {
    constexpr int batch = JPH::Shape::cGetTrianglesMinTrianglesRequested;
    std::array<JPH::Float3, std::size_t{3} * batch> found;
    JPH::Shape::GetTrianglesContext context;
    leaf.GetTrianglesStart(context, everywhere, JPH::RVec3::sZero());
    while (const std::size_t count = leaf.GetTrianglesNext(context, batch, found.data())) {
      for (const JPH::Float3& corner : std::span(found).first(3 * count)) {
        corners.push_back(std::bit_cast<Vec3>(corner));
      }
    }
  }
  return {};
}

}  // namespace helio
