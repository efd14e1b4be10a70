#include "helio/cook/detail/cook_run.hpp"

#include <algorithm>

#include "helio/cook/detail/budget.hpp"
#include "helio/cook/team/team_cache.hpp"

namespace helio::cooking {
namespace {

class CookRun : CookSetup {
 public:
  explicit CookRun(const CookSetup& setup)
      : CookSetup(setup),
        sources_(identify_sources(project, importers, file.start_scene_path, log)) {
    if (!options.cache.url.empty()) {
      team_.emplace(project, options, log, [this] { count_one(); });
    }
  }

  Result<CookReport> run(const CookedProject::Visit& visit) && {
    for (std::string& warning : sources_.warnings) {
      warn(std::move(warning));
    }
    HELIO_TRY(plan());
    for (const Stage stage :
         {Stage::Shaders, Stage::Models, Stage::Materials, Stage::Rest, Stage::Scenes}) {
      run_stage(stage);
    }
    HELIO_TRY(fill_catalog());
    report_on_tasks();
    catalog_.project_name = file.name;
    catalog_.limits = file.limits();
    if (const Status found = find_start_scene(); !found) {
      log.fault(found.error());
      ++report_.failed;
    }
    remember();
    HELIO_TRY(project.cache.publish(catalog_, calendar_time()));
    if (std::optional<FilesSeen> seen = project.files.seen();
        seen && report_.failed == 0 && (!team_ || team_->in_step())) {
      HELIO_TRY(project.cache.save_summary({hash, *std::move(seen), tasks_.size(), warnings_}));
    }
    if (visit) {
      HELIO_TRY(visit({project, catalog_}));
    }
    return std::move(report_);
  }

 private:
  Status plan() {
    std::vector<std::uint64_t> hashes(importers.size());
    std::ranges::transform(importers, hashes.begin(), hash_importer);
    std::map<Guid, Trace>& traces = project.cache.history.traces;
    tasks_.reserve(sources_.files.size());
    for (const Source& source : sources_.files) {
      HELIO_TRY(project.known.add({.guid = source.guid,
                                   .path = source.path,
                                   .type = std::string(source.importer->type),
                                   .former_paths = source.former_paths}));
      Task& task = tasks_.emplace_back(&source, hashes[source.importer - importers.data()]);
      if (const auto last = traces.find(source.guid); last != traces.end() && !source.fault) {
        task.trace = std::move(last->second);
      }
    }
    return {};
  }

  void run_stage(Stage stage) {
    std::vector<Task*> due;
    for (Task& task : tasks_) {
      if (task.source->importer->stage == stage) {
        due.push_back(&task);
      }
    }
    examine_all(due);
    if (team_) {
      team_->fetch(due);
    }
    import_stale(due);
    if (team_) {
      team_->share(due);
    }
    for (Task* const task : due) {
      if (const Status listed = list_outputs(*task); !listed) {
        task->state = Task::State::Failed;
        task->fault = listed.error();
      }
    }
  }

  void examine_all(std::span<Task* const> tasks) {
    const auto examine_one = [&](std::size_t index, std::size_t /*end*/) {
      examine(project, *tasks[index]);
      if (tasks[index]->state != Task::State::Stale) {
        count_one();
      }
    };
    project.jobs.parallel_for(tasks.size(), 1, examine_one, "examine");
  }

  void import_stale(std::vector<Task*> tasks) {
    std::erase_if(tasks, [](const Task* task) { return task->state != Task::State::Stale; });
    std::vector<std::uint64_t> costs(tasks.size());
    std::ranges::transform(tasks, costs.begin(), &Task::memory);
    run_within_budget(project.jobs, costs, options.memory_budget, [&](std::size_t index) {
      import_task(project, *tasks[index]);
      count_one();
    });
  }

  /// Shows the task's assets and requests to later stages.
  Status list_outputs(const Task& task) {
    for (const Output& output : task.trace.work.outputs) {
      if (!output.part.empty()) {
        HELIO_TRY(project.known.add(record_of(*project.known.find(task.source->guid), output)));
      }
      project.outputs[part_guid(task.source->guid, output.part)] = &output;
    }
    for (const PartRequest& request : task.trace.work.requests) {
      project.requested_parts[request.source].insert(request.part);
    }
    return {};
  }

  Status fill_catalog() {
    for (const Task& task : tasks_) {
      for (const Output& output : task.trace.work.outputs) {
        AssetRecord record = record_of(*project.known.find(task.source->guid), output);
        if (&project.output_of(record.guid) == &output) {
          project.drop_streaming_needs(record);
          HELIO_TRY(catalog_.add(std::move(record)));
        }
      }
    }
    return {};
  }

  /// In order of path, whatever order the work was done in.
  void report_on_tasks() {
    std::set<std::string> said;  // A fault in a prefab is that of every scene which uses it.
    for (Task& task : tasks_) {
      for (const Error& warning : task.trace.work.warnings) {
        warn(warning.in(task.source->path).describe());
      }
      if (task.state == Task::State::Failed) {
        ++report_.failed;
        if (said.insert(task.fault.describe()).second) {
          log.fault(task.fault);
        }
      } else if (task.state == Task::State::Cooked) {
        report_.cooked_paths.push_back(task.source->path);
        report_.reasons.push_back(std::move(task.reason));
      } else {
        ++report_.up_to_date;
        report_.fetched += task.state == Task::State::Fetched ? 1 : 0;
      }
    }
  }

  Status find_start_scene() {
    if (file.start_scene_place.line == 0) {
      return {};
    }
    const auto at_reference = [&](std::string_view message) {
      return fail_at(project_file_name, file.start_scene_place, "start_scene: {}", message);
    };
    const Result<const AssetRecord*> scene =
        project.resolve(file.start_scene, file.start_scene_path, asset_type::scene);
    if (!scene) {
      return at_reference(scene.error().message);
    }
    if (const std::string moved = moved_warning(file.start_scene, file.start_scene_path, **scene);
        !moved.empty()) {
      warn(at_reference(moved).error().describe());
    }
    catalog_.start_scene = (*scene)->guid;
    return {};
  }

  void remember() {
    std::map<Guid, Trace>& traces = project.cache.history.traces;
    std::map<Guid, Trace> before = std::exchange(traces, {});
    for (const Guid orphan : sources_.orphans) {
      traces.insert(before.extract(orphan));
    }
    for (Task& task : tasks_) {
      if (!task.source->fault) {
        traces.emplace(task.source->guid, std::move(task.trace));
      }
    }
  }

  /// For a warning that every cook gives until its cause is gone.
  void warn(std::string line) { log.warn(warnings_.emplace_back(std::move(line))); }

  void count_one() {
    if (options.progress) {
      options.progress(++done_, tasks_.size());
    }
  }

  Sources sources_;
  std::vector<Task> tasks_;
  std::optional<TeamCache> team_;
  std::atomic<std::size_t> done_ = 0;
  Catalog catalog_;
  CookReport report_;
  std::vector<std::string> warnings_;
};

}  // namespace

Result<CookReport> run_cook(const CookSetup& setup, const CookedProject::Visit& visit) {
  return CookRun(setup).run(visit);
}

}  // namespace helio::cooking
