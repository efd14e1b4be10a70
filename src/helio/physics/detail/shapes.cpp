#include "helio/physics/detail/shapes.hpp"

#include <algorithm>

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Collision/Shape/ScaledShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>

#include "helio/asset/table_data.hpp"
#include "helio/physics/height_field.hpp"
#include "helio/scene/model_data.hpp"

namespace helio::detail {
namespace {

Result<JPH::ShapeRefC> create(const JPH::ShapeSettings& settings) {
  const JPH::ShapeSettings::ShapeResult result = settings.Create();
  if (result.HasError()) {
    return fail("no shape can be made of it: {}", result.GetError().c_str());
  }
  return result.Get().GetPtr();
}

/// Jolt rounds off edges by this much, which must be small beside the shape.
float rounding(float half_extent) {
  return std::min(JPH::cDefaultConvexRadius, half_extent / 10);
}

Result<JPH::ShapeRefC> capsule(float radius, float height) {
  return create(JPH::CapsuleShapeSettings(std::max(height / 2 - radius, 0.0F), radius));
}

Result<JPH::ShapeRefC> ramp(Vec3 half) {
  JPH::Array<JPH::Vec3> corners;
  for (const Vec3 side : {Vec3(0, -1, 1), Vec3(0, -1, -1), Vec3(0, 1, -1)}) {
    corners.push_back(to_jolt((side + Vec3(1, 0, 0)) * half));
    corners.push_back(to_jolt((side - Vec3(1, 0, 0)) * half));
  }
  return create(JPH::ConvexHullShapeSettings(corners, 0));
}

Result<JPH::ShapeRefC> shifted(const JPH::Shape* shape, Vec3 offset) {
  if (offset == Vec3(0)) {
    return shape;
  }
  return create(
      JPH::RotatedTranslatedShapeSettings(to_jolt(offset), JPH::Quat::sIdentity(), shape));
}

Result<JPH::ShapeRefC> scaled(const JPH::Shape* shape, Vec3 scale) {
  if (scale == Vec3(1)) {
    return shape;
  }
  return create(JPH::ScaledShapeSettings(shape, to_jolt(scale)));
}

/// Jolt's fields are square, and at least two blocks of two samples wide. The rest is a hole.
Result<JPH::ShapeRefC> height_field(const HeightSamples& samples, Vec3 size) {
  constexpr float hole = JPH::HeightFieldShapeConstants::cNoCollisionValue;
  const std::size_t side = std::max({samples.rows, samples.columns, 4U});
  JPH::HeightFieldShapeSettings settings;
  settings.mSampleCount = static_cast<JPH::uint32>(side);
  settings.mOffset = to_jolt(size / -2.0F);
  settings.mScale = to_jolt(size / Vec3(samples.columns - 1, 1, samples.rows - 1));
  settings.mHeightSamples.resize(side * side, hole);
  for (std::size_t index = 0; index < samples.heights.size(); ++index) {
    settings.mHeightSamples[index / samples.columns * side + index % samples.columns] =
        samples.heights[index].value_or(hole);
  }
  return create(settings);
}

JPH::TriangleList triangles_of(const ModelData& model) {
  JPH::TriangleList triangles;
  for (const ModelPart& part : model.parts) {
    const Mesh& mesh = model.meshes[part.mesh];
    if (mesh.topology != Topology::Triangles) {
      continue;
    }
    const auto corner = [&](std::uint32_t index) {
      const PackedVertex& vertex =
          mesh.vertices.of(model.vertices)[mesh.indices.of(model.indices)[index]];
      return to_jolt(part.transform.transform_point(unpack_position(vertex, mesh.grid)));
    };
    const std::uint32_t second = part.transform.determinant() < 0 ? 2 : 1;
    for (std::uint32_t first = 0; first + 2 < mesh.indices.count; first += 3) {
      triangles.emplace_back(corner(first), corner(first + second), corner(first + 3 - second));
    }
  }
  return triangles;
}

Result<JPH::ShapeRefC> shape_of(const ModelData& model, Form form) {
  const JPH::TriangleList triangles = triangles_of(model);
  if (form == Form::MeshShape) {
    return create(JPH::MeshShapeSettings(triangles));
  }
  JPH::Array<JPH::Vec3> points;
  for (const JPH::Triangle& triangle : triangles) {
    for (const JPH::Float3& corner : triangle.mV) {
      points.emplace_back(corner);
    }
  }
  return create(JPH::ConvexHullShapeSettings(points));
}

struct ModelShape final : Made {
  /// That a sound model makes no shape is the fault of the node that asks for one.
  Result<JPH::ShapeRefC> shape;
};

Result<std::shared_ptr<Made>> make_model_shape(const MakeRequest& request, Form form) {
  auto made = std::make_shared<ModelShape>();
  made->shape = shape_of(HELIO_TRY(decode_model(request.cooked)), form);
  if (made->shape) {
    made->charge = {request.ledger,
                    Account::Assets,
                    {.cpu = static_cast<std::int64_t>((*made->shape)->GetStats().mSizeBytes)}};
  }
  return made;
}

constexpr std::array shape_forms = {Form::MeshShape, Form::ConvexShape};

Need need_of(const Collider& collider, Guid model) {
  return {model, collider.shape == ColliderShape::Mesh ? Form::MeshShape : Form::ConvexShape};
}

}  // namespace

Vec3 with_some_size(Vec3 scale) {
  constexpr float least_scale = 1e-3F;
  for (int axis = 0; axis < 3; ++axis) {
    scale[axis] = std::copysign(std::max(std::abs(scale[axis]), least_scale), scale[axis]);
  }
  return scale;
}

Shapes::Shapes(AssetStore& assets) : assets_(assets) {
  for (const Form form : shape_forms) {
    assets.set_maker(
        form, [form](const MakeRequest& request) { return make_model_shape(request, form); });
  }
}

Shapes::~Shapes() {
  for (const Form form : shape_forms) {
    assets_.set_maker(form, {});
  }
}

std::shared_ptr<AssetRef> Shapes::hold(const Collider& collider, Guid model) {
  const Need need = need_of(collider, model);
  std::shared_ptr<AssetRef> held = held_[need].lock();
  if (!held) {
    const auto forget = [this, need](const AssetRef* ref) {
      held_.erase(need);
      delete ref;
    };
    held = {new AssetRef(assets_.acquire(need, "colliders")), forget};
    held_[need] = held;
  }
  return held;
}

Result<JPH::ShapeRefC> Shapes::of(const Collider& collider, Guid asset, Vec3 scale) {
  if (asset && assets_.left_out(asset)) {
    return nullptr;
  }
  scale = with_some_size(scale);
  const Sizes sizes(collider.shape, collider.size, collider.radius, collider.height,
                    collider.offset, scale);
  for (const auto& [its_sizes, shape] : recent_) {
    if (shape != nullptr && its_sizes == sizes) {
      return shape;
    }
  }
  JPH::ShapeRefC shape = HELIO_TRY(centred(collider, asset, scale));
  if (shape != nullptr) {
    shape = HELIO_TRY(shifted(shape, collider.offset * scale));
  }
  if (!asset) {
    recent_[oldest_++ % recent_.size()] = {sizes, shape};
  }
  return shape;
}

Result<JPH::ShapeRefC> Shapes::of(const Character& character) {
  if (character.height < 2 * character.radius) {
    return fail("the height, {}, is less than twice the radius, {}", character.height,
                character.radius);
  }
  return shifted(HELIO_TRY(capsule(character.radius, character.height)),
                 {0, character.height / 2, 0});
}

Result<JPH::ShapeRefC> Shapes::joined(std::span<const PlacedShape> parts) {
  if (const auto& [shape, pose] = parts.front();
      parts.size() == 1 && pose == Pose{.scale = pose.scale}) {
    return shape;
  }
  JPH::StaticCompoundShapeSettings settings;
  for (JPH::uint32 index = 0; const auto& [shape, pose] : parts) {
    settings.AddShape(to_jolt(pose.position), to_jolt(pose.rotation), shape, index++);
  }
  return create(settings);
}

Result<JPH::ShapeRefC> Shapes::centred(const Collider& collider, Guid asset, Vec3 scale) {
  const Vec3 stretch = glm::abs(scale);
  const Vec3 half = collider.size * stretch / 2.0F;
  const float radius = collider.radius * std::max(stretch.x, stretch.z);
  const float height = collider.height * stretch.y;
  switch (collider.shape) {
    case ColliderShape::Box:
      return create(
          JPH::BoxShapeSettings(to_jolt(half), rounding(std::min({half.x, half.y, half.z}))));
    case ColliderShape::Sphere:
      return create(JPH::SphereShapeSettings(std::max(radius, collider.radius * stretch.y)));
    case ColliderShape::Capsule:
      return capsule(radius, height);
    case ColliderShape::Cylinder:
      return create(
          JPH::CylinderShapeSettings(height / 2, radius, rounding(std::min(height / 2, radius))));
    case ColliderShape::Ramp:
      return ramp(collider.size * scale / 2.0F);
    case ColliderShape::HeightField:
      return scaled(HELIO_TRY(of_heights(asset, collider.size * stretch)), glm::sign(scale));
    case ColliderShape::Convex:
    case ColliderShape::Mesh:
      break;
  }
  const JPH::ShapeRefC whole = HELIO_TRY(of_model(need_of(collider, asset)));
  return whole != nullptr ? scaled(whole, scale) : whole;
}

Result<JPH::ShapeRefC> Shapes::of_heights(Guid table, Vec3 size) {
  if (!table) {
    return fail("a \"height_field\" needs a table of `heights`");
  }
  const auto read = [](ByteSpan cooked) {
    return decode_table(cooked).and_then(read_height_samples);
  };
  return height_field(HELIO_TRY(assets_.load(table, asset_type::table, read)), size);
}

Result<JPH::ShapeRefC> Shapes::of_model(Need need) {
  if (!need.asset) {
    return fail(
        "this shape needs an `asset`, or a Model on the same node; a model that is placed as a "
        "prefab gets its colliders from its import setting `collider`");
  }
  HELIO_TRY(assets_.catalog().resolve(need.asset, {}, asset_type::model));
  const auto made = assets_.get(need.asset, asset_type::model, need.form);
  if (!made) {
    assets_.report_once(made.error());
    return nullptr;
  }
  return static_cast<const ModelShape&>(**made).shape;
}

}  // namespace helio::detail
