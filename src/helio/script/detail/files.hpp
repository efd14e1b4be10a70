// Lua files, loaded when first needed. Each has globals of its own, and is constant once it has
// loaded, so neither the order nor the moment of loading can affect a run.
#pragma once

#include <map>

#include "helio/script/detail/constants.hpp"
#include "helio/script/detail/properties.hpp"

namespace helio::lua {

/// A file that nodes use as a script. The numbers are references into Lua's registry.
struct Script {
  Guid guid;
  std::string path;
  std::vector<Property> properties;
  int methods = LUA_NOREF;    ///< A plain table of its own fields and all that it inherits.
  int metatable = LUA_NOREF;  ///< Of its instances. Its `__script` is the GUID.
  int on_update = LUA_REFNIL;
  int on_late_update = LUA_REFNIL;
  bool always = false;  ///< It updates, and its timers run, through a pause.
};

class Files {
 public:
  /// Adds the globals `asset`, `assets` and `require`.
  Files(Vm& vm, AssetStore& assets, Constants& constants, const Properties& properties);

  /// Makes the engine's globals constant. Call once, when they are all there.
  void seal_globals();

  /// A reference to what the file returned.
  Result<int> load(Guid file);
  /// The pointer lasts as long as this.
  Result<const Script*> script(Guid file);

 private:
  Result<int> run(Guid file, const std::string& path);
  void push_new_globals() const;
  void push_methods(int returned) const;

  Result<int> find_asset();
  Result<int> find_folder();
  Result<int> require();

  Vm& vm_;
  lua_State* lua_;
  AssetStore& assets_;
  Constants& constants_;
  const Properties& properties_;
  std::map<Guid, int> loaded_;
  std::vector<Guid> loading_;
  std::map<Guid, Script> scripts_;
};

}  // namespace helio::lua
