// Runs the real `helio` in a temporary folder, as a user would.
#pragma once

#include "helio/core/json.hpp"
#include "tests/support/child.hpp"

namespace helio::testing {

class Program : public ::testing::Test, public Folder {
 protected:
  /// `words` are separated by spaces.
  static std::vector<std::string> command(std::string_view words);
  [[nodiscard]] Finished helio(std::string_view words) const;
  /// Its answer under `--json`. Any status but 0, or any error or warning, fails the test.
  [[nodiscard]] Value succeeds(std::string_view words) const;
  [[nodiscard]] std::string hash_of(std::string_view words) const;

  /// The start of a file for `--input`, up to a comma: each key is tapped, three ticks apart.
  static std::string taps(std::string_view keys, int first_tick = 1);
  /// Copies a project, without its cooked data.
  void copy(const Path& project, std::string_view to) const;
  /// Replaces the first `before` in a file.
  void edit(std::string_view file, std::string_view before, std::string_view after) const;
  /// From a dump. Null if there is no such node.
  [[nodiscard]] Value node_in(std::string_view dump, std::string_view uid) const;
  [[nodiscard]] Vec3 position_in(std::string_view dump, std::string_view uid) const;
};

}  // namespace helio::testing
