#include "helio/sim/simulation.hpp"

#include <algorithm>

#include "helio/core/hash.hpp"
#include "helio/core/serialize.hpp"

namespace helio {

Simulation::Simulation(Log& log, JobPool& jobs, std::uint64_t seed)
    : log_(log), jobs_(jobs), schedule_(jobs), random_{seed} {}

Simulation::~Simulation() {
  while (started_ > 0) {
    modules_[--started_]->stop();
  }
  while (!modules_.empty()) {
    modules_.pop_back();
  }
}

Status Simulation::start(Modules modules) {
  HELIO_ASSERT(!world_, "a simulation was started twice");
  const OwnerScope own(Owner::named("sim"));
  registry_.variable("time", "tick", "The number of this tick, from 0.",
                     [this] { return static_cast<std::int64_t>(tick_); });
  registry_.variable("time", "now", "Seconds of play before this tick.",
                     [this] { return static_cast<double>(tick_) / ticks_per_second; });
  registry_.function("world", "quit", "Ends the run after this tick.", {}, [this] { quit(); });
  modules_ = std::move(modules);
  HELIO_TRY(declare_modules(modules_, registry_));
  world_.emplace(registry_.all_components());
  add_own_state();
  for (; started_ < modules_.size(); ++started_) {
    Module& module = *modules_[started_];
    const OwnerScope owner(Owner::named(module.name()));
    const TraceScope scope(jobs_.trace(), module.name());
    HELIO_TRY(module.start(*this));
  }
  return schedule_.finish();
}

void Simulation::add_own_state() {
  add_state({"clock",
             [this](ByteWriter& out) {
               out.write(tick_);
               out.write(random_);
               out.write(quitting_);
               return Status();
             },
             [this](ByteReader& in) {
               tick_ = in.read<std::uint64_t>();
               random_ = in.read<Random>();
               quitting_ = read_binary<bool>(in);
               return Status();
             }});
  add_state({"world",
             [this](ByteWriter& out) {
               world_->save(out);
               return Status();
             },
             [this](ByteReader& in) {
               world_->restore(in);
               return Status();
             }});
}

void Simulation::step() {
  const TraceScope scope(jobs_.trace(), "tick", ScopeKind::Tick, static_cast<std::int64_t>(tick_));
  world_->advance(tick_start_);
  journal_.deliver();
  schedule_.run(Phase::PreUpdate);
  schedule_.run(Phase::Update);
  schedule_.run(Phase::PostUpdate);
  events_.clear();
  ++tick_;
}

Module& Simulation::find_module(std::string_view name) const {
  const auto running = std::span(modules_).first(started_);
  const auto found = std::ranges::find(running, name, &Module::name);
  HELIO_ASSERT(found != running.end(),
               text("the module \"{}\" has not started: list it in `needs`", name));
  return **found;
}

Status Simulation::save_to(ByteWriter& out) {
  for (const StatePart& part : parts_) {
    part_scratch_.clear();
    HELIO_TRY(part.save(part_scratch_));
    out.write_text(part.name);
    out.write_array(part_scratch_.bytes());
  }
  return {};
}

Result<Bytes> Simulation::save() {
  ByteWriter out;
  HELIO_TRY(save_to(out));
  return out.take();
}

Status Simulation::restore(ByteSpan snapshot) {
  ++restores_;
  events_.clear();
  ByteReader whole(snapshot);
  for (const StatePart& part : parts_) {
    if (whole.read_text() != part.name) {
      return fail("the snapshot has no state for \"{}\"", part.name);
    }
    ByteReader in(whole.read_array<std::byte>());
    const OwnerScope owner(part.owner);
    HELIO_TRY(part.restore(in));
    if (!whole.ok() || !in.finished()) {
      return fail("the snapshot's state for \"{}\" is damaged", part.name);
    }
  }
  return whole.finished() ? Status() : fail("the snapshot has state for a module that is not here");
}

Result<std::uint64_t> Simulation::state_hash() {
  whole_scratch_.clear();
  HELIO_TRY(save_to(whole_scratch_));
  return hash_bytes(whole_scratch_.bytes());
}

std::uint64_t Simulation::digest() {
  ByteWriter& out = whole_scratch_;
  out.clear();
  out.write(random_);
  out.write(world_->size());
  for (const auto& archetype : world_->archetypes()) {
    for (const Column& column : archetype->columns()) {
      column.each_changed(archetype->size(), tick_start_.seen, [&](std::size_t row) {
        out.write(archetype->entities()[row]);
        write_binary(column.type(), column.at(row), out);
      });
    }
  }
  return hash_bytes(out.bytes());
}

}  // namespace helio
