#include "helio/render/detail/surface_passes.hpp"

#include "helio/render/detail/billboards.hpp"
#include "helio/render/detail/mesh_drawing.hpp"

namespace helio::detail {
namespace {

const gpu::Pipeline* shading_pipeline(const Program& program, Surface surface) {
  return &program.for_shading(surface);
}

const gpu::Pipeline* overdraw_pipeline(const Program& program, Surface surface) {
  return surface < Surface::Lines ? &program.overdraw : nullptr;
}

/// Whether any see-through surface's shader has `reads` set.
bool any_blended(const ViewInputs& view, bool ShaderInterface::* reads) {
  return std::ranges::any_of(view.blended_runs(), [&](const Run& run) {
    return (*view.scene.programs)[run.style.program].interface.*reads;
  });
}

class SurfacePasses {
 public:
  SurfacePasses(gpu::FrameGraph& graph, const ViewInputs& view, const ViewDepth& depth)
      : graph_(graph),
        view_(view),
        depth_(depth),
        unused_(view.scene.environment),
        occlusion_(view.camera.ambient_occlusion > 0 && view.camera.show == Showing::Lit
                       ? add_ambient_occlusion(graph, view, depth.in_metres)
                       : unused_),
        shadows_(add_shadows(graph, view)),
        clusters_(cull_lights(graph, view)) {}

  gpu::Resource add_overdraw() {
    const gpu::Resource counts = graph_.add_image("overdraw", {view_.size, light_format});
    const gpu::Bindings inputs = bindings(unused_, unused_, unused_);
    std::vector<gpu::Use> uses = {{counts, gpu::Access::ColorTarget}};
    add_mesh_uses(uses, view_, depth_.visible, inputs);
    graph_.add_pass({"count overdraw", std::move(uses),
                     [=, &view = view_, visible = depth_.visible](gpu::Commands& commands) {
                       commands.clear(counts);
                       commands.bind(view.kit.shading_layout, inputs);
                       draw_meshes(commands, view, visible, {view.order.runs, overdraw_pipeline});
                     }});
    return counts;
  }

  gpu::Resource add_light(Samples result) {
    const gpu::ImageShape shape{view_.size, light_format};
    const VkSampleCountFlagBits samples = view_.kit.quality.samples;
    const bool multisampled = samples != VK_SAMPLE_COUNT_1_BIT;
    const gpu::Resource drawn = graph_.add_image(multisampled ? "light samples" : "light",
                                                 {shape.size, shape.format, samples});
    std::optional<gpu::Resource> resolved;
    if (multisampled && result == Samples::Resolved) {
      resolved = graph_.add_image("light", shape);
    }
    if (!any_blended(view_, &ShaderInterface::reads_scene_color)) {
      add_pass("surfaces", drawn, resolved,
               {.solid = true, .see_through = true, .behind = unused_});
      return resolved.value_or(drawn);
    }
    const gpu::Resource behind = graph_.add_image("solid light", shape);
    add_pass("solid surfaces", drawn, multisampled ? std::optional(behind) : std::nullopt,
             {.solid = true, .behind = unused_});
    if (!multisampled) {
      add_copy(drawn, behind);
    }
    add_pass("see-through surfaces", drawn.next(), resolved,
             {.see_through = true, .behind = behind});
    return resolved.value_or(drawn.next());
  }

 private:
  struct Contents {
    bool solid = false;
    bool see_through = false;
    gpu::Resource behind;
  };

  [[nodiscard]] gpu::Bindings bindings(gpu::Resource occlusion, gpu::Resource depths,
                                       gpu::Resource colors) const {
    const Toolkit& kit = view_.kit;
    gpu::Bindings all = mesh_bindings(view_, depth_.visible.instances);
    all.insert(all.end(), {view_.lights,
                           clusters_,
                           {shadows_.sun, kit.comparing},
                           {shadows_.lamps, kit.comparing},
                           {view_.scene.environment, kit.smooth},
                           {occlusion, kit.exact},
                           {depths, kit.exact},
                           {colors, kit.smooth}});
    return all;
  }

  void add_pass(std::string_view name, gpu::Resource drawn, std::optional<gpu::Resource> resolved,
                Contents contents) {
    const bool reads_depth =
        contents.see_through && any_blended(view_, &ShaderInterface::reads_scene_depth);
    const gpu::Bindings inputs =
        bindings(contents.solid ? occlusion_ : unused_, reads_depth ? depth_.in_metres : unused_,
                 contents.behind);
    gpu::Bindings for_billboards;
    if (contents.see_through && !view_.scene.billboards.empty() &&
        view_.camera.show == Showing::Lit) {
      for_billboards = {view_.frame, view_.scene.particles, {depth_.in_metres, view_.kit.exact}};
    }
    std::vector<gpu::Use> uses = {{drawn, gpu::Access::ColorTarget},
                                  {depth_.buffer, gpu::Access::DepthTest}};
    if (resolved) {
      uses.push_back({*resolved, gpu::Access::ResolveTarget});
    }
    add_mesh_uses(uses, view_, depth_.visible, inputs);
    add_uses(uses, for_billboards, gpu::Access::GraphicsRead);
    const auto record = [=, &view = view_, visible = depth_.visible](gpu::Commands& commands) {
      commands.bind(view.kit.shading_layout, inputs);
      if (contents.solid) {
        // A shader that moves vertices past its `reach` can leave depth that nothing then shades.
        commands.clear(drawn);
        draw_meshes(commands, view, visible, {view.solid_runs(), shading_pipeline});
        commands.use(view.kit.sky);
        vkCmdDraw(commands.handle(), 3, 1, 0, 0);
      }
      if (contents.see_through) {
        draw_meshes(commands, view, visible, {view.blended_runs(), shading_pipeline});
      }
      if (!for_billboards.empty()) {
        draw_billboards(commands, view, for_billboards);
      }
      if (contents.see_through && view.scene.line_count != 0) {
        commands.bind(view.kit.line_layout, {view.frame, view.scene.lines});
        commands.use(view.kit.lines);
        vkCmdDraw(commands.handle(), 2 * view.scene.line_count, 1, 0, 0);
      }
    };
    graph_.add_pass({name, std::move(uses), record});
  }

  void add_copy(gpu::Resource from, gpu::Resource to) {
    using gpu::Access::CopyFrom;
    using gpu::Access::CopyTo;
    const auto record = [=, size = view_.size](gpu::Commands& commands) {
      constexpr VkImageSubresourceLayers color{VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};
      const VkImageCopy all{color, {}, color, {}, {size.width, size.height, 1}};
      vkCmdCopyImage(commands.handle(), commands.image(from), traits_of(CopyFrom).layout,
                     commands.image(to), traits_of(CopyTo).layout, 1, &all);
    };
    graph_.add_pass({"copy light", {{from, CopyFrom}, {to, CopyTo}}, record});
  }

  gpu::FrameGraph& graph_;
  const ViewInputs& view_;
  const ViewDepth& depth_;
  gpu::Resource
      unused_;  ///< Is bound where no shader will read, so that the real one can be culled.
  gpu::Resource occlusion_;
  ShadowMaps shadows_;
  gpu::Resource clusters_;
};

}  // namespace

gpu::Resource add_surfaces(gpu::FrameGraph& graph, const ViewInputs& view, const ViewDepth& depth,
                           Samples samples) {
  SurfacePasses passes(graph, view, depth);
  return view.camera.show == Showing::Overdraw ? passes.add_overdraw() : passes.add_light(samples);
}

}  // namespace helio::detail
