// The developer's console, and a bar that says where in time the run is. It is no part of the
// world, so it works while the ticks are held, and leaves no trace in the state.
#pragma once

#include <deque>
#include <mutex>
#include <optional>
#include <vector>

#include "helio/core/log.hpp"
#include "helio/platform/controls.hpp"
#include "helio/platform/process.hpp"
#include "helio/ui/detail/line_editor.hpp"

namespace helio::ui {

class DebugPanel {
 public:
  struct Output {
    Severity severity;
    std::string line;
  };

  /// Acts on an event, and says whether it is kept from the game.
  bool takes(const DeviceEvent& event);
  /// Call once a frame. Gives the lines that have been entered since the last time.
  std::vector<std::string> take_entered();
  /// Any thread may call this.
  void add(Severity severity, std::string_view lines);

  [[nodiscard]] bool is_open() const { return open_; }
  [[nodiscard]] const LineEditor& editor() const { return editor_; }
  /// The latest, oldest first.
  [[nodiscard]] std::vector<Output> output() const;

  std::string status;             ///< Empty hides the bar.
  std::optional<float> progress;  ///< Through a recording, from 0 to 1.

 private:
  void press(std::string_view key);
  void recall(int step);

  bool open_ = false;
  LineEditor editor_;
  std::vector<std::string> entered_;
  std::vector<std::string> history_;
  std::size_t recalled_ = 0;
  std::string_view held_key_;
  Duration repeats_at_{};
  mutable std::mutex mutex_;
  std::deque<Output> output_;
};

}  // namespace helio::ui
