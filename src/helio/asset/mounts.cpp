#include "helio/asset/mounts.hpp"

#include <ranges>

namespace helio {

Status Mounts::mount(const Path& folder) {
  folders_.push_back(folder);
  return {};
}

void Mounts::add(std::string path, Bytes bytes) {
  added_.insert_or_assign(std::move(path), std::move(bytes));
}

Result<Bytes> Mounts::read(std::string_view path) const {
  if (const auto found = added_.find(path); found != added_.end()) {
    return found->second;
  }
  for (const Path& folder : std::views::reverse(folders_)) {
    if (&folder == &folders_.front() || stamp_of(folder / path)) {
      return read_file(folder / path);
    }
  }
  return fail_at(path, {}, "nothing is mounted");
}

}  // namespace helio
