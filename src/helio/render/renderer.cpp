#include "helio/render/renderer.hpp"

#include "helio/gpu/graph_runner.hpp"
#include "helio/gpu/readback.hpp"
#include "helio/gpu/target.hpp"
#include "helio/render/detail/frame_setup.hpp"
#include "helio/render/detail/gpu_scene.hpp"
#include "helio/render/detail/post_passes.hpp"
#include "helio/render/detail/scene_passes.hpp"

namespace helio {
namespace {

/// What is made once on a device, in the order in which it must be made.
struct Graphics {
  std::unique_ptr<gpu::Device> device;
  detail::Quality quality;
  std::unique_ptr<gpu::Target> window;  ///< Null when offscreen.
  std::unique_ptr<gpu::Target> offscreen;
  gpu::FrameRing frame;
  gpu::TextureTable textures;
  detail::Culling culling;
  detail::ScenePasses scene_passes;
  detail::PostPasses post_passes;
};

detail::Quality choose_quality(const RenderOptions& options, const gpu::Device& device) {
  const bool low = options.quality == RenderQuality::Low ||
                   (options.quality == RenderQuality::ByDevice && device.software());
  detail::Quality quality = low ? detail::low_quality : detail::high_quality;
  quality.samples = options.antialias ? quality.samples : VK_SAMPLE_COUNT_1_BIT;
  return quality;
}

Result<Graphics> make_graphics(Log& log, const RenderOptions& options) {
  auto device = HELIO_TRY(gpu::Device::create(log, {options.window, options.validate}));
  gpu::Device& on = *device;
  const detail::Quality quality = choose_quality(options, on);
  auto window = options.window != nullptr ? HELIO_TRY(gpu::make_window_target(on)) : nullptr;
  const VkFormat format = window ? window->format() : VK_FORMAT_R8G8B8A8_UNORM;
  auto frame = HELIO_TRY(gpu::FrameRing::create(on));
  auto textures = HELIO_TRY(gpu::TextureTable::create(on));
  auto culling = HELIO_TRY(detail::Culling::create(on));
  auto scene_passes = HELIO_TRY(detail::ScenePasses::create(on, quality, textures.layout()));
  auto post_passes = HELIO_TRY(detail::PostPasses::create(on, format));
  return Graphics{std::move(device),     quality,
                  std::move(window),     gpu::make_offscreen_target(on, format),
                  std::move(frame),      std::move(textures),
                  std::move(culling),    std::move(scene_passes),
                  std::move(post_passes)};
}

Extent shrink_to(Extent size, float pixels) {
  const Vec2 full(size.width, size.height);
  const glm::uvec2 drawn(glm::ceil(full * std::min(std::sqrt(pixels / (full.x * full.y)), 1.0F)));
  return {drawn.x, drawn.y};
}

template <class T>
Result<gpu::Slice> stage(gpu::FrameRing& frame, const T& value) {
  return frame.stage(std::as_bytes(std::span(&value, 1)));
}

}  // namespace

class Renderer::Running {
 public:
  Running(Scene& scene, const RenderOptions& options, Graphics graphics)
      : scene_(scene),
        options_(options),
        graphics_(std::move(graphics)),
        last_size_(options.window != nullptr ? options.window->size() : options.size) {}

  void forget(Entity node) {
    if (resident_) {
      resident_->forget(node);
    }
  }

  [[nodiscard]] RenderStats stats() const {
    RenderStats stats = stats_;
    if (resident_) {
      resident_->count(stats);
    }
    stats.all_memory = graphics_.device->allocated();
    return stats;
  }

  /// From here on the asset store loads what is drawn.
  Status open() {
    if (!resident_) {
      resident_ = HELIO_TRY(detail::GpuScene::create(scene_, *graphics_.device, graphics_.textures,
                                                     graphics_.quality.anisotropy));
    }
    return {};
  }

  /// A failure is reported once and ends the drawing: it leaves the GPU's scene half updated.
  void show() {
    if (!resident_) {
      return;
    }
    if (const Status shown = try_show(); !shown) {
      give_up(shown.error());
      scene_.simulation().log().fault(shown.error());
    }
  }

  Result<Image> capture() {
    if (failure_) {
      return Failure(*failure_);
    }
    Result<Image> image = try_capture();
    if (!image) {
      give_up(image.error());
    }
    return image;
  }

 private:
  void give_up(const Error& error) {
    failure_ = error;
    resident_.reset();
  }
  Status try_show();
  Result<Image> try_capture();
  /// Empty while the window is minimised.
  Extent size();
  /// Adds all that draws the scene into `picture`, and fills in `inputs`.
  Result<detail::Visibility> add_passes(gpu::FrameGraph& graph, gpu::Resource picture,
                                        detail::DrawOrder order, detail::FrameInputs& inputs);

