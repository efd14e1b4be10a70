#include "helio/cook/team/team_cache.hpp"

#include <algorithm>

#include "helio/asset/asset_store.hpp"

namespace helio::cooking {
namespace {

constexpr long http_ok = 200;
constexpr long http_not_found = 404;
constexpr long http_too_large = 413;

Status check_status(long status, std::string_view method) {
  if (status / 100 == 2 || (status == http_not_found && method == "GET")) {
    return {};
  }
  return fail("it answered a {} with status {}{}", method, status,
              status == 401 || status == 403 ? "; see that HELIO_CACHE_TOKEN is right" : "");
}

std::string index_name(const Trace& trace) {
  return to_hex(trace.inputs.hash()) + ".index";
}

std::string result_name(std::uint64_t key) {
  return to_hex(key) + ".result";
}

}  // namespace

TeamCache::TeamCache(const Project& project, const CookOptions& options, Log& log,
                     std::function<void()> fetched)
    : project_(project),
      log_(log),
      fetched_(std::move(fetched)),
      address_(hash_text(options.cache.url)),
      client_(options.cache, options.memory_budget) {}

bool TeamCache::lacks(const Task& task) const {
  return task.state != Task::State::Failed && task.trace.shared_with != address_;
}

void TeamCache::fetch(std::span<Task* const> tasks) {
  indexes_.clear();
  if (!reading_) {
    return;
  }
  if (const Status status = fetch_indexes(tasks).and_then([&] { return fetch_results(tasks); });
      !status) {
    log_.warn(text("the team cache: {}; cooking without it", status.error().message));
    reading_ = false;
  }
}

Status TeamCache::fetch_indexes(std::span<Task* const> tasks) {
  std::vector<HttpRequest> requests;
  for (Task* const task : tasks) {
    const auto keep = [this, task](long status, ByteSpan answer) {
      if (std::optional<Index> index = decode_index(answer, task->trace.inputs)) {
        indexes_[task] = *std::move(index);
      } else if (status == http_ok) {
        note_damage(*task);
      }
      return check_status(status, "GET");
    };
    if (lacks(*task) && (writing_ || task->state == Task::State::Stale)) {
      requests.push_back({.name = index_name(task->trace), .size = max_index_size, .done = keep});
    }
  }
  return client_.run(requests);
}

Status TeamCache::fetch_results(std::span<Task* const> tasks) {
  const auto applies = [&](const IndexEntry& entry) {
    return std::ranges::all_of(entry.answers, [&](const auto& asked) {
      return project_.answer(asked.first) == asked.second;
    });
  };
  std::vector<HttpRequest> requests;
  for (Task* const task : tasks) {
    const Index& index = indexes_[task];
    const auto entry = std::ranges::find_if(index, applies);
    if (entry == index.end()) {
      continue;
    }
    if (task->state != Task::State::Stale) {
      task->trace.shared_with = address_;
      continue;
    }
    const std::uint64_t key = Trace{.inputs = task->trace.inputs, .work = {entry->answers}}.key();
    const auto take = [this, task, entry, key](long status, ByteSpan answer) {
      return status == http_ok ? take_result(*task, *entry, key, answer)
                               : check_status(status, "GET");
    };
    requests.push_back({.name = result_name(key), .size = entry->result_size, .done = take});
  }
  return client_.run(requests);
}

Status TeamCache::take_result(Task& task, const IndexEntry& entry, std::uint64_t key,
                              ByteSpan answer) {
  std::optional<SharedResult> result = decode_result(answer, key);
  if (!result || result->work.answers != entry.answers) {
    note_damage(task);
    return {};
  }
  for (const ByteSpan file : result->files) {
    HELIO_TRY(project_.cache.store(file));
  }
  task.trace.work = std::move(result->work);
  task.trace.shared_with = address_;
  task.state = Task::State::Fetched;
  fetched_();
  return project_.cache.log(task.trace);
}

void TeamCache::note_damage(const Task& task) {
  if (!std::exchange(damage_noted_, true)) {
    log_.warn(text("the team cache: its entry for {} is damaged; such entries are made again",
                   task.source->path));
  }
}

void TeamCache::share(std::span<Task* const> tasks) {
  if (!reading_ || !writing_) {
    return;
  }
  if (const Status status = send(tasks); !status) {
    log_.warn(text("the team cache: {}; no more results are sent", status.error().message));
    writing_ = false;
  }
}

Result<Bytes> TeamCache::pack(const Trace& trace) const {
  std::vector<Bytes> files;
  files.reserve(trace.work.outputs.size());
  for (const Output& output : trace.work.outputs) {
    files.push_back(HELIO_TRY(project_.cache.fetch(output.content)));
  }
  return encode_result({trace.work, {files.begin(), files.end()}}, trace.key());
}

/// The results go first, so that no index names one that is not there.
Status TeamCache::send(std::span<Task* const> tasks) {
  std::vector<HttpRequest> results;
  std::vector<HttpRequest> indexes;
  const Task* too_large = nullptr;
  for (Task* const task : tasks) {
    if (!lacks(*task)) {
      continue;
    }
    Trace& trace = task->trace;
    std::uint64_t size = 0;
    for (const Output& output : trace.work.outputs) {
      const Path file = content_file(project_.root / cooked_subfolder, output.content);
      size += stamp_of(file).value_or(FileStamp()).size;
    }
    if (size > max_file_size - max_index_size) {
      continue;
    }
    Index& index = indexes_[task];
    std::erase_if(index, [&](const IndexEntry& old) { return old.answers == trace.work.answers; });
    index.insert(index.begin(), {trace.work.answers});
    index.resize(std::min(index.size(), max_variants));
    const auto result_body = [this, &trace, &index]() -> Result<Bytes> {
      Bytes packed = HELIO_TRY(pack(trace));
      index.front().result_size = packed.size();
      return packed;
    };
    const auto mark_shared = [this, &trace](long status, ByteSpan /*answer*/) {
      return check_status(status, "PUT").transform([&] { trace.shared_with = address_; });
    };
    const auto index_next = [&, task, mark_shared](long status, ByteSpan /*answer*/) -> Status {
      if (status == http_too_large) {
        too_large = too_large != nullptr ? too_large : task;
        return {};
      }
      HELIO_TRY(check_status(status, "PUT"));
      const auto body = [&] { return encode_index(index, trace.inputs); };
      indexes.push_back({index_name(trace), 0, body, mark_shared});
      return {};
    };
    results.push_back({result_name(trace.key()), size, result_body, index_next});
  }
  HELIO_TRY(client_.run(results));
  if (too_large != nullptr && std::exchange(took_all_, false)) {
    log_.warn(
        text("the team cache: it refuses the result of {} as too large", too_large->source->path));
  }
  return client_.run(indexes);
}

}  // namespace helio::cooking
