// The part of `Run` that runs its frames and ticks.
#include "helio/player/detail/run.hpp"

#include "helio/player/detail/live_devices.hpp"

namespace helio::detail {

void Run::hear(Severity severity, std::string_view line) {
  if (seeking_) {
    return;
  }
  if (severity == Severity::Fault) {
    outer_log_.fault({.message = std::string(line)});
  } else {
    severity == Severity::Warning ? outer_log_.warn(line) : outer_log_.info(line);
  }
  if (debugger_) {
    debugger_->panel().add(severity, line);
  }
}

void Run::poll_window(std::vector<DeviceEvent>& events) {
  window_->poll(events);
  simulation_.module<Input>().set_picture_size(window_->size());
  std::erase_if(events, [this](const DeviceEvent& event) {
    return ((options_.debug || !options_.memory.empty()) && takes_memory_key(event, 0)) ||
           (debugger_ && debugger_->takes(event));
  });
}

bool Run::takes_memory_key(const DeviceEvent& event, std::uint64_t ticks) {
  const bool taken = event.is("key/f8");
  if (taken && event.value != Vec2(0)) {
    memory_asked_at_.insert(ticks);
  }
  return taken;
}

void Run::play() {
  if (options_.commands) {
    read_commands();
    if (end_ == Loop::endless) {
      return;
    }
  }
  if (window_ && !options_.fps) {
    loop_.limit_catch_up(most_ticks_in_frame);
  }
  // With --debug, a replay stays open at its end, to be gone through again.
  const auto lingers = [&] { return window_ && options_.debug && !timeline_->is_live(); };
  last_frame_ = monotonic_time();
  do {
    frame(next_frame_length());
    if (window_ && debugger_) {
      const Duration before = monotonic_time();
      debugger_->between_frames();
      last_frame_ += monotonic_time() - before;  // The game owes no ticks for a seek.
    }
  } while ((!finished() || lingers()) && !interrupted() &&
           !(window_ && window_->close_requested()));
}

void Run::read_commands() {
  loop_.hold(true);
  while (const std::optional<std::string> line =
             interrupted() ? std::nullopt : options_.commands()) {
    const Result<std::string> answer = debugger_->obey(*line);
    report_.answers.emplace_back(*line, answer ? *answer : answer.error().describe(), !answer);
  }
  loop_.hold(false);
}

Duration Run::next_frame_length() {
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

void Run::advance() {
  const bool held = loop_.held();
  loop_.single_step();
  frame(virtual_frame_length(report_.frames, ticks_per_second));
  loop_.hold(held);
}

void Run::frame(Duration elapsed) {
  const Duration cpu_before = thread_cpu_time();
  loop_.frame(elapsed);
  frame_times_.add(thread_cpu_time() - cpu_before);
  note(streaming_.add_frame(++report_.frames, simulation_.module<Scene>()));
  write_memory_if_asked();
  report_changes();
  if (window_) {
    follow_game(*window_, simulation_);
  } else if (options_.progress && end_ != Loop::endless) {
    options_.progress(simulation_.tick(), end_);
  }
}

void Run::step() {
  if (std::optional<Recooked> cook = options_.recooks ? options_.recooks() : std::nullopt) {
    take_cook(*std::move(cook));
  }
  timeline_->before_tick();
  const std::uint64_t allocations_before = jobs_.allocations();
  const Duration before = monotonic_time();
  simulation_.step();
  const Duration taken = monotonic_time() - before;
  if (const std::uint64_t made = jobs_.allocations() - allocations_before; made != 0) {
    report_.tick_allocations.total += made;
    report_.tick_allocations.last_tick = simulation_.tick() - 1;
  }
  tick_times_.add(taken);
  timeline_->after_tick();
}

void Run::take_cook(Recooked cook) {
  if (window_) {
    const std::string& name = cook.catalog.project_name;
    window_->set_title(cook.fault.empty() ? name : text("{} - error: {}", name, cook.fault));
  }
  timeline_->take_cook(std::move(cook));
}

void Run::find_end() {
  end_ = std::min(options_.ticks.value_or(Loop::endless), timeline_->end().value_or(Loop::endless));
  loop_.stop_at(end_);
}

Status Run::seek(std::uint64_t tick, bool afresh) {
  const bool had_diverged = timeline_->divergence().has_value();
  seeking_ = true;
  if (watches_) {
    watches_->set_blind(true);
  }
  Status sought = timeline_->seek(tick, afresh);
  seeking_ = false;
  if (watches_) {
    watches_->set_blind(false);
    watches_->look("a seek");
  }
  if (const std::optional<Divergence>& divergence = timeline_->divergence();
      divergence && !had_diverged) {
    log_.fault({options_.replay.string(), {}, divergence->describe()});
  }
  return sought;
}

Status Run::take_over() {
  HELIO_TRY(timeline_->take_over());
  find_end();
  return {};
}

void Run::report_changes() {
  for (WatchedChange& change : watches_ ? watches_->take_changes() : std::vector<WatchedChange>()) {
    if (window_) {
      log_.info(change.describe());
    }
    report_.watched.push_back(std::move(change));
  }
}

}  // namespace helio::detail
