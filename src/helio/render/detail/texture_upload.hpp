#pragma once

#include "helio/gpu/texture_table.hpp"
#include "helio/scene/texture_data.hpp"

namespace helio::detail {

/// Gives the texture's place in `table`.
Result<std::uint32_t> upload_texture(gpu::TextureTable& table, const TextureData& texture);

}  // namespace helio::detail
