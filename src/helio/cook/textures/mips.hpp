// Makes a texture's smaller levels.
#pragma once

#include <vector>

#include "helio/cook/textures/build_texture.hpp"

namespace helio::cooking {

/// Every level after the image itself, down to 1×1, with pixels of the same kind as its own. Each
/// texel is the average of the area that it covers, taken from the unrounded level before.
std::vector<Image> make_mips(const SourceImage& image, TextureUsage usage, JobPool& jobs);

/// Changes the alpha of each mip so that the same share of it as of `image` is at least `cutoff`.
/// Averaging alone would thin leaves and wires until they vanish in the distance.
void keep_coverage(const Image& image, std::span<Image> mips, float cutoff);

}  // namespace helio::cooking
