// Every instance that can be drawn, kept on the GPU and packed into chunks of one mesh and style.
// A frame costs the CPU what changed, and a sort of the see-through instances, each of which has a
// chunk to itself.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "helio/core/ids.hpp"
#include "helio/gpu/resident_buffer.hpp"
#include "helio/render/detail/shader_data.hpp"
#include "helio/render/detail/style.hpp"

namespace helio::detail {

/// Which mesh is meant, wherever it is and at whatever level of quality.
struct MeshName {
  Guid model;  ///< Null for a shape.
  std::uint32_t mesh = 0;

  auto operator<=>(const MeshName&) const = default;
};

/// Of the solid draws of one style. It decides only between surfaces at the same depth.
enum class DrawOrder : std::uint8_t {
  ByBuffer,  ///< In the fewest runs. Which buffer a mesh is in depends on when it was loaded.
  ByName,    ///< The same in every run of the game.
};

/// Chunks that follow one another, and have one style and one buffer. One call draws them.
struct Run {
  Style style;
  VkBuffer buffer = nullptr;
  std::uint32_t first = 0;
  std::uint32_t count = 0;
  // The room for its indirect draws.
  std::uint32_t first_slot = 0;
  std::uint32_t slots = 0;
};

/// The most that there have been in any frame so far.
struct DrawRoom {
  std::uint32_t chunks = 0;
  std::uint32_t slots = 0;
};

/// The draw list in one frame's graph.
struct DrawResources {
  gpu::Resource instances;
  gpu::Resource chunks;
  gpu::Resource solid_order;  ///< The solid chunks, as they are drawn.
  DrawRoom solid;
  DrawRoom all;
};

/// The order in which one view draws.
struct ViewOrder {
  std::vector<Run> runs;  ///< The solid ones, then the see-through ones, furthest first.
  std::uint32_t solid_runs = 0;
  std::vector<std::uint32_t> blended;  ///< The chunks of those.
};

class DrawList {
 public:
  /// Gives the instance's id. These three are O(log meshes).
  std::uint32_t add(Style style, MeshName name, const PlacedMesh& mesh,
                    const InstanceData& instance);
  void set(std::uint32_t id, Style style, MeshName name, const PlacedMesh& mesh,
           const InstanceData& instance);
  void remove(std::uint32_t id);
  /// Has every instance of the mesh drawn from another place. O(their chunks).
  void move_mesh(MeshName name, const PlacedMesh& mesh);

  [[nodiscard]] std::size_t size() const { return instances_.size(); }
  [[nodiscard]] std::pair<Style, PlacedMesh> drawn_as(std::uint32_t id) const {
    return {seats_[id].batch->first.style, seats_[id].batch->second.mesh};
  }
  /// The rows that its tables have room for.
  [[nodiscard]] std::size_t extent() const { return instances_.extent() + chunks_.extent(); }
  /// How many instances have been added and removed.
  [[nodiscard]] std::uint64_t turnover() const { return turnover_; }

  /// If a solid chunk has come, gone or moved, this also sorts those.
  Result<DrawResources> upload(gpu::FrameGraph& graph, gpu::FrameRing& frame, DrawOrder order);
  /// Call after `upload`. O(runs + see-through instances · their log).
  [[nodiscard]] ViewOrder order_for(const std::function<float(Vec3)>& distance_to);

 private:
  /// What instances must have in common to share a chunk.
  struct Key {
    MeshName name;
    Style style;
    std::uint32_t loner = 0;  ///< A see-through instance's id.

    auto operator<=>(const Key&) const = default;
  };

  struct Batch {
    PlacedMesh mesh;
    std::vector<std::uint32_t> chunks;  ///< All are full but the last.
  };

  using Batches = std::map<Key, Batch>;

  struct Seat {
    Batches::iterator batch;
    std::uint32_t chunk = 0;
    std::uint32_t position = 0;
  };

  struct Draw {
    Style style;
    VkBuffer buffer = nullptr;
    std::uint32_t chunk = 0;
    std::uint32_t slots = 0;
    std::uint32_t rank = 0;  ///< Breaks ties: by name, or by chunk.
    float distance = 0;      ///< Of one that is see-through.
  };

  static Key key_of(std::uint32_t id, Style style, MeshName name);
  void seat(std::uint32_t id, const Key& key, const PlacedMesh& mesh);
  void unseat(std::uint32_t id);
  /// Call when a chunk has come, gone or moved.
  void note_change(std::uint32_t chunk, Style style);
  void list_solid(DrawOrder order);
  void list_blended(DrawOrder order);
  /// In order of name, each with its rank.
  void list_by_name(bool blended, std::vector<Draw>& draws) const;
  static void add_to_runs(std::vector<Run>& runs, const Draw& draw);

  gpu::Table<InstanceData> instances_{"instances"};
  gpu::Table<ChunkData> chunks_{"chunks"};
  gpu::ResidentBuffer order_{"draw order", VK_BUFFER_USAGE_STORAGE_BUFFER_BIT};

  Batches batches_;
  std::vector<Seat> seats_;                 ///< By instance.
  std::vector<std::optional<Draw>> draws_;  ///< By chunk, which is quicker to list than `batches_`.
  std::uint64_t turnover_ = 0;
  std::optional<DrawOrder> listed_;  ///< None unless the next two know of every solid chunk.
  std::vector<Draw> solid_;
  std::vector<Run> solid_runs_;
  std::vector<Draw> blended_;
  std::set<std::uint32_t> blended_chunks_;
  DrawRoom solid_room_;
  std::uint32_t most_slots_ = 0;
};

}  // namespace helio::detail
