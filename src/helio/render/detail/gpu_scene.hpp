// All that is on the GPU of the assets, the nodes and the far cells. While it lasts, the asset
// store makes `Form::Drawn`.
#pragma once

#include "helio/render/detail/distances.hpp"
#include "helio/render/detail/emitters.hpp"
#include "helio/render/detail/scene_mirror.hpp"
#include "helio/render/detail/screens.hpp"
#include "helio/render/detail/stand_ins.hpp"
#include "helio/render/detail/view_inputs.hpp"
#include "helio/render/renderer.hpp"

namespace helio::detail {

class GpuScene {
 public:
  static Result<std::unique_ptr<GpuScene>> create(Scene& scene, const Toolkit& kit,
                                                  gpu::TextureTable& textures,
                                                  const Emitters& emitters);
  GpuScene(const GpuScene&) = delete;
  GpuScene& operator=(const GpuScene&) = delete;
  ~GpuScene();

  void forget(Entity node) { mirror_->forget(node); }
  /// From the next `follow`, its textures are kept. It must last until the next call.
  void show(const Overlay& overlay) { overlay_ = &overlay; }
  /// Brings it up to date with the world and with what has arrived. It waits for nothing.
  void follow();
  /// The same, but it blocks until all that is held has arrived at its planned level. It ends the
  /// store's frame as often as that takes, and nothing may be recorded meanwhile.
  Status settle();
  void take_reload() { programs_->hold_all(); }
  /// Sends the changes, and fills in its part of `inputs`. See `DrawList::upload`.
  Status upload(gpu::FrameGraph& graph, gpu::FrameRing& frame, DrawOrder order,
                SceneInputs& inputs);

  /// As of the last `follow`.
  [[nodiscard]] std::span<const View> views() const { return views_; }
  [[nodiscard]] const Overlay* overlay() const { return overlay_; }
  [[nodiscard]] const Library& library() const { return *library_; }
  [[nodiscard]] const Deformer& deformer() const { return mirror_->deformer(); }
  [[nodiscard]] const Foregrounds& foregrounds() const { return mirror_->foregrounds(); }
  [[nodiscard]] DrawList& draws() { return draws_; }
  [[nodiscard]] Instances instances_of(std::span<const Entity> nodes) const {
    return mirror_->instances_of(nodes);
  }
  /// Fills in what it knows.
  void count(RenderStats& stats) const;

 private:
  GpuScene(Scene& scene, const Toolkit& kit, gpu::TextureTable& textures, const Emitters& emitters);

  /// Says whether any asset arrived.
  bool follow(std::size_t most_new_stand_ins);
  void borrow_for_effects();

  Scene& scene_;
  gpu::Device& device_;
  gpu::TextureTable& textures_;
  const Emitters& emitters_;
  DrawnMaker maker_;
  MaterialTable materials_;
  DrawList draws_;
  std::unique_ptr<BuiltIns> built_ins_;
  std::unique_ptr<Programs> programs_;
  std::unique_ptr<Library> library_;
  Screens screens_;
  std::vector<View> views_;
  const Overlay* overlay_ = nullptr;
  std::unique_ptr<SceneMirror> mirror_;
  std::unique_ptr<StandIns> stand_ins_;
  std::unique_ptr<Distances> distances_;
  std::vector<StandIn> listed_;
  bool streamed_ = false;  ///< Whether anything came or went in this frame.
};

}  // namespace helio::detail
