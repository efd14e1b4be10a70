#include "helio/sim/simulation.hpp"

#include <algorithm>

#include "helio/core/hash.hpp"
#include "helio/core/serialize.hpp"

namespace helio {

Simulation::Simulation(Log& log, JobPool& jobs, std::uint64_t seed)
    : log_(log), jobs_(jobs), schedule_(jobs), random_{seed} {}

Simulation::~Simulation() {
  stop_modules();
  while (!modules_.empty()) {
    modules_.pop_back();
  }
}

Status Simulation::start(Modules modules) {
  HELIO_ASSERT(!world_, "a simulation was started twice");
  const OwnerScope own(Owner::named("sim"));
  registry_.variable("time", "tick", "The number of this tick, from 0.",
                     [this] { return static_cast<std::int64_t>(tick_); });
  registry_.variable("time", "now", "Seconds of the game's time before this tick.",
                     [this] { return time_->game.now / ticks_per_second; });
  registry_.function("world", "quit", "Ends the run after this tick.", {}, [this] { quit(); });
  modules_ = std::move(modules);
  HELIO_TRY(declare_modules(modules_, registry_));
  std::vector<const Type*> resources(registry_.resources().size());
  std::ranges::transform(registry_.resources(), resources.begin(), &ResourceType::type);
  world_.emplace(registry_.all_components(), resources);
  for (const ResourceType& resource : registry_.resources()) {
    registry_.expose(resource, world_->resource(*resource.type));
  }
  time_ = &world_->resource<GameTime>();
  add_own_state();
  Status status;
  while (status && started_ < modules_.size()) {
    Module& module = *modules_[started_];
    const OwnerScope owner(Owner::named(module.name()));
    const TraceScope scope(jobs_.trace(), module.name());
    status = module.start(*this);
    started_ += status ? 1 : 0;
  }
  status = status.and_then([this] { return schedule_.finish(); });
  if (!status) {
    stop_modules();
  }
  return status;
}

void Simulation::stop_modules() {
  while (started_ > 0) {
    modules_[--started_]->stop();
  }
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
  journal_.open_tick();
  schedule_.tell_observer("a console or a test");
  world_->advance(tick_start_);
  for (const auto& hook : tick_hooks_) {
    hook();
  }
  schedule_.tell_observer("a restored save");
  time_->begin_tick();
  journal_.deliver();
  schedule_.tell_observer("the journal");
  for (const Phase phase : {Phase::PreUpdate, Phase::Update, Phase::PostUpdate}) {
    schedule_.run(phase);
    flush();
    schedule_.tell_observer("a command buffer or an event's handler");
  }
  journal_.close_tick();
  events_.clear();
  tick_arena_.reset();
  time_->end_tick();
  ++tick_;
}

void Simulation::flush() {
  while (!events_.all_delivered() || !std::ranges::all_of(commands_, &Commands::empty)) {
    for (Commands& commands : commands_) {
      commands.apply(*world_);
    }
    events_.deliver();
  }
}

Module& Simulation::find_module(std::string_view name) const {
  const auto running = std::span(modules_).first(started_);
  const auto found = std::ranges::find(running, name, &Module::name);
  HELIO_ASSERT(found != running.end(),
               text("the module \"{}\" has not started: list it in `needs`", name));
  return **found;
}

Result<Bytes> Simulation::save() {
  ByteWriter whole;
  ByteWriter out;
  for (const StatePart& part : parts_) {
    out.clear();
    HELIO_TRY(part.save(out));
    whole.write_text(part.name);
    whole.write_array(out.bytes());
  }
  return whole.take();
}

Status Simulation::restore(ByteSpan snapshot) {
  ++restores_;
  events_.clear();
  std::ranges::for_each(commands_, &Commands::clear);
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
  std::uint64_t hash = 0;
  for (StatePart& part : parts_) {
    const Status saved = part.save(hashed_);
    part.hash = hashed_.finish_hash();
    hash = hash_number(part.hash, hash);
    HELIO_TRY(saved);
  }
  return hash;
}

std::uint64_t Simulation::digest() {
  std::array<std::uint64_t, max_components> by_part{};
  for (const auto& archetype : world_->archetypes()) {
    for (const Column& column : archetype->columns()) {
      const Type& type = column.type();
      bool any = false;
      archetype->each_changed(column, tick_start_.seen, [&](std::size_t first, std::size_t last) {
        any = true;
        hashed_.write_raw(&archetype->entities()[first], (last - first) * sizeof(Entity));
        if (type.packed) {
          hashed_.write_raw(column.at(first), (last - first) * type.size);
        }
        for (std::size_t row = first; row < last && !type.packed; ++row) {
          write_binary(type, column.at(row), hashed_);
        }
      });
      if (std::uint64_t& share = by_part[column.component()]; any) {
        share = hash_number(hashed_.finish_hash(), share);
      }
    }
  }
  hashed_.write(random_);
  hashed_.write(world_->size());
  for (const Instance& resource : world_->resources()) {
    write_binary(resource.type(), resource.data(), hashed_);
  }
  by_part[PartDigest::rest] = hash_number(hashed_.finish_hash(), by_part[PartDigest::rest]);

  std::uint64_t whole = 0;
  part_digests_.clear();
  for (std::size_t part = 0; part < by_part.size(); ++part) {
    if (by_part[part] != 0) {
      part_digests_.emplace_back(static_cast<std::uint8_t>(part), by_part[part]);
      whole = hash_number(by_part[part] + part, whole);
    }
  }
  return whole;
}

std::string_view Simulation::digest_name(std::uint8_t part) const {
  const std::span<const Type* const> types = registry_.all_components();
  return part < types.size() ? types[part]->name
                             : "the resources, the random numbers or the number of entities";
}

}  // namespace helio
