// The part of `Run` that brings it to its first tick.
#include "helio/nav/navigation.hpp"
#include "helio/physics/physics.hpp"
#include "helio/player/detail/live_devices.hpp"
#include "helio/player/detail/run.hpp"
#include "helio/ui/ui.hpp"

namespace helio::detail {
namespace {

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

}  // namespace

Result<std::unique_ptr<Run>> Run::open(const Path& content, RunOptions options, JobPool& jobs,
                                       Log& log, const GameModules& game, Harness harness) {
  auto assets = std::make_unique<AssetStore>(loader_options(options, jobs.trace()));
  std::vector places = {content};
  places.append_range(options.mounts);
  HELIO_TRY(assets->mount(places));
  std::optional<Recooked> first_cook = options.recooks ? options.recooks() : std::nullopt;
  if (first_cook) {
    assets->set_catalog(first_cook->catalog);
  }
  RunPlan plan = HELIO_TRY(plan_run(options, assets->catalog(), log));
  if (plan.replay) {
    HELIO_TRY(in_file(options.replay.string(), rewind_assets(plan, *assets, log, jobs, game)));
  }
  auto run =
      std::make_unique<Run>(std::move(options), std::move(assets), std::move(plan), jobs, log);
  HELIO_TRY(run->start(game, std::move(harness), std::move(first_cook)));
  return run;
}

Run::Run(RunOptions options, std::unique_ptr<AssetStore> assets, RunPlan plan, JobPool& jobs,
         Log& log)
    : options_(std::move(options)),
      assets_(std::move(assets)),
      plan_(std::move(plan)),
      jobs_(jobs),
      outer_log_(log),
      simulation_(log_, jobs, plan_.seed) {
  if (options_.commands || (!options_.headless && (options_.debug || plan_.replay))) {
    debugger_.emplace(*this);
  }
}

Status Run::start(const GameModules& game, Harness harness, std::optional<Recooked> first_cook) {
  const TraceScope scope(jobs_.trace(), "start");
  Modules modules = simulation_modules(*assets_, HELIO_TRY(open_devices(harness)), game);
  if (window_ || options_.render || !options_.screenshot.empty() || !options_.memory.empty() ||
      !options_.frame_graph.empty() || harness.pictures) {
    RenderOptions drawing = render_options(options_, window_.get(), simulation_);
    drawing.on_demand = harness.pictures;
    drawing.picture = harness.picture;
    drawing.drawing_modules = drawing_modules_of(modules);
    auto renderer = std::make_unique<Renderer>(std::move(drawing));
    renderer_ = renderer.get();
    modules.push_back(std::move(renderer));
  }
  HELIO_TRY(simulation_.start(std::move(modules)));
  simulation_.module<Physics>().show_colliders(options_.show_colliders);
  simulation_.module<Navigation>().show(options_.show_navigation);
  Input& input = simulation_.module<Input>();
  input.set_picture_size(window_ ? window_->size() : options_.size);
  if (window_) {
    input.on_rumble([this](std::size_t pad, const Rumble& rumble) {
      if (!seeking_) {
        window_->rumble(pad, rumble);
      }
    });
    simulation_.module<Ui>().show_panel(debugger_ ? &debugger_->panel() : nullptr);
  }
  const RunOrigin origin = origin_of(plan_, simulation_);
  timeline_.emplace(simulation_, Timeline::Options{options_.record, options_.keyframe_ticks,
                                                   debugger_ || harness.picture != nullptr});
  Scenes& scenes = simulation_.module<Scene>().scenes();
  scenes.set_live(window_ != nullptr || options_.late_loads);
  if (first_cook) {
    scenes.keep_for_reloads();  // The cooked folder may be deleted.
  }
  HELIO_TRY(fill_world(origin));
  if (log_.faults() != 0) {
    return fail_at(plan_.scene.path, {}, "the scene cannot start");
  }
  if (options_.from) {
    HELIO_TRY(seek(*options_.from));
  }
  find_end();
  if (end_ < simulation_.tick()) {
    return fail("the run starts at tick {}, so it cannot stop at tick {}", simulation_.tick(),
                end_);
  }
  if (!options_.watches.empty()) {
    watches_ = HELIO_TRY(Watches::start(simulation_, options_.watches));
    watches_->look("the start");
  }
  if (wav_ != nullptr) {  // Only now, so that a run which cannot start replaces no file.
    HELIO_TRY(std::exchange(wav_, nullptr)->open());
  }
  HELIO_TRY(timeline_->start(options_.from ? origin_of(plan_, simulation_) : origin));
  if (first_cook) {
    take_cook(*std::move(first_cook));
  }
  if (!options_.streaming.empty()) {
    HELIO_TRY(streaming_.write_to(options_.streaming));
  }
  assets_->end_frame();  // So that no frame is charged with start-up's loads.
  return streaming_.add_frame(0, simulation_.module<Scene>());
}

Result<Devices> Run::open_devices(Harness& harness) {
  if (!options_.memory.empty()) {
    std::erase_if(plan_.timed_events, [this](const TimedEvent& timed) {
      return takes_memory_key(timed.event, timed.tick + 1);
    });
  }
  plan_.timed_events.append_range(harness.events);
  Devices devices{.poll = std::move(harness.poll),
                  .timed_events = std::move(plan_.timed_events),
                  .user_folder = plan_.user_folder,
                  .settings = plan_.settings,
                  .settings_file = plan_.settings_file};
  if (!options_.headless) {
    window_ = HELIO_TRY(Window::open(assets_->catalog().project_name, options_.size));
    if (options_.fullscreen) {
      window_->set_fullscreen(true);
    }
    devices.poll = [this](std::vector<DeviceEvent>& events) { poll_window(events); };
  }
  if (window_ || harness.speakers) {
    devices.audio_outputs.push_back(
        HELIO_TRY(open_speakers(options_, plan_.settings_file.values(), *assets_, log_)));
  }
  if (!options_.audio.empty()) {
    auto wav = std::make_unique<WavOutput>(options_.audio);
    wav_ = wav.get();
    devices.audio_outputs.push_back(std::move(wav));
  }
  if (harness.listener) {
    devices.audio_outputs.push_back(std::move(harness.listener));
  }
  return devices;
}

Status Run::fill_world(const RunOrigin& origin) {
  const OwnerScope owner(Owner::named(Scene::module_name));
  const TraceScope scope(jobs_.trace(), "fill the world");
  if (plan_.restore) {
    const std::string file = options_.restore.string();
    if (const std::string why = mismatch(plan_.restore->origin, origin); !why.empty()) {
      return fail_at(file, {}, "this snapshot is of {}, so it cannot be restored", why);
    }
    HELIO_TRY(in_file(file, simulation_.restore(*plan_.restore->snapshot)));
  }
  if (plan_.replay) {
    HELIO_TRY(in_file(options_.replay.string(), start_replay(origin)));
  }
  return simulation_.restores() == 0 ? simulation_.module<Scene>().load(plan_.scene.guid)
                                     : Status();
}

Status Run::start_replay(const RunOrigin& origin) {
  const std::string file = options_.replay.string();
  Recording& recording = *plan_.replay;
  RunOrigin replayed = origin;
  replayed.content = plan_.replay_content.value_or(origin.content);
  const std::string stale = mismatch(recording.origin, replayed);
  report_.checked = stale.empty();
  if (!report_.checked) {
    log_.warn(text("{}: this was recorded with {}; its inputs are fed, and its hashes not checked",
                   file, stale));
    recording.snapshot.reset();
  }
  if (plan_.restore &&
      (simulation_.tick() < recording.first_tick() || simulation_.tick() > recording.end_tick())) {
    return fail("this goes from tick {} to {}, and the snapshot is of tick {}",
                recording.first_tick(), recording.end_tick(), simulation_.tick());
  }
  if (!plan_.restore && recording.snapshot) {
    HELIO_TRY(simulation_.restore(*recording.snapshot));
  }
  if (std::max(options_.ticks, options_.from) > recording.end_tick()) {
    log_.warn(text("{}: the recording ends at tick {}", file, recording.end_tick()));
  }
  return timeline_->play(std::move(recording), file, report_.checked);
}

}  // namespace helio::detail
