// 10,000 scripts that each move their node, on one thread, beside bare Lua. helio's time is that of
// the phase in which they run, with its timers, its schedule and its tracking of changes.
#include "helio/script/scripts.hpp"

#include "benchmarks/peers/bare_lua.hpp"
#include "benchmarks/race.hpp"
#include "helio/player/engine.hpp"
#include "helio/script/compile.hpp"

namespace helio::bench {
namespace {

constexpr std::size_t script_count = 10'000;

class Movers {
 public:
  /// `transform` is the Lua that gives the node's `Transform`.
  Movers(std::span<const double> speeds, std::string_view transform) {
    const std::string source = text(R"(local Mover = {{ props = {{ speed = 1.0 }} }}
        function Mover:on_create() self.transform = self.entity.Transform end
        function Mover:on_update(dt) {}:translate(self.speed * dt, 0, 0) end
        return Mover)",
                                    transform);
    const Guid script = derive_guid("mover.lua");
    must(assets_.add({script, "mover.lua", std::string(asset_type::script)},
                     must(compile_script(source, "mover.lua")).cooked));
    std::vector<SceneNode> nodes;
    for (const double speed : speeds) {
      SceneNode& node = nodes.emplace_back(text("{}", nodes.size()));
      Instance& scripts = node.components.emplace_back(type_of<Scripts>());
      *static_cast<Scripts*>(scripts.data()) = {{{script, {}, Value::Object{{"speed", speed}}}}};
    }
    const Guid scene = derive_guid("movers.scene");
    must(assets_.add({scene, "movers.scene", std::string(asset_type::scene)}, encode_scene(nodes)));
    must(simulation_.start(simulation_modules(assets_, {}, {})));
    must(simulation_.module<Scene>().load(scene));
  }

  void update() { simulation_.schedule().run(Phase::Update); }

  std::vector<float> positions() {
    std::vector<float> all;
    simulation_.world().each<const Transform>([&](const Transform& transform) {
      all.insert(all.end(), {transform.position.x, transform.position.y, transform.position.z});
    });
    return all;
  }

 private:
  Log log_{[](Severity /*severity*/, std::string_view line) { give_up(fail("{}", line).error()); }};
  JobPool jobs_{1};
  AssetStore assets_;
  Simulation simulation_{log_, jobs_, 0};
};

}  // namespace

void scripts() {
  std::vector<double> speeds(script_count);
  std::ranges::generate(speeds, [random = Random{3}] mutable { return random.fraction(); });
  Movers found(speeds, "self.entity.Transform");
  Movers kept(speeds, "self.transform");
  BareLua bare(speeds);
  const std::vector<double> times =
      race(std::to_array<Runner>({{"helio", [&] { found.update(); }},
                                  {"helio, kept", [&] { kept.update(); }},
                                  {"bare Lua", [&] { bare.update(1.0 / ticks_per_second); }}}),
           script_count, 300);
  expect_same("bare Lua", found.positions(), bare.positions(), 1e-3F);
  expect_same("bare Lua", kept.positions(), bare.positions(), 1e-3F);
  print_row("scripts: self.entity.Transform:translate", times[0], "bare Lua", times[2], 1);
  print_row("scripts: the Transform kept on self", times[1], "bare Lua", times[2], 1);
}

}  // namespace helio::bench
