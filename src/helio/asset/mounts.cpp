#include "helio/asset/mounts.hpp"

#include <algorithm>
#include <ranges>

#include "helio/core/hash.hpp"

namespace helio {
namespace {

constexpr std::string_view folder_remedy = "delete the project's .helio folder";

/// `to_hex`, with no allocation.
std::array<char, 16> name_of_content(std::uint64_t content) {
  std::array<char, 16> name{};
  for (char& digit : std::views::reverse(name)) {
    digit = "0123456789abcdef"[std::exchange(content, content >> 4) & 15];
  }
  return name;
}

}  // namespace

Status Mounts::mount(std::span<const Path> places) {
  for (const Path& place : places) {
    Mount next{place};
    if (!is_folder(place)) {
      HELIO_TRY(check_base(next.pack.emplace(HELIO_TRY(Pack::open(place)))));
    }
    mounts_.push_back(std::move(next));
  }
  return {};
}

Status Mounts::check_base(const Pack& patch) const {
  if (patch.base() == 0) {
    return {};
  }
  const std::string name = patch.file().path().string();
  if (mounts_.empty()) {
    return fail_at(name, {}, "this is a patch for version {}, and no pack is mounted before it",
                   to_hex(patch.base()));
  }
  if (const std::uint64_t mounted = HELIO_TRY(version()); mounted != patch.base()) {
    return fail_at(name, {}, "this is a patch for version {}, and {} is version {}",
                   to_hex(patch.base()), names(), to_hex(mounted));
  }
  return {};
}

void Mounts::add(std::string path, Bytes bytes) {
  added_.insert_or_assign(std::move(path), std::move(bytes));
}

std::string Mounts::names() const {
  std::vector<std::string_view> places;
  places.reserve(mounts_.size());
  for (const Mount& mount : mounts_) {
    places.emplace_back(mount.place.native());
  }
  return places.empty() ? "memory" : join(places, " + ");
}

Mounts::Location Mounts::locate(std::string_view path) const {
  if (const auto found = added_.find(path); found != added_.end()) {
    return {&found->second};
  }
  for (const Mount& mount : std::views::reverse(mounts_)) {
    const PackEntry* const entry = mount.pack ? mount.pack->find(path) : nullptr;
    if (entry != nullptr || (!mount.pack && stamp_of(mount.place / path))) {
      return {nullptr, &mount, entry};
    }
  }
  return {};
}

Result<Bytes> Mounts::read(const Location& location, std::string_view path) {
  if (location.added != nullptr) {
    return *location.added;
  }
  const Mount& mount = *location.mount;
  return mount.pack ? mount.pack->read(*location.entry) : read_file(mount.place / path);
}

Result<Bytes> Mounts::catalog_bytes() const {
  const Location location = locate(catalog_path);
  if (location.added == nullptr && location.mount == nullptr) {
    return fail_at(names(), {}, "there is no catalog of cooked assets in it");
  }
  return read(location, catalog_path);
}

Result<Catalog> Mounts::read_catalog() const {
  const Mount* const mount = locate(catalog_path).mount;
  return in_file(mount != nullptr ? mount->place.string() : "",
                 Catalog::decode(HELIO_TRY(catalog_bytes())));
}

Result<std::uint64_t> Mounts::version() const {
  return hash_bytes(HELIO_TRY(catalog_bytes()));
}

Result<Bytes> Mounts::read_asset(const AssetRecord& record) const {
  if (record.content == 0) {
    return fail_at(record.path, {}, "it could not be cooked");
  }
  const std::array<char, 16> digits = name_of_content(record.content);
  const std::string_view name(digits);
  const Location location = locate(name);
  if (location.added == nullptr && location.mount == nullptr) {
    const bool packs = std::ranges::all_of(mounts_, [](const Mount& each) { return !!each.pack; });
    return fail_at(record.path, {}, "its cooked data is missing from {}; {}", names(),
                   packs ? "make the pack again" : folder_remedy);
  }
  const PackEntry* const entry = location.entry;
  if (entry != nullptr && (entry->checksum != record.content || entry->size != record.facts.size ||
                           entry->size < cooked_header_size)) {
    return fail_at(record.path, {}, "{} does not hold what the catalog says; make the pack again",
                   location.mount->place.string());
  }
  Result<Bytes> bytes = read(location, name);
  if (!bytes) {
    return fail_at(record.path, {}, "its cooked data cannot be read: {}", bytes.error().describe());
  }
  // A pack has checked its entry.
  if (entry == nullptr &&
      (hash_bytes(*bytes) != record.content || bytes->size() < cooked_header_size)) {
    return fail_at(record.path, {}, "its cooked data is damaged in {}; {}",
                   location.mount != nullptr ? location.mount->place.string() : "memory",
                   folder_remedy);
  }
  return bytes;
}

}  // namespace helio
