// One GPU with one queue. Submissions are numbered from 1, and whatever is released is destroyed
// only when the GPU has finished every submission that could use it. Frames are submitted and
// waited for by one thread; any may make and release objects.
#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <utility>

#include "helio/gpu/instance.hpp"
#include "helio/gpu/pipeline_cache.hpp"

struct VmaAllocator_T;

namespace helio::gpu {

class Device;

/// Owns a Vulkan object, and must not outlive its device. It can be dropped at any time, even just
/// after recording a command that uses the object.
template <class T>
class Owned {
 public:
  Owned() = default;
  Owned(Device& device, T handle, std::function<void()> destroy)
      : device_(&device), handle_(handle), destroy_(std::move(destroy)) {}
  Owned(Owned&& other) noexcept { swap(other); }
  Owned& operator=(Owned other) noexcept {
    swap(other);
    return *this;
  }
  ~Owned();

  [[nodiscard]] T get() const { return handle_; }
  /// For an object that the GPU is known to be done with.
  void destroy_now() {
    if (std::exchange(device_, nullptr) != nullptr) {
      destroy_();
    }
  }

 private:
  void swap(Owned& other) noexcept {
    std::swap(device_, other.device_);
    std::swap(handle_, other.handle_);
    std::swap(destroy_, other.destroy_);
  }

  Device* device_ = nullptr;
  T handle_ = nullptr;
  std::function<void()> destroy_;
};

struct DeviceOptions {
  const Window* window = nullptr;  ///< If given, the device can present to it.
  bool validate = false;
  Path pipeline_file;  ///< Keeps pipelines from one run to the next. May be empty.
};

/// Binary semaphores that tie a submission to a swapchain. Null when offscreen.
struct PresentSync {
  VkSemaphore acquired = nullptr;
  VkSemaphore drawn = nullptr;
};

class Device {
 public:
  /// Takes the best device that can run helio, and says so in `log` if that is a software one.
  static Result<std::unique_ptr<Device>> create(Log& log, const DeviceOptions& options);
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
  ~Device();

  [[nodiscard]] VkDevice handle() const { return handle_; }
  [[nodiscard]] VkPhysicalDevice physical() const { return physical_; }
  [[nodiscard]] VkSurfaceKHR surface() const { return instance_->surface(); }
  [[nodiscard]] std::uint32_t queue_family() const { return queue_family_; }
  [[nodiscard]] VmaAllocator_T* allocator() const { return allocator_; }
  [[nodiscard]] const VkPhysicalDeviceLimits& limits() const { return properties_.limits; }
  [[nodiscard]] PipelineCache& pipelines() { return *pipelines_; }
  [[nodiscard]] bool software() const {
    return properties_.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
  }

  /// All the device memory that is taken, by the allocator's own count.
  [[nodiscard]] VkDeviceSize allocated() const;

  /// Makes an object with a `vkCreate…` function, to be destroyed with its `vkDestroy…`.
  template <class Info, class T>
  Result<Owned<T>> make(VkResult (*create)(VkDevice, const Info*, const VkAllocationCallbacks*, T*),
                        void (*destroy)(VkDevice, T, const VkAllocationCallbacks*),
                        const Info& info) {
    T object = nullptr;
    HELIO_TRY(check(create(handle_, &info, nullptr, &object), "make a Vulkan object"));
    return own(object, destroy);
  }
  template <class T>
  Owned<T> own(T object, void (*destroy)(VkDevice, T, const VkAllocationCallbacks*)) {
    return {*this, object, [=, device = handle_] { destroy(device, object, nullptr); }};
  }

  /// Gives the submission's number.
  Result<std::uint64_t> submit(VkCommandBuffer commands, PresentSync sync);
  /// For any thread. It gets no number.
  Status submit_aside(VkCommandBuffer commands, VkFence done);
  VkResult present(const VkPresentInfoKHR& info);
  /// Blocks until that submission has finished, and destroys what was waiting for it.
  Status wait(std::uint64_t submission);
  /// Blocks until the GPU is idle, and destroys all that has been released. Nothing that is
  /// recorded by then may be submitted afterwards.
  Status finish();
  /// Calls `destroy` once the next submission has finished. Calls keep their order.
  void defer(std::function<void()> destroy);

 private:
  Device() = default;

  Status choose();
  Status open();
  void destroy_until(std::uint64_t submission);

  std::unique_ptr<Instance> instance_;
  VkPhysicalDevice physical_ = nullptr;
  VkPhysicalDeviceProperties properties_{};
  std::uint32_t queue_family_ = 0;
  VkDevice handle_ = nullptr;
  std::mutex queue_mutex_;
  VkQueue queue_ = nullptr;
  VmaAllocator_T* allocator_ = nullptr;
  std::unique_ptr<PipelineCache> pipelines_;
  VkSemaphore timeline_ = nullptr;  ///< Counts the submissions that have finished.
  std::atomic<std::uint64_t> submitted_ = 0;
  std::mutex deferred_mutex_;
  std::deque<std::pair<std::uint64_t, std::function<void()>>> deferred_;
};

template <class T>
Owned<T>::~Owned() {
  if (device_ != nullptr) {
    device_->defer(std::move(destroy_));
  }
}

}  // namespace helio::gpu
