// A render pass that shows the wind as streaks in the air.
#include "helio/render/pass.hpp"
#include "leaves.hpp"
#include "spirv/streak.frag.hpp"
#include "spirv/streak.vert.hpp"

namespace leaves {
namespace {

using namespace helio;

struct Streaks {
  Vec3 size{1};
  std::int32_t count = 100;
};

void describe(Description<Streaks>& type) {
  type.doc("Shows the wind in a box round its node.")
      .field("size", &Streaks::size, "Of the box.", {.min = 0, .unit = "m"})
      .field("count", &Streaks::count, "How many there are.", {.min = 0, .max = 100'000});
}

/// As streak.vert reads it.
struct StreakBox {
  Vec4 center;
  Vec4 size;
  Vec4 wind;
};

class StreakPass final : public RenderPass {
 public:
  StreakPass(Scene& scene, gpu::Layout layout, gpu::Pipeline pipeline)
      : scene_(scene), layout_(std::move(layout)), pipeline_(std::move(pipeline)) {}

  Status add_geometry(PassView& view) override {
    const Vec4 wind(scene_.world().resource<Wind>().velocity, 0);
    const float fraction = scene_.simulation().frame().fraction;
    scene_.world().each<const Streaks, Without<Inactive>>([&](Entity node, const Streaks& streaks) {
      const Vec3 center = scene_.interpolation().drawn_matrix(node, fraction).position();
      add_box(view, {Vec4(center, 0), Vec4(streaks.size, 0), wind}, streaks.count);
    });
    return {};
  }

 private:
  void add_box(PassView& view, const StreakBox& box, std::uint32_t count) const {
    view.light = view.light.next();
    const auto record = [this, box, count, uniforms = view.uniforms](gpu::Commands& commands) {
      commands.bind(layout_, {uniforms});
      commands.use(pipeline_);
      commands.push(box);
      vkCmdDraw(commands.handle(), 2 * count, 1, 0, 0);
    };
    view.graph.add_pass(
        {"streaks",
         {{view.light, gpu::Access::ColorTarget}, {view.depth_buffer, gpu::Access::DepthTest}},
         record});
  }

  Scene& scene_;
  gpu::Layout layout_;
  gpu::Pipeline pipeline_;
};

class StreakModule final : public DrawingModule {
 public:
  [[nodiscard]] std::string_view name() const override { return "streaks"; }
  void declare(Registry& registry) override { registry.component<Streaks>(); }
  Status start(Simulation& /*simulation*/) override { return {}; }

  [[nodiscard]] Result<std::unique_ptr<RenderPass>> make_pass(
      const PassSetup& setup) const override {
    gpu::GraphicsDescription lines = setup.geometry;
    lines.vertex = spirv::streak_vert;
    lines.fragment = spirv::streak_frag;
    lines.topology = VK_PRIMITIVE_TOPOLOGY_LINE_LIST;
    gpu::Layout layout = HELIO_TRY(gpu::make_layout(setup.device, {gpu::Input::Uniforms}));
    gpu::Pipeline pipeline = HELIO_TRY(gpu::make_pipeline(setup.device, layout, lines));
    return std::make_unique<StreakPass>(setup.scene, std::move(layout), std::move(pipeline));
  }
};

}  // namespace

std::unique_ptr<Module> make_streaks() {
  return std::make_unique<StreakModule>();
}

}  // namespace leaves
