// The profiler: what each thread did and when, as scopes that nest. A job pool has one.
//
//   const TraceScope scope(jobs.trace(), "weather.clouds");
//
// Until `start`, a scope costs one test of a flag. After it, a scope reads the clock twice and
// claims its place in one buffer with an atomic operation: it takes no lock and allocates nothing.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "helio/platform/process.hpp"

namespace helio {

/// A scope's category in the trace.
enum class ScopeKind : std::uint8_t { Code, Frame, Phase, Tick, System, Job, Load, Gpu };

class Trace {
 public:
  /// A scope takes 32 bytes and its name, so this holds over a million.
  static constexpr std::size_t default_capacity = std::size_t{64} << 20;

  /// Forgets what was recorded, and records until `capacity` bytes are full. No scope may be open.
  void start(std::size_t capacity = default_capacity);
  /// Scopes that open after this are not recorded.
  void stop() { recording_.store(false, std::memory_order_relaxed); }
  [[nodiscard]] bool recording() const { return recording_.load(std::memory_order_acquire); }

  /// Records a scope on a track of the GPU's own. `begin` is by `monotonic_time`.
  void add_gpu_scope(std::string_view name, std::int64_t number, Duration begin, Duration length);

  /// How many scopes found the buffer full.
  [[nodiscard]] std::uint64_t dropped() const { return dropped_.load(std::memory_order_relaxed); }
  /// The scopes that have closed, in Chrome's Trace Event Format. Threads may go on recording.
  [[nodiscard]] std::string to_json() const;

 private:
  friend class TraceScope;
  struct Record;
  struct Free {
    void operator()(std::byte* bytes) const;
  };

  void add(ScopeKind kind, std::string_view name, std::int64_t number, Duration begin);
  void append_scope(const Record& record, std::string_view name);
  bool append(const Record& record, std::string_view name);

  std::atomic<bool> recording_ = false;
  std::atomic<bool> has_gpu_track_ = false;
  Duration started_{};
  std::unique_ptr<std::byte, Free> buffer_;
  std::size_t capacity_ = 0;
  alignas(64) std::atomic<std::size_t> used_ = 0;
  std::atomic<std::uint64_t> dropped_ = 0;
};

/// Records the time from here to the end of the block. `name` must last that long, and is then
/// copied; with an empty one nothing is recorded. A `number` that is not negative is shown with it.
class TraceScope {
 public:
  TraceScope(Trace& trace, std::string_view name, ScopeKind kind = ScopeKind::Code,
             std::int64_t number = -1)
      : name_(name), kind_(kind), number_(number) {
    if (trace.recording() && !name.empty()) [[unlikely]] {
      trace_ = &trace;
      begin_ = monotonic_time();
    }
  }
  TraceScope(const TraceScope&) = delete;
  TraceScope& operator=(const TraceScope&) = delete;
  ~TraceScope() {
    if (trace_ != nullptr) [[unlikely]] {
      trace_->add(kind_, name_, number_, begin_);
    }
  }

 private:
  Trace* trace_ = nullptr;
  std::string_view name_;
  ScopeKind kind_;
  std::int64_t number_;
  Duration begin_{};
};

}  // namespace helio
