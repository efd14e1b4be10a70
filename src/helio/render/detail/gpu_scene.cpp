#include "helio/render/detail/gpu_scene.hpp"

#include <tuple>

#include "helio/render/detail/billboards.hpp"
#include "helio/render/detail/views.hpp"

namespace helio::detail {
namespace {

/// After a teleport every far cell is new, and they can wait a few frames.
constexpr std::size_t new_stand_ins_in_frame = 32;

}  // namespace

GpuScene::GpuScene(Scene& scene, const Toolkit& kit, gpu::TextureTable& textures,
                   const Emitters& emitters)
    : scene_(scene),
      device_(kit.device),
      textures_(textures),
      emitters_(emitters),
      maker_(kit.device, scene.assets().ledger(), scene.assets().memory_budget()),
      materials_(textures, kit.quality.anisotropy),
      screens_(kit.device, textures) {}

Result<std::unique_ptr<GpuScene>> GpuScene::create(Scene& scene, const Toolkit& kit,
                                                   gpu::TextureTable& textures,
                                                   const Emitters& emitters) {
  std::unique_ptr<GpuScene> made(new GpuScene(scene, kit, textures, emitters));
  made->built_ins_ = HELIO_TRY(BuiltIns::create(kit.device, textures, made->materials_));
  BuiltIns& built_ins = *made->built_ins_;
  DrawList& draws = made->draws_;
  made->programs_ = std::make_unique<Programs>(scene.assets(), kit);
  made->library_ = std::make_unique<Library>(scene, kit.device, textures, made->materials_,
                                             built_ins, *made->programs_, draws);
  made->mirror_ = std::make_unique<SceneMirror>(scene, *made->library_, built_ins, draws);
  made->stand_ins_ = std::make_unique<StandIns>(*made->library_, built_ins, draws);
  made->distances_ = std::make_unique<Distances>(scene.assets(), *made->library_);
  scene.assets().set_maker(Form::Drawn, [&maker = made->maker_, &kit](const MakeRequest& request) {
    return maker.make(request, kit);
  });
  return made;
}

GpuScene::~GpuScene() {
  scene_.assets().set_maker(Form::Drawn, {});
  library_.reset();
  programs_.reset();
  std::ignore = device_.finish();  // Lost or idle, it uses nothing any more.
}

void GpuScene::follow() {
  follow(new_stand_ins_in_frame);
}

bool GpuScene::follow(std::size_t most_new_stand_ins) {
  views_ = list_views(scene_);
  if (const Status made = screens_.follow(views_, *library_); !made) {
    scene_.assets().report_once(made.error());
  }
  mirror_->take_poses();
  std::optional<StreamingTimer> timer(std::in_place, scene_.assets());
  const std::uint64_t turnover = draws_.turnover();
  mirror_->take_departures();
  // First, so that whatever the scene takes to have arrived is linked in below, and no gap opens.
  scene_.scenes().stand_ins(scene_.view().position, listed_);
  stand_ins_->update(listed_, most_new_stand_ins);
  mirror_->take_changes();
  borrow_for_effects();
  const bool arrived = library_->take_arrivals([this](const Drawable& changed) {
    // A node that has just been switched off leaves as it is refreshed.
    for (const Entity user : std::vector(std::from_range, changed.users)) {
      if (user) {
        mirror_->refresh(user);
      } else {
        stand_ins_->refresh(changed.name.asset);
      }
    }
  });
  library_->release_unused();
  distances_->advance();

  // A node that appears also counts as moved, and is uploaded. In a frame where none does, what is
  // left to do is not streaming.
  streamed_ = arrived || draws_.turnover() != turnover;
  if (!streamed_) {
    timer.reset();
  }
  mirror_->take_moves();
  timer.reset();
  mirror_->place_posed();
  return arrived;
}

void GpuScene::borrow_for_effects() {
  library_->borrow({sky_of(scene_).texture, DrawableKind::Texture});
  emitters_.each_texture(
      [this](Guid texture) { library_->borrow({texture, DrawableKind::Texture}); });
  scene_.world().each<const Sprite>([this](const Sprite& sprite) {
    library_->borrow({sprite.texture, DrawableKind::Texture});  // Also if off, so it is never late.
  });
  for (const Guid texture : overlay_ != nullptr ? overlay_->textures : std::span<const Guid>()) {
    library_->borrow({texture, DrawableKind::Texture});
  }
  for (const View& view : views_) {
    for (const PostEffect& effect : post_effects_of(scene_, view)) {
      library_->borrow({effect.asset, DrawableKind::Material});
    }
  }
}

Status GpuScene::settle() {
  AssetStore& assets = scene_.assets();
  follow(SIZE_MAX);
  do {
    distances_->measure_all();
    maker_.finish_uploads();
    HELIO_TRY(device_.finish());
    assets.end_extra_frame();
    assets.wait_for_reads();
  } while (follow(SIZE_MAX) || assets.busy());
  maker_.finish_uploads();
  return {};
}

Status GpuScene::upload(gpu::FrameGraph& graph, gpu::FrameRing& frame, DrawOrder order,
                        SceneInputs& inputs) {
  std::optional<StreamingTimer> timer;
  if (streamed_) {
    timer.emplace(scene_.assets());
  }
  inputs.materials = HELIO_TRY(materials_.rows.upload(graph, frame));
  inputs.parameters = HELIO_TRY(materials_.parameters.upload(graph, frame));
  inputs.draws = HELIO_TRY(draws_.upload(graph, frame, order));
  inputs.screens = screens_.add_to(graph);
  timer.reset();
  inputs.particles = inputs.materials;  // Where there are none, any buffer will do.
  return add_sprites(scene_, *library_, foregrounds(), inputs);
}

void GpuScene::count(RenderStats& stats) const {
  stats.instances = draws_.size();
  stats.deformed_vertices = deformer().vertex_count();
  stats.stand_ins = stand_ins_->shown();
  stats.texture_slots = textures_.extent();
  stats.table_rows = materials_.rows.extent() + materials_.parameters.extent() + draws_.extent();
  stats.asset_memory = maker_.allocated();
}

}  // namespace helio::detail
