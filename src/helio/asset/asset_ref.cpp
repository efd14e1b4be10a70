#include "helio/asset/asset_ref.hpp"

#include "helio/asset/detail/residency.hpp"

namespace helio {

AssetRef::~AssetRef() {
  if (hold_ != nullptr) {
    residency_->release(*hold_);
  }
}

bool AssetRef::ready(Needed part) const {
  return hold_ == nullptr || residency_->ready(*hold_, part);
}

double AssetRef::progress(Needed part) const {
  return hold_ == nullptr ? 1 : residency_->progress(*hold_, part);
}

void AssetRef::wait(Needed part) const {
  if (hold_ != nullptr) {
    residency_->wait(*hold_, part);
  }
}

bool AssetRef::failed(Needed part) const {
  return hold_ != nullptr && residency_->failed(*hold_, part);
}

std::uint64_t AssetRef::cooked_bytes() const {
  std::uint64_t bytes = 0;
  if (hold_ != nullptr) {
    for (const detail::Item* const item : hold_->items) {
      bytes += item->entry->record->facts.size;
    }
  }
  return bytes;
}

void AssetRef::set_priority(float priority) const {
  if (hold_ != nullptr) {
    residency_->set_priority(*hold_, priority);
  }
}

}  // namespace helio
