#include "tests/asset/test_store.hpp"

#include "helio/core/hash.hpp"
#include "helio/core/random.hpp"

namespace helio::testing {

void CookedFolder::put(const std::string& path, std::size_t size, const Paths& needs,
                       std::uint64_t version, std::string_view type) {
  Random random{hash_text(path, version)};
  Bytes data(size - cooked_header_size);
  std::ranges::generate(data, [&] { return static_cast<std::byte>(random.next() % 16); });
  const Bytes file = wrap_cooked({type, data});
  AssetRecord& record =
      records[path] = {derive_guid(path), path, std::string(type), hash_bytes(file)};
  record.facts.size = size;
  for (const std::string& need : needs) {
    record.dependencies.push_back(derive_guid(need));
  }
  must(write_file(file_of(path), file, Durability::Cache));
}

Path CookedFolder::file_of(const std::string& path) const {
  return content_file(Folder::path(), records.at(path).content);
}

Catalog CookedFolder::save() const {
  Catalog catalog;
  catalog.limits = limits;
  for (const auto& [name, record] : records) {
    must(catalog.add(record));
  }
  must(write_file(catalog_file(path()), catalog.encode(), Durability::Cache));
  return catalog;
}

void Gate::pass(const AssetRecord& record) {
  std::unique_lock lock(mutex_);
  reads_.push_back(record.path);
  most_waiting_ = std::max(most_waiting_, ++waiting_);
  changed_.notify_all();
  changed_.wait(lock, [&] { return !closed_; });
  --waiting_;
}

void Gate::close() {
  const std::scoped_lock lock(mutex_);
  closed_ = true;
}

void Gate::open() {
  const std::scoped_lock lock(mutex_);
  closed_ = false;
  changed_.notify_all();
}

void Gate::await(std::size_t count) {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return waiting_ >= count; });
}

Paths Gate::reads() {
  const std::scoped_lock lock(mutex_);
  return reads_;
}

std::size_t Gate::most_waiting() {
  const std::scoped_lock lock(mutex_);
  return most_waiting_;
}

void TestStore::start(unsigned concurrency) {
  save();
  store = std::make_unique<AssetStore>(
      LoaderOptions{.concurrency = concurrency,
                    .before_read = [this](const AssetRecord& record) { gate.pass(record); }});
  store->set_log(&log);
  must(store->mount(path()));
}

AssetRef TestStore::acquire(const std::string& path, float priority) const {
  return store->acquire({derive_guid(path)}, "holder of " + path, priority);
}

void TestStore::frame() const {
  store->end_frame();
  store->wait_for_reads();
}

bool TestStore::has(const std::string& path) const {
  return store->find(derive_guid(path), Form::Cooked).made != nullptr;
}

Paths TestStore::resident() const {
  Paths paths;
  for (const ResidentAsset& asset : store->report().assets) {
    paths.push_back(asset.path);
  }
  return paths;
}

}  // namespace helio::testing
