#include "helio/command/picture_options.hpp"

#include <ranges>

#include "helio/asset/pack.hpp"
#include "helio/core/convert.hpp"

namespace helio::detail {
namespace {

Result<Extent> parse_size(std::string_view given) {
  constexpr std::uint32_t max_side = 8192;
  const std::size_t cross = given.find_first_of("xX");
  if (cross == std::string_view::npos) {
    return fail("expected a size such as 1280x720, not \"{}\"", given);
  }
  return Extent{HELIO_TRY(parse_number(given.substr(0, cross), 1U, max_side)),
                HELIO_TRY(parse_number(given.substr(cross + 1), 1U, max_side))};
}

Status switch_off(std::string_view list, RenderSwitches& switches) {
  constexpr auto names = std::to_array<std::string_view>({"frustum", "occlusion", "lod"});
  const std::array flags = {&switches.frustum_culling, &switches.occlusion_culling, &switches.lod};
  for (const auto piece : std::views::split(list, ',')) {
    const std::string_view name(piece);
    const auto* const found = std::ranges::find(names, name);
    if (found == names.end()) {
      return fail("\"{}\" cannot be switched off{}", name, suggest(name, names));
    }
    *flags[found - names.begin()] = false;
  }
  return {};
}

}  // namespace

std::vector<Option> picture_options(RunOptions& run) {
  return {
      path_option("--screenshot", "FILE.png", "Write the last frame", run.screenshot),
      {"--size", "WxH", "Of the window or the screenshot (default 1280x720)",
       [&run](std::string_view size) {
         return parse_size(size).transform([&](Extent extent) { run.size = extent; });
       }},
      flag_option("--fullscreen", "Cover the display; Alt+Enter switches this too", run.fullscreen),
      {"--no-vsync",
       {},
       "Do not wait for the display's refresh",
       [&run](std::string_view /*value*/) {
         run.vsync = false;
         return Status();
       }},
      {"--quality", "low|high", "Of the picture (default: high on a GPU, low in software)",
       [&run](std::string_view quality) -> Status {
         run.quality = quality == "low" ? RenderQuality::Low : RenderQuality::High;
         return quality == "low" || quality == "high"
                    ? Status()
                    : fail("expected low or high, not \"{}\"", quality);
       }},
      {"--show", "VIEW", "lit, normals, overdraw or lod",
       [&run](std::string_view view) {
         return from_value<Showing>(view).transform(
             [&](Showing show) { run.switches.show = show; });
       }},
      flag_option("--show-colliders", "Draw the outlines of colliders, characters and joints",
                  run.show_colliders),
      flag_option("--show-navigation", "Draw the navigation meshes and the agents' paths",
                  run.show_navigation),
      {"--without", "LIST", "Switch off any of frustum,occlusion,lod, to compare",
       [&run](std::string_view list) { return switch_off(list, run.switches); }},
      path_option("--frame-graph", "FILE.dot",
                  "Draw the last frame's passes and memory, for Graphviz", run.frame_graph),
      flag_option("--validate", "Run Vulkan's validation layer; what it finds is a fault",
                  run.validate),
  };
}

Path pipeline_file_for(const Path& content) {
  return is_pack(content) ? cached_pipelines(content.stem().string())
                          : content / ".helio/pipelines";
}

Path cached_pipelines(const std::string& name) {
  const std::string home = environment_variable("HOME").value_or("");
  const Path caches = environment_variable("XDG_CACHE_HOME").value_or(home + "/.cache");
  return is_folder(caches) ? caches / "helio" / (name + ".pipelines") : Path();
}

Value describe_render(const RenderStats& stats) {
  return Value::Object{{"instances", stats.instances},
                       {"instances_in_view", stats.instances_in_view},
                       {"triangles_drawn", stats.triangles_drawn},
                       {"triangles_shaded", stats.triangles_shaded},
                       {"transient_bytes", stats.transient_memory},
                       {"unaliased_bytes", stats.unaliased_memory},
                       {"pipelines", stats.pipelines},
                       {"late_pipelines", stats.late_pipelines},
                       {"vsync", stats.vsync}};
}

}  // namespace helio::detail
