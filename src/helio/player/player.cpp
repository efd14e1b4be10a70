#include "helio/player/player.hpp"

#include <algorithm>
#include <set>

#include "helio/audio/audio.hpp"
#include "helio/physics/physics.hpp"
#include "helio/platform/png.hpp"
#include "helio/player/detail/live_devices.hpp"
#include "helio/player/detail/reloads.hpp"
#include "helio/player/detail/run_plan.hpp"
#include "helio/player/memory_file.hpp"
#include "helio/scene/dump.hpp"
#include "helio/sim/loop.hpp"
#include "helio/ui/ui.hpp"

namespace helio {
namespace {

/// In real time, a frame runs at most a quarter of a second of ticks.
constexpr std::int64_t most_ticks_in_frame = 15;

constexpr std::string_view memory_key = "key/f8";

LoaderOptions loader_options(const RunOptions& options, Trace& trace) {
  LoaderOptions loader{.trace = &trace, .memory_budget = options.memory_budget};
  if (const auto longest = static_cast<std::uint64_t>(options.io_delay_ms * 1e6); longest != 0) {
    loader.before_read = [longest](const AssetRecord& /*record*/) {
      sleep_for(Duration(entropy() % longest));
    };
  }
  return loader;
}

RenderOptions render_options(const RunOptions& options, Window* window, Simulation& simulation) {
  return {.window = window,
          .size = options.size,
          .every_frame = window != nullptr || options.render,
          .validate = options.validate,
          .quality = options.quality,
          .switches = options.switches,
          .vsync = options.vsync,
          .pipeline_file = options.pipeline_file,
          .overlay = [&simulation](Extent size) -> const Overlay& {
            return simulation.module<Ui>().overlay(size);
          }};
}

class Run {
 public:
  Run(const RunOptions& options, AssetStore& assets, detail::RunPlan plan, JobPool& jobs, Log& log)
      : options_(options),
        assets_(assets),
        plan_(std::move(plan)),
        replay_file_(options.replay.string()),
        jobs_(jobs),
        log_(log),
        simulation_(log, jobs, plan_.seed),
        end_(options.ticks.value_or(Loop::endless)) {}

  /// `first_cook` is what `RunOptions::recooks` gave first.
  Status start(const GameModules& game, const std::optional<Recooked>& first_cook) {
    const TraceScope scope(jobs_.trace(), "start");
    const std::size_t faults_before = log_.faults();
    Modules modules = simulation_modules(assets_, HELIO_TRY(open_devices()), game);
    if (window_ || options_.render || !options_.screenshot.empty() || !options_.memory.empty() ||
        !options_.frame_graph.empty()) {
      auto renderer =
          std::make_unique<Renderer>(render_options(options_, window_.get(), simulation_));
      renderer_ = renderer.get();
      modules.push_back(std::move(renderer));
    }
    HELIO_TRY(simulation_.start(std::move(modules)));
    simulation_.module<Physics>().show_colliders(options_.show_colliders);
    simulation_.module<Input>().set_picture_size(window_ ? window_->size() : options_.size);
    if (window_) {
      simulation_.module<Input>().on_rumble(std::bind_front(&Window::rumble, window_.get()));
    }
    origin_ = detail::origin_of(plan_, simulation_);
    reloads_.emplace(simulation_);
    Scenes& scenes = simulation_.module<Scene>().scenes();
    scenes.set_live(window_ != nullptr || options_.late_loads);
    if (first_cook) {
      scenes.keep_for_reloads();  // The cooked folder may be deleted.
    }
    HELIO_TRY(fill_world());
    if (log_.faults() != faults_before) {
      return fail_at(plan_.scene.path, {}, "the scene cannot start");
    }
    if (wav_ != nullptr) {  // Only now, so that a run which cannot start replaces no file.
      HELIO_TRY(std::exchange(wav_, nullptr)->open());
    }
    if (!options_.record.empty()) {
      recorder_.emplace(HELIO_TRY(Recorder::create(options_.record, origin_, simulation_)));
    }
    if (first_cook) {
      take_cook(*first_cook);
    }
    if (!options_.streaming.empty()) {
      HELIO_TRY(streaming_.write_to(options_.streaming));
    }
    assets_.end_frame();  // So that no frame is charged with start-up's loads.
    return streaming_.add_frame(0, simulation_.module<Scene>());
  }

