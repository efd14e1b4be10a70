// Passes that fill an image, pixel by pixel, from others.
#pragma once

#include "helio/render/detail/view_inputs.hpp"

namespace helio::detail {

struct Filter {
  std::string_view name;
  const gpu::Pipeline& pipeline;
  gpu::Binding source;
  std::optional<gpu::Binding> second_source;
  gpu::Resource target;
  std::optional<gpu::Region> region;  ///< Of the target; all of it if none.
};

/// Gives the target. The pipeline has `Toolkit::filter_layout`.
template <Plain T = std::uint32_t>
gpu::Resource add_filter(gpu::FrameGraph& graph, const ViewInputs& view, const Filter& filter,
                         const T& constants = {}) {
  const gpu::Bindings bindings = {view.frame, filter.source,
                                  filter.second_source.value_or(filter.source)};
  std::vector<gpu::Use> uses = {{filter.target, gpu::Access::ColorTarget}};
  add_uses(uses, bindings, gpu::Access::GraphicsRead);
  graph.add_pass({filter.name, std::move(uses), [=, &kit = view.kit](gpu::Commands& commands) {
                    commands.bind(kit.filter_layout, bindings);
                    commands.use(filter.pipeline);
                    commands.push(constants);
                    if (filter.region) {
                      commands.set_viewport(*filter.region);
                    }
                    vkCmdDraw(commands.handle(), 3, 1, 0, 0);
                  }});
  return filter.target;
}

inline Extent shrink(Extent size, std::uint32_t factor) {
  return {gpu::divide_up(size.width, factor), gpu::divide_up(size.height, factor)};
}

}  // namespace helio::detail
