// Users' shaders, as pipelines. Every shader of the project is held from the start, so the loader's
// threads have built them all before the first frame, and no cell, spawn or scene has to wait for
// one.
#pragma once

#include <map>

#include "helio/asset/asset_store.hpp"
#include "helio/render/detail/toolkit.hpp"

namespace helio::detail {

/// A shader's `Form::Drawn`.
struct DrawnShader final : Made {
  Program program;
};

class Programs {
 public:
  struct Linked {
    std::uint32_t number = 0;
    std::shared_ptr<const DrawnShader> made;  ///< Null until it has arrived.
    bool broken = false;
    AssetRef hold;
  };

  Programs(AssetStore& assets, const Toolkit& kit) : assets_(assets), kit_(kit) { hold_all(); }

  /// Call when the catalog has changed.
  void hold_all();
  const Linked& hold(Guid shader);
  /// Takes what the store now has of an asset, and says whether that is one of these.
  bool link(Guid asset);

  /// Zero is the engine's own, which also stands in for one that is not there.
  [[nodiscard]] const Program& operator[](std::uint32_t number) const;

 private:
  AssetStore& assets_;
  const Toolkit& kit_;
  std::map<Guid, Linked> linked_;
  std::vector<const Linked*> by_number_ = {nullptr};
};

}  // namespace helio::detail
