#include "helio/document/open_file.hpp"

#include "helio/core/hash.hpp"
#include "helio/core/json.hpp"
#include "helio/document/merge.hpp"
#include "helio/document/values.hpp"

namespace helio::editing {
namespace {

Result<Table> read_any(ByteSpan bytes, const std::string& path, const CanonicalForm& form) {
  if (path.ends_with(".scene")) {
    return read_scene(as_text(bytes), path, form);
  }
  Value settings = HELIO_TRY(parse_json(as_text(bytes), path));
  if (settings.as<Value::Object>() == nullptr) {
    return fail_at(path, settings.place, "expected an object, not {}", settings.describe());
  }
  return Table{make_record(std::move(settings))};
}

Result<Bytes> read_in(const Path& project, const std::string& path) {
  return read_file(project / path).transform_error([&](Error error) {
    error.file = path;
    return error;
  });
}

bool is_read_only(const Path& file) {
  using std::filesystem::perms;
  std::error_code missing;  // Then every permission is set.
  return (std::filesystem::status(file, missing).permissions() & perms::owner_write) == perms::none;
}

}  // namespace

Status check_scene_path(const std::string& path) {
  if (!path.ends_with(".scene") || !path.starts_with("assets/") ||
      Path(path).lexically_normal().string() != path) {
    return fail_at(path, {}, "a scene is a file under assets/ that ends in .scene");
  }
  return {};
}

Result<std::unique_ptr<OpenFile>> OpenFile::open(const Path& project, const std::string& path,
                                                 const CanonicalForm& form) {
  const std::optional<FileStamp> stamp = stamp_of(project / path);
  const Bytes bytes = HELIO_TRY(read_in(project, path));
  auto file =
      std::make_unique<OpenFile>(project, path, HELIO_TRY(read_any(bytes, path, form)), form);
  file->stamp_ = stamp;
  file->hash_ = hash_bytes(bytes);
  file->recovery_ = Recovery::adopt(project, path);
  file->recoverable_ = file->recovery_.has_value();
  return file;
}

OpenFile::OpenFile(Path project, std::string path, const Table& table, const CanonicalForm& form)
    : project_(std::move(project)), path_(std::move(path)), document_(table, form) {}

void OpenFile::moved_to(std::string path) {
  kept_revision_.reset();
  path_ = std::move(path);
  stamp_.reset();
  arrival_.reset();
}

Status OpenFile::save() {
  stamp_.reset();  // Two writes may have one stamp, so the bytes are compared.
  look_at_disk();
  if (disputed()) {
    return fail_at(path_, {}, "it has changed on disk; merge that, or choose a version, first");
  }
  const std::string content =
      is_scene() ? write_scene(document_.table()) : write_settings(document_.header());
  if (hash_text(content) != hash_) {
    if (is_read_only(project_ / path_)) {
      return fail_at(path_, {}, "it is read-only; lock it or make it writable, and save again");
    }
    if (const Status written = write_file(project_ / path_, content); !written) {
      return fail_at(path_, {}, "{}", written.error().message);
    }
  }
  hash_ = hash_text(content);
  document_.mark_saved();
  return keep_recovery();
}

void OpenFile::look_at_disk() {
  const std::optional<FileStamp> stamp = stamp_of(project_ / path_);
  if (stamp && std::exchange(stamp_, stamp) == stamp) {
    return;
  }
  const Result<Bytes> bytes = read_in(project_, path_);
  const std::uint64_t hash = bytes ? hash_bytes(*bytes) : 0;
  if (hash == hash_) {
    arrival_.reset();
    return;
  }
  arrival_ = {
      bytes.and_then([&](ByteSpan read) { return read_any(read, path_, document_.form()); }), hash};
  if (arrival_->table && !document_.unsaved()) {
    take_disk();
  }
}

const Error* OpenFile::unreadable() const {
  return arrival_ && !arrival_->table ? &arrival_->table.error() : nullptr;
}

void OpenFile::take(std::string_view label, const Table& content) {
  document_.history().end_gesture();
  std::ignore = document_.change(label, [&] {
    document_.put_all(content);
    return Status();
  });
}

std::size_t OpenFile::merge_with_disk() {
  const Merged merged =
      merge(document_.saved_table(), document_.table(), *arrival_->table, document_.form());
  take("Merge with the file", merged.table);
  keep_mine();
  return merged.conflicts.size();
}

void OpenFile::take_disk() {
  take("Reload", *arrival_->table);
  keep_mine();
}

void OpenFile::keep_mine() {
  // Of a file that is gone or broken, nothing is saved.
  document_.mark_saved(arrival_->table.value_or(Table{make_record(Value())}));
  hash_ = arrival_->hash;
  arrival_.reset();
  kept_revision_.reset();
}

Status OpenFile::keep_recovery() {
  if (recoverable_ || (document_.unsaved() && kept_revision_ == document_.revision())) {
    return {};
  }
  if (!document_.unsaved()) {
    drop_recovery();
    return {};
  }
  kept_revision_ = document_.revision();
  if (!recovery_) {
    recovery_ = HELIO_TRY(Recovery::create(project_));
  }
  return recovery_->write(path_, document_);
}

Status OpenFile::recover() {
  const Table now = document_.table();
  const Recovery::Versions kept = HELIO_TRY(recovery_->read(now));
  // Through its text, which finds whether it is still a tree.
  const Table edited =
      HELIO_TRY(read_scene(write_scene(kept.edited), recovery_->file().string(), document_.form()));
  take("Recover unsaved work", merge(kept.saved, edited, now, document_.form()).table);
  recoverable_ = false;
  return keep_recovery();
}

void OpenFile::drop_recovery() {
  if (recovery_) {
    std::ignore = recovery_->remove();  // Or it is offered once more.
  }
  recovery_.reset();
  recoverable_ = false;
  kept_revision_.reset();
}

}  // namespace helio::editing
