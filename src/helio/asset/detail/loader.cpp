// The part of `Residency` that reads assets. It has threads of its own: they spend their time in
// the kernel or waiting for the GPU, and a tick may be waiting for them, which suits neither kind
// of job.
#include <algorithm>

#include "helio/asset/detail/residency.hpp"
#include "helio/platform/thread.hpp"

namespace helio::detail {
namespace {

/// After this many frames in which memory kept any read from starting, the budget gives way.
constexpr int longest_starvation = 60;

}  // namespace

Residency::~Residency() {
  {
    const Lock lock(mutex_);
    HELIO_ASSERT(spare_holds_.size() == holds_.size(), "an AssetRef has outlived its store");
    stopping_ = true;
  }
  has_work_.notify_all();
  threads_.clear();
}

Result<std::shared_ptr<const Made>> Residency::get(const AssetRecord& record, Form form) {
  const OwnerScope scope(owner);
  Lock lock(mutex_);
  HELIO_ASSERT(form == Form::Cooked || makers_.at(std::to_underlying(form)),
               "no module makes this form of an asset");
  Item& item = item_of(record, form);
  if (item.holds == 0) {
    mark_idle(item);
  }
  ++watchers_;
  has_news_.wait(lock, [&] { return !item.loading; });
  --watchers_;
  if ((!item.made || item.stale) && !item.failed) {
    Load load{item.entry};
    load.forms[std::to_underlying(form)] = true;
    start(load, true);
    run(load, lock);
    finish(load, false);
  }
  if (!item.made) {
    item.failed = item.holds != 0;  // Otherwise the next call tries again.
    return Failure(*item.entry->error);
  }
  return item.made;
}

Found Residency::find(Guid guid, Form form) {
  const Lock lock(mutex_);
  const auto found = entries_.find(guid.value);
  if (found == entries_.end()) {
    return {};
  }
  const Item& item = found->second.item(form);
  return {item.made, item.failed};
}

void Residency::wait(Hold& hold, Needed part) {
  Lock lock(mutex_);
  if (!is_ready(hold, part)) {
    make_room_for(hold, lock);
    waiters_.emplace_back(&hold, part);
    open_requests(false);
    has_news_.wait(lock, [&] { return is_ready(hold, part); });
    waiters_.pop_back();
  }
  const std::vector<Error> errors = std::exchange(errors_, {});
  lock.unlock();
  std::ranges::for_each(errors, [this](const Error& error) { report_once(error); });
}

void Residency::make_room_for(const Hold& hold, Lock& lock) {
  std::int64_t bytes = ledger.total();
  for (const Item* const item : hold.items) {
    bytes += is_settled(*item) ? 0 : static_cast<std::int64_t>(item->entry->record->facts.size);
  }
  if (bytes > share_of_budget(planned_share)) {
    // What a new catalog has replaced may still be pointed into, until the frame ends.
    std::vector<std::shared_ptr<Made>> replaced = std::exchange(dropped_, {});
    shrink_cache(0);
    tidy(lock);
    dropped_.append_range(replaced);
  }
}

void Residency::wait_for_reads() {
  Lock lock(mutex_);
  has_news_.wait(lock, [&] { return sleeping_ == threads_.size(); });
}

bool Residency::busy() {
  const Lock lock(mutex_);
  const auto waits = [this](Hold* hold) { return has_reads_to_start(*hold); };
  return reading_ != 0 || !to_lower_.empty() || !to_raise_.empty() ||
         std::ranges::any_of(queue_, waits) || std::ranges::any_of(unopened_, waits);
}

void Residency::drain(Lock& lock) {
  paused_ = true;
  ++watchers_;
  has_news_.wait(lock, [&] { return reading_ == 0; });
  --watchers_;
  paused_ = false;
}

void Residency::between_reads(const std::function<void()>& change) {
  const OwnerScope scope(owner);
  Lock lock(mutex_);
  drain(lock);
  change();
}

void Residency::open_requests(bool may_raise_quality) {
  const OwnerScope scope(owner);
  plan_quality(may_raise_quality);
  for (Hold* const hold : unopened_) {
    if (hold->serial != 0 && !std::exchange(hold->queued, true)) {
      queue_.insert(hold);
    }
  }
  unopened_.clear();
  if (queue_.empty() && to_lower_.empty() && to_raise_.empty()) {
    return;
  }
  while (threads_.size() < std::max(options_.concurrency, 1U)) {
    threads_.emplace_back([this] { work(); });
  }
  wake_threads();
}

void Residency::work() {
  set_thread_name("helio loader");
  const OwnerScope scope(owner);
  Lock lock(mutex_);
  while (!stopping_) {
    if (Load load; !paused_ && pick(load)) {
      run(load, lock);
      finish(load, true);
      continue;
    }
    if (++sleeping_ == threads_.size()) {
      has_news_.notify_all();
    }
    // Whoever wakes the threads counts them as awake, so that none seems idle with work to do.
    const std::uint64_t round = wakings_;
    has_work_.wait(lock, [&] { return stopping_ || wakings_ != round; });
  }
}

bool Residency::pick(Load& load) {
  for (const auto& [hold, part] : waiters_) {
    std::array lanes = {true, part == Needed::ToShow};
    if (pick_from(*hold, true, lanes, load)) {
      return true;
    }
  }
  if (frame_credit_ <= 0) {
    return false;
  }
  if (pick_change(to_lower_, lowering_share, load)) {
    return true;
  }
  // A lane closes at the first load that must wait, so that none overtakes it.
  std::array lanes = {true, true};
  for (auto next = queue_.begin(); next != queue_.end() && lanes[SimulatedLane];) {
    Hold& hold = **next;
    if (pick_from(hold, false, lanes, load)) {
      return true;
    }
    hold.queued = std::ranges::min(hold.started) < hold.items.size();
    next = hold.queued ? std::next(next) : queue_.erase(next);
  }
  return queue_.empty() && pick_change(to_raise_, drawn_share, load);
}

bool Residency::pick_from(Hold& hold, bool blocked_on, std::array<bool, 2>& open_lanes,
                          Load& load) {
  if (!has_reads_to_start(hold)) {
    return false;
  }
  const bool drawn_first = hold.started[DrawnLane] < hold.started[SimulatedLane];
  for (const Lane lane :
       drawn_first ? std::array{DrawnLane, SimulatedLane} : std::array{SimulatedLane, DrawnLane}) {
    if (open_lanes[lane] && hold.started[lane] < hold.items.size()) {
      if (try_start(*hold.items[hold.started[lane]], lane == DrawnLane ? drawn_share : 1,
                    blocked_on, load)) {
        return true;
      }
      open_lanes[lane] = false;
    }
  }
  return false;
}

bool Residency::pick_change(std::vector<Item*>& changes, double share, Load& load) {
  while (!changes.empty() && (changes.back()->holds == 0 || changes.back()->loading)) {
    changes.pop_back();
  }
  if (changes.empty()) {
    return false;
  }
  if (!try_start(*changes.back(), share, false, load)) {
    if (&changes == &to_raise_ && reading_ == 0) {
      changes.clear();  // Nothing waits for these, and the next plan asks again.
    }
    return false;
  }
  ++(&changes == &to_lower_ ? frame_.lowered : frame_.raised);
  changes.pop_back();
  return true;
}

bool Residency::try_start(Item& item, double share, bool blocked_on, Load& load) {
  Entry& entry = *item.entry;
  const auto size = static_cast<std::int64_t>(entry.record->facts.size);
  const std::span<const std::uint64_t> levels = levels_of(*entry.record);
  const int level = std::min(entry.wanted_level, static_cast<int>(levels.size()) - 1);
  // A drawn form is there twice while it is uploaded.
  const auto bytes_to_make = [&](Form form) {
    return form == Form::Cooked  ? 0
           : form == Form::Drawn ? 2 * static_cast<std::int64_t>(levels[level])
                                 : size;
  };
  const auto fits = [&](std::int64_t bytes, double within) {
    return ledger.total() + reserved_ + bytes <= share_of_budget(within);
  };

  std::int64_t bytes = size + bytes_to_make(item.form);
  if (!fits(bytes, share)) {
    starved_ = true;
    // The frame's end empties the cache, which may be room enough.
    const bool must = blocked_on || (overcommitted_ && cached_bytes_ == 0) ||
                      starved_frames_ > longest_starvation;
    const bool raises = item.made && !item.stale && level < item.made->level;
    if (!must || raises || reading_ != 0) {
      return false;
    }
  }
  load.entry = &entry;
  load.level = level;
  load.forms[std::to_underlying(item.form)] = true;
  for (const Item& other : entry.items) {
    if (&other != &item && other.holds != 0 && !other.loading && !is_settled(other) &&
        (other.form != Form::Drawn || entry.held_since_plan != plans_) &&
        fits(bytes + bytes_to_make(other.form), drawn_share)) {
      load.forms[std::to_underlying(other.form)] = true;
      bytes += bytes_to_make(other.form);
    }
  }
  load.reserved = bytes;
  start(load, blocked_on);
  return true;
}

void Residency::start(Load& load, bool blocked_on) {
  for (Item& item : load.entry->items) {
    item.loading |= load.forms[std::to_underlying(item.form)];
  }
  const std::uint64_t size = load.entry->record->facts.size;
  ++reading_;
  reserved_ += load.reserved;
  has_started_ = true;
  largest_read_ = std::max(largest_read_, {size, load.entry->record->guid});
  ++frame_.started;
  frame_.bytes += size;
  frame_.forced_bytes += blocked_on ? size : 0;
  frame_credit_ -= blocked_on ? 0 : static_cast<std::int64_t>(size);
}

void Residency::run(Load& load, Lock& lock) {
  lock.unlock();
  make(load);
  lock.lock();
}

void Residency::make(Load& load) {
  const AssetRecord& record = *load.entry->record;
  std::optional<TraceScope> scope;
  if (options_.trace != nullptr) {
    scope.emplace(*options_.trace, record.path, ScopeKind::Load);
  }
  if (options_.before_read) {
    options_.before_read(record);
  }
  const MemoryUse size{.cpu = static_cast<std::int64_t>(record.facts.size)};
  Charge in_transit(ledger, Account::InTransit, size);
  Result<Bytes> file = mounts.read_asset(record);
  for (std::size_t form = 0; form < form_count; ++form) {
    if (!load.forms[form]) {
      continue;
    }
    if (!file) {
      load.results[form] = Failure(file.error());
    } else if (static_cast<Form>(form) != Form::Cooked) {
      const int level = static_cast<Form>(form) == Form::Drawn ? load.level : 0;
      load.results[form] = in_file(
          record.path,
          makers_[form]({record, std::span(*file).subspan(cooked_header_size), level, ledger}));
      if (load.results[form]) {
        (*load.results[form])->level = level;
      }
    }
  }
  if (file && load.forms[std::to_underlying(Form::Cooked)]) {
    auto bytes = std::make_shared<CookedBytes>();
    bytes->file = *std::move(file);
    in_transit = {};  // First, or the peak would count it twice.
    bytes->charge = Charge(ledger, Account::Assets, size);
    load.results[std::to_underlying(Form::Cooked)] = std::move(bytes);
  }
}

void Residency::finish(Load& load, bool in_background) {
  Entry& entry = *load.entry;
  for (Item& item : entry.items) {
    if (!load.forms[std::to_underlying(item.form)]) {
      continue;
    }
    Result<std::shared_ptr<Made>>& result = load.results[std::to_underlying(item.form)];
    if (result || item.stale) {  // If another level fails, the one that is there stays.
      drop(item);
    }
    item.loading = false;
    if (result) {
      item.made = *std::move(result);
    } else {
      item.failed = true;
      entry.error = std::make_unique<Error>(result.error());
      if (in_background) {
        errors_.push_back(result.error());
      }
    }
    if (item.form == Form::Drawn) {
      drawn_changes_.push_back(entry.record->guid);
    }
    if (item.holds == 0) {
      mark_idle(item);
    }
  }
  --reading_;
  reserved_ -= load.reserved;
  ++frame_.finished;
  if (starved_ && sleeping_ != 0) {
    wake_threads();
  }
  if (watchers_ != 0 || std::ranges::any_of(waiters_, [this](const Waiter& waiter) {
        return is_ready(*waiter.hold, waiter.part);
      })) {
    has_news_.notify_all();
  }
}

void Residency::wake_threads() {
  sleeping_ = 0;
  ++wakings_;
  has_work_.notify_all();
}

}  // namespace helio::detail
