// What the driver has compiled, kept in a file from one run to the next. The file can be deleted at
// any time. A damaged one is passed over, and the driver itself passes over another driver's.
#pragma once

#include <atomic>
#include <memory>

#include "helio/gpu/vulkan.hpp"
#include "helio/platform/files.hpp"

namespace helio::gpu {

class PipelineCache {
 public:
  /// With an empty path it lasts for this run only.
  static Result<std::unique_ptr<PipelineCache>> open(VkDevice device, Path file);
  PipelineCache(const PipelineCache&) = delete;
  PipelineCache& operator=(const PipelineCache&) = delete;
  ~PipelineCache() { vkDestroyPipelineCache(device_, handle_, nullptr); }

  /// Counts one pipeline as built. For any thread.
  VkPipelineCache for_build() {
    ++built_;
    return handle_;
  }
  [[nodiscard]] std::size_t built() const { return built_; }
  /// How many bytes the file gave.
  [[nodiscard]] std::size_t loaded_bytes() const { return loaded_bytes_; }

  /// It writes nothing if the file has it all.
  Status save();

 private:
  PipelineCache(VkDevice device, Path file) : device_(device), file_(std::move(file)) {}

  VkDevice device_;
  Path file_;
  VkPipelineCache handle_ = nullptr;
  std::uint64_t hash_in_file_ = 0;
  std::size_t loaded_bytes_ = 0;
  std::atomic<std::size_t> built_ = 0;
};

}  // namespace helio::gpu
