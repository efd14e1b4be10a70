#include "tests/script/script_world.hpp"

#include "helio/core/convert.hpp"
#include "helio/core/json.hpp"
#include "helio/scene/scene_data.hpp"
#include "helio/script/compile.hpp"

namespace helio::testing {
namespace {

struct AimOptions {
  float range = 10;
  std::optional<Entity> ignore;
};

struct Aim {
  Vec3 point{0};
  std::string note;
};

void describe(Description<AimOptions>& type) {
  type.field("range", &AimOptions::range, "Metres.", {.min = 0})
      .field("ignore", &AimOptions::ignore);
}

void describe(Description<Aim>& type) {
  type.field("point", &Aim::point).field("note", &Aim::note);
}

class Combat final : public Module {
 public:
  [[nodiscard]] std::string_view name() const override { return "combat"; }

  void declare(Registry& registry) override {
    registry.component<Health>();
    registry.event<Struck>("struck");
    registry.function("combat", "strike", "Emits `struck`.", {"target", "by"},
                      [this](Entity target, Entity by) {
                        simulation_->events().emit(Struck{target, by, {1, 2, 3}});
                      });
    registry.function("combat", "aim", "The end of a ray, or nil if it has no range.",
                      {"direction", "options"}, [](Vec3 direction, const AimOptions& options) {
                        const Aim aim{direction * options.range, options.ignore ? "some" : "all"};
                        return options.range > 0 ? std::optional(aim) : std::nullopt;
                      });
    registry.method("Health", "heal", "Adds points, and gives the sum.", {"points"},
                    [this](Entity self, float points) -> Result<float> {
                      if (points < 0) {
                        return fail("that would hurt");
                      }
                      return simulation_->world().edit<Health>(self)->points += points;
                    });
  }

  Status start(Simulation& simulation) override {
    simulation_ = &simulation;
    return {};
  }

 private:
  Simulation* simulation_ = nullptr;
};

}  // namespace

void describe(Description<Mood>& type) {
  type.choices({"calm", "angry"});
}

void describe(Description<Health>& type) {
  type.doc("What is left before the node dies.")
      .field("points", &Health::points, "Zero is dead.", {.min = 0})
      .field("lives", &Health::lives)
      .field("mood", &Health::mood)
      .field("attacker", &Health::attacker)
      .field("cry", &Health::cry, {}, {.asset_type = asset_type::sound})
      .field("wounds", &Health::wounds)
      .field("dead", &Health::dead, {}, {.read_only = true})
      .field("secret", &Health::secret, {}, {.hidden = true});
}

void describe(Description<Struck>& type) {
  type.doc("A blow has landed.")
      .field("target", &Struck::target)
      .field("by", &Struck::by)
      .field("where", &Struck::where);
}

std::unique_ptr<Module> combat_module() {
  return std::make_unique<Combat>();
}

ScriptWorld::ScriptWorld(std::uint64_t seed, const ScriptLimits& limits)
    : TestWorld(1, seed), host(add_module<ScriptHost>(limits)) {
  modules.push_back(combat_module());
  add_asset("cry.wav", asset_type::sound, {});
  start();
}

void ScriptWorld::add_script(std::string_view path, std::string_view source) {
  add_asset(path, asset_type::script, must(compile_script(source, path)).cooked);
}

Guid ScriptWorld::add_scene(std::string_view path, const std::vector<NodeSource>& nodes) {
  const ReferenceReader references{
      .entity = [&](std::string_view uid) -> Result<Entity> {
        return cooked_reference(std::ranges::find(nodes, uid, &NodeSource::uid) - nodes.begin());
      },
      .asset = [](Guid, std::string_view file, std::string_view) -> Result<Guid> {
        return derive_guid(file);
      }};
  std::vector<SceneNode> cooked;
  for (const auto& [uid, scripts, parent] : nodes) {
    SceneNode& node = cooked.emplace_back(uid, uid, std::vector{uid + "_tag"}, derive_guid(path));
    node.parent = parent >= 0 ? cooked_reference(parent) : Entity();
    if (!scripts.empty()) {
      const std::string json =
          scripts.starts_with('[') ? scripts : R"([{"asset": ")" + scripts + R"("}])";
      Instance& component = node.components.emplace_back(type_of<Scripts>());
      must(from_value(component.type(), component.data(), must(parse_json(json, path)), {},
                      references));
    }
  }
  return add_asset(path, asset_type::scene, encode_scene(cooked));
}

Status ScriptWorld::load_script(std::string_view source) {
  add_asset("main.lua", asset_type::script, HELIO_TRY(compile_script(source, "main.lua")).cooked);
  return scene.load(add_scene("main.scene", {{"hero", "main.lua"}}));
}

Entity ScriptWorld::node(std::string_view uid) {
  return scene.find_all([&](Entity node, const Node&) { return scene.uid_of(node) == uid; }).at(0);
}

std::string script_of(std::string_view body, std::string_view top) {
  return text("local S = {{}} {} function S:on_start()\n{}\nend return S", top, body);
}

std::string output_of(std::string_view body, std::string_view top) {
  ScriptWorld world;
  const Status loaded = world.load_script(script_of(body, top));
  return loaded ? world.lines : error_of(loaded);
}

}  // namespace helio::testing
