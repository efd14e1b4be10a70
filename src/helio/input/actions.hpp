// Actions, as the simulation sees them: levels and edges that hold for one whole tick. All of this
// is simulation state, and only the journal and scripts change it.
#pragma once

#include <optional>
#include <vector>

#include "helio/input/action_mapper.hpp"
#include "helio/sim/simulation.hpp"

namespace helio {

struct ActionState {
  Vec2 level{0};   ///< Zero outside its contexts.
  Vec2 motion{0};  ///< In this tick.
  /// Both are set by a tap that is shorter than a tick, and by motion.
  bool pressed = false;
  bool released = false;

  Vec2 device_level{0};  ///< In any context.
  std::optional<std::int64_t> pressed_at;
  bool consumed = false;
  std::optional<std::int64_t> ready_at;  ///< The last tick in which `grace` was told so.
};

struct PlayerState {
  std::int32_t context = 0;
  bool has_pad = false;
};

/// A journal entry: a player has got their first gamepad, or lost their last.
struct PadChanged {
  std::int32_t player = 1;
  bool connected = false;
};

/// A resource, which scripts have as `input.latency`.
struct InputTiming {
  std::int32_t latency = 0;
};

struct GraceOptions {
  std::int32_t buffer = 6;
  std::int32_t coyote = 6;
  std::int32_t player = 1;
};

void describe(Description<ActionState>& type);
void describe(Description<PlayerState>& type);
void describe(Description<PadChanged>& type);
void describe(Description<InputTiming>& type);
void describe(Description<GraceOptions>& type);

/// They are numbered as the mapper's are. Players are numbered from 1.
class Actions {
 public:
  /// `map` is filled in by `start`, and its rules never change after that.
  explicit Actions(const InputMap& map) : map_(map) {}

  void declare(Registry& registry);
  void start(Simulation& simulation);
  /// Forgets this tick's presses and motion.
  void end_tick();

  [[nodiscard]] Status check_player(std::int32_t player) const;
  [[nodiscard]] Result<std::size_t> find(std::string_view action, std::int32_t player = 1) const;
  [[nodiscard]] const ActionState& operator[](std::size_t action) const { return states_[action]; }
  [[nodiscard]] std::size_t size() const { return states_.size(); }
  [[nodiscard]] const PlayerState& player(std::int32_t number) const {
    return players_[number - 1];
  }
  /// Whether it works in its player's context.
  [[nodiscard]] bool in_context(std::size_t action) const;

  /// For one player, or with none for all. What is held and comes into context is not `pressed`.
  Status set_context(std::string_view name, std::optional<std::int32_t> player);
  /// Whether it was pressed in this tick or the `ticks` before, and has not been consumed since.
  [[nodiscard]] bool buffered(std::size_t action, std::int64_t ticks) const;
  void consume(std::size_t action);
  /// Whether to act now on a press that was a little early or late for being `ready`.
  bool grace(std::size_t action, bool ready, const GraceOptions& options);

 private:
  void declare_timing(Registry& registry);
  void accept_entries();
  void set_level(std::size_t action, Vec2 level);
  void press(ActionState& action) const;
  [[nodiscard]] std::int64_t now() const { return static_cast<std::int64_t>(simulation_->tick()); }
  [[nodiscard]] std::int32_t latency() const;

  const InputMap& map_;
  Simulation* simulation_ = nullptr;
  std::vector<ActionState> states_;
  std::vector<PlayerState> players_;
};

}  // namespace helio
