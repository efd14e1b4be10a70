// The part of `Residency` that says what is in memory and why.
#include <algorithm>
#include <map>

#include "helio/asset/detail/residency.hpp"

namespace helio::detail {
namespace {

MemoryUse bytes_of(const Item& item) {
  return item.made ? item.made->charge.bytes() : MemoryUse();
}

}  // namespace

std::map<Guid, Guid> Residency::needed_through(Need root) const {
  std::map<Guid, Guid> through = {{root.asset, {}}};
  std::vector<Need> found = {root};
  std::set<Need> seen = {root};
  for (std::size_t next = 0; next < found.size(); ++next) {
    const auto [asset, form] = found[next];
    const AssetRecord* const record = catalog.find(asset);
    for (std::size_t index = 0; record != nullptr && index < need_count(*record, form); ++index) {
      if (const Need need = need_at(*record, index); seen.insert(need).second) {
        through.emplace(need.asset, asset);
        found.push_back(need);
      }
    }
  }
  return through;
}

MemoryReport Residency::report() {
  const Lock lock(mutex_);
  MemoryReport report{.budget = budget(),
                      .peak = ledger.peak(),
                      .leaving = ledger.of(Account::Assets),
                      .in_transit = ledger.of(Account::InTransit),
                      .spare = ledger.of(Account::Spare)};
  ((report.total += report.leaving) += report.in_transit) += report.spare;

  std::map<Guid, ResidentAsset> assets;
  for (auto& [guid, entry] : entries_) {
    const bool held = std::ranges::any_of(
        entry.items, [](const Item& item) { return item.made && item.holds != 0; });
    for (const Item& item : entry.items) {
      if (item.made) {
        const AssetRecord& record = *entry.record;
        ResidentAsset& asset =
            assets.try_emplace(record.guid, record.guid, record.path, record.type).first->second;
        (held && item.holds == 0 ? asset.also_cached : asset.bytes) += bytes_of(item);
        asset.level = std::max(asset.level, item.made->level);
        report.leaving += -bytes_of(item);
      }
    }
  }

  std::map<std::uint64_t, const Hold*> by_age;
  for (const Hold& hold : holds_) {
    if (hold.serial != 0 && !hold.items.empty()) {
      by_age.emplace(hold.serial, &hold);
    }
  }
  for (const auto& [serial, hold] : by_age) {
    HolderUse& use =
        report.holders.emplace_back(hold->holder, catalog.find(hold->root.asset)->path);
    const std::map<Guid, Guid> through = needed_through(hold->root);
    for (const Item* const item : hold->items) {
      if (!item->made) {
        continue;
      }
      use.bytes += bytes_of(*item);
      ResidentAsset& asset = assets.at(item->entry->record->guid);
      for (Guid link = asset.guid; link && asset.holders.empty(); link = through.at(link)) {
        asset.chain.insert(asset.chain.begin(), catalog.find(link)->path);
      }
      if (!std::ranges::contains(asset.holders, hold->holder)) {
        asset.holders.push_back(hold->holder);
      }
    }
  }
  for (auto& [guid, asset] : assets) {
    report.assets.push_back(std::move(asset));
  }
  std::ranges::sort(report.assets, {}, &ResidentAsset::path);
  std::ranges::stable_sort(report.holders, std::greater(),
                           [](const HolderUse& use) { return use.bytes.total(); });
  return report;
}

void Residency::report_overrun() {
  constexpr std::size_t most_named = 5;
  const MemoryReport now = report();
  std::string message =
      text("assets have taken {}, and the memory budget is {}; the largest holders are",
           describe_size(now.peak), describe_size(now.budget));
  for (const HolderUse& use :
       std::span(now.holders).first(std::min(most_named, now.holders.size()))) {
    message += text("\n  {:>10}  {}: {}", describe_size(use.bytes.total()), use.holder, use.asset);
  }
  Lock lock(mutex_);
  if (const AssetRecord* const file = catalog.find(largest_read_.second)) {
    message +=
        text("\nand the largest file, which is in memory whole while it loads, is\n  {:>10}  {}",
             describe_size(file->facts.size), file->path);
  }
  lock.unlock();
  log->fault({.message = message});
}

void Residency::report_once(const Error& error) {
  Lock lock(mutex_);
  if (log == nullptr) {
    errors_.push_back(error);
  } else if (reported_.insert(error.describe()).second) {
    lock.unlock();
    log->fault(error);
  }
}

}  // namespace helio::detail
