// Standard error: the log, and on a terminal a progress bar below it.
#pragma once

#include <mutex>
#include <string>
#include <vector>

#include "helio/core/log.hpp"
#include "helio/platform/process.hpp"

namespace helio::detail {

class Console {
 public:
  Console() = default;
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;

  [[nodiscard]] Log& log() { return log_; }
  /// The first faults that were logged.
  [[nodiscard]] const std::vector<std::string>& faults() const { return faults_; }

  /// The first warnings.
  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

  /// Any thread may call this. The bar goes when `done` reaches `total`, or a line is logged.
  void show_progress(std::string_view what, std::uint64_t done, std::uint64_t total);
  void hide_progress() { show_progress({}, 0, 0); }

 private:
  void write(Severity severity, std::string_view line);
  void erase_bar();

  Log log_{[this](Severity severity, std::string_view line) { write(severity, line); }};
  Log standard_error_;
  std::mutex mutex_;
  std::vector<std::string> faults_;
  std::vector<std::string> warnings_;
  bool terminal_ = standard_error_is_terminal();
  bool bar_shown_ = false;
  Duration last_drawn_ = monotonic_time();
};

}  // namespace helio::detail
