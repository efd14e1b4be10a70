#include "helio/render/renderer.hpp"

#include "helio/gpu/graph_runner.hpp"
#include "helio/gpu/readback.hpp"
#include "helio/gpu/target.hpp"
#include "helio/render/detail/counts.hpp"
#include "helio/render/detail/display_device.hpp"
#include "helio/render/display.hpp"

namespace helio {
namespace {

/// What is made once on a device, in the order in which it must be made.
struct Graphics {
  std::shared_ptr<gpu::Device> device;
  gpu::Target* picture;                 ///< Of a display, if it has one.
  std::unique_ptr<gpu::Target> window;  ///< Null when offscreen.
  std::unique_ptr<gpu::Target> offscreen;
  gpu::FrameRing frame;
  gpu::TextureTable textures;
  std::unique_ptr<detail::Toolkit> kit;
};

detail::Quality choose_quality(const RenderOptions& options, const gpu::Device& device) {
  const bool low = options.quality == RenderQuality::Low ||
                   (options.quality == RenderQuality::ByDevice && device.software());
  detail::Quality quality = low ? detail::low_quality : detail::high_quality;
  quality.samples = options.antialias ? quality.samples : VK_SAMPLE_COUNT_1_BIT;
  return quality;
}

Result<Graphics> make_graphics(Simulation& simulation, const RenderOptions& options,
                               detail::PictureTarget* picture) {
  std::shared_ptr<gpu::Device> device = picture != nullptr ? picture->display().device : nullptr;
  if (!device) {
    device = HELIO_TRY(gpu::Device::create(
        simulation.log(), {options.window, options.validate, options.pipeline_file}));
  }
  gpu::Device& on = *device;
  auto window = options.window != nullptr ? HELIO_TRY(gpu::make_window_target(on)) : nullptr;
  const VkFormat format = window ? window->format() : VK_FORMAT_R8G8B8A8_UNORM;
  auto frame = HELIO_TRY(gpu::FrameRing::create(on));
  auto textures = HELIO_TRY(gpu::TextureTable::create(on));
  auto kit = HELIO_TRY(detail::Toolkit::create(on, simulation.jobs(), choose_quality(options, on),
                                               textures, format));
  return Graphics{std::move(device), picture,
                  std::move(window), gpu::make_offscreen_target(on, format),
                  std::move(frame),  std::move(textures),
                  std::move(kit)};
}

}  // namespace

class Renderer::Running {
 public:
  Running(Scene& scene, RenderOptions options, Graphics graphics)
      : scene_(scene),
        options_(std::move(options)),
        graphics_(std::move(graphics)),
        runner_(&scene.simulation().jobs().trace()),
        last_size_(options_.window != nullptr ? options_.window->size() : options_.size) {
    target().set_vsync(options_.vsync);
  }
  Running(const Running&) = delete;
  Running& operator=(const Running&) = delete;
  ~Running() {
    close();
    keep_pipelines();
  }

  [[nodiscard]] detail::GpuScene* resident() { return resident_.get(); }
  void note_teleport(Entity root) { emitters_.note_teleport(scene_, root); }
  [[nodiscard]] RenderStats stats() const;
  Status finish() { return graphics_.device->finish(); }

  /// From here on the asset store loads what is drawn.
  Status open();
  void show();
  Status draw(Extent size, std::span<const Entity> outlined) {
    options_.size = size;
    outlined_.assign_range(outlined);
    return unless_failed(&Running::try_show);
  }
  Result<Image> capture() { return unless_failed(&Running::try_capture); }
  Result<std::vector<Vertex>> deformed_vertices() {
    return unless_failed(&Running::try_deformed_vertices);
  }
  Result<std::string> frame_graph() { return unless_failed(&Running::try_frame_graph); }

 private:
  /// A failure ends the drawing: it leaves the GPU's scene half updated.
  template <class T>
  Result<T> unless_failed(Result<T> (Running::*work)()) {
    Result<T> result = failure_ ? Failure(*failure_) : (this->*work)();
    if (!result) {
      failure_ = result.error();
      close();
    }
    return result;
  }
  void close() {
    builder_.reset();
    resident_.reset();
  }

  [[nodiscard]] gpu::Target& target() const {
    if (graphics_.picture != nullptr) {
      return *graphics_.picture;
    }
    return graphics_.window ? *graphics_.window : *graphics_.offscreen;
  }
  /// Empty while the window is minimised.
  Extent size();
  void grant_display_wishes();
  void keep_pipelines();
  void take_overlay();
  /// Waits for all that is held, which the first time includes every pipeline.
  Status settle();
  Result<gpu::FramePlan> record(const gpu::FrameGraph& graph);
  /// Begins a frame offscreen, of all that there is to show.
  Result<detail::BuiltFrame> begin_still(gpu::FrameGraph& graph);
  Status end_still();
  Status try_show();
  Result<Image> try_capture();
  Result<std::string> try_frame_graph();
  Result<std::vector<Vertex>> try_deformed_vertices();

