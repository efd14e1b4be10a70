// A save is compressed and holds nested forms, so the input is not the save but a list of changes
// to one: each is a 16-bit place and a byte.
#include "fuzz/targets.hpp"
#include "helio/scene/saved_world.hpp"
#include "helio/script/compile.hpp"
#include "helio/script/script_host.hpp"
#include "helio/script/scripts.hpp"
#include "helio/sim/save_slots.hpp"

namespace helio::fuzz {
namespace {

constexpr std::string_view keeper = R"(
local KINDS = { { name = "red" } }
local Keeper = { props = { speed = 1 } }
function Keeper:on_start()
  self.things = { KINDS[1], vec3(1, 2, 3), self.entity.Transform, asset("a.scene"), 1.5, self }
  self.entity:add("Light", { intensity = 2 })
  self:every(0.02, "note", "often")
  self:tween(self.entity, "Transform.position", vec3(9, 0, 0), 5, { done = "note" })
  self:sequence { { wait = 0.05 }, { call = "note", 1 }, { await = "won" } }
  self:listen("won")
  if not world.state.copy then
    world.state.copy = true
    world.state.copy = world.spawn(asset("a.scene"), { parent = self.entity, props = { speed = 2 } })
    self.entity.children[1]:destroy()
  end
end
function Keeper:note(what) self.last = what end
function Keeper:on_won() end
return Keeper)";

struct SavedGame {
  SavedGame() {
    const Guid script = derive_guid("a.lua");
    std::vector<SceneNode> nodes(2);
    nodes[0].uid = "top";
    nodes[1] = {.uid = "below", .parent = cooked_reference(0)};
    nodes[0].source = nodes[1].source = derive_guid("a.scene");
    *static_cast<Scripts*>(nodes[0].components.emplace_back(type_of<Scripts>()).data()) = {
        {{script}}};
    assets.add({script, "a.lua", "script"}, compile_script(keeper, "a.lua").value().cooked).value();
    assets.add({nodes[0].source, "a.scene", "scene"}, encode_scene(nodes)).value();
    Modules modules;
    modules.push_back(std::make_unique<Scene>(assets));
    modules.push_back(std::make_unique<ScriptHost>());
    simulation.start(std::move(modules)).value();
    simulation.module<Scene>().load(nodes[0].source).value();
    simulation.step();
    world = save_world(simulation.module<Scene>()).value();
    state = simulation.save().value();
  }

  Log log{[](Severity /*severity*/, std::string_view /*line*/) {}};
  JobPool jobs{1};
  AssetStore assets;
  Simulation simulation{log, jobs, 0};
  Bytes world;
  Bytes state;
};

}  // namespace

void save(ByteSpan input) {
  std::ignore = decode_save(SaveKind::World, input);
  static SavedGame game;
  Bytes changed = game.world;
  for (ByteReader in(input); in.remaining() >= 3;) {
    std::byte& place = changed[in.read<std::uint16_t>() % changed.size()];
    place = in.read<std::byte>();
  }
  HELIO_ASSERT(game.simulation.restore(game.state), "a snapshot was refused");
  if (!restore_world(game.simulation.module<Scene>(), changed)) {
    HELIO_ASSERT(game.simulation.save() == game.state, "a save that was refused changed the world");
  }
  for (int tick = 0; tick < 5; ++tick) {
    game.simulation.step();
    game.assets.end_frame();
  }
}

}  // namespace helio::fuzz
