// Draws a frame graph.
#include <algorithm>
#include <map>

#include "helio/core/dot.hpp"
#include "helio/gpu/frame_plan.hpp"

namespace helio::gpu {
namespace {

std::string dot_passes(const FrameGraph& graph, const FramePlan& plan) {
  std::string dot;
  for (std::size_t pass = 0; pass < graph.passes().size(); ++pass) {
    const std::string name = dot_escaped(graph.passes()[pass].name);
    const auto step = std::ranges::find(plan.steps, pass, &Step::pass);
    dot += step == plan.steps.end()
               ? text("  p{} [label=<{} <i>culled</i>>, style=dashed, color=gray60];\n", pass, name)
               : text("  p{} [label=<{}. <b>{} </b>>];\n", pass, step - plan.steps.begin(), name);
  }
  return dot;
}

/// An edge for each two passes, with all that the later takes from the earlier.
std::string dot_flows(const FrameGraph& graph) {
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::size_t> writers;
  for (std::size_t pass = 0; pass < graph.passes().size(); ++pass) {
    for (const auto& [resource, access] : graph.passes()[pass].uses) {
      if (is_write(access)) {
        writers[{resource.index, resource.version}] = pass;
      }
    }
  }
  std::map<std::pair<std::size_t, std::size_t>, std::string> flows;
  for (std::size_t pass = 0; pass < graph.passes().size(); ++pass) {
    for (const auto& [resource, access] : graph.passes()[pass].uses) {
      const std::uint32_t taken = resource.version - (is_write(access) ? 1 : 0);
      if (const auto writer = writers.find({resource.index, taken}); writer != writers.end()) {
        flows[{writer->second, pass}] +=
            text(" {}<br/>", dot_escaped(graph.resources()[resource.index].name));
      }
    }
  }
  std::string dot;
  for (const auto& [passes, label] : flows) {
    dot += text("  p{} -> p{} [label=<{}>];\n", passes.first, passes.second, label);
  }
  return dot;
}

/// A row for each transient, and a column for each step.
std::string dot_lifetimes(const FrameGraph& graph, const FramePlan& plan) {
  const VkDeviceSize shared = plan.heap_bytes();
  const VkDeviceSize unshared = std::max<VkDeviceSize>(plan.unshared_bytes(), 1);
  std::string dot = text(
      "  memory [shape=plain, style=solid, label=<<table border=\"0\" cellspacing=\"1\">\n"
      "    <tr><td colspan=\"{}\"><b>Transients take {} bytes, and would take {} unaliased: "
      "{:.1f}% is saved</b></td></tr>\n"
      "    <tr><td></td><td>bytes</td><td>heap</td><td>offset</td>",
      4 + plan.steps.size(), shared, plan.unshared_bytes(),
      100 - 100 * static_cast<double>(shared) / static_cast<double>(unshared));
  for (std::size_t step = 0; step < plan.steps.size(); ++step) {
    dot += text(R"(<td width="18">{}</td>)", step);
  }
  dot += "</tr>\n";
  for (const Transient& transient : plan.transients) {
    const ResourceInfo& info = graph.resources()[transient.resource];
    dot += text(R"(    <tr><td align="left">{})", dot_escaped(info.name));
    dot += info.is_image() ? text(" {}x{}</td>", info.shape.size.width, info.shape.size.height)
                           : "</td>";
    for (const std::uint64_t number : {transient.size, transient.heap, transient.offset}) {
      dot += text(R"(<td align="right">{}</td>)", number);
    }
    for (std::size_t step = 0; step < plan.steps.size(); ++step) {
      const bool alive = step >= transient.first_step && step <= transient.last_step;
      dot += text(R"(<td bgcolor="{}"></td>)", alive ? "#5b9bd5" : "#f2f2f2");
    }
    dot += "</tr>\n";
  }
  return dot + "  </table>>];\n";
}

}  // namespace

std::string to_dot(const FrameGraph& graph, const FramePlan& plan) {
  return "digraph frame {\n"
         "  graph [fontname=Helvetica, pack=true, ranksep=0.2];\n"
         "  node [fontname=Helvetica, fontsize=11, shape=box, style=filled, "
         "fillcolor=\"#dcebf7\"];\n"
         "  edge [fontname=Helvetica, fontsize=9, color=gray50];\n" +
         dot_passes(graph, plan) + dot_flows(graph) + dot_lifetimes(graph, plan) + "}\n";
}

}  // namespace helio::gpu
