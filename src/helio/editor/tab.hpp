// An open scene, with how it is being looked at. None of that is in its file.
#pragma once

#include <unordered_set>

#include "helio/document/open_file.hpp"
#include "helio/document/outline.hpp"
#include "helio/document/properties.hpp"
#include "helio/editor/lens.hpp"
#include "helio/editor/mirror.hpp"

namespace helio::editing {

class Selection {
 public:
  /// In the order chosen.
  [[nodiscard]] const Uids& uids() const { return uids_; }
  [[nodiscard]] bool has(const std::string& uid) const { return set_.contains(uid); }
  /// Goes up with every change.
  [[nodiscard]] std::uint64_t edition() const { return edition_; }

  void set(Uids uids) {
    set_.clear();
    std::erase_if(uids, [&](const std::string& uid) { return !set_.insert(uid).second; });
    uids_ = std::move(uids);
    ++edition_;
  }
  void toggle(const std::string& uid) {
    Uids next = uids_;
    if (std::erase(next, uid) == 0) {
      next.push_back(uid);
    }
    set(std::move(next));
  }

 private:
  Uids uids_;
  std::unordered_set<std::string> set_;
  std::uint64_t edition_ = 0;
};

struct Tab {
  Tab(std::unique_ptr<OpenFile> opened, Library& library)
      : file(std::move(opened)), context{file->document(), library}, outline(context) {}

  std::unique_ptr<OpenFile> file;
  Context context;
  Outline outline;
  Selection selection;
  std::optional<Eye> eye;  ///< None until it has been shown.
  UidSet hidden;
  UidSet locked;  ///< These, and all below them, cannot be picked or dragged in the viewport.
};

}  // namespace helio::editing
