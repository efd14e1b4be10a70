#include "helio/render/detail/environment.hpp"

namespace helio::detail {
namespace {

constexpr Extent environment_size{608, 256};
constexpr std::uint32_t environment_tiles = 8;

void draw_tiles(const gpu::Commands& commands, bool from_texture) {
  for (std::uint32_t tile = 0, left = 0; tile < environment_tiles; ++tile) {
    const std::uint32_t side = std::max(environment_size.height >> tile, 32U);
    // A gradient has no detail, and the sharper tiles take theirs from a small part of the sky.
    const bool plain = !from_texture && tile + 1 < environment_tiles;
    commands.set_viewport({std::exchange(left, left + side), 0, {side, side}});
    commands.push(std::array{tile, (tile < 2 ? 128U : 512U) / (plain ? 8 : 1)});
    vkCmdDraw(commands.handle(), 3, 1, 0, 0);
  }
}

}  // namespace

Result<Environment> Environment::create(gpu::Device& device) {
  return Environment(
      HELIO_TRY(make_texture(device, {environment_size, light_format},
                             VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT)));
}

gpu::Resource Environment::add_to(gpu::FrameGraph& graph, const ViewInputs& view,
                                  std::uint64_t texture) {
  const gpu::Resource image =
      graph.keep_image("environment", tiles_.shape, tiles_.image.get(), tiles_.view.get());
  const FrameData& sky = view.setup.data;
  const Source source(sky.zenith, sky.horizon, sky.ground, sky.sky_texture, sky.sky_brightness,
                      sky.sky_turn, texture);
  if (std::exchange(made_from_, source) != source) {
    std::vector<gpu::Use> uses = {{image, gpu::Access::ColorTarget}};
    view.add_screens(uses);
    graph.add_pass({"environment", std::move(uses), [image, &view](gpu::Commands& commands) {
                      commands.clear(image);
                      commands.bind(view.kit.frame_layout, {view.frame});
                      commands.use(view.kit.environment);
                      draw_tiles(commands, view.setup.data.sky_brightness >= 0);
                    }});
  }
  return image;
}

}  // namespace helio::detail
