#include "helio/gpu/target.hpp"

#include <algorithm>
#include <tuple>

namespace helio::gpu {
namespace {

class OffscreenTarget final : public Target {
 public:
  OffscreenTarget(Device& device, VkFormat format) : device_(device), format_(format) {}

  [[nodiscard]] VkFormat format() const override { return format_; }

  Result<std::optional<Resource>> acquire(FrameGraph& graph, Extent size) override {
    if (size.empty()) {
      return std::nullopt;
    }
    if (texture_.shape.size != size) {
      texture_ = HELIO_TRY(
          make_texture(device_, {size, format_},
                       VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT));
    }
    return graph.import_image("picture", texture_.shape, texture_.image.get(), texture_.view.get());
  }

  Result<std::uint64_t> submit(FrameRing& frame) override { return frame.submit(); }

 private:
  Device& device_;
  VkFormat format_;
  Texture texture_;
};

Result<Owned<VkSemaphore>> make_semaphore(Device& device) {
  const VkSemaphoreCreateInfo info{VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
  return device.make(vkCreateSemaphore, vkDestroySemaphore, info);
}

class WindowTarget final : public Target {
 public:
  WindowTarget(Device& device, VkFormat format) : device_(device), shape_{.format = format} {}
  // Presenting is not a numbered submission, so deferred destruction does not cover it.
  ~WindowTarget() override { std::ignore = device_.finish(); }

  [[nodiscard]] VkFormat format() const override { return shape_.format; }
  Result<std::optional<Resource>> acquire(FrameGraph& graph, Extent size) override;
  Result<std::uint64_t> submit(FrameRing& frame) override;
  void hand_over(FrameGraph& graph, Resource picture) override {
    graph.add_pass({"present", {{picture, Access::Present}}});
  }
  void set_vsync(bool on) override;
  [[nodiscard]] bool vsync() const override { return mode_ == VK_PRESENT_MODE_FIFO_KHR; }

 private:
  struct Picture {
    VkImage image = nullptr;
    Owned<VkImageView> view;
    Owned<VkSemaphore> drawn;
  };

  /// Leaves `built_for_` empty if the window has no area.
  Status rebuild(Extent size);

  Device& device_;
  ImageShape shape_;
  VkPresentModeKHR mode_ = VK_PRESENT_MODE_FIFO_KHR;
  Extent built_for_;  ///< The size that was asked for. Empty if the swapchain must be made anew.
  Owned<VkSwapchainKHR> swapchain_;
  std::vector<Picture> pictures_;
  std::uint32_t current_ = 0;
  std::array<Owned<VkSemaphore>, frames_in_flight> acquired_;  ///< The next to use is first.
};

void WindowTarget::set_vsync(bool on) {
  constexpr std::array unpaced = {VK_PRESENT_MODE_IMMEDIATE_KHR, VK_PRESENT_MODE_MAILBOX_KHR};
  const auto offered = enumerate<VkPresentModeKHR>(vkGetPhysicalDeviceSurfacePresentModesKHR,
                                                   device_.physical(), device_.surface());
  const auto* const found = std::ranges::find_first_of(unpaced, offered);
  const VkPresentModeKHR mode = on || found == unpaced.end() ? VK_PRESENT_MODE_FIFO_KHR : *found;
  if (std::exchange(mode_, mode) != mode) {
    built_for_ = {};
  }
}

Status WindowTarget::rebuild(Extent size) {
  built_for_ = {};
  VkSurfaceCapabilitiesKHR can{};
  HELIO_TRY(
      check(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(device_.physical(), device_.surface(), &can),
            "measure the window"));
  shape_.size = {std::clamp(size.width, can.minImageExtent.width, can.maxImageExtent.width),
                 std::clamp(size.height, can.minImageExtent.height, can.maxImageExtent.height)};
  if (shape_.size.empty()) {
    return {};
  }
  HELIO_TRY(device_.finish());
  const VkSwapchainCreateInfoKHR info{
      .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
      .surface = device_.surface(),
      .minImageCount = can.minImageCount,
      .imageFormat = shape_.format,
      .imageColorSpace = VK_COLOR_SPACE_SRGB_NONLINEAR_KHR,
      .imageExtent = {shape_.size.width, shape_.size.height},
      .imageArrayLayers = 1,
      .imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
      .preTransform = can.currentTransform,
      // The lowest bit, which is "opaque" wherever that is offered.
      .compositeAlpha = static_cast<VkCompositeAlphaFlagBitsKHR>(can.supportedCompositeAlpha &
                                                                 -can.supportedCompositeAlpha),
      .presentMode = mode_,
      .clipped = VK_TRUE,
      .oldSwapchain = swapchain_.get()};
  pictures_.clear();
  swapchain_ = HELIO_TRY(device_.make(vkCreateSwapchainKHR, vkDestroySwapchainKHR, info));
  for (VkImage image :
       enumerate<VkImage>(vkGetSwapchainImagesKHR, device_.handle(), swapchain_.get())) {
    Picture& picture = pictures_.emplace_back(image);
    picture.view = HELIO_TRY(make_view(device_, image, shape_));
    picture.drawn = HELIO_TRY(make_semaphore(device_));
  }
  for (Owned<VkSemaphore>& semaphore : acquired_) {
    semaphore = HELIO_TRY(make_semaphore(device_));
  }
  built_for_ = size;
  return {};
}

Result<std::optional<Resource>> WindowTarget::acquire(FrameGraph& graph, Extent size) {
  // A window that is hidden may never hand back an image, and the game must go on.
  constexpr std::uint64_t patience_nanoseconds = 100'000'000;
  if (!size.empty() && size != built_for_) {
    HELIO_TRY(rebuild(size));
  }
  if (size.empty() || built_for_.empty()) {
    return std::nullopt;
  }
  const VkResult result =
      vkAcquireNextImageKHR(device_.handle(), swapchain_.get(), patience_nanoseconds,
                            acquired_.front().get(), nullptr, &current_);
  if (result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_SUBOPTIMAL_KHR) {
    built_for_ = {};
  }
  if (result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_TIMEOUT || result == VK_NOT_READY) {
    return std::nullopt;
  }
  HELIO_TRY(check(result, "draw into the window"));
  const Picture& picture = pictures_[current_];
  return graph.import_image("window", shape_, picture.image, picture.view.get());
}

Result<std::uint64_t> WindowTarget::submit(FrameRing& frame) {
  VkSemaphore drawn = pictures_[current_].drawn.get();
  const std::uint64_t submission = HELIO_TRY(frame.submit({acquired_.front().get(), drawn}));
  std::ranges::rotate(acquired_, acquired_.begin() + 1);
  VkSwapchainKHR swapchain = swapchain_.get();
  const VkPresentInfoKHR info{.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                              .waitSemaphoreCount = 1,
                              .pWaitSemaphores = &drawn,
                              .swapchainCount = 1,
                              .pSwapchains = &swapchain,
                              .pImageIndices = &current_};
  const VkResult result = device_.present(info);
  if (result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_SUBOPTIMAL_KHR) {
    built_for_ = {};
  } else {
    HELIO_TRY(check(result, "show a frame"));
  }
  return submission;
}

}  // namespace

std::unique_ptr<Target> make_offscreen_target(Device& device, VkFormat format) {
  return std::make_unique<OffscreenTarget>(device, format);
}

Result<std::unique_ptr<Target>> make_window_target(Device& device) {
  for (const auto& [format, space] : enumerate<VkSurfaceFormatKHR>(
           vkGetPhysicalDeviceSurfaceFormatsKHR, device.physical(), device.surface())) {
    if (space == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR &&
        (format == VK_FORMAT_B8G8R8A8_UNORM || format == VK_FORMAT_R8G8B8A8_UNORM)) {
      return std::make_unique<WindowTarget>(device, format);
    }
  }
  return fail("the display does not take 8-bit sRGB colour; set its depth to 24 bits");
}

}  // namespace helio::gpu
