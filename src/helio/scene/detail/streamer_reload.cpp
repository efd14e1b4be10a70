// The part of `Streamer` that follows a new version of its scene. An edit can move a node to
// another cell, or change how the scene is cut, so the two versions are compared whole, by uid.
// What is in the world is patched like any scene, and then shared out among the new cells.
#include <algorithm>
#include <ranges>

#include "helio/core/serialize.hpp"
#include "helio/scene/detail/patch.hpp"
#include "helio/scene/detail/streamer.hpp"

namespace helio::detail {

std::vector<std::uint64_t> unit_ids(std::span<const SceneNode> nodes) {
  std::vector<std::uint64_t> ids;
  ids.reserve(nodes.size());
  for (const SceneNode& node : nodes) {
    const std::uint64_t above = node.parent ? ids[node.parent.index] : 0;
    ids.push_back(node.roles.unit ? hash_text(node.uid) : above);
  }
  return ids;
}

Result<WholeScene> WholeScene::read(Scene& scene, Guid asset) {
  AssetStore& assets = scene.assets();
  const Registry& registry = scene.simulation().registry();
  const CookedScene cooked = HELIO_TRY(assets.load(asset, asset_type::scene, [&](ByteSpan bytes) {
    return CookedScene::open(bytes, registry);
  }));
  WholeScene whole{.streaming = cooked.streaming, .cells = {std::from_range, cooked.cells}};

  const auto decode = [&](ByteSpan bytes) { return decode_scene(bytes, registry); };
  std::vector<std::vector<SceneNode>> parts;
  parts.push_back(HELIO_TRY(assets.load(asset, asset_type::scene, decode)));
  for (const CellInfo& cell : whole.cells) {
    parts.push_back(HELIO_TRY(assets.load(cell.nodes, asset_type::cell, decode)));
  }
  std::unordered_map<std::string, Entity> by_uid;
  for (const SceneNode& node : std::views::join(parts)) {
    if (!node.roles.external) {
      by_uid.emplace(node.uid, cooked_reference(by_uid.size()));
    }
  }
  for (std::size_t part = 0; part < parts.size(); ++part) {
    std::vector<Entity> places;
    for (const SceneNode& node : parts[part]) {
      places.push_back(by_uid[node.uid]);
    }
    const auto remap = [&](Entity& target) { target = target ? places[target.index] : Entity(); };
    for (SceneNode& node : parts[part]) {
      if (node.roles.external) {
        continue;
      }
      remap(node.parent);
      for (Instance& component : node.components) {
        visit_entities(component.type(), component.data(), remap);
      }
      whole.nodes.push_back(std::move(node));
      whole.homes.push_back(part == 0 ? Guid() : whole.cells[part - 1].nodes);
    }
  }
  return whole;
}

void Streamer::prepare_patch(SceneEdit& edit, const WholeScene& before, const WholeScene& after,
                             std::span<const Guid> changed, std::vector<Entity>& nodes) {
  const bool recut =
      !before.streaming || !after.streaming || before.streaming->size != after.streaming->size;
  const std::set<Guid> homes(after.homes.begin(), after.homes.end());
  Introduction introduction;
  for (auto& [place, sleepers] : sleeping_) {
    std::erase_if(sleepers.units, [&](Sleeping& sleeping) {
      const Guid home = sleeping.unit.home;
      const bool touched = recut || !homes.contains(home) || std::ranges::contains(changed, home);
      if (touched) {
        wake(sleeping, cells_[place].units, introduction);
      }
      return touched;
    });
  }
  std::erase_if(sleeping_, [](const auto& entry) { return entry.second.units.empty(); });
  std::int64_t work = work::unlimited;
  std::ignore = introduction.advance(scene_, work, false);
  std::ranges::copy_if(introduction.woken, std::back_inserter(nodes), [&](Entity node) {
    return scene_.valid(node) && scene_.world().get<Node>(node)->load == load_;
  });

  const std::vector<std::uint64_t> old_units = unit_ids(edit.before);
  const std::vector<std::uint64_t> new_units = unit_ids(edit.after);
  const std::set<std::uint64_t> was_taken = std::exchange(taken_, {});
  for (std::size_t index = 0; index < edit.after.size(); ++index) {
    std::size_t& old = edit.was[index];
    const bool was_made =
        old != SceneEdit::none && (old_units[old] == 0 || was_taken.contains(old_units[old]));
    if (edit.after[index].roles.unit && was_made) {
      taken_.insert(new_units[index]);
    }
    edit.absent[index] = new_units[index] != 0 && !taken_.contains(new_units[index]);
    if (old != SceneEdit::none && (edit.absent[index] || !was_made)) {
      edit.removed[std::exchange(old, SceneEdit::none)] = true;
    }
  }
}

void Streamer::finish_patch(const SceneEdit& edit, const WholeScene& after) {
  std::map<std::uint64_t, Unit> units;
  for (const auto& [place, cell] : std::exchange(cells_, {})) {
    for (const Unit& unit : cell.units) {
      units.emplace(unit.id, unit);
    }
    loads_.drop(cell.load);
  }
  ground_changed_ = true;
  set_grid(after.streaming.value_or(CellSettings()), after.cells);
  find_eyes();

  std::map<std::uint64_t, Entity> alive;
  for (const Entity node :
       scene_.find_all([&](Entity, const Node& identity) { return identity.load == load_; })) {
    alive.emplace(hash_text(scene_.uid_of(node)), node);
  }
  for (std::size_t index = 0; index < edit.after.size(); ++index) {
    const NodeRoles roles = edit.after[index].roles;
    const auto found = alive.find(hash_text(edit.after[index].uid));
    if (found == alive.end()) {
      continue;
    }
    const auto [id, node] = *found;
    if (roles.referenced) {
      scene_.world().release(std::exchange(handles_[id], node));
    }
    const std::size_t old_index = edit.was[index];
    const bool picked_up =
        old_index != SceneEdit::none && edit.before[old_index].roles.unit && !units.contains(id);
    if (roles.unit && !picked_up) {
      const CellInfo& home = *std::ranges::find(infos_, after.homes[index], &CellInfo::nodes);
      Unit unit = new_unit(node, id, home.place);
      if (const auto old = units.find(id); old != units.end()) {
        unit.offset = old->second.offset;
        unit.digest = roles.lasting ? 0 : old->second.digest;
      }
      const CellPlace place = place_of(unit);
      (cells_.contains(place) ? cells_[place] : request(place)).units.push_back(unit);
    }
  }
  std::ignore = settle(true, false);
}

}  // namespace helio::detail
