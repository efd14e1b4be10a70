// Cooked assets, as the runtime reads them. It never sees a source file.
//
//   AssetRef level = store.acquire({scene}, "the title screen");   // Loads in the background.
//   const ByteSpan bytes = HELIO_TRY(store.load(table, "table"));  // Blocks, unless it is there.
//
// What no `AssetRef` holds at `end_frame` goes to a cache of 5% of the memory budget, and from
// there the least recently used is freed. A mount holds `catalog`, and each asset in a file (see
// cooked_file.hpp) that is named by its hash.
#pragma once

#include <memory>

#include "helio/asset/asset_ref.hpp"
#include "helio/asset/made.hpp"
#include "helio/asset/memory_report.hpp"
#include "helio/core/log.hpp"
#include "helio/jobs/trace.hpp"
#include "helio/platform/files.hpp"

namespace helio {

inline constexpr std::string_view catalog_path = "catalog";

Path catalog_file(const Path& cooked_folder);
Path content_file(const Path& cooked_folder, std::uint64_t content);

struct LoaderOptions {
  Trace* trace = nullptr;    ///< Each read of an asset is a scope in it, named by the asset's path.
  unsigned concurrency = 3;  ///< How many assets are read at once, in the background.
  std::optional<std::int64_t> memory_budget;  ///< In place of the catalog's.
  /// Is called on the thread that is about to read an asset. It stands in for a slow disk.
  std::function<void(const AssetRecord&)> before_read;
};

/// How one form of an asset stands.
struct Found {
  std::shared_ptr<const Made> made;  ///< Null until it has arrived.
  bool failed = false;
};

/// What is marked "main" is for one thread, while no other calls the store. The rest is for any.
class AssetStore {
 public:
  explicit AssetStore(LoaderOptions options = {});
  AssetStore(const AssetStore&) = delete;
  AssetStore& operator=(const AssetStore&) = delete;
  ~AssetStore();

  // Content. Main.
  /// Mounts each in turn, and reads the catalog of the last that has one.
  Status mount(std::span<const Path> places);
  Status mount(const Path& place) { return mount(std::span(&place, 1)); }
  /// Adds an asset that is in memory only, and sets the record's `content` and size.
  Status add(AssetRecord record, ByteSpan cooked);
  /// Takes a cooked file that the mounts may lack.
  Status give(ByteSpan cooked_file);
  /// Pointers into the catalog end here. What is held is loaded anew if its content has changed; an
  /// old `Drawn` form stays until the new one arrives.
  void set_catalog(Catalog catalog);

  [[nodiscard]] const Catalog& catalog() const;
  /// Whether the asset is known, and has never cooked. What would use it goes on without it, and
  /// says nothing: the cook has. Such a record's `content` is zero.
  [[nodiscard]] bool left_out(Guid guid) const;
  /// For messages. Empty if there is no such asset.
  [[nodiscard]] std::string path_of(Guid guid) const;
  /// The whole cooked file of any version of an asset, which another store can be `given`.
  [[nodiscard]] Result<Bytes> cooked_file(const AssetRecord& version) const;

  // Loading.
  /// Reading starts at the next `end_frame` or wait, with what the asset needs before the asset.
  /// `holder` is for the memory report, and `priority` is best given as a distance in metres.
  /// O(what it needs); it allocates nothing for an asset that is held already and needs no other.
  [[nodiscard]] AssetRef acquire(Need need, std::string_view holder, float priority = 0);
  /// One asset, without what it needs. If it is not in memory the calling thread reads it. Errors
  /// name the asset's source path. `type` may be empty for any.
  Result<std::shared_ptr<const Made>> get(Guid guid, std::string_view type, Form form);
  Result<std::shared_ptr<const CookedBytes>> share(Guid guid, std::string_view type);
  /// The same bytes, which last until `end_frame`, or for as long as they are held.
  Result<ByteSpan> load(Guid guid, std::string_view type);
  /// Loads an asset and reads it with `decode`, which turns a `ByteSpan` into a `Result`.
  template <class Decode>
  std::invoke_result_t<Decode, ByteSpan> load(Guid guid, std::string_view type, Decode decode) {
    auto decoded = decode(HELIO_TRY(load(guid, type)));
    if (!decoded) {
      return Failure(decoded.error().in(path_of(guid)));
    }
    return decoded;
  }
  /// The same, but it is decoded only once while the bytes stay. Each type has one `T`. Main.
  template <class T>
  Result<const T*> load_decoded(Guid guid, std::string_view type, auto decode) {
    const std::shared_ptr<const CookedBytes> bytes = HELIO_TRY(share(guid, type));
    if (!bytes->derived) {
      bytes->derived = std::make_shared<const T>(HELIO_TRY(load(guid, type, decode)));
    }
    return static_cast<const T*>(bytes->derived.get());
  }
  /// Never reads or waits.
  [[nodiscard]] Found find(Guid guid, Form form) const;

  // Forms. Main.
  /// What is held in this form is then loaded. An empty one lets go of all that the last made.
  void set_maker(Form form, Maker maker);
  /// Appends the assets whose `Drawn` form has arrived, failed or been replaced since the last
  /// call.
  void take_drawn_changes(std::vector<Guid>& changed);
  /// How far from the eye a `Drawn` asset is seen, which decides its quality when memory is short.
  void set_distance(Guid guid, float metres);

  // Frames. Main.
  /// Releases what is not held, chooses levels of quality, and starts the next frame's reads.
  void end_frame();
  /// The same, for who waits for loads within a frame. That frame's `FrameLoads` has them.
  void end_extra_frame();
  /// Whether any read is under way or yet to start.
  [[nodiscard]] bool busy() const;
  /// Blocks until no read is under way, and none can start before the next `end_frame`.
  void wait_for_reads();
  /// Of the frame that ended last.
  [[nodiscard]] const FrameLoads& frame_loads() const;

  // Explanations.
  /// Each background load that fails, and a budget that is passed, is a fault there. Main.
  void set_log(Log* log);
  /// A fault in that log, unless the same one has been.
  void report_once(const Error& error);
  [[nodiscard]] Ledger& ledger();
  [[nodiscard]] std::int64_t memory_budget() const;
  /// O(what each reference holds).
  [[nodiscard]] MemoryReport report() const;

 private:
  friend class StreamingTimer;

  std::unique_ptr<detail::Residency> residency_;
};

/// Counts the main thread's time, to the end of the block, in `FrameLoads`. They may nest.
class StreamingTimer {
 public:
  explicit StreamingTimer(AssetStore& store);
  StreamingTimer(const StreamingTimer&) = delete;
  StreamingTimer& operator=(const StreamingTimer&) = delete;
  ~StreamingTimer();

 private:
  detail::Residency& residency_;
};

}  // namespace helio
