#include "helio/sim/recording.hpp"

#include "helio/core/convert.hpp"
#include "helio/core/json.hpp"

namespace helio {
namespace {

constexpr std::string_view magic = "HELIOREC";
constexpr std::uint32_t format_version = 1;

enum class Chunk : char { Origin = 'H', Snapshot = 'S', Attachment = 'A', Ticks = 'T' };

void write_chunk(Chunk kind, ByteSpan content, ByteWriter& out) {
  const std::size_t start = out.bytes().size();
  out.write(kind);
  out.write(static_cast<std::uint32_t>(content.size()));
  out.write_raw(content.data(), content.size());
  out.write(hash_bytes(out.bytes().subspan(start)));
}

Result<Bytes> file_start(RunOrigin origin, Simulation& simulation, bool with_snapshot) {
  origin.first_tick = static_cast<std::int64_t>(simulation.tick());
  ByteWriter out;
  out.write_raw(magic.data(), magic.size());
  out.write(format_version);
  write_chunk(Chunk::Origin, as_bytes(write_json(to_value(origin), JsonLayout::Compact)), out);
  if (with_snapshot) {
    write_chunk(Chunk::Snapshot, HELIO_TRY(simulation.save()), out);
  }
  return out.take();
}

/// A state that cannot be hashed is often the very bug being recorded, so the run goes on.
std::uint64_t hash_or_report(Simulation& simulation, bool& reported) {
  const Result<std::uint64_t> hash = simulation.state_hash();
  if (!hash && !std::exchange(reported, true)) {
    simulation.log().fault(hash.error());
  }
  return hash.value_or(0);
}

Status read_ticks(ByteSpan content, std::vector<RecordedTick>& ticks) {
  ByteReader in(content);
  const std::size_t count = in.read_count();
  for (std::size_t index = 0; index < count && in.ok(); ++index) {
    RecordedTick& tick = ticks.emplace_back();
    for (std::size_t left = in.read_count(); left > 0 && in.ok(); --left) {
      const std::string_view type = in.read_text();
      tick.entries.emplace_back(std::string(type), HELIO_TRY(parse_json(in.read_text(), {})));
    }
    tick.digest = in.read<std::uint32_t>();
  }
  const auto state_hash = in.read<std::uint64_t>();
  if (count == 0 || !in.finished()) {
    return fail("the recording is damaged: a chunk of ticks does not add up");
  }
  ticks.back().state_hash = state_hash;
  return {};
}

Status read_chunk(Chunk kind, ByteSpan content, Recording& recording) {
  switch (kind) {
    case Chunk::Origin:
      recording.origin =
          HELIO_TRY(from_value<RunOrigin>(HELIO_TRY(parse_json(as_text(content), {}))));
      break;
    case Chunk::Snapshot:
      recording.snapshot.emplace(content.begin(), content.end());
      break;
    case Chunk::Attachment:
      recording.attachments.try_emplace(hash_bytes(content), std::from_range, content);
      break;
    case Chunk::Ticks:
      return read_ticks(content, recording.ticks);
  }
  return {};
}

}  // namespace

Result<Recording> decode_recording(ByteSpan bytes) {
  ByteReader in(bytes);
  if (as_text(in.take(magic.size())) != magic) {
    return fail("this is not a recording or a snapshot; make one with --record or --snapshot");
  }
  if (const auto version = in.read<std::uint32_t>(); version > format_version) {
    return fail("this is in format {}, from a later helio; this one reads up to format {}", version,
                format_version);
  }
  Recording recording;
  while (in.remaining() > 0) {
    const std::size_t start = bytes.size() - in.remaining();
    const auto kind = in.read<Chunk>();
    const ByteSpan content = in.take(in.read<std::uint32_t>());
    const ByteSpan hashed = bytes.subspan(start, bytes.size() - in.remaining() - start);
    const auto hash = in.read<std::uint64_t>();
    if (!in.ok()) {
      recording.cut_short = true;
      break;
    }
    if (hash != hash_bytes(hashed)) {
      return fail("the file is damaged in the chunk at byte {}", start);
    }
    HELIO_TRY(read_chunk(kind, content, recording));
  }
  if (recording.origin.engine.empty() || (recording.origin.first_tick > 0 && !recording.snapshot)) {
    return fail("the file is cut short before its first tick");
  }
  return recording;
}

void describe(Description<RunOrigin>& type) {
  type.field("engine", &RunOrigin::engine)
      .field("simulation_version", &RunOrigin::simulation_version)
      .field("content", &RunOrigin::content)
      .field("scene_guid", &RunOrigin::scene_guid)
      .field("scene_path", &RunOrigin::scene_path)
      .field("seed", &RunOrigin::seed)
      .field("first_tick", &RunOrigin::first_tick, {}, {.min = 0})
      .field("settings", &RunOrigin::settings);
}

Result<Recording> read_recording(const Path& path) {
  return in_file(path.string(), decode_recording(HELIO_TRY(read_file(path))));
}

Status write_snapshot(const Path& path, RunOrigin origin, Simulation& simulation) {
  return write_file(path, HELIO_TRY(file_start(std::move(origin), simulation, true)));
}

Result<Recorder> Recorder::create(const Path& path, RunOrigin origin, Simulation& simulation) {
  const Bytes start =
      HELIO_TRY(file_start(std::move(origin), simulation, simulation.restores() > 0));
  OutputFile file = HELIO_TRY(OutputFile::create(path));
  HELIO_TRY(file.append(start));
  return Recorder(std::move(file), simulation);
}

Status Recorder::add_tick() {
  const std::span<const Instance> entries = simulation_->journal().delivered();
  waiting_.write_count(entries.size());
  for (const Instance& entry : entries) {
    waiting_.write_text(entry.type().name);
    waiting_.write_text(write_json(to_value(entry.type(), entry.data()), JsonLayout::Compact));
  }
  waiting_.write(static_cast<std::uint32_t>(simulation_->digest()));
  return ++waiting_ticks_ == ticks_per_second ? flush() : Status();
}

Status Recorder::attach(ByteSpan file) {
  attached_.insert(hash_bytes(file));
  ByteWriter chunk;
  write_chunk(Chunk::Attachment, file, chunk);
  return file_.append(chunk.bytes());
}

Status Recorder::flush() {
  if (waiting_ticks_ == 0) {
    return {};
  }
  ByteWriter content;
  content.write_count(std::exchange(waiting_ticks_, 0));
  content.write_raw(waiting_.bytes().data(), waiting_.bytes().size());
  waiting_.clear();
  content.write(hash_or_report(*simulation_, unhashable_));
  ByteWriter chunk;
  write_chunk(Chunk::Ticks, content.bytes(), chunk);
  return file_.append(chunk.bytes());
}

Replay::Replay(Recording recording, Simulation& simulation, bool check_hashes)
    : recording_(std::move(recording)), simulation_(simulation), check_hashes_(check_hashes) {
  simulation.journal().set_replaying(true);
}

Status Replay::feed() {
  const std::uint64_t tick = simulation_.tick();
  if (std::cmp_less(tick, recording_.origin.first_tick)) {
    return {};
  }
  for (const RecordedEntry& entry : recording_.ticks[tick - recording_.origin.first_tick].entries) {
    if (const Status fed = simulation_.journal().feed(entry.type, entry.fields); !fed) {
      return fail("tick {}: {}", tick, fed.error().message);
    }
  }
  return {};
}

Status Replay::check() {
  if (!check_hashes_ || diverged_at_) {
    return {};
  }
  const std::uint64_t tick = simulation_.tick() - 1;
  const RecordedTick& recorded = recording_.ticks[tick - recording_.origin.first_tick];
  if (static_cast<std::uint32_t>(simulation_.digest()) != recorded.digest) {
    diverged_at_ = tick;
    return fail("the replay diverges at tick {}, which wrote other values than when recorded",
                tick);
  }
  if (recorded.state_hash && hash_or_report(simulation_, unhashable_) != *recorded.state_hash) {
    diverged_at_ = tick;
    return fail("the replay diverges at tick {}, or in the second before, outside the components",
                tick);
  }
  return {};
}

}  // namespace helio
