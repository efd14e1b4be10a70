#pragma once

#include <map>
#include <mutex>

#include "helio/asset/asset_store.hpp"

namespace helio::testing {

/// Counts how often a store reads each asset. It must outlive the store.
class ReadCounts {
 public:
  LoaderOptions options() {
    return {.before_read = [this](const AssetRecord& record) {
      const std::scoped_lock lock(mutex_);
      ++counts_[record.path];
      ++total_;
    }};
  }

  int of(const std::string& path) {
    const std::scoped_lock lock(mutex_);
    return counts_[path];
  }
  int total() {
    const std::scoped_lock lock(mutex_);
    return total_;
  }

 private:
  std::mutex mutex_;
  std::map<std::string, int> counts_;
  int total_ = 0;
};

}  // namespace helio::testing
