#include "helio/cook/detail/task.hpp"

#include <algorithm>

#include "helio/cook/detail/sidecar.hpp"
#include "helio/core/convert.hpp"
#include "helio/core/serialize.hpp"

namespace helio::cooking {
namespace {

/// For an importer that gives no estimate: text that is parsed grows about this much.
constexpr std::uint64_t memory_for_each_byte = 16;

struct Settings {
  std::optional<Instance> values;  ///< None if the importer has none.
  std::uint64_t hash = 0;
};

Result<Settings> read_settings(const Project& project, const Source& source) {
  const std::string path = sidecar_path(source.path);
  Value written;
  if (source.sidecar_hash != 0) {
    const HashedFile file = HELIO_TRY(project.files.read(path));
    written = HELIO_TRY(parse_sidecar(as_text(file.bytes), path)).settings;
  }
  const Type* const type = source.importer->settings;
  if (type == nullptr) {
    if (!written.is_null() && written != Value(Value::Object())) {
      return fail_at(path, written.place, "a {} has no settings", source.importer->type);
    }
    return Settings();
  }
  Settings settings;
  void* const values = settings.values.emplace(*type).data();
  if (!written.is_null()) {
    HELIO_TRY(in_file(path, from_value(*type, values, written, "settings")));
  }
  ByteWriter out;
  write_binary(*type, values, out);
  settings.hash = hash_bytes(out.bytes());
  return settings;
}

/// Empty if the last import still holds for the inputs of `now`.
std::string why_stale(const Project& project, const Trace& last, const Inputs& now) {
  if (last.work.outputs.empty()) {
    return last.path.empty() ? "it has not been cooked here" : "it failed last time";
  }
  if (last.inputs.source != now.source) {
    return "its content changed";
  }
  if (last.inputs.importer != now.importer) {
    return "its importer changed";
  }
  if (last.inputs.settings != now.settings) {
    return "its settings changed";
  }
  for (const auto& [question, answer] : last.work.answers) {
    if (project.answer(question) != answer) {
      return project.describe_change(question);
    }
  }
  const auto intact = [&](const Output& output) { return project.cache.holds(output.content); };
  return std::ranges::all_of(last.work.outputs, intact) ? ""
                                                        : "its cooked data was missing or damaged";
}

Status find_staleness(const Project& project, Task& task) {
  const Source& source = *task.source;
  Trace& trace = task.trace;
  Inputs now{source.guid, trace.work.outputs.empty() ? 0 : project.files.hash_of(source.path),
             trace.inputs.settings, task.importer_hash};
  if (trace.sidecar_hash != source.sidecar_hash || trace.inputs.importer != now.importer) {
    now.settings = HELIO_TRY(read_settings(project, source)).hash;
  }
  task.reason = why_stale(project, trace, now);
  if (task.reason.empty()) {
    return {};
  }
  task.state = Task::State::Stale;
  task.earlier = std::exchange(trace, {.inputs = now}).work;
  const HashedFile file = HELIO_TRY(project.files.read(source.path));
  trace.inputs.source = file.hash;
  HELIO_TRY(refuse_pointer_file(file.bytes));
  const auto estimate = source.importer->memory;
  task.memory =
      estimate != nullptr ? estimate(file.bytes) : file.bytes.size() * memory_for_each_byte;
  return {};
}

Status run_importer(const Project& project, Task& task) {
  const Source& source = *task.source;
  const Settings settings = HELIO_TRY(read_settings(project, source));
  const HashedFile file = HELIO_TRY(project.files.read(source.path));
  // Either may have been saved again since it was examined.
  task.trace.inputs.settings = settings.hash;
  task.trace.inputs.source = file.hash;
  Import import(project, source.guid, file.bytes,
                settings.values ? settings.values->data() : nullptr, task.trace.work, task.earlier);
  HELIO_TRY(source.importer->run(import));
  return project.cache.log(task.trace);
}

/// The trace keeps only what is needed to know the file again, should it move.
void fail_task(const Project& project, Task& task, const Error& error) {
  task.state = Task::State::Failed;
  task.fault = error.in(task.source->path);
  task.trace.work = {};
  task.trace.inputs = {task.source->guid, project.files.hash_of(task.source->path)};
}

}  // namespace

Status refuse_pointer_file(ByteSpan source) {
  return as_text(source).starts_with("version https://git-lfs.")
             ? fail("this is a Git LFS pointer, not the file itself; run `git lfs pull`")
             : Status();
}

void examine(const Project& project, Task& task) {
  const Source& source = *task.source;
  if (const Status status = source.fault ? Failure(*source.fault) : find_staleness(project, task);
      !status) {
    fail_task(project, task, status.error());
  }
  task.trace.path = source.path;
  task.trace.sidecar_hash = source.sidecar_hash;
  task.trace.former_paths = source.former_paths;
}

void import_task(const Project& project, Task& task) {
  task.state = Task::State::Cooked;
  if (const Status status = run_importer(project, task); !status) {
    fail_task(project, task, status.error());
  }
}

}  // namespace helio::cooking
