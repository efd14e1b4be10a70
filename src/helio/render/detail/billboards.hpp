// What always faces the eye: sprites, and the particles of particle_pool.hpp.
#pragma once

#include "helio/render/detail/foregrounds.hpp"
#include "helio/render/detail/library.hpp"
#include "helio/render/detail/view_inputs.hpp"

namespace helio::detail {

/// It has no image while the texture is on its way.
Result<Sheet> sheet_of(const Library& library, Guid texture, Vec2 grid, bool additive);

/// Adds a draw for each active `Sprite`.
Status add_sprites(Scene& scene, const Library& library, const Foregrounds& foregrounds,
                   SceneInputs& inputs);

/// The furthest node's first.
void draw_billboards(gpu::Commands& commands, const ViewInputs& view,
                     const gpu::Bindings& bindings);

}  // namespace helio::detail
