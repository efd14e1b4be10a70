#include "helio/document/open_file.hpp"

#include "helio/core/hash.hpp"
#include "helio/core/json.hpp"
#include "helio/document/merge.hpp"
#include "helio/document/values.hpp"

namespace helio::editing {
namespace {

constexpr std::string_view recovery_folder = ".helio/editor/recovery";
constexpr std::string_view recovery_format = "helio.recovery";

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

/// It has the file's "path", and for each unsaved node its "uid" and its two versions.
Result<Value> read_recovery(const Path& file) {
  Value kept = HELIO_TRY(parse_json(as_text(HELIO_TRY(read_file(file))), file.string()));
  HELIO_TRY(in_file(file.string(), take_format(kept, recovery_format, 1)));
  return kept;
}

/// `table`, with one version of the kept nodes in place of its own.
Table with_kept(Table table, const Value& kept, std::string_view version) {
  for (const Value& entry : member_of(kept, "nodes").elements()) {
    const std::string uid(text_of(entry.find("uid")));
    const Value& node = member_of(entry, version);
    if (node.as<Value::Object>() == nullptr) {
      table.nodes.erase(uid);
    } else {
      (uid.empty() ? table.header : table.nodes[uid]) = make_record(node);
    }
  }
  return table;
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
  file->recoverable_ = stamp_of(file->recovery_file()).has_value();
  return file;
}

OpenFile::OpenFile(Path project, std::string path, const Table& table, const CanonicalForm& form)
    : project_(std::move(project)), path_(std::move(path)), document_(table, form) {}

void OpenFile::moved_to(std::string path) {
  drop_recovery();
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
  kept_revision_ = kept_revision_.transform([](auto /*stale*/) { return ~std::uint64_t{0}; });
}

Path OpenFile::recovery_file() const {
  return project_ / recovery_folder / (to_hex(hash_text(path_)) + ".json");
}

Status OpenFile::keep_recovery() {
  if (recoverable_ || (document_.unsaved() && kept_revision_ == document_.revision())) {
    return {};
  }
  if (!document_.unsaved()) {
    return std::exchange(kept_revision_, std::nullopt) ? remove_path(recovery_file()) : Status();
  }
  kept_revision_ = document_.revision();
  Value::Array nodes;
  for (const Row* const row : document_.unsaved_rows()) {
    nodes.emplace_back(Value::Object{{"uid", row->uid},
                                     {"saved", row->saved ? *row->saved : Value()},
                                     {"edited", row->record ? *row->record : Value()}});
  }
  Value kept = Value::Object{{"format", recovery_format}, {"version", 1}, {"path", path_}};
  kept.set("nodes", std::move(nodes));
  return write_file(recovery_file(), write_json(kept, JsonLayout::Compact), Durability::Cache);
}

Status OpenFile::recover() {
  const Value kept = HELIO_TRY(read_recovery(recovery_file()));
  const Table now = document_.table();
  // Through their text, which finds whether they are still trees.
  const auto version = [&](std::string_view name) -> Result<Table> {
    Table table = with_kept(now, kept, name);
    for (auto& [uid, node] : table.nodes) {
      if (table.owner_of(text_of(node->find("parent"))).empty() &&
          node->find("parent") != nullptr) {
        Value orphan = *node;  // The file has lost its parent since.
        orphan.take("parent");
        node = make_record(std::move(orphan));
      }
    }
    return is_scene() ? read_scene(write_scene(table), recovery_file().string(), document_.form())
                      : table;
  };
  const Table edited = HELIO_TRY(version("edited"));
  take("Recover unsaved work",
       merge(with_kept(now, kept, "saved"), edited, now, document_.form()).table);
  recoverable_ = false;
  kept_revision_ = ~std::uint64_t{0};
  return keep_recovery();
}

void OpenFile::drop_recovery() {
  recoverable_ = false;
  kept_revision_.reset();
  std::ignore = remove_path(recovery_file());  // Or it is offered once more.
}

std::vector<std::string> OpenFile::list_recoverable(const Path& project) {
  std::vector<std::string> paths;
  for (const std::string& name : list_files(project / recovery_folder).value_or({})) {
    if (const Result<Value> kept = read_recovery(project / recovery_folder / name)) {
      paths.emplace_back(text_of(kept->find("path")));
    }
  }
  return paths;
}

}  // namespace helio::editing
