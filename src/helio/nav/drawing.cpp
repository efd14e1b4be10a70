#include "helio/nav/drawing.hpp"

#include "helio/nav/flat.hpp"
#include "helio/nav/walking.hpp"
#include "helio/scene/volumes.hpp"

namespace helio {
namespace {

namespace nav_color {
constexpr Color edge{0.02F, 0.75F, 1};
constexpr Color seam{0.02F, 0.25F, 0.7F};
constexpr Color dear{1, 0.35F, 0.02F};
constexpr Color link{0.8F, 0.2F, 1};
constexpr Color path{0.15F, 1, 0.15F};
constexpr Color partial_path{1, 0.05F, 0.05F};
}  // namespace nav_color

/// Clear of ground whose height the mesh has only roughly.
constexpr Vec3 lift(0, 0.08F, 0);

/// `point_at` takes shares from 0 to 1, in order.
void draw_curve(DebugLines& lines, float length, const LineOptions& options, auto&& point_at) {
  const int pieces = static_cast<int>(std::clamp(length * 1.5F, 1.0F, 256.0F));
  Vec3 from = point_at(0.0F);
  for (int piece = 1; piece <= pieces; ++piece) {
    const Vec3 to = point_at(static_cast<float>(piece) / static_cast<float>(pieces));
    lines.line(std::exchange(from, to) + lift, to + lift, options);
  }
}

void draw_arc(DebugLines& lines, const NavJump& jump, const LineOptions& options) {
  const float bulge = jump.height + std::abs(jump.to.y - jump.from.y) / 2;
  draw_curve(lines, 8, options, [&](float share) {
    return glm::mix(jump.from, jump.to, share) + Vec3(0, 4 * bulge * share * (1 - share), 0);
  });
}

void draw_polygon(DebugLines& lines, const NavPolygon& polygon) {
  const bool level = polygon.ground->heights.count == 1;
  const auto draw_along = [&](Vec2 from, Vec2 to, Color color) {
    draw_curve(lines, level ? 0 : glm::distance(from, to), {color},
               [&](float share) { return polygon.ground_at(glm::mix(from, to, share)); });
  };
  flat::each_edge(polygon.corners, [&](const NavCorner& corner, const NavCorner& next) {
    const Vec2 from = flat::of(corner.at);
    const Vec2 to = flat::of(next.at);
    const Vec2 middle = (from + to) / 2.0F;
    const auto across = std::ranges::find_if(polygon.portals, [&](const NavPortal& portal) {
      const Vec2 on_it =
          flat::nearest_on_segment(flat::of(portal.left), flat::of(portal.right), middle);
      return portal.jump == nullptr && glm::distance(on_it, middle) < 4 * flat::tolerance;
    });
    if (across == polygon.portals.end()) {
      draw_along(from, to, nav_color::edge);
    } else if (std::max(polygon.cost, across->to->cost) > 1) {
      draw_along(from, to, nav_color::dear);
    } else {
      draw_along(from, to, nav_color::seam);
    }
  });
  for (const NavPortal& portal : polygon.portals) {
    if (portal.jump != nullptr) {
      draw_arc(lines, *portal.jump, {nav_color::link});
    }
  }
}

}  // namespace

void draw_mesh(DebugLines& lines, const NavGraph& graph, Vec3 eye) {
  constexpr float reach = 100;
  for (const LiveTile& tile : std::views::values(graph.tiles())) {
    if (distance_to(tile.baked_bounds, eye) <= reach) {
      for (const NavPolygon& polygon : tile.polygons) {
        draw_polygon(lines, polygon);
      }
    }
  }
}

void draw_path(DebugLines& lines, const NavGraph& graph, Vec3 from,
               std::span<const Waypoint> points, bool complete) {
  const LineOptions options{.color = complete ? nav_color::path : nav_color::partial_path,
                            .through = true};
  for (const Waypoint& to : points) {
    std::optional<NavSpot> spot = graph.nearest(from, NavGraph::snap_reach);
    if (to.jumped_to() || !spot) {
      draw_arc(lines, {.from = from, .to = to.at, .height = std::max(to.jump, 0.0F)}, options);
    } else {
      draw_curve(lines, flat::distance(from, to.at), options, [&](float share) {
        spot = slide(*spot, flat::of(glm::mix(from, to.at, share)));
        return spot->at;
      });
    }
    from = to.at;
  }
  if (!points.empty()) {
    lines.sphere(from + lift, 0.15F, options);
  }
}

}  // namespace helio
