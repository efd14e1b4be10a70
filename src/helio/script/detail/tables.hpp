// `assets.read`, which gives a script the data of a table asset.
#pragma once

#include <map>

#include "helio/script/detail/marshal.hpp"

namespace helio::lua {

class Tables {
 public:
  /// Adds the global `assets`.
  Tables(Vm& vm, AssetStore& assets, const Marshal& marshal);

 private:
  struct Decoded {
    std::uint64_t content = 0;  ///< A reload changes it.
    Value data;
  };

  Result<int> read();
  Result<const Value*> data_of(Guid table);

  lua_State* lua_;
  AssetStore& assets_;
  const Marshal& marshal_;
  std::map<Guid, Decoded> decoded_;
};

}  // namespace helio::lua
