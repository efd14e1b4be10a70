// What loading did in a run: in sum, and if wanted frame by frame, in a CSV file.
#pragma once

#include "helio/scene/scene.hpp"

namespace helio {

struct StreamingSummary {
  std::int64_t asset_bytes = 0;  ///< All that counts against the budget, after the last frame.
  std::int64_t peak_asset_bytes = 0;
  std::int64_t memory_budget = 0;
  std::uint64_t loads = 0;
  std::uint64_t loaded_bytes = 0;
  double worst_frame_ms = 0;  ///< Of the main thread's processor time, without start-up.
};

/// Its memory does not grow with the run.
class StreamingReport {
 public:
  /// Replaces the file, which gets a row for each frame from now on.
  Status write_to(const Path& path);
  /// Call it after each `AssetStore::end_frame`. Frame 0 is start-up. After an error the file is
  /// left alone.
  Status add_frame(std::uint64_t frame, Scene& scene);
  Status flush();

  [[nodiscard]] const StreamingSummary& summary() const { return summary_; }

 private:
  StreamingSummary summary_;
  SceneCounts counts_;  ///< At the last row.
  std::optional<OutputFile> file_;
  std::string rows_;  ///< Those not written yet.
};

}  // namespace helio
