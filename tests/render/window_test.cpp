// A real window on a virtual display, whose screen is a file that the test reads.
#include "helio/platform/process.hpp"
#include "tests/render/stage.hpp"
#include "tests/support/virtual_display.hpp"

namespace helio::testing {
namespace {

/// Plays frames until `done`. The display works in its own time, so that can take a few.
bool play_until(Stage& stage, Window& window, const std::function<bool()>& done) {
  std::vector<DeviceEvent> events;
  for (int frame = 0; frame < 100; ++frame) {
    window.poll(events);
    stage.frame();
    if (done()) {
      return true;
    }
    sleep_for(std::chrono::milliseconds(50));
  }
  return false;
}

TEST(Window, ShowsTheSceneAtEverySizeAndGoesOnWhileMinimised) {
  HELIO_NEED_DISPLAY(display);
  prepare_vulkan();
  const auto window = must(Window::open("resized", {160, 120}));
  Stage stage({.window = window.get()});
  const Entity box = stage.add_node("box", {1, 0.5F, 0}, Shape{.emissive = {0.7F, 0.2F, 0.1F}});
  const auto xdotool = [](std::string_view action) {
    return VirtualDisplay::xdotool(text("search --name resized windowmove %1 0 0 {}", action));
  };
  const auto shows = [&](Extent size) {
    return play_until(stage, *window, [&] {
      return window->size() == size &&
             difference(display.screen(size), must(stage.renderer->capture())) == 0;
    });
  };

  // The last is larger than low quality draws, and is scaled up.
  for (const Extent size : {Extent{160, 120}, {1, 1}, {333, 201}, {1100, 600}}) {
    ASSERT_TRUE(xdotool(text("windowsize %1 {} {}", size.width, size.height)));
    ASSERT_TRUE(shows(size)) << size.width;
    if (size.width > 1) {
      EXPECT_TRUE(near(stage.pixel_at(display.screen(size), {1, 0.5F, 0.5F}),
                       displayed({0.7F, 0.2F, 0.1F}), tolerance));
    }
  }

  ASSERT_TRUE(xdotool("windowsize %1 200 100 windowunmap %1"));
  ASSERT_TRUE(play_until(stage, *window, [&] { return window->size().empty(); }));
  stage.scene.destroy(box);
  stage.frame(3);
  EXPECT_FALSE(must(stage.renderer->capture()).size.empty());
  ASSERT_TRUE(xdotool("windowmap %1"));
  ASSERT_TRUE(shows({200, 100}));
  EXPECT_EQ(stage.pixel_at(display.screen({200, 100}), {1, 0.5F, 0.5F}), Vec3(0));
}

TEST(Window, SwitchesVsyncAndShowsEveryViewEitherWay) {
  HELIO_NEED_DISPLAY(display);
  prepare_vulkan();
  const auto window = must(Window::open("paced", {96, 64}));
  Stage stage({.window = window.get(), .vsync = false});
  stage.add_node("inset", {0, 0, 3},
                 Camera{.output = CameraOutput::Inset, .viewport_size = Vec2(0.5F)});
  const Entity box = stage.add_node("box", {}, Shape());
  ASSERT_TRUE(VirtualDisplay::xdotool("search --name paced windowmove %1 0 0"));
  EXPECT_FALSE(stage.renderer->stats().vsync);
  for (const bool vsync : {true, false}) {
    stage.scene.display_wishes().vsync = vsync;
    stage.world().edit<Shape>(box)->emissive = {vsync ? 1.0F : 0, 0.5F, 0};
    EXPECT_TRUE(play_until(stage, *window, [&] {
      return difference(display.screen({96, 64}), must(stage.renderer->capture())) == 0;
    }));
    EXPECT_EQ(stage.renderer->stats().vsync, vsync);
  }
}

}  // namespace
}  // namespace helio::testing
