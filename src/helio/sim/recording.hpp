// A run as a file: where it started, the journal of each tick, hashes to check a replay by, and
// snapshots to seek by.
//
// The file is "HELIOREC", a 32-bit format version, and chunks. A chunk is a kind (one byte), a
// 32-bit size, that many bytes, and a 64-bit hash of all three. Unknown kinds are skipped.
//
//   H  `RunOrigin`, as JSON. First.
//   S  A snapshot to start from, in place of the scene's beginning.
//   A  A file that entries after it name by its hash, such as a version of a reloaded asset.
//   T  Up to a second of ticks. Each is its journal entries, as a type name and JSON, and a 32-bit
//      digest. Then comes the state hash after the last, or zero.
//   D  A 64-bit tick, and the details of the `T` that starts there. For each tick, a count of
//      `PartDigest`s, each as a byte and 16 bits; then 32 bits of each state part's hash.
//   K  A keyframe: a 64-bit tick, and the snapshot before it, compressed.
//
// Chunks are appended as the run goes on, so a crash loses at most a second. A snapshot file is a
// recording that has no ticks.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "helio/platform/files.hpp"
#include "helio/sim/simulation.hpp"

namespace helio {

/// What a run started from, and what made it.
struct RunOrigin {
  std::string engine;  ///< The release, for messages.
  std::int64_t simulation_version = 0;
  std::string content;  ///< A hash of the cooked assets and of the components' layouts.
  std::string scene_guid;
  std::string scene_path;
  std::int64_t seed = 0;
  std::int64_t first_tick = 0;
  std::string settings = "{}";  ///< The player's, as a JSON object.
};

void describe(Description<RunOrigin>& type);

struct RecordedEntry {
  std::string type;
  Value fields;
};

struct RecordedTick {
  std::vector<RecordedEntry> entries;
  std::uint32_t digest = 0;
  std::optional<std::uint64_t> state_hash;  ///< After the tick.
};

/// By `hash_bytes`.
using Attachments = std::map<std::uint64_t, Bytes>;

struct Recording {
  RunOrigin origin;
  std::optional<Bytes> snapshot;
  std::vector<RecordedTick> ticks;  ///< From `origin.first_tick`.
  Attachments attachments;
  std::map<std::uint64_t, Bytes> details;  ///< By tick, and as the file has them, as the next.
  std::map<std::uint64_t, Bytes> keyframes;
  bool cut_short = false;  ///< Whether the file ends in the middle of a chunk.

  [[nodiscard]] std::uint64_t first_tick() const { return origin.first_tick; }
  [[nodiscard]] std::uint64_t end_tick() const { return first_tick() + ticks.size(); }
};

/// Errors name the file.
Result<Recording> read_recording(const Path& path);
/// The same, from the bytes of the file. Errors name no file.
Result<Recording> decode_recording(ByteSpan bytes);
/// Replaces the file whole or not at all.
Status write_snapshot(const Path& path, RunOrigin origin, Simulation& simulation);

/// A state that cannot be hashed is often the very bug being recorded, so the run goes on: the hash
/// is zero, and there is a fault in the log unless it is `reported`.
std::uint64_t hash_or_report(Simulation& simulation, bool& reported);

class Recorder {
 public:
  /// Starts from the simulation's present tick, with a snapshot if it was ever restored. It writes
  /// a keyframe at each multiple of `keyframe_ticks`, and at both ends; with zero, none.
  static Result<Recorder> create(const Path& path, RunOrigin origin, Simulation& simulation,
                                 std::uint64_t keyframe_ticks = 0);
  /// Starts with what `past` has before the simulation's present tick.
  static Result<Recorder> resume(const Path& path, const Recording& past, Simulation& simulation,
                                 std::uint64_t keyframe_ticks);

  /// Call after each step.
  Status add_tick();
  /// Call before the `add_tick` of the tick that needs it.
  Status attach(ByteSpan file);
  [[nodiscard]] bool has_attached(std::uint64_t hash) const { return attached_.contains(hash); }
  /// Writes the ticks that are waiting, and a keyframe. Call it at the end.
  Status flush();

 private:
  Recorder(OutputFile file, Simulation& simulation, std::uint64_t keyframe_ticks)
      : file_(std::move(file)), simulation_(&simulation), keyframe_ticks_(keyframe_ticks) {}

  static Result<Recorder> start_with(const Path& path, ByteSpan start, Simulation& simulation,
                                     std::uint64_t keyframe_ticks);
  Status write_ticks();
  Status write_keyframe();

  OutputFile file_;
  Simulation* simulation_;
  std::uint64_t keyframe_ticks_;
  ByteWriter waiting_;
  ByteWriter waiting_details_;
  std::size_t waiting_ticks_ = 0;
  std::optional<std::uint64_t> last_keyframe_;
  std::set<std::uint64_t> attached_;
  bool unhashable_ = false;
};

}  // namespace helio
