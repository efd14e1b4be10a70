#include "helio/editor/thumbnails.hpp"

#include "helio/core/hash.hpp"
#include "helio/core/json.hpp"
#include "helio/editor/picking.hpp"
#include "helio/platform/png.hpp"
#include "helio/platform/thread.hpp"

namespace helio::editing {
namespace {

constexpr Extent thumbnail_size{128, 128};
/// A scene that is larger when cooked is a level, and would take too long.
constexpr std::uint64_t largest_scene = 1 << 20;

/// A scene that shows the asset alone.
std::string stand_for(const AssetRecord& asset) {
  const std::string reference = write_json(asset_reference(asset), JsonLayout::Compact);
  const std::string subject =
      asset.type == asset_type::scene ? text(R"("prefab": {})", reference)
      : asset.type == asset_type::model
          ? text(R"("components": {{"Model": {{"asset": {}}}}})", reference)
          : text(
                R"("components": {{"Shape": {{"kind": "sphere"}}, "Materials": [{{"asset": {}}}]}})",
                reference);
  return text(R"({{"format": "helio.scene", "version": 1, "nodes": [
    {{"uid": "light", "components": {{
      "Transform": {{"rotation": [-0.37, 0.16, 0.06, 0.91]}},
      "Light": {{"kind": "directional", "shadows": false}},
      "Sky": {{"zenith": [0.07, 0.075, 0.085], "horizon": [0.05, 0.055, 0.06],
               "ground": [0.04, 0.04, 0.045], "ambient": 9}}}}}},
    {{"uid": "subject", {}}}]}})",
              asset.type == asset_type::texture ? R"("name": "")" : subject);
}

class Studio {
 public:
  Studio(Path project, const GameModules& game) : project_(std::move(project)), game_(game) {}

  Result<Image> picture_of(const AssetFile& file, const std::shared_ptr<const Catalog>& catalog) {
    const Path kept = project_ / ".helio/editor/thumbnails" / (to_hex(file.look) + ".png");
    if (Result<Image> image = load_png(kept)) {
      return image;
    }
    if (!stage_) {
      stage_ = HELIO_TRY(
          Stage::start(unheard_, jobs_, game_,
                       {.size = thumbnail_size,
                        .every_frame = false,
                        .on_demand = true,
                        .overlay = [this](Extent) -> const Overlay& { return overlay_; }}));
    }
    if (std::exchange(catalog_, catalog) != catalog) {
      HELIO_TRY(stage_->take_assets(project_, catalog.get()));
    }
    Image image = HELIO_TRY(draw(*HELIO_TRY(catalog->resolve({}, file.path, {}))));
    std::ignore = save_png(kept, image);  // Or it is drawn again next time.
    return image;
  }

 private:
  Result<Image> draw(const AssetRecord& asset) {
    Library& library = stage_->library();
    Scene& scene = stage_->scene();
    Document document(HELIO_TRY(read_scene(stand_for(asset), {}, library.form)), library.form);
    const UidSet hidden;
    const Mirror mirror({document, library}, scene, hidden);
    stage_->settle();
    Eye eye{.pitch = -0.45F};
    eye.frame(subtree_box(scene, mirror.entity_of("subject")));
    eye.distance *= 0.85F;
    scene.view() = eye.view();
    overlay_ = {};
    if (asset.type == asset_type::texture) {
      const Area whole{Vec2(0), {thumbnail_size.width, thumbnail_size.height}};
      overlay_ = {{{.area = whole, .clip = whole, .kind = QuadKind::Image}}, {asset.guid}};
    }
    return stage_->renderer().capture();
  }

  Path project_;
  const GameModules& game_;
  Log unheard_{Log::silence};
  JobPool jobs_{1};
  Overlay overlay_;
  std::unique_ptr<Stage> stage_;
  std::shared_ptr<const Catalog> catalog_;
};

}  // namespace

const Picture* Thumbnails::of(const AssetFile& file) {
  constexpr std::array drawn = {asset_type::model, asset_type::scene, asset_type::material,
                                asset_type::texture};
  const AssetRecord* const asset = work_.catalog().find(file.path);
  if (file.look == 0 || asset == nullptr || !std::ranges::contains(drawn, file.type) ||
      (file.type == asset_type::scene && asset->facts.size > largest_scene)) {
    return nullptr;
  }
  const auto [picture, fresh] = pictures_.try_emplace(file.look, display_);
  if (fresh) {
    if (std::exchange(cooks_, work_.cooks()) != work_.cooks() || !catalog_) {
      catalog_ = std::make_shared<const Catalog>(work_.catalog());
    }
    const std::scoped_lock lock(mutex_);
    orders_.emplace_back(file, catalog_);
    ++owed_;
    ordered_.notify_one();
    if (!thread_.joinable()) {
      thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
    }
  }
  return picture->second.size().empty() ? nullptr : &picture->second;
}

bool Thumbnails::update() {
  std::unique_lock lock(mutex_);
  const auto done = std::exchange(done_, {});
  lock.unlock();
  for (const auto& [look, image] : done) {
    if (!image.size.empty()) {
      work_.console().note(pictures_.at(look).set(image));
    }
  }
  owed_ -= done.size();
  return !done.empty();
}

void Thumbnails::run(const std::stop_token& stop) {
  set_thread_name("thumbnails");
  Studio studio(work_.options().project, work_.game());
  std::unique_lock lock(mutex_);
  while (ordered_.wait(lock, stop, [&] { return !orders_.empty(); }) && !stop.stop_requested()) {
    const Order order = std::move(orders_.back());
    orders_.pop_back();
    lock.unlock();
    Image image = studio.picture_of(order.file, order.catalog).value_or(Image());
    lock.lock();
    done_.emplace_back(order.file.look, std::move(image));
  }
}

}  // namespace helio::editing
