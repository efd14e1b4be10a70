// What the passes of one frame work from. It must all last until the graph has been recorded.
#pragma once

#include <map>
#include <variant>

#include "helio/render/detail/draw_list.hpp"
#include "helio/render/detail/programs.hpp"
#include "helio/render/detail/view_setup.hpp"

namespace helio::detail {

/// An emitter's particles, or a sprite.
struct BillboardDraw {
  std::variant<ParticleLook, SpriteLook> look;
  std::uint32_t count = 0;
  Vec3 position;  ///< Of the node.
};

/// What all views share. Assets' images and geometry are ready, and outside the graph.
struct SceneInputs {
  const Programs* programs = nullptr;
  gpu::Resource materials;
  gpu::Resource parameters;
  DrawResources draws;
  std::optional<gpu::Resource> deformed;
  /// What cameras draw into, as far as they have so far, by the texture that each stands for.
  std::map<Guid, gpu::Resource> screens;
  gpu::Resource environment;
  gpu::Resource particles;
  std::vector<BillboardDraw> billboards;
  gpu::Slice lines;
  std::uint32_t line_count = 0;
};

struct PostPass {
  const Program* program = nullptr;
  gpu::Slice parameters;
};

struct ViewInputs {
  const Toolkit& kit;
  const SceneInputs& scene;
  Camera camera;
  Extent size;
  ViewSetup setup;
  ViewOrder order;
  std::vector<PostPass> post_passes;
  // On the GPU: the parts of `setup`, and of `order`.
  gpu::Slice frame;
  gpu::Slice vantages;
  gpu::Slice lights;
  gpu::Slice runs;
  gpu::Slice blended_order;

  [[nodiscard]] std::span<const Run> solid_runs() const {
    return std::span(order.runs).first(order.solid_runs);
  }
  [[nodiscard]] std::span<const Run> blended_runs() const {
    return std::span(order.runs).subspan(order.solid_runs);
  }
  /// Adds what any shader may sample through the texture table, and the graph has.
  void add_screens(std::vector<gpu::Use>& uses) const {
    for (const auto& [texture, image] : scene.screens) {
      uses.push_back({image, gpu::Access::GraphicsRead});
    }
  }
};

}  // namespace helio::detail
