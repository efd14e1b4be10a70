#include "helio/nav/detail/meshes.hpp"

#include "helio/nav/edits.hpp"

namespace helio::detail {

bool NamedMesh::is_unloaded_at(Vec3 point) const {
  const auto is_of_that_cell = [&](const LiveTile& tile) {
    return cell_at(tile.baked_bounds.center(), patch_size) == cell_at(point, patch_size);
  };
  return patch_size > 0 && std::ranges::none_of(std::views::values(graph.tiles()), is_of_that_cell);
}

void Meshes::refresh() {
  scene_.world().each<const NavMesh, Without<Inactive>>([&](Entity node, const NavMesh& settings) {
    if (scene_.valid(node)) {
      NamedMesh& mesh = meshes_[settings.name];
      mesh.patch_size = std::max(mesh.named ? mesh.patch_size : 0, settings.patch_size);
      mesh.named = true;
    }
  });
  std::erase_if(meshes_, [](const auto& entry) { return !entry.second.named; });
  if (meshes_.empty()) {
    forget();
    return;
  }
  load_patches();
  gather_cuts(scene_, cuts_);
  for (auto& [name, mesh] : meshes_) {
    patches_.clear();
    for (const Loaded& loaded : std::views::values(loaded_)) {
      if (loaded.patch && loaded.patch->mesh == name) {
        patches_.push_back(loaded.patch);
      }
    }
    gather_jumps(scene_, name, jumps_);
    mesh.graph.update(patches_, cuts_, jumps_);
    mesh.named = false;
  }
}

void Meshes::forget() {
  meshes_.clear();
  loaded_.clear();
  patches_.clear();
}

void Meshes::load_patches() {
  AssetStore& assets = scene_.assets();
  for (Loaded& loaded : std::views::values(loaded_)) {
    loaded.used = false;
  }
  scene_.world().each<const NavTiles, Without<Inactive>>([&](Entity node, const NavTiles& tiles) {
    const AssetRecord* const record = assets.catalog().find(tiles.patch);
    if (record == nullptr || !scene_.valid(node)) {
      return;
    }
    const auto [entry, fresh] = loaded_.try_emplace(record->content);
    entry->second.used = true;
    check_place(node, tiles, entry->second);
    if (!fresh) {
      return;
    }
    if (Result<NavPatch> patch = assets.load(tiles.patch, asset_type::navigation, decode_patch)) {
      entry->second.patch = std::make_shared<const NavPatch>(*std::move(patch));
    } else {
      assets.report_once(patch.error());
    }
  });
  std::erase_if(loaded_, [](const auto& entry) { return !entry.second.used; });
}

void Meshes::check_place(Entity node, const NavTiles& tiles, Loaded& loaded) {
  const Vec3 probe = scene_.hierarchy().current_world_matrix(node).transform_point(NavTiles::probe);
  if (!loaded.misplaced && glm::distance(probe, tiles.baked_probe) > 0.05F) {
    loaded.misplaced = true;
    const Error fault = scene_.fault_in(
        node, "NavMesh: the node is not where its scene has it, but the mesh stays there");
    scene_.simulation().log().warn(fault.describe());
  }
}

Result<const NamedMesh*> Meshes::named(std::string_view name) const {
  if (const auto found = meshes_.find(name); found != meshes_.end()) {
    return &found->second;
  }
  if (meshes_.empty()) {
    return fail("there is no navigation mesh; give a node of the scene a NavMesh");
  }
  const std::vector<std::string_view> names(std::from_range, std::views::keys(meshes_));
  return fail("there is no NavMesh named \"{}\"{}", name, suggest(name, names));
}

}  // namespace helio::detail
