// Plays cooked content from start to end: in a window or headless, live or from a recording.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "helio/core/image.hpp"
#include "helio/platform/heap.hpp"
#include "helio/player/engine.hpp"
#include "helio/player/recooks.hpp"
#include "helio/player/streaming_report.hpp"
#include "helio/player/timings.hpp"
#include "helio/render/renderer.hpp"
#include "helio/sim/replay.hpp"

namespace helio {

inline constexpr int most_audio_latency_ms = 1000;

/// An empty path means none.
struct RunOptions {
  std::string scene;  ///< An asset's path. Empty for the project's start scene.
  bool headless = false;
  bool render = false;    ///< Headless, draw every frame all the same.
  bool validate = false;  ///< Run Vulkan's validation layer.
  bool debug = false;     ///< In a window, the console and the keys that travel in time.
  bool show_colliders = false;
  bool show_navigation = false;
  RenderQuality quality = RenderQuality::ByDevice;
  RenderSwitches switches;
  Extent size{1280, 720};
  bool fullscreen = false;
  bool vsync = true;
  std::optional<int> audio_buffer;      ///< In frames, in place of the project's.
  std::optional<int> audio_latency_ms;  ///< What the speakers add to the device's own.
  std::optional<std::uint64_t> ticks;   ///< Stop when the world has run this many in all.
  std::optional<std::uint64_t> from;    ///< A replay seeks to this tick first.
  std::optional<double> fps;            ///< Frames of virtual time. Headless, 60 if none.
  std::optional<std::int64_t> seed;     ///< If none: 0 headless, and otherwise a new one each time.

  std::vector<Path> mounts;                   ///< Laid over the content, each over the one before.
  std::optional<std::int64_t> memory_budget;  ///< In place of the project's.
  double io_delay_ms = 0;                     ///< Each read waits a random time up to this.
  bool late_loads = false;  ///< Headless, ticks do not wait for loads, as in a window.

  Path input;
  Path replay;
  Path restore;
  Path user_folder;    ///< If none: headless nothing is kept, and in a window it is the usual one.
  Path pipeline_file;  ///< Keeps pipelines from one run to the next.

  Path record;
  std::uint64_t keyframe_ticks = 10 * ticks_per_second;  ///< Zero for none.
  Path screenshot;
  Path audio;
  Path dump;
  Path snapshot;
  Path trace;
  Path schedule;
  Path frame_graph;
  Path memory;  ///< F8 then writes numbered files beside it.
  Path streaming;

  /// Paths such as `hero.Transform.position`, whose changes are reported.
  std::vector<std::string> watches;
  /// Headless, gives each line for the console in turn. They are all obeyed before the run plays
  /// on, which it does only if it has an end.
  std::function<std::optional<std::string>()> commands;
  /// With this, saved files reach the running game. Not for a replay.
  Recooks recooks;
  /// Called after each frame of a headless run whose length is known.
  std::function<void(std::uint64_t done, std::uint64_t total)> progress;
};

/// Heap allocations during ticks, by the thread that runs them and by the pool's workers.
struct TickAllocations {
  std::uint64_t total = 0;
  std::optional<std::uint64_t> last_tick;  ///< The last that made any.
};

struct WatchedChange {
  std::uint64_t tick = 0;
  std::string path;
  std::string value;
  std::string writer;  ///< A system's name, or a script's file and line.

  [[nodiscard]] std::string describe() const;
};

struct ConsoleAnswer {
  std::string line;
  std::string answer;
  bool failed = false;
};

struct Difference {
  std::string path;
  std::string one;  ///< In the replay.
  std::string other;
};

/// What was found of a divergence.
struct Explanation {
  bool against_keyframe = false;  ///< Or else the other values are a second replay's.
  std::uint64_t ticks = 0;        ///< That had run by then.
  std::vector<Difference> differences;

  [[nodiscard]] std::string describe() const;
};

struct RunReport {
  std::uint64_t ticks = 0;
  std::uint64_t frames = 0;
  std::int64_t seed = 0;
  std::optional<std::uint64_t>
      state_hash;  ///< None if the state cannot be saved, which is a fault.
  std::size_t entities = 0;
  /// These two are taken after the last frame, before any output is made.
  std::uint64_t resident_bytes = 0;
  std::vector<HeapUse> memory;
  StreamingSummary streaming;
  std::optional<RenderStats> render;  ///< Of the last frame that was drawn, if any was.
  std::optional<SoundReport> sound;   ///< Of the sound device, in a window.
  TickAllocations tick_allocations;
  Spread tick_ms;
  Spread frame_cpu_ms;
  bool checked = false;  ///< Whether this was a replay whose hashes were compared.
  std::optional<Divergence> divergence;
  std::optional<Explanation> explanation;
  std::vector<WatchedChange> watched;
  std::vector<ConsoleAnswer> answers;
};

/// `content` is a cooked folder or a pack.
/// An error means that the run never reached its first tick. What goes wrong after that is a fault
/// in `log`. Call `prepare_vulkan` before `jobs` is made.
Result<RunReport> play(const Path& content, const RunOptions& options, JobPool& jobs, Log& log,
                       const GameModules& game = {});

}  // namespace helio
