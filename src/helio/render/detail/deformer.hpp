// Posed models. One compute pass morphs and skins their meshes into a buffer of the frame. Their
// instances are then culled and drawn as any others, with the vertex stage reading from that.
#pragma once

#include "helio/render/detail/library.hpp"

namespace helio::detail {

/// They then fit the largest buffer that every device can bind.
inline constexpr std::uint32_t max_deformed_vertices = 6'000'000;

class Deformer {
 public:
  explicit Deformer(AssetStore& assets) : assets_(assets) {}

  /// Forgets the last frame's.
  void clear();
  /// The model's parts, in this pose. They last until the next call. O(parts + joints).
  std::span<const Part> pose(const Drawable& model, const DrawnPose& pose);

  /// Adds the pass, and gives the `DeformedVertex` of each part in turn; none if there are none.
  Result<std::optional<gpu::Resource>> add_to(gpu::FrameGraph& graph, gpu::FrameRing& frame,
                                              const Toolkit& kit) const;
  [[nodiscard]] std::uint32_t vertex_count() const { return vertex_count_; }

 private:
  /// Leaves `form` as it is if the mesh cannot be deformed. `joints` are of `joints_`.
  void add_job(const DrawnModel::Mesh& mesh, Slice joints, std::span<const float> weights,
               PartForm& form);

  AssetStore& assets_;
  std::vector<Part> parts_;
  std::vector<DeformJob> jobs_;
  std::vector<Affine> joints_;
  std::vector<float> weights_;
  std::uint32_t vertex_count_ = 0;
  std::uint32_t workgroups_ = 0;
};

Vertex unpack(const DeformedVertex& vertex);

}  // namespace helio::detail
