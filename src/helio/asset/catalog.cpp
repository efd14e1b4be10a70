#include "helio/asset/catalog.hpp"

#include <set>

#include "helio/core/hash.hpp"

namespace helio {
namespace {

constexpr std::string_view magic = "helio.catalog 3";

}  // namespace

Guid derive_guid(std::string_view path, std::uint64_t attempt) {
  return {std::max<std::uint64_t>(hash_text(path, attempt), 1)};
}

Guid part_guid(Guid source, std::string_view part) {
  return part.empty() ? source : derive_guid(part, source.value);
}

Status Catalog::add(AssetRecord record) {
  const AssetRecord* other = find(record.guid);
  other = other != nullptr ? other : find(record.path);
  if (other != nullptr) {
    return fail_at(record.path, {}, "has the same {} as {}",
                   other->guid == record.guid ? "GUID" : "path", other->path);
  }
  by_path_.emplace(record.path, record.guid);
  const Guid guid = record.guid;
  for (const std::string& path : record.former_paths) {
    Guid& heir = by_former_path_.try_emplace(path, guid).first->second;
    heir = std::min(heir, guid);  // The same one, in whatever order they are added.
  }
  by_guid_.emplace(guid.value, std::move(record));
  return {};
}

const AssetRecord* Catalog::find(Guid guid) const {
  const auto found = by_guid_.find(guid.value);
  return found != by_guid_.end() ? &found->second : nullptr;
}

const AssetRecord* Catalog::find(std::string_view path) const {
  const auto found = by_path_.find(path);
  return found != by_path_.end() ? find(found->second) : nullptr;
}

const AssetRecord* Catalog::find_file(std::string_view path) const {
  if (const AssetRecord* const record = find(path)) {
    return record;
  }
  const auto former = by_former_path_.find(path);
  return find(former != by_former_path_.end() ? former->second : derive_guid(path));
}

const AssetRecord* Catalog::find_reference(Guid guid, std::string_view path) const {
  if (guid) {
    return find(guid);
  }
  const AssetRecord* record = find_file(path);
  // Both a file's name and a part's may hold the sign.
  for (std::size_t sign = path.find('#'); record == nullptr && sign != std::string_view::npos;
       sign = path.find('#', sign + 1)) {
    const AssetRecord* const file = find_file(path.substr(0, sign));
    record = file != nullptr ? find(std::string(file->path).append(path.substr(sign))) : nullptr;
  }
  return record;
}

Result<const AssetRecord*> Catalog::resolve(Guid guid, std::string_view path,
                                            std::string_view type) const {
  const AssetRecord* const record = find_reference(guid, path);
  if (record == nullptr && guid) {
    return fail("no asset has the GUID {}{}", to_hex(guid.value),
                path.empty() ? "" : text(" (it was {})", path));
  }
  if (record == nullptr) {
    std::vector<std::string_view> paths;
    for (const AssetRecord* const candidate : all()) {
      // A record with no content and no file, such as an export's origin, is nothing to ask for.
      const bool is_asset = candidate->content != 0 || candidate->path.starts_with("assets/");
      if (is_asset && (type.empty() || candidate->type == type)) {
        paths.emplace_back(candidate->path);
      }
    }
    return fail("there is no asset \"{}\"{}", path, suggest(path, paths));
  }
  if (!type.empty() && record->type != type) {
    return fail("{} is an asset of type {}, and the type wanted here is {}", record->path,
                record->type, type);
  }
  return record;
}

std::vector<const AssetRecord*> Catalog::all() const {
  std::vector<const AssetRecord*> records;
  records.reserve(by_path_.size());
  for (const auto& [path, guid] : by_path_) {
    records.push_back(find(guid));
  }
  return records;
}

Catalog Catalog::without_assets() const {
  Catalog copy;
  copy.project_name = project_name;
  copy.start_scene = start_scene;
  copy.limits = limits;
  return copy;
}

std::vector<const AssetRecord*> Catalog::needed_by(Guid root) const {
  struct Visit {
    const AssetRecord* record;
    std::size_t next = 0;
  };
  std::vector<const AssetRecord*> order;
  std::vector<Visit> stack;
  std::set<Guid> seen;
  const auto enter = [&](Guid guid) {
    if (const AssetRecord* const record = find(guid);
        record != nullptr && seen.insert(guid).second) {
      stack.push_back({record});
    }
  };
  enter(root);
  while (!stack.empty()) {
    if (Visit& visit = stack.back(); visit.next < visit.record->dependencies.size()) {
      enter(visit.record->dependencies[visit.next++]);
    } else {
      order.push_back(visit.record);
      stack.pop_back();
    }
  }
  return order;
}

Bytes Catalog::encode() const {
  ByteWriter out;
  out.write_text(magic);
  out.write_text(project_name);
  out.write(start_scene);
  out.write(limits);
  out.write_count(by_path_.size());
  for (const auto& [own_path, guid] : by_path_) {
    const AssetRecord& record = *find(guid);
    out.write(guid);
    out.write_text(record.path);
    out.write_text(record.type);
    out.write(record.content);
    out.write_array<Guid>(record.dependencies);
    out.write_count(record.former_paths.size());
    for (const std::string& path : record.former_paths) {
      out.write_text(path);
    }
    write_facts(record.facts, out);
  }
  out.write(hash_bytes(out.bytes()));
  return out.take();
}

Result<Catalog> Catalog::decode(ByteSpan bytes) {
  ByteReader in(bytes);
  if (in.read_text() != magic) {
    return fail("this is not a catalog from this version of helio");
  }
  Catalog catalog;
  catalog.project_name = in.read_text();
  catalog.start_scene = in.read<Guid>();
  catalog.limits = in.read<ProjectLimits>();
  for (const std::int64_t limit : {catalog.limits.memory_budget, catalog.limits.bytes_per_frame}) {
    if (limit <= 0 || limit > std::int64_t{1} << 60) {
      in.reject();
    }
  }
  for (std::size_t left = in.read_count(); left > 0 && in.ok(); --left) {
    AssetRecord record;
    record.guid = in.read<Guid>();
    record.path = in.read_text();
    record.type = in.read_text();
    record.content = in.read<std::uint64_t>();
    record.dependencies.assign_range(in.read_array<Guid>());
    for (std::size_t paths = in.read_count(); paths > 0 && in.ok(); --paths) {
      record.former_paths.emplace_back(in.read_text());
    }
    record.facts = read_facts(in);
    if (!catalog.add(std::move(record))) {
      in.reject();
    }
  }
  const std::uint64_t checksum = hash_bytes(bytes.first(bytes.size() - in.remaining()));
  if (in.read<std::uint64_t>() != checksum || !in.finished()) {
    return fail("the catalog is damaged");
  }
  return catalog;
}

}  // namespace helio
