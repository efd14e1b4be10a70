// The scripts that are running on nodes, and every call into them.
//
// They always take their turns in the order in which they were made. An error is logged and stops
// the instance that raised it, and no other.
#pragma once

#include <map>
#include <memory_resource>
#include <set>

#include "helio/script/detail/bindings.hpp"
#include "helio/script/detail/state.hpp"
#include "helio/script/scripts.hpp"

namespace helio::lua {

struct ScriptInstance {
  std::int64_t serial = 0;  ///< Counts instances as they are made.
  Entity node;
  const Script* script = nullptr;
  int self = LUA_NOREF;
  bool stopped = false;    ///< By an error, or because `ended`.
  bool ended = false;      ///< Its node is being freed.
  bool created = true;     ///< False until its `on_create` starts.
  bool started = true;     ///< False while its load has yet to reach `on_start`.
  bool asleep = false;     ///< Its node is streamed out.
  bool active = true;      ///< As its node was when the script last heard.
  bool begun = false;      ///< Whether its `on_start` has begun.
  bool enabled = false;    ///< Between its `on_enable` and its `on_disable`.
  bool owed_take = false;  ///< It is of a pool, and between its `on_create` and its `on_take`.
  ScriptInstance* next_on_node = nullptr;
  std::string name;  ///< Empty for the file's stem.
  Value props;       ///< What its scene or its spawn gave.

  /// What it is addressed by.
  [[nodiscard]] std::string_view own_name() const;
};

struct CarriedInstance;
struct CarriedScripts;

/// Takes the first use that the instance could have been made from out of the list.
std::optional<ScriptUse> take_use(std::vector<ScriptUse>& uses, Guid script, std::string_view name);

/// Fails unless each of the `given` properties is declared by one of the scripts.
Status check_names(const Value& given, std::span<const Script* const> scripts);

class Instances {
 public:
  using Listener = std::function<void(const ScriptInstance&)>;

  /// Adds `Entity:script`, `Entity:send`, `world.emit` and `self:listen`.
  Instances(Vm& vm, Scene& scene, Marshal& marshal, Bindings& bindings, Files& files,
            const Properties& properties);
  Instances(const Instances&) = delete;
  Instances& operator=(const Instances&) = delete;
  ~Instances();

  /// Makes the nodes' instances and runs `on_create`, and `on_take` for a pool; then `on_start`,
  /// unless a creation further out is still under way, or they are only part of a load.
  Status create(const NewNodes& created);
  /// Runs `on_start` for those that `create` left without.
  void start(std::span<const Entity> nodes);
  /// `callback` is `Script::on_update` or `on_late_update`.
  void update(int Script::* callback);
  void deliver(const EventQueue& events);
  /// Of each instance whose node was switched, tells `changed`, and then runs `on_activate` or
  /// `on_deactivate`.
  void follow_activity(std::span<const Entity> nodes, const Listener& changed);
  /// Runs `on_return` for a pool and `on_destroy`, and marks the instances as ended. Returns
  /// whether there were any.
  bool end(std::span<const Entity> nodes);
  /// After a reload has changed the node's `Scripts`: ends the instances that it no longer lists,
  /// starts the new ones, and gives the others the properties that changed.
  Status follow_edit(Entity node);
  /// Frees those that ended, and tells `freeing` of each first. No script may be running.
  /// O(instances that are awake).
  void sweep(const Listener& freeing);

  // For nodes that are streamed out. Their instances keep `self`, and cost a tick nothing.
  /// Runs `on_stream_out` and `on_disable`.
  void leave(std::span<const Entity> nodes);
  /// Tells `changed` of each that was active. O(instances that are awake), as the next.
  void sleep(std::span<const Entity> nodes, const Listener& changed);
  /// And then runs `on_stream_in` and `on_enable`.
  void wake(std::span<const Entity> nodes, const Listener& changed);
  /// Frees the instances of sleeping nodes, with no callback.
  void forget(std::span<const Entity> nodes, const Listener& freeing);

  // carried_instances.cpp.
  Status carry_out(CarriedScripts& carried, StateWriter& tables) const;
  /// There must be no instances. With `now` they are of a save, and those that their nodes no
  /// longer have are left out. Nothing of the world changes.
  Status carry_in(const CarriedScripts& carried, StateReader& tables, const EntityMap& now);
  /// Call once all tables are read. Runs the migrations, and gives properties their values.
  Status bring_up_to_date(const CarriedScripts& carried);
  /// Lets those that an error stopped go on, and runs `on_reload`.
  void finish_reload();
  /// Starts the scripts that the nodes have gained, and runs `on_restore` of the others.
  void finish_restore(std::span<const Entity> nodes);

