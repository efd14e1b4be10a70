#include "helio/render/detail/gpu_scene.hpp"

#include <tuple>

namespace helio::detail {
namespace {

/// After a teleport every far cell is new, and they can wait a few frames.
constexpr std::size_t new_stand_ins_in_frame = 32;

}  // namespace

GpuScene::GpuScene(Scene& scene, gpu::Device& device, gpu::TextureTable& textures, float anisotropy)
    : scene_(scene),
      device_(device),
      textures_(textures),
      maker_(device, scene.assets().ledger(), scene.assets().memory_budget()),
      materials_(textures, anisotropy) {}

Result<std::unique_ptr<GpuScene>> GpuScene::create(Scene& scene, gpu::Device& device,
                                                   gpu::TextureTable& textures, float anisotropy) {
  std::unique_ptr<GpuScene> made(new GpuScene(scene, device, textures, anisotropy));
  made->built_ins_ = HELIO_TRY(BuiltIns::create(device, textures, made->materials_));
  BuiltIns& built_ins = *made->built_ins_;
  DrawList& draws = made->draws_;
  made->library_ =
      std::make_unique<Library>(scene, device, textures, made->materials_, built_ins, draws);
  made->mirror_ = std::make_unique<SceneMirror>(scene, *made->library_, built_ins, draws);
  made->stand_ins_ = std::make_unique<StandIns>(*made->library_, built_ins, draws);
  made->distances_ = std::make_unique<Distances>(scene.assets(), *made->library_);
  scene.assets().set_maker(Form::Drawn, [&maker = made->maker_](const MakeRequest& request) {
    return maker.make(request);
  });
  return made;
}

GpuScene::~GpuScene() {
  scene_.assets().set_maker(Form::Drawn, {});
  library_.reset();
  std::ignore = device_.finish();  // Lost or idle, it uses nothing any more.
}

void GpuScene::follow() {
  follow(new_stand_ins_in_frame);
}

bool GpuScene::follow(std::size_t most_new_stand_ins) {
  std::optional<StreamingTimer> timer(std::in_place, scene_.assets());
  const std::uint64_t turnover = draws_.turnover();
  mirror_->take_departures();
  // First, so that whatever the scene takes to have arrived is linked in below, and no gap opens.
  scene_.stand_ins(scene_.view().position, listed_);
  stand_ins_->update(listed_, most_new_stand_ins);
  mirror_->take_changes();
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
  return arrived;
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
                        FrameInputs& inputs) {
  std::optional<StreamingTimer> timer;
  if (streamed_) {
    timer.emplace(scene_.assets());
  }
  inputs.textures = textures_.set();
  inputs.materials = HELIO_TRY(materials_.rows.upload(graph, frame));
  inputs.draws = HELIO_TRY(draws_.upload(graph, frame, scene_.view().position, order));
  return {};
}

void GpuScene::count(RenderStats& stats) const {
  stats.instances = draws_.size();
  stats.stand_ins = stand_ins_->shown();
  stats.texture_slots = textures_.extent();
  stats.table_rows = materials_.rows.extent() + draws_.extent();
  stats.asset_memory = maker_.allocated();
}

}  // namespace helio::detail
