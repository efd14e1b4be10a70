// A run inside another program, such as the editor, which has the window and gives it its frames.
// It can always go back through its own past.
#pragma once

#include "helio/player/player.hpp"

namespace helio {
namespace detail {
class Run;
}

struct Hosting {
  Picture& picture;  ///< What `Renderer::draw` draws into.
  Input::Poll poll;
  bool speakers = false;
};

class HostedRun {
 public:
  /// As `play`, with `options.headless` set.
  static Result<std::unique_ptr<HostedRun>> open(const Path& content, const RunOptions& options,
                                                 JobPool& jobs, Log& log, const GameModules& game,
                                                 Hosting hosting);
  explicit HostedRun(std::unique_ptr<detail::Run> run);
  ~HostedRun();

  /// Runs the ticks that have fallen due, unless they are held.
  void frame(Duration elapsed);
  /// Runs one tick, even then.
  void step();
  void hold(bool held);
  [[nodiscard]] bool held() const;
  /// Whether the game has quit.
  [[nodiscard]] bool finished() const;

  /// The furthest tick that it has been at. Before that one, it replays what was done.
  [[nodiscard]] std::uint64_t last_tick() const;
  Status seek(std::uint64_t tick);
  /// Drops all that comes after the tick that it is at.
  Status take_over();

  [[nodiscard]] Simulation& simulation() const;
  [[nodiscard]] Renderer& renderer() const;
  /// What the game wants of the mouse.
  [[nodiscard]] Cursor cursor() const;

 private:
  std::unique_ptr<detail::Run> run_;
};

}  // namespace helio
