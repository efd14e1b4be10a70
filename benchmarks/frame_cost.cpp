// The main thread's processor time for a whole frame, with a million still instances and with ten
// thousand. They stand on one grid, in sunlight with shadows, and the camera turns. Waiting for the
// GPU is not in the time, and nor are the threads of a software driver, which stand for the GPU.
#include "benchmarks/race.hpp"
#include "helio/render/renderer.hpp"
#include "helio/scene/scene.hpp"
#include "helio/sim/loop.hpp"

namespace helio::bench {
namespace {

class Field {
 public:
  explicit Field(int side) {
    Modules modules;
    modules.push_back(std::make_unique<Scene>(assets_));
    modules.push_back(std::make_unique<Renderer>(RenderOptions{.size = {320, 180}}));
    must(simulation_.start(std::move(modules)));
    auto& scene = simulation_.module<Scene>();
    World& world = simulation_.world();
    constexpr std::array kinds = {ShapeKind::Box, ShapeKind::Ramp, ShapeKind::Cone};
    for (int index = 0; index < side * side; ++index) {
      const Vec3 place = Vec3(index % side - side / 2, 0, index / side - side / 2) *
                         3.0F;  // NOLINT(bugprone-integer-division)
      world.add(scene.create_node("thing", {}, {place}), Shape{kinds[index % kinds.size()]});
    }
    world.add(scene.create_node("sun", {}, {.rotation = look_rotation({1, -2, 1})}),
              Light{LightKind::Directional});
    camera_ = scene.create_node("camera", {}, {{0, 4, 0}});
    world.add(camera_, Camera{.far = 120});
    frame();
    frame();
  }

  /// In nanoseconds.
  double frame() {
    const auto turn = static_cast<float>(simulation_.tick()) / 50;
    simulation_.world().edit<Transform>(camera_)->rotation = yaw_pitch_roll(turn, -0.2F);
    const Duration before = thread_cpu_time();
    loop_.frame(virtual_frame_length(frames_++, ticks_per_second));
    const Duration taken = thread_cpu_time() - before;
    must(renderer().finish());  // So that the other field's turn does not share the processors.
    return static_cast<double>(taken.count());
  }

  Renderer& renderer() { return simulation_.module<Renderer>(); }

 private:
  Log log_;
  JobPool jobs_{1};
  AssetStore assets_;
  Simulation simulation_{log_, jobs_, 0};
  Loop loop_{simulation_};
  Entity camera_;
  std::uint64_t frames_ = 0;
};

}  // namespace

void frame_cost() {
  constexpr std::size_t frames = 41;
  prepare_vulkan();
  Field large(1000);
  Field small(100);
  std::array<double, frames> in_large{};
  std::array<double, frames> in_small{};
  for (std::size_t frame = 0; frame < frames; ++frame) {
    in_large[frame] = large.frame();
    in_small[frame] = small.frame();
  }
  std::ranges::sort(in_large);
  std::ranges::sort(in_small);
  print_row("A frame of 1M still instances, the median", in_large[frames / 2], "of 10,000",
            in_small[frames / 2], 1 / 1.5);
  for (Field* const field : {&large, &small}) {
    must(field->renderer().capture());
    const RenderStats stats = field->renderer().stats();
    print_note(
        text("{} instances, of which {} are in view", stats.instances, stats.instances_in_view));
  }
}

}  // namespace helio::bench
