// Every instance that can be drawn, kept on the GPU and packed into chunks of one mesh and style.
// A frame costs the CPU what changed, and a sort of the see-through instances, each of which has a
// chunk to itself.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "helio/core/ids.hpp"
#include "helio/gpu/resident_buffer.hpp"
#include "helio/render/detail/shader_data.hpp"

namespace helio::detail {

/// Which shader draws a surface, in the order in which they draw.
enum class Surface : std::uint8_t { Plain, Textured, Masked, BlendedPlain, BlendedTextured };

inline constexpr std::size_t surface_count = 5;

constexpr bool is_blended(Surface surface) {
  return surface >= Surface::BlendedPlain;
}

/// The state that a draw needs set.
struct Style {
  Surface surface = Surface::Plain;
  bool double_sided = false;
  bool mirrored = false;

  auto operator<=>(const Style&) const = default;
};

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

/// Draws that follow one another, and have one style and one buffer.
struct Run {
  Style style;
  VkBuffer buffer = nullptr;
  std::uint32_t first = 0;
  std::uint32_t count = 0;
};

/// The draw list in one frame's graph.
struct DrawResources {
  gpu::Resource instances;
  gpu::Resource chunks;
  gpu::Resource order;  ///< The chunk of each draw.
  std::uint32_t draw_count = 0;
  std::uint32_t most_draws = 0;  ///< In any frame so far.
  // These last until the next upload.
  std::span<const Run> solid;
  std::span<const Run> blended;  ///< Furthest first.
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
  /// The rows that its tables have room for.
  [[nodiscard]] std::size_t extent() const { return instances_.extent() + chunks_.extent(); }
  /// How many instances have been added and removed.
  [[nodiscard]] std::uint64_t turnover() const { return turnover_; }

  /// If a chunk has come, gone or moved, this also sorts the meshes.
  Result<DrawResources> upload(gpu::FrameGraph& graph, gpu::FrameRing& frame, Vec3 eye,
                               DrawOrder order);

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
    std::uint32_t rank = 0;  ///< Breaks ties: by name, or by chunk.
    float distance = 0;      ///< Of one that is see-through.
  };

  static Key key_of(std::uint32_t id, Style style, MeshName name);
  void seat(std::uint32_t id, const Key& key, const PlacedMesh& mesh);
  void unseat(std::uint32_t id);
  void list_chunks(DrawOrder order);
  void sort_blended(Vec3 eye);
  /// Makes these the draws from `first` on.
  void write_order(std::span<const Draw> draws, std::uint32_t first, std::vector<Run>& runs);

  gpu::Table<InstanceData> instances_{"instances"};
  gpu::Table<ChunkData> chunks_{"chunks"};
  gpu::ResidentBuffer order_{"draw order", VK_BUFFER_USAGE_STORAGE_BUFFER_BIT};

  Batches batches_;
  std::vector<Seat> seats_;                 ///< By instance.
  std::vector<std::optional<Draw>> draws_;  ///< By chunk, which is quicker to list than `batches_`.
  std::uint64_t turnover_ = 0;
  std::optional<DrawOrder> listed_;  ///< None unless what follows knows of every chunk.
  std::vector<Draw> solid_;
  std::vector<Run> solid_runs_;
  std::vector<Draw> blended_;
  std::vector<Run> blended_runs_;
};

}  // namespace helio::detail
