// What a frame needs until the GPU has finished it: a command buffer, descriptor sets and scratch
// memory. The CPU records one frame while the GPU draws the one before.
//
// A slot is the CPU's only from `begin` to `submit`. To write to it at any other time, or to bind
// a slice in a later frame than its own, would race with the GPU, and ends the program.
#pragma once

#include <array>

#include "helio/core/bytes.hpp"
#include "helio/gpu/memory.hpp"

namespace helio::gpu {

inline constexpr std::size_t frames_in_flight = 2;

/// Bytes that the GPU can copy from, or read as uniforms or storage, during this frame.
struct Slice {
  VkBuffer buffer = nullptr;
  VkDeviceSize offset = 0;
  VkDeviceSize size = 0;
  std::uint64_t frame = 0;  ///< The number of the one that it is for.
};

class FrameRing {
 public:
  static Result<FrameRing> create(Device& device);

  /// Waits until the oldest frame is done, and takes its place. One that is never submitted is
  /// simply dropped.
  Status begin();
  /// Gives the submission's number.
  Result<std::uint64_t> submit(PresentSync sync = {});

  // These hold from `begin` to `submit`.
  [[nodiscard]] VkCommandBuffer commands() { return open_slot().commands; }
  Result<Slice> stage(ByteSpan bytes);
  template <Plain T>
  Result<Slice> stage_one(const T& value) {
    return stage(std::as_bytes(std::span(&value, 1)));
  }
  template <Plain T>
  Result<Slice> stage_all(const std::vector<T>& values) {
    return stage(std::as_bytes(std::span(values)));
  }
  /// Makes sure that `allocate_set` can be called this many more times.
  Status reserve_sets(std::size_t count);
  VkDescriptorSet allocate_set(VkDescriptorSetLayout layout);
  [[nodiscard]] VkDeviceSize staged_bytes() const { return staged_bytes_; }

  /// How many frames have begun.
  [[nodiscard]] std::uint64_t number() const { return number_; }
  [[nodiscard]] Device& device() const { return *device_; }

 private:
  struct Slot {
    Owned<VkCommandPool> command_pool;
    VkCommandBuffer commands = nullptr;
    std::vector<Owned<VkDescriptorPool>> descriptor_pools;
    Buffer scratch;
    std::uint64_t submission = 0;
  };

  explicit FrameRing(Device& device) : device_(&device) {}

  Slot& open_slot();

  Device* device_;
  std::array<Slot, frames_in_flight> slots_;
  std::size_t current_ = 0;
  bool open_ = false;
  std::uint64_t number_ = 0;
  std::uint32_t sets_used_ = 0;
  VkDeviceSize scratch_used_ = 0;
  VkDeviceSize staged_bytes_ = 0;
};

}  // namespace helio::gpu
