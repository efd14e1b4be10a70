// All that is on the GPU of the assets, the nodes and the far cells. While it lasts, the asset
// store makes `Form::Drawn`.
#pragma once

#include "helio/render/detail/distances.hpp"
#include "helio/render/detail/frame_inputs.hpp"
#include "helio/render/detail/scene_mirror.hpp"
#include "helio/render/detail/stand_ins.hpp"
#include "helio/render/renderer.hpp"

namespace helio::detail {

class GpuScene {
 public:
  static Result<std::unique_ptr<GpuScene>> create(Scene& scene, gpu::Device& device,
                                                  gpu::TextureTable& textures, float anisotropy);
  GpuScene(const GpuScene&) = delete;
  GpuScene& operator=(const GpuScene&) = delete;
  ~GpuScene();

  void forget(Entity node) { mirror_->forget(node); }
  /// Brings it up to date with the world and with what has arrived. It waits for nothing.
  void follow();
  /// The same, but it blocks until all that is held has arrived at its planned level. It ends the
  /// store's frame as often as that takes, and nothing may be recorded meanwhile.
  Status settle();
  /// Sends the changes, and fills in the scene's part of `inputs`. See `DrawList::upload`.
  Status upload(gpu::FrameGraph& graph, gpu::FrameRing& frame, DrawOrder order,
                FrameInputs& inputs);

  /// Fills in what it knows.
  void count(RenderStats& stats) const;

 private:
  GpuScene(Scene& scene, gpu::Device& device, gpu::TextureTable& textures, float anisotropy);

  /// Says whether any asset arrived.
  bool follow(std::size_t most_new_stand_ins);

  Scene& scene_;
  gpu::Device& device_;
  gpu::TextureTable& textures_;
  DrawnMaker maker_;
  Materials materials_;
  DrawList draws_;
  std::unique_ptr<BuiltIns> built_ins_;
  std::unique_ptr<Library> library_;
  std::unique_ptr<SceneMirror> mirror_;
  std::unique_ptr<StandIns> stand_ins_;
  std::unique_ptr<Distances> distances_;
  std::vector<StandIn> listed_;
  bool streamed_ = false;  ///< Whether anything came or went in this frame.
};

}  // namespace helio::detail
