// The console's commands, and the keys that stand for some of them.
#pragma once

#include "helio/script/script_host.hpp"
#include "helio/ui/debug_panel.hpp"

namespace helio::detail {

class Run;

class Debugger {
 public:
  explicit Debugger(Run& run) : run_(run) {}

  /// Whether the event is kept from the game. What it asks for waits for `between_frames`.
  bool takes(const DeviceEvent& event);
  void between_frames();
  /// A command, which starts with a colon, or Lua. The answer goes to the log, and is returned.
  Result<std::string> obey(std::string_view line);

  [[nodiscard]] ui::DebugPanel& panel() { return panel_; }

 private:
  Result<std::string> command(std::string_view name, std::optional<std::uint64_t> number);
  Result<std::string> evaluate(std::string_view code);
  Status go_to(std::uint64_t tick);
  void show_status();

  Run& run_;
  ui::DebugPanel panel_;
  std::vector<std::string_view> pressed_;
};

}  // namespace helio::detail
