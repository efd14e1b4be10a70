#include "helio/script/script_host.hpp"

#include "helio/core/json.hpp"
#include "helio/scene/saved_world.hpp"
#include "helio/script/detail/runtime.hpp"

namespace helio {

void describe(Description<LuaLine>& type) {
  type.field("code", &LuaLine::code);
}

ScriptHost::ScriptHost() = default;
ScriptHost::ScriptHost(const ScriptLimits& limits, Path user_folder)
    : limits_(limits), user_folder_(std::move(user_folder)) {}
ScriptHost::~ScriptHost() = default;

std::vector<std::string_view> ScriptHost::needs() const {
  return {Scene::module_name};
}

void ScriptHost::declare(Registry& registry) {
  registry.component<Scripts>();
}

Status ScriptHost::start(Simulation& simulation) {
  scene_ = &simulation.module<Scene>();
  slots_ = std::make_unique<SaveSlots>(simulation.journal(), user_folder_);
  pending_ = std::make_unique<lua::PendingRestore>();
  runtime_ = new_runtime(simulation.log());
  watch_scene();
  simulation.schedule().add({.name = "script.update", .run = [this] { runtime_->update(); }});
  simulation.schedule().add({.name = "script.react",
                             .phase = Phase::PostUpdate,
                             .after = {scene_system::moved},
                             .before = {scene_system::reacted},
                             .run = [this] { runtime_->react(); }});
  simulation.add_state({module_name,
                        [this](ByteWriter& out) {
                          out.write_text(pending_->slot);
                          out.write_bytes(pending_->world);
                          return runtime_->save(out);
                        },
                        [this](ByteReader& in) { return restore(in); }});
  simulation.before_each_tick([this] { restore_pending(); });
  simulation.journal().accept_between_ticks<LuaLine>(
      [this](const LuaLine& line) { result_ = runtime_->evaluate(line.code, wording_); });
  return {};
}

void ScriptHost::watch_scene() {
  using Nodes = std::span<const Entity>;
  scene_->on_created([this](const NewNodes& created) { return runtime_->create(created); });
  scene_->on_started([this](Nodes nodes) { runtime_->start(nodes); });
  scene_->on_leaving([this](Nodes nodes) { runtime_->leave(nodes); });
  scene_->on_sleeping([this](Nodes nodes) { runtime_->sleep(nodes); });
  scene_->on_forgotten([this](Nodes nodes) { runtime_->forget(nodes); });
  scene_->on_freeing([this](Nodes nodes) { runtime_->free(nodes); });
  scene_->on_switched([this](Nodes nodes) { runtime_->switch_nodes(nodes); });
  scene_->on_patched([this](const Patched& patched) { return runtime_->follow_patch(patched); });
  scene_->on_reloaded([this](const Reloaded& reloaded) {
    // Whether or not it is loaded, since a run that was restored may have loaded fewer files.
    if (reloaded.has_type(asset_type::script)) {
      reload();
    }
  });
  scene_->on_restored([this](Nodes nodes) { runtime_->finish_restore(nodes); });
  scene_->add_to_saves(
      {module_name, [this](ByteWriter& out) { return runtime_->carry_out(out); },
       [this](ByteReader& in, const EntityMap& now) { return runtime_->carry_in(in, now); }});
}

void ScriptHost::stop() {
  runtime_.reset();
}

std::unique_ptr<lua::Runtime> ScriptHost::new_runtime(Log& log) {
  const OwnerScope owner(Owner::named(module_name));
  auto runtime = std::make_unique<lua::Runtime>(*scene_, log, limits_, *slots_, *pending_);
  runtime->vm().set_tracer(tracer_);
  return runtime;
}

Status ScriptHost::restore(ByteReader& in) {
  pending_->slot = in.read_text();
  pending_->world.assign_range(in.read_bytes());
  if (runtime_->outdated()) {  // A seek has gone past a reload.
    runtime_ = new_runtime(scene_->simulation().log());
  }
  return runtime_->restore(in);
}

void ScriptHost::restore_pending() {
  if (pending_->slot.empty()) {
    return;
  }
  const lua::PendingRestore pending = std::exchange(*pending_, {});
  if (const Status restored = restore_world(*scene_, pending.world); !restored) {
    const std::string message = text("save \"{}\": {}", pending.slot, restored.error().describe());
    scene_->simulation().log().fault({.message = message + "; the game goes on as it was"});
    runtime_->tell_restore_failed(pending.slot, message);
  }
}

Result<std::unique_ptr<lua::Runtime>> ScriptHost::reloaded_runtime(Log& log) {
  ByteWriter carried;
  HELIO_TRY(runtime_->carry_out(carried));
  std::unique_ptr<lua::Runtime> next = new_runtime(log);
  ByteReader in(carried.bytes());
  HELIO_TRY(next->carry_in(in, {}));
  return next;
}

Status ScriptHost::try_reload() {
  Log unheard(Log::silence);
  return reloaded_runtime(unheard).transform([](const auto& /*next*/) {});
}

void ScriptHost::reload() {
  Log& log = scene_->simulation().log();
  if (auto next = reloaded_runtime(log)) {
    runtime_ = *std::move(next);
    runtime_->finish_reload();
  } else {
    log.fault(next.error().within("cannot reload"));
  }
}

Result<std::vector<ScriptProperty>> ScriptHost::properties_of(Guid script) {
  return runtime_->properties_of(script);
}

Status ScriptHost::check_property(const ScriptProperty& property, const Value& given) {
  return runtime_->check_property(property, given);
}

Result<std::string> ScriptHost::evaluate(std::string_view code, Wording wording) {
  if (parse_json(write_json(code), {}).value_or(Value()) != Value(code)) {
    return fail("the line is not UTF-8, which the journal needs");
  }
  result_ = fail("a replay takes no input");
  wording_ = wording;
  scene_->simulation().journal().interject(LuaLine{std::string(code)});
  return std::move(result_);
}

Result<std::string> ScriptHost::peek(std::string_view code, Wording wording) {
  return runtime_->evaluate(code, wording);
}

std::optional<std::string> ScriptHost::describe_state(Entity node, std::string_view script,
                                                      std::span<const std::string> keys) {
  return runtime_->describe_state(node, script, keys);
}

void ScriptHost::list_state(const StateVisitor& visit) {
  runtime_->list_state(visit);
}

void ScriptHost::follow_lines(LineTracer tracer) {
  tracer_ = std::move(tracer);
  runtime_->vm().set_tracer(tracer_);
}

std::size_t ScriptHost::memory_bytes() const {
  return runtime_->vm().memory_bytes();
}

}  // namespace helio
