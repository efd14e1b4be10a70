// Files by virtual path, from cooked folders and packs. Where several mounts have one, the latest
// mount's is read. The paths are `catalog`, and for each asset the hash of its cooked file.
#pragma once

#include <map>
#include <vector>

#include "helio/asset/asset_store.hpp"
#include "helio/asset/pack.hpp"

namespace helio {

/// Any thread may read, while none mounts or adds.
class Mounts {
 public:
  /// Each in turn, up to the first that fails. A patch is refused unless what is mounted before it
  /// is the version that it was made from.
  Status mount(std::span<const Path> places);
  /// A file that is in memory only, and comes before those of any mount.
  void add(std::string path, Bytes bytes);

  [[nodiscard]] Result<Catalog> read_catalog() const;
  /// The hash of the catalog.
  [[nodiscard]] Result<std::uint64_t> version() const;
  /// Its cooked file, checked against its hash. An error names the asset, and the mount at fault.
  [[nodiscard]] Result<Bytes> read_asset(const AssetRecord& record) const;

 private:
  struct Mount {
    Path place;
    std::optional<Pack> pack;
  };

  /// Where a file is: nowhere, if all are null.
  struct Location {
    const Bytes* added = nullptr;
    const Mount* mount = nullptr;
    const PackEntry* entry = nullptr;
  };

  [[nodiscard]] Status check_base(const Pack& patch) const;
  [[nodiscard]] Location locate(std::string_view path) const;
  [[nodiscard]] static Result<Bytes> read(const Location& location, std::string_view path);
  [[nodiscard]] Result<Bytes> catalog_bytes() const;
  /// For messages: the mounts, in order.
  [[nodiscard]] std::string names() const;

  std::vector<Mount> mounts_;
  std::map<std::string, Bytes, std::less<>> added_;
};

}  // namespace helio
