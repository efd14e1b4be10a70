#include "helio/player/detail/timeline.hpp"

#include "helio/audio/audio.hpp"
#include "helio/sim/compression.hpp"

namespace helio::detail {
namespace {

/// For a run that travels, and was asked for none.
constexpr std::uint64_t usual_keyframe_ticks = 10 * ticks_per_second;

bool has_same_content(const Catalog& catalog, const Replacements& wanted) {
  return std::ranges::all_of(wanted, [&](const auto& entry) {
    const AssetRecord* const record = catalog.find(entry.first);
    return entry.second ? record != nullptr && record->content == entry.second->content &&
                              record->path == entry.second->path
                        : record == nullptr;
  });
}

}  // namespace

Timeline::Timeline(Simulation& simulation, Options options)
    : simulation_(simulation),
      assets_(simulation.module<Scene>().assets()),
      options_(std::move(options)),
      reloads_(simulation) {
  if (options_.travels && options_.keyframe_ticks == 0) {
    options_.keyframe_ticks = usual_keyframe_ticks;
  }
}

Status Timeline::play(Recording recording, std::string file, bool checked) {
  file_ = std::move(file);
  checked_ = checked;
  if (!checked) {
    recording.keyframes.clear();
    recording.details.clear();
  }
  return in_file(file_, replay_.emplace(std::move(recording), simulation_, checked).feed());
}

Status Timeline::start(const RunOrigin& origin) {
  if (replay_ && !checked_ && replay_->recording().first_tick() == 0) {
    replay_->recording().origin = origin;  // `after_tick` makes the rest of it this run's too.
  }
  if (replay_ && options_.travels) {
    remember();
  }
  const bool records = !options_.record.empty() || (options_.travels && !replay_);
  if (options_.travels && options_.record.empty()) {
    options_.record = scratch_.emplace(HELIO_TRY(TemporaryFolder::create())).path() / "past.rec";
  }
  recorded_until_ = simulation_.tick();
  if (records) {
    recorder_.emplace(
        HELIO_TRY(Recorder::create(options_.record, origin, simulation_, options_.keyframe_ticks)));
  }
  return {};
}

void Timeline::take_cook(Recooked cook) {
  last_cook_ = std::move(cook);
  cook_waits_ = true;
}

void Timeline::before_tick() {
  if (replay_) {
    note(in_file(file_, replay_->feed()));
  } else if (std::exchange(cook_waits_, false)) {
    reloads_.submit(*last_cook_);
  }
}

void Timeline::after_tick() {
  const std::uint64_t tick = simulation_.tick();
  if (replay_) {
    Recording& recording = replay_->recording();
    if (!note(in_file(file_, replay_->check())) && !divergence_) {
      divergence_ = replay_->divergence();
    }
    if (!checked_ && options_.travels && tick > recording.first_tick()) {
      RecordedTick& recorded = recording.ticks[tick - 1 - recording.first_tick()];
      recorded.digest = static_cast<std::uint32_t>(simulation_.digest());
      recorded.state_hash = recorded.state_hash.transform([](auto /*theirs*/) { return 0UL; });
    }
    if (options_.travels && tick % options_.keyframe_ticks == 0) {
      remember();
    }
  }
  if (recorder_ && tick == recorded_until_ + 1) {
    recorded_until_ = tick;
    if (!note(record_tick())) {
      recorder_.reset();
    }
  }
  if (in_own_past_ && tick == replay_->recording().end_tick()) {
    note(go_live());
  }
}

Status Timeline::record_tick() {
  HELIO_TRY(
      reloads_.attach_files(*recorder_, replay_ ? &replay_->recording().attachments : nullptr));
  return recorder_->add_tick();
}

/// Gives the recording a keyframe here, in memory, unless it has one.
void Timeline::remember() {
  auto& keyframes = replay_->recording().keyframes;
  if (!keyframes.contains(simulation_.tick())) {
    if (const Result<Bytes> snapshot = simulation_.save()) {
      keyframes[simulation_.tick()] = compress(*snapshot);
    }
  }
}

void Timeline::finish() {
  if (recorder_ && simulation_.tick() == recorded_until_) {
    if (simulation_.journal().interjected() && !scratch_) {
      simulation_.log().warn("no tick followed the console's last lines, so they are not recorded");
    }
    note(recorder_->flush());
  }
}

Status Timeline::open_own_past() {
  if (!recorder_) {
    return fail("this run keeps no past");
  }
  HELIO_TRY(recorder_->flush());
  Recording past = HELIO_TRY(read_recording(options_.record));
  for (const auto& [hash, file] : past.attachments) {
    HELIO_TRY(assets_.give(file));
  }
  file_ = "this run's past";
  checked_ = in_own_past_ = true;
  replay_.emplace(std::move(past), simulation_, true);
  return {};
}

Status Timeline::seek(std::uint64_t tick, bool afresh) {
  if (!replay_ && tick >= simulation_.tick()) {
    return {};
  }
  if (!replay_) {
    HELIO_TRY(open_own_past());
  } else if (recorder_ && simulation_.tick() == recorded_until_) {
    HELIO_TRY(recorder_->flush());
  }
  const Recording& recording = replay_->recording();
  if (options_.travels && recording.keyframes.empty()) {
    remember();
  }
  tick = std::min(tick, recording.end_tick());
  // What is being recorded cannot be skipped.
  if (const auto after =
          recording.keyframes.upper_bound(recorder_ ? std::min(tick, recorded_until_) : tick);
      after != recording.keyframes.begin()) {
    const std::uint64_t from = std::prev(after)->first;
    if (afresh || tick < simulation_.tick() || from > simulation_.tick()) {
      HELIO_TRY(in_file(file_, show_keyframe(from)));
    }
  } else if (tick < simulation_.tick()) {
    return recording.keyframes.empty() || recording.keyframes.begin()->first > simulation_.tick()
               ? fail_at(file_, {}, "there is no keyframe to go back to")
               : seek(recording.keyframes.begin()->first);
  }
  Audio& audio = simulation_.module<Audio>();
  audio.set_skipping(true);
  while (simulation_.tick() < tick && !simulation_.quitting()) {
    before_tick();
    simulation_.step();
    after_tick();
    assets_.end_frame();
  }
  audio.set_skipping(false);
  return in_own_past_ && simulation_.tick() == replay_->recording().end_tick() ? go_live()
                                                                               : resynchronize();
}

Status Timeline::show_keyframe(std::uint64_t tick) {
  const Bytes snapshot = HELIO_TRY(expand(replay_->recording().keyframes.at(tick)));
  Replacements wanted = HELIO_TRY(assets_before(replay_->recording(), tick));
  const bool crosses_reload = !has_same_content(assets_.catalog(), wanted);
  std::optional<Catalog> exact;
  if (crosses_reload) {
    exact = HELIO_TRY(with_replacements(assets_.catalog(), wanted));
    // What was added later stays until the nodes that use it are gone.
    std::erase_if(wanted, [&](const auto& entry) {
      const AssetRecord* const added = entry.second ? nullptr : assets_.catalog().find(entry.first);
      return added != nullptr && exact->find(added->path) == nullptr;
    });
    simulation_.module<Scene>().reload(HELIO_TRY(with_replacements(assets_.catalog(), wanted)));
  }
  simulation_.journal().drop_waiting();
  HELIO_TRY(simulation_.restore(snapshot));
  if (exact) {
    assets_.set_catalog(*std::move(exact));
  }
  return {};
}

Status Timeline::resynchronize() {
  // State that cannot be saved may be the very bug that is being looked for.
  const Result<Bytes> state = simulation_.save();
  if (!state) {
    return {};
  }
  simulation_.journal().drop_waiting();
  return simulation_.restore(*state);
}

Status Timeline::go_live() {
  replay_.reset();
  in_own_past_ = false;
  simulation_.journal().set_replaying(false);
  reloads_.start_again();
  cook_waits_ = last_cook_.has_value();
  return resynchronize();
}

Status Timeline::take_over() {
  if (!replay_) {
    return {};
  }
  const Recording& past = replay_->recording();
  if (simulation_.tick() < past.first_tick()) {
    return fail("the recording starts at tick {}", past.first_tick());
  }
  if (!options_.record.empty()) {
    recorder_.emplace(
        HELIO_TRY(Recorder::resume(options_.record, past, simulation_, options_.keyframe_ticks)));
    recorded_until_ = simulation_.tick();
  }
  return go_live();
}

std::optional<std::pair<std::uint64_t, std::uint64_t>> Timeline::span() {
  return replay_ ? std::optional(std::pair(replay_->recording().first_tick(),
                                           replay_->recording().end_tick()))
                 : std::nullopt;
}

std::optional<std::uint64_t> Timeline::end() {
  return replay_ && !in_own_past_ ? std::optional(replay_->recording().end_tick()) : std::nullopt;
}

std::optional<std::uint64_t> Timeline::keyframe_after(std::uint64_t tick) {
  const auto& keyframes = replay_->recording().keyframes;
  const auto found = keyframes.upper_bound(tick);
  return found != keyframes.end() ? std::optional(found->first) : std::nullopt;
}

bool Timeline::note(const Status& status) {
  if (!status) {
    simulation_.log().fault(status.error());
  }
  return status.has_value();
}

}  // namespace helio::detail
