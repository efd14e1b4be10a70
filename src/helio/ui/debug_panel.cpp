#include "helio/ui/debug_panel.hpp"

#include <algorithm>
#include <ranges>

namespace helio::ui {
namespace {

constexpr std::size_t most_output_lines = 40;
constexpr std::size_t longest_console_line = 2000;
constexpr std::chrono::milliseconds first_repeat(400);
constexpr std::chrono::milliseconds next_repeat(35);

}  // namespace

bool DebugPanel::takes(const DeviceEvent& event) {
  const auto& [name, kind, device] = event.info();
  const bool down = event.value != Vec2(0);
  if (name == "key/grave" || (open_ && name == "key/escape")) {
    open_ = open_ != down;
    held_key_ = {};
    return true;
  }
  if (!open_ || device != DeviceKind::Keys) {
    return false;
  }
  if (kind == ControlKind::Text) {
    name == "text/typed" ? editor_.type(event.text, longest_console_line)
                         : editor_.compose(event.text);
    return true;
  }
  if (kind == ControlKind::Button && (down || name == held_key_)) {
    held_key_ = down ? name : std::string_view();
    repeats_at_ = monotonic_time() + first_repeat;
    press(held_key_);
  }
  return down;  // The game must hear that a key which it had is let go.
}

void DebugPanel::press(std::string_view key) {
  if (key == "key/backspace" || key == "key/delete") {
    editor_.erase(key == "key/delete");
  } else if (key == "key/left" || key == "key/right") {
    editor_.step(key == "key/right", false);
  } else if (key == "key/home" || key == "key/end") {
    editor_.move_to(key == "key/home" ? 0 : editor_.shown().size(), false);
  } else if (key == "key/up" || key == "key/down") {
    recall(key == "key/up" ? -1 : 1);
  } else if ((key == "key/enter" || key == "key/keypad_enter") && !editor_.value().empty()) {
    history_.push_back(entered_.emplace_back(editor_.value()));
    recalled_ = history_.size();
    editor_.follow({});
  }
}

void DebugPanel::recall(int step) {
  recalled_ = std::min(step < 0 && recalled_ == 0 ? 0 : recalled_ + step, history_.size());
  editor_.follow(recalled_ < history_.size() ? history_[recalled_] : "");
}

std::vector<std::string> DebugPanel::take_entered() {
  if (!held_key_.empty() && monotonic_time() >= repeats_at_) {
    repeats_at_ = monotonic_time() + next_repeat;
    press(held_key_);
  }
  return std::exchange(entered_, {});
}

void DebugPanel::add(Severity severity, std::string_view lines) {
  const std::scoped_lock lock(mutex_);
  for (const auto part : std::views::split(lines, '\n')) {
    std::string line(std::string_view(part).substr(0, longest_console_line));
    std::ranges::replace(line, '\t', ' ');
    output_.emplace_back(severity, std::move(line));
    if (output_.size() > most_output_lines) {
      output_.pop_front();
    }
  }
}

std::vector<DebugPanel::Output> DebugPanel::output() const {
  const std::scoped_lock lock(mutex_);
  return {output_.begin(), output_.end()};
}

}  // namespace helio::ui
