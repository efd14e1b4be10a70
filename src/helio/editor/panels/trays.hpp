// The panels that report: the console, the profile and the history.
#pragma once

#include "helio/editor/panels/desk.hpp"

namespace helio::editing {

class ConsolePanel {
 public:
  explicit ConsolePanel(Desk& desk) : desk_(desk) {}

  void draw();
  /// Oldest first.
  const std::deque<Message>& messages();

 private:
  Desk& desk_;
  std::deque<Message> messages_;
  std::uint64_t edition_ = 0;
  bool only_problems_ = false;
};

/// Selects the node that a message names, or else its file.
void go_to(Desk& desk, const Subject& subject);
ImU32 ink_of(Severity severity);

void draw_profile(Desk& desk);
void draw_history(Desk& desk);

}  // namespace helio::editing
