#include "helio/editor/nav_preview.hpp"

#include "helio/asset/table_data.hpp"
#include "helio/cook/navigation/bake.hpp"
#include "helio/nav/drawing.hpp"
#include "helio/nav/edits.hpp"

namespace helio::editing {
namespace {

/// Whether the node would be there, and keep still, in a run.
bool is_baked(Scene& stage, Entity node, const UidSet& hidden) {
  for (; node; node = stage.hierarchy().parent(node)) {
    const bool is_on =
        stage.world().get<Node>(node)->switched_on || hidden.contains(stage.uid_of(node));
    if (!is_on ||
        cooking::is_movable([&](const Type& type) { return stage.world().get(node, type); })) {
      return false;
    }
  }
  return true;
}

}  // namespace

/// All that the other thread reads and writes.
struct NavPreview::Bake {
  struct Wanted {
    std::string uid;
    NavMesh settings;
    Vec3 center;
  };

  Bake(Scene& stage, const UidSet& hidden) {
    Hierarchy& hierarchy = stage.hierarchy();
    stage.world().each<const NavMesh, Without<Inactive>>([&](Entity node, const NavMesh& settings) {
      wanted.emplace_back(stage.uid_of(node), settings, hierarchy.world_matrix(node).position());
    });
    if (wanted.empty()) {
      return;
    }
    stage.world().each<const Collider>([&](Entity node, const Collider& collider) {
      if (is_baked(stage, node, hidden)) {
        const Model* const model = stage.world().get<Model>(node);
        const cooking::StaticCollider& added = colliders.emplace_back(
            stage.uid_of(node), collider, model != nullptr ? model->asset : Guid(),
            hierarchy.world_matrix(node));
        hold(stage.assets(), added.asset());
      }
    });
    if (const AssetRecord* const record = stage.assets().catalog().find(collision_layers_path)) {
      layer_names = stage.assets().load(record->guid, asset_type::table, decode_table);
    }
  }

  void hold(AssetStore& store, Guid asset) {
    if (asset && !assets.contains(asset)) {
      assets[asset] = store.share(asset, {}).value_or(nullptr);
    }
  }

  void run() {
    JobPool jobs(1);
    CollisionLayers layers([&] { return layer_names; });
    const ReadCooked read = [&](Guid asset) -> Result<Bytes> {
      if (const auto& held = assets.at(asset)) {
        return Bytes(std::from_range, held->data());
      }
      return fail("it is not cooked");
    };
    std::vector<NavTile> tiles;
    for (const std::shared_ptr<const NavPatch>& patch : std::exchange(patches, {})) {
      tiles.append_range(patch->tiles);
    }
    for (const auto& [uid, settings, center] : wanted) {
      auto mesh = cooking::bake_mesh(
          {settings, center, 0, colliders, read, layers, tiles, &cancelled}, jobs);
      if (mesh) {
        patches.push_back(std::make_shared<const NavPatch>(std::move(mesh->whole)));
      } else {
        error = text("node \"{}\": NavMesh: {}", uid, mesh.error().message);
      }
    }
  }

  std::vector<Wanted> wanted;
  std::vector<cooking::StaticCollider> colliders;
  std::map<Guid, std::shared_ptr<const CookedBytes>> assets;
  Result<Value> layer_names;
  std::vector<std::shared_ptr<const NavPatch>> patches;  ///< The earlier ones, and then the new.
  std::string error;
  std::atomic<bool> cancelled = false;
};

NavPreview::NavPreview() = default;

NavPreview::~NavPreview() {
  if (baking()) {
    bake_->cancelled = true;
    done_.wait();
  }
}

bool NavPreview::has_news() const {
  return baking() && done_.wait_for(Duration(0)) == std::future_status::ready;
}

Status NavPreview::follow(Scene& stage, const UidSet& hidden, std::uint64_t edition) {
  Status status;
  if (has_news()) {
    done_.get();
    patches_ = std::move(bake_->patches);
    if (std::exchange(last_error_, bake_->error) != bake_->error && !last_error_.empty()) {
      status = fail("{}", last_error_);
    }
    bake_.reset();
  }
  if (!baking() && std::exchange(edition_, edition) != edition) {
    bake_ = std::make_unique<Bake>(stage, hidden);
    bake_->patches = patches_;
    done_ = std::async(std::launch::async, &Bake::run, bake_.get());
  }
  return status;
}

void NavPreview::draw(Scene& stage, Vec3 eye, std::span<const std::pair<Entity, Entity>> trips) {
  std::vector<NavCut> cuts;
  std::vector<NavJump> jumps;
  gather_cuts(stage, cuts);
  for (const std::shared_ptr<const NavPatch>& patch : patches_) {
    NavGraph& graph = graphs_[patch->mesh];
    gather_jumps(stage, patch->mesh, jumps);
    graph.update({&patch, 1}, cuts, jumps);
    draw_mesh(stage.debug_lines(), graph, eye);
    for (const auto& [from, to] : trips) {
      const NavAgent* const agent = stage.world().get<NavAgent>(from);
      if (agent == nullptr || agent->mesh == patch->mesh) {
        draw_between(stage, graph, from, to);
      }
    }
  }
}

void NavPreview::draw_between(Scene& stage, const NavGraph& graph, Entity from, Entity to) {
  const auto place_of = [&](Entity node) {
    return stage.hierarchy().world_matrix(node).position();
  };
  if (const std::optional<NavSpot> start = graph.nearest(place_of(from), NavGraph::snap_reach)) {
    FoundPath path;
    finder_.find(graph, *start, place_of(to), NavBudget().search_limit, path);
    draw_path(stage.debug_lines(), graph, start->at, std::span(path.points).subspan(1),
              path.complete);
  }
}

}  // namespace helio::editing
