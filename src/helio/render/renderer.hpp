// The module that draws the scene, into a window or offscreen.
//
//   prepare_vulkan();
//   auto window = HELIO_TRY(Window::open("Game", {1280, 720}));
//   modules.push_back(std::make_unique<Renderer>(RenderOptions{.window = window.get()}));
//
// It only reads the simulation and declares no components, so a run has the same state with and
// without it. A failure while drawing is a fault in the log.
#pragma once

#include <memory>

#include "helio/core/image.hpp"
#include "helio/platform/files.hpp"
#include "helio/platform/window.hpp"
#include "helio/scene/overlay.hpp"
#include "helio/scene/vertex.hpp"
#include "helio/scene/visuals.hpp"
#include "helio/sim/module.hpp"

namespace helio {

class DrawingModule;
class Picture;

/// Lets Vulkan's loader find the software driver and the validation layer that helio was built
/// with. It sets environment variables, so call it before `Window::open` and before any thread
/// starts.
void prepare_vulkan();

enum class RenderQuality : std::uint8_t {
  ByDevice,  ///< Low on a software device, and high on a GPU.
  Low,
  High,
};

/// For comparing and for finding faults. They override the cameras, and leave the world as it is.
struct RenderSwitches {
  bool frustum_culling = true;
  bool occlusion_culling = true;
  bool lod = true;
  std::optional<Showing> show;  ///< For the main view.
};

struct RenderOptions {
  Window* window = nullptr;  ///< Null to draw offscreen. It must outlive the renderer.
  Extent size;               ///< Offscreen only.
  bool every_frame = true;   ///< If false, it draws only in `capture`, and loads nothing before.
  /// With that, it does not even open a device before. A failure to is then `capture`'s error.
  bool on_demand = false;
  /// Runs Vulkan's validation layer with its synchronization checks. Each warning or error is a
  /// fault in the log, and a missing layer is an error.
  bool validate = false;
  bool antialias = true;  ///< If false, each pixel shows only what is at its centre.
  RenderQuality quality = RenderQuality::ByDevice;
  RenderSwitches switches;
  bool vsync = true;      ///< Until a script says otherwise.
  Path pipeline_file;     ///< Keeps pipelines from one run to the next. May be empty.
  OverlaySource overlay;  ///< May be empty.
  /// With this, it is `on_demand`, has the device of the picture's display, and draws only in
  /// `draw` and `capture`.
  Picture* picture = nullptr;
  std::vector<const DrawingModule*> drawing_modules;  ///< They must outlive the renderer's run.
};

std::vector<const DrawingModule*> drawing_modules_of(const Modules& modules);

/// Of the frame that was drawn last.
struct RenderStats {
  std::size_t instances = 0;  ///< A shape is one, and a model one for each part.
  // Of the main view, after culling. Only `capture` counts these.
  std::size_t instances_in_view = 0;
  std::size_t triangles_drawn = 0;    ///< Into the depth buffer, or see-through.
  std::size_t triangles_shaded = 0;   ///< Of those, what was not found to be hidden after all.
  std::size_t uploaded_bytes = 0;     ///< Changes to the tables of instances and materials.
  std::size_t stand_ins = 0;          ///< Far cells that are drawn.
  std::size_t deformed_vertices = 0;  ///< Those that were morphed or skinned.
  // The most that have been in use at once.
  std::size_t texture_slots = 0;
  std::size_t table_rows = 0;
  // Device memory as of now, by the allocator's own count.
  std::size_t asset_memory = 0;  ///< What the ledger has as the GPU's.
  std::size_t all_memory = 0;    ///< With the frame's targets, the tables and the shapes.
  // The frame's own buffers and images.
  std::size_t transient_memory = 0;
  std::size_t unaliased_memory = 0;  ///< What they would take if none shared any.
  std::size_t pipelines = 0;         ///< Built so far.
  std::size_t late_pipelines = 0;    ///< Those of them that were built after the first frame.
  bool vsync = false;
};

class Renderer final : public Module {
 public:
  static constexpr std::string_view module_name = "render";

  explicit Renderer(RenderOptions options);
  ~Renderer() override;

  [[nodiscard]] std::string_view name() const override { return module_name; }
  [[nodiscard]] std::vector<std::string_view> needs() const override;
  Status start(Simulation& simulation) override;
  void stop() override;

  /// The latest frame, as the window shows it, at the window's size or the offscreen one. Call it
  /// between frames. It waits for all that is held to arrive, draws, and waits for the GPU.
  Result<Image> capture();
  /// Draws the latest frame into `RenderOptions::picture`, with a line round the `outlined` nodes.
  /// Only the first call waits for what is held to arrive.
  Status draw(Extent size, std::span<const Entity> outlined = {});
  /// Draws that frame too, and gives its graph for Graphviz.
  Result<std::string> frame_graph();
  /// Morphs and skins that frame's meshes alone, and gives their positions, normals and tangents:
  /// by node, then by part, each in the space of its part.
  Result<std::vector<Vertex>> deformed_vertices();
  /// Waits for the frames that the GPU is drawing, so that the trace has them.
  Status finish();
  /// O(blocks of device memory).
  [[nodiscard]] RenderStats stats() const;

 private:
  class Running;

  Status open();

  RenderOptions options_;
  Simulation* simulation_ = nullptr;
  std::unique_ptr<Running> running_;
};

}  // namespace helio
