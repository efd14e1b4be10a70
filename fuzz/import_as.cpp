#include "fuzz/targets.hpp"
#include "helio/anim/components.hpp"
#include "helio/asset/asset_store.hpp"
#include "helio/asset/cooked_file.hpp"
#include "helio/cook/detail/project.hpp"
#include "helio/input/camera_rig.hpp"
#include "helio/physics/components.hpp"
#include "helio/scene/effects.hpp"
#include "helio/scene/node.hpp"
#include "helio/scene/visuals.hpp"
#include "helio/script/scripts.hpp"
#include "helio/ui/components.hpp"

namespace helio::fuzz {
namespace {

using namespace cooking;

/// It has files of several kinds for the input to refer to.
class SmallProject {
 public:
  SmallProject() {
    add("assets/a.lua", asset_type::script, "return {}");
    add("assets/a.glb", asset_type::model, "");
    add("assets/a.clip", asset_type::animation, "");
    add("assets/n.png", asset_type::texture, "");
    add("assets/square.bin", "buffer", std::string(140, '\0'));
    add("assets/a.scene", asset_type::scene, R"({"format": "helio.scene", "version": 1, "nodes": [
        {"uid": "a", "components": {"Light": {}, "Scripts": [{"asset": "assets/a.lua"}]}}]})");
    add("assets/input", asset_type::scene, "");
  }

  void import(std::string_view extension, ByteSpan input) {
    const Importer& importer = *importer_for(extension, importers_);
    std::optional<Instance> settings;
    Work work;
    const Work none;
    Import import(
        project_, derive_guid("assets/input"), input,
        importer.settings != nullptr ? settings.emplace(*importer.settings).data() : nullptr, work,
        none);
    std::ignore = importer.run(import);
    for (const Output& output : work.outputs) {
      const Bytes file = cache_.fetch(output.content).value();
      HELIO_ASSERT(decodes(output.type, unwrap_cooked(file).value().data),
                   "the runtime refuses what an importer made");
    }
    for (const Output& output : work.outputs) {
      files_.remove(content_file(cooked_subfolder, output.content)).value();
    }
  }

 private:
  void add(const std::string& path, std::string_view type, std::string_view content) {
    files_.write(path, as_bytes(content), Durability::Cache).value();
    project_.known.add({derive_guid(path), path, std::string(type)}).value();
    project_.listing = files_.paths_under(assets_prefix);
  }

  TemporaryFolder folder_ = TemporaryFolder::create().value();
  std::vector<Importer> importers_ = stock_importers(components());
  JobPool jobs_{1};
  FileHashes files_{folder_.path(), {}};
  Cache cache_{folder_.path(), files_};
  Project project_{folder_.path(), components(), jobs_, files_, cache_};
};

template <class... Components>
void add_components(Registry& registry) {
  (registry.component<Components>(), ...);
}

}  // namespace

const Registry& components() {
  static Registry registry;
  if (registry.components().empty()) {
    add_components<Transform, Camera, CameraRig, Light, Model, Shape, Sky, Materials, PostProcess,
                   Particles, Collider, RigidBody, Character, Animator, Attachment, Ik, Scripts>(
        registry);
    ui::declare_components(registry);
  }
  return registry;
}

void import_as(std::string_view extension, ByteSpan input) {
  static SmallProject project;
  project.import(extension, input);
}

}  // namespace helio::fuzz
