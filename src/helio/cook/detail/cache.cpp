#include "helio/cook/detail/cache.hpp"

#include <unordered_set>

#include "helio/asset/asset_store.hpp"
#include "helio/core/hash.hpp"

namespace helio::cooking {
namespace {

constexpr std::string_view history_path = ".helio/history";
constexpr std::string_view log_path = ".helio/log";
constexpr std::string_view summary_path = ".helio/summary";

std::string content_path(std::uint64_t content) {
  return std::string(cooked_subfolder).append("/").append(to_hex(content));
}

/// Removes what would keep `file` from being written, or would lead the write elsewhere.
Status clear_the_way(const Path& file) {
  std::error_code ignored;
  const std::filesystem::file_status found = std::filesystem::symlink_status(file, ignored);
  return exists(found) && !is_regular_file(found) ? remove_path(file) : Status();
}

Status replace_own(const Path& file, ByteSpan bytes) {
  HELIO_TRY(clear_the_way(file));
  return write_file(file, bytes, Durability::Cache);
}

std::uint64_t history_stamp(const Path& root) {
  return state_of(root / history_path).value_or(FileState()).stamp;
}

}  // namespace

Result<FileDescriptor> lock_cache(const Path& root) {
  const Path lock = root / ".helio/lock";
  for (const Path& folder : {lock.parent_path(), root / cooked_subfolder}) {
    if (stamp_of(folder)) {
      HELIO_TRY(remove_path(folder));
    }
  }
  HELIO_TRY(clear_the_way(lock));
  return lock_file(lock);
}

std::optional<Summary> load_summary(const Path& root) {
  std::optional<Summary> summary = decode_summary(read_file(root / summary_path).value_or(Bytes()));
  if (summary) {
    summary->setup ^= history_stamp(root);
  }
  return summary;
}

Cache::Cache(Path root, FileHashes& files) : root_(std::move(root)), files_(files) {
  const Bytes saved = read_file(root_ / history_path).value_or(Bytes());
  history = decode_history(saved, files);
  history_hash_ = hash_bytes(saved);
  History logged;
  replay_log(read_file(root_ / log_path).value_or(Bytes()), logged);
  for (auto& [guid, trace] : logged.traces) {
    earlier_log_.append_range(encode_log_entry(trace));
    history.traces[guid] = std::move(trace);
  }
}

Result<std::uint64_t> Cache::store(ByteSpan cooked) const {
  const std::uint64_t content = hash_bytes(cooked);
  if (!holds(content)) {
    HELIO_TRY(write_cooked(content_path(content), cooked));
  }
  return content;
}

bool Cache::holds(std::uint64_t content) const {
  return files_.hash_of(content_path(content)) == content;
}

Result<Bytes> Cache::fetch(std::uint64_t content) const {
  HashedFile file = HELIO_TRY(files_.read(content_path(content)));
  if (file.hash != content) {
    return fail("{} changed during the cook; cook again", content_path(content));
  }
  return std::move(file.bytes);
}

Status Cache::log(const Trace& trace) {
  const Bytes entry = encode_log_entry(trace);
  const std::scoped_lock lock(log_mutex_);
  if (!log_) {
    HELIO_TRY(clear_the_way(root_ / log_path));
    log_.emplace(HELIO_TRY(OutputFile::create(root_ / log_path)));
    HELIO_TRY(log_->append(earlier_log_));
  }
  return log_->append(entry);
}

Status Cache::publish(const Catalog& catalog, Duration now) {
  const std::string catalog_path = catalog_file(cooked_subfolder);
  if (const Bytes encoded = catalog.encode(); files_.hash_of(catalog_path) != hash_bytes(encoded)) {
    HELIO_TRY(write_cooked(catalog_path, encoded));
    HELIO_TRY(replace_own(root_ / ".helio/.gitignore", as_bytes("*\n")));
    HELIO_TRY(retire_unused(catalog, now));
  }
  if (const Bytes encoded = encode_history(history, files_); hash_bytes(encoded) != history_hash_) {
    HELIO_TRY(replace_own(root_ / history_path, encoded));
  }
  return remove_path(root_ / log_path);
}

Status Cache::save_summary(Summary summary) const {
  summary.setup ^= history_stamp(root_);
  return replace_own(root_ / summary_path, encode_summary(summary));
}

Status Cache::write_cooked(const std::string& path, ByteSpan bytes) const {
  HELIO_TRY(clear_the_way(root_ / path));
  return files_.write(path, bytes, Durability::Cache);
}

Status Cache::retire_unused(const Catalog& catalog, Duration now) {
  std::unordered_set<std::uint64_t> used;
  for (const AssetRecord* const record : catalog.all()) {
    used.insert(record->content);
  }
  const auto before = std::exchange(history.retired, {});
  for (const std::string& path : files_.paths_under(cooked_subfolder)) {
    const std::optional<std::uint64_t> content =
        from_hex(std::string_view(path).substr(cooked_subfolder.size() + 1));
    if (!content || used.contains(*content)) {
      continue;
    }
    const auto found = before.find(*content);
    const Duration since = found != before.end() ? Duration(found->second) : now;
    if (now - since < retirement) {
      history.retired[*content] = since.count();
    } else {
      HELIO_TRY(files_.remove(path));
    }
  }
  return {};
}

}  // namespace helio::cooking