  Scene& scene_;
  RenderOptions options_;
  Graphics graphics_;
  gpu::GraphRunner runner_;
  std::unique_ptr<detail::GpuScene> resident_;  ///< Null before `open`, and after a failure.
  bool has_shown_ = false;
  Extent last_size_;  ///< The last that was not empty.
  RenderStats stats_;
  std::optional<Error> failure_;
};

Extent Renderer::Running::size() {
  const Extent now = options_.window != nullptr ? options_.window->size() : options_.size;
  last_size_ = now.empty() ? last_size_ : now;
  return now;
}

Result<detail::Visibility> Renderer::Running::add_passes(gpu::FrameGraph& graph,
                                                         gpu::Resource picture,
                                                         detail::DrawOrder order,
                                                         detail::FrameInputs& inputs) {
  gpu::FrameRing& frame = graphics_.frame;
  inputs.size = graph.shape_of(picture).size;
  if (options_.window != nullptr) {
    inputs.size = shrink_to(inputs.size, graphics_.quality.window_pixels);
  }
  detail::FrameSetup setup = detail::set_up_frame(scene_, inputs.size, graphics_.quality);
  if (!options_.cull) {
    setup.frustums = {};
  }
  HELIO_TRY(resident_->upload(graph, frame, order, inputs));
  stats_ = {.uploaded_bytes = frame.staged_bytes()};
  inputs.cascade_count = setup.data.cascade_count;
  inputs.data = HELIO_TRY(stage(frame, setup.data));
  inputs.frustums = HELIO_TRY(stage(frame, setup.frustums));
  inputs.lights = HELIO_TRY(stage(frame, setup.lights));

  const detail::Visibility visibility = graphics_.culling.add_passes(graph, inputs);
  gpu::Resource light = graphics_.scene_passes.add_passes(graph, inputs, visibility);
  if (options_.antialias && graphics_.quality.samples == VK_SAMPLE_COUNT_1_BIT) {
    light = graphics_.post_passes.smooth_edges(graph, light);
  }
  graphics_.post_passes.add_passes(graph, light, scene_.view().camera.bloom, picture);
  return visibility;
}

Status Renderer::Running::try_show() {
  if (options_.every_frame && !std::exchange(has_shown_, true)) {
    HELIO_TRY(resident_->settle());
  }
  gpu::Target& target = graphics_.window ? *graphics_.window : *graphics_.offscreen;
  gpu::FrameGraph graph;
  std::optional<gpu::Resource> picture;
  if (options_.every_frame) {
    HELIO_TRY(graphics_.frame.begin());
    picture = HELIO_TRY(target.acquire(graph, size()));
  }
  resident_->follow();
  if (!picture) {
    return graphics_.device->finish();  // No frame will, and what is released must still go.
  }
  detail::FrameInputs inputs;
  HELIO_TRY(add_passes(graph, *picture, detail::DrawOrder::ByBuffer, inputs));
  HELIO_TRY(runner_.run(graph, graphics_.frame));
  HELIO_TRY(target.submit(graphics_.frame));
  return {};
}

Result<Image> Renderer::Running::try_capture() {
  using Draw = VkDrawIndexedIndirectCommand;
  gpu::Device& device = *graphics_.device;
  gpu::FrameGraph graph;
  detail::FrameInputs inputs;
  size();
  HELIO_TRY(open());
  HELIO_TRY(resident_->settle());
  HELIO_TRY(graphics_.frame.begin());
  const auto picture = HELIO_TRY(graphics_.offscreen->acquire(graph, last_size_));
  if (!picture) {
    return fail("cannot capture a picture that has no size");
  }
  const detail::Visibility visibility =
      HELIO_TRY(add_passes(graph, *picture, detail::DrawOrder::ByName, inputs));
  const gpu::Buffer pixels = HELIO_TRY(gpu::read_back(device, graph, *picture));
  const gpu::Buffer draws = HELIO_TRY(gpu::read_back(device, graph, visibility.draws));
  HELIO_TRY(runner_.run(graph, graphics_.frame));
  HELIO_TRY(device.wait(HELIO_TRY(graphics_.offscreen->submit(graphics_.frame))));

  for (const Draw& draw :
       std::span(reinterpret_cast<const Draw*>(draws.mapped), inputs.draws.draw_count)) {
    stats_.instances_in_view += draw.instanceCount;
  }
  return gpu::to_image(pixels, graph.shape_of(*picture));
}

void prepare_vulkan() {
  gpu::add_bundled_drivers();
}

Renderer::Renderer(RenderOptions options) : options_(options) {}

Renderer::~Renderer() = default;

std::vector<std::string_view> Renderer::needs() const {
  return {Scene::module_name};
}

Status Renderer::start(Simulation& simulation) {
  Graphics graphics = HELIO_TRY(make_graphics(simulation.log(), options_));
  running_ = std::make_unique<Running>(simulation.module<Scene>(), options_, std::move(graphics));
  const auto forget = [this](Entity node) {
    if (running_) {  // Modules that stop later may still destroy nodes.
      running_->forget(node);
    }
  };
  simulation.world().on_remove<Model>(forget);
  simulation.world().on_remove<Shape>(forget);
  simulation.schedule().add({.name = "render.draw",
                             .phase = Phase::Render,
                             .after = {scene_system::view_ready},
                             .run = [this] { running_->show(); }});
  return options_.every_frame ? running_->open() : Status();
}

void Renderer::stop() {
  running_.reset();
}

Result<Image> Renderer::capture() {
  HELIO_ASSERT(running_ != nullptr, "a renderer that is not running was asked for a picture");
  return running_->capture();
}

RenderStats Renderer::stats() const {
  return running_ ? running_->stats() : RenderStats();
}

}  // namespace helio
