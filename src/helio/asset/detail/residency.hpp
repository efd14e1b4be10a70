// The inside of `AssetStore`: which forms of which assets are held, in memory or on their way.
//
// A request holds each asset that it needs, however indirectly, by itself; so assets that need each
// other in a ring keep nothing alive. The queue is of requests, each with its assets in order, so a
// change of priority or a cancellation touches no asset that is waiting. One mutex guards it all,
// and is never held while an asset is read, made or destroyed.
#pragma once

#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>
#include <set>
#include <thread>
#include <unordered_map>

#include "helio/asset/asset_store.hpp"
#include "helio/asset/mounts.hpp"
#include "helio/asset/quality.hpp"
#include "helio/core/pool.hpp"
#include "helio/platform/heap.hpp"

namespace helio::detail {

struct Entry;

/// One form of one asset.
struct Item {
  Entry* entry = nullptr;
  std::shared_ptr<Made> made;
  Item* older = nullptr;  ///< In the cache, as the next.
  Item* newer = nullptr;
  std::uint32_t holds = 0;
  std::uint32_t walk = 0;  ///< The last that met it.
  Form form = Form::Cooked;
  bool loading = false;
  bool failed = false;
  bool stale = false;  ///< `made` is of content that has been replaced.
  bool cached = false;
  bool idle = false;  ///< It is in the list that `end_frame` looks through.
};

struct Entry {
  [[nodiscard]] Item& item(Form form) { return items[std::to_underlying(form)]; }

  const AssetRecord* record = nullptr;
  std::array<Item, form_count> items;
  std::unique_ptr<Error> error;  ///< Of the form that failed last.
  // Of the drawn form.
  float distance = 0;
  std::uint32_t viewers = 0;         ///< The holds that ask for this form itself, to draw it.
  std::uint64_t viewed_in_plan = 0;  ///< The last of those went, or it was first held, before this.
  int wanted_level = 0;
  std::size_t place_in_drawn = 0;
  std::uint64_t held_since_plan = 0;  ///< Until the next, it has no level to be made at.
};

/// What is drawn can wait for memory, so it has a lane of its own.
enum Lane : std::uint8_t { SimulatedLane, DrawnLane };

struct Hold {
  std::string holder;
  Need root;
  float priority = 0;
  std::uint64_t serial = 0;              ///< Zero while it is not in use.
  std::vector<Item*> items;              ///< Each after those that it needs.
  std::array<std::size_t, 2> started{};  ///< By `Lane`: the first item that may need a read.
  std::array<std::size_t, 2> settled{};  ///< By `Needed`: the first that may not be there yet.
  std::array<double, 2> progress{};      ///< By `Needed`: the last that was given.
  bool queued = false;
};

class Residency {
 public:
  explicit Residency(LoaderOptions options);
  Residency(const Residency&) = delete;
  Residency& operator=(const Residency&) = delete;
  ~Residency();

  // holds.cpp
  AssetRef acquire(Need need, std::string_view holder, float priority);
  void release(Hold& hold);
  void set_priority(Hold& hold, float priority);
  bool ready(Hold& hold, Needed part);
  double progress(Hold& hold, Needed part);
  bool failed(const Hold& hold, Needed part);
  void set_catalog(Catalog next);
  void set_maker(Form form, Maker maker);

  // loader.cpp
  Result<std::shared_ptr<const Made>> get(const AssetRecord& record, Form form);
  Found find(Guid guid, Form form);
  void wait(Hold& hold, Needed part);
  void wait_for_reads();
  bool busy();
  /// Runs `change` while no asset is being read.
  void between_reads(const std::function<void()>& change);

  // budget.cpp
  /// Unless it is `counted`, its loads are also those of the next.
  void end_frame(bool counted);
  void take_drawn_changes(std::vector<Guid>& changed);
  void set_distance(Guid guid, float metres);
  [[nodiscard]] std::int64_t budget() const {
    return options_.memory_budget.value_or(catalog.limits.memory_budget);
  }

  // explain.cpp
  MemoryReport report();
  void report_once(const Error& error);

  Ledger ledger;
  Mounts mounts;
  Catalog catalog;
  Owner owner = Owner::named("assets");
  // Only the main thread uses these.
  Log* log = nullptr;
  FrameLoads last_frame;
  Duration timed{};
  Duration timer_started{};
  int timers = 0;

 private:
  using Lock = std::unique_lock<std::mutex>;

  // Of the budget. Levels of quality are chosen to fill the first. The rest is for the cache, and
  // for loads under way; and its very end is kept for those that free memory or the game needs.
  static constexpr double planned_share = 0.8;
  static constexpr double drawn_share = 0.94;
  static constexpr double lowering_share = 0.98;  ///< The rest is for the driver's padding.
  static constexpr double cached_share = 0.05;

  /// One read, and the forms that are made of it.
  struct Load {
    Entry* entry = nullptr;
    std::array<bool, form_count> forms{};
    int level = 0;
    std::int64_t reserved = 0;  ///< About the most memory that it takes at once.
    std::array<Result<std::shared_ptr<Made>>, form_count> results;
  };

  struct Waiter {
    Hold* hold;
    Needed part;
  };

  struct GoesFirst {
    bool operator()(const Hold* left, const Hold* right) const {
      return std::pair(left->priority, left->serial) < std::pair(right->priority, right->serial);
    }
  };

