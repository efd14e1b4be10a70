#include "helio/editor/gizmo.hpp"

namespace helio::editing {
namespace {

using Along = Grip::Along;

/// The sine of the least angle at which an axis or a plane is seen and can still be dragged.
constexpr float least_slant = 0.15F;

Vec3 unit(int axis) {
  return Affine().column(axis % 3);
}

float snapped(float number, float step) {
  return step > 0 ? std::round(number / step) * step : number;
}

float cross(Vec2 one, Vec2 other) {
  return one.x * other.y - one.y * other.x;
}

float distance_to(const GripShape& shape, Vec2 cursor) {
  float nearest = std::numeric_limits<float>::infinity();
  int turns = 0;
  const std::size_t count = shape.points.size();
  for (std::size_t index = 0; index + (shape.is_face ? 0 : 1) < count; ++index) {
    const Vec2 from = shape.points[index];
    const Vec2 way = shape.points[(index + 1) % count] - from;
    const float share = glm::dot(cursor - from, way) / std::max(glm::dot(way, way), 1e-6F);
    nearest = std::min(nearest, glm::distance(cursor, from + way * std::clamp(share, 0.0F, 1.0F)));
    turns += cross(way, cursor - from) > 0 ? 1 : -1;
  }
  return shape.is_face && std::cmp_equal(std::abs(turns), count) ? 0 : nearest;
}

/// The half that faces the eye; or all of it, if the eye looks along its axis.
std::vector<Vec3> ring(Vec3 normal, Vec3 to_eye, Vec3 any_spoke) {
  constexpr int steps = 48;
  const Vec3 flat = to_eye - normal * glm::dot(to_eye, normal);
  const bool whole = glm::length(flat) < 2 * least_slant;
  const Vec3 front = whole ? any_spoke : glm::normalize(flat);
  std::vector<Vec3> points;
  for (int step = -steps / 2; step <= steps / 2; ++step) {
    points.push_back(
        axis_angle(normal, (whole ? 2.0F : 1.1F) * pi * static_cast<float>(step) / steps) * front);
  }
  return points;
}

}  // namespace

std::vector<GripShape> Gizmo::shapes(const Lens& lens, float size) const {
  std::vector<GripShape> shapes;
  const std::optional<Vec2> center = lens.pixel_of(origin);
  if (!center) {
    return shapes;
  }
  const Vec3 to_eye = -lens.sight_through(*center).direction;
  const float length = size * lens.pixel_size(origin);
  const auto add = [&](Grip grip, const std::vector<Vec3>& offsets, bool is_face) {
    GripShape shape{grip, {}, is_face};
    for (const Vec3 offset : offsets) {
      if (const std::optional<Vec2> pixel = lens.pixel_of(origin + offset * length)) {
        shape.points.push_back(*pixel);
      }
    }
    if (shape.points.size() == offsets.size()) {
      shapes.push_back(std::move(shape));
    }
  };
  const auto facing = [&](int axis) {
    const Vec3 way = axes * unit(axis) * stretch[axis % 3];
    return glm::dot(axes * unit(axis), to_eye) < 0 ? -way : way;
  };
  for (int axis = 0; axis < 3; ++axis) {
    const Vec3 way = axes * unit(axis);
    if (tool == Tool::Rotate) {
      add({Along::Plane, axis}, ring(way, to_eye, axes * unit(axis + 1)), false);
      continue;
    }
    if (glm::length(glm::cross(way, to_eye)) > least_slant) {
      add({Along::Axis, axis}, {way * 0.15F, way * stretch[axis]}, false);
    }
    if (std::abs(glm::dot(way, to_eye)) > least_slant) {
      const Vec3 one = facing(axis + 1) * 0.25F;
      const Vec3 other = facing(axis + 2) * 0.25F;
      add({Along::Plane, axis},
          {one + other, one * 1.9F + other, (one + other) * 1.9F, one + other * 1.9F}, true);
    }
  }
  const Vec3 right = lens.view.rotation * Vec3(0.07F, 0, 0);
  const Vec3 up = lens.view.rotation * Vec3(0, 0.07F, 0);
  if (tool != Tool::Rotate) {
    add({Along::View}, {right + up, right - up, -right - up, up - right}, true);
  }
  return shapes;
}

std::optional<Grip> grip_at(std::span<const GripShape> shapes, Vec2 cursor, float reach) {
  std::optional<Grip> nearest;
  for (const GripShape& shape : shapes) {
    if (const float distance = distance_to(shape, cursor); distance <= reach) {
      reach = distance;
      nearest = shape.grip;
    }
  }
  return nearest;
}

Vec3 Motion::applied_to(Vec3 point, const Gizmo& gizmo) const {
  if (angle == 0 && stretch == Vec3(1)) {
    return point + shift;
  }
  const Vec3 stretched =
      gizmo.axes * (stretch * (glm::conjugate(gizmo.axes) * (point - gizmo.origin)));
  return gizmo.origin + axis_angle(axis, angle) * stretched + shift;
}

GizmoDrag::GizmoDrag(const Gizmo& gizmo, Grip grip, const Lens& lens, Vec2 cursor)
    : gizmo_(gizmo),
      grip_(grip),
      lens_(lens),
      start_(cursor),
      grabbed_(point_under(cursor).value_or(gizmo.origin)) {
  motion_.axis = normal();
}

Vec3 GizmoDrag::normal() const {
  return grip_.along == Along::View ? lens_.view.rotation * unit(2)
                                    : gizmo_.axes * unit(grip_.axis);
}

Vec3 GizmoDrag::freedom() const {
  return grip_.along == Along::Axis    ? unit(grip_.axis)
         : grip_.along == Along::Plane ? 1.0F - unit(grip_.axis)
                                       : Vec3(1);
}

std::optional<Vec3> GizmoDrag::point_under(Vec2 cursor) const {
  const Vec3 origin = gizmo_.origin;
  const Vec3 axis = normal();
  if (grip_.along != Along::Axis) {
    return lens_.sight_through(cursor).meets_plane(origin, axis);
  }
  // The line that is nearest to the cursor's sight in space is not the nearest on the screen.
  const std::optional<Vec2> root = lens_.pixel_of(origin);
  const std::optional<Vec2> ahead =
      lens_.pixel_of(origin + axis * 50.0F * lens_.pixel_size(origin));
  if (!root || !ahead || *root == *ahead) {
    return std::nullopt;
  }
  const Vec2 way = glm::normalize(*ahead - *root);
  const Sight sight = lens_.sight_through(*root + way * glm::dot(cursor - *root, way));
  const Vec3 across = sight.direction - axis * glm::dot(sight.direction, axis);
  return glm::length(across) < 1e-3F
             ? std::nullopt
             : sight.meets_plane(origin, glm::normalize(across)).transform([&](Vec3 point) {
                 return origin + axis * glm::dot(point - origin, axis);
               });
}

std::optional<float> GizmoDrag::angle_to(Vec2 cursor) const {
  const Vec3 axis = normal();
  const Vec3 sight = lens_.sight_through(start_).direction;
  if (std::abs(glm::dot(sight, axis)) < least_slant) {
    // Edge on, the ring is a line, which is pulled along.
    constexpr float pixels_in_radian = 80;
    const Vec3 along = glm::conjugate(lens_.view.rotation) * glm::cross(sight, axis);
    return glm::dot(cursor - start_, Vec2(along.x, -along.y)) / pixels_in_radian;
  }
  return point_under(cursor).transform([&](Vec3 point) {
    const Vec3 from = grabbed_ - gizmo_.origin;
    const Vec3 to = point - gizmo_.origin;
    return std::atan2(glm::dot(glm::cross(from, to), axis), glm::dot(from, to));
  });
}

const Motion& GizmoDrag::follow(Vec2 cursor, const Snapping& snapping) {
  if (gizmo_.tool == Tool::Rotate) {
    motion_.angle = snapped(angle_to(cursor).value_or(motion_.angle), snapping.radians);
    return motion_;
  }
  const std::optional<Vec3> point = point_under(cursor);
  if (point && gizmo_.tool == Tool::Move) {
    // Along the world's axes it snaps to the grid, and along any others by whole steps.
    const Vec3 start = gizmo_.axes == Gizmo().axes ? gizmo_.origin : Vec3(0);
    Vec3 shift = glm::conjugate(gizmo_.axes) * (*point - grabbed_);
    for (int axis = 0; axis < 3; ++axis) {
      shift[axis] =
          freedom()[axis] * (snapped(start[axis] + shift[axis], snapping.metres) - start[axis]);
    }
    motion_.shift = gizmo_.axes * shift;
  } else if (point) {
    constexpr float pixels_to_double = 100;
    const Vec3 arm = grabbed_ - gizmo_.origin;
    const float factor =
        grip_.along == Along::View
            ? std::exp2(glm::dot(cursor - start_, Vec2(1, -1)) / pixels_to_double)
            : glm::dot(*point - gizmo_.origin, arm) / std::max(glm::dot(arm, arm), 1e-12F);
    const float least = std::max(snapping.scale, 0.01F);
    motion_.stretch = 1.0F + freedom() * (std::max(snapped(factor, snapping.scale), least) - 1);
  }
  return motion_;
}

std::vector<Dragged> find_dragged(const Context& context, const Uids& uids) {
  const std::set<std::string_view> chosen(uids.begin(), uids.end());
  std::vector<Dragged> found;
  for (const std::string& uid : uids) {
    const Result<Resolved> node = resolve(context, uid);
    bool covered = !node;
    for (std::string above = node ? node->parent : ""; !covered && !above.empty();) {
      const Result<Resolved> next = resolve(context, above);
      covered = chosen.contains(above) || !next;
      above = next ? next->parent : "";
    }
    if (!covered) {
      found.emplace_back(uid, node->pose(), *world_matrix(context, node->parent));
    }
  }
  return found;
}

Status move_dragged(const Context& context, std::span<const Dragged> nodes, const Gizmo& gizmo,
                    const Motion& motion) {
  constexpr std::array labels = {"Move", "Rotate", "Scale"};
  const auto move_all = [&]() -> Status {
    for (const auto& [uid, before, above] : nodes) {
      if (!has_inverse(above)) {
        continue;
      }
      const Affine inward = inverse(above);
      const Vec3 start = above.transform_point(before.position);
      const Quat turn = axis_angle(glm::normalize(inward.transform_vector(motion.axis)),
                                   above.determinant() < 0 ? -motion.angle : motion.angle);
      HELIO_TRY(set_pose(
          context, uid,
          {before.position + inward.transform_vector(motion.applied_to(start, gizmo) - start),
           glm::normalize(turn * before.rotation), before.scale * motion.stretch}));
    }
    return {};
  };
  return context.document.change(labels[std::to_underlying(gizmo.tool)], move_all,
                                 {.gesture = "gizmo"});
}

}  // namespace helio::editing
