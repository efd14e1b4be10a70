// The part of `Residency` that counts who holds what.
#include <algorithm>
#include <cmath>

#include "helio/asset/detail/residency.hpp"

namespace helio::detail {
namespace {

/// So that a game's first sounds and shots find a hold ready, with room for a name.
constexpr std::size_t usual_holds = 64;
constexpr std::size_t usual_name_length = 48;

Form usual_form(const AssetRecord& record) {
  constexpr std::array drawn = {asset_type::model, asset_type::texture, asset_type::material,
                                asset_type::shader};
  return std::ranges::contains(drawn, record.type) ? Form::Drawn : Form::Cooked;
}

/// Null unless it asks for a drawn form itself, and not for something that needs one.
Entry* viewed_by(const Hold& hold) {
  const bool views = hold.root.form != Form::NeedsOnly && !hold.items.empty() &&
                     hold.items.back()->form == Form::Drawn;
  return views ? hold.items.back()->entry : nullptr;
}

/// The queue needs an order, which a distance that is not a number lacks.
float comparable(float priority) {
  return std::isnan(priority) ? std::numeric_limits<float>::max() : priority;
}

}  // namespace

Residency::Residency(LoaderOptions options) : options_(std::move(options)) {
  const OwnerScope scope(owner);
  holds_.resize(usual_holds);
  for (Hold& hold : holds_) {
    hold.holder.reserve(usual_name_length);
    hold.items.reserve(1);
    spare_holds_.push_back(&hold);
  }
  unopened_.reserve(usual_holds);
  idle_.reserve(usual_holds);
  walk_.reserve(usual_holds);
}

Item& Residency::item_of(const AssetRecord& record, Form form) {
  Entry& entry = entries_[record.guid.value];
  if (entry.record == nullptr) {
    entry.record = &record;
    for (std::uint8_t number = 0; Item& item : entry.items) {
      item.entry = &entry;
      item.form = static_cast<Form>(number++);
    }
  }
  return entry.item(form);
}

Item* Residency::item_of(Need need) {
  const AssetRecord* const record = catalog.find(need.asset);
  if (record == nullptr) {
    return nullptr;
  }
  return &item_of(*record, need.form >= Form::Usual ? usual_form(*record) : need.form);
}

std::size_t Residency::need_count(const AssetRecord& record, Form form) {
  if (form == Form::MeshShape || form == Form::ConvexShape) {
    return 0;
  }
  return record.facts.needs ? record.facts.needs->size() : record.dependencies.size();
}

Need Residency::need_at(const AssetRecord& record, std::size_t index) {
  return record.facts.needs ? (*record.facts.needs)[index] : Need{record.dependencies[index]};
}

void Residency::gather(Hold& hold) {
  const std::uint32_t walk = ++last_walk_;
  const auto enter = [&](Need need) {
    Item* const item = item_of(need);
    if (item != nullptr && std::exchange(item->walk, walk) != walk) {
      walk_.emplace_back(item, 0);
    }
  };
  enter(hold.root);
  while (!walk_.empty()) {
    auto& [item, next] = walk_.back();
    if (const AssetRecord& record = *item->entry->record; next < need_count(record, item->form)) {
      enter(need_at(record, next++));
      continue;
    }
    if (walk_.size() == 1 && hold.root.form == Form::NeedsOnly) {
      mark_idle(*item);
    } else {
      pin(*item, hold.priority);
      hold.items.push_back(item);
    }
    walk_.pop_back();
  }
  if (Entry* const viewed = viewed_by(hold)) {
    ++viewed->viewers;
  }
}

void Residency::let_go(Hold& hold) {
  if (Entry* const viewed = viewed_by(hold)) {
    --viewed->viewers;
    viewed->viewed_in_plan = plans_;
  }
  for (Item* const item : hold.items) {
    unpin(*item);
  }
  hold.items.clear();
}

void Residency::pin(Item& item, float distance) {
  if (item.holds++ != 0) {
    return;
  }
  uncache(item);
  Entry& entry = *item.entry;
  if (item.form != Form::Drawn) {
    simulated_bytes_ += static_cast<std::int64_t>(entry.record->facts.size);
    return;
  }
  entry.distance = distance;
  entry.wanted_level = item.made ? item.made->level : 0;
  entry.held_since_plan = entry.viewed_in_plan = plans_;
  changing_ |= item.loading || entry.wanted_level != 0;
  entry.place_in_drawn = drawn_.size();
  drawn_.push_back(&entry);
  best_drawn_bytes_ += static_cast<std::int64_t>(levels_of(*entry.record).front());
}

void Residency::unpin(Item& item) {
  if (--item.holds != 0) {
    return;
  }
  mark_idle(item);
  const Entry& entry = *item.entry;
  if (item.form != Form::Drawn) {
    simulated_bytes_ -= static_cast<std::int64_t>(entry.record->facts.size);
    return;
  }
  drawn_.back()->place_in_drawn = entry.place_in_drawn;
  drawn_[entry.place_in_drawn] = drawn_.back();
  drawn_.pop_back();
  best_drawn_bytes_ -= static_cast<std::int64_t>(levels_of(*entry.record).front());
}

void Residency::mark_idle(Item& item) {
  uncache(item);
  if (!std::exchange(item.idle, true)) {
    idle_.push_back(&item);
  }
}

void Residency::restart(Hold& hold) {
  hold.started = hold.settled = {};
  if (!is_ready(hold, Needed::ToShow)) {
    unopened_.push_back(&hold);
  }
}

AssetRef Residency::acquire(Need need, std::string_view holder, float priority) {
  const OwnerScope scope(owner);
  const Lock lock(mutex_);
  if (spare_holds_.empty()) {
    spare_holds_.push_back(&holds_.emplace_back());
  }
  Hold& hold = *spare_holds_.back();
  spare_holds_.pop_back();
  hold.holder = holder;
  hold.root = need;
  hold.priority = comparable(priority);
  hold.serial = ++last_serial_;
  hold.progress = {};
  gather(hold);
  restart(hold);
  return {*this, hold};
}

void Residency::release(Hold& hold) {
  const OwnerScope scope(owner);
  const Lock lock(mutex_);
  if (std::exchange(hold.queued, false)) {
    queue_.erase(&hold);
  }
  let_go(hold);
  hold.serial = 0;
  spare_holds_.push_back(&hold);
}

void Residency::set_priority(Hold& hold, float priority) {
  const Lock lock(mutex_);
  auto node = hold.queued ? queue_.extract(&hold) : decltype(queue_)::node_type();
  hold.priority = comparable(priority);
  queue_.insert(std::move(node));
}

bool Residency::makes(const Item& item) const {
  return item.entry->record->content != 0 &&
         (item.form == Form::Cooked || makers_[std::to_underlying(item.form)]);
}

bool Residency::is_ready(Hold& hold, Needed part) const {
  std::size_t& next = hold.settled[std::to_underlying(part)];
  while (next < hold.items.size() &&
         (!counts(*hold.items[next], part) || is_settled(*hold.items[next]))) {
    ++next;
  }
  return next == hold.items.size();
}

bool Residency::has_reads_to_start(Hold& hold) const {
  for (const Lane lane : {SimulatedLane, DrawnLane}) {
    for (std::size_t& next = hold.started[lane]; next < hold.items.size(); ++next) {
      const Item& item = *hold.items[next];
      if ((item.form == Form::Drawn) == (lane == DrawnLane) && !item.loading && !is_settled(item)) {
        break;
      }
    }
  }
  return std::ranges::min(hold.started) < hold.items.size();
}

bool Residency::ready(Hold& hold, Needed part) {
  const Lock lock(mutex_);
  return is_ready(hold, part);
}

double Residency::progress(Hold& hold, Needed part) {
  const Lock lock(mutex_);
  std::uint64_t all = 0;
  std::uint64_t done = 0;
  for (const Item* const item : hold.items) {
    if (counts(*item, part) && makes(*item)) {
      const std::uint64_t size = std::max<std::uint64_t>(item->entry->record->facts.size, 1);
      all += size;
      done += is_settled(*item) ? size : 0;
    }
  }
  double& last = hold.progress[std::to_underlying(part)];
  return last = std::max(last, all == 0 ? 1 : static_cast<double>(done) / static_cast<double>(all));
}

bool Residency::failed(const Hold& hold, Needed part) {
  const Lock lock(mutex_);
  return std::ranges::any_of(hold.items, [&](const Item* item) {
    return item->failed && !item->made && counts(*item, part);
  });
}

void Residency::set_catalog(Catalog next) {
  const OwnerScope scope(owner);
  Lock lock(mutex_);
  drain(lock);
  for (Hold& hold : holds_) {
    let_go(hold);
  }
  to_lower_.clear();
  to_raise_.clear();
  const Catalog old = std::exchange(catalog, std::move(next));
  static const AssetRecord gone;
  for (auto& [guid, entry] : entries_) {
    const AssetRecord* const record = catalog.find(Guid{guid});
    const bool same = record != nullptr && record->content == entry.record->content;
    for (Item& item : entry.items) {
      item.failed = false;
      if (same) {
        continue;
      }
      mark_idle(item);
      item.stale =
          item.made && item.form == Form::Drawn && record != nullptr && record->content != 0;
      if (!item.stale) {
        drop(item);
      }
    }
    if (!same && makers_[std::to_underlying(Form::Drawn)]) {
      drawn_changes_.push_back({guid});
    }
    entry.record = record != nullptr ? record : &gone;
  }
  std::erase_if(idle_, [](const Item* item) { return item->entry->record == &gone; });
  std::erase_if(entries_, [](const auto& entry) { return entry.second.record == &gone; });
  for (Hold& hold : holds_) {
    if (hold.serial != 0) {
      gather(hold);
      restart(hold);
    }
  }
  reported_.clear();
}

void Residency::set_maker(Form form, Maker maker) {
  Lock lock(mutex_);
  drain(lock);
  makers_[std::to_underlying(form)] = std::move(maker);
  to_lower_.clear();
  to_raise_.clear();
  for (auto& [guid, entry] : entries_) {
    drop(entry.item(form));
    mark_idle(entry.item(form));
  }
  for (Hold& hold : holds_) {
    if (hold.serial != 0) {
      restart(hold);
    }
  }
  tidy(lock);
}

}  // namespace helio::detail
