// Other programs, started with no shell.
#pragma once

#include <string>
#include <vector>

#include "tests/support/support.hpp"

namespace helio::testing {

struct Finished {
  int status = 0;  ///< 128 and the signal's number, if one ended it.
  std::string out;
  std::string err;
};

/// It is ended, and waited for, when its owner goes.
class Child {
 public:
  /// The program is looked for on the PATH. It runs in `folder`, if that is given, and
  /// reads `input`.
  explicit Child(const std::vector<std::string>& command, const Path& folder = {},
                 std::string_view input = {});
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  void signal(int number) const;
  Finished wait();
  // What it has written so far.
  [[nodiscard]] std::string out() const { return files_.read("out"); }
  [[nodiscard]] std::string err() const { return files_.read("err"); }

 private:
  Folder files_;
  int process_ = 0;
};

/// Polls until `done()`, for what works in its own time. False if that takes over two minutes.
bool eventually(const std::function<bool()>& done);

}  // namespace helio::testing
