// Cooked assets, as the runtime reads them. It never sees a source file.
//
// A cooked folder holds `catalog`, and each asset in a file (see cooked_file.hpp) named by its
// hash.
#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "helio/asset/catalog.hpp"
#include "helio/jobs/trace.hpp"
#include "helio/platform/files.hpp"
#include "helio/platform/heap.hpp"

namespace helio {

Path catalog_file(const Path& cooked_folder);
Path content_file(const Path& cooked_folder, std::uint64_t content);

/// Any thread may load, once the store is filled.
class AssetStore {
 public:
  AssetStore() = default;
  /// Each read of an asset is a scope in `trace`, named by the asset's path.
  explicit AssetStore(Trace& trace) : trace_(&trace) {}

  /// Reads the folder's catalog. The assets themselves are read when first asked for.
  Status mount(const Path& cooked_folder);

  /// Adds an asset that is in memory only, and sets the record's `content`.
  Status add(AssetRecord record, Bytes cooked);

  [[nodiscard]] const Catalog& catalog() const { return catalog_; }
  /// Pointers into the catalog end here, and what was loaded stays. No other thread may be using
  /// the store.
  void set_catalog(Catalog catalog) { catalog_ = std::move(catalog); }
  /// Whether the asset is known, and has never cooked. What would use it goes on without it, and
  /// says nothing: the cook has. Such a record's `content` is zero.
  [[nodiscard]] bool left_out(Guid guid) const;

  /// The whole cooked file of any version of an asset, which another store can be `given`.
  [[nodiscard]] Result<Bytes> cooked_file(const AssetRecord& version) const;
  /// Takes a cooked file that the folder may lack.
  Status give(ByteSpan cooked_file);
  /// Frees a version that nothing points into. It is read again if it is asked for.
  void unload(std::uint64_t content);

  /// The cooked bytes, checked against their hash. They stay valid until `unload`, and start at a
  /// multiple of 16, to be used in place. Errors name the asset's source path.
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

  /// As `load`, for what is needed only once: the store does not keep it.
  Result<Bytes> read(Guid guid, std::string_view type);

  /// For messages. Empty if there is no such asset.
  [[nodiscard]] std::string path_of(Guid guid) const;

 private:
  [[nodiscard]] Result<const AssetRecord*> record_of(Guid guid, std::string_view type) const;
  /// Null if it is not in memory.
  const Bytes* find_loaded(const AssetRecord& record);
  [[nodiscard]] Result<Bytes> read_content(const AssetRecord& record) const;

  Trace* trace_ = nullptr;
  Owner owner_ = Owner::named("assets");
  Path folder_;
  Catalog catalog_;
  std::mutex mutex_;
  std::map<std::uint64_t, Bytes> loaded_;  ///< By content, so that equal assets share memory.
};

}  // namespace helio
