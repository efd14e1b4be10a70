#include "helio/gpu/frame_plan.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <utility>

#include "helio/core/graph.hpp"
#include "helio/gpu/detail/aliasing.hpp"

namespace helio::gpu {
namespace {

/// The pass that writes each version of each resource.
using Writers = std::map<std::pair<std::uint32_t, std::uint32_t>, std::size_t>;

struct Dependencies {
  std::vector<Edge> data;   ///< The later pass needs what the earlier one wrote.
  std::vector<Edge> reuse;  ///< The later pass overwrites what the earlier one reads.
};

bool fits(Access access, const ResourceInfo& resource) {
  const AccessTraits traits = traits_of(access);
  if (access == Access::Present || access == Access::HostRead) {
    return resource.imported && resource.is_image() == (access == Access::Present);
  }
  return (resource.is_image() ? traits.image_usage : traits.buffer_usage) != 0;
}

Status check_uses(const FrameGraph& graph, const Pass& pass) {
  const ResourceInfo* first_target = nullptr;
  for (const Use& use : pass.uses) {
    if (use.resource.index >= graph.resources().size()) {
      return fail("pass \"{}\" uses a resource that is not in the graph", pass.name);
    }
    const ResourceInfo& resource = graph.resources()[use.resource.index];
    if (!fits(use.access, resource)) {
      return fail("pass \"{}\" uses \"{}\" in a way that does not fit its kind", pass.name,
                  resource.name);
    }
    if (std::ranges::count(pass.uses, use.resource.index,
                           [](const Use& other) { return other.resource.index; }) > 1) {
      return fail("pass \"{}\" uses \"{}\" twice", pass.name, resource.name);
    }
    if (is_target(use.access)) {
      first_target = first_target != nullptr ? first_target : &resource;
      if (first_target->shape.size != resource.shape.size) {
        return fail("pass \"{}\" draws to \"{}\" and \"{}\", which differ in size", pass.name,
                    first_target->name, resource.name);
      }
    }
  }
  return {};
}

Result<Writers> find_writers(const FrameGraph& graph) {
  Writers writers;
  for (std::size_t index = 0; index < graph.passes().size(); ++index) {
    const Pass& pass = graph.passes()[index];
    HELIO_TRY(check_uses(graph, pass));
    for (const auto& [resource, access] : pass.uses) {
      if (!is_write(access)) {
        continue;
      }
      const auto [entry, added] = writers.insert({{resource.index, resource.version}, index});
      if (!added) {
        return fail("passes \"{}\" and \"{}\" both write version {} of \"{}\"",
                    graph.passes()[entry->second].name, pass.name, resource.version,
                    graph.resources()[resource.index].name);
      }
    }
  }
  return writers;
}

Result<Dependencies> find_dependencies(const FrameGraph& graph, const Writers& writers) {
  Dependencies found;
  for (std::size_t pass = 0; pass < graph.passes().size(); ++pass) {
    for (const auto& [resource, access] : graph.passes()[pass].uses) {
      if (is_write(access) && resource.version == 0) {
        continue;
      }
      const ResourceInfo& info = graph.resources()[resource.index];
      const std::uint32_t needed = resource.version - (is_write(access) ? 1 : 0);
      if (const auto writer = writers.find({resource.index, needed}); writer != writers.end()) {
        found.data.push_back({writer->second, pass});
      } else if (needed != 0 || !info.imported || (info.is_image() && !info.kept)) {
        return fail("pass \"{}\" needs version {} of \"{}\", which no pass writes",
                    graph.passes()[pass].name, needed, info.name);
      }
      const auto next = writers.find({resource.index, needed + 1});
      if (next != writers.end() && next->second != pass) {
        found.reuse.push_back({pass, next->second});
      }
    }
  }
  return found;
}

Result<std::vector<std::size_t>> order_passes(const FrameGraph& graph,
                                              const Dependencies& dependencies) {
  std::vector<Edge> edges = dependencies.data;
  edges.insert(edges.end(), dependencies.reuse.begin(), dependencies.reuse.end());
  auto order = topological_order(graph.passes().size(), edges);
  if (!order) {
    return fail("passes need each other: {}", order.error().describe([&](std::size_t pass) {
      return std::string(graph.passes()[pass].name);
    }));
  }
  return *std::move(order);
}

/// The passes in `order` whose work is seen outside the frame, and those that they need.
std::vector<Step> cull_passes(const FrameGraph& graph, std::span<const std::size_t> order,
                              std::span<const Edge> data) {
  const auto leaves_the_frame = [&](const Use& use) {
    return use.access == Access::Present || use.access == Access::HostRead ||
           (is_write(use.access) && graph.resources()[use.resource.index].imported);
  };
  std::vector<bool> needed(order.size());
  std::vector<Step> steps;
  for (const std::size_t pass : std::views::reverse(order)) {
    if (needed[pass] || std::ranges::any_of(graph.passes()[pass].uses, leaves_the_frame)) {
      steps.push_back({pass});
      for (const Edge& edge : data) {
        needed[edge.before] = needed[edge.before] || edge.after == pass;
      }
    }
  }
  std::ranges::reverse(steps);
  return steps;
}

/// What has happened to a resource since, and including, its last write or change of layout.
struct History {
  VkPipelineStageFlags2 write_stages = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT;
  VkAccessFlags2 write_access = VK_ACCESS_2_MEMORY_WRITE_BIT;
  VkPipelineStageFlags2 read_stages = 0;
  std::uint32_t visible_to = 0;  ///< A bit for each `Access` that can already see that write.
  VkImageLayout layout = VK_IMAGE_LAYOUT_UNDEFINED;
};

constexpr AccessTraits at_rest{.stages = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                               .reads = VK_ACCESS_2_SHADER_READ_BIT,
                               .layout = traits_of(Access::GraphicsRead).layout};

/// Gives what each resource has come to.
std::vector<History> place_barriers(const FrameGraph& graph, std::span<Step> steps) {
  std::vector<History> histories(graph.resources().size());
  for (Step& step : steps) {
    for (const auto& [resource, access] : graph.passes()[step.pass].uses) {
      History& history = histories[resource.index];
      if (graph.resources()[resource.index].kept && history.layout == VK_IMAGE_LAYOUT_UNDEFINED &&
          (!is_write(access) || resource.version != 0)) {
        history.layout = at_rest.layout;
      }
      const AccessTraits traits = traits_of(access);
      const std::uint32_t bit = 1U << std::to_underlying(access);
      Barrier barrier{.resource = resource.index,
                      .from_stages = history.write_stages,
                      .from_access = history.write_access,
                      .to_stages = traits.stages,
                      .to_access = traits.reads | traits.writes,
                      .from_layout = history.layout,
                      .to_layout = graph.resources()[resource.index].is_image() ? traits.layout
                                                                                : history.layout};
      if (is_write(access) || barrier.to_layout != barrier.from_layout) {
        barrier.from_stages |= history.read_stages;
        history = {traits.stages, traits.writes, 0, is_write(access) ? 0 : bit, barrier.to_layout};
      } else if ((history.visible_to & bit) == 0) {
        history.read_stages |= traits.stages;
        history.visible_to |= bit;
      } else {
        continue;
      }
      step.barriers.push_back(barrier);
    }
  }
  return histories;
}

std::vector<Barrier> put_to_rest(const FrameGraph& graph, std::span<const History> histories) {
  std::vector<Barrier> barriers;
  for (std::uint32_t index = 0; index < histories.size(); ++index) {
    const History& last = histories[index];
    if (graph.resources()[index].kept && last.layout != VK_IMAGE_LAYOUT_UNDEFINED &&
        last.layout != at_rest.layout) {
      barriers.push_back({index, last.write_stages | last.read_stages, last.write_access,
                          at_rest.stages, at_rest.reads, last.layout, at_rest.layout});
    }
  }
  return barriers;
}

std::vector<Transient> find_lifetimes(const FrameGraph& graph, std::span<const Step> steps) {
  std::vector<Transient> transients;
  for (std::size_t step = 0; step < steps.size(); ++step) {
    for (const auto& [resource, access] : graph.passes()[steps[step].pass].uses) {
      const ResourceInfo& info = graph.resources()[resource.index];
      if (info.imported) {
        continue;
      }
      auto found = std::ranges::find(transients, resource.index, &Transient::resource);
      if (found == transients.end()) {
        found = transients.insert(found, {.resource = resource.index, .first_step = step});
      }
      const AccessTraits traits = traits_of(access);
      found->usage |= info.is_image() ? traits.image_usage : traits.buffer_usage;
      found->last_step = step;
    }
  }
  return transients;
}

}  // namespace

VkDeviceSize FramePlan::heap_bytes() const {
  return std::ranges::fold_left(heaps, VkDeviceSize{0}, [](VkDeviceSize sum, const HeapPlan& heap) {
    return sum + heap.needs.size;
  });
}

VkDeviceSize FramePlan::unshared_bytes() const {
  return std::ranges::fold_left(std::views::transform(transients, &Transient::size),
                                VkDeviceSize{0}, std::plus());
}

Result<FramePlan> plan_frame(const FrameGraph& graph, const MeasureMemory& measure) {
  const Writers writers = HELIO_TRY(find_writers(graph));
  const Dependencies dependencies = HELIO_TRY(find_dependencies(graph, writers));
  const std::vector<std::size_t> order = HELIO_TRY(order_passes(graph, dependencies));
  FramePlan plan;
  plan.steps = cull_passes(graph, order, dependencies.data);
  plan.closing = put_to_rest(graph, place_barriers(graph, plan.steps));
  plan.transients = find_lifetimes(graph, plan.steps);
  plan.heaps = detail::alias_memory(graph, plan.transients, measure);
  return plan;
}

}  // namespace helio::gpu
