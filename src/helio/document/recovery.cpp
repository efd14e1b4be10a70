#include "helio/document/recovery.hpp"

#include "helio/cook/sidecar_files.hpp"
#include "helio/core/hash.hpp"
#include "helio/core/json.hpp"
#include "helio/document/values.hpp"
#include "helio/platform/claims.hpp"
#include "helio/platform/process.hpp"

namespace helio::editing {
namespace {

constexpr std::string_view recovery_folder = ".helio/editor/recovery";
constexpr std::string_view recovery_format = "helio.recovery";
/// It says which file the work beside it is on, so that finding some reads none of the rest.
constexpr std::string_view label_name = "label.json";

/// Null if its sidecar cannot be read.
Value guid_of(const Path& project, const std::string& path) {
  const std::optional<Guid> guid = cooking::guid_beside(project / path);
  return guid ? Value(to_hex(guid->value)) : Value();
}

std::string present_path(const Path& project, const Value& label) {
  std::string path(text_of(label.find("path")));
  if (const Value& guid = member_of(label, "guid"); !stamp_of(project / path) && !guid.is_null()) {
    for (const std::string& name : list_files(project / "assets").value_or({})) {
      if (name.ends_with(".scene") && guid_of(project, "assets/" + name) == guid) {
        return "assets/" + name;
      }
    }
  }
  return path;
}

/// Each folder of work, abandoned or not, with the path that its file now has.
std::vector<std::pair<Path, std::string>> labelled_folders(const Path& project) {
  std::vector<std::pair<Path, std::string>> found;
  for (const std::string& name : list_files(project / recovery_folder).value_or({})) {
    const Path file = project / recovery_folder / name;
    if (file.filename() != label_name) {
      continue;
    }
    if (const Result<Value> label = parse_json(as_text(read_file(file).value_or({})), {})) {
      found.emplace_back(file.parent_path(), present_path(project, *label));
    }
  }
  return found;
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

Result<Recovery> Recovery::create(const Path& project) {
  const Path folder = project / recovery_folder / to_hex(entropy());
  HELIO_TRY(make_folder(folder));
  FileDescriptor claim = HELIO_TRY(claim_folder(folder));
  return Recovery(project, folder, std::move(claim));
}

std::optional<Recovery> Recovery::take_over(const Path& project, const Path& folder) {
  Result<FileDescriptor> claim = claim_folder(folder);
  if (!claim) {
    return std::nullopt;
  }
  Recovery recovery(project, folder, *std::move(claim));
  return recovery.load() ? std::optional(std::move(recovery)) : std::nullopt;
}

std::optional<Recovery> Recovery::adopt(const Path& project, const std::string& path) {
  for (const auto& [folder, its_path] : labelled_folders(project)) {
    if (auto recovery = its_path == path ? take_over(project, folder) : std::nullopt) {
      return recovery;
    }
  }
  return std::nullopt;
}

std::vector<std::string> Recovery::list_abandoned(const Path& project) {
  std::vector<std::string> paths;
  for (const auto& [folder, path] : labelled_folders(project)) {
    if (take_over(project, folder)) {
      paths.push_back(path);
    }
  }
  return paths;
}

Status Recovery::write(const std::string& path, const Document& document) const {
  Value::Array nodes;
  for (const Row* const row : document.unsaved_rows()) {
    nodes.emplace_back(Value::Object{{"uid", row->uid},
                                     {"saved", row->saved ? *row->saved : Value()},
                                     {"edited", row->record ? *row->record : Value()}});
  }
  const Value label = Value::Object{{"path", path}, {"guid", guid_of(project_, path)}};
  HELIO_TRY(write_file(folder_ / label_name, write_json(label), Durability::Cache));
  Value kept = Value::Object{{"format", recovery_format}, {"version", 1}};
  kept.set("nodes", std::move(nodes));
  return write_file(file(), write_json(kept, JsonLayout::Compact), Durability::Cache);
}

Result<Value> Recovery::load() const {
  Value kept = HELIO_TRY(parse_json(as_text(HELIO_TRY(read_file(file()))), file().string()));
  HELIO_TRY(in_file(file().string(), take_format(kept, recovery_format, 1)));
  return kept;
}

Result<Recovery::Versions> Recovery::read(const Table& now) const {
  const Value kept = HELIO_TRY(load());
  Table edited = with_kept(now, kept, "edited");
  for (auto& [uid, node] : edited.nodes) {
    if (const Value* const parent = node->find("parent");
        parent != nullptr && edited.owner_of(text_of(parent)).empty()) {
      Value orphan = *node;  // The file has lost its parent since.
      orphan.take("parent");
      node = make_record(std::move(orphan));
    }
  }
  return Versions{with_kept(now, kept, "saved"), std::move(edited)};
}

}  // namespace helio::editing
