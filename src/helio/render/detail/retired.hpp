// What frames under way may still draw with. It is kept, and so charged, until they are done.
#pragma once

#include "helio/asset/asset_store.hpp"
#include "helio/gpu/texture_table.hpp"

namespace helio::detail {

struct Retired {
  /// Hands it all to the device, which must finish before `textures` or `assets` ends.
  void defer(gpu::Device& device, gpu::TextureTable& textures, AssetStore& assets) {
    if (forms.empty()) {
      return;
    }
    device.defer([&textures, &assets, gone = std::exchange(*this, {})]() mutable {
      const StreamingTimer timer(assets);
      for (const std::uint32_t slot : gone.texture_slots) {
        textures.remove_texture(slot);
      }
      gone.forms.clear();
    });
  }

  std::vector<std::shared_ptr<const Made>> forms;
  std::vector<std::uint32_t> texture_slots;
};

}  // namespace helio::detail
