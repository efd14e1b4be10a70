// Where a run's messages go. Each run has its own `Log`; any thread may write to it.
#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <string_view>

#include "helio/core/error.hpp"

namespace helio {

enum class Severity : std::uint8_t { Info, Warning, Fault };

class Log {
 public:
  using Sink = std::function<void(Severity, std::string_view line)>;

  /// A sink that drops every line.
  static void silence(Severity /*severity*/, std::string_view /*line*/) {}

  /// Writes to standard error.
  Log();
  /// `sink` is called by one thread at a time.
  explicit Log(Sink sink) : sink_(std::move(sink)) {}

  void info(std::string_view line) { write(Severity::Info, line); }
  void warn(std::string_view line) { write(Severity::Warning, line); }
  /// Reports a fault that the work goes on after. A command that saw any exits with status 1.
  void fault(const Error& error);

  [[nodiscard]] std::size_t faults() const { return faults_.load(); }

 private:
  void write(Severity severity, std::string_view line);

  Sink sink_;
  std::mutex mutex_;
  std::atomic<std::size_t> faults_ = 0;
};

}  // namespace helio