  RunReport play_to_end() {
    loop_.stop_at(end_);
    if (window_ && !options_.fps) {
      loop_.limit_catch_up(most_ticks_in_frame);
    }
    last_frame_ = monotonic_time();
    do {
      const Duration elapsed = next_frame_length();
      const Duration cpu_before = thread_cpu_time();
      loop_.frame(elapsed);
      frame_times_.add(thread_cpu_time() - cpu_before);
      note(streaming_.add_frame(++report_.frames, simulation_.module<Scene>()));
      write_memory_if_asked();
      if (window_) {
        detail::follow_game(*window_, simulation_);
      } else if (options_.progress && end_ != Loop::endless) {
        options_.progress(simulation_.tick(), end_);
      }
    } while (!loop_.finished() && !interrupted() && !(window_ && window_->close_requested()));
    report_.resident_bytes = resident_bytes();
    report_.memory = heap_use();
    report_.streaming = streaming_.summary();
    report_.sound = window_ ? simulation_.module<Audio>().report() : std::nullopt;
    write_outputs();
    if (const std::int64_t peak = assets_.ledger().peak(); peak > assets_.memory_budget()) {
      log_.info(text("in the whole run, assets took at most {}", describe_size(peak)));
    }
    return finish_report();
  }

 private:
  Result<Devices> open_devices() {
    if (!options_.memory.empty()) {
      std::erase_if(plan_.timed_events, [this](const TimedEvent& timed) {
        return takes_memory_key(timed.event, timed.tick + 1);
      });
    }
    Devices devices{.timed_events = std::move(plan_.timed_events),
                    .user_folder = plan_.user_folder,
                    .settings = plan_.settings,
                    .settings_file = plan_.settings_file};
    if (!options_.headless) {
      window_ = HELIO_TRY(Window::open(assets_.catalog().project_name, options_.size));
      if (options_.fullscreen) {
        window_->set_fullscreen(true);
      }
      devices.poll = [this](std::vector<DeviceEvent>& events) {
        window_->poll(events);
        simulation_.module<Input>().set_picture_size(window_->size());
        std::erase_if(events, [this](const DeviceEvent& event) {
          return ((options_.debug || !options_.memory.empty()) && takes_memory_key(event, 0)) ||
                 (options_.debug && debugger_takes(event));
        });
      };
      devices.audio_outputs.push_back(
          HELIO_TRY(detail::open_speakers(options_, plan_.settings_file.values(), assets_, log_)));
    }
    if (!options_.audio.empty()) {
      auto wav = std::make_unique<WavOutput>(options_.audio);
      wav_ = wav.get();
      devices.audio_outputs.push_back(std::move(wav));
    }
    return devices;
  }

  /// The file is written after the first frame that ends with `ticks` run.
  bool takes_memory_key(const DeviceEvent& event, std::uint64_t ticks) {
    const bool taken = all_controls()[event.control].name == memory_key;
    if (taken && event.value != Vec2(0)) {
      memory_asked_at_.insert(ticks);
    }
    return taken;
  }

  void write_memory_if_asked() {
    const auto later = memory_asked_at_.upper_bound(simulation_.tick());
    if (later == memory_asked_at_.begin()) {
      return;
    }
    memory_asked_at_.erase(memory_asked_at_.begin(), later);
    const Path file = next_numbered(options_.memory.empty() ? "memory.json" : options_.memory);
    if (note(write_memory(file))) {
      log_.info(text("tick {}: wrote {}", simulation_.tick(), file.string()));
    }
  }

  Status write_memory(const Path& file) {
    if (!window_) {
      // It draws, so that all that is held reaches the GPU; and then nothing is left in transit.
      note(renderer_->capture().transform([](const Image& /*image*/) {}));
      assets_.end_extra_frame();
      assets_.wait_for_reads();
    }
    return write_memory_file(file, assets_.report(), simulation_.tick());
  }

  bool debugger_takes(const DeviceEvent& event) {
    const std::string_view key = all_controls()[event.control].name;
    const bool steps = key == "key/f10";
    if (!steps && key != "key/f9") {
      return false;
    }
    if (event.value != Vec2(0)) {
      if (steps) {
        loop_.single_step();
      } else {
        loop_.hold(!loop_.held());
      }
      log_.info(text("tick {}: {}", simulation_.tick(),
                     steps ? "one step" : (loop_.held() ? "held" : "running")));
    }
    return true;
  }

