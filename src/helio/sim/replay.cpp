#include "helio/sim/replay.hpp"

namespace helio {

std::string Divergence::describe() const {
  const std::string names = join(std::vector<std::string_view>(parts.begin(), parts.end()), ", ");
  if (in_components) {
    return text("the replay diverges at tick {}, which wrote other values than when recorded{}",
                tick, names.empty() ? "" : ", in " + names);
  }
  return text("the replay diverges at tick {}, or in the second before, outside the components{}",
              tick, names.empty() ? "" : ": in the state of " + names);
}

Replay::Replay(Recording recording, Simulation& simulation, bool check_hashes)
    : recording_(std::move(recording)), simulation_(simulation), check_hashes_(check_hashes) {
  simulation.journal().set_replaying(true);
}

Status Replay::feed() {
  const std::uint64_t tick = simulation_.tick();
  const std::pair moment(tick, simulation_.restores());
  if (tick < recording_.first_tick() || tick >= recording_.end_tick() ||
      std::exchange(fed_, moment) == moment) {
    return {};
  }
  for (const RecordedEntry& entry : recording_.ticks[tick - recording_.first_tick()].entries) {
    if (const Status fed = simulation_.journal().feed(entry.type, entry.fields); !fed) {
      return fail("tick {}: {}", tick, fed.error().message);
    }
  }
  return {};
}

Status Replay::check() {
  if (!check_hashes_ || divergence_) {
    return {};
  }
  const std::uint64_t tick = simulation_.tick() - 1;
  const RecordedTick& recorded = recording_.ticks[tick - recording_.first_tick()];
  const bool wrote_the_same = static_cast<std::uint32_t>(simulation_.digest()) == recorded.digest;
  if (wrote_the_same && (recorded.state_hash.value_or(0) == 0 ||
                         hash_or_report(simulation_, unhashable_) == *recorded.state_hash)) {
    return {};
  }
  divergence_ = {tick, differing_parts(tick, wrote_the_same), !wrote_the_same};
  return fail("{}", divergence_->describe());
}

std::vector<std::string> Replay::differing_parts(std::uint64_t tick, bool of_state) const {
  const auto after = recording_.details.upper_bound(tick);
  if (after == recording_.details.begin()) {
    return {};
  }
  const auto& [first, details] = *std::prev(after);
  ByteReader in(details);
  std::map<std::uint8_t, std::uint16_t> theirs;
  for (std::uint64_t number = first; number <= tick && in.ok(); ++number) {
    theirs.clear();
    for (std::size_t left = in.read_count(); left > 0; --left) {
      std::uint16_t& digest = theirs[in.read<std::uint8_t>()];
      digest = in.read<std::uint16_t>();
    }
  }
  std::vector<std::string> names;
  if (of_state) {
    for (const StatePart& part : simulation_.state_parts()) {
      if (in.read<std::uint32_t>() != static_cast<std::uint32_t>(part.hash)) {
        names.emplace_back(part.name);
      }
    }
  } else {
    for (const auto& [part, digest] : simulation_.part_digests()) {
      const auto recorded = theirs.extract(part);
      if (!recorded || recorded.mapped() != static_cast<std::uint16_t>(digest)) {
        names.emplace_back(simulation_.digest_name(part));
      }
    }
    for (const auto& [part, digest] : theirs) {
      names.emplace_back(simulation_.digest_name(part));
    }
  }
  return in.ok() ? names : std::vector<std::string>();
}

}  // namespace helio
