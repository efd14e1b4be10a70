// The part of `Residency` that keeps within the budgets, frame by frame.
#include <algorithm>
#include <cmath>

#include "helio/asset/detail/residency.hpp"

namespace helio::detail {
namespace {

constexpr std::uint64_t frames_between_raises = 30;
/// Of the budget. Spare room is where the next loads go, so a plan counts only what is beyond this.
/// Otherwise to lower a small thing would seem to gain nothing, and more and more would follow.
constexpr double usual_spare_share = 0.04;
/// A larger asset, such as a huge scene whose nodes have been made, would push too much else out.
constexpr std::int64_t largest_cached = 32 << 20;

/// The levels that can be loaded within `limit`: beside the whole file, there must be room for the
/// level, for its copy in transit, and for as much again of other things.
std::span<const std::uint64_t> affordable(std::span<const std::uint64_t> levels, std::int64_t file,
                                          std::int64_t limit) {
  while (levels.size() > 1 && file + 3 * static_cast<std::int64_t>(levels.front()) > limit) {
    levels = levels.subspan(1);
  }
  return levels;
}

/// A frame's drawing leaves none of this in the processor's caches, and each link leads to the
/// next.
void prefetch_ahead(std::span<Entry* const> entries) {
  constexpr std::size_t stride = 4;
  if (entries.size() > 3 * stride) {
    __builtin_prefetch(entries[3 * stride]);
    __builtin_prefetch(&entries[3 * stride]->item(Form::Drawn));
    __builtin_prefetch(&entries[3 * stride]->distance);
    __builtin_prefetch(&entries[2 * stride]->record->facts.size);
    __builtin_prefetch(&entries[2 * stride]->record->facts.level_bytes);
    __builtin_prefetch(entries[2 * stride]->item(Form::Drawn).made.get());
    __builtin_prefetch(entries[stride]->record->facts.level_bytes.data());
  }
}

}  // namespace

std::span<const std::uint64_t> Residency::levels_of(const AssetRecord& record) {
  const AssetFacts& facts = record.facts;
  return facts.level_bytes.empty() ? std::span(&facts.size, 1) : facts.level_bytes;
}

void Residency::end_frame(bool counted) {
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
        item->made->charge.bytes().total() <=
            std::min(share_of_budget(cached_share), largest_cached)) {
      cache(*item);
    } else {
      drop(*item);
      forget_if_empty(*item->entry);
    }
  }
  idle_.clear();
  shrink_cache(starved_ ? 0 : share_of_budget(cached_share));
  starved_frames_ = starved_ && reading_ == 0 && !has_started_ ? starved_frames_ + 1 : 0;
  starved_ = has_started_ = false;
  tidy(lock);

  last_frame = counted ? std::exchange(frame_, {}) : frame_;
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

float Residency::distance_of(const Entry& entry) const {
  constexpr std::uint64_t plans_to_appear_in = 60;
  return entry.viewers == 0 && plans_ - entry.viewed_in_plan > plans_to_appear_in
             ? std::numeric_limits<float>::max()
             : entry.distance;
}

void Residency::plan_quality(bool may_raise) {
  const std::uint64_t last_plan = plans_++;
  to_lower_.clear();
  to_raise_.clear();
  const std::int64_t limit = share_of_budget(drawn_share);
  std::int64_t taken =
      simulated_bytes_ +
      std::max<std::int64_t>(ledger.of(Account::Spare).total() - share_of_budget(usual_spare_share),
                             0);
  overcommitted_ = taken > limit;
  // Far from the limit nothing needs a look, even with its file and its copy in transit.
  if (!makers_[std::to_underlying(Form::Drawn)] ||
      (quality_.unlimited() && !changing_ &&
       taken + 4 * best_drawn_bytes_ <= share_of_budget(planned_share))) {
    return;
  }

  choices_.clear();
  std::int64_t largest_transit = 0;
  for (std::size_t index = 0; index < drawn_.size(); ++index) {
    prefetch_ahead(std::span(drawn_).subspan(index));
    Entry* const entry = drawn_[index];
    const std::span<const std::uint64_t> all = levels_of(*entry->record);
    const auto file = static_cast<std::int64_t>(entry->record->facts.size);
    const std::span<const std::uint64_t> levels = affordable(all, file, limit);
    const Item& item = entry->item(Form::Drawn);
    const bool is_new = entry->held_since_plan == last_plan && !item.made && !item.loading;
    const int level = is_new ? static_cast<int>(all.size()) - 1 : entry->wanted_level;
    choices_.emplace_back(levels, distance_of(*entry),
                          std::max(level - static_cast<int>(all.size() - levels.size()), 0));
    // While it is raised, the level below is still there too.
    largest_transit =
        std::max(largest_transit, file + static_cast<std::int64_t>(levels.front()) * 5 / 4);
    if (item.made && !item.stale) {  // The driver's padding.
      taken += item.made->charge.bytes().total() - static_cast<std::int64_t>(all[item.made->level]);
    }
  }
  const std::int64_t room = std::min(share_of_budget(planned_share), limit - largest_transit);
  overcommitted_ = taken + quality_.plan(choices_, room - taken, may_raise) > limit;

  changing_ = false;
  for (std::size_t index = 0; index < drawn_.size(); ++index) {
    Entry& entry = *drawn_[index];
    Item& item = entry.item(Form::Drawn);
    const auto& [levels, distance, level] = choices_[index];
    entry.wanted_level = level + static_cast<int>(levels_of(*entry.record).size() - levels.size());
    changing_ |= item.loading || entry.wanted_level != 0 || (item.made && item.made->level != 0);
    if (item.made && !item.stale && !item.loading && !item.failed &&
        item.made->level != entry.wanted_level) {
      (item.made->level < entry.wanted_level ? to_lower_ : to_raise_).push_back(&item);
    }
  }
  // The last of each goes first.
  const auto how_far = [this](const Item* item) { return distance_of(*item->entry); };
  std::ranges::sort(to_lower_, std::less(), how_far);
  std::ranges::sort(to_raise_, std::greater(), how_far);
}

void Residency::set_distance(Guid guid, float metres) {
  const Lock lock(mutex_);
  if (const auto found = entries_.find(guid.value); found != entries_.end()) {
    found->second.distance = std::isnan(metres) ? std::numeric_limits<float>::max() : metres;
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