  Scene& scene_;
  RenderOptions options_;
  Graphics graphics_;
  gpu::GraphRunner runner_;
  detail::Emitters emitters_;
  // These two are null before `open`, and after a failure.
  std::unique_ptr<detail::GpuScene> resident_;
  std::unique_ptr<detail::FrameBuilder> builder_;
  std::optional<std::size_t> first_pipelines_;  ///< How many there were for the first frame.
  Extent last_size_;                            ///< The last that was not empty.
  RenderStats stats_;
  std::vector<Entity> outlined_;
  std::optional<Error> failure_;
};

RenderStats Renderer::Running::stats() const {
  RenderStats stats = stats_;
  if (resident_) {
    resident_->count(stats);
  }
  stats.all_memory = graphics_.device->allocated();
  stats.pipelines = graphics_.device->pipelines().built();
  stats.late_pipelines = stats.pipelines - first_pipelines_.value_or(stats.pipelines);
  stats.vsync = target().vsync();
  return stats;
}

Status Renderer::Running::open() {
  if (!resident_) {
    detail::Environment environment = HELIO_TRY(detail::Environment::create(*graphics_.device));
    detail::GamePasses passes =
        HELIO_TRY(detail::GamePasses::create(options_.drawing_modules, scene_, *graphics_.kit));
    resident_ =
        HELIO_TRY(detail::GpuScene::create(scene_, *graphics_.kit, graphics_.textures, emitters_));
    builder_ = std::make_unique<detail::FrameBuilder>(scene_, options_, *graphics_.kit,
                                                      graphics_.frame, emitters_,
                                                      std::move(environment), std::move(passes));
  }
  return {};
}

void Renderer::Running::show() {
  grant_display_wishes();
  emitters_.follow(scene_);
  const bool shows = resident_ && graphics_.picture == nullptr;
  if (const Status shown = shows ? unless_failed(&Running::try_show) : Status(); !shown) {
    scene_.simulation().log().fault(shown.error());
  }
}

Extent Renderer::Running::size() {
  const Extent now = options_.window != nullptr ? options_.window->size() : options_.size;
  last_size_ = now.empty() ? last_size_ : now;
  return now;
}

void Renderer::Running::grant_display_wishes() {
  const auto [fullscreen, vsync] = std::exchange(scene_.display_wishes(), {});
  if (fullscreen && options_.window != nullptr) {
    options_.window->set_fullscreen(*fullscreen);
  }
  if (vsync) {
    target().set_vsync(*vsync);
  }
}

void Renderer::Running::keep_pipelines() {
  if (const Status saved = graphics_.device->pipelines().save(); !saved) {
    scene_.simulation().log().warn(saved.error().describe());
  }
}

void Renderer::Running::take_overlay() {
  size();
  if (options_.overlay && !last_size_.empty()) {
    resident_->show(options_.overlay(last_size_));
  }
}

Status Renderer::Running::settle() {
  HELIO_TRY(resident_->settle());
  if (!first_pipelines_) {
    first_pipelines_ = graphics_.device->pipelines().built();
    keep_pipelines();
  }
  return {};
}

Result<gpu::FramePlan> Renderer::Running::record(const gpu::FrameGraph& graph) {
  gpu::FramePlan plan = HELIO_TRY(runner_.run(graph, graphics_.frame));
  stats_ = {.uploaded_bytes = builder_->uploaded_bytes(),
            .transient_memory = plan.heap_bytes(),
            .unaliased_memory = plan.unshared_bytes()};
  return plan;
}

Status Renderer::Running::try_show() {
  gpu::FrameGraph graph;
  std::optional<gpu::Resource> picture;
  HELIO_TRY(open());
  take_overlay();
  if (options_.every_frame || graphics_.picture != nullptr) {
    HELIO_TRY(first_pipelines_ ? Status() : settle());
    HELIO_TRY(graphics_.frame.begin());
    picture = HELIO_TRY(target().acquire(graph, size()));
  }
  resident_->follow();
  if (!picture) {
    return finish();  // No frame will, and what is released must still go.
  }
  const detail::BuiltFrame built = HELIO_TRY(
      builder_->add_frame(graph, *resident_, *picture, detail::DrawOrder::ByBuffer, outlined_));
  target().hand_over(graph, built.picture);
  HELIO_TRY(record(graph));
  HELIO_TRY(target().submit(graphics_.frame));
  return {};
}

Result<detail::BuiltFrame> Renderer::Running::begin_still(gpu::FrameGraph& graph) {
  HELIO_TRY(open());
  take_overlay();
  HELIO_TRY(settle());
  HELIO_TRY(graphics_.frame.begin());
  const auto picture = HELIO_TRY(graphics_.offscreen->acquire(graph, last_size_));
  if (!picture) {
    return fail("cannot capture a picture that has no size");
  }
  return builder_->add_frame(graph, *resident_, *picture, detail::DrawOrder::ByName);
}

Status Renderer::Running::end_still() {
  return graphics_.device->wait(HELIO_TRY(graphics_.offscreen->submit(graphics_.frame)));
}

Result<Image> Renderer::Running::try_capture() {
  gpu::FrameGraph graph;
  const detail::BuiltFrame built = HELIO_TRY(begin_still(graph));
  const gpu::Buffer pixels = HELIO_TRY(gpu::read_back(*graphics_.device, graph, built.picture));
  const auto counts = HELIO_TRY(detail::DrawCounts::add_to(graph, *graphics_.device, built));
  HELIO_TRY(record(graph));
  HELIO_TRY(end_still());
  counts.fill_in(stats_);
  return gpu::to_image(pixels, graph.shape_of(built.picture));
}

Result<std::string> Renderer::Running::try_frame_graph() {
  gpu::FrameGraph graph;
  HELIO_TRY(begin_still(graph));
  const gpu::FramePlan plan = HELIO_TRY(record(graph));
  HELIO_TRY(end_still());
  return to_dot(graph, plan);
}

Result<std::vector<Vertex>> Renderer::Running::try_deformed_vertices() {
  HELIO_TRY(open());
  HELIO_TRY(settle());
  const detail::Deformer& deformer = resident_->deformer();
  if (deformer.vertex_count() == 0) {
    return {};
  }
  gpu::FrameGraph graph;
  HELIO_TRY(graphics_.frame.begin());
  const auto deformed = HELIO_TRY(deformer.add_to(graph, graphics_.frame, *graphics_.kit));
  const gpu::Buffer bytes = HELIO_TRY(gpu::read_back(*graphics_.device, graph, *deformed));
  HELIO_TRY(record(graph));
  HELIO_TRY(graphics_.device->wait(HELIO_TRY(graphics_.frame.submit())));
  const std::span vertices(reinterpret_cast<const detail::DeformedVertex*>(bytes.mapped),
                           deformer.vertex_count());
  return std::vector(std::from_range, std::views::transform(vertices, detail::unpack));
}

void prepare_vulkan() {
  gpu::add_bundled_drivers();
}

std::vector<const DrawingModule*> drawing_modules_of(const Modules& modules) {
  std::vector<const DrawingModule*> found;
  for (const std::unique_ptr<Module>& module : modules) {
    if (const auto* const drawing = dynamic_cast<const DrawingModule*>(module.get())) {
      found.push_back(drawing);
    }
  }
  return found;
}

Renderer::Renderer(RenderOptions options) : options_(std::move(options)) {
  if (options_.picture != nullptr) {
    options_.on_demand = true;
    options_.every_frame = false;
  }
}

Renderer::~Renderer() = default;

std::vector<std::string_view> Renderer::needs() const {
  return {Scene::module_name};
}

Status Renderer::open() {
  detail::PictureTarget* const picture =
      options_.picture != nullptr ? HELIO_TRY(options_.picture->target()) : nullptr;
  Graphics graphics = HELIO_TRY(make_graphics(*simulation_, options_, picture));
  running_ = std::make_unique<Running>(simulation_->module<Scene>(), options_, std::move(graphics));
  return {};
}

Status Renderer::start(Simulation& simulation) {
  simulation_ = &simulation;
  if (!options_.on_demand) {
    HELIO_TRY(open());
  }
  const auto forget = [this](Entity node) {
    if (running_ &&
        running_->resident() != nullptr) {  // Modules that stop later may destroy nodes.
      running_->resident()->forget(node);
    }
  };
  simulation.world().on_remove<Model>(forget);
  simulation.world().on_remove<Shape>(forget);
  simulation.world().on_remove<Materials>(forget);
  simulation.module<Scene>().on_teleported([this](Entity root) {
    if (running_) {
      running_->note_teleport(root);
    }
  });
  simulation.module<Scene>().on_reloaded([this](const Reloaded& /*reloaded*/) {
    if (running_ && running_->resident() != nullptr) {
      running_->resident()->take_reload();
    }
  });
  simulation.schedule().add({.name = "render.draw",
                             .phase = Phase::Render,
                             .after = {scene_system::view_ready},
                             .run = [this] {
                               if (running_) {
                                 running_->show();
                               }
                             }});
  return options_.every_frame ? running_->open() : Status();
}

void Renderer::stop() {
  running_.reset();
}

Result<Image> Renderer::capture() {
  if (options_.on_demand && !running_) {
    HELIO_TRY(open());
  }
  HELIO_ASSERT(running_ != nullptr, "a renderer that is not running was asked for a picture");
  return running_->capture();
}

Status Renderer::draw(Extent size, std::span<const Entity> outlined) {
  HELIO_ASSERT(options_.picture != nullptr, "a renderer with no picture was asked to draw into it");
  HELIO_TRY(running_ ? Status() : open());
  return running_->draw(size, outlined);
}

Result<std::string> Renderer::frame_graph() {
  HELIO_ASSERT(running_ != nullptr, "a renderer that is not running was asked for its graph");
  return running_->frame_graph();
}

Result<std::vector<Vertex>> Renderer::deformed_vertices() {
  HELIO_ASSERT(running_ != nullptr, "a renderer that is not running was asked for its vertices");
  return running_->deformed_vertices();
}

Status Renderer::finish() {
  return running_ ? running_->finish() : Status();
}

RenderStats Renderer::stats() const {
  return running_ ? running_->stats() : RenderStats();
}

}  // namespace helio
