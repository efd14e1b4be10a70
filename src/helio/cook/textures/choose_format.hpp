// Which format a texture gets, by its use and by what its image holds.
#pragma once

#include "helio/cook/textures/build_texture.hpp"

namespace helio::cooking {

/// `size` is that of the texture's largest mip, which may be smaller than the image.
TextureFormat choose_format(const SourceImage& image, Extent size, const TextureOptions& options);

/// Whether every pixel has full alpha.
bool is_opaque(const SourceImage& image);

}  // namespace helio::cooking
