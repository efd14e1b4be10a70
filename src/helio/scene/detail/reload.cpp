// The part of `Scene` that takes new versions of assets.
#include <algorithm>
#include <ranges>

#include "helio/scene/detail/patch.hpp"

namespace helio {
namespace {

using detail::SceneCopy;

/// The loaded nodes, and then each spawn's, in the order in which they were made.
std::vector<SceneCopy> copies_in(Scene& scene) {
  std::map<std::optional<std::int64_t>, SceneCopy> by_spawn = {{std::nullopt, {}}};
  for (const Entity node : scene.find_all([](Entity, const Node&) { return true; })) {
    const Node& identity = *scene.world().get<Node>(node);
    const auto spawn = identity.place_in_spawn >= 0
                           ? std::optional(identity.serial - identity.place_in_spawn)
                           : std::nullopt;
    by_spawn.try_emplace(spawn, spawn).first->second.nodes.push_back(node);
  }
  return {std::from_range, std::views::values(by_spawn) | std::views::as_rvalue};
}

Result<std::vector<SceneNode>> nodes_of(Scene& scene, Guid asset) {
  return scene.assets().load(asset, asset_type::scene, [&](ByteSpan bytes) {
    return decode_scene(bytes, scene.simulation().registry());
  });
}

}  // namespace

bool Reloaded::has(Guid asset) const {
  return std::ranges::contains(assets, asset, &AssetRecord::guid);
}

bool Reloaded::has_type(std::string_view type) const {
  return std::ranges::contains(assets, type, &AssetRecord::type);
}

void Scene::reload(Catalog catalog, Guid loaded) {
  const auto noted = [&](Result<std::vector<SceneNode>> nodes) {
    if (!nodes) {
      simulation_->log().fault(nodes.error());
    }
    return nodes;
  };
  std::vector<Guid> changed;
  std::map<Guid, std::vector<SceneNode>> old_scenes;
  for (const AssetRecord* const record : catalog.all()) {
    const AssetRecord* const old = assets_.catalog().find(record->guid);
    if (old != nullptr && old->content == record->content) {
      continue;
    }
    changed.push_back(record->guid);
    if (old != nullptr && old->type == asset_type::scene) {
      if (auto nodes = noted(nodes_of(*this, old->guid))) {
        old_scenes.emplace(old->guid, *std::move(nodes));
      }
    }
  }
  // Taken now: what a script spawns during the patches is already of the new version.
  const std::vector<SceneCopy> copies =
      old_scenes.empty() ? std::vector<SceneCopy>() : copies_in(*this);

  assets_.set_catalog(std::move(catalog));
  Reloaded reloaded;
  for (const Guid asset : changed) {
    reloaded.assets.push_back(assets_.catalog().find(asset));
  }
  for (const auto& hook : reloaded_hooks_) {
    hook(reloaded);
  }

  for (auto& [asset, before] : old_scenes) {
    auto after = noted(nodes_of(*this, asset));
    if (!after) {
      continue;
    }
    const detail::SceneEdit edit(std::move(before), *std::move(after));
    // A spawn is known by its holder, or by a node that the prefab's own file has under that uid.
    const auto is_own = [&](Entity node) {
      if (!valid(node)) {
        return false;
      }
      const Node& identity = *world().get<Node>(node);
      const Guid file = edit.before.empty() ? asset : edit.before.front().source;
      const std::string_view uid = names_[identity.path];
      return uid.empty() ? identity.source == asset
                         : identity.source == file && edit.before_by_uid.contains(uid);
    };
    for (const SceneCopy& copy : copies) {
      if (copy.spawn ? std::ranges::any_of(copy.nodes, is_own) : asset == loaded) {
        Patch(*this, edit, copy).apply();
      }
    }
  }
}

}  // namespace helio