  Status fill_world() {
    const OwnerScope owner(Owner::named(Scene::module_name));
    const TraceScope scope(jobs_.trace(), "fill the world");
    RunOrigin replayed = origin_;
    replayed.content = plan_.replay_content.value_or(origin_.content);
    const std::string stale = plan_.replay ? detail::mismatch(plan_.replay->origin, replayed) : "";
    report_.checked = plan_.replay && stale.empty();
    if (plan_.restore) {
      const std::string file = options_.restore.string();
      if (const std::string why = detail::mismatch(plan_.restore->origin, origin_); !why.empty()) {
        return fail_at(file, {}, "this snapshot is of {}, so it cannot be restored", why);
      }
      HELIO_TRY(in_file(file, simulation_.restore(*plan_.restore->snapshot)));
    } else if (report_.checked && plan_.replay->snapshot) {
      HELIO_TRY(in_file(replay_file_, simulation_.restore(*plan_.replay->snapshot)));
    } else {
      HELIO_TRY(simulation_.module<Scene>().load(plan_.scene.guid));
    }
    if (!stale.empty()) {
      log_.warn(
          text("{}: this was recorded with {}; its inputs are fed, and its hashes not checked",
               replay_file_, stale));
    }
    if (plan_.replay) {
      HELIO_TRY(in_file(replay_file_, start_replay()));
    }
    if (end_ < simulation_.tick()) {
      return fail("the run starts at tick {}, so it cannot stop at tick {}", simulation_.tick(),
                  end_);
    }
    return {};
  }

  Status start_replay() {
    const auto first = static_cast<std::uint64_t>(plan_.replay->origin.first_tick);
    const std::uint64_t end = plan_.replay->end_tick();
    if (plan_.restore && (simulation_.tick() < first || simulation_.tick() > end)) {
      return fail("this goes from tick {} to {}, and the snapshot is of tick {}", first, end,
                  simulation_.tick());
    }
    if (options_.ticks > end) {
      log_.warn(text("{}: the recording ends at tick {}", replay_file_, end));
    }
    end_ = std::min(end_, end);
    replay_.emplace(std::move(*plan_.replay), simulation_, report_.checked);
    return {};
  }

  /// In a window, this also waits for the frame's time.
  Duration next_frame_length() {
    const Duration virtual_length =
        virtual_frame_length(report_.frames, options_.fps.value_or(ticks_per_second));
    if (!window_) {
      return virtual_length;
    }
    // A hidden window has no display to wait for.
    if (options_.fps || window_->size().empty()) {
      sleep_for(std::max(last_frame_ + virtual_length - monotonic_time(), Duration(0)));
    }
    const Duration before = std::exchange(last_frame_, monotonic_time());
    return options_.fps ? virtual_length : last_frame_ - before;
  }

  void take_cook(const Recooked& cook) {
    reloads_->submit(cook);
    cook_queued_ = true;
    if (window_) {
      const std::string& name = cook.catalog.project_name;
      window_->set_title(cook.fault.empty() ? name : text("{} - error: {}", name, cook.fault));
    }
  }

  Status record_tick() {
    HELIO_TRY(reloads_->attach_files(*recorder_, replay_ ? &replay_->attachments() : nullptr));
    return recorder_->add_tick();
  }

  void step() {
    // One cook to a tick, as each is compared with what the one before has left.
    if (const auto cook = options_.recooks && !cook_queued_ ? options_.recooks() : std::nullopt) {
      take_cook(*cook);
    }
    cook_queued_ = false;
    if (replay_) {
      note(in_file(replay_file_, replay_->feed()));
    }
    const std::uint64_t allocations_before = jobs_.allocations();
    const Duration before = monotonic_time();
    simulation_.step();
    const Duration taken = monotonic_time() - before;
    if (const std::uint64_t made = jobs_.allocations() - allocations_before; made != 0) {
      report_.tick_allocations.total += made;
      report_.tick_allocations.last_tick = simulation_.tick() - 1;
    }
    tick_times_.add(taken);
    if (replay_) {
      note(in_file(replay_file_, replay_->check()));
    }
    if (recorder_ && !note(record_tick())) {
      recorder_.reset();
    }
  }

