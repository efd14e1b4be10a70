// `assets.read`, which gives a script the data of a table asset.
#pragma once

#include "helio/script/detail/marshal.hpp"

namespace helio::lua {

class Tables {
 public:
  /// Adds `read` to the global `assets`.
  Tables(Vm& vm, AssetStore& assets, const Marshal& marshal);

 private:
  Result<int> read();

  lua_State* lua_;
  AssetStore& assets_;
  const Marshal& marshal_;
};

}  // namespace helio::lua
