// A registered function, as Lua calls it. Arguments live on the C++ stack, so a call allocates only
// what they or the result themselves need.
#pragma once

#include "helio/script/detail/marshal.hpp"

namespace helio::lua {

class BoundFunction {
 public:
  BoundFunction(const Function& function, const Marshal& marshal, lua_State* lua);

  [[nodiscard]] const Function& function() const { return function_; }
  /// `self`, which the caller has checked, is the entity of a member. The other arguments are on
  /// the stack from `first` up. Pushes the result, and returns how many there are.
  [[nodiscard]] Result<int> call(Entity self, int first) const;
  /// The error, with the name of the function.
  [[nodiscard]] Failure refusal(const Error& error) const;

 private:
  class Frame;

  /// Where in a frame one argument, or the result, lives.
  struct Cell {
    const Type* type;
    std::size_t offset;
  };

  /// A cell that owns memory, such as a string or a list, is kept from call to call for that.
  struct Kept {
    std::size_t cell;
    Instance value;
    Instance blank;
  };

  Status read_arguments(const Frame& frame, int first) const;

  const Function& function_;
  const Marshal& marshal_;
  lua_State* lua_;
  std::vector<Cell> cells_;  ///< The parameters, then any result.
  mutable std::vector<Kept> kept_;
  mutable bool kept_in_use_ = false;  ///< A call from within a call makes its own.
};

}  // namespace helio::lua
