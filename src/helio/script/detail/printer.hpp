// Lua values as text. It calls no metamethod, so it changes nothing and may be used in a hook.
#pragma once

#include "helio/script/detail/instances.hpp"

namespace helio::lua {

class Printer {
 public:
  Printer(lua_State* lua, Scene& scene, const Bindings& bindings, const Instances& instances)
      : lua_(lua), scene_(scene), bindings_(bindings), instances_(instances) {}

  /// One line, which leaves out what is long or deep.
  [[nodiscard]] std::string readable(int index) const;
  /// Lua that makes an equal value in a test, where `ref(code)` stands for what `code` gives here.
  [[nodiscard]] Result<std::string> literal(int index) const;
  /// Calls `visit` for each value that is no table, in and below the table at `index`.
  void flatten(int index, const std::string& path, const StateVisitor& visit);

 private:
  Status append(int index, Wording wording, std::size_t depth, std::string& out) const;
  Status append_table(int index, Wording wording, std::size_t depth, std::string& out) const;
  [[nodiscard]] std::string number(int index, Wording wording) const;
  [[nodiscard]] std::string box(const Box& value, Wording wording) const;
  [[nodiscard]] std::string view(View value, Wording wording) const;

  lua_State* lua_;
  Scene& scene_;
  const Bindings& bindings_;
  const Instances& instances_;
  std::unordered_set<const void*> flattened_;
};

}  // namespace helio::lua
