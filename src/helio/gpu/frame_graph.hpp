// A frame, as passes that say what they read and write. Declaring one needs no device.
//
//   const Resource color = graph.add_image("color", {size, format});
//   graph.add_pass({"glass", {{color.next(), Access::ColorTarget}}, draw_glass});
//   graph.add_pass({"walls", {{color, Access::ColorTarget}}, draw_walls});
//
// A `Resource` names one version of the contents, which one pass writes and any number read.
// Writing version 0 starts from nothing; writing a later one changes the one before in place, once
// its readers are done. So the order in which passes are added does not matter. `plan_frame` works
// out the rest, and `GraphRunner` records it.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "helio/gpu/access.hpp"
#include "helio/gpu/image_shape.hpp"

namespace helio::gpu {

class Commands;

struct Resource {
  std::uint32_t index = UINT32_MAX;
  std::uint32_t version = 0;

  [[nodiscard]] Resource next() const { return {index, version + 1}; }
};

struct Use {
  Resource resource;
  Access access;
};

struct Pass {
  std::string_view name;
  /// Each resource at most once. With a colour or depth target, the pass runs inside rendering,
  /// with the viewport set. A new depth target is cleared to 0; a new colour target is undefined.
  std::vector<Use> uses;
  std::function<void(Commands&)> record;  ///< May be empty.
};

struct ResourceInfo {
  std::string_view name;
  ImageShape shape;        ///< An image's; a buffer has no format.
  VkDeviceSize bytes = 0;  ///< A buffer's.
  /// It outlives the frame, and so a pass that writes it always runs. The handles are then set.
  bool imported = false;
  bool kept = false;  ///< An imported image that is ready to be sampled before and after the frame.
  VkBuffer buffer = nullptr;
  VkImage image = nullptr;
  VkImageView view = nullptr;

  [[nodiscard]] bool is_image() const { return shape.format != VK_FORMAT_UNDEFINED; }
};

/// Names must outlive the graph.
class FrameGraph {
 public:
  // These last for the frame, and share memory with others that are not in use at the same time.
  Resource add_image(std::string_view name, const ImageShape& shape) {
    return add({.name = name, .shape = shape});
  }
  Resource add_buffer(std::string_view name, VkDeviceSize bytes) {
    return add({.name = name, .bytes = bytes});
  }

  /// Unless a pass writes version 0, that is what earlier frames left in it.
  Resource import_buffer(std::string_view name, VkBuffer buffer) {
    return add({.name = name, .imported = true, .buffer = buffer});
  }
  /// A pass must write version 0: what the image held is dropped.
  Resource import_image(std::string_view name, const ImageShape& shape, VkImage image,
                        VkImageView view) {
    return add({.name = name, .shape = shape, .imported = true, .image = image, .view = view});
  }

  /// Unless a pass writes version 0, that is what earlier frames left in it.
  Resource keep_image(std::string_view name, const ImageShape& shape, VkImage image,
                      VkImageView view) {
    return add({name, shape, 0, true, true, nullptr, image, view});
  }

  void add_pass(Pass pass) { passes_.push_back(std::move(pass)); }

  [[nodiscard]] const std::vector<ResourceInfo>& resources() const { return resources_; }
  [[nodiscard]] const std::vector<Pass>& passes() const { return passes_; }
  [[nodiscard]] ImageShape shape_of(Resource image) const { return resources_[image.index].shape; }

 private:
  Resource add(const ResourceInfo& info) {
    resources_.push_back(info);
    return {count_of(resources_) - 1};
  }

  std::vector<ResourceInfo> resources_;
  std::vector<Pass> passes_;
};

}  // namespace helio::gpu