  /// `heard` gets `on_<event>` as an event or a message reaches an instance; or all, for null.
  std::function<void(const ScriptInstance*, std::string_view method)> heard;
  /// Calls the function below the top `arguments` values of the stack, and pops them all. An error
  /// is the instance's.
  void call_for(ScriptInstance& instance, int arguments);
  /// Logs the error, and stops the instance.
  void report(ScriptInstance& instance, Error error);
  [[nodiscard]] const Marshal& marshal() const { return marshal_; }
  /// Those that are awake.
  [[nodiscard]] std::span<ScriptInstance* const> all() const { return all_; }
  /// Null if the node has none of that name.
  [[nodiscard]] const ScriptInstance* named(Entity node, std::string_view name) const;
  /// Null unless the value is a `self`.
  [[nodiscard]] ScriptInstance* with_self(int index) const;
  /// Calls `on_<event>` of each that listens, with copies of the top `arguments` values.
  void emit(std::string_view event, int arguments);
  /// `on_<event>`.
  [[nodiscard]] std::pmr::string callback_for(std::string_view event);

  /// Calls the method, if the instance has it and is running, with copies of the top `arguments`
  /// values of the stack.
  void call(ScriptInstance& instance, std::string_view method, int arguments = 0);
  /// The instance that `self:function(…)` is called on.
  [[nodiscard]] Result<ScriptInstance*> receiver(std::string_view function) const;
  /// The error suggests a spelling.
  Status check_method(const ScriptInstance& instance, std::string_view method) const;
  /// Null if there is none. O(log instances).
  [[nodiscard]] ScriptInstance* with_serial(std::int64_t serial) const;

  /// Of its node, for messages. Empty while that is out of the world.
  [[nodiscard]] std::string uid_of(const ScriptInstance& instance) const {
    return scene_.world().alive(instance.node) ? scene_.uid_of(instance.node) : "";
  }

  Status save(ByteWriter& out, StateWriter& tables) const;
  Status restore(ByteReader& in, StateReader& tables);

 private:
  struct Round;

  static int run_round(lua_State* lua);
  Status add_all(const NewNodes& created);
  /// `overrides` may name properties that the script lacks. Those that it has are written into
  /// `use.props`, so that a dump has them.
  Status add(Entity node, ScriptUse& use, const Value& overrides);
  Status edit_props(ScriptInstance& instance, const Value& after);
  /// Pops its `self`.
  void enter(const ScriptInstance& instance);
  void link(ScriptInstance& instance);
  void free(ScriptInstance* instance);
  /// Of a sleeping node, which has none afterwards.
  std::vector<ScriptInstance*> take_sleepers(Entity node);
  [[nodiscard]] ScriptInstance* first_on(Entity node) const;
  [[nodiscard]] bool running(const ScriptInstance& instance) const {
    return !instance.stopped && !instance.asleep && marshal_.usable(instance.node);
  }
  /// Runs `on_create`.
  void introduce(ScriptInstance& instance);
  /// Runs `on_take`, if that is owed.
  void take(ScriptInstance& instance);
  /// Runs `on_start`, and then `on_enable` if it is active.
  void begin(ScriptInstance& instance);
  /// Runs `on_enable` or `on_disable`, if that changes.
  void set_enabled(ScriptInstance& instance, bool enabled);
  /// Runs the last callbacks, and marks it as ended.
  void end(ScriptInstance& instance);
  Status migrate(const ScriptInstance& instance, std::int64_t from);
  Status renew_props(const ScriptInstance& instance, const CarriedInstance& was);

  Result<int> find_script();
  Result<int> send();
  Result<int> emit_from_lua();
  Result<int> listen();

  Vm& vm_;
  lua_State* lua_;
  Scene& scene_;
  Marshal& marshal_;
  const Bindings& bindings_;
  Files& files_;
  const Properties& properties_;

  BlockPool memory_;
  std::pmr::polymorphic_allocator<> allocator_{&memory_};
  std::vector<ScriptInstance*> all_;                  ///< Owned, as the sleepers are. By serial.
  std::map<std::int64_t, ScriptInstance*> sleepers_;  ///< By serial.
  std::multimap<Entity, ScriptInstance*> sleepers_by_node_;
  std::vector<ScriptInstance*> first_by_node_;  ///< By `Entity::index`.
  std::pmr::unordered_map<const void*, ScriptInstance*> by_self_{&memory_};
  /// By method name, the serials of those that listen.
  std::pmr::map<std::pmr::string, std::pmr::set<std::int64_t>, std::less<>> listeners_{&memory_};
  std::int64_t next_serial_ = 0;
  std::set<std::int64_t> were_asleep_;  ///< From `carry_in`, for `finish_restore`.
  bool creating_ = false;
  std::map<std::pair<std::string, std::uint32_t>, int> faults_by_line_;
};

}  // namespace helio::lua
