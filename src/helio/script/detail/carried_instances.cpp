// The part of `Instances` that takes them over to other code: in a hot reload, or through a save.
#include <algorithm>
#include <ranges>

#include "helio/script/detail/carried.hpp"
#include "helio/script/detail/instances.hpp"

namespace helio::lua {

Status Instances::carry_out(CarriedScripts& carried, StateWriter& tables) const {
  std::vector<const ScriptInstance*> every(all_.begin(), all_.end());
  every.append_range(std::views::values(sleepers_));
  std::ranges::sort(every, {}, &ScriptInstance::serial);
  carried.next_serial = next_serial_;
  HELIO_TRY(reserve_stack(lua_));
  for (const ScriptInstance* const instance : every) {
    if (!instance->created || instance->ended) {
      continue;
    }
    const Script& script = *instance->script;
    CarriedInstance& each = carried.instances.emplace_back(
        instance->serial, instance->node, script.guid, instance->name, script.version,
        instance->stopped, instance->started, instance->begun, instance->enabled, instance->asleep,
        instance->props);
    each.owed_take = instance->owed_take;
    for (const Property& property : script.properties) {
      const StackScope scope(lua_);
      push_reference(lua_, instance->self);
      get_raw(lua_, -1, property.name);
      const bool same = properties_.is_fitted(property, script.value_of(property, instance->props));
      (same ? each.unchanged : each.changed).push_back(property.name);
    }
    for (const auto& [method, serials] : listeners_) {
      if (serials.contains(instance->serial)) {
        each.listens.emplace_back(method);
      }
    }
    HELIO_TRY(tables.write(instance->self, {"self", script.path, uid_of(*instance)}));
  }
  return {};
}

Status Instances::carry_in(const CarriedScripts& carried, StateReader& tables,
                           const EntityMap& now) {
  next_serial_ = carried.next_serial;
  were_asleep_.clear();
  std::map<Entity, std::vector<ScriptUse>> unused;
  for (std::int64_t last = -1; const CarriedInstance& was : carried.instances) {
    if (was.serial <= std::exchange(last, was.serial) || was.serial >= next_serial_) {
      return damaged_state();
    }
    const StackScope scope(lua_);
    HELIO_TRY(tables.read(scene_.assets().path_of(was.script) + ": self"));
    const Entity node = now ? now(was.node) : was.node;
    std::optional<ScriptUse> use = ScriptUse{.props = was.props};
    if (now) {
      const Scripts* const scripts = scene_.world().get<Scripts>(node);
      const auto uses =
          unused.try_emplace(node, scripts != nullptr ? scripts->list : Scripts().list);
      use = take_use(uses.first->second, was.script, was.name);
    }
    if (!use) {
      continue;
    }
    // An update may have mended what stopped it.
    enter({.serial = was.serial,
           .node = node,
           .script = HELIO_TRY(files_.script(was.script)),
           .stopped = was.stopped && !now,
           .started = was.started,
           .asleep = was.asleep && !now,
           .begun = was.begun,
           .enabled = was.enabled,
           .owed_take = was.owed_take,
           .name = was.name,
           .props = use->props});
    if (was.asleep) {
      were_asleep_.insert(was.serial);
    }
    for (const std::string& method : was.listens) {
      listeners_[std::pmr::string(method)].insert(was.serial);
    }
  }
  return {};
}

Status Instances::bring_up_to_date(const CarriedScripts& carried) {
  HELIO_TRY(reserve_stack(lua_));
  for (const CarriedInstance& was : carried.instances) {
    const ScriptInstance* const instance = with_serial(was.serial);
    if (instance == nullptr) {
      continue;
    }
    const StackScope scope(lua_);
    push_reference(lua_, instance->self);
    for (const auto& [former, name] : instance->script->renamed) {
      if (std::ranges::contains(was.changed, former) ||
          std::ranges::contains(was.unchanged, former)) {
        get_raw(lua_, -1, former);
        set_raw(lua_, -2, name);
        lua_pushnil(lua_);
        set_raw(lua_, -2, former);
      }
    }
    const auto value_of = [&](std::string_view name) {
      const StackScope field(lua_);
      get_raw(lua_, -1, instance->script->new_name(name));
      return marshal_.read_value(lua_gettop(lua_)).value_or(Value());
    };
    std::map<std::string, Value> before;
    for (const std::string& name : was.unchanged) {
      before[name] = value_of(name);
    }
    const Status done = migrate(*instance, was.version).and_then([&] {
      CarriedInstance migrated = was;  // What a step has written counts as play's.
      std::erase_if(migrated.unchanged,
                    [&](const std::string& name) { return value_of(name) != before[name]; });
      return renew_props(*instance, migrated);
    });
    if (!done) {
      const std::string uid = uid_of(*instance);
      const Error error = done.error().in(instance->script->path);
      return Failure(uid.empty() ? error : error.within(text("node \"{}\"", uid)));
    }
  }
  return {};
}

Status Instances::migrate(const ScriptInstance& instance, std::int64_t from) {
  const Script& script = *instance.script;
  if (from > script.version) {
    return fail("its state is of version {}, which is later than the script's, {}", from,
                script.version);
  }
  for (std::int64_t version = from; version < script.version; ++version) {
    const StackScope scope(lua_);
    const int handler = vm_.push_handler();
    push_reference(lua_, script.methods);
    const bool has_steps = get_raw(lua_, -1, "migrations") == LUA_TTABLE;
    push_contents(lua_, -1);
    if (!has_steps || lua_rawgeti(lua_, -1, version) != LUA_TFUNCTION) {
      return fail(
          "its state is of version {0}, and nothing takes that to {1}; add `migrations = {{ [{0}] "
          "= "
          "function(self) … end }}`",
          version, version + 1);
    }
    push_reference(lua_, instance.self);
    vm_.enter_file();
    const Status stepped = vm_.call(handler, 1, 0);
    vm_.leave_file();
    HELIO_TRY(within(text("migrating from version {}", version), stepped));
  }
  return {};
}

/// `self` is on top of the stack.
Status Instances::renew_props(const ScriptInstance& instance, const CarriedInstance& was) {
  const Script& script = *instance.script;
  const int self = lua_gettop(lua_);
  const auto had = [&](std::span<const std::string> names, const Property& property) {
    return std::ranges::any_of(
        names, [&](const std::string& name) { return script.new_name(name) == property.name; });
  };
  for (const Property& property : script.properties) {
    const Value& value = script.value_of(property, instance.props);
    const bool is_unset = get_raw(lua_, self, property.name) == LUA_TNIL;
    // One that is new may have been state before, or be what a migration has just set.
    if (had(was.unchanged, property) ? !properties_.is_fitted(property, value)
                                     : is_unset && !had(was.changed, property)) {
      HELIO_TRY(within("props." + property.name, properties_.push_fitted(property, value)));
      set_raw(lua_, self, property.name);
    }
    lua_settop(lua_, self);
  }
  for (const Value::Member& given : instance.props.members()) {
    if (!std::ranges::contains(script.properties, script.new_name(given.key), &Property::name)) {
      files_.log().warn(
          text(R"({0}: node "{1}" sets the property "{2}", which the script no longer has. It is )"
               R"(kept as self.{2}; to carry it over, add `renamed = {{ {2} = "…" }}`)",
               script.path, uid_of(instance), given.key));
    }
  }
  return {};
}

void Instances::finish_reload() {
  for (ScriptInstance* const instance : std::views::values(sleepers_)) {
    instance->stopped = false;
  }
  // NOLINTNEXTLINE(modernize-loop-convert): a hook may spawn more.
  for (std::size_t next = 0, last = all_.size(); next < last; ++next) {
    ScriptInstance& instance = *all_[next];
    instance.stopped = false;
    call(instance, "on_reload");
    set_enabled(instance, instance.active);
  }
}

void Instances::finish_restore(std::span<const Entity> nodes) {
  HELIO_ASSERT(reserve_stack(lua_), "a save was restored from deep within a script");
  std::vector<ScriptInstance*> restored;
  for (const Entity node : nodes) {
    for (ScriptInstance* instance = first_on(node); instance != nullptr;
         instance = instance->next_on_node) {
      restored.push_back(instance);
    }
  }
  std::ranges::sort(restored, {}, &ScriptInstance::serial);
  std::vector<std::int64_t> gained;
  for (const Entity node : nodes) {
    const Scripts* const scripts = scene_.world().get<Scripts>(node);
    std::vector<ScriptUse> uses = scripts != nullptr ? scripts->list : Scripts().list;
    for (const ScriptInstance* instance = first_on(node); instance != nullptr;
         instance = instance->next_on_node) {
      take_use(uses, instance->script->guid, instance->name);
    }
    for (ScriptUse& use : uses) {
      if (const Status added = add(node, use, Value()); added) {
        gained.push_back(all_.back()->serial);
      } else {
        scene_.assets().report_once(added.error());
      }
    }
  }
  for (const std::int64_t serial : gained) {
    introduce(*with_serial(serial));
  }
  for (ScriptInstance* const instance : restored) {
    take(*instance);
  }
  for (const std::int64_t serial : gained) {
    take(*with_serial(serial));
  }
  for (ScriptInstance* const instance : restored) {
    instance->begun ? call(*instance, "on_restore") : begin(*instance);
    // It may have been saved half way through starting, or through being switched.
    set_enabled(*instance, instance->active && !were_asleep_.contains(instance->serial));
  }
  for (const std::int64_t serial : gained) {
    begin(*with_serial(serial));
  }
}

}  // namespace helio::lua
