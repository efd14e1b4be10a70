// Actions, as the simulation sees them: levels and edges that hold for one whole tick.
//
// Devices reach it only through the journal:
//
//   devices, timed events → ActionMapper → ActionLevel, ActionMotion → ActionState
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "helio/input/action_mapper.hpp"
#include "helio/input/timed_events.hpp"
#include "helio/scene/scene.hpp"

namespace helio {

struct ActionState {
  Vec2 level{0};
  Vec2 motion{0};  ///< In this tick.
  /// Both are set by a tap that is shorter than a tick, and by motion.
  bool pressed = false;
  bool released = false;
};

/// Empty if the project has none.
Result<InputMap> load_input_map(AssetStore& assets);

class Input final : public Module {
 public:
  static constexpr std::string_view module_name = "input";
  /// PostUpdate, when no script is left to run: forgets this tick's presses and motion.
  static constexpr std::string_view end_tick_system = "input.end_tick";
  using Poll = std::function<void(std::vector<DeviceEvent>&)>;

  /// `poll`, if there is one, is called once a frame to append what the devices did.
  explicit Input(Poll poll = {}, std::vector<TimedEvent> timed_events = {})
      : poll_(std::move(poll)), timed_events_(std::move(timed_events)) {}

  [[nodiscard]] std::string_view name() const override { return module_name; }
  [[nodiscard]] std::vector<std::string_view> needs() const override {
    return {Scene::module_name};
  }
  void declare(Registry& registry) override;
  Status start(Simulation& simulation) override;

  [[nodiscard]] const InputMap& map() const { return map_; }
  /// The action's number. The error suggests a spelling.
  [[nodiscard]] Result<std::size_t> find_action(std::string_view action) const;
  [[nodiscard]] const ActionState& state(std::size_t action) const { return states_[action]; }

  /// For presentation only: the motion that no tick has used yet.
  [[nodiscard]] Vec2 pending_motion(std::size_t action) const;
  [[nodiscard]] const ActionMapper& mapper() const { return *mapper_; }

 private:
  void accept_entries();
  void add_state();
  Status rebind();
  /// Hands the mapper the timed events of ticks before `end`.
  void play_timed_events(std::uint64_t end);
  void catch_up();
  void submit_changes();

  Simulation* simulation_ = nullptr;
  InputMap map_;
  std::vector<ActionState> states_;

  // Outside the simulation.
  Poll poll_;
  std::vector<DeviceEvent> polled_;
  std::vector<TimedEvent> timed_events_;
  std::size_t next_timed_event_ = 0;
  std::optional<ActionMapper> mapper_;
  std::uint64_t restores_seen_ = 0;
};

}  // namespace helio
