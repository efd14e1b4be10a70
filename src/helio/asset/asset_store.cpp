#include "helio/asset/asset_store.hpp"

#include "helio/asset/detail/residency.hpp"
#include "helio/core/hash.hpp"

namespace helio {

Path catalog_file(const Path& cooked_folder) {
  return cooked_folder / catalog_path;
}

Path content_file(const Path& cooked_folder, std::uint64_t content) {
  return cooked_folder / to_hex(content);
}

AssetStore::AssetStore(LoaderOptions options)
    : residency_(std::make_unique<detail::Residency>(std::move(options))) {}

AssetStore::~AssetStore() = default;

Status AssetStore::mount(std::span<const Path> places) {
  const OwnerScope owner(residency_->owner);
  Status mounted;
  residency_->between_reads([&] { mounted = residency_->mounts.mount(places); });
  HELIO_TRY(mounted);
  set_catalog(HELIO_TRY(residency_->mounts.read_catalog()));
  return {};
}

Status AssetStore::add(AssetRecord record, ByteSpan cooked) {
  const Bytes file = wrap_cooked({record.type, cooked});
  record.content = hash_bytes(file);
  record.facts.size = file.size();
  HELIO_TRY(give(file));
  Status added;
  residency_->between_reads([&] { added = residency_->catalog.add(std::move(record)); });
  return added;
}

Status AssetStore::give(ByteSpan cooked_file) {
  HELIO_TRY(unwrap_cooked(cooked_file));
  residency_->between_reads([&] {
    residency_->mounts.add(to_hex(hash_bytes(cooked_file)), {std::from_range, cooked_file});
  });
  return {};
}

void AssetStore::set_catalog(Catalog catalog) {
  residency_->set_catalog(std::move(catalog));
}

const Catalog& AssetStore::catalog() const {
  return residency_->catalog;
}

bool AssetStore::left_out(Guid guid) const {
  const AssetRecord* const record = catalog().find(guid);
  return record != nullptr && record->content == 0;
}

std::string AssetStore::path_of(Guid guid) const {
  const AssetRecord* const record = catalog().find(guid);
  return record != nullptr ? record->path : "";
}

Result<Bytes> AssetStore::cooked_file(const AssetRecord& version) const {
  return residency_->mounts.read_asset(version);
}

AssetRef AssetStore::acquire(Need need, std::string_view holder, float priority) {
  return residency_->acquire(need, holder, priority);
}

Result<std::shared_ptr<const Made>> AssetStore::get(Guid guid, std::string_view type, Form form) {
  if (!guid) {
    return fail("no {} is given", type);
  }
  return residency_->get(*HELIO_TRY(catalog().resolve(guid, {}, type)), form);
}

Result<std::shared_ptr<const CookedBytes>> AssetStore::share(Guid guid, std::string_view type) {
  return std::static_pointer_cast<const CookedBytes>(HELIO_TRY(get(guid, type, Form::Cooked)));
}

Result<ByteSpan> AssetStore::load(Guid guid, std::string_view type) {
  return HELIO_TRY(share(guid, type))->data();
}

Found AssetStore::find(Guid guid, Form form) const {
  return residency_->find(guid, form);
}

void AssetStore::set_maker(Form form, Maker maker) {
  residency_->set_maker(form, std::move(maker));
}

void AssetStore::take_drawn_changes(std::vector<Guid>& changed) {
  residency_->take_drawn_changes(changed);
}

void AssetStore::set_distance(Guid guid, float metres) {
  residency_->set_distance(guid, metres);
}

void AssetStore::end_frame() {
  {
    const StreamingTimer timer(*this);
    residency_->end_frame(true);
  }
  residency_->last_frame.main_thread_cpu = std::exchange(residency_->timed, {});
}

void AssetStore::end_extra_frame() {
  residency_->end_frame(false);
  residency_->timed = {};
}

bool AssetStore::busy() const {
  return residency_->busy();
}

void AssetStore::wait_for_reads() {
  residency_->wait_for_reads();
}

const FrameLoads& AssetStore::frame_loads() const {
  return residency_->last_frame;
}

void AssetStore::set_log(Log* log) {
  residency_->log = log;
}

void AssetStore::report_once(const Error& error) {
  residency_->report_once(error);
}

Ledger& AssetStore::ledger() {
  return residency_->ledger;
}

std::int64_t AssetStore::memory_budget() const {
  return residency_->budget();
}

MemoryReport AssetStore::report() const {
  return residency_->report();
}

StreamingTimer::StreamingTimer(AssetStore& store) : residency_(*store.residency_) {
  if (residency_.timers++ == 0) {
    residency_.timer_started = thread_cpu_time();
  }
}

StreamingTimer::~StreamingTimer() {
  if (--residency_.timers == 0) {
    residency_.timed += thread_cpu_time() - residency_.timer_started;
  }
}

}  // namespace helio
