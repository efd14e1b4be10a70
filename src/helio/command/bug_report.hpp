// What a shipped game leaves behind unless it ends well: its log, and a recording of the run. Both
// are written as it plays, so nothing depends on what a crashed process can still do.
#pragma once

#include "helio/platform/crash_log.hpp"

namespace helio::detail {

class BugReport {
 public:
  /// In a new folder of `reports` in the player's own. The oldest there are removed. Call it before
  /// any thread starts.
  static Result<BugReport> start(const Path& user_folder, std::string_view game,
                                 std::uint64_t content_version);

  [[nodiscard]] Path recording() const { return folder_ / "run.rec"; }
  /// Otherwise the player is told where it is.
  void discard();

 private:
  BugReport(Path folder, FileDescriptor claim, CrashLog log)
      : folder_(std::move(folder)), claim_(std::move(claim)), log_(std::move(log)) {}

  Path folder_;
  FileDescriptor claim_;
  CrashLog log_;
};

}  // namespace helio::detail
