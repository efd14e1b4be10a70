// The part of `Instances` that follows a reloaded scene.
#include <algorithm>

#include "helio/script/detail/instances.hpp"

namespace helio::lua {
namespace {

/// Takes the first use that the instance could have been made from out of the list.
std::optional<ScriptUse> take_use(std::vector<ScriptUse>& uses, const ScriptInstance& instance) {
  const auto found = std::ranges::find_if(uses, [&](const ScriptUse& use) {
    return use.asset == instance.script->guid && use.name == instance.name;
  });
  if (found == uses.end()) {
    return std::nullopt;
  }
  ScriptUse taken = std::move(*found);
  uses.erase(found);
  return taken;
}

}  // namespace

Status Instances::follow_edit(Entity node, const Scripts& before) {
  HELIO_TRY(reserve_stack(lua_));
  const Scripts* const scripts = scene_.world().get<Scripts>(node);
  std::vector<ScriptUse> wanted = scripts != nullptr ? scripts->list : std::vector<ScriptUse>();
  std::vector<ScriptUse> earlier = before.list;
  Status status;
  const auto keep_first_error = [&](const Status& next) { status = status ? next : status; };
  for (ScriptInstance* instance = first_on(node); instance != nullptr;
       instance = instance->next_on_node) {
    // One that was never created, for a fault beside it, gets another chance.
    if (const auto use = instance->created ? take_use(wanted, *instance) : std::nullopt) {
      keep_first_error(edit_props(
          *instance, take_use(earlier, *instance).value_or(ScriptUse()).props, use->props));
    } else {
      call(*instance, "on_destroy");
      instance->stopped = instance->ended = true;
    }
  }
  for (ScriptUse& use : wanted) {
    const Status added = scene_.valid(node) ? add(node, use, Value()) : Status();
    if (added && scene_.valid(node)) {
      ScriptInstance& instance = *all_.back();
      instance.created = true;
      call(instance, "on_create");
      call(instance, "on_start");
    }
    keep_first_error(added);
  }
  return status;
}

Status Instances::edit_props(const ScriptInstance& instance, const Value& before,
                             const Value& after) {
  const auto blame = [&](const Error& error) {
    return scene_.fault_in(instance.node, text("{}: {}", instance.script->path, error.message));
  };
  const StackScope scope(lua_);
  push_reference(lua_, instance.self);
  for (const Property& property : instance.script->properties) {
    const auto given = [&](const Value& props) -> const Value& {
      const Value* const value = props.find(property.name);
      return value != nullptr ? *value : property.initial;
    };
    if (given(before) != given(after)) {
      HELIO_TRY(within("props." + property.name, properties_.push_fitted(property, given(after)))
                    .transform_error(blame));
      set_raw(lua_, -2, property.name);
    }
  }
  return check_names(after, {&instance.script, 1}).transform_error(blame);
}

}  // namespace helio::lua
