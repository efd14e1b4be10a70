#include "helio/input/rebinder.hpp"

#include "helio/core/serialize.hpp"
#include "helio/sim/event_text.hpp"

namespace helio {

void describe(Description<RebindOptions>& type) {
  type.field("device", &RebindOptions::device, "`keys` is the keyboard and the mouse.")
      .field("part", &RebindOptions::part, "Of a composite, such as WASD.")
      .field("index", &RebindOptions::index, "Of the action's bindings that fit the rest.",
             {.min = 1, .max = max_slot_index})
      .field("player", &RebindOptions::player, {}, {.min = 1, .max = max_players})
      .field("on_conflict", &RebindOptions::on_conflict,
             "If an action that works at the same time has the control.")
      .field("timeout", &RebindOptions::timeout, "Then it is cancelled.",
             {.min = 1, .unit = "ticks"})
      .field("notify", &RebindOptions::notify, "The node whose scripts get `on_rebind`.");
}

void describe(Description<RebindRequest>& type) {
  type.field("action", &RebindRequest::action)
      .field("options", &RebindRequest::options)
      .field("ends_at", &RebindRequest::ends_at);
}

void describe(Description<Rebound>& type) {
  type.doc("`input.rebind` has ended. `conflict` is the action that had the control, or empty.")
      .field("entity", &Rebound::entity)
      .field("action", &Rebound::action)
      .field("outcome", &Rebound::outcome)
      .field("conflict", &Rebound::conflict);
}

void Rebinder::declare(Registry& registry) {
  registry.event<Rebound>("rebind");
  registry.function("input", "rebind", "Binds the next control that the player presses.",
                    {"action", "options"},
                    [this](const std::string& action, const RebindOptions& options) {
                      return request(action, options);
                    });
  registry.variable("input", "rebinding", "Whether `input.rebind` is waiting for a press.",
                    [this] { return request_.has_value(); });
  registry.function("input", "reset_bindings", "Undoes all of the player's rebinding.", {}, [this] {
    if (!simulation_->journal().replaying()) {
      bindings_->reset();
      changed_();
    }
  });
}

void Rebinder::start(Simulation& simulation, PlayerBindings& bindings,
                     std::function<void()> changed) {
  simulation_ = &simulation;
  bindings_ = &bindings;
  changed_ = std::move(changed);
  simulation.journal().accept<RebindEnded>([this](const RebindEnded& ended) { end(ended); });
  simulation.journal().add_source([this] {
    if (request_ && !answered_ && std::cmp_greater_equal(simulation_->tick(), request_->ends_at)) {
      answer({RebindOutcome::Cancelled});
    }
  });
  const auto save = [this](ByteWriter& out) {
    write_binary(request_, out);
    return Status();
  };
  const auto restore = [this](ByteReader& in) -> Status {
    request_ = read_binary<std::optional<RebindRequest>>(in);
    answered_ = false;
    if (request_) {
      HELIO_TRY(bindings_->map().find(request_->action));
    }
    return {};
  };
  simulation.add_state({"rebinding", save, restore});
}

Status Rebinder::request(const std::string& action, const RebindOptions& options) {
  HELIO_TRY(bindings_->map().find(action));
  if (options.player > bindings_->map().players) {
    return fail("there is no player {} in {}", options.player, input_map_path);
  }
  if (options.device == DeviceKind::Touch) {
    return fail("device: only `keys` and `pad` can be rebound");
  }
  request_ = {action, options, static_cast<std::int64_t>(simulation_->tick()) + options.timeout};
  answered_ = false;
  return {};
}

void Rebinder::end(const RebindEnded& ended) {
  if (std::optional<RebindRequest> request = std::exchange(request_, {})) {
    ended_action_ = std::move(request->action);
    simulation_->events().emit(
        Rebound{request->options.notify, ended_action_, ended.outcome, ended.conflict});
  }
}

void Rebinder::answer(const RebindEnded& ended) {
  answered_ = true;
  simulation_->journal().submit(ended);
}

bool Rebinder::takes(const DeviceEvent& event, std::int32_t player) {
  const ControlKind kind = event.info().kind;
  const float reach = glm::length(event.value);
  if (event.control == spent_) {
    spent_ = reach > default_dead_zone ? spent_ : std::nullopt;
    return spent_.has_value();
  }
  if (!request_ || kind == ControlKind::Position || event.is("pad/connected") ||
      (kind != ControlKind::Text && reach <= default_dead_zone)) {
    return false;
  }
  if (event.info().device == DeviceKind::Pad && player != request_->options.player) {
    return false;
  }
  if (answered_ || reach < 0.6F) {
    return true;
  }
  const RebindOptions& options = request_->options;
  const BindingSlot slot{request_->action, options.device, options.part, options.index,
                         options.player};
  if (!event.is("key/escape") && bindings_->fits(slot, event.control)) {
    answer(bindings_->bind(slot, event.control, options.on_conflict));
    changed_();
    spent_ = kind != ControlKind::Button ? std::optional(event.control) : std::nullopt;
  } else if (event.is("key/escape") || event.is("pad/east") || event.is("touch/contact")) {
    answer({RebindOutcome::Cancelled});
  }
  return true;
}

}  // namespace helio
