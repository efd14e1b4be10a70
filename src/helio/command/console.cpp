#include "helio/command/console.hpp"

#include <cstdio>

namespace helio::detail {

void Console::write(Severity severity, std::string_view line) {
  constexpr std::size_t max_kept = 100;
  const std::scoped_lock lock(mutex_);
  erase_bar();
  if (severity == Severity::Fault) {
    standard_error_.fault({.message = std::string(line)});
    if (faults_.size() < max_kept) {
      faults_.emplace_back(line);
    }
  } else if (severity == Severity::Warning) {
    standard_error_.warn(line);
    if (warnings_.size() < max_kept) {
      warnings_.emplace_back(line);
    }
  } else {
    standard_error_.info(line);
  }
}

void Console::show_progress(std::string_view what, std::uint64_t done, std::uint64_t total) {
  constexpr std::size_t width = 30;
  constexpr std::chrono::milliseconds interval(100);
  if (!terminal_) {
    return;
  }
  const std::scoped_lock lock(mutex_);
  if (done >= total) {
    erase_bar();
  } else if (monotonic_time() - last_drawn_ >= interval) {
    const std::string filled(done * width / total, '#');
    std::fputs(text("\r{} [{:.<{}}] {} of {}\x1b[K", what, filled, width, done, total).c_str(),
               stderr);
    last_drawn_ = monotonic_time();
    bar_shown_ = true;
  }
}

void Console::erase_bar() {
  if (std::exchange(bar_shown_, false)) {
    std::fputs("\r\x1b[K", stderr);
  }
}

}  // namespace helio::detail
