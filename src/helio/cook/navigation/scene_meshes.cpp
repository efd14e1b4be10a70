#include "helio/cook/navigation/scene_meshes.hpp"

#include "helio/cook/navigation/bake.hpp"
#include "helio/cook/scenes/node_access.hpp"
#include "helio/cook/scenes/physics_checks.hpp"
#include "helio/cook/scenes/scene_document.hpp"
#include "helio/nav/flat.hpp"

namespace helio::cooking {
namespace {

std::vector<StaticCollider> static_colliders(std::span<const SceneNode> nodes,
                                             std::span<const Placement> placements) {
  std::vector<StaticCollider> colliders;
  for (std::size_t index = 0; index < nodes.size();) {
    const SceneNode& node = nodes[index];
    if (!node.active || is_movable([&](const Type& type) { return find_component(node, type); })) {
      index = placements[index].end;
      continue;
    }
    if (const auto* const collider = find_component<Collider>(node)) {
      const auto* const model = find_component<Model>(node);
      colliders.emplace_back(node.uid, *collider, model != nullptr ? model->asset : Guid(),
                             placements[index].world);
    }
    ++index;
  }
  return colliders;
}

std::int32_t divide_down(std::int32_t number, std::int32_t by) {
  return number / by - (number % by < 0 ? 1 : 0);
}

class SceneMeshes {
 public:
  SceneMeshes(Import& import, std::vector<SceneNode>& nodes, std::vector<Placement>& placements)
      : import_(import),
        nodes_(nodes),
        placements_(placements),
        colliders_(static_colliders(nodes, placements)) {
    for (const Bytes& cooked : import.earlier_outputs(asset_type::navigation)) {
      earlier_.append_range(decode_patch(cooked).value_or(NavPatch()).tiles);
    }
  }

  Status emit(std::size_t index, std::optional<float> cell_size) {
    NavMesh& settings = *static_cast<NavMesh*>(find_component(nodes_[index], type_of<NavMesh>()));
    const auto [named, is_first] = uids_.emplace(settings.name, nodes_[index].uid);
    if (!is_first) {
      return fail(R"(the node "{}" has one named "{}" too)", named->second, settings.name);
    }
    settings.patch_size = cell_size.value_or(0);
    const BakeInput input{settings,
                          placements_[index].world.position(),
                          hash_text(settings.name, import_.guid().value),
                          colliders_,
                          [this](Guid asset) { return import_.read_cooked(asset); },
                          layers_,
                          earlier_};
    BakedMesh mesh = HELIO_TRY(bake_mesh(input, import_.jobs()));
    if (cell_size) {
      settings.may_be_empty = true;  // A dump has only the cells that were loaded.
      return emit_by_cell(std::move(mesh), index, *cell_size);
    }
    add_component(nodes_[index],
                  NavTiles{HELIO_TRY(emit_patch(text("nav_{}", uids_.size()), mesh.whole)),
                           placements_[index].world.transform_point(NavTiles::probe)});
    return {};
  }

  std::set<Guid> patches;

 private:
  Result<Guid> emit_patch(const std::string& part, const NavPatch& patch) {
    HELIO_TRY(import_.emit(part, asset_type::navigation, encode_patch(patch)));
    return *patches.insert(Import::guid_of(import_.guid(), part)).first;
  }

  Status emit_by_cell(BakedMesh mesh, std::size_t index, float cell_size) {
    std::map<CellPlace, NavPatch> by_cell;
    for (NavTile& tile : mesh.whole.tiles) {
      const CellPlace cell{divide_down(tile.place.x, mesh.tiles_in_patch),
                           divide_down(tile.place.z, mesh.tiles_in_patch)};
      by_cell.try_emplace(cell, mesh.whole.mesh, mesh.whole.bake)
          .first->second.tiles.push_back(std::move(tile));
    }
    std::set<CellPlace> covered;
    for (const auto& [cell, patch] : by_cell) {
      const std::string part = text("nav_{}_{}_{}", uids_.size(), cell.x, cell.z);
      const Guid asset = HELIO_TRY(emit_patch(part, patch));
      // One with no polygon is kept only for the next bake. Nothing loads it.
      const auto first =
          std::ranges::find_if_not(patch.tiles, &std::vector<NavCorner>::empty, &NavTile::corners);
      if (first == patch.tiles.end()) {
        patches.erase(asset);
        continue;
      }
      covered.insert(cell);
      SceneNode node{
          .uid = text("{}/{}", nodes_[index].uid, part), .name = part, .source = import_.guid()};
      add_component(node, NavTiles{asset});
      nodes_.push_back(std::move(node));
      const Vec3 middle =
          flat::at_height((Vec2(cell.x, cell.z) + 0.5F) * cell_size, first->corners.front().at.y);
      placements_.push_back({.bounds = {middle, middle},
                             .end = static_cast<std::uint32_t>(nodes_.size()),
                             .somewhere = true});
    }
    warn_of_agents_outside(mesh.whole.mesh, covered, cell_size);
    return {};
  }

  /// A run cannot tell a cell that has no mesh from one that is not loaded, so this says it.
  void warn_of_agents_outside(const std::string& mesh, const std::set<CellPlace>& cells,
                              float cell_size) {
    for (const auto& [node, placed] : std::views::zip(nodes_, placements_)) {
      const auto* const agent = find_component<NavAgent>(node);
      if (agent != nullptr && agent->enabled && agent->mesh == mesh &&
          !cells.contains(cell_at(placed.world.position(), cell_size))) {
        import_.warn({}, text("node \"{}\": NavAgent: its cell has no navigation mesh", node.uid));
      }
    }
  }

  Import& import_;
  std::vector<SceneNode>& nodes_;
  std::vector<Placement>& placements_;
  std::vector<StaticCollider> colliders_;
  CollisionLayers layers_ = layers_of_project(import_);
  std::vector<NavTile> earlier_;
  std::map<std::string, std::string> uids_;  ///< Of the nodes, by their meshes' names.
};

}  // namespace

bool has_nav_mesh(std::span<const SceneNode> nodes) {
  return std::ranges::any_of(nodes, has_any<NavMesh>);
}

Result<std::set<Guid>> emit_nav_meshes(Import& import, std::vector<SceneNode>& nodes,
                                       std::vector<Placement>& placements,
                                       std::optional<float> cell_size) {
  SceneMeshes meshes(import, nodes, placements);
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    if (!has_any<NavMesh>(nodes[index])) {
      continue;
    }
    if (const Status emitted = meshes.emit(index, cell_size); !emitted) {
      return in_node(nodes[index].uid, emitted.error().within("NavMesh"));
    }
  }
  return std::move(meshes.patches);
}

}  // namespace helio::cooking
