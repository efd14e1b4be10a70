#include "helio/cook/cook.hpp"

#include <algorithm>

#include "helio/cook/detail/project_file.hpp"
#include "helio/cook/detail/sidecar.hpp"
#include "helio/cook/detail/sources.hpp"
#include "helio/core/convert.hpp"
#include "helio/core/serialize.hpp"
#include "helio/core/version.hpp"

namespace helio {
namespace cooking {
namespace {

/// One source file's share of a cook.
struct Task {
  const Source* source;
  std::uint64_t importer_hash;
  Trace trace;  ///< The last one, until it is found out of date.
  bool imported = false;
  std::optional<Error> fault;
};

std::uint64_t hash_importer(const Importer& importer) {
  const std::uint64_t settings = importer.settings != nullptr ? fingerprint(*importer.settings) : 0;
  return hash_text(text("{} {} {}", version(), importer.type, importer.version), settings);
}

bool is_up_to_date(const Project& project, const Task& task) {
  const Trace& trace = task.trace;
  const auto unchanged = [&](const auto& asked) {
    return project.answer(asked.first) == asked.second;
  };
  const auto intact = [&](const Output& output) { return project.cache.holds(output.content); };
  return !trace.outputs.empty() && trace.importer_hash == task.importer_hash &&
         trace.sidecar_hash == task.source->sidecar_hash &&
         trace.source_hash == project.files.hash_of(task.source->path) &&
         std::ranges::all_of(trace.answers, unchanged) &&
         std::ranges::all_of(trace.outputs, intact);
}

Result<Value> read_settings(const Project& project, const Source& source) {
  if (source.sidecar_hash == 0) {
    return Value();
  }
  const std::string path = sidecar_path(source.path);
  const HashedFile file = HELIO_TRY(project.files.read(path));
  return HELIO_TRY(parse_sidecar(as_text(file.bytes), path)).settings;
}

Status run_importer(const Project& project, const Source& source, Trace& trace) {
  const HashedFile file = HELIO_TRY(project.files.read(source.path));
  trace.source_hash = file.hash;
  if (as_text(file.bytes).starts_with("version https://git-lfs.")) {
    return fail("this is a Git LFS pointer, not the file itself; run `git lfs pull`");
  }
  const Importer& importer = *source.importer;
  const Value written = HELIO_TRY(read_settings(project, source));
  std::optional<Instance> settings;
  if (importer.settings != nullptr) {
    settings.emplace(*importer.settings);
  }
  if (settings && !written.is_null()) {
    HELIO_TRY(in_file(sidecar_path(source.path),
                      from_value(settings->type(), settings->data(), written, "settings")));
  } else if (!written.is_null() && written != Value(Value::Object())) {
    return fail_at(sidecar_path(source.path), written.place, "a {} has no settings", importer.type);
  }
  Import import(project, source.guid, file.bytes, settings ? settings->data() : nullptr, trace);
  return importer.run(import);
}

void bring_up_to_date(const Project& project, Task& task) {
  const Source& source = *task.source;
  if (!task.fault && !is_up_to_date(project, task)) {
    task.imported = true;
    task.trace = {.sidecar_hash = source.sidecar_hash, .importer_hash = task.importer_hash};
    if (const Status status = run_importer(project, source, task.trace); !status) {
      task.fault = status.error().in(source.path);
      // Only what is needed to know the file again, should it move.
      task.trace = {.source_hash = task.trace.source_hash, .sidecar_hash = source.sidecar_hash};
    }
  }
  task.trace.path = source.path;
}

/// Adds the task's assets to the catalog, and shows its parts and requests to later stages.
Status list_outputs(const Task& task, Project& project, Catalog& catalog) {
  const Source& source = *task.source;
  for (const Output& output : task.trace.outputs) {
    AssetRecord record{part_guid(source.guid, output.part), source.path, output.type,
                       output.content, output.dependencies};
    if (!output.part.empty()) {
      record.path.append("#").append(output.part);
      HELIO_TRY(project.known.add(record));
    }
    HELIO_TRY(catalog.add(std::move(record)));
  }
  for (const PartRequest& request : task.trace.requests) {
    project.requested_parts[request.source].insert(request.part);
  }
  return {};
}

void run_stage(Stage stage, std::span<Task> tasks, Project& project, Catalog& catalog,
               const std::function<void()>& count_one) {
  std::vector<Task*> due;
  for (Task& task : tasks) {
    if (task.source->importer->stage == stage) {
      due.push_back(&task);
    }
  }
  project.jobs.parallel_for(due.size(), 1, [&](std::size_t index, std::size_t /*end*/) {
    bring_up_to_date(project, *due[index]);
    count_one();
  });
  for (Task* const task : due) {
    if (const Status listed = list_outputs(*task, project, catalog); !listed) {
      task->fault = listed.error();
    }
  }
}

Result<std::vector<Task>> plan(const Sources& sources, std::span<const Importer> importers,
                               Project& project) {
  std::vector<std::uint64_t> hashes(importers.size());
  std::ranges::transform(importers, hashes.begin(), hash_importer);
  std::map<Guid, Trace>& traces = project.cache.history.traces;
  std::vector<Task> tasks;
  tasks.reserve(sources.files.size());
  for (const Source& source : sources.files) {
    HELIO_TRY(project.known.add({source.guid, source.path, std::string(source.importer->type)}));
    Task& task = tasks.emplace_back(&source, hashes[source.importer - importers.data()]);
    task.fault = source.fault;
    if (const auto last = traces.find(source.guid); last != traces.end() && !source.fault) {
      task.trace = std::move(last->second);
    }
  }
  return tasks;
}

/// In order of path, whatever order the work was done in.
CookReport report_on(std::span<const Task> tasks, Log& log) {
  CookReport report;
  std::set<std::string> said;  // A fault in a prefab is that of every scene which uses it.
  for (const Task& task : tasks) {
    for (const Error& warning : task.trace.warnings) {
      log.warn(warning.in(task.source->path).describe());
    }
    if (task.fault) {
      ++report.failed;
      if (said.insert(task.fault->describe()).second) {
        log.fault(*task.fault);
      }
    } else if (task.imported) {
      report.cooked_paths.push_back(task.source->path);
    } else {
      ++report.up_to_date;
    }
  }
  return report;
}

void remember(std::span<Task> tasks, std::span<const Guid> orphans, History& history) {
  std::map<Guid, Trace> before = std::exchange(history.traces, {});
  for (const Guid orphan : orphans) {
    history.traces.insert(before.extract(orphan));
  }
  for (Task& task : tasks) {
    if (!task.source->fault) {
      history.traces.emplace(task.source->guid, std::move(task.trace));
    }
  }
}

Result<Guid> find_start_scene(const ProjectFile& file, const Project& project, Log& log) {
  if (file.start_scene_place.line == 0) {
    return Guid();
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
    log.warn(at_reference(moved).error().describe());
  }
  return (*scene)->guid;
}

Result<std::vector<std::string>> list_assets(const Path& root) {
  std::vector<std::string> listing;
  if (is_folder(root / "assets")) {
    listing = HELIO_TRY(list_files(root / "assets"));
  }
  for (std::string& path : listing) {
    path.insert(0, assets_prefix);
  }
  return listing;
}

}  // namespace

Result<CookReport> cook_with(std::span<const Importer> importers, const Path& project,
                             const Registry& registry, JobPool& jobs, Log& log,
                             const CookOptions& options) {
  const ProjectFile file = HELIO_TRY(read_project_file(project));
  FileHashes hashes(project);
  Cache cache = HELIO_TRY(Cache::open(project, hashes));
  Project view{project, registry, jobs, hashes, cache, HELIO_TRY(list_assets(project))};

  const Sources sources = identify_sources(view, importers, log);
  std::vector<Task> tasks = HELIO_TRY(plan(sources, importers, view));
  Catalog catalog;
  std::atomic<std::size_t> done = 0;
  for (const Stage stage : {Stage::Models, Stage::Rest}) {
    run_stage(stage, tasks, view, catalog, [&] {
      if (options.progress) {
        options.progress(++done, tasks.size());
      }
    });
  }
  CookReport report = report_on(tasks, log);

  catalog.project_name = file.name;
  if (const Result<Guid> start = find_start_scene(file, view, log)) {
    catalog.start_scene = *start;
  } else {
    log.fault(start.error());
    ++report.failed;
  }
  remember(tasks, sources.orphans, cache.history);
  HELIO_TRY(cache.publish(catalog, calendar_time()));
  return report;
}

}  // namespace cooking

Path cooked_folder(const Path& project) {
  return project / cooking::cooked_subfolder;
}

Result<CookReport> cook_project(const Path& project, const Registry& registry, JobPool& jobs,
                                Log& log, const CookOptions& options) {
  using namespace cooking;
  const std::array importers = {input_importer(),  model_importer(), scene_importer(registry),
                                script_importer(), sound_importer(), texture_importer()};
  return cook_with(importers, project, registry, jobs, log, options);
}

}  // namespace helio
