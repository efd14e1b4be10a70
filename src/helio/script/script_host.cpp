#include "helio/script/script_host.hpp"

#include "helio/script/detail/library.hpp"
#include "helio/script/detail/tables.hpp"
#include "helio/script/detail/timers.hpp"

namespace helio {
namespace lua {

/// The parts of a running `ScriptHost`. Each adds its share of the API as it is constructed.
class Runtime {
 public:
  Runtime(Scene& scene, const ScriptLimits& limits)
      : scene_(scene),
        vm_(limits),
        lua_(vm_.state()),
        constants_(vm_),
        marshal_(lua_, scene),
        bindings_(vm_, scene, marshal_),
        properties_(vm_, marshal_, scene.assets().catalog()),
        files_(vm_, scene.assets(), constants_, properties_),
        tables_(vm_, scene.assets(), marshal_),
        instances_(vm_, scene, marshal_, bindings_, files_, properties_),
        timers_(vm_, scene, instances_) {
    open_base_library(lua_, scene.simulation().log());
    open_table_library(lua_);
    open_math_library(lua_, scene.simulation().random());
    open_vectors(lua_);
    bindings_.add_slot("world", "state", Slot::WorldState);
    bindings_.finish();
    files_.seal_globals();
    bindings_.allow_setters();
  }

  [[nodiscard]] std::size_t memory_bytes() const { return vm_.memory_bytes(); }

  Status create(const NewNodes& created) {
    if (!created.root) {
      vm_.restart_clock();
    }
    if (created.how != Appearance::Woken) {
      return instances_.create(created);
    }
    instances_.wake(created.nodes, follow_timers_);
    instances_.call_on(created.nodes, "on_stream_in");
    return {};
  }

  void start(std::span<const Entity> nodes) {
    vm_.restart_clock();
    instances_.start(nodes);
  }

  void leave(std::span<const Entity> nodes) {
    vm_.restart_clock();
    instances_.call_on(nodes, "on_stream_out");
  }
  void sleep(std::span<const Entity> nodes) { instances_.sleep(nodes, follow_timers_); }
  void forget(std::span<const Entity> nodes) { instances_.forget(nodes, drop_timers_); }

  void update() {
    vm_.restart_clock();
    timers_.fire();
    instances_.update(&Script::on_update);
  }

  void react() {
    instances_.deliver(scene_.simulation().events());
    instances_.update(&Script::on_late_update);
  }

  void switch_nodes(std::span<const Entity> nodes) {
    instances_.follow_activity(nodes, follow_timers_);
  }

  void free(std::span<const Entity> nodes) {
    if (instances_.end(nodes)) {
      instances_.sweep(drop_timers_);
    }
  }

  Status follow_patch(const Patched& patched) {
    if (&patched.type != &type_of<Scripts>()) {
      return {};
    }
    vm_.restart_clock();
    const auto* const before = static_cast<const Scripts*>(patched.before);
    Status status = instances_.follow_edit(patched.node, before != nullptr ? *before : Scripts());
    instances_.sweep(drop_timers_);
    return status;
  }

  Status save(ByteWriter& out) const {
    StateWriter tables(lua_, constants_, out);
    HELIO_TRY(instances_.save(out, tables));
    HELIO_TRY(timers_.save(out, tables));
    return tables.write(std::to_underlying(Slot::WorldState), {.name = "world.state"});
  }

  Status restore(ByteReader& in) {
    vm_.resume();
    timers_.clear();
    StateReader tables(lua_, files_, constants_, bindings_.view_scopes(), in);
    HELIO_TRY(instances_.restore(in, tables));
    HELIO_TRY(timers_.restore(in, tables));
    HELIO_TRY(tables.read());
    lua_rawseti(lua_, LUA_REGISTRYINDEX, std::to_underlying(Slot::WorldState));
    return {};
  }

 private:
  Scene& scene_;
  Vm vm_;
  lua_State* lua_;
  Constants constants_;
  Marshal marshal_;
  Bindings bindings_;
  Properties properties_;
  Files files_;
  Tables tables_;
  Instances instances_;
  Timers timers_;
  Instances::Listener follow_timers_ = [this](const auto& instance) { timers_.follow(instance); };
  Instances::Listener drop_timers_ = [this](const auto& instance) { timers_.drop(instance); };
};

}  // namespace lua

ScriptHost::ScriptHost() = default;
ScriptHost::ScriptHost(const ScriptLimits& limits) : limits_(limits) {}
ScriptHost::~ScriptHost() = default;

std::vector<std::string_view> ScriptHost::needs() const {
  return {Scene::module_name};
}

void ScriptHost::declare(Registry& registry) {
  registry.component<Scripts>();
}

Status ScriptHost::start(Simulation& simulation) {
  auto& scene = simulation.module<Scene>();
  runtime_ = std::make_unique<lua::Runtime>(scene, limits_);
  scene.on_created([this](const NewNodes& created) { return runtime_->create(created); });
  scene.on_started([this](std::span<const Entity> nodes) { runtime_->start(nodes); });
  scene.on_leaving([this](std::span<const Entity> nodes) { runtime_->leave(nodes); });
  scene.on_sleeping([this](std::span<const Entity> nodes) { runtime_->sleep(nodes); });
  scene.on_forgotten([this](std::span<const Entity> nodes) { runtime_->forget(nodes); });
  scene.on_patched([this](const Patched& patched) { return runtime_->follow_patch(patched); });
  scene.on_freeing([this](std::span<const Entity> nodes) { runtime_->free(nodes); });
  scene.on_switched([this](std::span<const Entity> nodes) { runtime_->switch_nodes(nodes); });
  simulation.schedule().add({.name = "script.update", .run = [this] { runtime_->update(); }});
  simulation.schedule().add({.name = "script.react",
                             .phase = Phase::PostUpdate,
                             .after = {scene_system::moved},
                             .before = {scene_system::reacted},
                             .run = [this] { runtime_->react(); }});
  simulation.add_state({module_name, [this](ByteWriter& out) { return runtime_->save(out); },
                        [this](ByteReader& in) { return runtime_->restore(in); }});
  return {};
}

void ScriptHost::stop() {
  runtime_.reset();
}

std::size_t ScriptHost::memory_bytes() const {
  return runtime_->memory_bytes();
}

}  // namespace helio
