// The part of `Instances` that follows a reloaded scene.
#include <algorithm>

#include "helio/script/detail/instances.hpp"

namespace helio::lua {

std::optional<ScriptUse> take_use(std::vector<ScriptUse>& uses, Guid script,
                                  std::string_view name) {
  const auto found = std::ranges::find_if(
      uses, [&](const ScriptUse& use) { return use.asset == script && use.name == name; });
  if (found == uses.end()) {
    return std::nullopt;
  }
  ScriptUse taken = std::move(*found);
  uses.erase(found);
  return taken;
}

Status Instances::follow_edit(Entity node) {
  HELIO_TRY(reserve_stack(lua_));
  const Scripts* const scripts = scene_.world().get<Scripts>(node);
  std::vector<ScriptUse> wanted = scripts != nullptr ? scripts->list : std::vector<ScriptUse>();

  Status status;
  const auto keep_first_error = [&](const Status& next) { status = status ? next : status; };
  for (ScriptInstance* instance = first_on(node); instance != nullptr;
       instance = instance->next_on_node) {
    // One that was never created, for a fault beside it, gets another chance.
    if (const auto use = instance->created
                             ? take_use(wanted, instance->script->guid, instance->name)
                             : std::nullopt) {
      keep_first_error(edit_props(*instance, use->props));
    } else {
      end(*instance);
    }
  }
  for (ScriptUse& use : wanted) {
    const Status added = scene_.valid(node) ? add(node, use, Value()) : Status();
    if (added && scene_.valid(node)) {
      ScriptInstance& instance = *all_.back();
      introduce(instance);
      take(instance);
      begin(instance);
    }
    keep_first_error(added);
  }
  return status;
}

Status Instances::edit_props(ScriptInstance& instance, const Value& after) {
  const Script& script = *instance.script;
  const Value before = std::exchange(instance.props, after);
  const auto blame = [&](const Error& error) {
    return scene_.fault_in(instance.node, text("{}: {}", instance.script->path, error.message));
  };
  const StackScope scope(lua_);
  push_reference(lua_, instance.self);
  for (const Property& property : instance.script->properties) {
    const Value& value = script.value_of(property, after);
    if (script.value_of(property, before) != value) {
      HELIO_TRY(within("props." + property.name, properties_.push_fitted(property, value))
                    .transform_error(blame));
      set_raw(lua_, -2, property.name);
    }
  }
  return check_names(after, {&instance.script, 1}).transform_error(blame);
}

}  // namespace helio::lua
