#include "helio/gpu/detail/transients.hpp"

#include <algorithm>

namespace helio::gpu::detail {
namespace {

template <class T>
T extract(std::vector<T>& items, typename std::vector<T>::iterator place) {
  T item = std::move(*place);
  items.erase(place);
  return item;
}

}  // namespace

Status Transients::provide(Device& device, const FramePlan& plan,
                           std::span<ResourceInfo> resources) {
  std::vector<Memory> memories;
  for (std::size_t heap = 0; heap < plan.heaps.size(); ++heap) {
    Memory& memory = memories.emplace_back(HELIO_TRY(take_memory(device, plan.heaps[heap])));
    std::vector<Placed> placed;
    for (const Transient& transient : plan.transients) {
      if (ResourceInfo& info = resources[transient.resource]; transient.heap == heap) {
        const Recipe recipe{info.shape, info.bytes, transient.usage, transient.offset};
        const Placed& made = placed.emplace_back(HELIO_TRY(take_placed(device, memory, recipe)));
        info.buffer = made.buffer.handle.get();
        info.image = made.texture.image.get();
        info.view = made.texture.view.get();
      }
    }
    memory.placed = std::move(placed);
  }
  memories_ = std::move(memories);
  return {};
}

Result<Transients::Memory> Transients::take_memory(Device& device, const HeapPlan& wanted) {
  // One that is somewhat too large will do, so that a pass which comes and goes costs no memory.
  const auto found = std::ranges::find_if(memories_, [&](const Memory& memory) {
    const VkMemoryRequirements& has = memory.plan.needs;
    return memory.plan.images == wanted.images &&
           has.memoryTypeBits == wanted.needs.memoryTypeBits &&
           has.alignment >= wanted.needs.alignment && has.size >= wanted.needs.size &&
           has.size / 2 <= wanted.needs.size;
  });
  if (found != memories_.end()) {
    return extract(memories_, found);
  }
  Heap heap = HELIO_TRY(make_heap(device, wanted.needs));
  return Memory{wanted, std::move(heap)};
}

Result<Transients::Placed> Transients::take_placed(Device& device, Memory& memory,
                                                   const Recipe& recipe) {
  if (const auto found = std::ranges::find(memory.placed, recipe, &Placed::recipe);
      found != memory.placed.end()) {
    return extract(memory.placed, found);
  }
  const auto& [shape, bytes, usage, offset] = recipe;
  Placed placed{recipe};
  if (memory.plan.images) {
    placed.texture = HELIO_TRY(place_texture(device, memory.heap, offset, shape, usage));
  } else {
    placed.buffer = HELIO_TRY(place_buffer(device, memory.heap, offset, bytes, usage));
  }
  return placed;
}

}  // namespace helio::gpu::detail
