#include "helio/render/display.hpp"

#include "helio/gpu/commands.hpp"
#include "helio/gpu/readback.hpp"
#include "helio/render/detail/display_device.hpp"
#include "spirv/canvas.frag.hpp"
#include "spirv/canvas.vert.hpp"

namespace helio {
namespace detail {

Result<std::optional<gpu::Resource>> PictureTarget::acquire(gpu::FrameGraph& graph, Extent size) {
  if (size.empty()) {
    return std::nullopt;
  }
  if (size != texture_.shape.size) {
    release();
    texture_ =
        HELIO_TRY(make_texture(*display_.device, {size, format()},
                               VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT |
                                   VK_IMAGE_USAGE_TRANSFER_DST_BIT));
    slot_ = HELIO_TRY(display_.textures.add_texture(texture_.view.get()));
  }
  return graph.keep_image("picture", texture_.shape, texture_.image.get(), texture_.view.get());
}

void PictureTarget::release() {
  if (const std::optional<std::uint32_t> slot = std::exchange(slot_, std::nullopt)) {
    display_.device->defer([&table = display_.textures, slot] { table.remove_texture(*slot); });
  }
}

namespace {

/// Gives the version of `target` that has it all.
Result<gpu::Resource> add_canvas(gpu::FrameGraph& graph, DisplayDevice& display,
                                 const Canvas& canvas,
                                 std::vector<std::optional<std::uint32_t>> slots,
                                 gpu::Resource target) {
  struct Constants {
    Vec2 picture_size;
    std::uint32_t image;
    std::uint32_t filtering;
  };
  const Vec2 size(graph.shape_of(target).size.width, graph.shape_of(target).size.height);
  const gpu::Bindings bindings = {HELIO_TRY(display.frame.stage_all(canvas.corners)),
                                  HELIO_TRY(display.frame.stage_all(canvas.indices))};
  const auto draw = [=, &display, &canvas, slots = std::move(slots)](gpu::Commands& commands) {
    commands.clear(target);
    commands.bind(display.layout, bindings);
    commands.use(display.pipeline);
    for (const auto& [batch, slot] : std::views::zip(canvas.batches, slots)) {
      const Area clip = batch.clip.within({Vec2(0), size});
      if (!slot || clip.empty()) {
        continue;
      }
      const glm::ivec2 corner(clip.min);
      const glm::uvec2 extent(glm::ivec2(clip.max) - corner);
      const VkRect2D scissor{{corner.x, corner.y}, {extent.x, extent.y}};
      vkCmdSetScissor(commands.handle(), 0, 1, &scissor);
      commands.push(Constants{size, *slot, display.sampler});
      vkCmdDraw(commands.handle(), batch.count, 1, batch.first, 0);
    }
  };
  graph.add_pass({"canvas", {{target, gpu::Access::ColorTarget}}, draw});
  return target;
}

}  // namespace
}  // namespace detail

Picture::Picture(Display& display) : display_(display) {}
Picture::~Picture() = default;

Result<detail::PictureTarget*> Picture::target() {
  if (!target_) {
    target_ = std::make_unique<detail::PictureTarget>(*HELIO_TRY(display_.open()));
  }
  return target_.get();
}

Extent Picture::size() const {
  return target_ ? target_->size() : Extent();
}

Status Picture::set(const Image& image) {
  detail::PictureTarget& into = *HELIO_TRY(target());
  detail::DisplayDevice& display = into.display();
  gpu::FrameGraph graph;
  HELIO_TRY(display.frame.begin());
  const std::optional<gpu::Resource> texture = HELIO_TRY(into.acquire(graph, image.size));
  if (!texture) {
    return fail("a picture must have a size");
  }
  const gpu::Slice pixels = HELIO_TRY(display.frame.stage_all(image.pixels));
  graph.add_pass(
      {"upload", {{*texture, gpu::Access::CopyTo}}, [&](gpu::Commands& commands) {
         const VkBufferImageCopy whole{.bufferOffset = pixels.offset,
                                       .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                       .imageExtent = {image.size.width, image.size.height, 1}};
         vkCmdCopyBufferToImage(commands.handle(), pixels.buffer, commands.image(*texture),
                                VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &whole);
       }});
  HELIO_TRY(display.runner.run(graph, display.frame));
  HELIO_TRY(into.submit(display.frame));
  return {};
}

Display::Display(Log& log, DisplayOptions options) : log_(log), options_(std::move(options)) {}

Display::~Display() {
  if (device_) {
    std::ignore = device_->device->finish();  // Lost or idle, it uses nothing any more.
  }
}

Result<detail::DisplayDevice*> Display::open() {
  if (device_) {
    return device_.get();
  }
  std::shared_ptr<gpu::Device> device = HELIO_TRY(
      gpu::Device::create(log_, {options_.window, options_.validate, options_.pipeline_file}));
  gpu::Device& on = *device;
  auto window = options_.window != nullptr ? HELIO_TRY(gpu::make_window_target(on)) : nullptr;
  const VkFormat format = window ? window->format() : VK_FORMAT_R8G8B8A8_UNORM;
  auto frame = HELIO_TRY(gpu::FrameRing::create(on));
  auto textures = HELIO_TRY(gpu::TextureTable::create(on));
  const std::uint32_t sampler = HELIO_TRY(textures.add_sampler({}));
  auto layout = HELIO_TRY(make_layout(on, {gpu::Input::Storage, gpu::Input::Storage}, &textures));
  auto pipeline = HELIO_TRY(make_pipeline(on, layout,
                                          {.vertex = spirv::canvas_vert,
                                           .fragment = spirv::canvas_frag,
                                           .color = format,
                                           .blend = gpu::Blend::Premultiplied}));
  device_ = std::make_unique<detail::DisplayDevice>(
      std::move(device), std::move(window), gpu::make_offscreen_target(on, format),
      std::move(frame), std::move(textures), sampler, std::move(layout), std::move(pipeline));
  return device_.get();
}

std::vector<std::optional<std::uint32_t>> Display::slots_of(const Canvas& canvas) {
  std::vector<std::optional<std::uint32_t>> slots;
  slots.reserve(canvas.batches.size());
  for (const Canvas::Batch& batch : canvas.batches) {
    slots.push_back(batch.picture->target_ ? batch.picture->target_->slot() : std::nullopt);
  }
  return slots;
}

Status Display::show(const Canvas& canvas) {
  detail::DisplayDevice& display = *HELIO_TRY(open());
  gpu::FrameGraph graph;
  HELIO_TRY(display.frame.begin());
  if (const auto target = HELIO_TRY(display.window->acquire(graph, options_.window->size()))) {
    display.window->hand_over(
        graph, HELIO_TRY(detail::add_canvas(graph, display, canvas, slots_of(canvas), *target)));
    HELIO_TRY(display.runner.run(graph, display.frame));
    HELIO_TRY(display.window->submit(display.frame));
  }
  return {};
}

Result<Image> Display::capture(const Canvas& canvas, Extent size) {
  detail::DisplayDevice& display = *HELIO_TRY(open());
  gpu::FrameGraph graph;
  HELIO_TRY(display.frame.begin());
  const auto target = HELIO_TRY(display.offscreen->acquire(graph, size));
  if (!target) {
    return fail("cannot capture a picture that has no size");
  }
  const gpu::Resource drawn =
      HELIO_TRY(detail::add_canvas(graph, display, canvas, slots_of(canvas), *target));
  const gpu::Buffer pixels = HELIO_TRY(gpu::read_back(*display.device, graph, drawn));
  HELIO_TRY(display.runner.run(graph, display.frame));
  HELIO_TRY(display.device->wait(HELIO_TRY(display.offscreen->submit(display.frame))));
  return gpu::to_image(pixels, graph.shape_of(drawn));
}

}  // namespace helio
