#include "helio/cook/cells/emit_cells.hpp"

#include <algorithm>
#include <unordered_map>

#include "helio/cook/cells/stand_ins.hpp"
#include "helio/cook/navigation/scene_meshes.hpp"
#include "helio/cook/scenes/node_access.hpp"
#include "helio/cook/scenes/scene_needs.hpp"

namespace helio::cooking {
namespace {

/// Moves `members` out of the scene, behind an external node for each other that they refer to.
/// Those are in order of first use, which no edit elsewhere changes. The uids stay in `scene` too.
std::vector<SceneNode> take_nodes(std::span<SceneNode> scene,
                                  std::span<const std::uint32_t> members) {
  std::vector<SceneNode> taken;
  std::unordered_map<std::size_t, std::size_t> externals;
  for (const std::uint32_t index : members) {
    renumber(scene[index], [&](std::size_t target) {
      if (!std::ranges::binary_search(members, target) &&
          externals.try_emplace(target, taken.size()).second) {
        const std::string& uid = scene[target].uid;
        taken.push_back(
            {.uid = uid, .name = uid.substr(uid.rfind('/') + 1), .roles = {.external = true}});
      }
      return target;
    });
  }
  taken.reserve(taken.size() + members.size());
  for (const std::uint32_t index : members) {
    SceneNode& node = taken.emplace_back(std::exchange(scene[index], {.uid = scene[index].uid}));
    renumber(node, [&](std::size_t target) -> std::size_t {
      const auto external = externals.find(target);
      return external != externals.end()
                 ? external->second
                 : externals.size() + (std::ranges::lower_bound(members, target) - members.begin());
    });
  }
  return taken;
}

/// Those in reach of the cameras and observers.
std::vector<bool> find_first_cells(std::span<const SceneNode> nodes,
                                   std::span<const Placement> placements, const Cut& cut,
                                   const CellSettings& settings) {
  std::vector<bool> first(cut.cells.size());
  const auto column_of = [](const CutCell& cell) { return cell.place.x; };
  for (const std::uint32_t index : cut.always_there) {
    const auto* const observer = find_component<Observer>(nodes[index]);
    const float reach = std::max(observer != nullptr ? observer->reach : 0,
                                 has_any<Camera>(nodes[index]) ? 1.0F : 0);
    if (reach == 0) {
      continue;
    }
    const float radius = reach * settings.load_radius;
    const Vec3 eye = placements[index].world.position();
    // A cell's bounds may lie over the next column.
    const std::int32_t west = cell_at(eye - radius, settings.size).x - 2;
    const std::int32_t east = cell_at(eye + radius, settings.size).x + 1;
    for (auto cell = std::ranges::lower_bound(cut.cells, west, {}, column_of);
         cell != cut.cells.end() && cell->place.x <= east; ++cell) {
      if (ground_distance(cell->bounds, eye) <= radius) {
        first[cell - cut.cells.begin()] = true;
      }
    }
  }
  return first;
}

}  // namespace

Status emit_streaming_scene(Import& import, std::vector<SceneNode> nodes,
                            const CellSettings& settings, std::set<Guid> dependencies) {
  std::vector<Placement> placements = place_nodes(nodes, import);
  if (has_nav_mesh(nodes)) {
    HELIO_TRY(emit_nav_meshes(import, nodes, placements, settings.size));  // The cells name them.
  }
  const Cut cut = cut_scene(nodes, placements, settings.size);
  const std::vector<bool> is_first = find_first_cells(nodes, placements, cut, settings);
  const std::vector<Bytes> stand_ins = make_stand_ins(nodes, placements, cut, settings, import);

  UseFinder finder(import);
  std::vector<CellInfo> infos;
  std::set<Guid> first_cells;
  for (std::size_t index = 0; index < cut.cells.size(); ++index) {
    const auto& [place, bounds, ground, members] = cut.cells[index];
    const std::string part = text("cell_{}_{}", place.x, place.z);
    CellInfo& info =
        infos.emplace_back(place, Import::guid_of(import.guid(), part), Guid(), bounds, ground);
    std::vector<SceneNode> own = take_nodes(nodes, members);
    const SceneUses uses = finder.take_uses(own);
    HELIO_TRY(import.emit(part, asset_type::cell, encode_scene(own), uses.all, uses.needs));
    dependencies.insert(info.nodes);
    if (is_first[index]) {
      first_cells.insert(info.nodes);
    }
    if (!stand_ins[index].empty()) {
      const std::string far_part = text("far_{}_{}", place.x, place.z);
      HELIO_TRY(import.emit(far_part, asset_type::model, stand_ins[index]));
      info.stand_in = Import::guid_of(import.guid(), far_part);
      dependencies.insert(info.stand_in);
    }
  }
  HELIO_TRY(import.emit(first_cells_part, asset_type::cell, encode_scene({}), first_cells));
  dependencies.insert(Import::guid_of(import.guid(), first_cells_part));

  std::vector<SceneNode> own = take_nodes(nodes, cut.always_there);
  const SceneUses uses = finder.take_uses(own);
  return import.emit({}, asset_type::scene, encode_scene(own, settings, infos), dependencies,
                     uses.needs);
}

}  // namespace helio::cooking
