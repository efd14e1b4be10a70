#include "helio/render/detail/screens.hpp"

namespace helio::detail {

Status Screens::follow(std::span<const View> views, Library& library) {
  std::map<Guid, Extent> wanted;
  for (const View& view : views) {
    if (view.camera.output == CameraOutput::Texture) {
      const glm::uvec2 size(glm::round(view.camera.texture_size));
      wanted.try_emplace(view.camera.texture, size.x, size.y);
    }
  }
  std::erase_if(screens_, [&](const auto& entry) {
    const auto& [asset, screen] = entry;
    if (const auto found = wanted.find(asset);
        found != wanted.end() && found->second == screen.texture.shape.size) {
      wanted.erase(found);
      return false;
    }
    library.show_instead(asset, {});
    device_.defer([&table = table_, slot = screen.slot] { table.remove_texture(slot); });
    return true;
  });
  for (const auto& [asset, size] : wanted) {
    gpu::Texture texture =
        HELIO_TRY(make_texture(device_, {size, light_format},
                               VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT));
    const std::uint32_t slot = HELIO_TRY(table_.add_texture(texture.view.get()));
    screens_.try_emplace(asset, std::move(texture), slot);
    library.show_instead(asset, slot);
  }
  return {};
}

std::map<Guid, gpu::Resource> Screens::add_to(gpu::FrameGraph& graph) {
  std::map<Guid, gpu::Resource> images;
  for (auto& [asset, screen] : screens_) {
    const auto& [image, view, shape] = screen.texture;
    images[asset] = graph.keep_image("camera's texture", shape, image.get(), view.get());
    if (!std::exchange(screen.drawn, true)) {
      add_clear(graph, images[asset]);
    }
  }
  return images;
}

}  // namespace helio::detail
