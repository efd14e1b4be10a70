#include "helio/sim/schedule.hpp"

#include <algorithm>
#include <span>

#include "helio/jobs/task_graph.hpp"

namespace helio {
namespace {

Result<std::vector<Edge>> stated_edges(std::span<const System> systems) {
  std::vector<std::string_view> names(systems.size());
  std::ranges::transform(systems, names.begin(), &System::name);
  const auto index_of = [&](std::string_view name, const System& asker) -> Result<std::size_t> {
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) {
      return fail(R"(the system "{}" is ordered against "{}", which is not in its phase{})",
                  asker.name, name, suggest(name, names));
    }
    return found - names.begin();
  };

  std::vector<Edge> edges;
  for (std::size_t index = 0; index < systems.size(); ++index) {
    const System& system = systems[index];
    if (index_of(system.name, system) != index) {
      return fail("two systems are named \"{}\"", system.name);
    }
    for (const std::string_view name : system.after) {
      edges.push_back({HELIO_TRY(index_of(name, system)), index});
    }
    for (const std::string_view name : system.before) {
      edges.push_back({index, HELIO_TRY(index_of(name, system))});
    }
  }
  return edges;
}

/// Which systems come before which, directly or through others.
class Precedence {
 public:
  Precedence(std::span<const std::size_t> order, std::span<const Edge> edges)
      : earlier_(order.size(), std::vector<bool>(order.size())) {
    for (const std::size_t system : order) {
      for (const Edge& edge : edges) {
        if (edge.after != system) {
          continue;
        }
        earlier_[system][edge.before] = true;
        for (const std::size_t other : order) {
          earlier_[system][other] = earlier_[system][other] || earlier_[edge.before][other];
        }
      }
    }
  }

  [[nodiscard]] bool precedes(std::size_t first, std::size_t second) const {
    return earlier_[second][first];
  }

 private:
  std::vector<std::vector<bool>> earlier_;
};

/// Why the two cannot run at once. Empty if they can.
std::string clash(const System& first, const System& second) {
  if (first.exclusive() && second.exclusive()) {
    return "neither declares reads or writes, so both may touch anything";
  }
  if (first.exclusive() || second.exclusive()) {
    return text("\"{}\" declares no reads or writes, so it may touch anything",
                first.exclusive() ? first.name : second.name);
  }
  std::string reasons;
  const auto note = [&](const std::string& reason) {
    reasons += (reasons.empty() ? "" : "; ") + reason;
  };
  const auto note_reads = [&](const System& writer, const System& reader) {
    for (const AccessedType& type : writer.writes) {
      if (reader.may_read(type.id) && !reader.may_write(type.id)) {
        note(text(R"("{}" writes {}, which "{}" reads)", writer.name, type.name, reader.name));
      }
    }
  };
  for (const AccessedType& type : first.writes) {
    if (second.may_write(type.id)) {
      note(text("both write {}", type.name));
    }
  }
  note_reads(first, second);
  note_reads(second, first);
  return reasons;
}

Status check_conflicts(std::span<const System> systems, std::span<const std::size_t> order,
                       const Precedence& precedence) {
  for (std::size_t place = 0; place < order.size(); ++place) {
    for (const std::size_t earlier : order.first(place)) {
      if (precedence.precedes(earlier, order[place])) {
        continue;
      }
      const System& first = systems[earlier];
      const System& second = systems[order[place]];
      if (const std::string why = clash(first, second); !why.empty()) {
        return fail(
            R"(the systems "{0}" and "{1}" of {2} conflict and have no order: {3}. )"
            R"(Add "{0}" to the `after` or `before` of "{1}"{4})",
            first.name, second.name, phase_names[std::to_underlying(first.phase)], why,
            first.exclusive() || second.exclusive() ? ", or declare what each touches" : "");
      }
    }
  }
  return {};
}

/// Cuts `order` wherever all that is before the cut precedes all that is after it.
std::vector<std::vector<std::size_t>> cut_into_stages(std::span<const std::size_t> order,
                                                      const Precedence& precedence) {
  std::vector<std::vector<std::size_t>> stages;
  std::size_t stage_end = 0;
  for (std::size_t place = 0; place < order.size(); ++place) {
    if (place >= stage_end) {
      stages.emplace_back();
    }
    stages.back().push_back(order[place]);
    for (std::size_t later = place + 1; later < order.size(); ++later) {
      if (!precedence.precedes(order[place], order[later])) {
        stage_end = std::max(stage_end, later + 1);
      }
    }
  }
  return stages;
}

}  // namespace

Schedule::Schedule(JobPool& jobs) : jobs_(jobs) {}

Schedule::~Schedule() = default;

void Schedule::add(System system) {
  HELIO_ASSERT(!finished_, "a system was added after start-up");
  Plan& plan = plans_[std::to_underlying(system.phase)];
  plan.owners.push_back(Owner::named(system.name.substr(0, system.name.find('.'))));
  plan.systems.push_back(std::move(system));
}

Status Schedule::finish() {
  HELIO_ASSERT(!finished_, "a schedule was finished twice");
  for (Plan& plan : plans_) {
    HELIO_TRY(settle(plan));
  }
  finished_ = true;
  return {};
}

Status Schedule::settle(Plan& plan) {
  plan.edges = HELIO_TRY(stated_edges(plan.systems));
  auto order = topological_order(plan.systems.size(), plan.edges);
  if (!order) {
    return fail("these systems each wait for the next: {}. Take one out of an `after` or `before`",
                order.error().describe(
                    [&](std::size_t index) { return std::string(plan.systems[index].name); }));
  }
  const Precedence precedence(*order, plan.edges);
  std::erase_if(*order, [&](std::size_t index) { return !plan.systems[index].run; });
  HELIO_TRY(check_conflicts(plan.systems, *order, precedence));

  plan.stages.clear();
  for (std::vector<std::size_t>& members : cut_into_stages(*order, precedence)) {
    Stage& stage = plan.stages.emplace_back(std::move(members));
    if (stage.systems.size() == 1 || jobs_.threads() == 1) {
      continue;
    }
    stage.graph = std::make_unique<TaskGraph>();
    for (const std::size_t system : stage.systems) {
      // The task has no name, as the system has a scope of its own in the trace.
      const auto task = stage.graph->add({}, [this, &plan, system] { run_system(plan, system); });
      for (TaskGraph::Task earlier = 0; earlier < task; ++earlier) {
        if (precedence.precedes(stage.systems[earlier], system)) {
          stage.graph->order(earlier, task);
        }
      }
    }
    HELIO_TRY(stage.graph->finish());
  }
  return {};
}

void Schedule::run(Phase phase) const {
  HELIO_ASSERT(finished_, "a phase ran before start-up");
  const TraceScope scope(jobs_.trace(), phase_names[std::to_underlying(phase)], ScopeKind::Phase);
  const Plan& plan = plans_[std::to_underlying(phase)];
  for (const Stage& stage : plan.stages) {
    if (stage.graph && !observer_) {
      stage.graph->run(jobs_);
      continue;
    }
    for (const std::size_t system : stage.systems) {
      run_system(plan, system);
    }
  }
}

void Schedule::run_system(const Plan& plan, std::size_t index) const {
  const System& system = plan.systems[index];
  const OwnerScope owner(plan.owners[index]);
  const TraceScope scope(jobs_.trace(), system.name, ScopeKind::System);
  const WritePermit permit(system.name, system.exclusive() ? nullptr : &system.writes);
  if (observer_) [[unlikely]] {
    running_ = system.name;
    system.run();
    observer_(std::exchange(running_, {}));
    return;
  }
  system.run();
}

}  // namespace helio
