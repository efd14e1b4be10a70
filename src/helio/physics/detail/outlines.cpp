#include "helio/physics/detail/outlines.hpp"

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>

namespace helio::detail {
namespace {

namespace outline_color {
constexpr Color still{0.85F, 0.85F, 0.85F};
constexpr Color kinematic{0.05F, 0.5F, 1};
constexpr Color awake{0.1F, 1, 0.1F};
constexpr Color asleep{0.02F, 0.25F, 0.1F};
constexpr Color character{1, 0.1F, 0.9F};
constexpr Color trigger{1, 0.85F, 0.05F};
constexpr Color joint{1, 0.2F, 0.02F};
}  // namespace outline_color

/// A world's triangles would be more than `DebugLines` holds.
constexpr float triangle_reach = 50;

/// Draws each simple shape that Jolt finds within a shape.
class OutlinePen final : public JPH::TransformedShapeCollector {
 public:
  OutlinePen(Scene& scene, Color color) : scene_(scene), options_{.color = color} {}

  void draw(const JPH::TransformedShape& shape) {
    shape.CollectTransformedShapes(shape.GetWorldSpaceBounds(), *this);
  }

  void AddHit(const JPH::TransformedShape& leaf) override {
    placement_ = leaf.GetCenterOfMassTransform().PreScaled(leaf.GetShapeScale());
    const JPH::Shape& shape = *leaf.mShape;
    switch (shape.GetSubType()) {
      case JPH::EShapeSubType::Box:
        box(from_jolt(static_cast<const JPH::BoxShape&>(shape).GetHalfExtent()));
        break;
      case JPH::EShapeSubType::Sphere:
        round(static_cast<const JPH::SphereShape&>(shape).GetRadius(), 0, true);
        break;
      case JPH::EShapeSubType::Capsule: {
        const auto& capsule = static_cast<const JPH::CapsuleShape&>(shape);
        round(capsule.GetRadius(), capsule.GetHalfHeightOfCylinder(), true);
        break;
      }
      case JPH::EShapeSubType::Cylinder: {
        const auto& cylinder = static_cast<const JPH::CylinderShape&>(shape);
        round(cylinder.GetRadius(), cylinder.GetHalfHeight(), false);
        break;
      }
      case JPH::EShapeSubType::ConvexHull:
        hull(static_cast<const JPH::ConvexHullShape&>(shape));
        break;
      default:
        triangles(leaf);
    }
  }

 private:
  void line(Vec3 from, Vec3 to) {
    scene_.debug_lines().line(from_jolt(placement_ * to_jolt(from)),
                              from_jolt(placement_ * to_jolt(to)), options_);
  }

  void box(Vec3 half) {
    const auto corner = [&](int bits) {
      return half * (2.0F * Vec3(bits & 1, (bits >> 1) & 1, bits >> 2) - 1.0F);
    };
    for (int bits = 0; bits < 8; ++bits) {
      for (const int axis : {1, 2, 4}) {
        if ((bits & axis) == 0) {
          line(corner(bits), corner(bits | axis));
        }
      }
    }
  }

  /// A quarter of a circle, between the ends of two spokes that are square to each other.
  void quarter(Vec3 center, Vec3 from, Vec3 to) {
    constexpr std::array sines = {0.0F, 0.258819F, 0.5F, 0.707107F, 0.866025F, 0.965926F, 1.0F};
    const auto at = [&](std::size_t step) {
      return center + from * sines[sines.size() - 1 - step] + to * sines[step];
    };
    for (std::size_t step = 1; step < sines.size(); ++step) {
      line(at(step - 1), at(step));
    }
  }

  /// A cylinder, with or without half a sphere on each end.
  void round(float radius, float half_height, bool capped) {
    const Vec3 top(0, half_height, 0);
    const Vec3 dome(0, radius, 0);
    Vec3 spoke(radius, 0, 0);
    for (int side = 0; side < 4; ++side) {
      const Vec3 next(-spoke.z, 0, spoke.x);
      quarter(top, spoke, next);
      if (half_height > 0) {
        quarter(-top, spoke, next);
        line(spoke - top, spoke + top);
      }
      if (capped) {
        quarter(top, spoke, dome);
        quarter(-top, spoke, -dome);
      }
      spoke = next;
    }
  }