  // These are called with the lock, but for `make` and `report_overrun`.
  Item& item_of(const AssetRecord& record, Form form);
  /// Null if the catalog lacks the asset.
  Item* item_of(Need need);
  [[nodiscard]] static std::size_t need_count(const AssetRecord& record, Form form);
  [[nodiscard]] static Need need_at(const AssetRecord& record, std::size_t index);
  void gather(Hold& hold);
  void let_go(Hold& hold);
  void pin(Item& item, float distance);
  void unpin(Item& item);
  /// Has `end_frame` look at it.
  void mark_idle(Item& item);
  void restart(Hold& hold);
  [[nodiscard]] bool makes(const Item& item) const;
  [[nodiscard]] bool is_settled(const Item& item) const {
    return (item.made && !item.stale) || item.failed || !makes(item);
  }
  [[nodiscard]] static bool counts(const Item& item, Needed part) {
    return part == Needed::ToShow || item.form != Form::Drawn;
  }
  bool is_ready(Hold& hold, Needed part) const;
  /// Also moves `Hold::started` up to the first of them.
  bool has_reads_to_start(Hold& hold) const;

  /// Lets the loader see new requests, once their levels of quality are chosen.
  void open_requests(bool may_raise_quality);
  /// Empties the cache if what `hold` lacks would otherwise crowd the budget.
  void make_room_for(const Hold& hold, Lock& lock);
  void work();
  bool pick(Load& load);
  bool pick_from(Hold& hold, bool blocked_on, std::array<bool, 2>& open_lanes, Load& load);
  bool pick_change(std::vector<Item*>& changes, double share, Load& load);
  bool try_start(Item& item, double share, bool blocked_on, Load& load);
  void start(Load& load, bool blocked_on);
  void run(Load& load, Lock& lock);
  void make(Load& load);
  void finish(Load& load, bool in_background);
  void drain(Lock& lock);
  void wake_threads();

  [[nodiscard]] std::int64_t share_of_budget(double share) const {
    return static_cast<std::int64_t>(static_cast<double>(budget()) * share);
  }
  [[nodiscard]] static std::span<const std::uint64_t> levels_of(const AssetRecord& record);
  /// What has been held for a while, and that nothing draws, is as far as can be.
  [[nodiscard]] float distance_of(const Entry& entry) const;
  void plan_quality(bool may_raise);
  void cache(Item& item);
  void uncache(Item& item);
  void shrink_cache(std::int64_t bytes);
  void drop(Item& item);
  void forget_if_empty(Entry& entry);
  /// Frees what was dropped and logs what failed, without the lock.
  void tidy(Lock& lock);
  void report_overrun();
  /// For each asset that `root` needs, the one before it on a shortest chain.
  [[nodiscard]] std::map<Guid, Guid> needed_through(Need root) const;

  LoaderOptions options_;
  std::mutex mutex_;
  BlockPool nodes_;
  std::pmr::unordered_map<std::uint64_t, Entry> entries_{&nodes_};  ///< By GUID.
  std::array<Maker, form_count> makers_;

  std::deque<Hold> holds_;
  std::vector<Hold*> spare_holds_;
  std::uint64_t last_serial_ = 0;
  std::uint32_t last_walk_ = 0;
  std::vector<std::pair<Item*, std::size_t>> walk_;  ///< Each with the next of its needs.
  std::vector<Hold*> unopened_;
  std::pmr::set<Hold*, GoesFirst> queue_{&nodes_};

  std::vector<Waiter> waiters_;
  int watchers_ = 0;  ///< Threads that must hear of each load that ends.
  std::condition_variable has_work_;
  std::condition_variable has_news_;
  std::vector<std::jthread> threads_;
  std::uint64_t wakings_ = 0;
  unsigned sleeping_ = 0;
  unsigned reading_ = 0;
  bool paused_ = false;
  bool stopping_ = false;
  std::int64_t reserved_ = 0;
  std::int64_t frame_credit_ = 0;  ///< Bytes that may yet be started. A large asset overdraws it.
  bool starved_ = false;           ///< A load was refused memory in this frame.
  bool has_started_ = false;       ///< Any load, in this frame.
  int starved_frames_ = 0;

  std::vector<Entry*> drawn_;  ///< Those whose drawn form is held.
  std::int64_t simulated_bytes_ = 0;
  std::int64_t best_drawn_bytes_ = 0;
  QualityPlan quality_;
  std::vector<QualityChoice> choices_;
  std::uint64_t plans_ = 0;
  bool changing_ = false;       ///< Something may be at another level than its best.
  bool overcommitted_ = false;  ///< Even the lowest levels do not fit.
  std::vector<Item*> to_lower_;
  std::vector<Item*> to_raise_;
  std::vector<Guid> drawn_changes_;

  std::vector<Item*> idle_;
  Item* oldest_cached_ = nullptr;
  Item* newest_cached_ = nullptr;
  std::int64_t cached_bytes_ = 0;
  std::vector<std::shared_ptr<Made>> dropped_;

  std::uint64_t frames_ = 0;
  FrameLoads frame_;
  std::vector<Error> errors_;
  std::set<std::string> reported_;
  bool overrun_reported_ = false;
  std::pair<std::uint64_t, Guid> largest_read_;
};

}  // namespace helio::detail
