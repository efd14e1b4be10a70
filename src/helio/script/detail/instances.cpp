#include "helio/script/detail/instances.hpp"

#include <algorithm>

#include "helio/sim/event_text.hpp"

namespace helio::lua {

Status check_names(const Value& given, std::span<const Script* const> scripts) {
  if (!given.is_null() && given.as<Value::Object>() == nullptr && given != Value::Array()) {
    return fail("props: expected named values, not {}", given.describe());
  }
  const auto is_known = [&](const Value::Member& member) {
    return std::ranges::any_of(scripts, [&](const Script* script) {
      return std::ranges::contains(script->properties, script->new_name(member.key),
                                   &Property::name);
    });
  };
  const auto unknown = std::ranges::find_if_not(given.members(), is_known);
  if (unknown == given.members().end()) {
    return {};
  }
  std::vector<std::string_view> known;
  for (const Script* const script : scripts) {
    for (const Property& property : script->properties) {
      known.push_back(property.name);
    }
  }
  return fail("unknown property \"{}\"{}", unknown->key, suggest(unknown->key, known));
}

Instances::Instances(Vm& vm, Scene& scene, Marshal& marshal, Bindings& bindings, Files& files,
                     const Properties& properties)
    : vm_(vm),
      lua_(vm.state()),
      scene_(scene),
      marshal_(marshal),
      bindings_(bindings),
      files_(files),
      properties_(properties) {
  const StackScope scope(lua_);
  vm.push_native<&Instances::find_script>(this);
  bindings.add_function("Entity", "script");
  vm.push_native<&Instances::send>(this);
  bindings.add_function("Entity", "send");
  vm.push_native<&Instances::emit_from_lua>(this);
  bindings.add_function("world", "emit");
  push(lua_, Slot::SelfMethods);
  vm.push_native<&Instances::listen>(this);
  set_raw(lua_, -2, "listen");
}

Instances::~Instances() {
  for (ScriptInstance* const instance : all_) {
    allocator_.delete_object(instance);
  }
  for (const auto& [serial, instance] : sleepers_) {
    allocator_.delete_object(instance);
  }
}

Status Instances::create(const NewNodes& created) {
  const std::size_t first = all_.size();
  if (Status added = add_all(created); !added) {
    for (const auto& instance : std::span(all_).subspan(first)) {
      instance->stopped = true;
    }
    return added;
  }
  const bool nested = std::exchange(creating_, true);
  const std::size_t last = all_.size();
  for (std::size_t next = first; next < last; ++next) {
    all_[next]->stopped |= !scene_.valid(all_[next]->node);  // No on_destroy without an on_create.
    all_[next]->started = created.how == Appearance::Whole;
    introduce(*all_[next]);
  }
  for (std::size_t next = first; next < last; ++next) {
    take(*all_[next]);
  }
  for (std::size_t next = first; !nested && next < all_.size(); ++next) {
    if (all_[next]->started) {
      begin(*all_[next]);
    }
  }
  creating_ = nested;
  return {};
}

void Instances::start(std::span<const Entity> nodes) {
  for (const Entity node : nodes) {
    for (ScriptInstance* instance = first_on(node); instance != nullptr;
         instance = instance->next_on_node) {
      if (!instance->started) {
        begin(*instance);
      }
    }
  }
}

void Instances::introduce(ScriptInstance& instance) {
  const Node* const node = scene_.world().get<Node>(instance.node);
  instance.created = true;
  instance.owed_take = node != nullptr && node->pool;
  call(instance, "on_create");
}

void Instances::take(ScriptInstance& instance) {
  if (std::exchange(instance.owed_take, false)) {
    call(instance, "on_take");
  }
}

void Instances::begin(ScriptInstance& instance) {
  instance.started = instance.begun = true;
  call(instance, "on_start");
  set_enabled(instance, instance.active);
}

void Instances::set_enabled(ScriptInstance& instance, bool enabled) {
  if (instance.begun && running(instance) && std::exchange(instance.enabled, enabled) != enabled) {
    call(instance, enabled ? "on_enable" : "on_disable");
  }
}

Status Instances::add_all(const NewNodes& created) {
  HELIO_TRY(reserve_stack(lua_));
  const Value none;
  std::pmr::vector<const Script*> on_root(&memory_);
  for (const Entity node : created.nodes) {
    if (Scripts* const scripts = scene_.world().edit<Scripts>(node)) {
      for (ScriptUse& use : scripts->list) {
        HELIO_TRY(
            scene_.tolerate(created, add(node, use, node == created.root ? created.props : none)));
        if (node == created.root) {
          on_root.push_back(all_.back()->script);
        }
      }
    }
  }
  return check_names(created.props, on_root);
}

Status Instances::add(Entity node, ScriptUse& use, const Value& overrides) {
  if (!use.asset) {
    return Failure(scene_.fault_in(node, "a script has no \"asset\""));
  }
  const Script* const script = HELIO_TRY(files_.script(use.asset));
  const auto blame = [&](const Error& error) {
    return Failure(scene_.fault_in(node, text("{}: {}", script->path, error.message)));
  };
  if (const Status named = check_names(use.props, {&script, 1}); !named) {
    return blame(named.error());
  }
  if (use.props == Value::Array()) {  // Lua's empty table, or JSON's `[]`.
    use.props = Value();
  }
  const StackScope scope(lua_);
  lua_createtable(lua_, 0, static_cast<int>(script->properties.size() + 1));
  push(lua_, node);
  set_raw(lua_, -2, "entity");
  for (const Property& property : script->properties) {
    if (const Value* const override = script->given(property, overrides)) {
      use.props.set(property.name, *override);
    }
    const Status fitted = properties_.push_fitted(property, script->value_of(property, use.props));
    if (!fitted) {
      return blame(fitted.error().within("props." + property.name));
    }
    set_raw(lua_, -2, property.name);
  }
  push_reference(lua_, script->metatable);
  lua_setmetatable(lua_, -2);
  enter({.serial = next_serial_++,
         .node = node,
         .script = script,
         .created = false,
         .name = use.name,
         .props = use.props});
  return {};
}

void Instances::enter(const ScriptInstance& instance) {
  ScriptInstance* const entered = allocator_.new_object<ScriptInstance>(instance);
  entered->active = !instance.asleep && !scene_.world().has<Inactive>(instance.node);
  by_self_[lua_topointer(lua_, -1)] = entered;
  entered->self = take_reference(lua_);
  if (instance.asleep) {
    sleepers_.emplace(instance.serial, entered);
    sleepers_by_node_.emplace(instance.node, entered);
  } else {
    link(*all_.emplace_back(entered));
  }
}

void Instances::link(ScriptInstance& instance) {
  first_by_node_.resize(scene_.world().index_limit());
  ScriptInstance** place = &first_by_node_[instance.node.index];
  while (*place != nullptr) {
    place = &(*place)->next_on_node;
  }
  *place = &instance;
}

ScriptInstance* Instances::first_on(Entity node) const {
  ScriptInstance* const first =
      node.index < first_by_node_.size() ? first_by_node_[node.index] : nullptr;
  return first != nullptr && first->node == node ? first : nullptr;
}

ScriptInstance* Instances::with_serial(std::int64_t serial) const {
  const auto found = std::ranges::lower_bound(all_, serial, {}, &ScriptInstance::serial);
  if (found != all_.end() && (*found)->serial == serial) {
    return *found;
  }
  const auto sleeper = sleepers_.find(serial);
  return sleeper != sleepers_.end() ? sleeper->second : nullptr;
}

struct Instances::Round {
  Instances& instances;
  int Script::* callback;
  double seconds;
  bool paused;
  std::size_t next;
  std::size_t last;
};

/// One protected call serves all, until an error, after which `next` is still the one to blame.
int Instances::run_round(lua_State* lua) {
  Round& round = *static_cast<Round*>(lua_touserdata(lua, 1));
  const Instances& self = round.instances;
  for (; round.next < round.last; ++round.next) {
    __builtin_prefetch(self.all_[std::min(round.next + 8, round.last - 1)]);
    const ScriptInstance& instance = *self.all_[round.next];
    const int function = instance.script->*round.callback;
    if (function != LUA_REFNIL && instance.active && instance.started &&
        (!round.paused || instance.script->always) && self.running(instance)) {
      push_reference(lua, function);
      push_reference(lua, instance.self);
      lua_pushnumber(lua, round.seconds);
      lua_call(lua, 2, 0);
    }
  }
  return 0;
}

void Instances::update(int Script::* callback) {
  const StackScope scope(lua_);
  const int handler = vm_.push_handler();
  const GameTime& time = scene_.simulation().time();
  Round round{*this, callback,   time.unpaused.step / ticks_per_second, time.tick_is_paused,
              0,     all_.size()};
  while (round.next < round.last && !vm_.halted()) {
    lua_pushcfunction(lua_, run_round);
    lua_pushlightuserdata(lua_, &round);
    if (const Status done = vm_.call(handler, 1, 0); !done) {
      report(*all_[round.next++], done.error());
    }
  }
}

void Instances::call(ScriptInstance& instance, std::string_view method, int arguments) {
  if (!running(instance) || vm_.halted() || scene_.restoring()) {
    return;
  }
  const StackScope scope(lua_);
  if (lua_checkstack(lua_, arguments + LUA_MINSTACK) == 0) {
    report(instance, {.message = "stack overflow"});
    return;
  }
  const int handler = vm_.push_handler();
  push_reference(lua_, instance.script->methods);
  if (get_raw(lua_, -1, method) == LUA_TNIL) {
    return;
  }
  push_reference(lua_, instance.self);
  for (int argument = handler - arguments; argument < handler; ++argument) {
    lua_pushvalue(lua_, argument);
  }
  if (const Status done = vm_.call(handler, arguments + 1, 0); !done) {
    report(instance, done.error());
  }
}

void Instances::call_for(ScriptInstance& instance, int arguments) {
  const int handler = lua_gettop(lua_) - arguments;
  vm_.push_handler();
  lua_insert(lua_, handler);
  if (const Status done = vm_.call(handler, arguments, 0); !done) {
    report(instance, done.error());
  }
  lua_settop(lua_, handler - 1);
}

void Instances::report(ScriptInstance& instance, Error error) {
  constexpr int most_per_line = 3;
  Simulation& simulation = scene_.simulation();
  instance.stopped = true;
  error = error.in(instance.script->path);
  if (vm_.halted()) {
    simulation.quit();
    if (!vm_.claim_halt()) {
      return;  // It is passing through the callers of the script that has reported it.
    }
  } else if (const int count = ++faults_by_line_[{error.file, error.place.line}];
             count > most_per_line) {
    if (count == most_per_line + 1) {
      error.message = "further errors on this line are not shown";
      simulation.log().warn(error.describe());
    }
    return;
  }
  simulation.log().fault(error.within(text("node \"{}\"", scene_.uid_of(instance.node))));
}

void Instances::deliver(const EventQueue& events) {
  const std::span<const EventType> types = scene_.simulation().registry().events();
  for (std::size_t next = 0; next < events.size(); ++next) {
    const EventQueue::Event event = events.at(next);
    const auto known = std::ranges::find(types, event.type, &EventType::type);
    if (known == types.end()) {
      continue;
    }
    const std::span<const Field> fields = event.type->fields;
    ScriptInstance* instance =
        first_on(*static_cast<const Entity*>(fields.front().in(event.data.data())));
    if (instance == nullptr) {
      continue;
    }
    const StackScope scope(lua_);
    lua_checkstack(lua_, EventQueue::max_event_size + LUA_MINSTACK);
    Entity other;
    for (const Field& field : fields.subspan(1)) {
      if (field.type == &type_of<std::string_view>()) {
        const auto words = *static_cast<const std::string_view*>(field.in(event.data.data()));
        lua_pushlstring(lua_, words.data(), words.size());
        continue;
      }
      marshal_.push_object(*field.type, field.in(event.data.data()));
      if (field.type->kind == Kind::Entity && !other) {
        other = *static_cast<const Entity*>(field.in(event.data.data()));
      }
    }
    const std::pmr::string method = callback_for(known->name);
    for (; instance != nullptr; instance = instance->next_on_node) {
      // A coin destroys itself on its own event, before the player hears of the coin.
      marshal_.spare(scene_.valid(other) || other == instance->node ? Entity() : other);
      heard(instance, method);
      call(*instance, method, static_cast<int>(fields.size() - 1));
    }
    marshal_.spare({});
  }
}

void Instances::follow_activity(std::span<const Entity> nodes, const Listener& changed) {
  for (const Entity node : nodes) {
    for (ScriptInstance* instance = first_on(node); instance != nullptr;
         instance = instance->next_on_node) {
      const bool active = !scene_.world().has<Inactive>(node);
      if (std::exchange(instance->active, active) != active) {
        changed(*instance);
        if (instance->created) {
          call(*instance, active ? "on_activate" : "on_deactivate");
        }
        set_enabled(*instance, instance->active);
      }
    }
  }
}

bool Instances::end(std::span<const Entity> nodes) {
  bool any = false;
  marshal_.set_freeing(true);
  for (const Entity node : nodes) {
    for (ScriptInstance* instance = first_on(node); instance != nullptr;
         instance = instance->next_on_node) {
      end(*instance);
      any = true;
    }
  }
  marshal_.set_freeing(false);
  return any;
}

void Instances::end(ScriptInstance& instance) {
  set_enabled(instance, false);
  if (const Node& node = *scene_.world().get<Node>(instance.node); node.pool && node.destroyed) {
    call(instance, "on_return");
  }
  call(instance, "on_destroy");
  instance.stopped = instance.ended = true;
}

void Instances::free(ScriptInstance* instance) {
  push_reference(lua_, instance->self);
  by_self_.erase(lua_topointer(lua_, -1));
  lua_pop(lua_, 1);
  luaL_unref(lua_, LUA_REGISTRYINDEX, instance->self);
  for (auto& [method, serials] : listeners_) {
    serials.erase(instance->serial);
  }
  std::erase_if(listeners_, [](const auto& entry) { return entry.second.empty(); });
  allocator_.delete_object(instance);
}

void Instances::sweep(const Listener& freeing) {
  std::erase_if(all_, [&](ScriptInstance* instance) {
    if (!instance->ended) {
      return false;
    }
    freeing(*instance);
    if (instance->node.index < first_by_node_.size()) {
      ScriptInstance** place = &first_by_node_[instance->node.index];
      while (*place != instance) {
        place = &(*place)->next_on_node;
      }
      *place = instance->next_on_node;
    }
    free(instance);
    return true;
  });
}

}  // namespace helio::lua
