// helio's block encoders. They give the same bytes on any machine and any number of threads.
#pragma once

#include "helio/jobs/job_pool.hpp"
#include "helio/scene/texture_data.hpp"

namespace helio::cooking {

/// Writes one mip, of `mip_bytes(image.size, format)` bytes. BC1 drops alpha, BC4 keeps only red,
/// and BC5 keeps X and Y of the unit normal. A format without blocks gets the pixels as they are.
void compress(const Image& image, TextureFormat format, std::span<std::byte> out, JobPool& jobs);

}  // namespace helio::cooking
