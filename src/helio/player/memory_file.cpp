#include "helio/player/memory_file.hpp"

#include <set>

#include "helio/core/convert.hpp"
#include "helio/core/json.hpp"
#include "helio/platform/heap.hpp"

namespace helio {
namespace {

constexpr std::string_view memory_format = "helio.memory";
constexpr std::int64_t memory_version = 1;

Value with_bytes(MemoryUse bytes, Value::Object members = {}) {
  members.push_back({"cpu_bytes", bytes.cpu});
  members.push_back({"gpu_bytes", bytes.gpu});
  return members;
}

Result<std::vector<ListedAsset>> listed_assets(Value document) {
  HELIO_TRY(take_format(document, memory_format, memory_version));
  const Value* const list = document.find("assets");
  if (list == nullptr || list->as<Value::Array>() == nullptr) {
    return fail_at({}, (list != nullptr ? *list : document).place, "\"assets\" must be an array");
  }
  std::vector<ListedAsset> assets;
  std::set<std::string> guids;
  for (const Value& element : list->elements()) {
    const std::string label = text("assets[{}]", assets.size());
    const ListedAsset& asset =
        assets.emplace_back(HELIO_TRY(from_value<ListedAsset>(element, label)));
    // A default would pass for a fact: an asset with no holders, or no bytes.
    for (const auto& field : type_of<ListedAsset>().fields) {
      if (element.find(field.name) == nullptr) {
        return fail_at({}, element.place, "{} lacks \"{}\"", label, field.name);
      }
    }
    if (!guids.insert(asset.guid).second) {
      return fail_at({}, element.place, "{} has the GUID of an earlier asset", label);
    }
  }
  return assets;
}

std::map<std::string_view, const ListedAsset*> held_by_guid(std::span<const ListedAsset> assets) {
  std::map<std::string_view, const ListedAsset*> held;
  for (const ListedAsset& asset : assets) {
    if (!asset.holders.empty()) {
      held.emplace(asset.guid, &asset);
    }
  }
  return held;
}

}  // namespace

void describe(Description<ListedAsset>& type) {
  const FieldOptions bytes{.min = 0, .max = 0x1p40};  // So that no sum overflows.
  type.field("path", &ListedAsset::path)
      .field("guid", &ListedAsset::guid)
      .field("type", &ListedAsset::type)
      .field("cpu_bytes", &ListedAsset::cpu_bytes, {}, bytes)
      .field("gpu_bytes", &ListedAsset::gpu_bytes, {}, bytes)
      .field("also_cached_bytes", &ListedAsset::also_cached_bytes, {}, bytes)
      .field("level", &ListedAsset::level, {}, {.min = 0})
      .field("holders", &ListedAsset::holders)
      .field("chain", &ListedAsset::chain);
}

Status write_memory_file(const Path& path, const MemoryReport& report, std::uint64_t tick) {
  Value::Object heap;
  for (const HeapUse& use : heap_use()) {
    heap.push_back({std::string(use.owner), use.live_bytes});
  }
  std::ranges::sort(heap, {}, &Value::Member::key);
  MemoryUse held;
  MemoryUse cached;
  Value::Array assets;
  for (const ResidentAsset& asset : report.assets) {
    (asset.holders.empty() ? cached : held) += asset.bytes;
    cached += asset.also_cached;
    assets.push_back(to_value(ListedAsset{
        asset.path, to_hex(asset.guid.value), asset.type, asset.bytes.cpu, asset.bytes.gpu,
        asset.also_cached.total(), asset.level, asset.holders, asset.chain}));
  }
  Value::Array holders;
  for (const HolderUse& use : report.holders) {
    holders.push_back(with_bytes(use.bytes, {{"holder", use.holder}, {"asset", use.asset}}));
  }
  return write_file(path, write_json(Value::Object{{"format", memory_format},
                                                   {"version", memory_version},
                                                   {"tick", tick},
                                                   {"budget_bytes", report.budget},
                                                   {"peak_bytes", report.peak},
                                                   {"total", with_bytes(report.total)},
                                                   {"held", with_bytes(held)},
                                                   {"cached", with_bytes(cached)},
                                                   {"leaving", with_bytes(report.leaving)},
                                                   {"in_transit", with_bytes(report.in_transit)},
                                                   {"spare", with_bytes(report.spare)},
                                                   {"process_bytes", resident_bytes()},
                                                   {"heap", std::move(heap)},
                                                   {"holders", std::move(holders)},
                                                   {"assets", std::move(assets)}}));
}

Result<std::vector<ListedAsset>> read_memory_file(const Path& path) {
  const Bytes json = HELIO_TRY(read_file(path));
  return in_file(path.string(), listed_assets(HELIO_TRY(parse_json(as_text(json), path.string()))));
}

Path next_numbered(const Path& path) {
  for (int number = 1;; ++number) {
    Path numbered = path.parent_path() /
                    text("{}-{}{}", path.stem().string(), number, path.extension().string());
    if (!stamp_of(numbered)) {
      return numbered;
    }
  }
}

MemoryDiff diff_memory(std::span<const ListedAsset> before, std::span<const ListedAsset> after) {
  const auto held_before = held_by_guid(before);
  const auto held_after = held_by_guid(after);
  const auto size_of = [](const ListedAsset& asset) {
    return MemoryUse{asset.cpu_bytes, asset.gpu_bytes};
  };
  MemoryDiff diff;
  for (const ListedAsset& asset : before) {
    if (!asset.holders.empty()) {
      diff.growth += -size_of(asset);
      if (!held_after.contains(asset.guid)) {
        diff.removed.push_back(asset);
      }
    }
  }
  for (const ListedAsset& asset : after) {
    if (!asset.holders.empty()) {
      diff.growth += size_of(asset);
      if (const auto old = held_before.find(asset.guid); old == held_before.end()) {
        diff.added.push_back(asset);
      } else if (size_of(*old->second) != size_of(asset)) {
        diff.changed.emplace_back(*old->second, asset);
      }
    }
  }
  return diff;
}

}  // namespace helio
