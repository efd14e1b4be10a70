#include "helio/scene/scenes.hpp"

#include <algorithm>
#include <ranges>

#include "helio/scene/detail/scene_slot.hpp"

namespace helio {
namespace {

using Use = detail::SceneSlot::Use;
using SlotStage = detail::SceneSlot::Stage;

/// As far as a cell can be, so that a preload waits for the ground that the game is running on.
constexpr float preload_priority = 1e6F;

}  // namespace

void describe(Description<LoadOptions>& type) {
  type.field(
      "owner", &LoadOptions::owner,
      "Its scripts get `on_loaded` or `on_load_failed`. If it goes before the scene starts to "
      "arrive, the load is cancelled.");
}

void describe(Description<SceneLoaded>& type) {
  type.doc("A scene that this node asked for has been preloaded, or has all arrived.")
      .field("entity", &SceneLoaded::entity)
      .field("scene", &SceneLoaded::scene, "Which.", {.asset_type = asset_type::scene});
}

void describe(Description<SceneLoadFailed>& type) {
  type.doc("A scene that this node asked for is missing or damaged, and will not arrive.")
      .field("entity", &SceneLoadFailed::entity)
      .field("scene", &SceneLoadFailed::scene, "Which.", {.asset_type = asset_type::scene});
}

void describe(Description<LoadsLate>& type) {
  type.field("loads", &LoadsLate::loads);
}

Scenes::Scenes(Scene& scene) : scene_(scene) {}
Scenes::~Scenes() = default;

void Scenes::start() {
  Simulation& simulation = scene_.simulation();
  loads_ = std::make_unique<detail::Loads>(scene_.assets(), simulation.journal());
  simulation.add_state({"scenes",
                        [this](ByteWriter& out) {
                          save(out);
                          return Status();
                        },
                        [this](ByteReader& in) { return restore(in); }});
}

Scenes::Slot* Scenes::latest(Guid scene) const {
  for (const auto& slot : std::views::reverse(slots_)) {
    if (slot->asset == scene && !slot->dropped) {
      return slot.get();
    }
  }
  return nullptr;
}

Scenes::Slot& Scenes::new_slot(Guid scene, std::string holder, float priority) {
  Slot* const earlier = latest(scene);
  Slot& slot = *slots_.emplace_back(std::make_unique<Slot>(scene_, *loads_, counts_));
  slot.asset = scene;
  slot.number = ++last_number_;
  slot.load = loads_->request(
      {{scene, part_guid(scene, first_cells_part)}, std::move(holder), Needed::ToShow, priority});
  if (earlier != nullptr && !earlier->in_world()) {
    earlier->dropped = true;
    loads_->catch_up(slot.load, earlier->load);
  }
  return slot;
}

Status Scenes::load(Guid scene) {
  HELIO_TRY(scene_.assets().catalog().resolve(scene, {}, asset_type::scene));
  const Use use = current() ? Use::Add : Use::Change;
  Slot& slot = new_slot(scene, "arriving scene", 0);
  slot.use = use;
  // A damaged asset does not keep the game from starting: it is logged as the first frame ends.
  scene_.assets().set_log(nullptr);
  // The scene is read here first, so that its own fault is only this call's error.
  Status status = scene_.template_of(scene, asset_type::scene).transform([](const auto*) {});
  if (std::int64_t work = detail::work::unlimited; status) {
    loads_->hurry(slot.load);
    loads_->wait(slot.load);
    status = slot.arrive(work, true).transform([](bool) {});
  }
  if (slot.stage == SlotStage::Ready) {
    slot.hold_assets(keeps_sources_);
  } else {
    slot.dropped = true;
    drop_slots();
  }
  if (status && slot.streamer) {
    status = slot.streamer->settle(true, true);
  }
  scene_.assets().set_log(&scene_.simulation().log());
  note_ground();
  scene_.free_nodes();
  scene_.settle();
  return status;
}

Status Scenes::change(Guid scene, const LoadOptions& options) {
  HELIO_TRY(scene_.assets().catalog().resolve(scene, {}, asset_type::scene));
  Slot& slot = new_slot(scene, "arriving scene", 0);
  for (const auto& other : slots_) {
    other->dropped |= other->use == Use::Change && !other->in_world();
  }
  slot.use = Use::Change;
  add_owner(slot, options.owner);
  return {};
}

Status Scenes::add(Guid scene, const LoadOptions& options) {
  HELIO_TRY(scene_.assets().catalog().resolve(scene, {}, asset_type::scene));
  // What was asked for before a change that has yet to begin will go with that change.
  const auto waiting_change = std::ranges::find_if(slots_, [](const auto& slot) {
    return slot->use == Use::Change && !slot->in_world() && !slot->dropped;
  });
  if (Slot* const there = latest(scene);
      there != nullptr && there->use != Use::Preload &&
      (waiting_change == slots_.end() || there->number >= (*waiting_change)->number)) {
    add_owner(*there, options.owner);
    return {};
  }
  Slot& slot = new_slot(scene, "arriving scene", 0);
  slot.use = Use::Add;
  add_owner(slot, options.owner);
  return {};
}

Status Scenes::preload(Guid scene, const LoadOptions& options) {
  HELIO_TRY(scene_.assets().catalog().resolve(scene, {}, asset_type::scene));
  Slot* const there = latest(scene);
  add_owner(there != nullptr ? *there : new_slot(scene, "preload", preload_priority),
            options.owner);
  return {};
}

void Scenes::add_owner(Slot& slot, Entity owner) {
  if (std::ranges::contains(slot.owners, owner)) {
    return;
  }
  std::erase_if(slot.owners, [&](Entity other) { return other && !scene_.valid(other); });
  slot.owners.push_back(owner);
  if (owner && slot.stage == (slot.use == Use::Preload ? SlotStage::Read : SlotStage::Ready)) {
    scene_.simulation().events().emit(SceneLoaded{{owner, slot.asset}});
  }
}

void Scenes::remove(Guid scene) {
  if (Slot* const slot = latest(scene); slot != nullptr && !slot->replaces_world()) {
    slot->dropped = true;
  }
}

double Scenes::progress(Guid scene) const {
  const Slot* const slot = latest(scene);
  if (slot == nullptr || slot->load == 0) {
    return slot != nullptr ? 1 : 0;
  }
  return loads_->progress(slot->load);
}

Guid Scenes::current() const {
  for (const auto& slot : slots_) {
    if (slot->use == Use::Change && slot->in_world()) {
      return slot->asset;
    }
  }
  return {};
}

void Scenes::tick() {
  const auto is_at_rest = [](const auto& slot) {
    return slot->stage == SlotStage::Ready && !slot->dropped && !slot->streamer;
  };
  std::erase_if(kept_, [&](const Kept& kept) { return !scene_.valid(kept.node); });
  if (std::ranges::all_of(slots_, is_at_rest)) {
    return;
  }
  const StreamingTimer timer(scene_.assets());
  for (const auto& slot : slots_) {
    const auto is_gone = [&](Entity owner) { return owner && !scene_.valid(owner); };
    slot->dropped |= !slot->in_world() && std::ranges::all_of(slot->owners, is_gone);
  }
  drop_slots();
  loads_->pace();

  // Scripts run from here on, and what they ask for waits for the next tick.
  std::int64_t work = detail::work::per_tick;
  bool behind_change = false;
  // NOLINTNEXTLINE(modernize-loop-convert): a script may ask for another scene.
  for (std::size_t index = 0, count = slots_.size(); index < count; ++index) {
    if (Slot& slot = *slots_[index]; !slot.dropped) {
      advance(slot, !behind_change || slot.use == Use::Change, work);
      behind_change |= slot.use == Use::Change && slot.stage != SlotStage::Ready && !slot.dropped;
    }
  }
  drop_slots();
  note_ground();
}

void Scenes::advance(Slot& slot, bool may_arrive, std::int64_t& work) {
  if (slot.stage == SlotStage::Ready) {
    if (slot.streamer) {
      slot.streamer->tick(work);
    }
    return;
  }
  if (slot.stage == SlotStage::Reading && !(loads_->done(slot.load) && open(slot))) {
    return;
  }
  if (slot.use == Use::Preload || !may_arrive) {
    return;
  }
  if (slot.use == Use::Change) {
    work = detail::work::per_tick_of_change;
    if (!slot.in_world()) {
      slot.stage = SlotStage::Clearing;
      clear_for(slot);
    }
  }
  ++ground_version_;
  if (const Result<bool> ready = slot.arrive(work, false); !ready) {
    give_up(slot, ready.error());
  } else if (*ready) {
    slot.hold_assets(keeps_sources_);
    tell_owners<SceneLoaded>(slot);
  }
}

bool Scenes::open(Slot& slot) {
  loads_->wait(slot.load);
  if (const auto opened = scene_.template_of(slot.asset, asset_type::scene); !opened) {
    give_up(slot, opened.error());
    return false;
  }
  slot.stage = SlotStage::Read;
  if (slot.use == Use::Preload) {
    tell_owners<SceneLoaded>(slot);
  }
  return true;
}

void Scenes::give_up(Slot& slot, const Error& error) {
  scene_.assets().report_once(error);
  slot.dropped = true;
  tell_owners<SceneLoadFailed>(slot);
}

template <class Event>
void Scenes::tell_owners(const Slot& slot) {
  for (const Entity owner : slot.owners) {
    if (scene_.valid(owner)) {
      scene_.simulation().events().emit(Event{{owner, slot.asset}});
    }
  }
}

void Scenes::note_ground() {
  const bool was_changing = std::exchange(changing_, false);
  for (const auto& slot : slots_) {
    changing_ |= slot->replaces_world();
    ground_version_ += slot->streamer && slot->streamer->take_ground_changed() ? 1 : 0;
  }
  ground_version_ += was_changing != changing_ ? 1 : 0;
}

bool Scenes::lacks_ground(const Node& node, Vec3 point, float radius) const {
  return changing_ || std::ranges::any_of(slots_, [&](const auto& slot) {
           return (slot->number == node.load && slot->stage != SlotStage::Ready) ||
                  (slot->streamer && slot->streamer->lacks_ground(point, radius));
         });
}

void Scenes::set_live(bool live) {
  loads_->live = live;
}

void Scenes::keep_for_reloads() {
  keeps_sources_ = true;
}

void Scenes::stand_ins(Vec3 eye, std::vector<StandIn>& found) const {
  found.clear();
  for (const auto& slot : slots_) {
    if (slot->streamer) {
      slot->streamer->add_stand_ins(eye, found);
    }
  }
}

SceneCounts Scenes::counts() const {
  SceneCounts counts = counts_;
  counts.late = loads_->late_count;
  for (const auto& slot : slots_) {
    if (slot->streamer) {
      slot->streamer->add_counts(counts);
    }
  }
  return counts;
}

void Scenes::save(ByteWriter& out) const {
  out.write(last_number_);
  loads_->save(out);
  out.write_count(slots_.size());
  for (const auto& slot : slots_) {
    slot->save(out);
  }
}

Status Scenes::restore(ByteReader& in) {
  slots_.clear();
  kept_.clear();
  last_number_ = in.read<std::int32_t>();
  loads_->restore(in);
  for (std::size_t left = in.read_count(); left > 0 && in.ok(); --left) {
    Slot& slot = *slots_.emplace_back(std::make_unique<Slot>(scene_, *loads_, counts_));
    HELIO_TRY(slot.restore(in));
    if (slot.stage == SlotStage::Ready) {
      slot.hold_assets(keeps_sources_);
    }
  }
  ++ground_version_;
  note_ground();
  return {};
}

}  // namespace helio
