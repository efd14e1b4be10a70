// Fills buffers and images from any thread, between frames' submissions. There is one queue, so
// whatever is submitted once `send` has returned sees the new contents, and the sender need not
// wait behind the frames that the GPU is still drawing. A thread of the uploader's own does that.
#pragma once

#include <condition_variable>
#include <thread>

#include "helio/gpu/memory_pool.hpp"

namespace helio::gpu {

class Uploader {
 public:
  /// `send` blocks while more than `most_under_way` bytes of staging are in use.
  Uploader(Device& device, VkDeviceSize most_under_way);
  Uploader(const Uploader&) = delete;
  Uploader& operator=(const Uploader&) = delete;
  ~Uploader() { finish(); }

  // `owner` keeps both ends alive, and is let go of, on any thread, when the GPU is done.
  Status send(const Room& staging, VkDeviceSize size, const Room& to,
              std::shared_ptr<const void> owner);
  /// `staging` has every mip, largest first, in four bytes a texel or in blocks. The image ends
  /// ready to be sampled.
  Status send(const Room& staging, const Texture& to, std::shared_ptr<const void> owner);

  /// Blocks until every owner has been let go of.
  void finish() { wait_until_within(0); }

 private:
  struct Sent {
    Owned<VkCommandPool> commands;
    Owned<VkFence> done;
    std::shared_ptr<const void> owner;
    VkDeviceSize bytes = 0;
  };

  Status submit(Sent sent, const std::function<void(VkCommandBuffer)>& record);
  void wait_until_within(VkDeviceSize bytes);
  void retire(const std::stop_token& stop);

  Device& device_;
  VkDeviceSize most_under_way_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<Sent> sent_;
  VkDeviceSize under_way_ = 0;
  std::jthread thread_;
};

}  // namespace helio::gpu
