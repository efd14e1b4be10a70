// Draws the schedule.
#include <set>

#include "helio/core/dot.hpp"
#include "helio/sim/schedule.hpp"

namespace helio {
namespace {

std::string dot_access_line(std::string_view verb, const AccessList& types) {
  constexpr std::size_t names_per_line = 3;
  std::string line;
  for (std::size_t index = 0; index < types.size(); ++index) {
    line += index == 0                    ? text("<br/><i>{}</i>  ", verb)
            : index % names_per_line == 0 ? ",<br/>"
                                          : ", ";
    line += dot_escaped(types[index].name);
  }
  return line;
}

std::string dot_attributes(const System& system) {
  const std::string name = dot_escaped(system.name) + " ";
  if (!system.run) {
    return text("label=<{}>, shape=ellipse, style=dashed", name);
  }
  if (system.exclusive()) {
    return text(R"(label=<<b>{}</b><br/><i>exclusive</i>>, fillcolor="#fbe3c8")", name);
  }
  return text("label=<<b>{}</b>{}{}>", name, dot_access_line("reads", system.reads),
              dot_access_line("writes", system.writes));
}

}  // namespace

std::string Schedule::to_dot() const {
  std::string dot =
      "digraph schedule {\n"
      "  graph [fontname=Helvetica, style=rounded, color=gray60];\n"
      "  node [fontname=Helvetica, fontsize=11, shape=box, style=filled, fillcolor=\"#dcebf7\"];\n";
  for (std::size_t phase = 0; phase < plans_.size(); ++phase) {
    const Plan& plan = plans_[phase];
    dot += text("  subgraph cluster_{0} {{\n    label={0};\n", phase_names[phase]);
    if (plan.systems.empty()) {
      // A cluster with no node is not drawn.
      dot += text("    s{} [label=\"no systems\", shape=plain, style=solid];\n", phase);
    }
    for (std::size_t index = 0; index < plan.systems.size(); ++index) {
      dot += text("    s{}_{} [{}];\n", phase, index, dot_attributes(plan.systems[index]));
    }
    std::set<std::pair<std::size_t, std::size_t>> drawn;
    for (const Edge& edge : plan.edges) {
      if (drawn.emplace(edge.before, edge.after).second) {
        dot += text("    s{0}_{1} -> s{0}_{2};\n", phase, edge.before, edge.after);
      }
    }
    dot += "  }\n";
  }
  return dot + "}\n";
}

}  // namespace helio
