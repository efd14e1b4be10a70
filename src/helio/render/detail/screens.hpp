// The images that cameras draw into, each of which is shown in place of a texture.
#pragma once

#include "helio/render/detail/library.hpp"

namespace helio::detail {

class Screens {
 public:
  Screens(gpu::Device& device, gpu::TextureTable& table) : device_(device), table_(table) {}

  /// Makes those that the views need, and lets go of the rest.
  Status follow(std::span<const View> views, Library& library);
  /// Gives each as the last frame left it, by the texture that it stands for. A new one is black.
  std::map<Guid, gpu::Resource> add_to(gpu::FrameGraph& graph);

 private:
  struct Screen {
    gpu::Texture texture;
    std::uint32_t slot = 0;
    bool drawn = false;
  };

  gpu::Device& device_;
  gpu::TextureTable& table_;
  std::map<Guid, Screen> screens_;
};

}  // namespace helio::detail
