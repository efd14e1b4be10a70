// One Lua state with the game's code in it. Each part adds its share of the API as it is
// constructed. A hot reload makes a new one, and carries the state over.
#pragma once

#include "helio/script/detail/saves.hpp"
#include "helio/script/detail/tables.hpp"
#include "helio/script/detail/timers.hpp"

namespace helio::lua {

class Runtime {
 public:
  /// `log` gets the prints, and the warnings of loading and carrying.
  Runtime(Scene& scene, Log& log, const ScriptLimits& limits, SaveSlots& slots,
          PendingRestore& pending);

  [[nodiscard]] Vm& vm() { return vm_; }
  [[nodiscard]] bool outdated() const { return files_.outdated(); }

  // What the scene's hooks and the systems call.
  Status create(const NewNodes& created);
  void start(std::span<const Entity> nodes);
  void leave(std::span<const Entity> nodes);
  void sleep(std::span<const Entity> nodes) { instances_.sleep(nodes, follow_timers_); }
  void forget(std::span<const Entity> nodes) { instances_.forget(nodes, drop_timers_); }
  void switch_nodes(std::span<const Entity> nodes) {
    instances_.follow_activity(nodes, follow_timers_);
  }
  void free(std::span<const Entity> nodes);
  Status follow_patch(const Patched& patched);
  void update();
  void react();

  Status save(ByteWriter& out) const;
  Status restore(ByteReader& in);

  /// As carried.hpp has it.
  Status carry_out(ByteWriter& out) const;
  /// Into a runtime that has no instances. `now` is for a save, and empty for a reload.
  Status carry_in(ByteReader& in, const EntityMap& now);
  void finish_reload();
  void finish_restore(std::span<const Entity> nodes);
  void tell_restore_failed(std::string_view slot, std::string_view message);

  // The rest are as `ScriptHost` has them.
  Result<std::vector<Property>> properties_of(Guid script);
  Status check_property(const Property& property, const Value& given);

  // evaluation.cpp.
  Result<std::string> evaluate(std::string_view code, Wording wording);
  std::optional<std::string> describe_state(Entity node, std::string_view script,
                                            std::span<const std::string> keys);
  void list_state(const StateVisitor& visit);

 private:
  Result<const Bytes*> compile_line(std::string_view code);
  Result<int> make_view();
  Result<int> find_self();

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
  Saves saves_;
  std::map<std::string, Bytes, std::less<>> lines_;  ///< Cooked, since a test repeats its own.
  Instances::Listener follow_timers_ = [this](const auto& instance) { timers_.follow(instance); };
  Instances::Listener drop_timers_ = [this](const auto& instance) { timers_.drop(instance); };
};

}  // namespace helio::lua
