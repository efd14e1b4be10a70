#include "helio/gpu/resident_buffer.hpp"

#include <bit>

#include "helio/gpu/commands.hpp"

namespace helio::gpu {
namespace {

constexpr VkDeviceSize smallest_size = 4096;

void add_copy(FrameGraph& graph, Resource from, Resource to, VkDeviceSize size) {
  graph.add_pass(
      {"grow", {{from, Access::CopyFrom}, {to, Access::CopyTo}}, [=](Commands& commands) {
         const VkBufferCopy all{.size = size};
         vkCmdCopyBuffer(commands.handle(), commands.buffer(from), commands.buffer(to), 1, &all);
       }});
}

}  // namespace

void ResidentBuffer::write(VkDeviceSize offset, ByteSpan bytes) {
  if (bytes.empty()) {
    return;
  }
  if (regions_.empty() || regions_.back().dstOffset + regions_.back().size != offset) {
    regions_.push_back({.srcOffset = pending_.size(), .dstOffset = offset});
  }
  regions_.back().size += bytes.size();
  pending_.insert(pending_.end(), bytes.begin(), bytes.end());
  end_ = std::max(end_, offset + bytes.size());
}

Result<Resource> ResidentBuffer::grow(FrameGraph& graph, Device& device) {
  constexpr VkBufferUsageFlags copies =
      VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
  const VkDeviceSize size = std::bit_ceil(std::max(end_, smallest_size));
  const Buffer old = std::exchange(buffer_, HELIO_TRY(make_buffer(device, size, usage_ | copies)));
  const Resource grown = graph.import_buffer(name_, buffer_.handle.get());
  if (old.size != 0) {
    add_copy(graph, graph.import_buffer(name_, old.handle.get()), grown, old.size);
  }
  return grown;
}

Result<Resource> ResidentBuffer::upload(FrameGraph& graph, FrameRing& frame) {
  const bool fits = buffer_.size != 0 && end_ <= buffer_.size;
  const Resource before = fits ? graph.import_buffer(name_, buffer_.handle.get())
                               : HELIO_TRY(grow(graph, frame.device()));
  if (regions_.empty()) {
    return before;
  }
  const Slice staged = HELIO_TRY(frame.stage(std::exchange(pending_, {})));
  for (VkBufferCopy& region : regions_) {
    region.srcOffset += staged.offset;
  }
  const Resource after = before.next();
  graph.add_pass({"upload",
                  {{after, Access::CopyTo}},
                  [=, regions = std::exchange(regions_, {})](Commands& commands) {
                    vkCmdCopyBuffer(commands.handle(), staged.buffer, commands.buffer(after),
                                    count_of(regions), regions.data());
                  }});
  return after;
}

}  // namespace helio::gpu
