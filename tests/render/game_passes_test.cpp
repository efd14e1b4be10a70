#include "helio/render/pass.hpp"
#include "spirv/by_depth.frag.hpp"
#include "spirv/sheet.frag.hpp"
#include "spirv/sheet.vert.hpp"
#include "tests/render/stage.hpp"

namespace helio::testing {
namespace {

struct SheetPass final : RenderPass {
  SheetPass(const PassSetup& setup, bool refusing) : exact(setup.exact), refuses(refusing) {
    gpu::GraphicsDescription geometry = setup.geometry;
    geometry.vertex = spirv::sheet_vert;
    geometry.fragment = spirv::sheet_frag;
    sheet.layout = must(gpu::make_layout(setup.device, {gpu::Input::Uniforms}));
    sheet.pipeline = must(gpu::make_pipeline(setup.device, sheet.layout, geometry));
    gpu::GraphicsDescription by_depth = setup.filter;
    by_depth.fragment = spirv::by_depth_frag;
    filter.layout = must(gpu::make_layout(setup.device, {gpu::Input::Image, gpu::Input::Image}));
    filter.pipeline = must(gpu::make_pipeline(setup.device, filter.layout, by_depth));
  }

  static void add_triangle(PassView& view, const gpu::Kernel& with, const gpu::Bindings& bindings,
                           std::vector<gpu::Use> uses) {
    uses.push_back({view.light, gpu::Access::ColorTarget});
    add_uses(uses, bindings, gpu::Access::GraphicsRead);
    view.graph.add_pass({"triangle", uses, [=, &with](gpu::Commands& commands) {
                           commands.bind(with.layout, bindings);
                           commands.use(with.pipeline);
                           vkCmdDraw(commands.handle(), 3, 1, 0, 0);
                         }});
  }

  Status add_geometry(PassView& view) override {
    view.light = view.light.next();
    add_triangle(view, sheet, {view.uniforms}, {{view.depth_buffer, gpu::Access::DepthTest}});
    return refuses ? fail("out of ink") : Status();
  }

  Status add_filters(PassView& view) override {
    const gpu::Bindings bindings = {{view.light, exact}, {view.depth_in_metres, exact}};
    view.light = view.graph.add_image("filtered", view.graph.shape_of(view.light));
    add_triangle(view, filter, bindings, {});
    return {};
  }

  const gpu::Owned<VkSampler>& exact;
  bool refuses;
  gpu::Kernel sheet;
  gpu::Kernel filter;
};

struct SheetModule final : DrawingModule {
  [[nodiscard]] std::string_view name() const override { return "sheet"; }
  Status start(Simulation& /*simulation*/) override { return {}; }
  [[nodiscard]] Result<std::unique_ptr<RenderPass>> make_pass(
      const PassSetup& setup) const override {
    return std::make_unique<SheetPass>(setup, refuses);
  }

  bool refuses = false;
};

TEST(GamePasses, GeometryIsHiddenByWhatIsSolidAndFiltersSeeItWithAnyNumberOfSamples) {
  for (const RenderQuality quality : {RenderQuality::Low, RenderQuality::High}) {
    const SheetModule module;
    Stage stage(
        {.size = {65, 65}, .every_frame = false, .quality = quality, .drawing_modules = {&module}});
    // Black and unlit. Its face is 3 m from the camera.
    stage.add_node("block", {0.6F, 0.6F, 0.5F}, Shape{.size = {0.6F, 0.6F, 1}, .color = black});
    const Image image = stage.picture();
    const auto shows = [&](Vec3 point, Vec3 light) {
      EXPECT_LT(glm::distance(stage.pixel_at(image, point), displayed(light)), tolerance);
    };
    shows({1, -1, 0}, {0.3F, 0.2F, 0.8F});
    shows({-1, -1, 0}, {0, 0, 0.8F});
    shows({0.6F, 0.6F, 1}, {0, 0, 0.3F});
  }
}

TEST(GamePasses, AFailureNamesItsModule) {
  SheetModule module;
  module.refuses = true;
  Stage stage({.size = {8, 8}, .every_frame = false, .drawing_modules = {&module}});
  stage.frame();
  EXPECT_EQ(error_of(stage.renderer->capture()),
            "the render pass of the module \"sheet\": out of ink");
}

}  // namespace
}  // namespace helio::testing
