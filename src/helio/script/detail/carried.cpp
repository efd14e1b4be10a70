#include "helio/script/detail/carried.hpp"

namespace helio::lua {

void describe(Description<CarriedInstance>& type) {
  type.field("serial", &CarriedInstance::serial)
      .field("node", &CarriedInstance::node)
      .field("script", &CarriedInstance::script)
      .field("name", &CarriedInstance::name)
      .field("version", &CarriedInstance::version)
      .field("stopped", &CarriedInstance::stopped)
      .field("started", &CarriedInstance::started)
      .field("begun", &CarriedInstance::begun)
      .field("enabled", &CarriedInstance::enabled)
      .field("asleep", &CarriedInstance::asleep)
      .field("props", &CarriedInstance::props)
      .field("changed", &CarriedInstance::changed)
      .field("unchanged", &CarriedInstance::unchanged)
      .field("listens", &CarriedInstance::listens)
      .field("owed_take", &CarriedInstance::owed_take);
}

void describe(Description<TimerKind>& type) {
  type.choices({"call", "tween", "sequence"});
}

void describe(Description<CarriedTimer>& type) {
  type.field("id", &CarriedTimer::id)
      .field("owner", &CarriedTimer::owner)
      .field("kind", &CarriedTimer::kind)
      .field("method", &CarriedTimer::method)
      .field("left", &CarriedTimer::left)
      .field("period", &CarriedTimer::period, {}, {.min = 0})
      .field("count", &CarriedTimer::count, {}, {.min = 0});
}

void describe(Description<CarriedScripts>& type) {
  type.field("next_serial", &CarriedScripts::next_serial, {}, {.min = 0, .max = 0x1p53})
      .field("last_timer", &CarriedScripts::last_timer, {}, {.min = 0, .max = 0x1p53})
      .field("instances", &CarriedScripts::instances)
      .field("timers", &CarriedScripts::timers);
}

}  // namespace helio::lua
