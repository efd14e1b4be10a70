#include "helio/sim/recording.hpp"

#include "helio/core/convert.hpp"
#include "helio/core/json.hpp"
#include "helio/sim/compression.hpp"

namespace helio {
namespace {

constexpr std::string_view magic = "HELIOREC";
constexpr std::uint32_t format_version = 1;

enum class Chunk : char {
  Origin = 'H',
  Snapshot = 'S',
  Attachment = 'A',
  Ticks = 'T',
  Details = 'D',
  Keyframe = 'K',
};

void write_chunk(Chunk kind, ByteSpan content, ByteWriter& out) {
  const std::size_t start = out.bytes().size();
  out.write(kind);
  out.write(static_cast<std::uint32_t>(content.size()));
  out.write_raw(content.data(), content.size());
  out.write(hash_bytes(out.bytes().subspan(start)));
}

void write_chunk_at(Chunk kind, std::uint64_t tick, ByteSpan content, ByteWriter& out) {
  ByteWriter whole;
  whole.write(tick);
  whole.write_raw(content.data(), content.size());
  write_chunk(kind, whole.bytes(), out);
}

void write_ticks_chunk(std::size_t count, ByteSpan ticks, std::uint64_t hash, ByteWriter& out) {
  ByteWriter content;
  content.write_count(count);
  content.write_raw(ticks.data(), ticks.size());
  content.write(hash);
  write_chunk(Chunk::Ticks, content.bytes(), out);
}

void write_entry(std::string_view type, const Value& fields, ByteWriter& out) {
  out.write_text(type);
  out.write_text(write_json(fields, JsonLayout::Compact));
}

void write_start(const RunOrigin& origin, const std::optional<Bytes>& snapshot, ByteWriter& out) {
  out.write_raw(magic.data(), magic.size());
  out.write(format_version);
  write_chunk(Chunk::Origin, as_bytes(write_json(to_value(origin), JsonLayout::Compact)), out);
  if (snapshot) {
    write_chunk(Chunk::Snapshot, *snapshot, out);
  }
}

Result<Bytes> file_start(RunOrigin origin, Simulation& simulation, bool with_snapshot) {
  origin.first_tick = static_cast<std::int64_t>(simulation.tick());
  ByteWriter out;
  write_start(origin, with_snapshot ? std::optional(HELIO_TRY(simulation.save())) : std::nullopt,
              out);
  return out.take();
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
    case Chunk::Details:
    case Chunk::Keyframe: {
      ByteReader in(content);
      const auto tick = in.read<std::uint64_t>();
      (kind == Chunk::Details ? recording.details : recording.keyframes)[tick].assign_range(
          in.take(in.remaining()));
      break;
    }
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

std::uint64_t hash_or_report(Simulation& simulation, bool& reported) {
  const Result<std::uint64_t> hash = simulation.state_hash();
  if (!hash && !std::exchange(reported, true)) {
    simulation.log().fault(hash.error());
  }
  return hash.value_or(0);
}

Result<Recorder> Recorder::start_with(const Path& path, ByteSpan start, Simulation& simulation,
                                      std::uint64_t keyframe_ticks) {
  Recorder recorder(HELIO_TRY(OutputFile::create(path)), simulation, keyframe_ticks);
  HELIO_TRY(recorder.file_.append(start));
  HELIO_TRY(recorder.write_keyframe());
  return recorder;
}

Result<Recorder> Recorder::create(const Path& path, RunOrigin origin, Simulation& simulation,
                                  std::uint64_t keyframe_ticks) {
  const Bytes start =
      HELIO_TRY(file_start(std::move(origin), simulation, simulation.restores() > 0));
  return start_with(path, start, simulation, keyframe_ticks);
}

Result<Recorder> Recorder::resume(const Path& path, const Recording& past, Simulation& simulation,
                                  std::uint64_t keyframe_ticks) {
  const std::uint64_t now = simulation.tick();
  ByteWriter out;
  write_start(past.origin, past.snapshot, out);
  for (const auto& [hash, file] : past.attachments) {
    write_chunk(Chunk::Attachment, file, out);
  }
  ByteWriter ticks;
  for (std::uint64_t tick = past.first_tick(), count = 0; tick < now; ++tick) {
    const RecordedTick& recorded = past.ticks[tick - past.first_tick()];
    ticks.write_count(recorded.entries.size());
    for (const RecordedEntry& entry : recorded.entries) {
      write_entry(entry.type, entry.fields, ticks);
    }
    ticks.write(recorded.digest);
    if (++count; recorded.state_hash || tick + 1 == now) {
      write_ticks_chunk(std::exchange(count, 0), ticks.bytes(), recorded.state_hash.value_or(0),
                        out);
      ticks.clear();
    }
  }
  for (const Chunk kind : {Chunk::Details, Chunk::Keyframe}) {
    for (const auto& [tick, bytes] : kind == Chunk::Details ? past.details : past.keyframes) {
      if (tick < now) {
        write_chunk_at(kind, tick, bytes, out);
      }
    }
  }
  return start_with(path, out.bytes(), simulation, keyframe_ticks);
}

Status Recorder::add_tick() {
  const std::span<const Instance> entries = simulation_->journal().delivered();
  waiting_.write_count(entries.size());
  for (const Instance& entry : entries) {
    write_entry(entry.type().name, to_value(entry.type(), entry.data()), waiting_);
  }
  waiting_.write(static_cast<std::uint32_t>(simulation_->digest()));
  waiting_details_.write_count(simulation_->part_digests().size());
  for (const auto& [part, digest] : simulation_->part_digests()) {
    waiting_details_.write(part);
    waiting_details_.write(static_cast<std::uint16_t>(digest));
  }
  ++waiting_ticks_;
  if (keyframe_ticks_ != 0 && simulation_->tick() % keyframe_ticks_ == 0) {
    return flush();
  }
  return waiting_ticks_ == ticks_per_second ? write_ticks() : Status();
}

Status Recorder::attach(ByteSpan file) {
  attached_.insert(hash_bytes(file));
  ByteWriter chunk;
  write_chunk(Chunk::Attachment, file, chunk);
  return file_.append(chunk.bytes());
}

Status Recorder::flush() {
  HELIO_TRY(write_ticks());
  return write_keyframe();
}

// After an interjection, the state is no longer that of the last tick.
Status Recorder::write_ticks() {
  if (waiting_ticks_ == 0) {
    return {};
  }
  const std::uint64_t hash =
      simulation_->journal().interjected() ? 0 : hash_or_report(*simulation_, unhashable_);
  for (const StatePart& part : simulation_->state_parts()) {
    waiting_details_.write(static_cast<std::uint32_t>(part.hash));
  }
  ByteWriter chunks;
  write_chunk_at(Chunk::Details, simulation_->tick() - waiting_ticks_, waiting_details_.bytes(),
                 chunks);
  write_ticks_chunk(std::exchange(waiting_ticks_, 0), waiting_.bytes(), hash, chunks);
  waiting_.clear();
  waiting_details_.clear();
  return file_.append(chunks.bytes());
}

Status Recorder::write_keyframe() {
  const std::uint64_t tick = simulation_->tick();
  if (keyframe_ticks_ == 0 || simulation_->journal().interjected() ||
      std::exchange(last_keyframe_, tick) == tick) {
    return {};
  }
  ByteWriter chunk;
  if (const Result<Bytes> snapshot = simulation_->save()) {  // The hash says why not.
    write_chunk_at(Chunk::Keyframe, tick, compress(*snapshot), chunk);
  }
  return file_.append(chunk.bytes());
}

}  // namespace helio
