// Copies standard error to a file. A process of its own does that, so it has every line, whoever
// wrote it and however this one ends.
#pragma once

#include "helio/platform/files.hpp"

namespace helio {

class CrashLog {
 public:
  /// The file begins with `heading`. `farewell` goes to standard error when this object or its
  /// process ends. A fatal signal adds its number and the stack. Call it before any thread starts.
  static Result<CrashLog> start(const Path& file, std::string_view heading,
                                std::string_view farewell);
  CrashLog(CrashLog&& other) noexcept
      : copier_(std::exchange(other.copier_, 0)),
        standard_error_(std::move(other.standard_error_)) {}
  ~CrashLog() { end(); }

  /// With no farewell.
  void end_quietly();

 private:
  CrashLog(int copier, FileDescriptor standard_error)
      : copier_(copier), standard_error_(std::move(standard_error)) {}

  void end();

  int copier_;
  FileDescriptor standard_error_;  ///< As it was.
};

}  // namespace helio
