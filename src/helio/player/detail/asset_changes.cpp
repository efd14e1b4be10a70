#include "helio/player/detail/asset_changes.hpp"

#include "helio/core/convert.hpp"

namespace helio::detail {
namespace {

AssetVersion version_of(const AssetRecord& record) {
  AssetVersion version{record.path, record.type, to_hex(record.content), {}, record.former_paths};
  for (const Guid dependency : record.dependencies) {
    version.dependencies.push_back(to_hex(dependency.value));
  }
  ByteWriter facts;
  write_facts(record.facts, facts);
  version.facts = bytes_to_hex(facts.bytes());
  return version;
}

bool is_reload(const RecordedEntry& entry) {
  return entry.type == type_of<AssetsReloaded>().name;
}

}  // namespace

void describe(Description<AssetVersion>& type) {
  type.field("path", &AssetVersion::path)
      .field("type", &AssetVersion::type)
      .field("content", &AssetVersion::content)
      .field("dependencies", &AssetVersion::dependencies)
      .field("former_paths", &AssetVersion::former_paths)
      .field("facts", &AssetVersion::facts);
}

void describe(Description<AssetChange>& type) {
  type.field("guid", &AssetChange::guid)
      .field("before", &AssetChange::before)
      .field("after", &AssetChange::after);
}

void describe(Description<AssetsReloaded>& type) {
  type.field("changes", &AssetsReloaded::changes);
}

AssetChange change_of(const AssetRecord* before, const AssetRecord& after) {
  return {to_hex(after.guid.value),
          before != nullptr ? std::optional(version_of(*before)) : std::nullopt, version_of(after)};
}

AssetRecord record_of(const AssetChange& change, const AssetVersion& version) {
  AssetRecord record{{from_hex(change.guid).value_or(0)},   version.path, version.type,
                     from_hex(version.content).value_or(0), {},           version.former_paths};
  for (const std::string& dependency : version.dependencies) {
    record.dependencies.push_back({from_hex(dependency).value_or(0)});
  }
  const Bytes facts = bytes_from_hex(version.facts);
  ByteReader in(facts);
  AssetFacts read = read_facts(in);
  record.facts = in.finished() ? std::move(read) : AssetFacts();
  return record;
}

Result<Catalog> with_replacements(const Catalog& catalog, const Replacements& replacements) {
  Catalog result = catalog.without_assets();
  for (const AssetRecord* const record : catalog.all()) {
    if (!replacements.contains(record->guid)) {
      HELIO_TRY(result.add(*record));
    }
  }
  for (const auto& [guid, record] : replacements) {
    if (record) {
      HELIO_TRY(result.add(*record));
    }
  }
  return result;
}

Result<Replacements> assets_before(const Recording& recording, std::uint64_t tick) {
  Replacements assets;
  for (std::uint64_t number = recording.origin.first_tick;
       const RecordedTick& recorded : recording.ticks) {
    for (const RecordedEntry& entry : recorded.entries) {
      if (!is_reload(entry)) {
        continue;
      }
      const auto reload = HELIO_TRY(from_value<AssetsReloaded>(entry.fields, entry.type));
      for (const AssetChange& change : reload.changes) {
        const AssetRecord after = record_of(change, change.after);
        if (number < tick) {
          assets[after.guid] = after;
        } else if (change.before) {
          assets.try_emplace(after.guid, record_of(change, *change.before));
        } else {
          assets.try_emplace(after.guid);
        }
      }
    }
    ++number;
  }
  return assets;
}

void drop_reloads(Recording& recording) {
  for (RecordedTick& tick : recording.ticks) {
    std::erase_if(tick.entries, is_reload);
  }
}

}  // namespace helio::detail
