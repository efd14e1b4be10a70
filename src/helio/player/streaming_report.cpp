#include "helio/player/streaming_report.hpp"

namespace helio {

Status StreamingReport::write_to(const Path& path) {
  file_.emplace(HELIO_TRY(OutputFile::create(path)));
  rows_ =
      "frame,tick,main_thread_ms,started,finished,waiting,released,lowered,raised,bytes,"
      "forced_bytes,cpu_bytes,gpu_bytes,cached_bytes,"
      "cells_loaded,cells_loading,remembered,nodes_in,nodes_out,late\n";
  return {};
}

Status StreamingReport::add_frame(std::uint64_t frame, Scene& scene) {
  AssetStore& assets = scene.assets();
  const FrameLoads& loads = assets.frame_loads();
  const double taken = std::chrono::duration<double, std::milli>(loads.main_thread_cpu).count();
  summary_.asset_bytes = loads.resident.total();
  summary_.peak_asset_bytes = assets.ledger().peak();
  summary_.memory_budget = assets.memory_budget();
  summary_.loads += loads.started;
  summary_.loaded_bytes += loads.bytes;
  summary_.worst_frame_ms = std::max(summary_.worst_frame_ms, frame == 0 ? 0 : taken);
  if (!file_) {
    return {};
  }
  rows_ += text("{},{},{:.4f},{},{},{},{},{},{},{},{},{},{},{},", frame, scene.simulation().tick(),
                taken, loads.started, loads.finished, loads.waiting, loads.released, loads.lowered,
                loads.raised, loads.bytes, loads.forced_bytes, loads.resident.cpu,
                loads.resident.gpu, loads.cached);
  const SceneCounts now = scene.scenes().counts();
  const SceneCounts before = std::exchange(counts_, now);
  rows_ += text("{},{},{},{},{},{}\n", now.cells_loaded, now.cells_loading, now.units_remembered,
                now.nodes_in - before.nodes_in, now.nodes_out - before.nodes_out,
                now.late - before.late);
  constexpr std::size_t buffered = 4096;
  return rows_.size() < buffered ? Status() : flush();
}

Status StreamingReport::flush() {
  Status written = file_ ? file_->append(as_bytes(rows_)) : Status();
  rows_.clear();
  if (!written) {
    file_.reset();
  }
  return written;
}

}  // namespace helio
