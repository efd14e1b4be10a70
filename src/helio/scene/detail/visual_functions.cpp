#include "helio/scene/detail/visual_functions.hpp"

#include "helio/scene/detail/uniform_functions.hpp"
#include "helio/scene/effects.hpp"

namespace helio::detail {
namespace {

void declare_lines(Registry& registry, DebugLines& lines) {
  registry.function(
      "draw", "line", "Shows a line in the world, until the next tick.", {"from", "to", "options"},
      [&lines](Vec3 from, Vec3 to, const LineOptions& options) { lines.line(from, to, options); });
  registry.function(
      "draw", "arrow", "The same, with a head at `to`.", {"from", "to", "options"},
      [&lines](Vec3 from, Vec3 to, const LineOptions& options) { lines.arrow(from, to, options); });
  registry.function("draw", "box", "The same, for the edges of a box along the world's axes.",
                    {"center", "size", "options"},
                    [&lines](Vec3 center, Vec3 size, const LineOptions& options) {
                      lines.box(center, size, options);
                    });
  registry.function("draw", "sphere", "The same, for three rings round a sphere.",
                    {"center", "radius", "options"},
                    [&lines](Vec3 center, float radius, const LineOptions& options) {
                      lines.sphere(center, radius, options);
                    });
}

}  // namespace

void declare_visual_functions(Registry& registry, Scene& scene) {
  declare_lines(registry, scene.debug_lines());
  declare_uniform_functions(registry, scene);
  registry.method("Particles", "emit", "Emits this many at once.", {"count"},
                  [&scene](Entity self, std::int32_t count) -> Status {
                    if (count < 0 || count > max_particles) {
                      return fail("the count must be from 0 to {}, not {}", max_particles, count);
                    }
                    scene.bursts().emplace_back(self, count);
                    return {};
                  });
  registry.function("display", "set_fullscreen", "Has the window cover its display, or not.",
                    {"on"}, [&scene](bool on) { scene.display_wishes().fullscreen = on; });
  registry.function("display", "set_vsync", "Has frames wait for the display's refresh, or not.",
                    {"on"}, [&scene](bool on) { scene.display_wishes().vsync = on; });
}

}  // namespace helio::detail
