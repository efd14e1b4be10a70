// The module that turns devices into actions. They reach the simulation only through the journal:
//
//   devices, timed events → Rebinder → the filter, which is the UI → ActionMapper
//                                                   → ActionLevel, ActionMotion → Actions
//
// What one stage takes, the later ones see as let go.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "helio/core/image.hpp"
#include "helio/input/actions.hpp"
#include "helio/input/rebinder.hpp"
#include "helio/input/timed_events.hpp"
#include "helio/scene/scene.hpp"

namespace helio {

/// Empty if the project has none.
Result<InputMap> load_input_map(AssetStore& assets);

/// A resource.
struct DeviceState {
  Cursor cursor = Cursor::Auto;
  PadPlayers pad_players{};
};

void describe(Description<Cursor>& type);
void describe(Description<DeviceState>& type);

/// What sees the devices before the actions do, as the UI does. It is not asked during a replay.
class InputFilter {
 public:
  virtual ~InputFilter() = default;

  /// Acts on an event, and says whether it is kept from the actions.
  virtual bool takes(const DeviceEvent& event) = 0;
  /// Whether a control that has stood at this value for a while is now kept from them.
  virtual bool claims(const DeviceEvent& event) = 0;
  /// Whether further events must wait until the next tick has run.
  virtual bool busy() = 0;
};

class Input final : public Module {
 public:
  static constexpr std::string_view module_name = "input";
  /// PostUpdate, when no script is left to run: forgets this tick's presses and motion.
  static constexpr std::string_view end_tick_system = "input.end_tick";
  using Poll = std::function<void(std::vector<DeviceEvent>&)>;

  /// `poll`, if there is one, is called once a frame to append what the devices did. Without a
  /// `user_folder`, the player's bindings last for the run.
  explicit Input(Poll poll = {}, std::vector<TimedEvent> timed_events = {}, Path user_folder = {})
      : poll_(std::move(poll)),
        timed_events_(std::move(timed_events)),
        user_folder_(std::move(user_folder)) {}

  [[nodiscard]] std::string_view name() const override { return module_name; }
  [[nodiscard]] std::vector<std::string_view> needs() const override {
    return {Scene::module_name};
  }
  void declare(Registry& registry) override;
  Status start(Simulation& simulation) override;

  /// With the game's own bindings.
  [[nodiscard]] const InputMap& map() const { return map_; }
  [[nodiscard]] const Actions& actions() const { return actions_; }
  [[nodiscard]] Cursor cursor() const { return devices_->cursor; }

  // The rest is outside the simulation.
  /// The motion that no tick has used yet.
  [[nodiscard]] Vec2 pending_motion(std::size_t action) const;
  [[nodiscard]] const ActionMapper& mapper() const { return *mapper_; }
  [[nodiscard]] const PlayerBindings& bindings() const { return *bindings_; }
  /// The kind that was pressed last.
  [[nodiscard]] DeviceKind last_device() const { return last_device_; }

  /// Of the picture that positions are in. An empty one changes nothing.
  void set_picture_size(Extent size) { size_ = size.empty() ? size_ : size; }
  [[nodiscard]] Extent picture_size() const { return size_; }
  /// Null for none.
  void set_filter(InputFilter* filter) { filter_ = filter; }
  /// Whose device it is of. Zero is nobody's.
  [[nodiscard]] std::int32_t player_of(const DeviceEvent& event) const {
    return event.info().device == DeviceKind::Pad ? devices_->pad_players[event.device] : 1;
  }
  /// Passes an event straight to the actions.
  void send(const DeviceEvent& event);
  /// `rumble` is called during a tick, with a gamepad's number.
  void on_rumble(std::function<void(std::size_t pad, const Rumble&)> rumble) {
    rumble_ = std::move(rumble);
  }

 private:
  /// The last event of a control that is not at rest.
  struct Standing {
    DeviceEvent event;
    bool filtered = false;
  };

  void declare_devices(Registry& registry);
  Status reload_bindings();
  void handle(const DeviceEvent& event);
  void note(const DeviceEvent& event, bool filtered);
  /// The filter may have come to want a control that is held, or be done with one.
  void review_standing();
  /// Handles the events that are due.
  void catch_up();
  /// After a restore, whatever the simulation believes to be held, it must hear what is held now.
  void resume();
  void submit_changes();

  Simulation* simulation_ = nullptr;
  InputMap map_;
  Actions actions_{map_};
  Rebinder rebinder_;
  DeviceState* devices_ = nullptr;  ///< The world has it.

  // Outside the simulation.
  Poll poll_;
  std::vector<DeviceEvent> polled_;
  std::vector<TimedEvent> timed_events_;
  std::size_t next_timed_event_ = 0;
  Path user_folder_;
  std::optional<PlayerBindings> bindings_;
  std::optional<ActionMapper> mapper_;
  InputFilter* filter_ = nullptr;
  std::vector<DeviceEvent> queued_;
  std::vector<Standing> standing_;
  std::function<void(std::size_t, const Rumble&)> rumble_;
  Extent size_{1280, 720};
  std::array<Vec2, max_devices> fingers_{};
  DeviceKind last_device_ = DeviceKind::Keys;
  std::uint64_t restores_seen_ = 0;
  // The controls that it treats specially.
  Control pad_connected_ = find_control("pad/connected").value();
  Control mouse_position_ = find_control("mouse/position").value();
  Control touch_position_ = find_control("touch/position").value();
  Control touch_contact_ = find_control("touch/contact").value();
  Control touch_delta_ = find_control("touch/delta").value();
};

}  // namespace helio
