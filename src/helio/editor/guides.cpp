#include "helio/editor/guides.hpp"

#include "helio/editor/picking.hpp"
#include "helio/physics/components.hpp"

namespace helio::editing {
namespace {

/// Draws in a node's space.
struct Pen {
  DebugLines& lines;
  Affine place;
  Color color;

  void line(Vec3 from, Vec3 to) const {
    lines.line(place.transform_point(from), place.transform_point(to), {color});
  }
  /// From the end of one spoke towards that of the other.
  void arc(Vec3 center, Vec3 from, Vec3 to, int quarters = 4) const {
    constexpr int in_quarter = 8;
    const auto at = [&](int step) {
      const float angle = pi / 2 * static_cast<float>(step) / in_quarter;
      return center + from * std::cos(angle) + to * std::sin(angle);
    };
    for (int step = 0; step < quarters * in_quarter; ++step) {
      line(at(step), at(step + 1));
    }
  }
  /// The edges between eight corners, which are numbered by their sides along X, Y and Z.
  void edges(const auto& corner) const {
    const auto at = [&](int bits) {
      return corner(Vec3(bits & 1, (bits >> 1) & 1, bits >> 2) * 2.0F - 1.0F);
    };
    for (int bits = 0; bits < 8; ++bits) {
      for (const int axis : {1, 2, 4}) {
        if ((bits & axis) == 0) {
          line(at(bits), at(bits | axis));
        }
      }
    }
  }
  /// A cylinder along Y, with or without half a sphere on each end.
  void round(Vec3 center, float radius, float height, bool capped) const {
    const Vec3 top(0, std::max(height / 2 - (capped ? radius : 0), 0.0F), 0);
    for (const float side : {-1.0F, 1.0F}) {
      arc(center + top * side, {radius, 0, 0}, {0, 0, radius});
      for (const Vec3 spoke : {Vec3(radius, 0, 0), Vec3(0, 0, radius)}) {
        line(center + spoke * side - top, center + spoke * side + top);
        arc(center + top * side, spoke, {0, radius * side, 0}, capped ? 2 : 0);
      }
    }
  }
};

void draw_solid(Scene& scene, Entity node, const Collider& collider, const Pen& pen) {
  using enum ColliderShape;
  if (collider.uses_model()) {
    const Model* const model = scene.world().get<Model>(node);
    each_triangle(
        scene.assets(), collider.asset || model == nullptr ? collider.asset : model->asset,
        [&](const std::array<Vec3, 3>& corners) {
          for (std::size_t side = 0; side < 3; ++side) {
            pen.line(corners[side] + collider.offset, corners[(side + 1) % 3] + collider.offset);
          }
        });
  } else if (collider.shape == Sphere || collider.shape == Capsule || collider.shape == Cylinder) {
    pen.round(collider.offset, collider.radius, collider.shape == Sphere ? 0 : collider.height,
              collider.shape != Cylinder);
  } else {
    pen.edges([&](Vec3 side) {
      side.y = collider.shape == Ramp && side.z > 0 ? -1 : side.y;
      return collider.offset + side * collider.size / 2.0F;
    });
  }
}

}  // namespace

void draw_grid(Scene& scene, const Eye& eye) {
  constexpr int reach = 40;  // In squares, each way.
  constexpr int piece = 5;
  const float step = std::pow(10.0F, std::floor(std::log10(std::max(eye.distance, 7.0F) / 7)));
  const glm::ivec2 middle(glm::round(Vec2(eye.pivot.x, eye.pivot.z) / step));
  for (const int axis : {0, 1}) {
    for (int across = -reach; across <= reach; ++across) {
      const int number = middle[1 - axis] + across;
      const auto at = [&](int along) {
        const Vec2 squares =
            axis == 0 ? Vec2(middle.x + along, number) : Vec2(number, middle.y + along);
        return Vec3(squares.x, 0, squares.y) * step;
      };
      for (int along = -reach; along < reach; along += piece) {
        const float fade = 1 - glm::length(Vec2(across, along + piece / 2)) / reach;
        Color color = number != 0 ? Color{0.02F, 0.02F, 0.025F, number % 10 == 0 ? 0.7F : 0.35F}
                      : axis == 0 ? Color{0.9F, 0.08F, 0.08F, 1}
                                  : Color{0.08F, 0.25F, 1, 1};
        color.a *= std::min(fade * 1.5F, 1.0F);
        if (fade > 0) {
          scene.debug_lines().line(at(along), at(along + piece), {color});
        }
      }
    }
  }
}

void draw_collider(Scene& scene, Entity node) {
  const Affine& place = scene.hierarchy().world_matrix(node);
  if (const Collider* const collider = scene.world().get<Collider>(node)) {
    draw_solid(scene, node, *collider,
               {scene.debug_lines(), place,
                collider->trigger ? Color{1, 0.85F, 0.05F} : Color{0.1F, 1, 0.1F}});
  }
  if (const Character* const character = scene.world().get<Character>(node)) {
    Pen{scene.debug_lines(), to_affine(Pose{place.position()}), {1, 0.1F, 0.9F}}.round(
        {0, character->height / 2, 0}, character->radius, character->height, true);
  }
}

void draw_colliders(Scene& scene, Vec3 near) {
  constexpr float reach = 60;
  const auto draw = [&](Entity node, const auto& /*component*/) {
    if (glm::distance(scene.hierarchy().world_matrix(node).position(), near) < reach) {
      draw_collider(scene, node);
    }
  };
  scene.world().each<const Collider, Without<Inactive>>(
      [&](Entity node, const Collider& collider) { draw(node, collider); });
  scene.world().each<const Character, Without<Inactive>>(
      [&](Entity node, const Character& character) { draw(node, character); });
}

void draw_reach(Scene& scene, Entity node) {
  Pose pose = scene.hierarchy().current_world_pose(node);
  pose.scale = Vec3(1);
  const Pen pen{scene.debug_lines(), to_affine(pose), {1, 0.9F, 0.5F}};
  if (const Camera* const camera = scene.world().get<Camera>(node)) {
    pen.edges([&](Vec3 side) {
      const float depth = side.z > 0 ? camera->near : std::min(camera->far, 4.0F);
      const float half = camera->projection == Projection::Orthographic
                             ? camera->height / 2
                             : depth * std::tan(camera->fov / 2);
      return Vec3(side.x * half * 16 / 9, side.y * half, -depth);
    });
  }
  const Light* const light = scene.world().get<Light>(node);
  if (light != nullptr && light->kind == LightKind::Point) {
    pen.round(Vec3(0), light->range, 0, true);
  } else if (light != nullptr) {
    const bool is_spot = light->kind == LightKind::Spot;
    const float radius = is_spot ? light->range * std::sin(light->outer_angle) : 0.4F;
    const Vec3 end(0, 0, is_spot ? -light->range * std::cos(light->outer_angle) : -3);
    pen.arc(is_spot ? end : Vec3(0), {radius, 0, 0}, {0, radius, 0});
    for (const Vec3 spoke : {Vec3(1, 0, 0), Vec3(-1, 0, 0), Vec3(0, 1, 0), Vec3(0, -1, 0)}) {
      pen.line(is_spot ? Vec3(0) : spoke * radius, end + spoke * radius);
    }
  }
}

}  // namespace helio::editing
