// Where a frame ends up: a window, or an image that nobody sees. Both take 8-bit UNORM pixels, so
// the last pass encodes sRGB itself.
#pragma once

#include <memory>
#include <optional>

#include "helio/gpu/frame_graph.hpp"
#include "helio/gpu/frame_ring.hpp"

namespace helio::gpu {

class Target {
 public:
  Target() = default;
  Target(const Target&) = delete;
  Target& operator=(const Target&) = delete;
  virtual ~Target() = default;

  [[nodiscard]] virtual VkFormat format() const = 0;
  /// Call once the frame has begun. Puts an image of about `size` in the graph, for a pass to
  /// write; or gives none if there is nowhere to draw just now, and the frame is then dropped.
  virtual Result<std::optional<Resource>> acquire(FrameGraph& graph, Extent size) = 0;
  /// Says which version of that image is to be shown.
  virtual void hand_over(FrameGraph& /*graph*/, Resource /*picture*/) {}
  /// Submits the frame and shows it. Gives the submission's number.
  virtual Result<std::uint64_t> submit(FrameRing& frame) = 0;

  /// From the next frame. A display that cannot do without keeps it on.
  virtual void set_vsync(bool /*on*/) {}
  /// Whether frames wait for a display's refresh.
  [[nodiscard]] virtual bool vsync() const { return false; }
};

/// Its image has exactly the size asked for, and can be copied from.
std::unique_ptr<Target> make_offscreen_target(Device& device, VkFormat format);
/// For the device's window. It follows the window's size, and starts with vsync on.
Result<std::unique_ptr<Target>> make_window_target(Device& device);

}  // namespace helio::gpu
