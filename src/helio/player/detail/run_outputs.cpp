// The part of `Run` that writes its files and its report.
#include "helio/audio/audio.hpp"
#include "helio/platform/png.hpp"
#include "helio/player/detail/run.hpp"
#include "helio/player/memory_file.hpp"
#include "helio/scene/dump.hpp"

namespace helio::detail {

RunReport Run::finish() {
  report_.resident_bytes = resident_bytes();
  report_.memory = heap_use();
  report_.streaming = streaming_.summary();
  report_.sound = window_ ? simulation_.module<Audio>().report() : std::nullopt;
  report_changes();
  if (watches_) {
    watches_->finish();
  }
  write_outputs();
  if (const std::int64_t peak = assets_->ledger().peak(); peak > assets_->memory_budget()) {
    log_.info(text("in the whole run, assets took at most {}", describe_size(peak)));
  }
  note(simulation_.state_hash().transform([&](std::uint64_t hash) { report_.state_hash = hash; }));
  report_.ticks = simulation_.tick();
  report_.seed = plan_.seed;
  report_.entities = simulation_.world().size();
  report_.tick_ms = tick_times_.spread();
  report_.frame_cpu_ms = frame_times_.spread();
  report_.divergence = timeline_->divergence();
  return report_;
}

void Run::write_memory_if_asked() {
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

Status Run::write_memory(const Path& file) {
  if (!window_) {
    // It draws, so that all that is held reaches the GPU; and then nothing is left in transit.
    note(renderer_->capture().transform([](const Image& /*image*/) {}));
    assets_->end_extra_frame();
    assets_->wait_for_reads();
  }
  return write_memory_file(file, assets_->report(), simulation_.tick());
}

/// One that fails does not keep the others from being written.
void Run::write_outputs() {
  timeline_->finish();
  if (!options_.snapshot.empty()) {
    note(write_snapshot(options_.snapshot, origin_of(plan_, simulation_), simulation_));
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

void Run::write_trace() {
  Trace& trace = jobs_.trace();
  trace.stop();
  note(write_file(options_.trace, trace.to_json()));
  if (trace.dropped() != 0) {
    log_.warn(text("{}: the trace filled its {} MiB, and lacks the last {} scopes",
                   options_.trace.string(), Trace::default_capacity >> 20, trace.dropped()));
  }
}

bool Run::note(const Status& status) {
  if (!status) {
    log_.fault(status.error());
  }
  return status.has_value();
}

}  // namespace helio::detail
