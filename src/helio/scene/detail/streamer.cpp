#include "helio/scene/detail/streamer.hpp"

#include <algorithm>

#include "helio/core/serialize.hpp"
#include "helio/scene/volumes.hpp"

namespace helio::detail {

Entity Streamer::handle_of(std::uint64_t id, Entity alive) {
  Entity& handle = handles_[id];
  if (!handle) {
    handle = alive ? alive : scene_.world().reserve();
  }
  return handle;
}

Streamer::Cell& Streamer::request(CellPlace place) {
  std::set<Guid> assets;
  if (const CellInfo* const info = info_at(place)) {
    assets.insert(info->nodes);
  }
  if (const auto asleep = sleeping_.find(place); asleep != sleeping_.end()) {
    for (const Sleeping& sleeping : asleep->second.units) {
      assets.insert(sleeping.unit.home);
    }
  }
  Cell& cell = cells_[place];
  cell.distance = distance_to(place);
  cell.load = loads_.request({.assets = {assets.begin(), assets.end()},
                              .holder = text("cell {}, {}", place.x, place.z),
                              .priority = std::floor(cell.distance)});
  return cell;
}

void Streamer::set_state(Cell& cell, State state) {
  ground_changed_ |= cell.state == State::Loaded || state == State::Loaded;
  cell.state = state;
}

void Streamer::request_first(Guid scene) {
  const AssetRecord* const first =
      scene_.assets().catalog().find(part_guid(scene, first_cells_part));
  if (first == nullptr) {
    return;
  }
  find_eyes();
  for (const CellInfo& info : infos_) {
    if (std::ranges::contains(first->dependencies, info.nodes)) {
      loads_.hurry(request(info.place).load);
    }
  }
}

bool Streamer::make_first(std::int64_t& work, Introduction& introduction) {
  return std::ranges::all_of(
      cells_, [&](auto& entry) { return fill(entry.first, entry.second, work, introduction); });
}

void Streamer::finish_first() {
  for (auto& [place, cell] : cells_) {
    set_state(cell, State::Loaded);
  }
}

void Streamer::tick(std::int64_t& work) {
  choose_cells();
  std::ignore = work_on_cells(work, false);  // Only a strict one fails.
}

Status Streamer::settle(bool loading, bool strict) {
  if (loading) {
    choose_cells();
  }
  if (strict && eyes_.empty()) {
    scene_.simulation().log().warn(
        "a streaming scene loads its cells round a Camera or an Observer, and there is none");
  }
  for (auto& [place, cell] : cells_) {
    if (cell.state == State::Requested && loading) {
      loads_.hurry(cell.load);
    }
  }
  std::int64_t work = work::unlimited;
  return work_on_cells(work, strict);
}

Status Streamer::work_on_cells(std::int64_t& work, bool strict) {
  busy_.clear();
  for (auto& [place, cell] : cells_) {
    if (cell.state != State::Loaded && (cell.state != State::Requested || loads_.done(cell.load))) {
      // What leaves goes first, to make room; but not before the ground under an observer.
      const float distance = distance_to(place);
      busy_.emplace_back(cell.state == State::Leaving ? std::min(distance, 1.0F) : distance, place);
    }
  }
  std::ranges::sort(busy_);
  for (const auto& [rank, place] : busy_) {
    if (work <= 0) {
      break;
    }
    Cell& cell = cells_.at(place);
    if (cell.state == State::Leaving) {
      while (!cell.units.empty() && work > 0) {
        const Unit unit = cell.units.back();
        cell.units.pop_back();
        take_out(place, unit, work);
      }
      scene_.free_nodes();
      if (cell.units.empty()) {
        loads_.drop(cell.load);
        cells_.erase(place);
      }
    } else if (fill(place, cell, work, cell.introduction) &&
               HELIO_TRY(cell.introduction.advance(scene_, work, strict))) {
      cell.introduction = {};
      set_state(cell, State::Loaded);
    }
  }
  return {};
}

bool Streamer::fill(CellPlace place, Cell& cell, std::int64_t& work, Introduction& introduction) {
  if (cell.state <= State::Making) {
    const CellInfo* const info = info_at(place);
    loads_.wait(cell.load);
    const Result<bool> made = info != nullptr ? make(*info, cell, work, introduction) : true;
    if (!made) {
      scene_.assets().report_once(made.error().in(scene_.assets().path_of(info->nodes)));
      cell.broken = cell.groundless = true;
    } else if (!*made) {
      return false;
    }
    cell.making = {};
    cell.state = State::Waking;
  }
  if (const auto asleep = sleeping_.find(place);
      cell.state == State::Waking && asleep != sleeping_.end()) {
    for (std::vector<Sleeping>& units = asleep->second.units; !units.empty(); units.pop_back()) {
      if (work <= 0) {
        return false;
      }
      wake(units.back(), cell.units, introduction);
      work -= work::to_make * std::ssize(units.back().nodes.nodes());
    }
    sleeping_.erase(asleep);
    ground_changed_ = true;
  }
  cell.state = State::Introducing;
  return true;
}

Result<bool> Streamer::make(const CellInfo& info, Cell& cell, std::int64_t& work,
                            Introduction& introduction) {
  AssetStore& assets = scene_.assets();
  const Scene::Template& source = *HELIO_TRY(scene_.template_of(info.nodes, asset_type::cell));
  if (std::exchange(cell.state, State::Making) == State::Requested) {
    cell.making = {scene_, source, load_,
                   [this](std::uint64_t id, Entity alive) { return handle_of(id, alive); }};
    if (const auto& needs = assets.catalog().find(info.nodes)->facts.needs) {
      cell.groundless = std::ranges::any_of(*needs, [&](const Need& need) {
        return need.form == Form::MeshShape && assets.find(need.asset, need.form).failed;
      });
    }
  }
  const Making::Units units{
      .wanted = [&](const CookedScene::Mark& mark) { return taken_.insert(mark.id).second; },
      .made =
          [&](const CookedScene::Mark& mark, Entity root) {
            Unit& unit = cell.units.emplace_back(new_unit(root, mark.id, info.place));
            unit.digest = mark.roles().lasting ? 0 : Sleeper::digest(scene_, root, digested_);
          }};
  const std::size_t before = introduction.made.size();
  Result<bool> finished = cell.making.advance(scene_, source, work, introduction.made, units);
  counts_.nodes_in += introduction.made.size() - before;
  return finished;
}

void Streamer::wake(Sleeping& sleeping, std::vector<Unit>& units, Introduction& introduction) {
  sleeping.nodes.wake(scene_, introduction.woken);
  units.push_back(sleeping.unit);
  counts_.nodes_in += sleeping.nodes.nodes().size();
  --sleeping_count_;
}

void Streamer::take_out(CellPlace place, Unit unit, std::int64_t& work) {
  if (!scene_.valid(unit.root)) {
    return;
  }
  std::int64_t nodes = 0;
  bool persistent = false;
  scene_.hierarchy().each_in_subtree(unit.root, [&](Entity node) {
    ++nodes;
    persistent |= scene_.world().get<Node>(node)->persistent;
  });
  // One that has been picked up goes with whatever holds it.
  if (const Entity parent = scene_.hierarchy().parent(unit.root);
      persistent || (parent && parent != unit.parent)) {
    return;
  }
  work -= work::to_take_out * nodes;
  const CellInfo* const info = info_at(place);
  if (unit.digest != 0 && info != nullptr && info->nodes == unit.home &&
      unit.digest == Sleeper::digest(scene_, unit.root, digested_)) {
    taken_.erase(unit.id);
    scene_.destroy(unit.root);
    counts_.nodes_out += nodes;
    return;
  }

  unit.digest = 0;
  const CellPlace now = place_of(unit);
  if (const auto other = cells_.find(now);
      now != place && (other != cells_.end() || distance_to(now) <= settings_.unload_radius)) {
    (other != cells_.end() ? other->second : request(now)).units.push_back(unit);
    return;
  }
  const Box ground = ground_of(unit.root, now);
  if (Sleeper sleeper(scene_, unit.root); !sleeper.nodes().empty()) {
    counts_.nodes_out += sleeper.nodes().size();
    Sleepers& sleepers = sleeping_[now];
    sleepers.units.emplace_back(unit, std::move(sleeper));
    sleepers.ground = enclosing(sleepers.ground, ground);
    ++sleeping_count_;
    ground_changed_ = true;
  }
}

void Streamer::abandon() {
  for (const auto& [place, cell] : cells_) {
    cell.making.abandon(scene_.world());
    loads_.drop(cell.load);
  }
  for (const auto& [place, sleepers] : sleeping_) {
    for (const Sleeping& sleeping : sleepers.units) {
      sleeping.nodes.forget(scene_);
    }
  }
  for (const auto& [id, handle] : handles_) {
    scene_.world().release(handle);
  }
}

void Streamer::add_counts(SceneCounts& counts) const {
  for (const auto& [place, cell] : cells_) {
    counts.cells_loaded += cell.state == State::Loaded ? 1 : 0;
    counts.cells_loading += cell.state < State::Loaded ? 1 : 0;
  }
  counts.units_remembered += sleeping_count_;
}

void Streamer::save(ByteWriter& out) const {
  static_assert(sizeof(Unit) == 48, "it is written as its bytes, so it must have no padding");
  out.write_count(cells_.size());
  for (const auto& [place, cell] : cells_) {
    out.write(place);
    out.write(cell.state);
    out.write(std::array{cell.broken, cell.groundless});
    out.write(cell.load);
    out.write_array<Unit>(cell.units);
    cell.making.save(out);
    cell.introduction.save(out);
  }
  out.write_count(sleeping_.size());
  for (const auto& [place, sleepers] : sleeping_) {
    out.write(place);
    out.write(sleepers.ground);
    out.write_count(sleepers.units.size());
    for (const Sleeping& sleeping : sleepers.units) {
      out.write(sleeping.unit);
      sleeping.nodes.save(out);
    }
  }
  out.write_count(taken_.size());
  for (const std::uint64_t id : taken_) {
    out.write(id);
  }
  out.write_count(handles_.size());
  for (const auto& [id, handle] : handles_) {
    out.write(id);
    out.write(handle);
  }
}

void Streamer::restore(ByteReader& in) {
  const auto read_each = [&](auto read_one) {
    for (std::size_t left = in.read_count(); left > 0 && in.ok(); --left) {
      read_one();
    }
  };
  read_each([&] {
    Cell& cell = cells_[in.read<CellPlace>()];
    cell = {in.read<State>(), read_binary<bool>(in), read_binary<bool>(in), in.read<LoadId>()};
    cell.units.assign_range(in.read_array<Unit>());
    cell.making.restore(in);
    cell.introduction.restore(in);
    if (cell.state > State::Leaving || !loads_.contains(cell.load)) {
      in.reject();
    }
  });
  read_each([&] {
    Sleepers& sleepers = sleeping_[in.read<CellPlace>()];
    sleepers.ground = in.read<Box>();
    read_each([&] {
      sleepers.units.emplace_back(in.read<Unit>()).nodes.restore(in);
      ++sleeping_count_;
    });
  });
  read_each([&] { taken_.insert(taken_.end(), in.read<std::uint64_t>()); });
  read_each([&] {
    Entity& handle = handles_[in.read<std::uint64_t>()];
    handle = in.read<Entity>();
  });
}

}  // namespace helio::detail
