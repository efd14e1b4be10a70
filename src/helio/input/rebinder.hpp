// Rebinding by "press a key". A script's request is simulation state. The press that answers it is
// not: the simulation hears only how it ended, through the journal.
#pragma once

#include "helio/input/player_bindings.hpp"
#include "helio/sim/simulation.hpp"

namespace helio {

struct RebindOptions {
  DeviceKind device = DeviceKind::Keys;
  BindingPart part = BindingPart::Whole;
  std::int32_t index = 1;
  std::int32_t player = 1;
  OnConflict on_conflict = OnConflict::Swap;
  std::int32_t timeout = 300;
  Entity notify;
};

struct RebindRequest {
  std::string action;
  RebindOptions options;
  std::int64_t ends_at = 0;
};

struct Rebound {
  Entity entity;
  std::string_view action;
  RebindOutcome outcome = RebindOutcome::Cancelled;
  std::string_view conflict;
};

void describe(Description<RebindOptions>& type);
void describe(Description<RebindRequest>& type);
void describe(Description<Rebound>& type);

class Rebinder {
 public:
  void declare(Registry& registry);
  /// `changed` is called when the bindings have.
  void start(Simulation& simulation, PlayerBindings& bindings, std::function<void()> changed);

  /// Outside the simulation. Whether it takes the event, as it does every press while it listens.
  bool takes(const DeviceEvent& event, std::int32_t player);

 private:
  Status request(const std::string& action, const RebindOptions& options);
  void end(const RebindEnded& ended);
  void answer(const RebindEnded& ended);

  Simulation* simulation_ = nullptr;
  std::optional<RebindRequest> request_;
  std::string ended_action_;  ///< The event's text, which lasts to the end of the tick.

  // Outside the simulation.
  PlayerBindings* bindings_ = nullptr;
  std::function<void()> changed_;
  bool answered_ = false;
  std::optional<Control> spent_;  ///< The stick or trigger that answered, until it is let go.
};

}  // namespace helio
