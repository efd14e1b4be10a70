// The parts of `Scene` and `Scenes` that take new versions of assets.
#include <algorithm>
#include <ranges>

#include "helio/scene/detail/patch.hpp"
#include "helio/scene/detail/scene_slot.hpp"

namespace helio {
namespace {

using detail::SceneCopy;

/// Each spawn's nodes, in the order in which they were made.
std::vector<SceneCopy> spawns_in(Scene& scene) {
  std::map<std::int64_t, SceneCopy> by_spawn;
  for (const Entity node :
       scene.find_all([](Entity, const Node& identity) { return identity.place_in_spawn >= 0; })) {
    const Node& identity = *scene.world().get<Node>(node);
    const std::int64_t spawn = identity.serial - identity.place_in_spawn;
    by_spawn.try_emplace(spawn, spawn).first->second.nodes.push_back(node);
  }
  return {std::from_range, std::views::values(by_spawn) | std::views::as_rvalue};
}

}  // namespace

bool Reloaded::has(Guid asset) const {
  return std::ranges::contains(assets, asset, &AssetRecord::guid);
}

bool Reloaded::has_type(std::string_view type) const {
  return std::ranges::contains(assets, type, &AssetRecord::type);
}

void Scenes::finish_arrivals() {
  // NOLINTNEXTLINE(modernize-loop-convert): a script may ask for another scene.
  for (std::size_t index = 0, count = slots_.size(); index < count; ++index) {
    Slot& slot = *slots_[index];
    while (slot.in_world() && slot.stage != Slot::Stage::Ready && !slot.dropped) {
      std::int64_t work = detail::work::per_tick;
      advance(slot, true, work);
    }
    if (slot.streamer && !slot.dropped) {
      std::ignore = slot.streamer->settle(false, false);
    }
  }
  drop_slots();
  note_ground();
}

void Scenes::patch(Guid scene, detail::SceneEdit& edit, const detail::WholeScene& before,
                   const detail::WholeScene& after, std::span<const Guid> changed) {
  // NOLINTNEXTLINE(modernize-loop-convert): a script may ask for another scene.
  for (std::size_t index = 0, count = slots_.size(); index < count; ++index) {
    Slot& slot = *slots_[index];
    if (slot.asset != scene || !slot.in_world()) {
      continue;
    }
    detail::SceneCopy copy{.load = slot.number};
    copy.nodes.assign_range(
        scene_.find_all([&](Entity, const Node& node) { return node.load == slot.number; }));
    if (after.streaming && !slot.streamer) {
      slot.start_streaming();
    }
    if (slot.streamer) {
      slot.streamer->prepare_patch(edit, before, after, changed, copy.nodes);
      copy.elsewhere = [&](std::string_view uid) {
        return slot.streamer->handle_of(hash_text(uid));
      };
    }
    Scene::Patch(scene_, edit, copy).apply();
    if (slot.streamer) {
      slot.streamer->finish_patch(edit, after);
    }
  }
  note_ground();
}

void Scene::reload(Catalog catalog) {
  scenes_.finish_arrivals();
  const auto read = [&](Guid asset) {
    Result<detail::WholeScene> whole = detail::WholeScene::read(*this, asset);
    if (!whole) {
      simulation_->log().fault(whole.error());
    }
    return whole;
  };
  const auto differs = [&](Guid asset) {
    const AssetRecord* const old = assets_.catalog().find(asset);
    const AssetRecord* const now = catalog.find(asset);
    return old == nullptr || now == nullptr || old->content != now->content;
  };
  const auto is_changed_cell = [&](Guid asset) {
    const AssetRecord* const record = catalog.find(asset);
    return record != nullptr && record->type == asset_type::cell && differs(asset);
  };
  std::vector<Guid> changed;
  std::map<Guid, detail::WholeScene> old_scenes;
  for (const AssetRecord* const record : catalog.all()) {
    if (differs(record->guid)) {
      changed.push_back(record->guid);
    }
    if (const AssetRecord* const old = assets_.catalog().find(record->guid);
        old != nullptr && old->type == asset_type::scene &&
        (differs(record->guid) || std::ranges::any_of(record->dependencies, is_changed_cell))) {
      if (auto whole = read(old->guid)) {
        old_scenes.emplace(old->guid, *std::move(whole));
      }
    }
  }
  // Taken now: what a script spawns during the patches is already of the new version.
  const std::vector<SceneCopy> copies =
      old_scenes.empty() ? std::vector<SceneCopy>() : spawns_in(*this);

  assets_.set_catalog(std::move(catalog));
  Reloaded reloaded;
  for (const Guid asset : changed) {
    reloaded.assets.push_back(assets_.catalog().find(asset));
  }
  for (const auto& hook : reloaded_hooks_) {
    hook(reloaded);
  }

  for (auto& [asset, before] : old_scenes) {
    auto after = read(asset);
    if (!after) {
      continue;
    }
    detail::SceneEdit edit(std::move(before.nodes), std::move(after->nodes));
    scenes_.patch(asset, edit, before, *after, changed);
    if (before.streaming || after->streaming) {
      continue;
    }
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
      if (std::ranges::any_of(copy.nodes, is_own)) {
        Patch(*this, edit, copy).apply();
      }
    }
  }
}

}  // namespace helio