  /// One that fails does not keep the others from being written.
  void write_outputs() {
    if (recorder_) {
      note(recorder_->flush());
    }
    if (!options_.snapshot.empty()) {
      note(write_snapshot(options_.snapshot, detail::origin_of(plan_, simulation_), simulation_));
    }
    if (!options_.dump.empty()) {
      note(write_file(options_.dump, dump_scene(simulation_.module<Scene>())));
    }
    if (!options_.frame_graph.empty()) {
      note(renderer_->frame_graph().and_then(
          [&](const std::string& dot) { return write_file(options_.frame_graph, dot); }));
    }
    if (!options_.screenshot.empty()) {
      note(renderer_->capture().and_then(
          [&](const Image& image) { return save_png(options_.screenshot, image); }));
    }
    if (!options_.memory.empty()) {
      note(write_memory(options_.memory));
    }
    if (renderer_ != nullptr) {
      note(renderer_->finish());
      report_.render = renderer_->stats();
    }
    note(streaming_.flush());
    if (!options_.schedule.empty()) {
      note(write_file(options_.schedule, simulation_.schedule().to_dot()));
    }
    if (!options_.trace.empty()) {
      write_trace();
    }
  }

  void write_trace() {
    Trace& trace = jobs_.trace();
    trace.stop();
    note(write_file(options_.trace, trace.to_json()));
    if (trace.dropped() != 0) {
      log_.warn(text("{}: the trace filled its {} MiB, and lacks the last {} scopes",
                     options_.trace.string(), Trace::default_capacity >> 20, trace.dropped()));
    }
  }

  RunReport finish_report() {
    note(
        simulation_.state_hash().transform([&](std::uint64_t hash) { report_.state_hash = hash; }));
    report_.ticks = simulation_.tick();
    report_.seed = plan_.seed;
    report_.entities = simulation_.world().size();
    report_.tick_ms = tick_times_.spread();
    report_.frame_cpu_ms = frame_times_.spread();
    report_.diverged_at = replay_ ? replay_->diverged_at() : std::nullopt;
    return report_;
  }

  bool note(const Status& status) {
    if (!status) {
      log_.fault(status.error());
    }
    return status.has_value();
  }

  const RunOptions& options_;
  AssetStore& assets_;
  detail::RunPlan plan_;
  std::string replay_file_;
  JobPool& jobs_;
  Log& log_;
  std::unique_ptr<Window> window_;  ///< Before the simulation, whose renderer draws into it.
  Simulation simulation_;
  Loop loop_{simulation_, [this] { step(); }};
  WavOutput* wav_ = nullptr;      ///< The audio module owns it.
  Renderer* renderer_ = nullptr;  ///< Null if nothing is drawn.
  RunOrigin origin_;
  std::optional<detail::Reloads> reloads_;
  bool cook_queued_ = false;
  std::optional<Recorder> recorder_;
  std::optional<Replay> replay_;
  std::uint64_t end_;
  Duration last_frame_{};
  Timings tick_times_;
  Timings frame_times_;
  StreamingReport streaming_;
  std::set<std::uint64_t> memory_asked_at_;
  RunReport report_;
};

}  // namespace

Result<RunReport> play(const Path& content, const RunOptions& options, JobPool& jobs, Log& log,
                       const GameModules& game) {
  const OwnerScope owner(Owner::named("player"));
  if (!options.trace.empty()) {
    jobs.trace().start();
  }
  AssetStore assets(loader_options(options, jobs.trace()));
  std::vector places = {content};
  places.append_range(options.mounts);
  HELIO_TRY(assets.mount(places));
  const std::optional<Recooked> first_cook = options.recooks ? options.recooks() : std::nullopt;
  if (first_cook) {
    assets.set_catalog(first_cook->catalog);
  }
  detail::RunPlan plan = HELIO_TRY(detail::plan_run(options, assets.catalog(), log));
  if (plan.replay) {
    HELIO_TRY(
        in_file(options.replay.string(), detail::rewind_assets(plan, assets, log, jobs, game)));
  }
  Run run(options, assets, std::move(plan), jobs, log);
  HELIO_TRY(run.start(game, first_cook));
  return run.play_to_end();
}

}  // namespace helio
