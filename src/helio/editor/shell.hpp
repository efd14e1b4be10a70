// The editor's window: its panels, and the loop that draws them only when something has happened.
#pragma once

#include "helio/editor/layout.hpp"
#include "helio/editor/widgets.hpp"

namespace helio::editing {

class Shell {
 public:
  /// `window` is null for none. They must all outlive it, and there is one shell at a time.
  Shell(Workspace& workspace, Display& display, Window* window, Layout& layout,
        WidgetTable widgets);
  ~Shell();

  /// Until the user quits, or the process is interrupted.
  Status run();
  /// Runs one frame of the panels, which does whatever their input asks, and draws the viewport if
  /// that has changed.
  Result<Canvas> frame(Extent size, Duration elapsed);
  /// All that the window would show, once nothing is loading.
  Result<Image> capture(Extent size);

 private:
  struct Parts;

  void take_events();
  void follow_pointer();
  /// Whether the next frame would differ from the last.
  [[nodiscard]] bool restless() const;
  Status write_landmarks(bool settled);

  Display& display_;
  Window* window_;
  std::unique_ptr<Parts> parts_;
};

}  // namespace helio::editing
