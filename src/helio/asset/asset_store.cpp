#include "helio/asset/asset_store.hpp"

#include "helio/asset/cooked_file.hpp"
#include "helio/core/hash.hpp"

namespace helio {

Path catalog_file(const Path& cooked_folder) {
  return cooked_folder / "catalog";
}

Path content_file(const Path& cooked_folder, std::uint64_t content) {
  return cooked_folder / to_hex(content);
}

Status AssetStore::mount(const Path& cooked_folder) {
  const OwnerScope owner(owner_);
  const Path file = catalog_file(cooked_folder);
  const Bytes bytes = HELIO_TRY(read_file(file));
  catalog_ = HELIO_TRY(in_file(file.string(), Catalog::decode(bytes)));
  folder_ = cooked_folder;
  return {};
}

Status AssetStore::add(AssetRecord record, Bytes cooked) {
  record.content = hash_bytes(cooked);
  loaded_.emplace(record.content, std::move(cooked));
  return catalog_.add(std::move(record));
}

Result<ByteSpan> AssetStore::load(Guid guid, std::string_view type) {
  const AssetRecord& record = *HELIO_TRY(record_of(guid, type));
  if (const Bytes* const bytes = find_loaded(record)) {
    return *bytes;
  }
  Bytes bytes = HELIO_TRY(read_content(record));
  const OwnerScope owner(owner_);
  const std::scoped_lock lock(mutex_);
  return loaded_.emplace(record.content, std::move(bytes)).first->second;
}

Result<Bytes> AssetStore::read(Guid guid, std::string_view type) {
  const AssetRecord& record = *HELIO_TRY(record_of(guid, type));
  const Bytes* const bytes = find_loaded(record);
  return bytes != nullptr ? *bytes : read_content(record);
}

Result<const AssetRecord*> AssetStore::record_of(Guid guid, std::string_view type) const {
  if (!guid) {
    return fail("no {} is given", type);
  }
  return catalog_.resolve(guid, {}, type);
}

const Bytes* AssetStore::find_loaded(const AssetRecord& record) {
  const std::scoped_lock lock(mutex_);
  const auto found = loaded_.find(record.content);
  return found != loaded_.end() ? &found->second : nullptr;
}

Result<Bytes> AssetStore::read_content(const AssetRecord& record) const {
  const OwnerScope owner(owner_);
  std::optional<TraceScope> scope;
  if (trace_ != nullptr) {
    scope.emplace(*trace_, record.path, ScopeKind::Load);
  }
  Bytes bytes = HELIO_TRY(cooked_file(record));
  bytes.erase(bytes.begin(), bytes.begin() + cooked_header_size);
  return bytes;
}

Result<Bytes> AssetStore::cooked_file(const AssetRecord& version) const {
  if (version.content == 0) {
    return fail_at(version.path, {}, "it could not be cooked");
  }
  Result<Bytes> bytes = read_file(content_file(folder_, version.content));
  if (!bytes || hash_bytes(*bytes) != version.content || bytes->size() < cooked_header_size) {
    return fail_at(version.path, {}, "its cooked data {}; delete the project's .helio folder",
                   bytes ? "is damaged" : text("is missing ({})", bytes.error().describe()));
  }
  return bytes;
}

Status AssetStore::give(ByteSpan cooked_file) {
  const ByteSpan data = HELIO_TRY(unwrap_cooked(cooked_file)).data;
  const OwnerScope owner(owner_);
  const std::scoped_lock lock(mutex_);
  loaded_.try_emplace(hash_bytes(cooked_file), std::from_range, data);
  return {};
}

void AssetStore::unload(std::uint64_t content) {
  const std::scoped_lock lock(mutex_);
  loaded_.erase(content);
}

bool AssetStore::left_out(Guid guid) const {
  const AssetRecord* const record = catalog_.find(guid);
  return record != nullptr && record->content == 0;
}

std::string AssetStore::path_of(Guid guid) const {
  const AssetRecord* const record = catalog_.find(guid);
  return record != nullptr ? record->path : "";
}

}  // namespace helio
