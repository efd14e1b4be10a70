// What a `Display` and its pictures have on the GPU.
#pragma once

#include "helio/gpu/graph_runner.hpp"
#include "helio/gpu/pipeline.hpp"
#include "helio/gpu/target.hpp"

namespace helio::detail {

/// In the order in which it must be made.
struct DisplayDevice {
  std::shared_ptr<gpu::Device> device;
  std::unique_ptr<gpu::Target> window;  ///< Null if there is none.
  std::unique_ptr<gpu::Target> offscreen;
  gpu::FrameRing frame;
  gpu::TextureTable textures;
  std::uint32_t sampler = 0;
  gpu::Layout layout;
  gpu::Pipeline pipeline;
  gpu::GraphRunner runner{nullptr};
};

/// Between frames it is ready to be sampled, through the display's table.
class PictureTarget final : public gpu::Target {
 public:
  explicit PictureTarget(DisplayDevice& display) : display_(display) {}
  ~PictureTarget() override { release(); }

  [[nodiscard]] VkFormat format() const override { return VK_FORMAT_R8G8B8A8_UNORM; }
  Result<std::optional<gpu::Resource>> acquire(gpu::FrameGraph& graph, Extent size) override;
  Result<std::uint64_t> submit(gpu::FrameRing& frame) override { return frame.submit(); }

  [[nodiscard]] DisplayDevice& display() const { return display_; }
  [[nodiscard]] Extent size() const { return texture_.shape.size; }
  [[nodiscard]] std::optional<std::uint32_t> slot() const { return slot_; }

 private:
  void release();

  DisplayDevice& display_;
  gpu::Texture texture_;
  std::optional<std::uint32_t> slot_;
};

}  // namespace helio::detail