  void hull(const JPH::ConvexHullShape& shape) {
    std::array<JPH::uint, JPH::ConvexHullShape::cMaxPointsInHull> corners;
    for (JPH::uint face = 0; face < shape.GetNumFaces(); ++face) {
      const JPH::uint count = shape.GetFaceVertices(face, corners.size(), corners.data());
      for (JPH::uint corner = 0; corner < count; ++corner) {
        // The face on the edge's other side has it the other way round.
        if (const JPH::uint next = corners[(corner + 1) % count]; corners[corner] < next) {
          line(from_jolt(shape.GetPoint(corners[corner])), from_jolt(shape.GetPoint(next)));
        }
      }
    }
  }

  void triangles(const JPH::TransformedShape& leaf) {
    constexpr int batch = JPH::Shape::cGetTrianglesMinTrianglesRequested;
    std::array<JPH::Float3, std::size_t{3} * batch> corners;
    JPH::Shape::GetTrianglesContext context;
    leaf.GetTrianglesStart(context, JPH::AABox(to_jolt(scene_.view().position), triangle_reach),
                           JPH::RVec3::sZero());
    while (const int count = leaf.GetTrianglesNext(context, batch, corners.data())) {
      for (int corner = 0; corner < 3 * count; ++corner) {
        const int next = corner % 3 == 2 ? corner - 2 : corner + 1;
        scene_.debug_lines().line(std::bit_cast<Vec3>(corners[corner]),
                                  std::bit_cast<Vec3>(corners[next]), options_);
      }
    }
  }

  Scene& scene_;
  LineOptions options_;
  JPH::RMat44 placement_ = JPH::RMat44::sIdentity();
};

Color outline_color_of(const Body& body, const JPH::Body& made) {
  if (body.character) {
    return outline_color::character;
  }
  if (made.IsDynamic() || body.held) {
    return made.IsActive() ? outline_color::awake : outline_color::asleep;
  }
  return made.IsKinematic() ? outline_color::kinematic : outline_color::still;
}

void draw_body(const Bodies& bodies, const Body& body) {
  Scene& scene = bodies.scene();
  if (const JPH::Body* const made = bodies.jolt().find(body.id);
      made != nullptr && (body.character || !body.parts.empty())) {
    OutlinePen(scene, outline_color_of(body, *made)).draw(made->GetTransformedShape());
  }
  if (body.trigger_shape != nullptr) {
    const Pose pose = scene.hierarchy().current_world_pose(body.node);
    const JPH::Quat rotation = to_jolt(pose.rotation);
    OutlinePen(scene, outline_color::trigger)
        .draw({to_jolt(pose.position) + rotation * body.trigger_shape->GetCenterOfMass(),
               rotation,
               body.trigger_shape,
               {}});
  }
}

/// A ball at each end, the line between them, and an arrow along the axis.
void draw_joint(const JointSet::Tie& tie, DebugLines& lines) {
  const LineOptions options{.color = outline_color::joint, .through = true};
  const auto [other, own] = constraint_ends(*tie.constraint);
  const Vec3 from = from_jolt(other.GetTranslation());
  const Vec3 to = from_jolt(own.GetTranslation());
  lines.sphere(from, 0.06F, options);
  lines.sphere(to, 0.06F, options);
  lines.line(from, to, options);
  if (tie.joint.kind == JointKind::Hinge || tie.joint.kind == JointKind::Slider) {
    const Vec3 half = 0.5F * from_jolt(other.GetAxisX());
    lines.arrow(from - half, from + half, options);
  }
}

}  // namespace

void draw_outlines(const Bodies& bodies, const JointSet& joints, Entity node) {
  for (const JointSet::Tie& tie : joints.ties()) {
    if (!node || tie.node == node) {
      draw_joint(tie, bodies.scene().debug_lines());
    }
  }
  if (node) {
    const Entity whole = bodies.survey().whole_of(node);
    if (const Body* const body = bodies.find(whole ? whole : node)) {
      draw_body(bodies, *body);
    }
    return;
  }
  // What moves goes first, so that it is scenery that is dropped if there are too many lines.
  for (const bool moves : {true, false}) {
    bodies.each([&](const Body& body) {
      if (moves == (body.rigid_body || body.character || body.trigger)) {
        draw_body(bodies, body);
      }
    });
  }
}

}  // namespace helio::detail
