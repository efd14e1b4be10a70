// Whatever a file's load leaves behind becomes constant, so all that can change is saved state.
//
// Lua cannot protect a field that exists. So a constant table keeps its identity but is emptied:
// its fields move to a hidden table, its contents, which its new metatable reads through to.
#pragma once

#include <optional>
#include <unordered_map>
#include <unordered_set>

#include "helio/core/ids.hpp"
#include "helio/script/detail/vm.hpp"

namespace helio::lua {

inline constexpr const char* where_state_belongs = "state belongs on self or in world.state";

/// Pushes the table that holds the fields of the one at `index`. True if that one is constant.
bool push_contents(lua_State* lua, int index);
/// Pushes the constant table whose contents are at `index`, or else the value itself.
bool push_face(lua_State* lua, int index);

/// Refuses a metatable through which the garbage collector could be observed.
Status check_metatable(lua_State* lua, int index);
/// The `__newindex` of a constant table.
int refuse_write(lua_State* lua);

/// The same in every process, and in every version of the file that reaches the table by the same
/// keys from the same local, global or result. Saves hold these.
struct ConstantId {
  Guid file;               ///< Null for the engine's own tables.
  std::uint64_t name = 0;  ///< A hash of that way to it.
};

class Constants {
 public:
  explicit Constants(Vm& vm) : lua_(vm.state()) {}

  /// Makes constant every table and captured variable that can be reached from a file's table of
  /// globals and from what it returned. A failure changes nothing.
  Status freeze(Guid file, int globals, int returned);

  [[nodiscard]] std::optional<ConstantId> id_of(int index) const;
  /// The file must be loaded. Pushes nil if it has no such constant.
  void push_constant(ConstantId id) const;

  /// The native that the rewriter puts before each assignment to a captured variable.
  Result<int> check_write();

 private:
  lua_State* lua_;
  std::unordered_map<const void*, ConstantId> ids_;
  std::unordered_set<const void*> variables_;
};

}  // namespace helio::lua
