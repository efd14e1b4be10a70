// The part of `Residency` that keeps within the budgets, frame by frame.
#include <algorithm>

#include "helio/asset/detail/residency.hpp"

namespace helio::detail {
namespace {

constexpr std::uint64_t frames_between_raises = 30;

}  // namespace

std::span<const std::uint64_t> Residency::levels_of(const AssetRecord& record) {
  const AssetFacts& facts = record.facts;
  return facts.level_bytes.empty() ? std::span(&facts.size, 1) : facts.level_bytes;
}

void Residency::end_frame() {
  const OwnerScope scope(owner);
  Lock lock(mutex_);
  to_lower_.clear();
  to_raise_.clear();
  for (Item* const item : idle_) {
    item->idle = false;
    if (item->holds != 0 || item->loading) {
      continue;
    }
    if (item->made && !item->stale &&
        item->made->charge.bytes().total() <= share_of_budget(cached_share)) {
      cache(*item);
    } else {
      drop(*item);
      forget_if_empty(*item->entry);
    }
  }
  idle_.clear();
  shrink_cache(starved_ ? 0 : share_of_budget(cached_share));
  starved_frames_ = starved_ && reading_ == 0 && frame_.started == 0 ? starved_frames_ + 1 : 0;
  starved_ = false;
  tidy(lock);

  last_frame = std::exchange(frame_, {});
  last_frame.resident = ledger.of_all();
  last_frame.cached = cached_bytes_;
  const auto allowance = static_cast<std::int64_t>(catalog.limits.bytes_per_frame);
  frame_credit_ = std::min(frame_credit_ + allowance, allowance);
  open_requests(++frames_ % frames_between_raises == 0);
  last_frame.waiting = static_cast<std::uint32_t>(queue_.size());
  lock.unlock();
  if (log != nullptr && ledger.peak() > budget() && !std::exchange(overrun_reported_, true)) {
    report_overrun();
  }
}

void Residency::plan_quality(bool may_raise) {
  ++plans_;
  to_lower_.clear();
  to_raise_.clear();
  std::int64_t room =
      share_of_budget(planned_share) - simulated_bytes_ - ledger.of(Account::Spare).total();
  if (!makers_[std::to_underlying(Form::Drawn)]) {
    overcommitted_ = room < 0;
    return;
  }
  // Far from the limit, nothing needs a look: a driver does not double what the catalog says.
  if (quality_.unlimited() && !changing_ && 2 * best_drawn_bytes_ <= room) {
    overcommitted_ = false;
    return;
  }

  choices_.clear();
  for (Entry* const entry : drawn_) {
    const std::span<const std::uint64_t> levels = levels_of(*entry->record);
    choices_.emplace_back(levels, entry->distance, entry->wanted_level);
    if (const Item& item = entry->item(Form::Drawn); item.made && !item.stale) {
      room -=
          item.made->charge.bytes().total() - static_cast<std::int64_t>(levels[item.made->level]);
    }
  }
  overcommitted_ = quality_.plan(choices_, room, may_raise) > room;
  changing_ = false;
  for (std::size_t index = 0; index < drawn_.size(); ++index) {
    Entry& entry = *drawn_[index];
    Item& item = entry.item(Form::Drawn);
    entry.wanted_level = choices_[index].level;
    changing_ |= item.loading || (item.made && item.made->level != 0);
    if (item.made && !item.stale && !item.loading && !item.failed &&
        item.made->level != entry.wanted_level) {
      (item.made->level < entry.wanted_level ? to_lower_ : to_raise_).push_back(&item);
    }
  }
  // The last of each goes first.
  const auto distance_of = [](const Item* item) { return item->entry->distance; };
  std::ranges::sort(to_lower_, std::less(), distance_of);
  std::ranges::sort(to_raise_, std::greater(), distance_of);
}

void Residency::set_distance(Guid guid, float metres) {
  const Lock lock(mutex_);
  if (const auto found = entries_.find(guid.value); found != entries_.end()) {
    found->second.distance = metres;
  }
}

void Residency::take_drawn_changes(std::vector<Guid>& changed) {
  const Lock lock(mutex_);
  changed.append_range(drawn_changes_);
  drawn_changes_.clear();
}

void Residency::cache(Item& item) {
  item.cached = true;
  item.older = std::exchange(newest_cached_, &item);
  item.newer = nullptr;
  (item.older != nullptr ? item.older->newer : oldest_cached_) = &item;
  cached_bytes_ += item.made->charge.bytes().total();
}

void Residency::uncache(Item& item) {
  if (std::exchange(item.cached, false)) {
    (item.older != nullptr ? item.older->newer : oldest_cached_) = item.newer;
    (item.newer != nullptr ? item.newer->older : newest_cached_) = item.older;
    cached_bytes_ -= item.made->charge.bytes().total();
  }
}

void Residency::shrink_cache(std::int64_t bytes) {
  while (oldest_cached_ != nullptr && cached_bytes_ > bytes) {
    Item& item = *oldest_cached_;
    drop(item);
    forget_if_empty(*item.entry);
  }
}

void Residency::drop(Item& item) {
  uncache(item);
  item.failed = item.stale = false;
  if (item.made) {
    dropped_.push_back(std::move(item.made));
  }
}

void Residency::forget_if_empty(Entry& entry) {
  if (std::ranges::none_of(entry.items, [](const Item& item) {
        return item.holds != 0 || item.made || item.loading || item.idle;
      })) {
    entries_.erase(entry.record->guid.value);
  }
}

void Residency::tidy(Lock& lock) {
  if (dropped_.empty() && errors_.empty()) {
    return;
  }
  std::vector<std::shared_ptr<Made>> dropped = std::exchange(dropped_, {});
  const std::vector<Error> errors = std::exchange(errors_, {});
  frame_.released += static_cast<std::uint32_t>(dropped.size());
  lock.unlock();
  dropped.clear();
  std::ranges::for_each(errors, [this](const Error& error) { report_once(error); });
  lock.lock();
}

}  // namespace helio::detail
