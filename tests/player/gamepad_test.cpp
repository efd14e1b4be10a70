// Glimmer Isle in a real window, played with nothing but SDL's virtual gamepad.
#include "helio/physics/components.hpp"
#include "helio/player/player.hpp"
#include "tests/cook/support/test_project.hpp"
#include "tests/support/virtual_display.hpp"
#include "tests/support/virtual_pad.hpp"

namespace helio::testing {
namespace {

constexpr auto south = SDL_GAMEPAD_BUTTON_SOUTH;
constexpr auto east = SDL_GAMEPAD_BUTTON_EAST;
constexpr auto north = SDL_GAMEPAD_BUTTON_NORTH;
constexpr auto pad_up = SDL_GAMEPAD_BUTTON_DPAD_UP;
constexpr auto pad_down = SDL_GAMEPAD_BUTTON_DPAD_DOWN;
constexpr auto pad_left = SDL_GAMEPAD_BUTTON_DPAD_LEFT;
constexpr auto pad_right = SDL_GAMEPAD_BUTTON_DPAD_RIGHT;
constexpr auto idle = SDL_GAMEPAD_BUTTON_INVALID;

using Buttons = std::vector<SDL_GamepadButton>;

/// Presses each button for a frame and lets go for one, and notes those after which the hero rose.
class Thumb final : public Module {
 public:
  Thumb(Buttons presses, Buttons& jumped_on)
      : presses_(std::move(presses)), jumped_on_(jumped_on) {}

  [[nodiscard]] std::string_view name() const override { return "thumb"; }
  Status start(Simulation& simulation) override {
    pad_.emplace();
    simulation.schedule().add(
        {.name = "thumb.press", .phase = Phase::BeginFrame, .run = [&] { press(simulation); }});
    return {};
  }

 private:
  void press(Simulation& simulation) {
    const SDL_GamepadButton button = presses_[frame_ / 2];
    const bool down = frame_ % 2 == 0;
    if (button != idle) {
      pad_->set(button, down);
    }
    const Entity hero = simulation.module<Scene>().find("hero");
    if (!down && button != idle && simulation.world().get<Character>(hero)->velocity.y > 4) {
      jumped_on_.push_back(button);
    }
    frame_ = std::min(frame_ + 1, 2 * presses_.size() - 1);
  }

  Buttons presses_;
  Buttons& jumped_on_;
  std::optional<VirtualPad> pad_;
  std::size_t frame_ = 0;
};

TEST(Gamepad, AloneWalksTheMenusAndRebindsJumpWhichIsKeptAfterARestart) {
  HELIO_NEED_DISPLAY(display);
  prepare_vulkan();
  const Folder project;
  copy_assets(source_folder() / "games/glimmer-isle/assets", project / "assets");
  project.write("helio.json",
                as_text(must(read_file(source_folder() / "games/glimmer-isle/helio.json"))));
  KeptLog kept;
  JobPool jobs(2);
  must(cook_project(project.path(), must(IdleEngine::start(kept.log, jobs, {}))->registry(), jobs,
                    kept.log));
  const auto jumps_in = [&](Buttons presses) {
    presses.insert(presses.begin(), idle);
    Buttons jumped_on;
    const RunOptions options{.size = {160, 90}, .ticks = 2 * 4 * presses.size(), .fps = 15};
    must(play(cooked_folder(project.path()), options, jobs, kept.log, [&] {
      Modules modules;
      modules.push_back(std::make_unique<Thumb>(presses, jumped_on));
      return modules;
    }));
    return jumped_on;
  };

  // Options, a quieter volume, Controls, jump's button, the new one, back twice, and Play.
  EXPECT_EQ(jumps_in({pad_down, south, pad_left, pad_up, south, pad_right, south, north, east, east,
                      pad_up, south, south, north}),
            Buttons{north});
  EXPECT_EQ(jumps_in({south, idle, idle, south, north}), Buttons{north});
  const Path settings = user_folder("Glimmer Isle") / "settings.json";
  EXPECT_TRUE(contains(as_text(must(read_file(settings))), "\"volume\": 95"));
  must(remove_path(settings.parent_path()));
  EXPECT_EQ(jumps_in({south, idle, idle, north, south}), Buttons{south});
  EXPECT_EQ(kept.log.faults(), 0U) << kept.lines;
}

}  // namespace
}  // namespace helio::testing
