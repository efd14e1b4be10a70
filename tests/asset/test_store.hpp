// A store over a cooked folder of made-up assets, whose reads a test can watch and hold up.
#pragma once

#include <condition_variable>
#include <mutex>

#include "helio/asset/asset_store.hpp"
#include "tests/support/support.hpp"

namespace helio::testing {

using Paths = std::vector<std::string>;

/// A cooked folder in which each asset's GUID is derived from its path.
struct CookedFolder : Folder {
  /// `size` is that of the cooked file, whose bytes follow from the path and `version`.
  void put(const std::string& path, std::size_t size, const Paths& needs = {},
           std::uint64_t version = 0, std::string_view type = asset_type::table);
  [[nodiscard]] Path file_of(const std::string& path) const;
  /// Writes the catalog, and gives it.
  Catalog save() const;

  std::map<std::string, AssetRecord> records;
  ProjectLimits limits;
};

/// Every read passes it.
class Gate {
 public:
  void pass(const AssetRecord& record);
  /// Reads wait here from now on.
  void close();
  void open();
  /// Until this many reads are waiting.
  void await(std::size_t count);

  /// In the order in which they started.
  Paths reads();
  std::size_t most_waiting();

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  Paths reads_;
  bool closed_ = false;
  std::size_t waiting_ = 0;
  std::size_t most_waiting_ = 0;
};

struct TestStore : KeptLog, CookedFolder {
  TestStore() = default;
  TestStore(const TestStore&) = delete;
  TestStore& operator=(const TestStore&) = delete;
  ~TestStore() { gate.open(); }

  /// With one read at a time, their order is exact.
  void start(unsigned concurrency = 1);
  [[nodiscard]] AssetRef acquire(const std::string& path, float priority = 0) const;
  /// Ends a frame, and lets all the reads that the next one may start finish.
  void frame() const;
  [[nodiscard]] bool has(const std::string& path) const;
  /// In order of path.
  [[nodiscard]] Paths resident() const;

  Gate gate;
  std::unique_ptr<AssetStore> store;
};

}  // namespace helio::testing
