#include "helio/editor/stage.hpp"

#include "helio/cook/cook.hpp"
#include "helio/scene/spatial.hpp"
#include "helio/ui/ui.hpp"

namespace helio::editing {
namespace {

/// Declares what another module does, and never starts it.
class Dormant final : public Module {
 public:
  explicit Dormant(std::unique_ptr<Module> module) : module_(std::move(module)) {}

  [[nodiscard]] std::string_view name() const override { return module_->name(); }
  [[nodiscard]] std::vector<std::string_view> needs() const override { return module_->needs(); }
  void declare(Registry& registry) override { module_->declare(registry); }
  Status start(Simulation& /*simulation*/) override { return {}; }

 private:
  std::unique_ptr<Module> module_;
};

/// `old`, with the scenes of `next`. A reload then has none to compare, which takes long for a
/// large one, and is of no use where none is loaded.
Catalog with_scenes_of(const Catalog& old, const Catalog& next) {
  Catalog mixed;
  for (const Catalog* const source : {&next, &old}) {
    for (const AssetRecord* const record : source->all()) {
      const bool is_scene = record->type == asset_type::scene || record->type == asset_type::cell;
      if (is_scene == (source == &next)) {
        std::ignore = mixed.add(*record);
      }
    }
  }
  return mixed;
}

}  // namespace

Result<std::unique_ptr<Stage>> Stage::start(Log& log, JobPool& jobs, const GameModules& game,
                                            RenderOptions drawing) {
  // Scripts are loaded for their properties. They hear of no node, as none is announced.
  constexpr std::array awake = {Scene::module_name, Spatial::module_name,  Input::module_name,
                                Ui::module_name,    Settings::module_name, ScriptHost::module_name};
  auto stage = std::make_unique<Stage>(log, jobs);
  Modules modules = simulation_modules(stage->assets_, {}, game);
  drawing.drawing_modules = drawing_modules_of(modules);
  for (std::unique_ptr<Module>& module : modules) {
    if (!std::ranges::contains(awake, module->name())) {
      module = std::make_unique<Dormant>(std::move(module));
    }
  }
  modules.push_back(std::make_unique<Renderer>(std::move(drawing)));
  Simulation& simulation = stage->simulation_;
  HELIO_TRY(simulation.start(std::move(modules)));
  stage->library_.emplace(simulation.registry(), stage->assets_, simulation.module<ScriptHost>());
  return stage;
}

Status Stage::take_assets(const Path& project, const Catalog* catalog) {
  if (!mounted_) {
    HELIO_TRY(assets_.mount(cooked_folder(project)));
    mounted_ = true;
  }
  if (catalog != nullptr) {
    assets_.set_catalog(with_scenes_of(assets_.catalog(), *catalog));
    scene().reload(*catalog);
  }
  return {};
}

void Stage::settle() {
  loop_.single_step();
  loop_.frame(Duration(0));
}

}  // namespace helio::editing
