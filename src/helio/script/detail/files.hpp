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
  std::int64_t version = 1;
  std::map<std::string, std::string, std::less<>> renamed;  ///< From a property's former name.

  /// What a property is called now.
  [[nodiscard]] std::string_view new_name(std::string_view name) const {
    const auto found = renamed.find(name);
    return found != renamed.end() ? std::string_view(found->second) : name;
  }
  /// Of these `props`, which may use former names; or else the default.
  [[nodiscard]] const Value& value_of(const Property& property, const Value& props) const {
    const Value* const value = given(property, props);
    return value != nullptr ? *value : property.initial;
  }
  /// Null if they do not have it.
  [[nodiscard]] const Value* given(const Property& property, const Value& props) const;
};

class Files {
 public:
  /// Adds the globals `asset`, `assets` and `require`.
  Files(Vm& vm, AssetStore& assets, Log& log, Constants& constants, const Properties& properties);

  [[nodiscard]] lua_State* state() const { return lua_; }
  [[nodiscard]] AssetStore& assets() const { return assets_; }
  [[nodiscard]] Log& log() const { return log_; }
  [[nodiscard]] const Constants& constants() const { return constants_; }
  /// Whether the catalog has another version of a file that is loaded.
  [[nodiscard]] bool outdated() const;
  /// Runs a cooked script with these globals. Its `...` ends with the top `arguments` values of the
  /// stack, which are replaced by `results`.
  Status run(ByteSpan cooked, const std::string& path, int globals, int arguments, int results);

  /// Makes the engine's globals constant. Call once, when they are all there.
  void seal_globals();

  /// A reference to what the file returned.
  Result<int> load(Guid file);
  /// The pointer lasts as long as this.
  Result<const Script*> script(Guid file);

 private:
  Result<int> run(Guid file, const std::string& path);
  Status read_versioning(Script& script, int methods) const;
  void push_new_globals() const;
  void push_methods(int returned) const;

  Result<int> find_asset();
  Result<int> find_folder();
  Result<int> require();

  Vm& vm_;
  lua_State* lua_;
  AssetStore& assets_;
  Log& log_;
  Constants& constants_;
  const Properties& properties_;
  std::map<Guid, int> loaded_;
  std::map<Guid, std::uint64_t> contents_;  ///< Of those.
  std::vector<Guid> loading_;
  std::map<Guid, Script> scripts_;
};

}  // namespace helio::lua
