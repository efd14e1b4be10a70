// Data that stays on the GPU from frame to frame, and to which only the changes are sent.
#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include "helio/gpu/frame_graph.hpp"
#include "helio/gpu/frame_ring.hpp"

namespace helio::gpu {

/// It grows to hold whatever is written, and keeps no copy.
class ResidentBuffer {
 public:
  ResidentBuffer(std::string_view name, VkBufferUsageFlags usage) : name_(name), usage_(usage) {}

  /// The writes between two uploads must not overlap.
  void write(VkDeviceSize offset, ByteSpan bytes);

  /// Adds the passes that carry out the writes, if any, and gives the buffer as it then is.
  Result<Resource> upload(FrameGraph& graph, FrameRing& frame);

 private:
  Result<Resource> grow(FrameGraph& graph, Device& device);

  std::string_view name_;
  VkBufferUsageFlags usage_;
  Buffer buffer_;
  VkDeviceSize end_ = 0;
  Bytes pending_;
  std::vector<VkBufferCopy> regions_;  ///< From `pending_`.
};

/// An array that shaders read as a storage buffer, with a copy on the CPU. Uploading it costs
/// O(edited · log edited), whatever its size.
template <Plain T>
class Table {
 public:
  explicit Table(std::string_view name) : buffer_(name, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT) {}

  /// Gives the index of a row with default values, which may be one that was removed.
  std::uint32_t add() {
    std::uint32_t index = count_of(rows_);
    if (free_.empty()) {
      rows_.emplace_back();
      is_edited_.push_back(false);
    } else {
      index = free_.back();
      free_.pop_back();
    }
    edit(index) = T{};
    return index;
  }
  void remove(std::uint32_t index) { free_.push_back(index); }
  [[nodiscard]] std::size_t size() const { return rows_.size() - free_.size(); }
  /// The most rows that it has had at once.
  [[nodiscard]] std::size_t extent() const { return rows_.size(); }

  [[nodiscard]] const T& operator[](std::uint32_t index) const { return rows_[index]; }
  T& edit(std::uint32_t index) {
    if (!is_edited_[index]) {
      is_edited_[index] = true;
      edited_.push_back(index);
    }
    return rows_[index];
  }

  Result<Resource> upload(FrameGraph& graph, FrameRing& frame) {
    std::ranges::sort(edited_);  // Neighbours then become one copy.
    for (const std::uint32_t index : edited_) {
      is_edited_[index] = false;
      buffer_.write(index * sizeof(T), std::as_bytes(std::span(&rows_[index], 1)));
    }
    edited_.clear();
    return buffer_.upload(graph, frame);
  }

 private:
  ResidentBuffer buffer_;
  std::vector<T> rows_;
  std::vector<bool> is_edited_;
  std::vector<std::uint32_t> edited_;
  std::vector<std::uint32_t> free_;
};

}  // namespace helio::gpu
