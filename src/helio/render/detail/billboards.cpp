#include "helio/render/detail/billboards.hpp"

#include "helio/scene/effects.hpp"

namespace helio::detail {

Result<Sheet> sheet_of(const Library& library, Guid texture, Vec2 grid, bool additive) {
  const std::uint32_t sampler =
      HELIO_TRY(library.materials().sampler_for({.wrap_u = Wrap::Clamp, .wrap_v = Wrap::Clamp}));
  const std::optional<std::uint32_t> image = library.slot_of(texture);
  return Sheet{.image = {image.value_or(0), sampler},
               .has_image = image ? 1U : 0U,
               .cover = additive ? 0.0F : 1.0F,
               .grid = glm::uvec2(glm::clamp(grid, 1.0F, 256.0F))};
}

Status add_sprites(Scene& scene, const Library& library, const Foregrounds& foregrounds,
                   SceneInputs& inputs) {
  const float fraction = scene.simulation().frame().fraction;
  const double now = std::max(scene.drawn_seconds(), 0.0);
  const auto add = [&](Entity node, const Sprite& sprite) -> Status {
    Sheet sheet = HELIO_TRY(sheet_of(library, sprite.texture, sprite.grid, sprite.additive));
    if (sprite.texture && sheet.has_image == 0) {
      return {};
    }
    const auto frame = static_cast<std::uint64_t>(sprite.frame + now * sprite.fps);
    sheet.frame = static_cast<std::uint32_t>(frame % (std::uint64_t{sheet.grid.x} * sheet.grid.y));
    sheet.lens = foregrounds.lens_of(node);
    const Affine place = scene.interpolation().drawn_matrix(node, fraction);
    const Vec2 scale(glm::length(place.column(0)), glm::length(place.column(1)));
    inputs.billboards.emplace_back(
        SpriteLook{sheet, sprite.color, place.position(), sprite.angle, sprite.size * scale}, 1,
        place.position());
    return {};
  };
  Status added;
  scene.world().each<const Sprite, Without<Inactive>>([&](Entity node, const Sprite& sprite) {
    if (added) {
      added = add(node, sprite);
    }
  });
  return added;
}

void draw_billboards(gpu::Commands& commands, const ViewInputs& view,
                     const gpu::Bindings& bindings) {
  std::vector<const BillboardDraw*> order;
  order.reserve(view.scene.billboards.size());
  for (const BillboardDraw& draw : view.scene.billboards) {
    order.push_back(&draw);
  }
  std::ranges::stable_sort(order, std::greater(), [&](const BillboardDraw* draw) {
    return glm::dot(draw->position, view.setup.data.forward);
  });
  commands.bind(view.kit.particle_layout, bindings);
  const gpu::Pipeline* last = nullptr;
  for (const BillboardDraw* const draw : order) {
    const gpu::Pipeline& pipeline =
        std::holds_alternative<SpriteLook>(draw->look) ? view.kit.sprites : view.kit.particles;
    if (std::exchange(last, &pipeline) != &pipeline) {
      commands.use(pipeline);
    }
    std::visit([&](const auto& look) { commands.push(look); }, draw->look);
    vkCmdDraw(commands.handle(), 6 * draw->count, 1, 0, 0);
  }
}

}  // namespace helio::detail
