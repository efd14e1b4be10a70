// What a pass records with. It hands out only the resources that the pass declared: asking for
// another ends the program with the pass's name. Draws and copies go straight to `handle`.
#pragma once

#include <span>

#include "helio/core/math.hpp"
#include "helio/gpu/frame_graph.hpp"
#include "helio/gpu/frame_ring.hpp"
#include "helio/gpu/pipeline.hpp"

namespace helio::gpu {

inline constexpr std::size_t max_binds_in_pass = 4;

/// One input of a layout.
struct Binding {
  Binding(const Slice& bytes) : slice(bytes) {}
  Binding(Resource buffer) : resource(buffer) {}
  Binding(Resource image, const Owned<VkSampler>& filter)
      : resource(image), sampler(filter.get()) {}

  Slice slice;
  Resource resource;
  VkSampler sampler = nullptr;
  bool written = false;
};

using Bindings = std::vector<Binding>;

/// A buffer that a compute shader writes.
Binding written(Resource buffer);
/// Adds the uses that binding these takes, but for those that are there. `read` is how they are.
void add_uses(std::vector<Use>& uses, const Bindings& bindings, Access read);

class Commands {
 public:
  /// `resources` have their handles set.
  Commands(FrameRing& frame, const Pass& pass, std::span<const ResourceInfo> resources)
      : frame_(frame), pass_(pass), resources_(resources) {}

  [[nodiscard]] VkCommandBuffer handle() const { return frame_.commands(); }
  [[nodiscard]] VkBuffer buffer(Resource resource) const { return find(resource).buffer; }
  [[nodiscard]] VkImage image(Resource resource) const { return find(resource).image; }

  /// Gives the layout's inputs, in order, to the pipelines that this pass goes on to use.
  void bind(const Layout& layout, const Bindings& bindings);
  void use(const Pipeline& pipeline) const;
  /// Call after `bind`.
  template <Plain T>
  void push(const T& constants) const {
    static_assert(sizeof(T) <= max_push_bytes);
    vkCmdPushConstants(handle(), layout_, VK_SHADER_STAGE_ALL, 0, sizeof(T), &constants);
  }
  void set_viewport(const Region& region) const;
  /// Makes the colour target black.
  void clear(Resource target) const;

 private:
  [[nodiscard]] const ResourceInfo& find(Resource resource) const;

  FrameRing& frame_;
  const Pass& pass_;
  std::span<const ResourceInfo> resources_;
  VkPipelineLayout layout_ = nullptr;
};

/// Whether the pass has a colour or depth target.
bool draws(const Pass& pass);

/// A compute shader with its layout.
struct Kernel {
  Layout layout;
  Pipeline pipeline;
};

/// Adds a pass of one dispatch. `kernel` must last until the graph is recorded.
template <Plain T = std::uint32_t>
void add_dispatch(FrameGraph& graph, std::string_view name, const Kernel& kernel, Bindings bindings,
                  glm::uvec3 workgroups, const T& constants = {}) {
  std::vector<Use> uses;
  add_uses(uses, bindings, Access::ComputeRead);
  graph.add_pass(
      {name, std::move(uses), [=, &kernel, bindings = std::move(bindings)](Commands& commands) {
         commands.bind(kernel.layout, bindings);
         commands.use(kernel.pipeline);
         commands.push(constants);
         vkCmdDispatch(commands.handle(), workgroups.x, workgroups.y, workgroups.z);
       }});
}

/// At least `count` workgroups in X and Y, within what every device takes along one axis.
glm::uvec3 workgroups_for(std::uint32_t count, std::uint32_t layers = 1);

/// Adds a pass that makes a colour image black, or fills a buffer with zeros.
void add_clear(FrameGraph& graph, Resource target);

}  // namespace helio::gpu
