// Scripts' state in a form that outlives their code: what a hot reload hands to the new code, and
// what a save holds. It is written by `write_durable`, so these names are a released format.
//
// The tables follow it, as `StateWriter` has them: each `self`, each timer's, and `world.state`.
#pragma once

#include "helio/core/type.hpp"

namespace helio::lua {

struct CarriedInstance {
  std::int64_t serial = 0;
  Entity node;
  Guid script;
  std::string name;
  std::int64_t version = 1;
  bool stopped = false;
  bool started = true;
  bool begun = true;
  bool enabled = true;
  bool asleep = false;
  Value props;
  std::vector<std::string> changed;  ///< The properties that play has given other values.
  std::vector<std::string> unchanged;
  std::vector<std::string> listens;  ///< The names of methods.
  bool owed_take = false;
};

enum class TimerKind : std::uint8_t { Call, Tween, Sequence };

struct CarriedTimer {
  std::int64_t id = 0;
  std::int64_t owner = 0;
  TimerKind kind = TimerKind::Call;
  std::string method;
  double left = 0;  ///< In ticks, as the next.
  double period = 0;
  std::int32_t count = 0;
};

struct CarriedScripts {
  std::int64_t next_serial = 0;
  std::int64_t last_timer = 0;
  std::vector<CarriedInstance> instances;  ///< By serial.
  std::vector<CarriedTimer> timers;
};

void describe(Description<CarriedInstance>& type);
void describe(Description<TimerKind>& type);
void describe(Description<CarriedTimer>& type);
void describe(Description<CarriedScripts>& type);

}  // namespace helio::lua
