// Decides, from what happens to a project's files, when the tools that save them are done; and puts
// right the sidecars of files that turn out to have been steps on the way.
#pragma once

#include <map>
#include <set>

#include "helio/cook/importer.hpp"
#include "helio/cook/sidecar_files.hpp"
#include "helio/platform/watcher.hpp"

namespace helio::detail {

class Saves {
 public:
  /// `importers` must outlive it.
  Saves(Path project, std::span<const cooking::Importer> importers)
      : project_(std::move(project)), importers_(importers) {}

  void note(std::span<const FileEvent> events);
  /// Whether anything has changed since `begin_cook`.
  [[nodiscard]] bool changed() const { return changed_; }
  /// How long to leave it before asking again; zero if it is time to cook. None with no change.
  std::optional<Duration> patience();
  /// A file that has long been keeping the cook waiting, once.
  std::optional<std::string> take_blocker();

  /// Sends home each sidecar that followed a file which was only being set aside.
  void begin_cook();
  /// `before` is the catalog of the cook before. It removes the sidecars that cooks gave to files
  /// which are gone, and gives their paths.
  std::vector<std::string> end_cook(const Catalog& before);

 private:
  struct Touch {
    bool was_there = false;
    FileEvent::Kind last = FileEvent::Kind::Made;
    Duration when{};
  };

  /// A sidecar that one of this run's cooks wrote.
  struct Sidecar {
    Bytes bytes;
    std::string home;  ///< The file that it was moved from. Empty for a new one.
  };

  [[nodiscard]] bool matters(const FileEvent& event) const;
  [[nodiscard]] bool exists(std::string_view path) const;
  [[nodiscard]] bool is_untouched(const std::string& file, const Sidecar& sidecar) const;

  Path project_;
  std::span<const cooking::Importer> importers_;
  bool changed_ = false;
  Duration last_event_{};
  std::map<std::string, Touch> touched_;
  std::string blocker_;
  Duration blocked_since_{};
  bool blocker_taken_ = false;
  std::set<std::string> new_sidecars_;  ///< By their files, as the next two.
  std::set<std::string> came_home_;
  std::map<std::string, Sidecar> sidecars_;
};

}  // namespace helio::detail
