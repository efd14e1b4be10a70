// A generated world that streams, and a flight over it with the whole engine, drawing every frame.
// The benchmark flies over a large one, and the tests over a small one.
#pragma once

#include "helio/asset/memory_report.hpp"
#include "helio/core/image.hpp"
#include "helio/core/log.hpp"
#include "helio/core/math.hpp"
#include "helio/platform/files.hpp"
#include "helio/render/renderer.hpp"

namespace helio::testing {

/// Each cell has a terrain mesh of its own with a mesh collider, a texture of its own, and props.
struct Land {
  static constexpr int cell_size = 32;
  static constexpr int props_in_cell = 4;

  int cells = 64;  ///< Along a side, as the next two.
  int quads = 32;
  int texels = 256;
  int load_radius = 128;
  int stand_in_radius = 512;
};

/// Of the cell's texture, in sRGB from 0 to 255.
Vec3 mean_color_of_cell(int x, int z);
/// Writes a project, and cooks it.
Status make_land(const Path& project, const Land& land, Log& log);

/// It goes from corner to corner, back along two sides, and round again.
struct Flight {
  std::int64_t budget = 0;
  int frames = 0;  ///< Of one tick each.
  float metres_in_tick = 2;
  std::optional<RenderOptions> render;
};

struct FlownFrame {
  FrameLoads loads;
  RenderStats drawn;
  Duration tick_cpu{};
  std::uint64_t process_bytes = 0;
  std::size_t models = 0;     ///< Nodes that have one.
  bool ground_drawn = false;  ///< The mesh and texture under the camera are on the GPU.
};

struct Flown {
  Duration start_cpu{};  ///< Of the main thread, to load the scene and draw a first frame.
  std::vector<FlownFrame> frames;
  std::int64_t peak = 0;           ///< The ledger's, from before the start.
  std::uint64_t unique_bytes = 0;  ///< Cooked, of the terrain's meshes and textures.
  std::uint64_t state_hash = 0;
  Vec3 end{0};  ///< Of the camera.
  Image view;   ///< From there, and then straight down.
  Image below;
  FlownFrame settled;  ///< Once those have waited for all to arrive.
};

/// The length of the way, in metres.
float lap_of(const Land& land);
Result<Flown> fly(const Path& project, const Land& land, const Flight& flight, Log& log);

}  // namespace helio::testing
