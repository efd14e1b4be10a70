#include "helio/editor/gizmo.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include "helio/core/random.hpp"
#include "helio/editor/picking.hpp"
#include "tests/editor/editing.hpp"

namespace helio::testing {
namespace {

const Area screen{{200, 80}, {1200, 780}};

/// By glm's matrices, not by `Lens`.
Vec2 on_screen(const View& view, Vec3 point) {
  const Camera& camera = view.camera;
  const Vec2 size = screen.size();
  const Vec2 half = Vec2(size.x / size.y, 1) * camera.height / 2.0F;
  const Mat4 lens = camera.projection == Projection::Perspective
                        ? glm::perspective(camera.fov, size.x / size.y, camera.near, camera.far)
                        : glm::ortho(-half.x, half.x, -half.y, half.y, camera.near, camera.far);
  const Vec4 clip = lens * Vec4(glm::inverse(view.rotation) * (point - view.position), 1);
  return screen.min + (Vec2(clip.x, -clip.y) / clip.w + 1.0F) / 2.0F * size;
}

struct Gizmos : Editing {
  Vec3 any_vector() {
    return {random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)};
  }

  Random random{7};
};

// A point of the node is taken hold of, and the cursor goes to where that point could be. The point
// is then found again through the node's new transform, below a turned and mirrored parent.
TEST_F(Gizmos, WhatIsGrabbedStaysWithinAPixelOfTheCursorFromAnyCamera) {
  open(R"({"uid": "p", "components": {"Transform": {"position": [3, 1, -2], "scale": [-2, 2, 2],
                                                     "rotation": [0.1, 0.5, 0.2, 0.8]}}},
          {"uid": "n", "parent": "p", "components": {"Transform": {"position": [1, 0, 1], "rotation": [0.3, 0, 0.1, 0.9]}}})");
  const Affine placed = must(world_matrix(context(), "n"));
  const std::vector<Dragged> nodes = find_dragged(context(), {"n"});
  std::map<std::pair<Tool, Grip::Along>, int> checked;
  for (int round = 0; round < 240; ++round) {
    Eye eye{placed.position(), random.between(-pi, pi), random.between(-pi / 2, pi / 2),
            std::pow(10.0F, random.between(-0.3F, 2.7F)), round % 4 == 0};
    eye.pivot += any_vector() * eye.distance / 4.0F;
    const Lens lens{eye.view(), screen};
    const auto tool = static_cast<Tool>(round % 3);
    const Gizmo gizmo{tool, placed.position(),
                      tool == Tool::Scale || round % 2 == 0
                          ? work->stage()
                                .scene()
                                .hierarchy()
                                .current_world_pose(work->mirror()->entity_of("n"))
                                .rotation
                          : Gizmo().axes};
    const float length = 100 * lens.pixel_size(gizmo.origin);
    for (const GripShape& shape : gizmo.shapes(lens, 100)) {
      const auto [along, axis] = shape.grip;
      const Vec3 normal = along == Grip::Along::View ? lens.view.rotation * Vec3(0, 0, 1)
                                                     : gizmo.axes * Affine().column(axis);
      const auto within = [&](Vec3 way) {
        return along == Grip::Along::Axis ? normal * glm::dot(way, normal)
                                          : way - normal * glm::dot(way, normal);
      };
      const Vec3 arm = glm::normalize(within(any_vector())) * length * 0.7F;
      const Vec3 target = gizmo.origin + (tool == Tool::Move ? arm + within(any_vector()) * length
                                          : tool == Tool::Rotate
                                              ? glm::angleAxis(random.between(-3, 3), normal) * arm
                                              : arm * random.between(0.3F, 2));
      const Vec2 start = on_screen(lens.view, gizmo.origin + arm);
      // These two follow the mouse at a fixed rate, having no point to hold.
      if ((tool == Tool::Scale && along == Grip::Along::View) ||
          (tool == Tool::Rotate &&
           std::abs(glm::dot(lens.sight_through(start).direction, normal)) < 0.151F)) {
        continue;
      }
      const Vec2 cursor = on_screen(lens.view, target);
      GizmoDrag drag(gizmo, shape.grip, lens, start);
      must(move_dragged(context(), nodes, gizmo, drag.follow(cursor, {})));
      const Vec3 grabbed =
          must(world_matrix(context(), "n"))
              .transform_point(inverse(placed).transform_point(gizmo.origin + arm));
      EXPECT_LT(glm::distance(on_screen(lens.view, grabbed), cursor), 1) << "round " << round;
      document().cancel_gesture();
      ++checked[{tool, along}];
    }
  }
  EXPECT_EQ(checked.size(), 6);
  EXPECT_GT(std::ranges::min(std::views::values(checked)), 50);
}

TEST_F(Gizmos, SnappingGoesToTheGridAndLeavesTheOtherAxesAlone) {
  const Lens lens{Eye().view(), screen};
  const Gizmo gizmo{Tool::Move, {0.3F, 0.3F, 0.3F}};
  GizmoDrag move(gizmo, {Grip::Along::Axis, 0}, lens, on_screen(lens.view, gizmo.origin));
  EXPECT_TRUE(near(
      gizmo.origin + move.follow(on_screen(lens.view, {2.2F, 0.3F, 0.3F}), {.metres = 1}).shift,
      {2, 0.3F, 0.3F}));
  GizmoDrag turn({Tool::Rotate}, {Grip::Along::Plane, 1}, lens, on_screen(lens.view, {1, 0, 0}));
  EXPECT_FLOAT_EQ(turn.follow(on_screen(lens.view, {0.1F, 0, -1}), {.radians = pi / 4}).angle,
                  pi / 2);
}

TEST_F(Gizmos, AClickFindsTheTriangleThatIsDrawnAndNotABox) {
  write("assets/corner.obj", "v 0 0 0\nv 2 0 0\nv 0 2 0\nf 1 2 3\n");
  open(R"({"uid": "model", "components": {"Model": {"asset": "assets/corner.obj"}}},
          {"uid": "ball", "components": {"Transform": {"position": [1.5, 1.5, -5]}, "Shape": {"kind": "sphere"}}})");
  Scene& scene = work->stage().scene();
  const auto found_at = [&](float x, float y) {
    const std::optional<Hit> hit = first_hit(scene, {{x, y, 9}}, [](Entity) { return true; });
    return hit ? text("{} {:.1f}", scene.uid_of(hit->node), hit->point.z) : "nothing";
  };
  EXPECT_EQ(found_at(0.5F, 0.5F), "model 0.0");
  EXPECT_EQ(found_at(1.5F, 1.5F), "ball -4.5");
  EXPECT_EQ(found_at(1.95F, 1.95F), "nothing");
  work->set_hidden("ball", true);
  EXPECT_EQ(found_at(1.5F, 1.5F), "nothing");
}

}  // namespace
}  // namespace helio::testing
