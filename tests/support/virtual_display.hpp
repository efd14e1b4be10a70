// An X server with no monitor, for tests of a real window.
#pragma once

#include "helio/core/image.hpp"
#include "tests/support/child.hpp"

namespace helio::testing {

/// Sets `DISPLAY` to itself, and `XDG_CONFIG_HOME` to an empty folder.
class VirtualDisplay {
 public:
  /// Whether Xvfb is installed. If it is not and `HELIO_REQUIRE_XVFB` is set, the test fails.
  static bool available();
  VirtualDisplay();

  /// The top left of the screen.
  [[nodiscard]] Image screen(Extent size) const;
  /// Runs xdotool with these words, which are separated by spaces. Returns whether it succeeded.
  static bool xdotool(std::string_view words);

 private:
  Folder folder_;
  Child server_;
};

}  // namespace helio::testing

#define HELIO_NEED_DISPLAY(name)                        \
  if (!::helio::testing::VirtualDisplay::available()) { \
    GTEST_SKIP() << "this needs Xvfb to be installed";  \
  }                                                     \
  const ::helio::testing::VirtualDisplay name
