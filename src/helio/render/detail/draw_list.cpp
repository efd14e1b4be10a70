#include "helio/render/detail/draw_list.hpp"

#include <cmath>

namespace helio::detail {

DrawList::Key DrawList::key_of(std::uint32_t id, Style style, MeshName name) {
  return {name, style, is_blended(style.surface) ? id : 0};
}

std::uint32_t DrawList::add(Style style, MeshName name, const PlacedMesh& mesh,
                            const InstanceData& instance) {
  const std::uint32_t id = instances_.add();
  instances_.edit(id) = instance;
  seats_.resize(std::max<std::size_t>(seats_.size(), id + 1));
  seat(id, key_of(id, style, name), mesh);
  ++turnover_;
  return id;
}

void DrawList::set(std::uint32_t id, Style style, MeshName name, const PlacedMesh& mesh,
                   const InstanceData& instance) {
  if (instances_[id] != instance) {
    instances_.edit(id) = instance;
  }
  if (const Key key = key_of(id, style, name); key != seats_[id].batch->first) {
    unseat(id);
    seat(id, key, mesh);
  }
}

void DrawList::remove(std::uint32_t id) {
  unseat(id);
  instances_.remove(id);
  ++turnover_;
}

void DrawList::move_mesh(MeshName name, const PlacedMesh& mesh) {
  for (auto next = batches_.lower_bound({name}); next != batches_.end() && next->first.name == name;
       ++next) {
    if (Batch& batch = next->second; std::exchange(batch.mesh, mesh) != mesh) {
      for (const std::uint32_t chunk : batch.chunks) {
        chunks_.edit(chunk).mesh = mesh.data;
        draws_[chunk]->buffer = mesh.buffer;
        draws_[chunk]->slots = mesh.data.level_count;
        note_change(chunk, next->first.style);
      }
    }
  }
}

void DrawList::seat(std::uint32_t id, const Key& key, const PlacedMesh& mesh) {
  const Batches::iterator batch = batches_.try_emplace(key, mesh).first;
  std::vector<std::uint32_t>& chunks = batch->second.chunks;
  if (chunks.empty() || chunks_[chunks.back()].count == chunk_size) {
    chunks.push_back(chunks_.add());
    const auto& [buffer, data] = batch->second.mesh;
    chunks_.edit(chunks.back()).mesh = data;
    draws_.resize(chunks_.extent());
    draws_[chunks.back()] = {key.style, buffer, chunks.back(), data.level_count, chunks.back()};
    note_change(chunks.back(), key.style);
  }
  ChunkData& chunk = chunks_.edit(chunks.back());
  seats_[id] = {batch, chunks.back(), chunk.count};
  chunk.instances[chunk.count++] = id;
}

void DrawList::unseat(std::uint32_t id) {
  // The batch's last instance takes the seat.
  const Seat vacant = seats_[id];
  std::vector<std::uint32_t>& chunks = vacant.batch->second.chunks;
  ChunkData& last = chunks_.edit(chunks.back());
  const std::uint32_t moved = last.instances[--last.count];
  chunks_.edit(vacant.chunk).instances[vacant.position] = moved;
  seats_[moved] = vacant;
  if (last.count == 0) {
    chunks_.remove(chunks.back());
    draws_[chunks.back()].reset();
    note_change(chunks.back(), vacant.batch->first.style);
    chunks.pop_back();
  }
  if (chunks.empty()) {
    batches_.erase(vacant.batch);
  }
}

void DrawList::note_change(std::uint32_t chunk, Style style) {
  if (!is_blended(style.surface)) {
    listed_.reset();
  } else if (draws_[chunk]) {
    blended_chunks_.insert(chunk);
  } else {
    blended_chunks_.erase(chunk);
  }
}

void DrawList::list_by_name(bool blended, std::vector<Draw>& draws) const {
  for (const auto& [key, batch] : batches_) {
    if (is_blended(key.style.surface) == blended) {
      for (const std::uint32_t chunk : batch.chunks) {
        draws.emplace_back(key.style, batch.mesh.buffer, chunk, batch.mesh.data.level_count,
                           gpu::count_of(draws));
      }
    }
  }
}

void DrawList::list_blended(DrawOrder order) {
  blended_.clear();
  if (order == DrawOrder::ByName) {
    list_by_name(true, blended_);
  } else {
    for (const std::uint32_t chunk : blended_chunks_) {
      blended_.push_back(*draws_[chunk]);
    }
  }
  std::uint32_t slots = solid_room_.slots;
  for (const Draw& draw : blended_) {
    slots += draw.slots;
  }
  most_slots_ = std::max(most_slots_, slots);
}

void DrawList::list_solid(DrawOrder order) {
  solid_.clear();
  if (order == DrawOrder::ByName) {
    list_by_name(false, solid_);
  } else {
    for (const std::optional<Draw>& draw : draws_) {
      if (draw && !is_blended(draw->style.surface)) {
        solid_.push_back(*draw);
      }
    }
  }
  std::ranges::sort(solid_, {}, [order](const Draw& draw) {
    const auto buffer = reinterpret_cast<std::uintptr_t>(draw.buffer);
    return std::tuple(draw.style, order == DrawOrder::ByBuffer ? buffer : 0, draw.rank);
  });
  solid_runs_.clear();
  for (std::size_t place = 0; const Draw& draw : solid_) {
    add_to_runs(solid_runs_, draw);
    order_.write(place++ * sizeof(std::uint32_t), std::as_bytes(std::span(&draw.chunk, 1)));
  }
  const Run last = solid_runs_.empty() ? Run() : solid_runs_.back();
  solid_room_ = {std::max(solid_room_.chunks, gpu::count_of(solid_)),
                 std::max(solid_room_.slots, last.first_slot + last.slots)};
  listed_ = order;
}

void DrawList::add_to_runs(std::vector<Run>& runs, const Draw& draw) {
  if (runs.empty() || runs.back().style != draw.style || runs.back().buffer != draw.buffer) {
    const Run last = runs.empty() ? Run() : runs.back();
    runs.push_back(
        {draw.style, draw.buffer, last.first + last.count, 0, last.first_slot + last.slots});
  }
  ++runs.back().count;
  runs.back().slots += draw.slots;
}

Result<DrawResources> DrawList::upload(gpu::FrameGraph& graph, gpu::FrameRing& frame,
                                       DrawOrder order) {
  if (listed_ != order) {
    list_solid(order);
  }
  list_blended(order);
  DrawResources resources{.solid = solid_room_,
                          .all = {static_cast<std::uint32_t>(chunks_.extent()), most_slots_}};
  resources.instances = HELIO_TRY(instances_.upload(graph, frame));
  resources.chunks = HELIO_TRY(chunks_.upload(graph, frame));
  resources.solid_order = HELIO_TRY(order_.upload(graph, frame));
  return resources;
}

ViewOrder DrawList::order_for(const std::function<float(Vec3)>& distance_to) {
  for (Draw& draw : blended_) {
    const ChunkData& chunk = chunks_[draw.chunk];
    const InstanceData& instance = instances_[chunk.instances[0]];
    const bool deformed = (instance.flags & instance_flag::deformed) != 0;
    const float distance = distance_to(
        instance.transform.transform_point(deformed ? instance.grid.origin : chunk.mesh.center));
    draw.distance = std::isnan(distance) ? 0 : distance;
  }
  std::ranges::sort(blended_, {},
                    [](const Draw& draw) { return std::pair(-draw.distance, draw.rank); });
  ViewOrder order{solid_runs_, gpu::count_of(solid_runs_)};
  for (const Draw& draw : blended_) {
    add_to_runs(order.runs, draw);
    order.blended.push_back(draw.chunk);
  }
  return order;
}

}  // namespace helio::detail
