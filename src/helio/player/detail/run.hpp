// One run, from its first tick to its report: the simulation, and all that stands round it.
#pragma once

#include <set>

#include "helio/player/detail/debugger.hpp"
#include "helio/player/detail/run_plan.hpp"
#include "helio/player/detail/timeline.hpp"
#include "helio/player/detail/watches.hpp"
#include "helio/sim/loop.hpp"

namespace helio::detail {

/// In real time, a frame runs at most a quarter of a second of ticks.
inline constexpr std::int64_t most_ticks_in_frame = 15;

/// What a test, or a host, adds to a run.
struct Harness {
  bool pictures = false;  ///< A renderer that costs nothing until it is asked for one.
  std::unique_ptr<AudioOutput> listener;
  Input::Poll poll;
  std::vector<TimedEvent> events;
  Picture* picture = nullptr;  ///< A host's. The run then keeps its past.
  bool speakers = false;
};

class Run {
 public:
  /// An error means that it never reached its first tick.
  static Result<std::unique_ptr<Run>> open(const Path& content, RunOptions options, JobPool& jobs,
                                           Log& log, const GameModules& game, Harness harness = {});
  Run(RunOptions options, std::unique_ptr<AssetStore> assets, RunPlan plan, JobPool& jobs,
      Log& log);
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;

  /// Runs frames until the run ends, or is ended.
  void play();
  void frame(Duration elapsed);
  /// Runs a frame of one tick, even if the ticks are held.
  void advance();
  [[nodiscard]] bool finished() const { return loop_.finished(); }
  /// As `Timeline`'s. Nothing that happens on the way is logged, heard or watched.
  Status seek(std::uint64_t tick, bool afresh = false);
  Status take_over();
  /// Writes the outputs. No tick may follow.
  RunReport finish();

  [[nodiscard]] Simulation& simulation() { return simulation_; }
  [[nodiscard]] Loop& loop() { return loop_; }
  [[nodiscard]] Timeline& timeline() { return *timeline_; }
  /// Null if nothing is drawn.
  [[nodiscard]] Renderer* renderer() const { return renderer_; }

 private:
  // run_start.cpp.
  Status start(const GameModules& game, Harness harness, std::optional<Recooked> first_cook);
  Result<Devices> open_devices(Harness& harness);
  Status fill_world(const RunOrigin& origin);
  Status start_replay(const RunOrigin& origin);

  // run.cpp.
  void hear(Severity severity, std::string_view line);
  void poll_window(std::vector<DeviceEvent>& events);
  /// The file is written after the first frame that ends with `ticks` run.
  bool takes_memory_key(const DeviceEvent& event, std::uint64_t ticks);
  void read_commands();
  /// In a window, this also waits for the frame's time.
  Duration next_frame_length();
  void step();
  void take_cook(Recooked cook);
  void find_end();
  void report_changes();

  // run_outputs.cpp.
  void write_memory_if_asked();
  Status write_memory(const Path& file);
  void write_outputs();
  void write_trace();
  bool note(const Status& status);

  RunOptions options_;
  std::unique_ptr<AssetStore> assets_;
  RunPlan plan_;
  JobPool& jobs_;
  Log& outer_log_;
  std::optional<Debugger> debugger_;
  std::atomic<bool> seeking_ = false;
  Log log_{[this](Severity severity, std::string_view line) { hear(severity, line); }};
  std::unique_ptr<Window> window_;  ///< Before the simulation, whose renderer draws into it.
  std::unique_ptr<Watches> watches_;
  Simulation simulation_;
  Loop loop_{simulation_, [this] { step(); }};
  WavOutput* wav_ = nullptr;  ///< The audio module owns it.
  Renderer* renderer_ = nullptr;
  std::optional<Timeline> timeline_;
  std::uint64_t end_ = Loop::endless;
  Duration last_frame_{};
  Timings tick_times_;
  Timings frame_times_;
  StreamingReport streaming_;
  std::set<std::uint64_t> memory_asked_at_;
  RunReport report_;
};

}  // namespace helio::detail
