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
      }
      listed_.reset();
    }
  }
}

void DrawList::seat(std::uint32_t id, const Key& key, const PlacedMesh& mesh) {
  const Batches::iterator batch = batches_.try_emplace(key, mesh).first;
  std::vector<std::uint32_t>& chunks = batch->second.chunks;
  if (chunks.empty() || chunks_[chunks.back()].count == chunk_size) {
    chunks.push_back(chunks_.add());
    chunks_.edit(chunks.back()).mesh = mesh.data;
    draws_.resize(chunks_.extent());
    draws_[chunks.back()] = {key.style, batch->second.mesh.buffer, chunks.back(), chunks.back()};
    listed_.reset();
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
    chunks.pop_back();
    listed_.reset();
  }
  if (chunks.empty()) {
    batches_.erase(vacant.batch);
  }
}

void DrawList::list_chunks(DrawOrder order) {
  solid_.clear();
  blended_.clear();
  if (order == DrawOrder::ByName) {
    for (std::uint32_t rank = 0; const auto& [key, batch] : batches_) {
      for (const std::uint32_t chunk : batch.chunks) {
        (is_blended(key.style.surface) ? blended_ : solid_)
            .emplace_back(key.style, batch.mesh.buffer, chunk, rank++);
      }
    }
  } else {
    for (const std::optional<Draw>& draw : draws_) {
      if (draw) {
        (is_blended(draw->style.surface) ? blended_ : solid_).push_back(*draw);
      }
    }
  }
  std::ranges::sort(solid_, {}, [order](const Draw& draw) {
    const auto buffer = reinterpret_cast<std::uintptr_t>(draw.buffer);
    return std::tuple(draw.style, order == DrawOrder::ByBuffer ? buffer : 0, draw.rank);
  });
  write_order(solid_, 0, solid_runs_);
  listed_ = order;
}

void DrawList::sort_blended(Vec3 eye) {
  for (Draw& draw : blended_) {
    const ChunkData& chunk = chunks_[draw.chunk];
    const Vec3 center = instances_[chunk.instances[0]].transform.transform_point(chunk.mesh.center);
    const float distance = glm::distance(center, eye);
    draw.distance = std::isnan(distance) ? 0 : distance;
  }
  std::ranges::sort(blended_, {},
                    [](const Draw& draw) { return std::pair(-draw.distance, draw.rank); });
  write_order(blended_, gpu::count_of(solid_), blended_runs_);
}

void DrawList::write_order(std::span<const Draw> draws, std::uint32_t first,
                           std::vector<Run>& runs) {
  runs.clear();
  for (const Draw& draw : draws) {
    if (runs.empty() || runs.back().style != draw.style || runs.back().buffer != draw.buffer) {
      runs.push_back({draw.style, draw.buffer, first});
    }
    ++runs.back().count;
    order_.write(first++ * sizeof(std::uint32_t), std::as_bytes(std::span(&draw.chunk, 1)));
  }
}

Result<DrawResources> DrawList::upload(gpu::FrameGraph& graph, gpu::FrameRing& frame, Vec3 eye,
                                       DrawOrder order) {
  if (listed_ != order) {
    list_chunks(order);
  }
  sort_blended(eye);
  DrawResources resources{.draw_count = gpu::count_of(solid_) + gpu::count_of(blended_),
                          .most_draws = static_cast<std::uint32_t>(chunks_.extent()),
                          .solid = solid_runs_,
                          .blended = blended_runs_};
  resources.instances = HELIO_TRY(instances_.upload(graph, frame));
  resources.chunks = HELIO_TRY(chunks_.upload(graph, frame));
  resources.order = HELIO_TRY(order_.upload(graph, frame));
  return resources;
}

}  // namespace helio::detail
