#include "helio/script/detail/runtime.hpp"

#include "helio/core/durable.hpp"
#include "helio/script/detail/library.hpp"

namespace helio::lua {
namespace {

constexpr int world_state = std::to_underlying(Slot::WorldState);

}  // namespace

Runtime::Runtime(Scene& scene, Log& log, const ScriptLimits& limits, SaveSlots& slots,
                 PendingRestore& pending)
    : scene_(scene),
      vm_(limits),
      lua_(vm_.state()),
      constants_(vm_),
      marshal_(lua_, scene),
      bindings_(vm_, scene, marshal_),
      properties_(vm_, marshal_, scene.assets().catalog()),
      files_(vm_, scene.assets(), log, constants_, properties_),
      tables_(vm_, scene.assets(), marshal_),
      instances_(vm_, scene, marshal_, bindings_, files_, properties_),
      timers_(vm_, scene, instances_),
      saves_(vm_, scene, bindings_, files_, slots, pending) {
  open_base_library(lua_, log);
  open_table_library(lua_);
  open_math_library(lua_, scene.simulation().random());
  open_vectors(lua_);
  bindings_.add_slot("world", "state", Slot::WorldState);
  bindings_.finish();
  files_.seal_globals();
  bindings_.allow_setters();
}

Status Runtime::create(const NewNodes& created) {
  if (!created.root) {
    vm_.restart_clock();
  }
  if (created.how != Appearance::Woken) {
    return instances_.create(created);
  }
  instances_.wake(created.nodes, follow_timers_);
  return {};
}

void Runtime::start(std::span<const Entity> nodes) {
  vm_.restart_clock();
  instances_.start(nodes);
}

void Runtime::leave(std::span<const Entity> nodes) {
  vm_.restart_clock();
  instances_.leave(nodes);
}

void Runtime::free(std::span<const Entity> nodes) {
  if (instances_.end(nodes)) {
    instances_.sweep(drop_timers_);
  }
}

Status Runtime::follow_patch(const Patched& patched) {
  if (&patched.type != &type_of<Scripts>()) {
    return {};
  }
  vm_.restart_clock();
  Status status = instances_.follow_edit(patched.node);
  instances_.sweep(drop_timers_);
  return status;
}

void Runtime::update() {
  vm_.restart_clock();
  timers_.fire();
  instances_.update(&Script::on_update);
}

void Runtime::react() {
  instances_.deliver(scene_.simulation().events());
  instances_.update(&Script::on_late_update);
}

Status Runtime::save(ByteWriter& out) const {
  StateWriter tables(files_, bindings_, out);
  HELIO_TRY(instances_.save(out, tables));
  HELIO_TRY(timers_.save(out, tables));
  return tables.write(world_state, {.name = "world.state"});
}

Status Runtime::restore(ByteReader& in) {
  vm_.resume();
  timers_.clear();
  StateReader tables(files_, bindings_, in);
  HELIO_TRY(instances_.restore(in, tables));
  HELIO_TRY(timers_.restore(in, tables));
  HELIO_TRY(tables.read());
  lua_rawseti(lua_, LUA_REGISTRYINDEX, world_state);
  return {};
}

Status Runtime::carry_out(ByteWriter& out) const {
  CarriedScripts carried;
  ByteWriter data;
  StateWriter tables(files_, bindings_, data);
  HELIO_TRY(instances_.carry_out(carried, tables));
  HELIO_TRY(timers_.carry_out(carried, tables));
  HELIO_TRY(tables.write(world_state, {.name = "world.state"}));
  write_durable(carried, out);
  out.write_bytes(data.bytes());
  return {};
}

Status Runtime::carry_in(ByteReader& in, const EntityMap& now) {
  const auto carried = HELIO_TRY(read_durable<CarriedScripts>(in));
  ByteReader data(in.read_bytes());
  vm_.restart_clock();
  StateReader tables(files_, bindings_, data, now ? now : std::identity());
  HELIO_TRY(instances_.carry_in(carried, tables, now));
  HELIO_TRY(timers_.carry_in(carried, tables, files_.log()));
  HELIO_TRY(tables.read("world.state"));
  lua_rawseti(lua_, LUA_REGISTRYINDEX, world_state);
  HELIO_TRY(instances_.bring_up_to_date(carried));
  ByteWriter scratch;  // A migration may have left what is no data.
  return save(scratch);
}

void Runtime::finish_reload() {
  vm_.restart_clock();
  instances_.finish_reload();
}

void Runtime::finish_restore(std::span<const Entity> nodes) {
  vm_.restart_clock();
  instances_.finish_restore(nodes);
}

Result<std::vector<Property>> Runtime::properties_of(Guid script) {
  vm_.resume();
  vm_.restart_clock();
  const Script& loaded = *HELIO_TRY(files_.script(script));
  std::vector<Property> properties = loaded.properties;
  for (Property& property : properties) {
    for (const auto& [former, name] : loaded.renamed) {
      if (name == property.name) {
        property.former_names.push_back(former);
      }
    }
  }
  return properties;
}

Status Runtime::check_property(const Property& property, const Value& given) {
  const StackScope scope(lua_);
  HELIO_TRY(reserve_stack(lua_));
  return properties_.push_fitted(property, given);
}

void Runtime::tell_restore_failed(std::string_view slot, std::string_view message) {
  const StackScope scope(lua_);
  push(lua_, slot);
  push(lua_, message);
  instances_.emit("restore_failed", 2);
}

}  // namespace helio::lua
